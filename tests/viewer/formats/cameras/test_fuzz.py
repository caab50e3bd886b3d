"""A damaged file of any format opens, or raises InputError. Nothing else may happen, not even a numpy warning."""

import random
import re
import warnings
from contextlib import suppress
from pathlib import Path

import pytest

import frustumlab as fl
from camera_files import SAMPLE_FILES, colmap_model

ROUNDS = 60
WORDS = [
    b"",
    b"0",
    b"-1",
    b"1e308",
    b"-1e200",
    b"1e-320",
    b"nan",
    b"NaN",
    b"Infinity",
    b"9" * 30,
    b"0.5",
    b"null",
    b"true",
]
WORDS += [b"[]", b"{}", b'"x"', b"[[1]]", b"x", b"*a", b"\xff", b"\0", b'"\\ud800"', b"\n", b"<_>1</_>", b'"\\u0000"']


def damaged(data, generator):
    start = generator.randrange(len(data))
    end = start + generator.randrange(40)
    way = generator.randrange(8)
    if way == 0:
        return data[:start]
    if way == 1:
        return data[:start] + data[end:]
    if way == 2:
        return data[:start] + generator.randbytes(2) + data[start + 2 :]
    if way == 3:
        lines = data.split(b"\n")
        return b"\n".join(line for line in lines for _ in range(generator.choice((0, 1, 1, 1, 1, 1, 1, 2))))
    token = generator.choice(list(re.finditer(rb"\[[^\[\]]*\]|[-+.\w]+" if way == 4 else rb"[-+.\w]+|\0{4}", data)))
    return data[: token.start()] + generator.choice(WORDS) + data[token.end() :]


def open_damaged_copies(path, data):
    generator = random.Random(path.name)
    refusals = 0
    for _ in range(ROUNDS):
        path.write_bytes(damaged(data, generator))
        try:
            fl.load_cameras(path)
        except fl.InputError as error:
            assert path.suffix in str(error).partition(":")[0]
            refusals += 1
            continue
        with suppress(fl.InputError), warnings.catch_warnings(action="ignore", category=UserWarning):
            fl.load(path)
    assert refusals


@pytest.mark.parametrize("name", SAMPLE_FILES)
def test_a_damaged_file(name):
    content = SAMPLE_FILES[name][0]
    open_damaged_copies(Path(f"{name}.txt"), content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize("stem", ["cameras", "images", "points3D"])
@pytest.mark.parametrize(("encoding", "suffix"), [("text", ".txt"), ("binary", ".bin")])
def test_a_damaged_colmap_model(encoding, suffix, stem):
    colmap_model(".", encoding)
    open_damaged_copies(Path(stem + suffix), Path(stem + suffix).read_bytes())
