"""Mistakes that show only when the window is resized, or is not square."""

import pytest

from frustumlab.programs.diagnosis.report import mend_program
from sample_programs import WHOLE, assert_named_and_mended, changed_copy, report_on

GLUT, GLM, NUMPY = "glut_robot.c", "glfw_cubes.cpp", "glfw_numpy.py"
PAGE, THREE = "glmatrix_cube.html", "three_robot.js"
ASPECT, VIEWPORT = "aspect-mismatch", "viewport-mismatch"
RATIO = "(GLfloat) w / (GLfloat) h"
SQUARE = "640, 480", "500, 500"
RESIZABLE = "glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);", ""
LENS = "gluPerspective(48.0, (GLfloat) w / (GLfloat) h, 0.1, 40.0);"
LENS_AT_START = (
    "glMatrixMode(GL_PROJECTION);\ngluPerspective(48.0, 640.0 / 480, 0.1, 40.0);\nglMatrixMode(GL_MODELVIEW);\n"
)
NEW_ASPECT = "camera.aspect = innerWidth / innerHeight;\ncamera.updateProjectionMatrix();\n"
NEW_SIZE = "renderer.setSize(innerWidth, innerHeight);\n"


def three_on_resize(statements):
    return "const tick =", f"addEventListener('resize', () => {{\n{statements}}});\nconst tick ="


def page_on_resize(statements):
    handler = f"onresize = function () {{\ncanvas.width = innerWidth;\ncanvas.height = innerHeight;\n{statements}}};\n"
    return "var loop =", f"{handler}var loop ="


# The sample, the code, a text on the line that must be named, and pairs of old and new text.
MISTAKES = {
    "whole numbers in a square": (GLUT, ASPECT, "gluPersp", RATIO, "w / h", *SQUARE),
    "height over width in a square": (GLUT, ASPECT, "gluPersp", RATIO, "(GLfloat) h / w", *SQUARE),
    "a fixed aspect in a square": (GLUT, ASPECT, "gluPersp", RATIO, "1.0", *SQUARE),
    "viewport swapped in a square": (GLUT, VIEWPORT, "glViewport", "(GLsizei) w, (GLsizei) h", "h, w", *SQUARE),
    "no viewport": (GLUT, VIEWPORT, "gluPersp", "glViewport(0, 0, (GLsizei) w, (GLsizei) h);", ""),
    "projection only at the start": (
        *(GLUT, ASPECT, "640.0", f"glMatrixMode(GL_PROJECTION);\n   glLoadIdentity();\n   {LENS}", ""),
        *("glutMainLoop", f"{LENS_AT_START}glutMainLoop"),
    ),
    "GLUT handler not registered": (GLUT, ASPECT, "void reshape", "glutReshapeFunc(reshape);", LENS_AT_START),
    "aspect from constants": (GLM, ASPECT, "glm::perspective", *RESIZABLE),
    "GLFW handler not registered": (
        *(GLM, VIEWPORT, "void onResize", *RESIZABLE),
        *("glfwSetFramebufferSizeCallback(window, onResize);", ""),
    ),
    "height over width in a fixed square": (
        *(GLM, ASPECT, "glm::perspective", "WIN_WIDTH, WIN_HEIGHT", "WIN_WIDTH, WIN_WIDTH"),
        *(
            "(float)WIN_WIDTH / (float)WIN_HEIGHT",
            "(float)height / width",
            "while (",
            "int width = 9, height = 9;\nwhile (",
        ),
    ),
    "Python aspect fixed": (NUMPY, ASPECT, "perspective(60", "width / height, 0.1", "16 / 9, 0.1"),
    "Python no viewport": (NUMPY, VIEWPORT, "perspective(60", "gl.glViewport(0, 0, width, height)", ""),
    "three aspect kept": (THREE, ASPECT, "PerspectiveCamera", *three_on_resize(NEW_SIZE)),
    "three canvas kept": (THREE, VIEWPORT, "camera.aspect", *three_on_resize(NEW_ASPECT)),
    "WebGL viewport kept": (PAGE, VIEWPORT, "gl.viewport", *page_on_resize("")),
    "WebGL aspect kept": (
        *(PAGE, ASPECT, "mat4.perspective"),
        *page_on_resize("gl.viewport(0, 0, canvas.width, canvas.height);\n"),
    ),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_that_needs_a_resize_is_named_at_its_line_and_mended(name):
    assert_named_and_mended(*MISTAKES[name])


def test_a_program_that_takes_no_notice_of_its_window_gets_a_note():
    report = report_on(WHOLE / "glfw_hud.cpp")
    assert [(each.code, each.severity) for each in report.findings] == [(VIEWPORT, "note")]
    assert not mend_program(report).labels


@pytest.mark.parametrize(
    "changes",
    [
        (GLUT, *SQUARE),
        (GLUT, "glViewport(0,", "glutReshapeWindow(640, 480); w = 640; h = 480; glViewport(0,"),
        (GLM, *RESIZABLE, "glewInit();", "glewInit(); glfwSetWindowAspectRatio(window, 4, 3);"),
        (GLM, *RESIZABLE, '"Cubes", NULL', '"Cubes", glfwGetPrimaryMonitor()'),
        (THREE, *three_on_resize(NEW_ASPECT + NEW_SIZE)),
        # It learns of the new size one frame late.
        (
            NUMPY,
            "width, height = glfw.get_framebuffer_size(window)",
            "width, height = size; size = glfw.get_window_size(window)",
            "while not",
            "size = 768, 432\n    while not",
        ),
    ],
)
def test_a_program_that_follows_its_window_or_keeps_its_shape_has_no_finding(changes):
    report = report_on(changed_copy(*changes))
    assert (report.verdict, report.findings) == ("clean", [])
