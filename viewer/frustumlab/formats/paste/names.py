"""The names that pasted code uses and does not define, and their values."""

import re
from collections.abc import Mapping

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import parse_number
from frustumlab.formats.programs import parse_let_value
from frustumlab.scene.scene import DEFAULT_SIZE

NameValue = float | tuple[float, ...]  # an int, a float or a vector


class UnknownNames(InputError):
    def __init__(self, names: list[str], likely: Mapping[str, float] | None = None) -> None:
        super().__init__(f"the text does not say what {' and '.join(names)} {'is' if len(names) == 1 else 'are'}.")
        self.names = names
        self._likely = likely or {}

    def likely_value(self, name: str) -> float | None:
        """What the text suggests, or else the name."""
        return self._likely.get(name, likely_value(name))


def window_side(name: str) -> int | None:
    """0 if the name evidently means the window's width, and 1 if its height."""
    word = name.lower().rpartition(".")[2]
    if "width" in word or word == "w":
        return 0
    return 1 if "height" in word or word == "h" else None


def likely_value(name: str) -> float | None:
    """A value to assume for a name that means the window's size or aspect. Sizes are integers, as in most code."""
    if re.search("aspect|ratio", name.lower().rpartition(".")[2]):
        return DEFAULT_SIZE[0] / DEFAULT_SIZE[1]
    side = window_side(name)
    return None if side is None else DEFAULT_SIZE[side]


def typed_value(text: str) -> NameValue:
    """A number, or three for a vector. 800 is a whole number and 800.0 is not, which matters to C."""
    parts = re.split(r"[\s,;]+", re.sub(r"^.*[([{]|[])}].*$", "", text).strip())
    if len(parts) == 3:
        return tuple(parse_number(part.removesuffix("f")) for part in parts)
    if text.strip().endswith("f") and text.strip() != "inf":
        return parse_number(text.strip().removesuffix("f"))
    return parse_let_value(text)
