"""C# and OpenTK. A row-vector matrix lies in memory as GLM's matrix for the same transformation does."""

import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

from frustumlab.programs.source.files import ProgramFiles, SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.csharp.front_end import CSharp
from frustumlab.programs.source.limits import ProgramEnded
from frustumlab.programs.source.runs import RunOptions
from frustumlab.programs.source.values import Value
from programs import doubts, follow_text

SAMPLES = Path(__file__).parents[4] / "samples" / "languages"
STEPS, IMMEDIATE = ((SAMPLES / name).read_text() for name in ("OpenTkSteps.cs", "OpenTkImmediate.cs"))
MOVE, TURN = glm.translate(glm.vec3(1, 2, 3)), glm.rotate(0.5, glm.vec3(0, 1, 0))
MOVING, TURNING = "Matrix4.CreateTranslation(1, 2, 3)", "Matrix4.CreateRotationY(0.5f)"


def unchecked_lines(run):
    return [remark.where.line for remark in run.remarks if remark.status == "unchecked"]


def result_of(text):
    run = Interpreter(ProgramFiles((SourceFile("Game.cs", text.encode()),)), RunOptions(), CSharp)
    with suppress(ProgramEnded):
        run.language.follow()
    assert unchecked_lines(run) == []
    result = run.globals.value("result", run)
    return result.cells(16).values if isinstance(result, Value) else result


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("float result = 800 / 600;", 1),
        ("var result = -7 / 2 + (int)2.9f + 0x10 + 010;", 25),
        ("var a = Vector3.One; var b = a; b.X = 5; var result = a.X + b.X;", 6),
        ("void F(Vector3 v) { v.X = 5; } var a = Vector3.One; F(a); var result = a.X;", 1),
        ("void F(ref Vector3 v) { v = v * 5; } var a = Vector3.One; F(ref a); var result = a.X;", 5),
        ("void F(out float x, out int y) { x = 2; y = 3; } F(out var a, out int b); var result = a * b;", 6),
        ("var a = new Vector3[2]; a[0].X = 4; var result = a[0].X + a[1].X + a.Length;", 6),
        ("var m = Matrix4.Identity; m.Row3.X = 2; m[3, 1] = 3; var result = m.M41 * m.M42;", 6),
        ("int result = 0; switch (E.C) { case E.A: break; case E.C: result = E.C; break; } enum E { A, B = 4, C }", 5),
        ("var result = new A { P = 3 }.P; class A { int p; public int P { get => p + 1; set => p = value * 2; } }", 7),
        (
            "var result = new B().F(); class A { public virtual int F() => 2; } class B : A { int F() => -base.F(); }",
            -2,
        ),
        ("int result = 0; for (int i = 0, j = 9; i < j; i++, j--) { if (i == 1) continue; result += i; }", 9),
        ("var result = (new Vector2i(7, 4) / 2).X;", 3),
    ],
)
def test_the_languages_rules(text, expected):
    assert result_of(text) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("Matrix4.CreatePerspectiveFieldOfView(0.9f, 1.5f, 1, 9)", glm.perspective(0.9, 1.5, 1, 9)),
        ("Matrix4.CreatePerspectiveOffCenter(-1, 2, -3, 4, 5, 9)", glm.frustum(-1, 2, -3, 4, 5, 9)),
        ("Matrix4.CreateOrthographicOffCenter(-1, 2, -3, 4, 5, 9)", glm.ortho(-1, 2, -3, 4, 5, 9)),
        ("Matrix4.CreateOrthographic(4, 2, 1, 9)", glm.ortho(-2, 2, -1, 1, 1, 9)),
        ("Matrix4.LookAt(1, 2, 3, 0, 1, 0, 0, 1, 0)", glm.lookAt((1, 2, 3), (0, 1, 0), (0, 1, 0))),
        ("Matrix4.CreateFromAxisAngle(new Vector3(1, 2, 3), 0.5f)", glm.rotate(0.5, glm.vec3(1, 2, 3))),
        ("Matrix4.CreateScale(2f)", glm.scale(glm.vec3(2))),
        (f"{TURNING} * {MOVING}", MOVE * TURN),
        (f"Matrix4.Mult({MOVING}, {TURNING}).Inverted()", glm.inverse(TURN * MOVE)),
        (f"Matrix4.Transpose({MOVING})", glm.transpose(MOVE)),
        (f"new Vector4(Vector3.UnitX, 1) * {MOVING}", MOVE * glm.vec4(1, 0, 0, 1)),
        (f"{MOVING} * new Vector4(1, 0, 0, 1)", glm.vec4(1, 0, 0, 1) * MOVE),
        (f"Vector3.TransformPosition(Vector3.One, {MOVING})", glm.vec3(2, 3, 4)),
        ("Vector3.Cross(new Vector3(1, 2, 3), -Vector3.UnitY).Normalized()", glm.normalize(glm.vec3(3, 0, -1))),
    ],
)
def test_matrices_and_vectors_agree_with_glm(expression, expected):
    assert np.allclose(result_of(f"var result = {expression};"), np.ravel(expected.to_list()), atol=1e-6)


@pytest.mark.parametrize(("text", "face_counts"), [(STEPS, [2, 2]), (IMMEDIATE, [2])], ids=["steps", "immediate"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_order_of_entry_is_assumed_of_a_sample(text, face_counts, newline):
    run = follow_text("\ufeff" + text.replace("\n", newline), "Game.cs")
    assert [remark.partition(".")[0] for _, remark in doubts(run)] == ["This is part of a program"]
    assert [len(draw.mesh.faces) for draw in run.recording.frames[0].draws] == face_counts


@pytest.mark.parametrize(
    "line", ["...", "int a = = 3;", "Load += () => { };", "var a = new float[2, 2];", "GL.Viewport(x: 0);", "Go();"]
)
def test_what_is_not_followed_is_said_and_costs_only_its_line(line):
    run = follow_text(f"void Draw() {{\n{line}\nGL.LoadMatrix(Matrix4.CreateOrthographic(4, 2, 1, 9));\n}}", "Game.cs")
    assert set(unchecked_lines(run)) == {2}
    assert run.log.find(np.array(glm.ortho(-2, 2, -1, 1, 1, 9), float)) is not None


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_program_is_still_reported_on(seed):
    generator = random.Random(seed)
    words = generator.choice([STEPS, IMMEDIATE]).split(" ")
    for _ in range(12):
        words[generator.randrange(len(words))] = generator.choice(words)
    assert doubts(follow_text(" ".join(words), "Game.cs"))
