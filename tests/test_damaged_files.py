"""A damaged file of any format gives a result or a clear error, within caps on time and memory.

Nothing else may happen, not even a numpy warning. `--mutants` and `--seed` try more.
"""

import random
import re
import warnings
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

import pytest

import frustumlab as fl
from damage import capped, damaged
from format_samples import ALL_SAMPLES, CAMERA_SAMPLES, MODEL_SAMPLES, PROGRAM_SAMPLES, SCENE_SAMPLES
from frustumlab.cli import main
from frustumlab.common.errors import no_progress
from frustumlab.formats import cameras
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.models import MODEL_SUFFIXES
from frustumlab.programs.source.languages.registry import LANGUAGES, language_of_suffix

CAMERA_ROUNDS = 60  # reading alone is quick


def damaged_copies(sample, count, generator):
    """Yields the path of one of the sample's files, while that is damaged."""
    for _ in range(count):
        path = Path(generator.choice(sample.files))
        sound = path.read_bytes()
        path.write_bytes(damaged(sound, generator))
        sample.pack()
        yield path
        path.write_bytes(sound)


def test_every_model_format_and_language_has_a_sample():
    assert {Path(write().source).suffix for write in MODEL_SAMPLES.values()} == set(MODEL_SUFFIXES)
    assert [language_of_suffix(Path(PROGRAM_SAMPLES[name]().source).suffix) for name in LANGUAGES] == list(LANGUAGES)


def test_every_camera_reader_has_a_sample(tmp_path, monkeypatch):
    readers = [resolve_name(f"{cameras.__name__}.{reader}") for _, reader in cameras.FORMATS]
    used = set()
    for name, write in CAMERA_SAMPLES.items():
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        source = Path(write().source)
        file = CameraFile(cameras.camera_file_in(source) or source, no_progress)
        used.add(next(read for read in readers if read(file)))
    assert used == set(readers)


@pytest.mark.parametrize("name", ALL_SAMPLES)
def test_a_damaged_file_is_checked_mended_and_drawn_or_refused(name, request, capsys):
    def is_read(*words):
        with capped():
            status = main([*words, sample.source, "--size", "48x32"])
        message = capsys.readouterr().err
        assert status in (0, 1, 2, 4)
        assert "not enough memory" not in message
        assert all(line.startswith("frustumlab: ") for line in message.splitlines())
        return status != 2

    sample, generator = ALL_SAMPLES[name](), random.Random(f"{name} {request.config.getoption('seed')}")
    sample.pack()
    assert is_read("matrix")
    for _ in damaged_copies(sample, request.config.getoption("mutants"), generator):
        if is_read("check", "--fix", "mended.toml"):
            fl.load("mended.toml")
            is_read("render", "--view", generator.choice(["camera", "camera", "both", "world"]), "-o", "drawn.png")


@pytest.mark.parametrize("name", CAMERA_SAMPLES)
def test_a_damaged_camera_file_is_named_in_its_refusal(name):
    sample, refusals = CAMERA_SAMPLES[name](), 0
    for _ in damaged_copies(sample, CAMERA_ROUNDS * len(sample.files), random.Random(name)):
        try:
            fl.load_cameras(sample.source)
        except fl.InputError as error:
            assert Path(str(error).partition(":")[0]).is_file()
            refusals += 1
            continue
        with suppress(fl.InputError), warnings.catch_warnings(action="ignore", category=UserWarning):
            fl.load(sample.source)
    assert refusals


@pytest.mark.parametrize("suffix", [".png", ".webp", ".bmp"])
def test_a_photo_that_is_cut_short_is_called_so(suffix, cli):
    sample = SCENE_SAMPLES[f"photo{suffix}"]()
    photo = Path(sample.files[0])
    photo.write_bytes(photo.read_bytes()[:-30])
    assert "damaged" in cli("check", sample.source, status=2)


def test_a_quoted_line_cannot_command_the_terminal(cli):
    Path("m.ply").write_text("ply\nelement \x1b[2J\nend_header\n")
    assert "`element \ufffd[2J`" in cli("check", "m.ply", status=2)


def test_a_syntax_error_on_which_a_grammar_loops_is_named(capsys):
    path = Path(PROGRAM_SAMPLES["kotlin"]().source)
    path.write_bytes(path.read_bytes().replace(b"   glAttachShader", b"\x01  glAttachShader"))
    with capped():
        assert main(["check", str(path)]) == 4
    assert re.search(r"too long near line 3[89]", capsys.readouterr().out)


def test_a_long_file_is_not_taken_for_such_a_loop(cli):
    path = Path(PROGRAM_SAMPLES["kotlin"]().source)
    path.write_text(path.read_text() + "".join(f"fun unused{index}() = {index}\n" for index in range(8000)))
    cli("check", path)


def test_texture_coordinates_beyond_a_float_open(cli):
    path = Path(MODEL_SAMPLES["obj-textured"]().source)
    path.write_text(path.read_text().replace("vt 1 1", "vt 1e308 1"))
    cli("render", path, "--size", "48x32", "-o", "drawn.png")


def test_a_photo_with_a_damaged_length_is_called_damaged(cli):
    sample = SCENE_SAMPLES["photo.png"]()
    data = Path(sample.files[0]).read_bytes()
    length_at = data.index(b"IDAT") - 4
    Path(sample.files[0]).write_bytes(data[:length_at] + b"\xff\xff\xff\x7f" + data[length_at + 4 :])
    with capped():
        assert "damaged" in cli("check", sample.source, status=2)
