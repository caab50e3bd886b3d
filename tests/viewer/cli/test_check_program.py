import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import frustumlab as fl
from frustumlab.cli import main
from sample_programs import WHOLE, changed_copy
from tools import require_programs

BROKEN, HEALTHY = WHOLE / "glfw_cubes--shader-order.cpp", WHOLE / "glfw_cubes.cpp"
SHADER_LINE = "gl_Position = projection * view * model * vec4(aPos, 1.0);"


@pytest.fixture
def check(capsys):
    """Runs `check --json`. Returns its exit status and its JSON."""

    def run(*words):
        status = main(["check", "--json", *map(str, words)])
        return status, json.loads(capsys.readouterr().out)

    return run


def as_saved_on_windows(path):
    return b"\xef\xbb\xbf// caf\xc3\xa9\r\n" + path.read_bytes().rstrip().replace(b"\n", b"\r\n")


def test_the_text_names_the_line_and_shows_the_edit(cli):
    shutil.copy(BROKEN, "main.cpp")
    lines = cli("check", "main.cpp", status=1).splitlines()
    assert lines[0].startswith("main.cpp:21: error matrix-order: ")
    assert any(line.startswith("    + ") and SHADER_LINE in line for line in lines)
    assert lines[-1].startswith("Verdict: faults.")


def test_the_json_of_a_program_and_of_a_scene(check):
    status, result = check(BROKEN)
    assert (status, result["verdict"], result["assumed"], result["unchecked"]) == (1, "faults", [], [])
    assert result["findings"][0]["where"] == {"file": str(BROKEN), "line": 21, "call": None}
    assert all(each["caused_by"] == "matrix-order" for each in result["findings"][1:])
    assert 21 in [each["line"] for each in result["read"]]
    assert check() == (0, {"findings": [], "verdict": "clean", "read": [], "assumed": [], "unchecked": []})


def test_a_call_that_is_not_there_makes_it_incomplete_and_a_missing_call_only_a_note(check):
    status, result = check(changed_copy("glut_robot.c", "glEnable(GL_DEPTH_TEST);", "set_up_state();"))
    assert (status, result["verdict"]) == (4, "incomplete")
    assert [each["line"] for each in result["unchecked"]] == [88]
    assert [(each["code"], each["severity"]) for each in result["findings"]] == [("no-depth-test", "note")]


def test_a_program_that_draws_nothing_is_not_clean(check):
    Path("empty.c").write_text("int main(void) { return 0; }")
    assert check("empty.c")[0] == 4


def test_let_gives_a_name_its_value(check):
    path = changed_copy("glut_robot.c", "0.1, 40.0", "0.1, reach")
    assert check(path)[0] == 4
    assert check(path, "--let", "reach=40")[0] == 0
    assert check(path, "--let", "reach=5")[1]["findings"][0]["code"] == "clipped-far"


def test_the_first_frame_is_right_where_the_second_is_not(check):
    path = WHOLE / "glfw_hud--depth-left-off.cpp"
    assert [check(path, "--at-frame", frame)[0] for frame in (1, 2)] == [0, 1]


def test_standard_input(check, cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BROKEN.read_bytes())))
    assert check("-", "--language", "cpp")[1]["findings"][0]["where"]["line"] == 21
    assert "is empty" in cli("check", "-", status=2)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BROKEN.read_bytes())))
    assert check("-")[1]["findings"][0]["where"]["line"] == 21


def test_fix_changes_only_the_faulty_line_of_a_file_as_it_was_saved(cli):
    Path("main.cpp").write_bytes(as_saved_on_windows(BROKEN))
    cli("check", "main.cpp", "--fix", "main.cpp", status=1)
    assert Path("main.cpp").read_bytes() == as_saved_on_windows(HEALTHY)


def test_an_inserted_line_has_its_neighbours_indent_and_ending(cli):
    Path("main.c").write_bytes(as_saved_on_windows(WHOLE / "glut_robot--matrix-mode.c"))
    cli("check", "main.c", "--fix", "mended.c", status=1)
    assert Path("mended.c").read_bytes() == as_saved_on_windows(WHOLE / "glut_robot.c")


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_an_added_line_ends_as_the_others_do(line_end, cli):
    source = (WHOLE / "fragments" / "glut-crate.c").read_bytes()
    for name, ending in (("plain.c", b"\n"), ("main.c", line_end)):
        Path(name).write_bytes(source.replace(b"\n", ending))
        cli("check", name, "--fix", name, status=1)
    assert Path("plain.c").read_bytes().count(b"\n") == source.count(b"\n") + 1
    assert Path("main.c").read_bytes() == Path("plain.c").read_bytes().replace(b"\n", line_end)


def test_git_applies_the_diff(capsysbinary):
    require_programs("git")
    Path("src").mkdir()
    Path("src/main.cpp").write_bytes(as_saved_on_windows(BROKEN))
    assert main(["check", "src/main.cpp", "--diff"]) == 1
    subprocess.run(["git", "apply"], input=capsysbinary.readouterr().out, check=True)
    assert Path("src/main.cpp").read_bytes() == as_saved_on_windows(HEALTHY)


def test_a_fault_in_another_file_is_named_there_and_is_not_written_to_the_wrong_one(check, cli):
    before, start, rest = BROKEN.read_text().partition("const char *vertexSource")
    shaders, end, after = rest.partition("void onResize")
    Path("shaders.h").write_text(start + shaders)
    Path("main.cpp").write_text(f'{before}#include "shaders.h"\n{end}{after}')
    assert check("main.cpp", "shaders.h")[1]["findings"][0]["where"] == {"file": "shaders.h", "line": 10, "call": None}
    assert "--diff" in cli("check", "main.cpp", "--fix", "mended.cpp", status=2)
    cli("check", "main.cpp", "--fix", "shaders.h", status=1)
    assert check("main.cpp")[0] == 0


def test_fix_writes_the_mended_scene(cli):
    cli("check", BROKEN, "--fix", "mended.toml", status=1)
    assert (fl.render("mended.toml") == fl.render(HEALTHY)).all()


def test_the_picture_has_the_size_of_the_programs_own_window(cli):
    cli("render", HEALTHY, "--size", "100x100", "-o", "out.png")
    assert Image.open("out.png").size == (800, 600)
    assert fl.render(HEALTHY, (100, 100)).shape == (600, 800, 4)


def test_python_gives_lines_and_warns_of_assumptions():
    assert (fl.check(BROKEN)[0].where.line, fl.check(HEALTHY)) == (21, [])
    with pytest.warns(UserWarning, match="set_up_state"):
        fl.check(changed_copy("glut_robot.c", "glClearColor(", "set_up_state(); glClearColor("))


@pytest.mark.parametrize(
    "words", [["--let", "a=1"], ["--diff"], ["z-fighting", "other.h"], [HEALTHY, "--at-frame", "0"]]
)
def test_flags_that_do_not_fit_are_refused(cli, words):
    assert cli("check", *words, status=2).startswith("frustumlab: ")
