"""DirectXMath, SimpleMath and D3DX, and the names of Direct3D and Windows that are used with them."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Floats
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.directx import algebra
from frustumlab.programs.source.libraries.directx.algebra import Maker, computed, normalised, transformed
from frustumlab.programs.source.libraries.directx.device import Device
from frustumlab.programs.source.libraries.glm.types import MatrixType, VectorType
from frustumlab.programs.source.matrix_tracking import as_matrix, matrix_cells
from frustumlab.programs.source.memory import FLOAT32, INT32, UINT16, UINT32, Braces, Place
from frustumlab.programs.source.pointers import ArrayType, Pointer
from frustumlab.programs.source.structs import Field, StructType
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, pure, returning

_IRRELEVANT = re.compile(
    r"Colors::\w+|(D3D|DXGI)\w*_[A-Z]\w*|D3D\w*(Create|Compile)\w*|(\w+::)?ThrowIfFailed|HR|MessageBox\w?|__uuidof"
    r"|OutputDebugString\w?|SAFE_RELEASE|ARRAYSIZE|_countof|ZeroMemory"
)
_DESCRIPTION = re.compile(r"D3D\w+_(MAPPED_SUBRESOURCE|VIEWPORT)")  # whose fields the program writes and reads again


class _Vector(VectorType):
    def initialise(self, place: Place, value: Any, call: Call) -> None:
        while isinstance(value, Braces) and len(value.values) == 1 and isinstance(value.values[0], Braces):
            value = value.values[0]
        super().initialise(place, value, call)

    def member(self, name: str, run: Interpreter) -> Location | None:
        """SimpleMath's constants."""
        axes = {"Zero": (0, 0, 0), "UnitX": (1, 0, 0), "UnitY": (0, 1, 0), "UnitZ": (0, 0, 1), "Up": (0, 1, 0)}
        return Constant(self.of(np.array([*axes[name], 0][: self.slot_count]))) if name in axes else None


class _Matrix(MatrixType):
    def __init__(self) -> None:
        super().__init__(4, FLOAT32)
        self.fields["r"] = Field(ArrayType(_VECTORS[4], 4), 0, 0)
        self.fields["m"] = Field(ArrayType(ArrayType(FLOAT32, 4), 4), 0, 0)
        for slot in range(16):
            self.fields[f"_{slot // 4 + 1}{slot % 4 + 1}"] = Field(FLOAT32, slot, 4 * slot)

    def member_of(self, place: Place, name: str, run: Interpreter) -> Location | None:
        if name == "operator()":
            return Constant(pure(lambda row, column: Place(place.block, place.offset + 4 * row + column, FLOAT32)))
        return super().member_of(place, name, run)

    def operate_on(self, operator: str, call: Call) -> Any:
        if operator == "*" and all(isinstance(each, Place) and each.type.is_a(self) for each in call.arguments):
            return self.made(algebra.multiplied, call)
        return super().operate_on(operator, call)

    def made(self, make: Maker, call: Call) -> Any:
        matrix = make(call)
        result = matrix if isinstance(matrix, Unknown) else self.of(matrix)
        call.run.returned_new_matrix = result
        return result


class _XmMatrix(_Matrix):
    """What is computed with, and not only stored."""

    def initialise(self, place: Place, value: Any, call: Call) -> None:
        super().initialise(place, value, call)
        _note_stored(place, call.where_of(0), call.run)


class _SimpleMatrix(_Matrix):
    """It starts as the identity, and its methods leave it as it is."""

    def set_up(self, place: Place, call: Call) -> None:
        super().set_up(place, call if call.arguments else call.with_arguments(1.0))

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name in algebra.CREATORS:
            return Constant(Builtin(partial(self.made, algebra.CREATORS[name])))
        return Constant(self.of(np.eye(4))) if name == "Identity" else None

    def member_of(self, place: Place, name: str, run: Interpreter) -> Location | None:
        if name in ("Transpose", "Invert"):
            return Constant(Builtin(lambda call: self.made(algebra.MAKERS[name], call.with_arguments(place))))
        return super().member_of(place, name, run)


_VECTORS = {length: _Vector(length, FLOAT32) for length in (2, 3, 4)}
_XMVECTOR, _XMMATRIX = _Vector(4, FLOAT32), _XmMatrix()
_XMVECTOR.alignment = _XMMATRIX.alignment = 16

_VECTOR_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "VectorZero": lambda: np.zeros(4),
    "VectorReplicate": lambda number: np.full(4, number),
    "VectorAdd": np.add,
    "VectorSubtract": np.subtract,
    "VectorNegate": np.negative,
    **dict.fromkeys(("VectorMultiply", "VectorScale"), np.multiply),
    "VectorMultiplyAdd": lambda first, second, added: first * second + added,
    "VectorLerp": lambda start, end, share: start + (end - start) * share,
    **{f"VectorGet{letter}": partial(np.take, indices=index) for index, letter in enumerate("XYZW")},
    "Vector3Normalize": normalised,
    "Vector3Cross": lambda left, right: np.append(linalg.cross(left[:3], right[:3]), 0),
    "Vector3Dot": lambda left, right: np.full(4, left[:3] @ right[:3]),
    "Vector3Length": lambda vector: np.full(4, linalg.length(vector[:3])),
    "Vector3Transform": lambda vector, rows: transformed(vector, rows, 1),
    "Vector3TransformNormal": lambda vector, rows: transformed(vector, rows, 0),
    "Vector3TransformCoord": algebra.transformed_point,
    "Vector4Transform": lambda vector, rows: transformed(vector, rows, vector[3]),
    "Vector3Rotate": lambda vector, turn: np.append(quaternions.to_matrix(turn) @ vector[:3], 0),
    "QuaternionIdentity": lambda: np.eye(4)[3],
    "QuaternionMultiply": lambda first, second: quaternions.product(second, first),
    "QuaternionRotationAxis": lambda axis, angle: quaternions.about_axis(normalised(axis[:3]), angle),
    "QuaternionRotationRollPitchYaw": lambda pitch, yaw, roll: quaternions.from_yaw_pitch_roll(yaw, pitch, roll),
}
_D3DX_VECTOR_FUNCTIONS = {
    **{name: f"Vector3{name}" for name in ("Normalize", "Cross", "TransformCoord", "TransformNormal")},
    **{name: f"Vector{name}" for name in ("Add", "Subtract", "Scale", "Lerp")},
}


def _note_stored(place: Place, where: Where, run: Interpreter) -> None:
    """A matrix whose making is known needs no text for each cell, so they all name the text that stored it."""
    if (cells := matrix_cells(place)) and run.log.find(as_matrix(cells)):
        place.fill(cells.values, [where] * 16)


def _as_vector(numbers: Floats | Unknown, kind: _Vector = _XMVECTOR) -> Any:
    if isinstance(numbers, Unknown):
        return numbers
    return kind.of(np.append(numbers, [0, 0])[: kind.slot_count]) if np.ndim(numbers) else float(numbers)


def _pointed_at(call: Call) -> Call:
    values = [each.target().load() if isinstance(each, Pointer) and each.block else each for each in call.arguments]
    return replace(call, arguments=values)


def _write(call: Call, value: Any) -> Any:
    """Into what the first argument points at, which is also the result."""
    if isinstance(call.value(0), Pointer):
        call.value(0).target().store(value, call.where)
    return call.value(0)


def _store_matrix(call: Call) -> None:
    matrix = _XMMATRIX.new_variable(call.value(1), call.where_of(1), call.run)
    _write(call, matrix)


def _load_vector(call: Call) -> Any:
    return _as_vector(computed(lambda vector: vector, _pointed_at(call).arguments))


def _store_vector(kind: _Vector, call: Call) -> None:
    _write(call, _as_vector(computed(lambda vector: vector, call.arguments[1:]), kind))


def _vector_function(function: Callable[..., Any], call: Call) -> Any:
    return _as_vector(computed(function, call.arguments))


def _d3dx_vector(function: Callable[..., Any], call: Call) -> Any:
    return _write(call, _as_vector(computed(function, _pointed_at(call).arguments[1:]), _VECTORS[3]))


class DirectX:
    def __init__(self, run: Interpreter, has_simple_math: bool) -> None:
        self._run = run
        self.device = Device(run)
        matrix_makers = algebra.MAKERS | {
            "Inverse": lambda call: algebra.inverted(call.without_first()),  # which is where the determinant goes
            "MultiplyTranspose": lambda call: algebra.transposed(
                call.with_arguments(_XMMATRIX.made(algebra.multiplied, call))
            ),
        }
        self._names: dict[str, Any] = {
            **{f"XMMatrix{name}": Builtin(partial(self._xm_matrix, make)) for name, make in matrix_makers.items()},
            **{f"D3DXMatrix{name}": Builtin(partial(self._d3dx_matrix, make)) for name, make in matrix_makers.items()},
            **{f"XM{name}": Builtin(partial(_vector_function, each)) for name, each in _VECTOR_FUNCTIONS.items()},
            **{
                f"D3DXVec3{name}": Builtin(partial(_d3dx_vector, _VECTOR_FUNCTIONS[same]))
                for name, same in _D3DX_VECTOR_FUNCTIONS.items()
            },
            **dict.fromkeys(("XMMATRIX", "FXMMATRIX", "CXMMATRIX", "XMMatrixSet"), _XMMATRIX),
            **dict.fromkeys(("D3DXMATRIX", "D3DXMATRIXA16", "D3DMATRIX"), _XmMatrix()),
            **dict.fromkeys(("XMFLOAT4X4", "XMFLOAT4X4A"), _Matrix()),
            **{f"{letter}XMVECTOR": _XMVECTOR for letter in ("", "F", "G", "H", "C")},
            **dict.fromkeys(("XMVECTORF32", "XMVectorSet"), _XMVECTOR),
            **{f"{stem}{size}": kind for size, kind in _VECTORS.items() for stem in ("XMFLOAT", "D3DXVECTOR")},
            **{f"XMLoadFloat{size}": Builtin(_load_vector) for size in _VECTORS},
            **{f"XMStoreFloat{size}": Builtin(partial(_store_vector, kind)) for size, kind in _VECTORS.items()},
            "XMLoadFloat4x4": Builtin(lambda call: _XMMATRIX.call(_pointed_at(call))),
            "XMStoreFloat4x4": Builtin(_store_matrix),
            **dict.fromkeys(("XMConvertToRadians", "D3DXToRadian"), pure(math.radians)),
            **dict.fromkeys(("XMConvertToDegrees", "D3DXToDegree"), pure(math.degrees)),
            **dict.fromkeys(("XM_PI", "D3DX_PI"), math.pi),
            "XM_2PI": math.tau,
            "XM_PIDIV2": math.pi / 2,
            "XM_PIDIV4": math.pi / 4,
            "FLOAT": FLOAT32,
            "UINT": UINT32,
            "DWORD": UINT32,
            "WORD": UINT16,
            "HRESULT": INT32,
            "S_OK": 0,
            "FAILED": returning(False),
            "SUCCEEDED": returning(True),
        }
        if has_simple_math:
            self._names |= {"Matrix": _SimpleMatrix(), **{f"Vector{size}": kind for size, kind in _VECTORS.items()}}

    def find(self, name: str) -> Any:
        name = name.removeprefix("DirectX::").removeprefix("SimpleMath::")
        if name in self._names:
            return self._names[name]
        owner, _, member = name.partition("::")
        if isinstance(kind := self._names.get(owner), StructType) and (location := kind.member(member, self._run)):
            return location.load()
        if _IRRELEVANT.fullmatch(name) and not _DESCRIPTION.fullmatch(name):
            return Irrelevant(name)
        return None

    def _xm_matrix(self, make: Maker, call: Call) -> Any:
        matrix = _XMMATRIX.made(make, call)
        self.device.note_made(matrix, call)
        return matrix

    def _d3dx_matrix(self, make: Maker, call: Call) -> Any:
        matrix = _XMMATRIX.made(make, _pointed_at(call).without_first())
        self.device.note_made(matrix, call)
        return _write(call, matrix)
