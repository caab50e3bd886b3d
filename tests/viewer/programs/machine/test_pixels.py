"""The built scene against real OpenGL's pixels for the same calls."""

import random

import numpy as np
import pytest
from pyglm import glm

from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.programs.machine.constants import GL
from gl_calls import SIZE, both_pictures, columns, differing_pixels

CUBE = SHAPES["cube"]().triangles.reshape(-1, 3)
PROJECTION = glm.perspective(0.9, 4 / 3, 0.5, 30)
VIEW = glm.lookAt((2, 1.5, 4), (0, 0, 0), (0, 1, 0))
MODEL = glm.translate((0.3, 0.1, 0)) * glm.rotate(0.4, glm.vec3(1, 2, 3))
FILLED_MODES = [GL.TRIANGLES, GL.TRIANGLE_STRIP, GL.TRIANGLE_FAN, GL.QUADS, GL.QUAD_STRIP, GL.POLYGON]
EDGE_PIXELS = 15  # a vertex may snap to the next 256th of a pixel


def set_camera(gl):
    gl.glMatrixMode(GL.PROJECTION)
    gl.glLoadMatrixf(columns(PROJECTION))
    gl.glMatrixMode(GL.MODELVIEW)
    gl.glLoadMatrixf(columns(VIEW))


def change_state(gl, rng):
    def box():
        return rng.randrange(-10, 50), rng.randrange(-10, 40), rng.randrange(60, 160), rng.randrange(60, 120)

    name, *arguments = rng.choice(
        [
            (rng.choice(["glEnable", "glDisable"]), rng.choice([GL.DEPTH_TEST, GL.CULL_FACE, GL.SCISSOR_TEST])),
            ("glEnable", GL.DEPTH_TEST),
            ("glDepthFunc", rng.choice([GL.LESS, GL.GREATER, GL.LEQUAL, GL.ALWAYS])),
            ("glDepthMask", rng.randrange(2)),
            ("glCullFace", rng.choice([GL.FRONT, GL.BACK, GL.FRONT_AND_BACK])),
            ("glFrontFace", rng.choice([GL.CW, GL.CCW])),
            (rng.choice(["glViewport", "glScissor"]), *box()),
            ("glClearDepth", rng.choice([0.0, 0.9, 1.0])),
            ("glClearColor", rng.random(), rng.random(), rng.random(), 1.0),
            ("glClear", rng.choice([GL.DEPTH_BUFFER_BIT, GL.DEPTH_BUFFER_BIT, GL.COLOR_BUFFER_BIT])),
            ("glRotatef", rng.uniform(0, 360), rng.random(), rng.random(), rng.random()),
            ("glTranslatef", *(rng.uniform(-0.5, 0.5) for _ in range(3))),
            ("glScalef", rng.choice([-1.0, 1.2]), 1.0, 0.9),
        ]
    )
    gl.call(name, arguments)


def draw_something(gl, rng):
    """A flat, convex shape, since GL may cut a quad along either diagonal."""
    mode, count = rng.choice(FILLED_MODES), rng.randrange(4, 10)  # with 3, Mesa 22 makes a listed quad a triangle
    angles = np.linspace(0, 5.5, count) + rng.random()
    points = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(count)])
    if mode in (GL.TRIANGLE_STRIP, GL.QUAD_STRIP):
        points = np.array([(index // 2 * 0.5 - 1, index % 2, 0) for index in range(count)])
    turn = glm.translate(glm.vec3(rng.random(), rng.random(), rng.random())) * glm.rotate(
        rng.uniform(0, 6), glm.vec3(1, 2, 0.5)
    )
    points = (points @ np.array(turn)[:3, :3].T + np.array(turn)[:3, 3]).astype(np.float32)
    gl.glColor3ub(*(rng.randrange(256) for _ in range(3)))
    way, is_listed = rng.choice(["immediate", "client", "buffer", "indexed"]), rng.random() < 0.3
    if is_listed:
        gl.glNewList(1, GL.COMPILE)
    gl.glEnableClientState(GL.VERTEX_ARRAY)
    gl.glBindBuffer(GL.ARRAY_BUFFER, gl.new("glGenBuffers") if way == "buffer" else 0)
    if way == "immediate":
        gl.draw_points(mode, points)
    elif way == "buffer":
        padded = np.column_stack([np.zeros(count, np.float32), points])
        gl.glBufferData(GL.ARRAY_BUFFER, 16 + padded.nbytes, None, GL.STATIC_DRAW)
        gl.glBufferSubData(GL.ARRAY_BUFFER, 16, padded.nbytes, padded)
        gl.glVertexPointer(3, GL.FLOAT, 16, 4)
        gl.glDrawArrays(mode, 1, count)
    elif way == "client":
        gl.glVertexPointer(3, GL.DOUBLE, 0, points.astype(float))
        gl.glDrawArrays(mode, 0, count)
    else:
        gl.glVertexPointer(3, GL.FLOAT, 0, points[::-1].copy())
        gl.glDrawElements(mode, count, GL.UNSIGNED_SHORT, np.arange(count, dtype=np.uint16)[::-1].copy())
    if is_listed:
        gl.glEndList()
        gl.glVertexPointer(2, GL.FLOAT, 0, np.zeros(100, np.float32))  # the list has its own copy
        gl.glCallList(1)


@pytest.mark.parametrize("seed", range(60))
def test_random_fixed_function_programs(qapp, seed):
    def program(gl):
        rng = random.Random(seed)
        set_camera(gl)
        for _ in range(8):
            for _ in range(rng.randrange(4)):
                change_state(gl, rng)
            draw_something(gl, rng)

    _, ours, real = both_pictures(program)
    assert differing_pixels(ours, real) <= EDGE_PIXELS


@pytest.mark.parametrize(
    "mode, polygon_mode",
    [(mode, GL.FILL) for mode in (GL.LINES, GL.LINE_STRIP, GL.LINE_LOOP)]
    + [(mode, GL.LINE) for mode in (GL.QUADS, GL.POLYGON, GL.TRIANGLE_FAN)],
)
def test_lines_run_where_opengls_do(qapp, mode, polygon_mode):
    def program(gl):
        gl.glPolygonMode(GL.FRONT_AND_BACK, polygon_mode)
        gl.draw_points(mode, [(-0.8, -0.7, 0), (0.7, -0.8, 0), (0.8, 0.6, 0), (-0.6, 0.8, 0)])

    def near(mask):
        return np.any([np.roll(mask, (x, y), (0, 1)) for x in range(-2, 3) for y in range(-2, 3)], axis=0)

    ours, real = (picture.any(axis=2) for picture in both_pictures(program)[1:])
    assert real.sum() > 150 and not (ours & ~near(real)).any() and not (real & ~near(ours)).any()


HEAD = """#version 140
in vec3 position; in vec3 color; out vec3 tint;
uniform mat4 projection, view, model; uniform float scale; uniform vec3 offsets[2];
"""
FRAGMENT = "#version 140\nin vec3 tint; out vec4 result; void main() { result = vec4(tint, 1.0); }"
BODIES = [
    "gl_Position = projection * view * model * vec4(position, 1.0);",
    "gl_Position = projection * (view * (model * vec4(position * scale + offsets[1], 1)));",
    "gl_Position = projection * model * view * vec4(position, 1.0);",
    "gl_Position = vec4(position, 1.0) * transpose(model) * transpose(projection * view);",
    "gl_Position = vec4(position, 1.0) * model;",
    "gl_Position = projection * view * vec4(position, 0.5);",
    "gl_Position = projection * view * vec4(position + vec3(0, 0, -4), 0.0);",
    "vec3 world = vec3(model * vec4(position, 1.0)); gl_Position = projection * view * vec4(world, 1.0);",
    "gl_Position = projection * view * inverse(model) * vec4(mat3(model) * position, 1.0);",
    "gl_Position = projection * mat4(mat3(view)) * vec4(position - vec3(2, 1, 4), 1.0);",
    "gl_Position = (projection * mat4(mat3(view)) * vec4(position, 1.0)).xyww;",
    "gl_Position = projection * view * vec4(position, 1.0); gl_Position.y = -gl_Position.y; gl_Position.x += 0.5;",
    "gl_Position = vec4((projection * view * vec4(position, 1.0)).xy, 0.0, 2.0);",
    "vec4 p = projection * view * vec4(position, 1.0); gl_Position = vec4(p.xyz / p.w, 1.0);",
    "vec4 p = model * vec4(position, 1.0); p.y += sin(p.x * 2.0) * 0.3; gl_Position = projection * view * p;",
    "vec3 p = position; for (int i = 0; i < 5 / 2; i++) p += offsets[i]; gl_Position = projection * view * vec4(p, 1);",
    "gl_Position = projection * view * vec4(position.x > 0.0 ? position * 1.5 : position, 1.0);",
    "mat4 m = mat4(1.0); m[3] = vec4(0.5, 0, 0, 1); if (scale > 1.0) m *= model; gl_Position = place(m, position);",
    "vec3 p = position + vec3(1, 1, -4); gl_Position = vec4(p.xy * 1.5, -p.z - 1.0, -p.z);",
    "gl_Position = TO_CLIP(position + vec3(gl_InstanceID, 0, 0));",
]
HELPERS = """
#define ONE 1.0 /* w */
#if defined(ONE) && __VERSION__ >= 130
#define TO_CLIP(p) (projection * view * vec4(p, ONE))
#else
#error too old
#endif
void widen(inout vec3 p) { p.x *= 1.5; }
vec4 place(mat4 m, vec3 p) { widen(p); return projection * view * m * vec4(p, 1.0); }
"""


@pytest.mark.parametrize("body", BODIES)
def test_vertex_shaders(qapp, body):
    def program(gl):
        shader = gl.use_program(f"{HEAD}{HELPERS} void main() {{ tint = color; {body} }}", FRAGMENT)
        gl.set_attribute(0, CUBE)
        gl.set_attribute(
            gl.glGetAttribLocation(shader, "color"), np.repeat(np.eye(6, 3) + np.eye(6, 3, -3) / 2, 6, axis=0)
        )
        for name, matrix in (("projection", PROJECTION), ("view", VIEW), ("model", MODEL)):
            gl.set_matrix(shader, name, matrix)
        gl.glUniform1f(gl.glGetUniformLocation(shader, "scale"), 1.25)
        gl.glUniform3fv(gl.glGetUniformLocation(shader, "offsets"), 2, [0.1, 0.2, 0.3, -0.6, 0.0, 0.2])
        if "xy, 0.0" not in body:  # whose faces all tie
            gl.glEnable(GL.DEPTH_TEST)
        gl.glDepthFunc(GL.LEQUAL)
        gl.glDrawArraysInstanced(GL.TRIANGLES, 0, len(CUBE), 2 if "Instance" in body else 1)

    machine, ours, real = both_pictures(program)
    assert (real.any(axis=2).sum() > 100) != body.endswith("0.0);")  # w = 0 is beyond any far plane
    assert differing_pixels(ours, real) <= EDGE_PIXELS
    assert not [each for each in machine.built().remarks if each.status == "unchecked"]


def test_uniform_blocks_and_instanced_matrices(qapp):
    def program(gl):
        shader = gl.use_program(
            """#version 150
            layout(std140) uniform Camera { float unused; vec3 shift; mat4 matrices[2]; } camera;
            in vec3 position; in mat4 model;
            void main() {
                gl_Position = camera.matrices[0] * camera.matrices[1] * model * vec4(position + camera.shift, 1.0);
            }""",
            "#version 150\nuniform vec4 color; out vec4 result; void main() { result = color; }",
        )
        block = np.array([9, 9, 9, 9, 0, 0.5, 0, 9, *columns(PROJECTION), *columns(VIEW)], np.float32)
        gl.glUniformBlockBinding(shader, gl.glGetUniformBlockIndex(shader, "Camera"), 2)
        gl.glBindBufferBase(GL.UNIFORM_BUFFER, 2, gl.new("glGenBuffers"))
        gl.glBufferData(GL.UNIFORM_BUFFER, block.nbytes, block, GL.STATIC_DRAW)
        gl.glUniform4f(gl.glGetUniformLocation(shader, "color"), 0.2, 0.4, 1.0, 1.0)
        gl.set_attribute(0, CUBE)
        for column in range(4):
            index = gl.glGetAttribLocation(shader, "model") + column
            gl.set_attribute(index, [glm.translate(glm.vec3(x, 0, -1))[column] for x in (-2, 0, 2)])
            gl.glVertexAttribDivisor(index, 1)
        gl.glDrawArraysInstanced(GL.TRIANGLES, 0, len(CUBE), 3)

    machine, ours, real = both_pictures(program)
    assert len(machine.built().scene.objects) == 3 and real.any()
    assert differing_pixels(ours, real) <= EDGE_PIXELS


@pytest.mark.parametrize("fault", ["none", "no-program", "no-location", "wrong-type", "relinked"])
def test_an_upload_that_opengl_drops_leaves_the_uniform_zero(qapp, fault):
    errors = []

    def program(gl):
        shader = gl.use_program(
            "attribute vec4 position; uniform mat4 mvp; void main() { gl_Position = mvp * position; }"
        )
        gl.set_attribute(0, CUBE)
        gl.glUseProgram(0 if fault == "no-program" else shader)
        location = gl.glGetUniformLocation(shader, "MVP" if fault == "no-location" else "mvp")
        name = "glUniformMatrix3fv" if fault == "wrong-type" else "glUniformMatrix4fv"
        gl.call(name, (location, 1, 1, columns(glm.transpose(PROJECTION * VIEW))))
        if fault == "relinked":
            gl.glLinkProgram(shader)
        gl.glUseProgram(shader)
        gl.glDrawArrays(GL.TRIANGLES, 0, len(CUBE))
        errors.append(gl.glGetError())

    machine, ours, real = both_pictures(program)
    assert errors[0] == errors[1] and real.any() == (fault == "none")
    assert differing_pixels(ours, real) <= EDGE_PIXELS
    dropped = [each.reason for each in machine.machine.recording().dropped_uploads]
    assert dropped == ([] if fault in ("none", "relinked") else [fault])
    assert list(machine.last_draw().unset_uniforms) == ([] if fault == "none" else ["mvp"])


@pytest.mark.parametrize("is_orthographic", [False, True])
@pytest.mark.parametrize("offset", [-1.0, 1.0])
def test_a_polygon_offset_decides_between_surfaces_in_one_plane(qapp, offset, is_orthographic):
    def program(gl):
        gl.glEnable(GL.DEPTH_TEST)
        set_camera(gl)
        if is_orthographic:
            gl.glMatrixMode(GL.PROJECTION)
            gl.glLoadIdentity()
            gl.glOrtho(-2.0, 2.0, -1.5, 1.5, 1.0, 10.0)
        gl.glRectf(-1.0, -1.0, 1.0, 1.0)
        gl.glEnable(GL.POLYGON_OFFSET_FILL)
        gl.glPolygonOffset(offset, offset)
        gl.glColor3f(1.0, 0.0, 0.0)
        gl.glRectf(-0.5, -0.5, 0.5, 0.5)

    machine, ours, real = both_pictures(program)
    assert differing_pixels(ours, real) <= EDGE_PIXELS
    assert machine.alarms() == []


def test_a_depth_prepass_and_a_skybox_drawn_last(qapp):
    def program(gl):
        gl.glEnable(GL.DEPTH_TEST)
        set_camera(gl)
        for is_colored in (0, 1):
            gl.glColorMask(*[is_colored] * 4)
            gl.draw_points(GL.TRIANGLES, CUBE)
            gl.glDepthFunc(GL.LEQUAL)
        gl.use_program(
            """#version 120
            void main() { gl_Position = (gl_ProjectionMatrix * mat4(mat3(gl_ModelViewMatrix)) * gl_Vertex).xyww; }"""
        )
        gl.draw_points(GL.TRIANGLES, CUBE[::-1])

    machine, ours, real = both_pictures(program)
    assert real.shape[1::-1] == SIZE and differing_pixels(ours, real) <= EDGE_PIXELS
    assert machine.alarms() == []


def test_a_first_clear_within_a_scissor_box_leaves_the_rest_alone(qapp):
    def program(gl):
        gl.glEnable(GL.SCISSOR_TEST)
        gl.glScissor(0, 0, 80, 120)
        gl.glClearDepth(0.0)
        gl.glClear(GL.DEPTH_BUFFER_BIT)
        gl.glDisable(GL.SCISSOR_TEST)
        gl.glEnable(GL.DEPTH_TEST)
        gl.glRectf(-1.0, -1.0, 1.0, 1.0)

    _, ours, real = both_pictures(program)
    assert real.any(axis=2).mean() == 0.5 and differing_pixels(ours, real) == 0


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("glViewportArrayv", (0, 2, [10.0, 20.0, 80.0, 60.0, 0.0, 0.0, 5.0, 5.0])),
        ("glViewportArrayv", (1, 1, [10.0, 20.0, 80.0, 60.0])),
        ("glViewportIndexedf", (0, 10.0, 20.0, 80.0, 60.0)),
        ("glViewportIndexedfv", (0, [10.0, 20.0, 80.0, 60.0])),
        ("glScissorIndexed", (0, 10, 20, 80, 60)),
        ("glScissorIndexed", (1, 10, 20, 80, 60)),
    ],
)
def test_of_several_viewports_and_scissor_boxes_the_first_is_used(qapp, name, arguments):
    def program(gl):
        set_camera(gl)
        gl.glEnable(GL.SCISSOR_TEST)
        gl.call(name, arguments)
        gl.draw_points(GL.TRIANGLES, CUBE)

    _, ours, real = both_pictures(program)
    assert real.any()
    assert differing_pixels(ours, real) <= EDGE_PIXELS
