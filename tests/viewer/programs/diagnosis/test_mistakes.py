"""One mistake at a time is made in a healthy program. It must be named at its line, and mended."""

import pytest

from sample_programs import assert_named_and_mended, changed_copy, report_on

GLUT, GLM, HAND, HUD = "glut_robot.c", "glfw_cubes.cpp", "sdl_gles2.c", "glfw_hud.cpp"
CARDS, NUMPY, STAIRS = "android_cards.java", "glfw_numpy.py", "moderngl_stairs.py"
PAGE, THREE = "glmatrix_cube.html", "three_robot.js"
FRUSTUM_M = "frustumM(mProjectionMatrix, 0, -ratio, ratio, -1, 1, 2, 12)"
UPLOAD = 'glUniformMatrix4fv(glGetUniformLocation(shaderProgram, "view"), 1, GL_FALSE, glm::value_ptr(view));'
LOOK_AT = "gluLookAt(3.0, 2.0, 7.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);"
PERSPECTIVE = "gluPerspective(48.0, (GLfloat) w / (GLfloat) h, 0.1, 40.0);"
DEPTH_TEST = "glEnable(GL_DEPTH_TEST);"
RATIO = "(GLfloat) w / (GLfloat) h"
PRODUCT = "projection * view * model * vec4(aPos, 1.0)"
VIEW = "glm::mat4 view = glm::mat4(1.0f);"
LOOP = "while (!glfwWindowShouldClose(window))"
USE = "glUseProgram(shaderProgram);"
PROJECTING = "glMatrixMode(GL_PROJECTION);\n   glLoadIdentity();"

# The sample, the code, a text on the line that must be named, and pairs of old and new text.
MISTAKES = {
    "a cell set in main": (HAND, "behind-camera", "view[14]", "view[14] = -3.2f", "view[14] = 3.2f"),
    "whole numbers divided": (GLUT, "aspect-mismatch", "w / h", RATIO, "w / h"),
    "height over width": (GLUT, "aspect-mismatch", "gluPersp", RATIO, "(GLfloat) h / (GLfloat) w"),
    "aspect of 0": (GLUT, "aspect-mismatch", "gluPersp", RATIO, "w / h", "640, 480", "480, 640"),
    "a fixed aspect": (GLUT, "aspect-mismatch", "gluPersp", RATIO, "1.0"),
    "radians to GLU": (GLUT, "angle-unit", "gluPersp", "48.0,", "48.0 * 3.14159 / 180.0,"),
    "planes swapped": (GLUT, "near-far-order", "gluPersp", "0.1, 40.0", "40.0, 0.1"),
    "planes equal": (GLUT, "near-far-order", "gluPersp", "0.1, 40.0", "1.0, 1.0"),
    "planes negative": (GLUT, "near-not-positive", "gluPersp", "0.1, 40.0", "-0.1, -40.0"),
    "far in a macro": (GLUT, "clipped-far", "#define", "40.0)", "FAR)", "static G", "#define FAR 5.0\nstatic G"),
    "near too far": (GLUT, "clipped-near", "gluPersp", "0.1, 40.0", "7.5, 40.0"),
    "frustum refused": (GLUT, "near-not-positive", "glFrustum", PERSPECTIVE, "glFrustum(-.4, .4, -.3, .3, 0, 40);"),
    "frustum wide": (GLUT, "fov-out-of-range", "glFrustum", PERSPECTIVE, "glFrustum(-1.33, 1.33, -1, 1, 0.01, 40);"),
    "ortho flipped": (GLUT, "picture-flipped", "glOrtho", PERSPECTIVE, "glOrtho(-4, 4, 3, -3, 1, 40);"),
    "no lens": (GLUT, "no-projection", "glLoadIdentity", PERSPECTIVE, ""),
    "no reshape": (GLUT, "no-projection", "void reshape", "glutReshapeFunc(reshape);", ""),
    "never sent": (GLM, "matrix-unset", "uniform mat4 view", UPLOAD, ""),
    "no program": (HUD, "matrix-unset", "glDraw", "glUseProgram(programID);", ""),
    "w is negative": (GLM, "position-w", "gl_Position", "aPos, 1.0", "aPos, -1.0"),
    "Java radians": (
        CARDS,
        "angle-unit",
        "perspectiveM",
        FRUSTUM_M,
        "perspectiveM(mProjectionMatrix, 0, (float) Math.toRadians(50), ratio, 2, 12)",
    ),
    "Java whole numbers": (CARDS, "aspect-mismatch", "ratio =", "(float) width / height", "width / height"),
    "Java greater": (
        CARDS,
        "depth-compare",
        "glDepthFunc",
        "GL_DEPTH_TEST);",
        "GL_DEPTH_TEST);\nGLES20.glDepthFunc(GLES20.GL_GREATER);",
    ),
    "Java depth kept": (CARDS, "depth-not-cleared", "glClear(", " | GLES20.GL_DEPTH_BUFFER_BIT", ""),
    "numpy rows": (NUMPY, "matrix-transposed", "u_projection", "gl.GL_TRUE, projection", "gl.GL_FALSE, projection"),
    "Python floor division": (STAIRS, "aspect-mismatch", "perspective", "WIN_SIZE[0] / WIN", "WIN_SIZE[0] // WIN"),
    "PyGLM degrees": (STAIRS, "angle-unit", "FOV", "glm.radians(FOV)", "FOV"),
    "PyGLM up": (STAIRS, "picture-flipped", "lookAt", "2, 0), glm.vec3(0, 1, 0)", "2, 0), glm.vec3(0, -1, 0)"),
    "ModernGL swapped": (
        STAIRS,
        "matrix-order",
        ".write(",
        "write(m_proj)",
        "write(m_view )",
        "write(m_view)",
        "write(m_proj)",
    ),
    "ModernGL never sent": (STAIRS, "matrix-unset", "m_view;", "self.prog['m_view'].write(m_view)", ""),
    "JS never sent": (
        PAGE,
        "matrix-unset",
        "uView;",
        'gl.uniformMatrix4fv(gl.getUniformLocation(program, "uView"), false, view);',
        "",
    ),
    "JS misspelt": (PAGE, "matrix-unset", "uVeiw", '"uView"', '"uVeiw"'),
    "JS no depth test": (PAGE, "no-depth-test", "gl.clear(", "gl.enable(gl.DEPTH_TEST);", ""),
    "JS up along view": (PAGE, "camera-degenerate", "lookAt", "[0, 2.5, 5]", "[0, 6, 0]"),
    "JS height over width": (
        PAGE,
        "aspect-mismatch",
        "perspective",
        "canvas.width / canvas.height",
        "canvas.height / canvas.width",
    ),
    "three behind": (THREE, "behind-camera", "position.z", "position.z = 7", "position.z = -7"),
    "three far": (THREE, "clipped-far", "PerspectiveCamera", "0.1, 100", "0.1, 5"),
    "three stale": (
        THREE,
        "matrix-unset",
        "camera.fov",
        "camera.position.z = 7;",
        "camera.position.z = 7;\ncamera.fov = 70;",
    ),
    "reset only on resize": (
        GLUT,
        "matrix-accumulates",
        "0, 0, -8",
        f"glLoadIdentity();\n   {LOOK_AT}",
        "glTranslatef(0, 0, -8);",
        "(GL_MODELVIEW);",
        "(GL_MODELVIEW); glLoadIdentity();",
    ),
    "moved aside": (GLUT, "outside-view", "90, 0, -90", "glRotatef(turn", "glTranslatef(90, 0, -90);\nglRotatef(turn"),
    "shrunk": (GLUT, "too-small", "0.001", "glRotatef(turn", "glScalef(0.001, 0.001, 0.001);\nglRotatef(turn"),
    "fov 0": (GLUT, "fov-out-of-range", "gluPersp", "48.0,", "0.0,"),
    "up is down": (
        GLUT,
        "picture-flipped",
        "gluLookAt",
        "0.0, 1.0, 0.0);\n   glRotatef(turn",
        "0, -1, 0);\n   glRotatef(turn",
    ),
    "up along view": (GLUT, "camera-degenerate", "gluLookAt", "3.0, 2.0, 7.0", "0.0, 9.0, 0.0"),
    "looking away": (GLUT, "behind-camera", "gluLookAt", "7.0, 0.0, 0.0, 0.0", "7.0, 6.0, 4.0, 14.0"),
    "stepping forward": (GLUT, "behind-camera", "0, 0, 8", LOOK_AT, "glTranslatef(0, 0, 8);"),
    "no camera": (GLUT, "camera-inside", "glLoadIdentity", LOOK_AT, ""),
    "turn before step": (GLUT, "matrix-order", "0, 0, -8", LOOK_AT, "glRotatef(70, 0, 1, 0);\nglTranslatef(0, 0, -8);"),
    "turn before camera": (GLUT, "matrix-order", "gluLookAt", LOOK_AT, f"glRotatef(70, 0, 1, 0);\n{LOOK_AT}"),
    "step before lens": (GLUT, "matrix-order", "gluPersp", PERSPECTIVE, f"glTranslatef(0, 0, -5);\n{PERSPECTIVE}"),
    "no reset in a frame": (GLUT, "matrix-accumulates", "gluLookAt", f"glLoadIdentity();\n   {LOOK_AT}", LOOK_AT),
    "no reset on resize": (GLUT, "matrix-accumulates", "gluPersp", PROJECTING, "glMatrixMode(GL_PROJECTION);"),
    "camera wiped": (
        GLUT,
        "matrix-overwritten",
        "glLoadI",
        f"glLoadIdentity();\n   {LOOK_AT}",
        f"{LOOK_AT}\n   glLoadIdentity();",
    ),
    "lens wiped": (
        GLUT,
        "matrix-overwritten",
        "glLoadI",
        f"glLoadIdentity();\n   {PERSPECTIVE}",
        f"{PERSPECTIVE}\n   glLoadIdentity();",
    ),
    "lens on modelview": (GLUT, "matrix-overwritten", "gluPersp", "glMatrixMode(GL_PROJECTION);", ""),
    "no depth buffer": (GLUT, "no-depth-test", "glutInitDisplayMode", " | GLUT_DEPTH)", ")"),
    "no depth test": (GLUT, "no-depth-test", "glClear(", DEPTH_TEST, ""),
    "wrong capability": (GLUT, "no-depth-test", "glEnable", "(GL_DEPTH_TEST", "(GL_DEPTH"),
    "wrong function": (GLUT, "depth-compare", "glDepthFunc", DEPTH_TEST, f"{DEPTH_TEST}\nglDepthFunc(GL_GREATER);"),
    "cleared to 0": (GLUT, "depth-compare", "glClearDepth", DEPTH_TEST, f"{DEPTH_TEST}\nglClearDepth(0.0);"),
    "mask left off": (
        GLUT,
        "depth-not-cleared",
        "glClear(",
        LOOK_AT,
        f"{LOOK_AT} glDepthMask(GL_TRUE);",
        "glutSwap",
        "glDepthMask(GL_FALSE); glutSwap",
    ),
    "fronts culled": (
        GLUT,
        "inside-out",
        "glCullFace",
        DEPTH_TEST,
        f"{DEPTH_TEST} glEnable(GL_CULL_FACE);\nglCullFace(GL_FRONT);",
    ),
    "clockwise": (
        GLUT,
        "inside-out",
        "glFrontFace",
        DEPTH_TEST,
        f"{DEPTH_TEST} glEnable(GL_CULL_FACE);\nglFrontFace(GL_CW);",
    ),
    "viewport swapped": (GLUT, "viewport-mismatch", "glViewport", "(GLsizei) w, (GLsizei) h", "h, w"),
    "viewport halved": (GLUT, "viewport-mismatch", "glViewport", "(GLsizei) w, (GLsizei) h", "320, 240"),
    "cleared last": (
        GLUT,
        "blank-picture",
        "glClear(GL_COLOR_BUFFER_BIT)",
        "glutSwap",
        "glClear(GL_COLOR_BUFFER_BIT);\nglutSwap",
    ),
    "degrees to GLM": (GLM, "angle-unit", "perspective", "glm::radians(45.0f)", "60.0f"),
    "GLM whole numbers": (
        GLM,
        "aspect-mismatch",
        "perspective",
        "(float)WIN_WIDTH / (float)WIN_HEIGHT",
        "(float)(WIN_WIDTH / WIN_HEIGHT)",
    ),
    "vector on the left": (GLM, "matrix-order", "gl_Position", PRODUCT, "vec4(aPos, 1.0) * model * view * projection"),
    "model before view": (GLM, "matrix-order", "gl_Position", "view * model", "model * view"),
    "uniforms swapped": (
        GLM,
        "matrix-order",
        "glUniformMatrix",
        "ptr(view)",
        "ptr(projection )",
        "ptr(projection)",
        "ptr(view)",
    ),
    "w is 0": (GLM, "position-w", "gl_Position", "aPos, 1.0", "aPos, 0.0"),
    "w thrown away": (GLM, "position-w", "gl_Position", PRODUCT, f"vec4(({PRODUCT}).xyz, 1.0)"),
    "asked to transpose": (
        GLM,
        "matrix-transposed",
        "GL_TRUE",
        '"projection"), 1, GL_FALSE',
        '"projection"), 1, GL_TRUE',
    ),
    "never initialised": (GLM, "matrix-unset", "mat4 view;", VIEW, "glm::mat4 view;"),
    "all zeros": (GLM, "matrix-unset", "mat4 view", VIEW, "glm::mat4 view = glm::mat4(0.0f);"),
    "result dropped": (GLM, "matrix-unset", "translate(view", "view = glm::translate", "glm::translate"),
    "name copied": (GLM, "matrix-unset", '"view"', 'Program, "projection"', 'Program, "view"'),
    "program used late": (
        GLM,
        "matrix-unset",
        '"view"',
        USE,
        "",
        "glBindVertexArray(VAO);\n        for",
        f"{USE}\nfor",
        "glfwSwap",
        "glUseProgram(0);\nglfwSwap",
    ),
    "view kept": (GLM, "matrix-accumulates", "translate(view", VIEW, "", LOOP, f"{VIEW}\n{LOOP}"),
    "view forward": (GLM, "behind-camera", "translate(view", "-4.0f));", "9.0f));"),
    "array not enabled": (GLM, "blank-picture", "glDrawElements", "glEnableVertexAttribArray(0);", ""),
    "depth sign": (HAND, "projection-malformed", "m[14]", "= -2.0f * f", "= 2.0f * f"),
    "the 2 forgotten": (HAND, "projection-malformed", "m[14]", "-2.0f * f", "-f"),
    "no -1": (HAND, "projection-malformed", "m[14]", "m[11] = -1.0f;", ""),
    "cells swapped": (HAND, "matrix-transposed", "m[14] = -1", "m[11] = -1", "m[14] = -1", "m[14] = -2", "m[11] = -2"),
    "angle not converted": (HAND, "angle-unit", "mat_perspective(proj", "DEG2RAD(fovy)", "fovy"),
    "angle not halved": (HAND, "projection-malformed", "tanf", " * 0.5f)", ")"),
    "tangent for cotangent": (HAND, "projection-malformed", "tanf", "1.0f / tanf", "tanf"),
    "aspect multiplied": (HAND, "projection-malformed", "m[0]", "cot / aspect", "cot * aspect"),
    "own aspect of 0": (HAND, "aspect-mismatch", "WIDTH / HEIGHT", "(float)WIDTH", "WIDTH"),
    "own near of 0": (HAND, "near-not-positive", "mat_perspective(proj", "0.5f, 20.0f", "0.0f, 20.0f"),
    "own planes swapped": (HAND, "near-far-order", "mat_perspective(proj", "0.5f, 20.0f", "20.0f, 0.5f"),
    "own product reversed": (HAND, "matrix-order", "(mvp,", "proj, modelview)", "modelview, proj)"),
    "view after model": (HUD, "matrix-order", "MVP =", "View * Model", "Model * View"),
    "angle and aspect swapped": (GLUT, "aspect-mismatch", "gluPersp", f"48.0, {RATIO}", f"{RATIO}, 48.0"),
    "a part of pi to GLU": (GLUT, "angle-unit", "gluPersp", "48.0,", "M_PI / 4,"),
    "a product in brackets": (
        GLM,
        "matrix-order",
        "gl_Position",
        "projection * view * model",
        "(model * view * projection)",
    ),
    "numpy's * for @": (NUMPY, "matrix-order", "modelview =", "view @ translation", "view * translation"),
    "numpy's * twice": (NUMPY, "matrix-order", "modelview =", "view @ tr", "view * tr", "z) @ rot", "z) * rot"),
    "spread planes": (
        NUMPY,
        "clipped-far",
        "planes =",
        "0.1, 25.0)",
        "*planes)",
        "VERTEX =",
        "planes = 0.1, 2\nVERTEX =",
    ),
}

# The sample, and pairs of old and new text that leave it healthy.
HEALTHY = {
    "a steady spin": (
        GLUT,
        f"glLoadIdentity();\n   {LOOK_AT}",
        "",
        "glMatrixMode(GL_MODELVIEW);",
        f"glMatrixMode(GL_MODELVIEW); glLoadIdentity(); {LOOK_AT}",
    ),
    "moved there and back": (
        GLUT,
        f"glLoadIdentity();\n   {LOOK_AT}",
        "glTranslatef(0, 1, 0);",
        "glutSwap",
        "glTranslatef(0, -1, 0); glutSwap",
        "(GL_MODELVIEW);",
        f"(GL_MODELVIEW); glLoadIdentity(); {LOOK_AT}",
    ),
    "no resize handler": (GLUT, "glutReshapeFunc(reshape);", "reshape(640, 480);"),
    "a camera set twice": (
        GLUT,
        "glMatrixMode(GL_MODELVIEW);",
        f"glMatrixMode(GL_MODELVIEW); glLoadIdentity(); {LOOK_AT}",
    ),
    "a roll before the camera": (GLUT, LOOK_AT, f"glRotatef(10, 0, 0, 1); {LOOK_AT}"),
    "a shifted picture": (GLUT, PERSPECTIVE, f"glTranslatef(0.1, 0, 0); {PERSPECTIVE}"),
    "a camera on the projection stack": (GLUT, LOOK_AT, "", PERSPECTIVE, f"{PERSPECTIVE} {LOOK_AT}"),
    "black bars": (GLUT, "0, 0, (GLsizei) w, (GLsizei) h", "(w - h) / 2, 0, h, h", RATIO, "1.0"),
    "an unused uniform": (GLM, USE, f'{USE} glUniform1f(glGetUniformLocation(shaderProgram, "time"), 0);'),
    "rows and transposed uploads": (
        GLM,
        PRODUCT,
        "vec4(aPos, 1.0) * model * view * projection",
        *["1, GL_FALSE, glm", "1, GL_TRUE, glm"] * 3,
    ),
    "a slow drift": (
        GLM,
        VIEW,
        "",
        LOOP,
        f"glm::mat4 view = glm::translate(glm::mat4(1.0f), glm::vec3(0, 0, -4));\n{LOOP}",
        "0.0f, -4.0f",
        "0.0f, -0.01f",
    ),
    "a horizontal angle": (HAND, "m[0] = cot / aspect;", "m[0] = cot;", "m[5] = cot;", "m[5] = cot * aspect;"),
    "no far plane": (HAND, "-(f + n) / (f - n)", "-1.0f", "-2.0f * f * n / (f - n)", "-2.0f * n"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_named_at_its_line_and_mended(name):
    assert_named_and_mended(*MISTAKES[name])


@pytest.mark.parametrize("name", HEALTHY)
def test_an_unusual_but_healthy_program_is_clean(name):
    report = report_on(changed_copy(*HEALTHY[name]))
    assert (report.verdict, report.problems) == ("clean", [])


def test_a_projection_that_is_then_moved_in_place_is_still_judged():
    path = changed_copy(
        HAND,
        "m[11] = -1.0f;",
        "m[11] = -1.0f;\nm[15] = 1.0f;",
        "int main(",
        "void push(float m[16], float z) { for (int i = 0; i < 4; i++) m[12 + i] += m[8 + i] * z; }\nint main(",
        "view[14] = -3.2f;",
        "push(proj, -3.2f);",
    )
    assert report_on(path).findings[0].code == "projection-malformed"
