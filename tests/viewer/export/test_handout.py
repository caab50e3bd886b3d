"""Handouts, as another program reads them, and `--step`."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import frustumlab as fl
from frustumlab.formats.lessons import lesson_paths
from helpers import RED, flat, mask

STEPS = [
    {"text": "Widen the **lens**.", "set": {"projection.fov_y": 90}, "panel": "matrices"},
    {"text": "Think of pyramids.", "role": "hint"},
    {"text": "Push near out.", "role": "answer", "set": {"projection.near": 2}, "panel": "section"},
]
LESSON = flat({"color": RED}, title="A <b>title</b>", notes="Some notes.", steps=STEPS, goals=[{"text": "Mend it."}])
PROGRAM = """
void display() {
    glMatrixMode(GL_PROJECTION); gluPerspective(60, 1.5, 1, 10);
    glMatrixMode(GL_MODELVIEW); glTranslatef(0, 0, -4);
    glutSolidCube(1);
}
"""


@pytest.fixture(autouse=True)
def _lesson_file(cli):
    fl.save(LESSON, "a.toml")


def page_texts(path="a.pdf"):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_handout_has_the_text_and_each_steps_picture_with_the_answers_apart(cli):
    cli("handout", "a.toml", "-o", "a.pdf")
    questions, answers = page_texts()
    for text in ("A <b>title</b>", "Some notes.", "Mend it.", "Widen the lens", "−1.222"):
        assert text in questions
    assert "pyramids" not in questions and "pyramids" in answers and "near 2" in answers
    pictures = [np.asarray(each.image.convert("RGB")) for each in PdfReader("a.pdf").pages[0].images]
    faces = sorted(mask(each, RED).any(axis=1).mean() for each in pictures if not each[0, 0].any())
    assert faces == pytest.approx([0.5 / 3.5, 0.5 / 3.5 / np.tan(np.pi / 8)], abs=0.005)


def test_the_numbers_are_those_of_the_commands_and_say_their_size_and_axes(cli):
    cli("handout", "matrix", "-o", "a.pdf")
    text = " ".join(page_texts())
    assert json.loads(cli("matrix", "matrix", "--step", 1, "--json"))["projection"][0][0] == pytest.approx(720 / 1280)
    for part in ("0.5625", "matrix, for 1280 by 720 pixels", "x y z w Object", f"{640 + 360 * 0.5 / 3.5:.1f}"):
        assert part in text


def test_a_diagram_is_titled_once(cli):
    fl.save(fl.Scene(notes="Look.", diagram={"show": "rays"}), "rays.toml")
    cli("handout", "rays.toml", "-o", "a.pdf")
    assert page_texts()[0].count("Similar triangles") == 1


def test_no_answers_and_letter_paper(cli):
    cli("handout", "a.toml", "--no-answers", "--paper", "Letter", "-o", "a.pdf")
    (page,) = PdfReader("a.pdf").pages
    assert (page.mediabox.width, page.mediabox.height) == (612, 792)


def test_long_notes_run_on_and_lose_no_word(cli):
    words = [f"word{number}" for number in range(1500)]
    fl.save(fl.Scene(notes=" ".join(words)), "long.toml")
    cli("handout", "long.toml", "-o", "a.pdf")
    assert len(page_texts()) > 1
    assert set(words) <= set(" ".join(page_texts()).split())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("handout a.toml -o a.png", "ends in .pdf"),
        ("handout plain.toml -o a.pdf", "is no lesson"),
        ("handout broken.toml -o a.pdf", "steps.0.set.projection.fov"),
        ("handout --chapter 99 -o a.pdf", "--chapter: expected 1 to"),
        ("handout a.toml --chapter 1 -o a.pdf", "not both"),
        ("matrix a.toml --step 4", "expected 0 to 3"),
        ("matrix a.toml --step -1", "expected 0 to 3"),
        ("matrix --step 1", "needs a lesson"),
    ],
)
def test_a_mistake_is_named_and_the_old_file_stays(cli, words, message):
    fl.save(fl.Scene(), "plain.toml")
    fl.save(LESSON.set("steps", [{"set": {"projection.fov": 1}}]), "broken.toml")
    Path("a.pdf").write_text("old")
    assert message in cli(*words.split(), status=2)
    assert Path("a.pdf").read_text() == "old"


def test_every_command_takes_a_step_and_then_the_keys(cli):
    assert json.loads(cli("matrix", "a.toml", "--step", 1, "--json"))["projection"][1][1] == pytest.approx(1)
    traced = cli("trace", "a.toml", "--set", "projection.near=3", "--step", 3, "--point", "0,1,1", "--json")
    assert json.loads(traced)["ndc"] == pytest.approx([0, 1 / 3, -1])
    cli("render", "a.toml", "--step", 1, "--size", "140x140", "-o", "a.png")
    assert mask(np.asarray(Image.open("a.png")), RED).sum() == 20 * 20


def test_a_chapter_has_its_lessons_and_no_others(cli):
    cli("handout", "--chapter", 7, "--no-answers", "-o", "a.pdf")
    assert " ".join(page_texts()).count(". Find the bug:") == 3
    assert PdfReader("a.pdf").metadata.title == "Find the bug"


def test_a_lesson_saved_on_windows_has_the_same_steps(cli):
    text = lesson_paths()["hand-written"].read_text("utf-8")
    Path("Copy.TOML").write_text(text, "utf-8-sig", newline="\r\n")
    assert cli("check", "Copy.TOML", "--step", 3) == cli("check", "hand-written", "--step", 3)


def test_a_step_edits_the_lessons_program(cli):
    steps = [{"old_text": "(60,", "new_text": "(90,"}, {"old_text": "(60,", "new_text": "(30,"}]
    fl.save(fl.Scene(title="Edit", program=PROGRAM, steps=steps), "edit.toml")
    with pytest.warns(UserWarning, match="part of a program"):
        assert fl.load("edit.toml").title == "Edit"
    assert json.loads(cli("matrix", "edit.toml", "--step", 1, "--json"))["projection"][1][1] == pytest.approx(1)
    assert "steps.1.old_text: the program holds it 0 times" in cli("matrix", "edit.toml", "--step", 2, status=2)


def test_a_blank_picture_is_captioned_as_one(cli):
    fl.save(LESSON.replace(steps=[{"text": "Bring far in.", "set": {"projection.far": 2}}]), "a.toml")
    cli("handout", "a.toml", "-o", "a.pdf")
    before, after = page_texts()[0].split("Bring far in.")
    assert "is blank" not in before and "is blank" in after
