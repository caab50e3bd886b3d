"""Which files are read, and that a program in several is followed as one."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

from frustumlab.common.errors import InputError
from frustumlab.programs.source.files import MOST_SOURCE_BYTES, ProgramFiles
from frustumlab.programs.source.follow import follow_program
from frustumlab.programs.source.runs import RunOptions
from programs import doubts
from tools import symlink

PROJECT = Path(__file__).parents[3] / "samples" / "projects" / "camera_class"


def follow(*paths):
    return follow_program(ProgramFiles.from_paths(paths), RunOptions())


def test_headers_their_sources_and_shader_files_are_found():
    run = follow(PROJECT / "main.cpp")
    assert doubts(run) == []
    projection, view, _ = run.recording.frames[0].draws[0].chain
    assert np.allclose(projection.record.matrix, glm.perspective(glm.radians(45), 800 / 600, 0.1, 100), atol=1e-6)
    assert np.allclose(view.record.matrix, glm.lookAt((0, 1, 6), (0, 1, 5), (0, 1, 0)), atol=1e-6)
    assert (Path(view.record.where.file).name, view.record.where.line) == ("camera.h", 25)
    assert (Path(view.where.file).name, view.where.line) == ("tent.vert", 11)


def test_nothing_outside_the_folder_is_read_unless_it_is_named(tmp_path):
    folder = shutil.copytree(PROJECT, tmp_path / "program")
    outside = (folder / "shaders" / "tent.vert").rename(tmp_path / "tent.vert")
    files = ProgramFiles.from_paths([folder / "main.cpp"])
    assert files.find("../tent.vert") is None
    assert files.find(str(outside)) is None
    run = follow(folder / "main.cpp")
    assert any(remark.status != "read" for remark in run.recording.frames[0].draws[0].remarks) or doubts(run)
    assert follow(folder / "main.cpp", outside).recording.frames[0].draws[0].problem is None


def test_a_link_does_not_lead_out_of_the_folder(tmp_path):
    (tmp_path / "program").mkdir()
    (tmp_path / "program" / "main.c").write_text("")
    (tmp_path / "other.h").write_text("int secret;")
    symlink(tmp_path / "other.h", tmp_path / "program" / "link.h")
    assert ProgramFiles.from_paths([tmp_path / "program" / "main.c"]).find("link.h") is None


@pytest.mark.parametrize("text", ["//host/share/a.h", r"\\host\share\a.h"])
def test_a_path_on_another_machine_is_not_resolved(text, tmp_path, monkeypatch):
    (tmp_path / "main.c").write_text("")
    files, resolved = ProgramFiles.from_paths([tmp_path / "main.c"]), []
    with monkeypatch.context() as patch:
        patch.setattr("os.path.realpath", lambda path: resolved.append(Path(path)) or str(path))
        assert files.find(text) is None
    assert resolved == [tmp_path]


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "main.c").write_bytes(b" " * (MOST_SOURCE_BYTES + 1))
    with pytest.raises(InputError, match="limit"):
        follow(tmp_path / "main.c")


def laid_out(folder, places):
    """The sample project, with its files in these folders. Returns its main file."""
    shutil.copytree(PROJECT, folder)
    for name, place in places.items():
        (folder / place).mkdir(parents=True, exist_ok=True)
        (folder / name).rename(folder / place / Path(name).name)
    return folder / places["main.cpp"] / "main.cpp"


@pytest.mark.parametrize("start", [".", "game", "game/src"])
def test_the_files_above_src_are_found_from_any_folder(tmp_path, monkeypatch, start):
    main = laid_out(tmp_path / "game", {"main.cpp": "src", "shader.cpp": "src/render", "shader.h": "include/render"})
    monkeypatch.chdir(tmp_path / start)
    run = follow(Path(os.path.relpath(main)))
    assert doubts(run) == []
    assert len(run.files) == 6
    assert run.recording.frames[0].draws[0].problem is None


def test_a_header_that_two_folders_have_is_not_guessed(tmp_path):
    main = laid_out(tmp_path / "game", {"main.cpp": "src", "shader.h": "one"})
    shutil.copytree(tmp_path / "game" / "one", tmp_path / "game" / "two")
    assert list(follow(main).missing_files) == ["shader.h"]


def test_the_home_folder_is_no_project(tmp_path, monkeypatch):
    main = laid_out(tmp_path / "home", {"main.cpp": "src"})
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert list(follow(main).files) == [str(main)]


def test_python_reads_a_file_above_src(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "basic.vert").write_text("void main() {}")
    main = tmp_path / "src" / "main.py"
    main.write_text('from pathlib import Path\n(Path(__file__).parent.parent / "basic.vert").read_text()\n')
    assert str(tmp_path / "basic.vert") in follow(main).files
