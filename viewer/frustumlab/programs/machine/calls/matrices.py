"""The fixed-function matrix stacks, with GLU's cameras."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import TypeVar

import numpy as np

from frustumlab.camera.poses import LookAt
from frustumlab.camera.projections import Frustum, Orthographic, Perspective
from frustumlab.common.errors import InputError
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Point3
from frustumlab.programs.machine.call import Call, RejectedError
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.recording import GlError, MatrixOperation, StackCall
from frustumlab.programs.machine.records import IDENTITY, unknown_matrix
from frustumlab.programs.matrix_log import Argument, MatrixRecord, Role, factors_of
from frustumlab.programs.origins import Part, Remark, Unknown, Where

Given = TypeVar("Given")

MATRIX_MODES = {GL.MODELVIEW: "modelview", GL.PROJECTION: "projection", GL.TEXTURE: "texture"}
_STACK_DEPTHS = {"modelview": 32, "projection": 32, "texture": 10}  # Mesa's; GL promises only 32, 2 and 2
_SIDES = ("left", "right", "bottom", "top", "near", "far")


@gl_call("glMatrixMode", "n", "view", is_fixed_function=True)
def _matrix_mode(context: Context, call: Call) -> None:
    context.set("matrix_mode", call.choice(0, MATRIX_MODES), call.where)


@gl_call("glPushMatrix", "", "view", is_fixed_function=True)
def _push(context: Context, call: Call) -> None:
    mode, stack = context.get("matrix_mode"), _stack(context)
    _note_stack_call(context, call, is_push=True)
    if len(stack) == _STACK_DEPTHS[mode]:
        raise RejectedError("STACK_OVERFLOW", f"the {mode} stack is full")
    stack.append(stack[-1])


@gl_call("glPopMatrix", "", "view", is_fixed_function=True)
def _pop(context: Context, call: Call) -> None:
    _note_stack_call(context, call, is_push=False)
    if len(_stack(context)) == 1:
        raise RejectedError("STACK_UNDERFLOW", f"nothing was pushed on the {context.get('matrix_mode')} stack")
    _stack(context).pop()


@gl_call("glLoadIdentity", "", "view", is_fixed_function=True)
def _load_identity(context: Context, call: Call) -> None:
    _load(context, call, MatrixRecord(IDENTITY, "other", call.where, call.name))


@gl_call(
    [f"gl{verb}{order}Matrix{kind}" for verb in ("Load", "Mult") for order in ("", "Transpose") for kind in "fd"],
    "v",
    "view",
    is_fixed_function=True,
)
def _given_matrix(context: Context, call: Call) -> None:
    numbers = call.numbers(0, 16)
    if isinstance(numbers, Unknown):
        role: Role = "view" if "Load" in call.name else "model"
        if context.get("matrix_mode") == "projection":
            role = "projection"
        record = unknown_matrix(numbers, call.where, role)
    else:
        matrix = np.reshape(numbers, (4, 4), order="C" if "Transpose" in call.name else "F")
        record = context.log.record_of(matrix, call.where_of(0))
    if "Load" in call.name:
        _load(context, call, record)
    else:
        _multiply(context, call, record)


@gl_call("glTranslatef glTranslated", "nnn", "model", is_fixed_function=True)
def _translate(context: Context, call: Call) -> None:
    if isinstance(unknown := call.vector(0, 3), Unknown):  # a guess could leave the object out of view
        _multiply(context, call, unknown_matrix(unknown, call.where, "model"))
        return
    offset, record = _read(call, "model", x=0, y=0, z=0)
    _multiply(context, call, replace(record, matrix=linalg.translation(offset)))


@gl_call("glScalef glScaled", "nnn", "model", is_fixed_function=True)
def _scale(context: Context, call: Call) -> None:
    factors, record = _read(call, "model", x=1, y=1, z=1)
    _multiply(context, call, replace(record, matrix=linalg.scaling(*factors)))


@gl_call("glRotatef glRotated", "nnnn", "model", is_fixed_function=True)
def _rotate(context: Context, call: Call) -> None:
    (degrees, *axis), record = _read(call, "model", degrees=0, x=0, y=1, z=0)
    matrix = linalg.rotation(axis, degrees) if linalg.is_finite(degrees) else np.full((4, 4), np.nan)
    _multiply(context, call, replace(record, matrix=matrix))


@gl_call("glFrustum glFrustumf", "nnnnnn", "projection", is_fixed_function=True)
def _frustum(context: Context, call: Call) -> None:
    aspect = _window_aspect(context)
    sides, record = _read(call, "projection", left=-aspect, right=aspect, bottom=-1, top=1, near=1, far=1000)
    record = replace(record, matrix=_frustum_matrix(*sides), given=_given(Frustum, _SIDES, sides))
    context.log.note_camera(record)
    if sides[4] <= 0 or sides[5] <= 0:
        raise RejectedError("INVALID_VALUE", "near and far must be positive", record)
    _check_sides_differ(sides, record)
    _multiply(context, call, record)


@gl_call("glOrtho glOrthof", "nnnnnn", "projection", is_fixed_function=True)
@gl_call("gluOrtho2D", "nnnn", "projection", is_fixed_function=True)
def _ortho(context: Context, call: Call) -> None:
    width, height = context.window_size
    if call.name == "gluOrtho2D":
        call = replace(call, arguments=(*call.arguments[:4], -1, 1))
    sides, record = _read(call, "projection", left=-width, right=width, bottom=-height, top=height, near=-1, far=1000)
    low, high = np.array(sides[0::2]), np.array(sides[1::2])
    matrix = np.diag([*(np.array([2, 2, -2]) / (high - low)), 1])
    matrix[:3, 3] = -(high + low) / (high - low)
    record = replace(record, matrix=matrix, given=_given(Orthographic, _SIDES, sides))
    context.log.note_camera(record)
    _check_sides_differ(sides, record)
    _multiply(context, call, record)


@gl_call("gluPerspective", "nnnn", "projection", is_fixed_function=True)
def _perspective(context: Context, call: Call) -> None:
    values, record = _read(call, "projection", fov_degrees=45, aspect=_window_aspect(context), near=0.1, far=1000)
    fov, aspect, near, far = np.array(values)
    focal = 1 / np.tan(np.radians(fov) / 2)
    matrix = np.diag([focal / aspect, focal, -(far + near) / (far - near), 0])
    matrix[2, 3] = -2 * near * far / (far - near)
    matrix[3, 2] = -1
    record = replace(record, matrix=matrix, given=_given(Perspective, ("fov_y", "aspect", "near", "far"), values))
    context.log.note_camera(record)
    if near == far or fov == 0 or aspect == 0:
        # GLU returns without a word, so glGetError is not told.
        reason = "GLU does nothing if the angle or the aspect is 0, or near equals far"
        error = GlError("GL_NO_ERROR", call.name, reason, call.where, context.frame, record)
        context.errors.setdefault((call.name, call.where), error)
    else:
        _multiply(context, call, record)


@gl_call("gluLookAt", "n" * 9, "view", is_fixed_function=True)
def _look_at(context: Context, call: Call) -> None:
    numbers = call.vector(0, 9)
    if isinstance(numbers, Unknown):
        _multiply(context, call, unknown_matrix(numbers, call.where, "view"))
        return
    names, vectors = ("eye", "target", "up"), [tuple(numbers[start : start + 3]) for start in (0, 3, 6)]
    arguments = {
        name: Argument(vector, _span(call.where_of(3 * index), call.where_of(3 * index + 2)))
        for index, (name, vector) in enumerate(zip(names, vectors, strict=True))
    }
    eye, target, up = np.array(vectors)
    # Unlike GLM, GLU leaves a zero vector as it is, so a degenerate camera gives zero rows and no NaN.
    forward = _unit_or_zero(target - eye)
    right = _unit_or_zero(linalg.cross(forward, up))
    matrix = np.eye(4)
    matrix[:3, :3] = right, linalg.cross(right, forward), -forward
    given = _given(LookAt, names, list(vectors))
    record = MatrixRecord(matrix @ linalg.translation(-eye), "view", call.where, call.name, arguments, given)
    context.log.note_camera(record)
    _multiply(context, call, record)


def _stack(context: Context) -> list[MatrixOperation]:
    return context.stacks[context.get("matrix_mode")]


def _note_stack_call(context: Context, call: Call, *, is_push: bool) -> None:
    mode, stack = context.get("matrix_mode"), _stack(context)
    context.stack_calls.append(StackCall(is_push, mode, call.where, stack[-1], len(stack), len(context.events)))


def _multiply(context: Context, call: Call, operand: MatrixRecord) -> None:
    stack, mode = _stack(context), context.settings["matrix_mode"]
    top = stack[-1]
    result = operand
    if top.name not in ("", "glLoadIdentity"):
        factors = factors_of(top.result, operand)
        result = MatrixRecord(top.result.matrix @ operand.matrix, "product", call.where, call.name, factors=factors)
    stack[-1] = MatrixOperation(call.name, call.where, context.frame, mode, operand, result, top)


def _load(context: Context, call: Call, record: MatrixRecord) -> None:
    stack, mode = _stack(context), context.settings["matrix_mode"]
    pushed = stack[-2] if len(stack) > 1 else None  # which a pop brings back
    unused = takewhile(lambda each: not each.is_used and each is not pushed, stack[-1].history())
    discarded = tuple(each for each in unused if each.name != "glLoadIdentity")[::-1]
    stack[-1] = MatrixOperation(call.name, call.where, context.frame, mode, record, record, None, discarded)
    if discarded:
        context.discarding_loads.setdefault((call.where, discarded[0].where), stack[-1])


def _read(call: Call, role: Role, **stand_ins: float) -> tuple[list[float], MatrixRecord]:
    """The call's numbers, with a stand-in for each unknown one, and its record but for the matrix."""
    values, arguments, assumptions = [], {}, []
    for index, (name, stand_in) in enumerate(stand_ins.items()):
        value = call.number_or_unknown(index)
        arguments[name] = Argument(value, call.where_of(index))
        if isinstance(value, Unknown):
            part: Part = "projection" if role == "projection" else "model"
            text = f"{stand_in:.4g} stands in for {value.what} in {call.name}."
            assumptions.append(Remark("assumed", text, call.where, "aspect" if name == "aspect" else part))
            value = float(stand_in)
        values.append(value)
    return values, MatrixRecord(IDENTITY, role, call.where, call.name, arguments, assumptions=tuple(assumptions))


def _given(
    kind: Callable[..., Given], names: tuple[str, ...], values: list[float] | list[tuple[float, ...]]
) -> Given | None:
    """The scene's table for these numbers; None if it cannot hold them."""
    try:
        return kind(**dict(zip(names, values, strict=True)))
    except InputError:
        return None


def _frustum_matrix(*sides: float) -> Matrix4:
    left, right, bottom, top, near, far = np.array(sides)
    width, height, depth = right - left, top - bottom, far - near
    return np.array(
        [
            [2 * near / width, 0, (right + left) / width, 0],
            [0, 2 * near / height, (top + bottom) / height, 0],
            [0, 0, -(far + near) / depth, -2 * far * near / depth],
            [0, 0, -1, 0],
        ]
    )


def _check_sides_differ(sides: list[float], record: MatrixRecord) -> None:
    for index in (0, 2, 4):
        if sides[index] == sides[index + 1]:
            raise RejectedError("INVALID_VALUE", f"{_SIDES[index]} equals {_SIDES[index + 1]}", record)


def _window_aspect(context: Context) -> float:
    width, height = (context.get("viewport") or context.window_size)[-2:]
    return float(max(width, 1) / max(height, 1))


def _unit_or_zero(vector: Point3) -> Point3:
    return linalg.unit(vector) if vector.any() else vector


def _span(first: Where, last: Where) -> Where:
    return replace(first, end=last.end) if first.file == last.file else first
