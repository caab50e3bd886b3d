"""Damages a file's bytes at random, and caps the time and memory that reading them may take."""

import re
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

MOST_SECONDS = 30  # of processor time, so that a busy machine gives the same result
MOST_MORE_BYTES = 1 << 30
_NUMBERS = [*b"0 -1 0.5 99999 1e30 1e39 1e308 -1e200 1e-30 1e-320 nan NaN inf Infinity 4000000000".split(), b"9" * 30]
_WORDS = [*_NUMBERS, b"", b"null", b"true", b"[]", b"{}", b'"x"', b'""', b"[[1]]", b"x", b"*a", b"\xff", b"\0", b"\n"]
_WORDS += [b'"\\ud800"', b'"\\u0000"', b"<_>1</_>", b"/", b"\\", b"-", b"(", "é".encode()]
_BINARY_NUMBERS = [
    b"\0\0\0\0",
    b"\xff\xff\xff\xff",
    b"\xff\xff\xff\x7f",
    b"\0\0\x80\x7f",
    b"\xff\xff\x7f\x7f",
    b"\1",
    b"\xff",
]


def damaged(data, generator):
    for _ in range(generator.choice((1, 1, 1, 2, 4))):
        data = _damaged_once(data or b"0", generator)
    return data


def _damaged_once(data, generator):
    start = generator.randrange(len(data))
    way = generator.randrange(12)
    if way == 0:
        return data[:start]
    if way == 1:
        return data[:start] + data[start + generator.randrange(40) :]
    if way == 2:
        lines = data.split(b"\n")
        index = generator.randrange(len(lines))
        lines[index : index + 1] = [lines[index]] * generator.choice((0, 2))
        return b"\n".join(lines)
    if way == 3 or (way > 5 and b"\0" in data):
        piece = generator.choice([generator.randbytes(1), generator.randbytes(2), generator.choice(_BINARY_NUMBERS)])
        return data[:start] + piece + data[start + len(piece) :]
    if way == 4:
        return _with_token(data, rb'\[[^\[\]]*\]|\([^()]*\)|"[^"]*"', _WORDS, generator)
    if way == 5:
        return _with_token(data, rb"[-+.\w]+", re.findall(rb"[-+.\w]+", data) or _WORDS, generator)
    if way < 9:
        return _with_token(data, rb"(?<![\w.])-?\d[\d.]*", _NUMBERS, generator)
    return _with_token(data, rb"[-+.\w]+", _WORDS, generator)


def _with_token(data, pattern, replacements, generator):
    tokens = list(re.finditer(pattern, data))
    start, end = generator.choice(tokens).span() if tokens else (0, 0)
    return data[:start] + generator.choice(replacements) + data[end:]


class TookTooLong(BaseException):
    """It is no Exception, so that the product cannot catch it."""


def _stop(*_):
    raise TookTooLong


@contextmanager
def capped():
    """Past the caps, an allocation fails, or TookTooLong is raised. Only Linux enforces them."""
    if sys.platform != "linux":
        yield
        return
    import resource

    limits = resource.getrlimit(resource.RLIMIT_DATA)
    used_bytes = 1024 * int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    resource.setrlimit(resource.RLIMIT_DATA, (used_bytes + MOST_MORE_BYTES, limits[1]))
    signal.signal(signal.SIGPROF, _stop)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_DATA, limits)
