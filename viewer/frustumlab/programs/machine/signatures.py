"""What a caller needs to know of a GL function before it calls it."""

import re

from frustumlab.programs.machine.calls.harmless import HARMLESS
from frustumlab.programs.machine.calls.registry import ENTRIES, Kind

__all__ = ["Kind", "is_harmless", "plain_name", "signature_of"]

_VENDOR_SUFFIX = re.compile(r"(ARB|EXT|OES|APPLE|ANGLE|KHR)$")


def plain_name(name: str) -> str:
    """The name without the suffix that it had as an extension."""
    return name if name in ENTRIES else _VENDOR_SUFFIX.sub("", name)


def signature_of(name: str) -> tuple[Kind, ...] | None:
    """What each argument is; None for a function whose arguments the machine does not read."""
    entry = ENTRIES.get(plain_name(name))
    return entry.signature if entry else None


def is_harmless(name: str) -> bool:
    """Whether the function leaves the picture's geometry alone, whatever its arguments."""
    entry = ENTRIES.get(plain_name(name))
    return entry.part is None if entry else HARMLESS.match(name) is not None
