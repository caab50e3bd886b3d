import json
import re
import runpy
import shlex
from pathlib import Path

import pytest
from PIL import Image

import frustumlab as fl
from frustumlab.codegen import TARGETS
from frustumlab.editing.keys import after_steps
from helpers import ROOT, SAMPLES

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def test_the_table_of_keys_is_up_to_date():
    assert runpy.run_path(ROOT / "scripts" / "scene_keys.py")["scene_keys"]() == PAGES[ROOT / "docs" / "scene-keys.md"]


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            target = (page.parent / name).resolve()
            assert target.is_file(), (page, name)
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(target, ""))
            assert not anchor or anchor in [each.lower().replace(" ", "-").strip("?") for each in headings], (
                page,
                anchor,
            )


def test_every_code_target_is_listed():
    assert set(TARGETS) <= set(re.findall(r"`([\w-]+)`", PAGES[ROOT / "docs" / "cameras.md"]))


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: str(len(code)))
def test_the_python_examples_run(code):
    exec(code, names := {})
    assert names["pixels"].shape == (600, 800, 4)


@pytest.mark.parametrize("text", blocks("toml"), ids=lambda text: str(len(text)))
def test_the_scene_examples_open_clean_and_their_steps_apply(text):
    Path("a.toml").write_text(text)
    scene = fl.load("a.toml")
    assert fl.check(scene) == []
    assert (after_steps(scene, len(scene.steps), (800, 600)) != scene) == bool(scene.steps)


def test_the_readme_shows_what_check_really_prints(cli):
    readme = PAGES[ROOT / "README.md"]
    shown = re.search(r"\$ frustumlab check main.cpp\n(.*?)```", readme, re.DOTALL)[1]
    program = re.search(r"\[this program\]\((.*?)\)", readme)[1]
    Path("main.cpp").write_bytes((ROOT / program).read_bytes())
    assert cli("check", "main.cpp", status=1).split() == shown.split()


def test_the_commands_run(cli):
    Path("camera.yaml").write_bytes((SAMPLES / "ros.yaml").read_bytes())
    frame = {"transform_matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 4], [0, 0, 0, 1]]}
    Path("transforms.json").write_text(json.dumps({"camera_angle_x": 0.7, "frames": [frame]}))
    Image.new("RGB", (64, 48)).save("photo.jpg")
    Path("house.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    commands = [
        shlex.split(line, comments=True)[1:] for line in re.findall(r"(?m)^frustumlab \w+ .*", "".join(blocks("sh")))
    ]
    assert len(commands) > 8
    for words in commands:
        cli(*words, *["--size", "64x48"] * (words[0] == "render"), status=int(words[0] == "check"))
