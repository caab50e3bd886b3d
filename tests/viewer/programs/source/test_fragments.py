"""Text with no main."""

import numpy as np
from pyglm import glm

from programs import doubts, follow_text

LESSON = """
const char *vertexText = "uniform mat4 view, projection; attribute vec4 p;"
    "void main() { gl_Position = view * projection * p; }";
void Game::draw() {
    shader.setMat4("view", glm::translate(glm::mat4(1.0f), glm::vec3(0, 0, -5)));
    shader.setMat4("projection", lens);
    glDrawArrays(GL_TRIANGLES, 0, 36);
}
void Game::onResize(int w, int h) { lens = glm::perspective(0.8f, float(w) / h, 0.1f, far); }
void Game::prepare() { far = 50; }
"""


def test_set_up_comes_before_resize_and_resize_before_draw():
    run = follow_text(LESSON, size=(600, 400))
    assert any("prepare, onResize, draw" in text for _, text in doubts(run))
    chain = {use.name: use.record.matrix for use in run.recording.frames[0].draws[0].chain}
    assert np.allclose(chain["projection"], glm.perspective(0.8, 1.5, 0.1, 50), atol=1e-6)


def test_the_only_vertex_shader_is_taken_to_be_in_use_and_that_is_said():
    run = follow_text(LESSON)
    assert [use.name for use in run.recording.frames[0].draws[0].chain] == ["view", "projection"]
    assert any("one vertex shader" in text for _, text in doubts(run))


def test_a_lone_matrix_function_is_called_with_samples():
    run = follow_text(
        """void makeLens(float *m, float fovDegrees, float aspect, float zNear, float zFar) {
            float f = 1 / tan(fovDegrees * M_PI / 360);
            m[0] = f / aspect; m[5] = f; m[11] = -1;
            m[10] = (zFar + zNear) / (zNear - zFar);
            m[14] = 2 * zFar * zNear / (zNear - zFar);
        }""",
        "lens.c",
    )
    (record,) = run.lone_matrices
    fov, aspect, near, far = (record.arguments[name].value for name in ("fov_degrees", "aspect", "near", "far"))
    assert np.allclose(record.matrix, glm.perspective(glm.radians(fov), aspect, near, far), atol=1e-6)
    assert record.cell_writes[2, 3].line == 5


def test_a_fragment_with_no_window_is_as_large_as_its_viewport():
    run = follow_text("void draw() { glViewport(0, 0, 800, 600); glutSolidCube(1); }", size=(500, 300))
    assert run.recording.frames[0].window_size == (800, 600)
