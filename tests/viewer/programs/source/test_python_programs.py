"""Python programs and fragments, with each library's way of making a window and of drawing."""

import textwrap

import numpy as np
import pytest
from pyglm import glm

from frustumlab.programs.source import limits
from frustumlab.programs.source.files import ProgramFiles
from frustumlab.programs.source.follow import follow_program
from frustumlab.programs.source.runs import RunOptions
from programs import doubts, follow_text

TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
HEAD = f'''
import numpy as np
from OpenGL.GL import *
from OpenGL.GLU import *
TRIANGLE = {TRIANGLE}
SHADER = """#version 330
uniform mat4 mvp;
in vec3 position;
void main() {{ gl_Position = mvp * vec4(position, 1.0); }}"""
def resize(width, height):
    glViewport(0, 0, width, height)
    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    gluPerspective(50, width / height, 0.5, 20)
    glMatrixMode(GL_MODELVIEW)
    glLoadIdentity()
    glTranslate(0, 0, -4)
def draw():
    glBegin(GL_TRIANGLES)
    for corner in TRIANGLE:
        glVertex(corner)
    glEnd()
'''
PROGRAMS = {
    "pygame": """
        import pygame
        from pygame.locals import *
        pygame.display.set_mode((400, 200), OPENGL | DOUBLEBUF | RESIZABLE)
        resize(*pygame.display.get_surface().get_size())
        while not pygame.key.get_pressed()[K_ESCAPE]:
            for event in pygame.event.get():
                if event.type == VIDEORESIZE:
                    resize(event.w, event.h)
                elif event.type in (QUIT, KEYDOWN):
                    quit()
            draw()
            pygame.display.flip()
    """,
    "GLUT and VBO": """
        from OpenGL.GLUT import *
        from OpenGL.arrays import vbo
        def display():
            with buffer:
                glEnableClientState(GL_VERTEX_ARRAY)
                glVertexPointer(3, GL_FLOAT, 16, buffer + 4)
                glDrawElementsui(GL_TRIANGLES, [0, 1, 2])
            glutSwapBuffers()
        glutInitWindowSize(400, 200)
        glutCreateWindow(b"title")
        buffer = vbo.VBO(np.array([[9, *corner] for corner in TRIANGLE], "f"))
        glutDisplayFunc(display)
        glutReshapeFunc(resize)
        glutMainLoop()
    """,
    "glfw, ctypes and PyGLM": """
        import glfw, glm
        from OpenGL.GL.shaders import compileProgram, compileShader
        window = glfw.create_window(400, 200, "title", None, None)
        program = compileProgram(compileShader(SHADER, GL_VERTEX_SHADER))
        glUseProgram(program)
        glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers(1))
        glBufferData(GL_ARRAY_BUFFER, (GLfloat * 9)(*sum(TRIANGLE, [])), GL_STATIC_DRAW)
        glEnableVertexAttribArray(0)
        glVertexAttribPointer(0, 3, GL_FLOAT, False, 3 * sizeof(GLfloat), ctypes.c_void_p(0))
        while not glfw.window_should_close(window):
            width, height = glfw.get_framebuffer_size(window)
            mvp = glm.translate(glm.perspective(glm.radians(50), width / height, 0.5, 20), (0, 0, -4))
            glUniformMatrix4fv(glGetUniformLocation(program, b"mvp"), 1, GL_FALSE, glm.value_ptr(mvp))
            glDrawArrays(GL_TRIANGLES, 0, 3)
            glfw.swap_buffers(window)
    """,
    "moderngl-window and pyrr": """
        import moderngl_window
        from pyrr import Matrix44
        class Demo(moderngl_window.WindowConfig):
            window_size = (400, 200)
            aspect_ratio = None
            def __init__(self, **options):
                super().__init__(**options)
                program = self.ctx.program(vertex_shader=SHADER)
                corners = self.ctx.buffer(np.array([[*corner, 9] for corner in TRIANGLE], "f4"))
                indices = self.ctx.buffer(np.arange(3, dtype="u2").tobytes())
                self.array = self.ctx.vertex_array(program, [(corners, "3f 4x", "position")], indices, 2)
            def on_render(self, time, frame_time):
                lens = Matrix44.perspective_projection(50, self.wnd.aspect_ratio, 0.5, 20)
                self.array.program["mvp"].write((lens * Matrix44.from_translation((0, 0, -4))).astype("f4"))
                self.array.render()
        Demo.run()
    """,
    "Qt": """
        import sys
        from PyQt5 import QtWidgets
        from PyQt5.QtCore import pyqtSlot
        class View(QtWidgets.QOpenGLWidget):
            @pyqtSlot()
            def resizeGL(self, width, height):
                resize(width, height)
            def paintGL(self):
                draw()
        application = QtWidgets.QApplication(sys.argv)
        view = View()
        view.resize(400, 200)
        view.show()
        sys.exit(application.exec_())
    """,
}


def follow(text):
    return follow_text(textwrap.dedent(text), "main.py")


def product_of(draw):
    return np.linalg.multi_dot([np.identity(4), *(use.record.matrix for use in draw.chain)])


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_draws_its_triangle_through_a_resize(name):
    run = follow(HEAD + textwrap.dedent(PROGRAMS[name]))
    assert doubts(run) == []
    assert run.recording.errors == ()
    assert {frame.window_size for frame in run.recording.frames} == {(400, 200), (500, 200)}
    for frame in run.recording.frames:
        [draw] = frame.draws
        expected = glm.translate(glm.perspective(glm.radians(50), frame.window_size[0] / 200, 0.5, 20), (0, 0, -4))
        assert product_of(draw) == pytest.approx(np.array(expected), abs=1e-5)
        assert draw.mesh.vertices[draw.mesh.faces.ravel()].tolist() == TRIANGLE


def test_own_modules_and_shader_files_are_read_and_their_lines_named(tmp_path):
    (tmp_path / "engine").mkdir()
    (tmp_path / "engine" / "settings.py").write_text("from OpenGL.GL import *\nFILE = 'flat.vert'\n")
    (tmp_path / "engine" / "flat.vert").write_text("in vec3 p;\nvoid main() {\ngl_Position = vec4(p, 1.0); }")
    (tmp_path / "engine" / "loader.py").write_text(
        "from pathlib import Path\nfrom .settings import *\nTEXT = (Path(__file__).parent / FILE).read_text()\n"
    )
    (tmp_path / "main.py").write_text(
        textwrap.dedent("""
            import moderngl, numpy, engine.loader
            ctx = moderngl.create_standalone_context()
            ctx.simple_framebuffer((64, 32)).use()
            program = ctx.program(vertex_shader=f"#version {330}\\n{engine.loader.TEXT.strip()}")
            ctx.vertex_array(program, ctx.buffer(numpy.eye(3, dtype="f4")), "p").render()
        """)
    )
    run = follow_program(ProgramFiles.from_paths([tmp_path / "main.py"]), RunOptions())
    assert doubts(run) == []
    [frame] = run.recording.frames
    where = frame.draws[0].position.where
    assert (frame.window_size, where.file, where.line) == ((64, 32), str(tmp_path / "engine" / "flat.vert"), 3)


def test_a_file_outside_the_folder_is_not_read(tmp_path):
    (tmp_path / "program").mkdir()
    (tmp_path / "size.txt").write_text("7")
    for path in ("../size.txt", (tmp_path / "size.txt").as_posix()):
        (tmp_path / "program" / "main.py").write_text(f"glViewport(0, 0, int(open('{path}').read()), 1)")
        run = follow_program(ProgramFiles.from_paths([tmp_path / "program" / "main.py"]), RunOptions())
        assert len(run.files) == 1
        assert any("size.txt" in text for _, text in doubts(run))


def test_each_cell_of_a_hand_written_matrix_keeps_its_text():
    text = "def perspective(fov, aspect, near, far):\n    m = np.zeros((4, 4))\n    m[2:, 2] = near, -1\n    return m.T"
    [record] = follow(text).lone_matrices
    assert {cell: text[where.start : where.end] for cell, where in record.cell_writes.items()} == {
        (2, 2): "near",
        (3, 2): "-1",
    }


def test_methods_that_were_cut_from_their_class_share_an_object():
    run = follow("""
        def paintGL(self):
            glTranslatef(0, 0, -self.distance)
        def initializeGL(self):
            self.distance = 3
    """)
    assert run.is_fragment
    assert product_of(run.recording.frames[0].draws[0])[2, 3] == -3


def test_a_fragment_s_program_is_taken_to_be_moderngl_s():
    run = follow("self.prog['mvp'].write(glm.translate(glm.vec3(1, 2, 3)))\nself.vao.render()")
    assert product_of(run.recording.frames[0].draws[0])[:3, 3].tolist() == [1, 2, 3]
    assert any("ModernGL" in text for _, text in doubts(run))


@pytest.mark.parametrize(
    "statement",
    [
        "set_up_camera()",
        "if is_wide: glViewport(0, 0, 10, 10)",
        "[glScalef(2, 2, 2) for each in models]",
        "glViewport(0, 0, 1 / 0, 1)",
        "glViewport(0, 0, *np.fft.fft([1, 2]))",
        "camera.zoom = 2",
        "exec('glScalef(2, 2, 2)')",
        "x = = 3",
        "raise ValueError",
        "sys.exit()",
    ],
)
def test_what_is_not_followed_is_said(statement):
    run = follow(f"glfw.create_window(8, 8)\n{statement}\nglutSolidCube(1)")
    assert 2 in [line for line, _ in doubts(run)]


@pytest.mark.parametrize(
    "statement",
    [
        "while True: pass",
        "list(range(10**12))",
        "[0] * 10**10",
        "'a' * 10**10",
        "bytes(10**10)",
        "np.zeros((10**5, 10**5))",
        "np.zeros((0, 10**10)).sum(axis=0)",
        "np.arange(10**10)",
        "np.ones((9000, 1)) * np.ones(9000)",
        "np.ones((9000, 1)) @ np.ones((1, 9000))",
        "np.ones((2, 4000))[np.zeros(9000, int)]",
        "np.tile([1], 10**10)",
        "(ctypes.c_float * 10**10)()",
        "struct.pack('9999999999x')",
        "(f := lambda: f())()",
    ],
)
def test_a_program_past_a_limit_is_left_at_that_line(statement, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 5000)
    monkeypatch.setattr(limits, "MOST_SLOTS", 10_000)
    assert any(line == 2 and text.startswith("Reading stopped") for line, text in doubts(follow(f"pass\n{statement}")))
