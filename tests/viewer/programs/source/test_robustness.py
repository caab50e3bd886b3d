"""Programs as people save them, programs that never end, and programs that make no sense."""

import random
import re
from pathlib import Path

import numpy as np
import pytest

from frustumlab.common.errors import InputError
from frustumlab.programs.machine.to_scene import build_scene
from frustumlab.programs.source import limits
from frustumlab.programs.source.languages.registry import language_of_suffix
from programs import REPORT_TO_GL, doubts, follow_text

SAMPLES = Path(__file__).parents[3] / "samples"
HEALTHY = [
    path
    for path in sorted((SAMPLES / "programs").glob("*"))
    if language_of_suffix(path.suffix) and "--" not in path.name
]
SAVED_FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("    ", "\t"),
    "fences": lambda text: f"Here's my code:\n```code\n{text}\n```\nThanks!",
}


def matrices_drawn(run):
    return [use.record.matrix for draw in run.recording.frames[0].draws for use in draw.chain]


def reported(run):
    return [clear.settings["clear_color"].value[0] for clear in run.recording.frames[0].clears]


@pytest.mark.parametrize("path", HEALTHY, ids=lambda path: path.name)
def test_the_way_a_program_was_saved_changes_nothing(path):
    text = path.read_text(encoding="utf-8")
    clean = follow_text(text, path.name, frame_count=1)
    assert matrices_drawn(clean)
    for name, saved in SAVED_FORMS.items():
        run = follow_text(saved(text), path.name, frame_count=1)
        assert np.array_equal(matrices_drawn(run), matrices_drawn(clean)), name
        assert len(doubts(run)) == len(doubts(clean)), name


def test_typographic_quotes_and_accents_change_nothing():
    text = "int main() { // déjà vu\nreport(strlen(“abc”));\nreport(−2); }"
    assert reported(follow_text(REPORT_TO_GL + text)) == [3, -2]
    assert reported(follow_text((REPORT_TO_GL + "int main() { /* déjà */ report(1); }").encode("latin-1"))) == [1]


def test_utf16_is_named_as_the_cause():
    with pytest.raises(InputError, match="UTF-16"):
        follow_text("int main() {}".encode("utf-16"))


def test_an_empty_file_is_named_as_the_cause():
    with pytest.raises(InputError, match="is empty"):
        follow_text("\n")


def test_a_syntax_error_costs_only_its_statement():
    run = follow_text(REPORT_TO_GL + "int main() {\nreport(1);\nint x = 3 +* / 2;\nreport(2);\n}")
    assert reported(run) == [1, 2]
    assert [line for line, _ in doubts(run)] == [4]


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("while (1) {}", "steps"),
        ("for (;;) continue;", "steps"),
        ("static float huge[100000][100000];", "elements"),
        ("float *huge = (float *)malloc(4000000000);", "elements"),
        ("std::vector<float> huge(2000000000);", "elements"),
        ('std::string text = "a"; while (1) text += text;', "elements"),
        ("main();", "nested"),
        ("glutSolidSphere(1, 100000, 100000);", "elements"),
        ("int x = " + "(" * 3000 + "1" + ")" * 3000 + ";", "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_a_program_past_a_limit_is_left_at_that_line(statement, reason, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 5000)
    monkeypatch.setattr(limits, "MOST_SLOTS", 10_000)
    ((line, text),) = doubts(follow_text(f"int main() {{\n{statement}\n}}"))
    assert line == 2
    assert reason in text


@pytest.mark.parametrize(
    ("loop", "is_endless"),
    [
        ("while (1) {}", True),
        ("while (i < 10) {}", True),
        ("for (; i < 10; i--) {}", True),
        ("while (!glfwWindowShouldClose(0)) {}", True),
        ("for (; i < 2000; i++) {}", False),
        ("while (i++ != 2000) {}", False),
        ("while (i < 2000 && i >= 0) i += 2;", False),
        ("for (i = 2000; i; i--) {}", False),
    ],
)
def test_only_a_loop_that_does_not_get_on_is_stopped_early(loop, is_endless, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SECONDS_IN_ENDLESS_LOOP", -1)
    remarks = doubts(follow_text(f"int main() {{ int i = 0;\n{loop}\n}}"))
    assert [line for line, text in remarks if "endless" in text] == ([2] if is_endless else [])


def test_macros_that_double_are_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 5000)
    macros = "".join(f"#define M{index} M{index + 1} M{index + 1}\n" for index in range(40))
    ((line, text),) = doubts(follow_text(macros + "M0"))
    assert (line, "Reading stopped") == (41, text[:15])


@pytest.mark.parametrize(
    "statement",
    [
        "setUpCamera();",
        "if (isWide) glViewport(0, 0, 10, 10);",
        "for (int i = 0; i < count; i++) glScalef(2, 2, 2);",
        "glTranslatef(0, 0, distance);",
        "goto end;",
        "float m[2]; m[2] = 1;",
        "std::set<int> planes = {1, 2};",
    ],
)
def test_what_is_not_followed_is_said(statement):
    run = follow_text(f"int main() {{\n{statement}\nglutSolidCube(1);\n}}")
    remarks = [*run.remarks, *build_scene(run.recording).remarks]
    assert 2 in [remark.where.line for remark in remarks if remark.status != "read"]


@pytest.mark.parametrize("question", ["SDL_QuitRequested()", 'ImGui::Button("Reset")', "glfwGetKey(0, GLFW_KEY_W)"])
def test_the_user_does_nothing(question):
    assert reported(follow_text(REPORT_TO_GL + f"int main() {{ report({question} ? 1 : 2); }}")) == [2]


def test_an_unknown_name_can_be_given_its_value():
    lets = {"scale": 2, "cam.near": 3}
    assert reported(follow_text(REPORT_TO_GL + "int main() { report(scale * cam.near); }", lets=lets)) == [6]


def mutated(text, generator):
    tokens = re.findall(r"\w+|\s+|.", text)
    for _ in range(generator.choice((1, 1, 3, 10))):
        index = generator.randrange(len(tokens))
        tokens[index] = generator.choice(("", generator.choice(tokens), generator.choice(tokens), "0", "-1", "1e39"))
    return "".join(tokens)


@pytest.mark.parametrize("path", [*HEALTHY, *sorted((SAMPLES / "semantics").glob("*.cpp"))], ids=lambda path: path.name)
def test_a_mutated_program_is_followed_without_a_traceback(path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 10_000)
    generator = random.Random(path.name)
    for _ in range(12):
        run = follow_text(mutated(path.read_text(encoding="utf-8"), generator), path.name, frame_count=1)
        assert run.recording.frames


def test_a_matrix_that_is_squared_again_and_again_keeps_a_short_history():
    run = follow_text(
        """int main() {
            glm::mat4 m = glm::rotate(glm::mat4(1.0f), 0.3f, glm::vec3(0, 0, 1));
            for (int i = 0; i < 12; i++) m = m * m;
            glLoadMatrixf(&m[0][0]);
            glutSolidCube(1);
        }"""
    )
    record = run.recording.frames[0].draws[0].chain[-1].record
    leaves = [leaf.matrix for leaf in record.leaves()]
    assert len(leaves) < 100
    assert np.allclose(np.linalg.multi_dot(leaves), record.matrix, atol=1e-2)
