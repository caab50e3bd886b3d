"""Mistakes around the matrices and draws, which a frame's scene alone does not show; and their healthy twins."""

import pytest

from sample_programs import assert_named_and_mended, changed_copy, report_on

GLUT, GLFW, SDL = "glut_robot.c", "glfw_cubes.cpp", "sdl_gles2.c"
NUMPY, PYGAME, ANDROID = "glfw_numpy.py", "moderngl_stairs.py", "android_cards.java"
PAGE, THREE = "glmatrix_cube.html", "three_robot.js"
SWAP, APPEND = "glutSwapBuffers();", "document.body.appendChild(renderer.domElement);"
IDENTITY = "def translation(x, y, z):\n    m = np.identity(4, dtype=np.float32)"
WHOLE_NUMBERS = "def translation(x, y, z):\n    m = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])"
TURN = "mat4.rotateY(model, model, -Math.PI / 6);"
MOVE, NEW_TURN = "mat4.translate(model, model,\n[1, 0, 0]);\n// turn\n", "mat4.fromYRotation(model, 0.5);"
FLOOR = """const floor = new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new THREE.MeshBasicMaterial());
floor.rotation.x = Math.PI / 2;
floor.position.y = -2.6;
scene.add(floor);
// Camera"""
VIEW = "glm::translate(view, glm::vec3(0.0f, 0.0f, -4.0f))"
CAMERA = "glm::vec3 eye(0, 0, 4), front(0, 0, -1), up(0, 1, 0);\nint main("

# The sample, the code, a text on the line that must be named, and pairs of old and new text.
MISTAKES = {
    "a flush for a swap": (GLUT, "blank-picture", "glFlush", SWAP, "glFlush();"),
    "no swap in GLFW": (GLFW, "blank-picture", "glfwPollEvents", "glfwSwapBuffers(window);", ""),
    "no swap in SDL": (SDL, "blank-picture", "SDL_PollEvent", "SDL_GL_SwapWindow(win);", ""),
    "no swap in pyGLFW": (NUMPY, "blank-picture", "poll_events", "glfw.swap_buffers(window)", ""),
    "no flip in pygame": (PYGAME, "blank-picture", "event.get", "pg.display.flip()", ""),
    "a canvas outside the page": (THREE, "blank-picture", "WebGLRenderer", APPEND, "renderer.domElement.id = 'c';"),
    "a floor that faces down": (THREE, "inside-out", "rotation.x", "// Camera", FLOOR),
    "no pop": (GLUT, "matrix-accumulates", "/* leg */", "      glPopMatrix();\n", ""),
    "integer cells": (NUMPY, "matrix-overwritten", "m[:3, 3]", IDENTITY, WHOLE_NUMBERS),
    "an integer type": (NUMPY, "matrix-overwritten", "m[:3, 3]", IDENTITY, IDENTITY.replace("np.float32", "int")),
    "a move that is replaced": (PAGE, "matrix-overwritten", "fromYRotation", TURN, MOVE + NEW_TURN),
    "a buffer at its end": (ANDROID, "vertex-data", "corners", "corners.position(0);", ""),
    "Java's byte order": (ANDROID, "vertex-data", "corners", "bb.order(ByteOrder.nativeOrder());", ""),
    "looking backwards": (
        GLFW,
        "behind-camera",
        "eye - front",
        *("int main(", CAMERA, VIEW, "glm::lookAt(eye, eye - front, up)"),
    ),
}
HEALTHY = {
    "one buffer": (GLUT, SWAP, "glFlush();", "GLUT_DOUBLE", "GLUT_SINGLE"),
    "the front buffer": (GLUT, SWAP, "glFlush();", "glutMainLoop", "glDrawBuffer(GL_FRONT); glutMainLoop"),
    "a pop too many at the end": (GLUT, SWAP, f"glPopMatrix(); {SWAP}"),
    "a canvas that is added on a click": (THREE, APPEND, "onclick = () => document.body.append(renderer.domElement);"),
    "a move that is never made": (PAGE, TURN, f"if (false) {MOVE}{NEW_TURN}"),
    "a move that is used first": (PAGE, TURN, f"{MOVE}mat4.copy(view, model);\n{NEW_TURN}"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_named_at_its_line_and_mended(name):
    assert_named_and_mended(*MISTAKES[name])


@pytest.mark.parametrize("name", HEALTHY)
def test_its_healthy_twin_is_clean(name):
    report = report_on(changed_copy(*HEALTHY[name]))
    assert (report.verdict, report.problems) == ("clean", [])


def test_a_pop_without_its_push_is_named():
    (finding,) = report_on(changed_copy(GLUT, "glPushMatrix();                 /* head */", "")).problems[:1]
    assert (finding.code, finding.where.line) == ("matrix-accumulates", 44)


def test_a_missing_webgl_viewport_follows_the_canvas():
    path = changed_copy(PAGE, "gl.viewport(0, 0, canvas.width, canvas.height);", "canvas.width = 900;")
    assert report_on(path).findings[0].fix.line == "gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);"


def test_a_camera_in_the_floor_is_moved_and_keeps_its_near_plane():
    level_floor = FLOOR.replace("= Math", "= -Math").replace("-2.6", "0")
    path = changed_copy(THREE, "// Camera", level_floor, "camera.position.z = 7;", "", "scene.add(robot);", "")
    finding = report_on(path).findings[0]
    assert "PerspectiveCamera" in path.read_text().splitlines()[finding.where.line - 1]
    assert finding.changed_lines
    assert finding.fix.line.startswith("camera.position.set(")


def test_an_identity_projection_is_not_called_left_handed():
    report = report_on(changed_copy(GLUT, "glutReshapeFunc(reshape);", ""))
    assert "behind-camera" in [finding.code for finding in report.findings]
    assert not any("left-handed" in finding.message for finding in report.findings)


OWNER = """struct Mesh { GLuint vao = 0; Mesh() {} %s ~Mesh() { glDeleteVertexArrays(1, &vao); } };
std::vector<Mesh> meshes;
int main("""
MOVING = "Mesh(Mesh&& other) : vao(other.vao) { other.vao = 0; }"


@pytest.mark.parametrize(
    ("members", "statements", "verdict"),
    [
        ("", "meshes.push_back(Mesh());", "incomplete"),
        ("", "Mesh one; one = Mesh();", "incomplete"),
        ("", "meshes.emplace_back(); meshes.emplace_back();", "incomplete"),
        ("", "meshes.reserve(2); meshes.emplace_back(); meshes.emplace_back();", "clean"),
        ("", "Mesh one = Mesh();", "clean"),
        (MOVING, "meshes.push_back(Mesh());", "clean"),
    ],
)
def test_a_copy_of_what_deletes_its_gl_objects_is_not_called_clean(members, statements, verdict):
    path = changed_copy(GLFW, "int main(", OWNER % members, "glEnable(", f"{statements} glEnable(")
    assert report_on(path).verdict == verdict


def test_a_cache_of_locations_with_attributes_is_followed():
    cache = """std::unordered_map<std::string, int> cache;
[[nodiscard]] int location(GLuint program, const std::string& name) {
    if (auto it = cache.find(name); it != cache.end()) return it->second;
    cache.insert({name, glGetUniformLocation(program, name.c_str())});
    return cache.at(name);
}
int main("""
    call = 'glGetUniformLocation(shaderProgram, "view")'
    assert report_on(changed_copy(GLFW, call, 'location(shaderProgram, "view")', "int main(", cache)).verdict == "clean"
