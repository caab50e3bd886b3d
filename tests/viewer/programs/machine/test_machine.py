"""Random calls, valid and not, against real OpenGL's errors and state."""

import random

import numpy as np
import pytest
from pyglm import glm

from frustumlab.programs.machine.call import FixedMemory
from frustumlab.programs.machine.calls.registry import ENTRIES
from frustumlab.programs.machine.constants import GL, GL_CONSTANTS
from frustumlab.programs.origins import Unknown, Where
from gl_calls import MachineGl, columns, real_gl

CAPABILITIES = [GL.DEPTH_TEST, GL.CULL_FACE, GL.SCISSOR_TEST, GL.POLYGON_OFFSET_FILL, GL.BLEND, GL.LIGHTING]
ATTRIBUTE_GROUPS = [
    GL.ENABLE_BIT,
    GL.POLYGON_BIT,
    GL.DEPTH_BUFFER_BIT | GL.COLOR_BUFFER_BIT,
    GL.VIEWPORT_BIT | GL.SCISSOR_BIT,
    GL.TRANSFORM_BIT,
]
QUESTIONS = {
    **dict.fromkeys([GL.MODELVIEW_MATRIX, GL.PROJECTION_MATRIX, GL.TEXTURE_MATRIX], 16),
    **dict.fromkeys([GL.VIEWPORT, GL.SCISSOR_BOX, GL.COLOR_WRITEMASK], 4),
    **dict.fromkeys([GL.POLYGON_MODE, GL.DEPTH_RANGE], 2),
    **dict.fromkeys([*CAPABILITIES, GL.DEPTH_FUNC, GL.DEPTH_WRITEMASK, GL.DEPTH_CLEAR_VALUE, GL.CULL_FACE_MODE], 1),
    **dict.fromkeys([GL.FRONT_FACE, GL.MATRIX_MODE, GL.MODELVIEW_STACK_DEPTH, GL.PROJECTION_STACK_DEPTH], 1),
}


def random_call(rng, attribute_mask):
    def numbers(count):
        return [rng.choice([-2.0, -1.0, 0.0, 0.5, 1.0, 1.5, 3.0]) for _ in range(count)]

    def enum(*valid):
        return rng.choice([*valid, *valid, GL.DEPTH_BUFFER_BIT])

    faces = GL.FRONT, GL.BACK, GL.FRONT_AND_BACK
    return rng.choice(
        [
            ("glMatrixMode", enum(GL.MODELVIEW, GL.PROJECTION, GL.TEXTURE)),
            ("glPushMatrix",),
            ("glPopMatrix",),
            ("glLoadIdentity",),
            (rng.choice(["glLoadMatrixf", "glMultMatrixf", "glMultTransposeMatrixf"]), numbers(16)),
            (rng.choice(["glTranslatef", "glScalef"]), *numbers(3)),
            ("glRotatef", rng.uniform(-400, 400), *numbers(3)),
            (rng.choice(["glFrustum", "glOrtho"]), *numbers(6)),
            (rng.choice(["glEnable", "glDisable"]), enum(*CAPABILITIES)),
            ("glDepthFunc", enum(*range(GL.NEVER, GL.ALWAYS + 1))),
            ("glDepthMask", rng.randrange(2)),
            ("glColorMask", *rng.choices([0, 1], k=4)),
            ("glClearDepth", *numbers(1)),
            ("glDepthRange", *numbers(2)),
            ("glCullFace", enum(*faces)),
            ("glFrontFace", enum(GL.CW, GL.CCW)),
            ("glPolygonMode", enum(*faces), enum(GL.POINT, GL.LINE, GL.FILL)),
            (rng.choice(["glViewport", "glScissor"]), *(rng.randrange(-20, 200) for _ in range(4))),
            ("glClear", rng.choice([GL.COLOR_BUFFER_BIT, GL.DEPTH_TEST])),
            ("glPushAttrib", attribute_mask),
            ("glPopAttrib",),
        ]
    )


def random_calls(rng):
    """Some go into lists, and some come between glBegin and glEnd."""
    # One mask for all pushes: Mesa 22 does not restore a change made within an inner push of other groups.
    attribute_mask = rng.choice([*ATTRIBUTE_GROUPS, GL.ALL_ATTRIB_BITS])
    calls = []
    for _ in range(40):
        some = [random_call(rng, attribute_mask) for _ in range(rng.randrange(1, 4))]
        mode = rng.choice([GL.COMPILE, GL.COMPILE_AND_EXECUTE])
        in_list = [("glNewList", rng.randrange(1, 4), mode), *some, ("glEndList",)]
        unpaired = [(rng.choice(["glEnd", "glEndList"]),)]
        choices = [
            some,
            in_list,
            [("glCallList", rng.randrange(1, 5))],
            [("glBegin", GL.LINES), *some, ("glEnd",)],
            unpaired,
        ]
        calls.append(rng.choices(choices, [10, 2, 2, 1, 1])[0])
    return calls


@pytest.mark.parametrize("seed", range(40))
def test_errors_and_state_are_those_of_real_opengl(qapp, seed):
    ours = MachineGl()
    with real_gl() as real:
        for calls in random_calls(random.Random(seed)):
            for gl in (ours, real):
                for name, *arguments in calls:
                    gl.call(name, arguments)
            assert ours.glGetError() == real.glGetError(), calls
            for question, count in QUESTIONS.items():
                expected = real.get(question, count)
                tolerance = 1e-4 * max(1, np.abs(expected).max())
                assert ours.get(question, count) == pytest.approx(expected, abs=tolerance), (hex(question), calls)


@pytest.mark.parametrize(
    "call, expected",
    [
        (("gluPerspective", 50, 1.5, 0.5, 40), glm.perspective(glm.radians(50), 1.5, 0.5, 40)),
        (("gluLookAt", 1, 2, 3, 0, 1, -1, 0.2, 1, 0), glm.lookAt((1, 2, 3), (0, 1, -1), (0.2, 1, 0))),
        (("gluOrtho2D", 0, 640, 480, 0), glm.ortho(0, 640, 480, 0, -1, 1)),
        (("gluPerspective", 50, 0, 0.5, 40), glm.mat4()),
    ],
)
def test_glu_makes_the_matrices_that_glm_does(call, expected):
    gl = MachineGl()
    gl.call(call[0], call[1:])
    assert gl.get(GL.MODELVIEW_MATRIX, 16) == pytest.approx(columns(expected), abs=1e-5)


def test_a_load_remembers_what_it_discarded_unused_and_in_which_mode():
    gl = MachineGl()
    gl.glMatrixMode(GL.PROJECTION)
    gl.gluPerspective(45, 1, 1, 10)
    gl.glPushMatrix()
    gl.glLoadIdentity()  # the pop brings the projection back
    gl.glPopMatrix()
    gl.glLoadIdentity()
    gl.glTranslatef(0, 0, -1)
    gl.glRectf(0, 0, 1, 1)
    gl.glLoadIdentity()  # the draw used what this replaces
    [load] = gl.machine.recording().discarding_loads
    assert (load.where.line, load.mode.value, load.mode.where.line) == (6, "projection", 1)
    assert [each.name for each in load.discarded] == ["gluPerspective"]


def test_a_rejected_frustum_is_recorded_with_its_numbers():
    gl = MachineGl()
    gl.glFrustum(-1, 1, -1, 1, 0, 10)
    [error] = gl.machine.recording().errors
    assert (error.code, error.matrix.arguments["near"].value) == ("GL_INVALID_VALUE", 0)


def test_a_core_context_rejects_fixed_function_and_a_draw_without_a_vertex_array():
    gl = MachineGl(profile="core")
    gl.glLoadIdentity()
    gl.glDrawArrays(GL.TRIANGLES, 0, 3)
    assert [error.code for error in gl.machine.recording().errors] == ["GL_INVALID_OPERATION"] * 2


def test_what_is_not_followed_is_said():
    gl = MachineGl()
    gl.glLightfv(GL.LIGHT0, GL.POSITION, Unknown("light"))
    gl.glDrawPixels()
    gl.glDepthFunc(Unknown("func"))
    gl.glBegin(GL.LINES)
    assert [(each.status, each.where.line) for each in gl.built().remarks if each.part] == [
        ("unchecked", line) for line in (2, 3, 4)
    ]


def test_positions_that_are_one_for_each_instance_draw_nothing():
    gl = MachineGl()
    gl.set_attribute(0, np.eye(3))
    gl.glVertexAttribDivisor(0, 1)
    gl.glDrawArrays(GL.LINES, 0, 2)
    assert gl.last_draw().problem == "no-positions"


def test_lists_that_call_each_other_end():
    gl = MachineGl()
    gl.glNewList(1, GL.COMPILE)
    for _ in range(1000):
        gl.glCallList(1)
    gl.glEndList()
    gl.glCallList(1)
    assert "calls from lists" in gl.machine.recording().remarks[0].text


@pytest.mark.parametrize("seed", range(30))
def test_any_arguments_give_a_scene(seed):
    rng, gl = random.Random(seed), MachineGl()
    program = gl.use_program("attribute vec4 position; uniform mat4 m; void main() { gl_Position = m * position; }")
    gl.glUseProgram(program * (seed % 2))
    gl.set_attribute(0, np.eye(3))
    odd = [Unknown("x"), None, float("nan"), float("inf"), -1, 1e300, 10**400, "text", [], FixedMemory(b"\xff" * 99)]
    usual = {
        "number": lambda: rng.choice([0, 1, 2, 3, 4, 0.5, GL.FLOAT, rng.choice(list(GL_CONSTANTS.values()))]),
        "numbers": lambda: rng.choices([0, 1, -2.5, 1, 0, rng.choice(odd)], k=16),
        "text": lambda: "m",
        "memory": lambda: FixedMemory(rng.randbytes(200)),
    }
    names = [name for name in ENTRIES if not name.startswith(("glColor", "glVertex", "glProgram", "glGen", "glNew"))]
    for line in range(400):
        name = rng.choice([*rng.sample(names, 8), "glDrawArrays", "glRectf", "glEnd", rng.choice(list(ENTRIES))])
        arguments = [
            rng.choice(odd) if rng.random() < 0.1 else usual.get(kind, list)() for kind in ENTRIES[name].signature
        ]
        gl.machine.call(name, arguments[: rng.choice([99] * 20 + [1])], Where("main", line))
    scene, origins, _ = gl.built()
    assert (len(origins.objects), len(origins.passes)) == (len(scene.objects), len(scene.all_passes))
