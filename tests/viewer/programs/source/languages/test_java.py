import subprocess
from pathlib import Path

import pytest

from frustumlab.programs.source.files import ProgramFiles
from frustumlab.programs.source.follow import follow_program
from frustumlab.programs.source.runs import RunOptions
from java_programs import follow_java, interpreter_after, unchecked
from tools import require_programs

SAMPLES = Path(__file__).parents[4] / "samples"
LONE_PERSPECTIVE = """
public static void perspectiveM(float[] m, float yFovInDegrees, float aspect, float n, float f) {
    final float a = (float) (1.0 / Math.tan(yFovInDegrees * Math.PI / 180.0 / 2.0));
    m[0] = a / aspect;
    m[5] = a;
    m[10] = -((f + n) / (f - n));
    m[11] = -1f;
    m[14] = -((2f * f * n) / (f - n));
}
"""


def test_reading_gives_what_running_prints():
    require_programs("java")
    path = SAMPLES / "semantics" / "Semantics.java"
    printed = subprocess.run(["java", path], capture_output=True, text=True, check=True).stdout
    run = interpreter_after(path.read_text())
    read = run.globals.value("Semantics", run).member("out", run).load().text()
    assert read.splitlines() == printed.splitlines()


@pytest.mark.parametrize("text", [LONE_PERSPECTIVE, f"public class MatrixHelper {{{LONE_PERSPECTIVE}}}"])
def test_a_lone_matrix_function_is_called_with_samples(text):
    run = follow_java(text)
    (record,) = run.lone_matrices
    assert unchecked(run) == []
    assert set(record.arguments) == {"fov_degrees", "aspect", "near", "far"}
    assert record.matrix[3, 2] == -1
    assert record.cell_writes[3, 2].line == 7


def test_a_syntax_error_costs_only_its_statement():
    run = follow_java("void draw() {\n  int a = ;\n  glViewport(0, 0, 30, 20);\n}")
    assert [line for line, _ in unchecked(run)] == [2]
    assert run.recording.frames[0].draws[0].settings["viewport"].value == (0, 0, 30, 20)


@pytest.mark.parametrize(
    "text",
    [
        "float[][] a = new float[100000][100000];",
        'String s = "ab"; for (;;) s += s;',
        "class A { A a = new A(); } new A();",
        "class A extends B { void f() { g(); } } class B extends A { }",
        "ByteBuffer.allocateDirect(2000000000);",
        "break nowhere;",
    ],
)
def test_what_cannot_be_followed_ends_with_a_remark(text):
    assert unchecked(follow_java(text))


def test_a_class_from_an_unknown_package_is_not_taken_for_a_librarys():
    run = follow_java("import com.game.Matrix4f;\nMatrix4f m = new Matrix4f();")
    assert [line for line, _ in unchecked(run)] == [2]


def test_other_classes_and_shaders_are_read_from_the_programs_folder():
    path = SAMPLES / "programs" / "android_lesson" / "MainActivity.java"
    run = follow_program(ProgramFiles.from_paths([path]), RunOptions())
    draw = run.recording.frames[0].draws[0]
    assert run.remarks == ()
    assert (Path(draw.position.where.file).name, draw.position.where.line) == ("pyramid_vertex.glsl", 5)
    assert run.recording.window.depth_bits == 24


@pytest.mark.parametrize("name", ["Gl10Cubes.java", "LwjglCubes.java"])
def test_a_whole_program_is_followed_in_full(name):
    run = follow_program(ProgramFiles.from_paths([SAMPLES / "programs" / name]), RunOptions())
    assert (run.remarks, run.recording.remarks, run.recording.errors) == ((), (), ())
    draws = run.recording.frames[0].draws
    assert [len(draw.mesh.faces) for draw in draws] == [12, 12, 12]
    assert len({draw.chain[-1].record.matrix.tobytes() for draw in draws}) == 3


def test_an_unknown_draw_uses_the_matrix_that_it_is_given():
    run = follow_java("void draw() { Matrix.orthoM(mvp, 0, -2, 2, -1, 1, 1, 9); statue.draw(mvp); }")
    assert run.recording.frames[0].draws[0].chain[0].record.maker == "Matrix.orthoM"


def test_an_unknown_function_is_taken_to_link_the_shader_that_it_is_given():
    run = follow_java("""
        int program = Shaders.link("uniform mat4 m; attribute vec4 p;" + "void main() { gl_Position = p * m; }", FILL);
        glUseProgram(program);
        glUniformMatrix4fv(glGetUniformLocation(program, "m"), false, new Matrix4f().get(new float[16]));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    """)
    assert run.recording.frames[0].draws[0].position.vector_on_left.line == 2


def test_a_loop_that_waits_for_the_clock_gets_to_draw():
    run = follow_java("""
        void main() {
            long last = System.nanoTime();
            while (true) {
                if (System.nanoTime() - last < 1e9 / 30) continue;
                last = System.nanoTime();
                glRectf(0, 0, 1, 1);
                glfwSwapBuffers(1);
            }
        }
    """)
    assert unchecked(run) == []
    assert len(run.recording.frames[0].draws) == 1
