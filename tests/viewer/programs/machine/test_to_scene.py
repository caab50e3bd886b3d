import itertools

import numpy as np
import pytest
from pyglm import glm

from frustumlab.camera.poses import LookAt
from frustumlab.camera.projections import Perspective
from frustumlab.common.errors import InputError
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.recording import Setting
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Unknown, Where
from gl_calls import MachineGl, columns

CUBE = SHAPES["cube"]()
BOTH = GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT
PROJECTION = glm.perspective(0.9, 4 / 3, 0.5, 30)
VIEW = glm.lookAt((2, 1.5, 4), (0, 0, 0), (0, 1, 0))
MVP_SHADER = "attribute vec4 position; uniform mat4 mvp; void main() { gl_Position = mvp * position; }"


def with_camera():
    gl = MachineGl()
    gl.glEnable(GL.DEPTH_TEST)
    gl.glMatrixMode(GL.PROJECTION)
    gl.gluPerspective(50, 4 / 3, 0.5, 30)
    gl.glMatrixMode(GL.MODELVIEW)
    gl.gluLookAt(2, 1.5, 4, 0, 0, 0, 0, 1, 0)
    return gl


def draw_cube(gl, mesh=CUBE):
    gl.machine.draw_mesh(mesh, Where("main", 99), "glutSolidCube")


def test_a_plain_program_is_a_plain_scene_that_knows_its_lines():
    gl = with_camera()
    gl.glClear(BOTH)
    gl.glTranslatef(1, 0, 0)
    draw_cube(gl)
    scene, origins, remarks = gl.built()
    assert (scene.passes, scene.projection) == ((), Perspective(fov_y=50, near=0.5, far=30))
    assert scene.camera == LookAt(eye=(2, 1.5, 4))
    [only] = origins.passes
    assert [factor.where.line for factor in (*only.projection, *only.view, *origins.objects[0].model)] == [3, 5, 7]
    assert (only.setting("depth_test").where.line, only.setting("cull").where) == (1, None)
    assert [(each.status, each.where.line) for each in remarks] == [("read", line) for line in (1, 3, 5, 6, 7, 99)]
    assert gl.alarms() == []


@pytest.mark.parametrize("projection", [PROJECTION, glm.ortho(-4, 4, -3, 3, 0.5, 30)])
def test_lone_products_are_split_into_one_projection_and_their_models(projection):
    gl = MachineGl()
    program = gl.use_program(MVP_SHADER)
    gl.glEnable(GL.DEPTH_TEST)
    products = [
        projection * VIEW * glm.translate(glm.vec3(x, 0, 0)) * glm.scale(glm.vec3(1, 1 + x / 2, 1)) for x in (0, 1.5)
    ]
    for product in products:
        gl.set_matrix(program, "mvp", product)
        draw_cube(gl)
    scene = gl.built().scene
    assert len(scene.all_passes) == 1 and gl.alarms() == []
    assert np.array(scene.projection.rows)[:2, :2] == pytest.approx(np.array(projection)[:2, :2], abs=1e-4)
    for item, product in zip(scene.objects, products, strict=True):
        made = np.array(scene.projection.rows) @ scene.camera.matrix() @ item.model_matrix(0)
        assert made == pytest.approx(np.array(product), abs=1e-4)


def test_a_wrong_projection_is_not_explained_away_as_a_product():
    gl, wrong = MachineGl(), np.array(PROJECTION, float)
    wrong[3, 3] = 1
    gl.set_matrix(gl.use_program(MVP_SHADER), "mvp", wrong)
    draw_cube(gl)
    assert np.array(gl.built().scene.projection.rows) == pytest.approx(wrong)


def test_the_shaders_chain_has_the_place_of_each_part():
    gl = MachineGl()
    text = "attribute vec3 position; uniform mat4 a, b; // é\nvoid main() {\n"
    text += "gl_Position = a * (vec4(position, 0.0) * b); }"
    program = gl.use_program(text)
    gl.set_matrix(program, "b", VIEW)
    draw_cube(gl)
    draw = gl.last_draw()

    def words(where):
        return text[where.start : where.end]

    assert [(words(use.where), use.is_transposed_in_shader, bool(use.upload)) for use in draw.chain] == [
        ("a", False, False),
        ("b", True, True),
        ("vec4(position, 0.0)", False, False),
    ]
    position = draw.position
    assert (position.w, words(position.w_where), position.where.line) == (0, "0.0", 3)
    assert words(position.vector_on_left) == "vec4(position, 0.0) * b"


def test_a_discarded_clip_w_is_noted():
    gl = MachineGl()
    program = gl.use_program(MVP_SHADER.replace("mvp * position", "vec4((mvp * position).xyz, 1.0)"))
    gl.set_matrix(program, "mvp", PROJECTION)
    draw_cube(gl)
    position = gl.last_draw().position
    assert position.discarded_w and [use.name for use in position.written_chain] == ["mvp"]


@pytest.mark.parametrize(
    "body",
    [
        "gl_Position = texture2D(map, position.xy);",
        "gl_Position = mvp * position.xyz;",
        "gl_Position = mvp * ;",
        "while (true) gl_Position += position;",
        "gl_Position = again(position);",
        "if (position.x > 0.0) gl_Position = position;",
        "float unused = 1.0;",
    ],
)
def test_a_shader_that_cannot_be_followed_is_unchecked(body):
    gl = MachineGl()
    head = "attribute vec4 position; uniform mat4 mvp; uniform sampler2D map; vec4 again(vec4 p) { return again(p); }"
    gl.use_program(f"{head} void main() {{ {body} }}")
    draw_cube(gl)
    scene, origins, remarks = gl.built()
    assert (scene.objects[0].passes, origins.objects[0].hidden) == ((), "not-understood")
    assert [each.status for each in remarks if each.status != "read"] == ["unchecked"]


def test_what_does_not_reach_the_position_need_not_be_understood():
    gl = MachineGl()
    program = gl.use_program(
        MVP_SHADER.replace("{", "{ vec4 light = strange(position); if (light.x > 0.0) light.x = 0.0;")
    )
    gl.set_matrix(program, "mvp", PROJECTION * VIEW)
    draw_cube(gl)
    assert {each.status for each in gl.built().remarks} == {"read"}


def test_a_matrix_that_is_not_finite_draws_nothing_and_its_origin_keeps_it():
    gl = with_camera()
    gl.glScalef(float("nan"), 1, 1)
    draw_cube(gl)
    [origin] = gl.built().origins.objects
    assert origin.hidden == "not-finite" and np.isnan(origin.model[0].record.matrix).any()
    assert not gl.pixels().any()


def test_depth_that_is_not_cleared_hides_later_frames():
    gl = with_camera()
    for _ in range(4):
        gl.glClear(GL.COLOR_BUFFER_BIT)
        draw_cube(gl)
        gl.machine.end_frame()
    origins = gl.built().origins
    assert (origins.frame.number, origins.objects[0].hidden, origins.stale_depth.frame) == (3, "stale-depth", 3)
    assert gl.built(1).origins.stale_depth is None
    with pytest.raises(InputError, match="no frame 5"):
        gl.built(5)


def test_a_resize_leaves_the_viewport_behind():
    gl = with_camera()
    gl.machine.resize_window((320, 480))
    draw_cube(gl)
    assert gl.built().scene.passes[0].viewport == (0, 0.75, 0.5, 0.25)


@pytest.mark.parametrize("draws_to_window", [False, True])
def test_a_framebuffer_object_is_shown_only_if_the_window_gets_nothing(draws_to_window):
    gl = with_camera()
    gl.glBindFramebuffer(GL.FRAMEBUFFER, gl.new("glGenFramebuffers"))
    draw_cube(gl)
    draw_cube(gl)
    gl.glBindFramebuffer(GL.FRAMEBUFFER, 0)
    if draws_to_window:
        draw_cube(gl)
    scene = gl.built().scene
    assert (len(scene.objects), scene.state.depth_bits) == ((1, 24) if draws_to_window else (2, 0))


def test_faces_that_are_drawn_one_at_a_time_become_one_solid():
    gl = with_camera()
    for triangle in CUBE.triangles:
        gl.draw_points(GL.TRIANGLES, triangle)
    gl.draw_points(GL.TRIANGLES, CUBE.triangles[0] + 2)
    assert [item.mesh.primitive_count for item in gl.built().scene.objects] == [12, 1]


PROJECTIONS = [
    PROJECTION,
    glm.perspective(0.3, 4 / 3, 100, 5000),
    glm.ortho(0, 160, 0, 120, -1, 1),
    glm.ortho(-4, 4, -3, 3, 0.5, 30),
    Unknown("projection"),
]


@pytest.mark.parametrize(
    "projection, view, mesh, capability",
    [
        case
        for case in itertools.product(
            PROJECTIONS,
            [VIEW, glm.mat4(), Unknown("view")],
            [CUBE, Unknown("mesh")],
            [GL.DEPTH_TEST, GL.CULL_FACE, GL.BLEND],
        )
        if isinstance(case[2], Unknown) or (case[3] != GL.BLEND and any(isinstance(each, Unknown) for each in case))
    ],
)
def test_stand_ins_are_seen_and_said_and_cause_no_alarm(projection, view, mesh, capability):
    gl = MachineGl()
    gl.glEnable(capability)
    for mode, matrix in ((GL.PROJECTION, projection), (GL.MODELVIEW, view)):
        gl.glMatrixMode(mode)
        gl.glLoadMatrixf(matrix if isinstance(matrix, Unknown) else columns(matrix))
    draw_cube(gl, mesh)
    assert gl.pixels().any(axis=2).mean() > 0.002
    assert "assumed" in {each.status for each in gl.built().remarks}
    assert gl.alarms() == []


def test_a_shader_that_was_not_seen_is_taken_to_use_the_usual_order():
    gl, program = MachineGl(), Unknown("program", name="program")
    gl.glUseProgram(program)
    for name, matrix in (("uModel", glm.translate((1, 0, 0))), ("uNormalMatrix", VIEW), ("uProj", PROJECTION)):
        gl.set_matrix(program, name, matrix)
    gl.glUniformMatrix4fv(Unknown("viewLoc", name="viewLoc"), 1, 0, columns(VIEW))
    gl.glDrawArrays(GL.TRIANGLES, 0, 36)
    assert [use.name for use in gl.last_draw().chain] == ["uProj", "viewLoc", "uModel"]
    assert {each.part for each in gl.built().remarks if each.status == "assumed"} == {"flow", "geometry"}


def test_a_library_submits_its_own_matrices_and_state():
    gl = MachineGl()
    matrices = {"projection": PROJECTION, "view": VIEW, "model": glm.mat4()}
    records = {role: MatrixRecord(np.array(matrix, float), role) for role, matrix in matrices.items()}
    gl.machine.submit_draw(CUBE, Where(), **records, settings={"cull_enabled": Setting(True)}, color="#ff0000")
    assert gl.built().scene.state.cull == "back"
    assert gl.pixels()[60, 80].tolist() == [255, 0, 0]


def test_an_object_of_unknown_colour_differs_from_the_background():
    gl = with_camera()
    gl.glClearColor(0.7, 0.74, 0.78, 1)
    gl.glClear(BOTH)
    gl.glEnable(GL.LIGHTING)
    draw_cube(gl)
    pixels = gl.pixels().astype(int)
    assert np.abs(pixels[60, 80] - pixels[0, 0]).max() > 30
