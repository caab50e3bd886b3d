"""Cameras, whose projection changes only when updateProjectionMatrix is called, and the controls that aim them."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from frustumlab.camera.poses import LookAt
from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.matrix_log import Argument, MatrixRecord
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript import linear_algebra as algebra
from frustumlab.programs.source.libraries.javascript.objects import LibraryObject
from frustumlab.programs.source.libraries.javascript.primitives import (
    NotKnownError,
    known,
    number_or_unknown,
    to_number,
)
from frustumlab.programs.source.libraries.three.materials import field_where
from frustumlab.programs.source.libraries.three.matrices import Matrix
from frustumlab.programs.source.libraries.three.scene_graph import Object3D
from frustumlab.programs.source.libraries.three.vectors import Vector3, matrix_of, numbers_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.runs import StaleProjection
from frustumlab.programs.source.values import Call, Constant, Irrelevant, Location

_PARAMETERS: dict[str, dict[str, float]] = {
    "Camera": {},
    "PerspectiveCamera": {"fov": 50, "aspect": 1, "near": 0.1, "far": 2000},
    "OrthographicCamera": {"left": -1, "right": 1, "top": 1, "bottom": -1, "near": 0.1, "far": 2000},
}


class Camera(Object3D):
    looks_down_minus_z = True

    def __init__(self, call: Call, kind: str = "Camera") -> None:
        super().__init__(call, kind)
        self._run = call.run
        self._maker = call.name
        self._used: dict[str, Any] = {}  # the fields that the projection was made from
        self._record: MatrixRecord | None = None
        self.put("zoom", 1)
        self.put("projectionMatrix", Matrix())
        for index, (name, default) in enumerate(_PARAMETERS[kind].items()):
            self.put(name, default if call.value(index) is None else call.value(index), call.where_of(index))
        if kind != "Camera":
            self._update_projection(call)

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if name == "matrixWorldInverse":
            return Constant(self.computed_matrix(self._view, run))
        if name == "projectionMatrixInverse":
            return Constant(
                Matrix()
                .invoke("copy", Call(run, name, run.where, [self.get("projectionMatrix")]))
                .invoke("invert", Call(run, name, run.where))
            )
        return super().library_member(name, run)

    def blank_copy(self, call: Call) -> Object3D:
        return type(self)(call.with_arguments(*map(self.get, _PARAMETERS[self.kind])), self.kind)

    def js_clone(self, call: Call) -> Object3D:
        copy = super().js_clone(call)
        copy.put("projectionMatrix", self.get("projectionMatrix").js_clone(call))
        return copy

    def js_updateProjectionMatrix(self, call: Call) -> None:
        """The projection's place is that of the last assignment to one of its fields, or else of the camera."""
        changed = self._changed_fields()
        where = self._record.where if self._record else self.where
        self._update_projection(
            replace(call, name=self._maker, where=self._where_of(changed[-1]) if changed else where)
        )

    def world_to_clip(self) -> Matrix4:
        return matrix_of(self.get("projectionMatrix")) @ self._view()

    def projection_record(self, run: Interpreter) -> MatrixRecord:
        holder = self.get("projectionMatrix")
        matrix = matrix_of(holder)
        if self._record is None or not np.array_equal(matrix, self._record.matrix, equal_nan=True):
            return run.log.record_of(matrix, holder.changed_at or self.where)
        for name in self._changed_fields():
            where = self._where_of(name)
            run.stale_projections[where] = StaleProjection(name, to_number(self.get(name)), self._used[name], where)
        return self._record

    def view_record(self, run: Interpreter) -> MatrixRecord:
        """It is given as an eye and a target if the camera still looks at its last target, or was never turned."""
        matrix, eye = self._view(), self.world_matrix(run)[:3, 3]
        up = numbers_of(self.get("up"))
        target, target_where = self.looked_at or (eye - (0, 0, 1), self.where)
        record = MatrixRecord(matrix, "view", self.last_placed_at(), self._maker)
        if np.allclose(linalg.look_at(eye, target, up), matrix, atol=1e-9):
            vectors = {
                "eye": linalg.as_vector(eye, 15),
                "target": linalg.as_vector(target, 15),
                "up": linalg.as_vector(up, 15),
            }
            wheres = {"eye": self.position.changed_at, "target": target_where, "up": self.up.changed_at}
            arguments = {name: Argument(vectors[name], wheres[name] or self.where) for name in vectors}
            given = LookAt(eye=vectors["eye"], target=vectors["target"], up=vectors["up"])
            record = replace(record, arguments=arguments, given=given)
        return run.log.add(record)

    def _view(self) -> Matrix4:
        return linalg.inverse(self.world_matrix(self._run))

    def _where_of(self, name: str) -> Where:
        return field_where(self, name) or self.where

    def _changed_fields(self) -> list[str]:
        pairs = {name: (used, number_or_unknown(self.get(name))) for name, used in self._used.items()}
        return [
            name
            for name, pair in pairs.items()
            if not any(isinstance(each, Unknown) for each in pair) and abs(pair[0] - pair[1]) > 0
        ]

    def _update_projection(self, call: Call) -> None:
        self._used = {name: number_or_unknown(self.get(name)) for name in (*_PARAMETERS[self.kind], "zoom")}
        arguments = {name: Argument(value, self._where_of(name)) for name, value in self._used.items()}
        try:
            zoom = to_number(arguments.pop("zoom").value)
            if zoom != 1:
                arguments |= self._zoomed(np.float64(zoom))
            if self.kind == "PerspectiveCamera":
                matrix = makers.perspective(call, *arguments.values(), is_in_degrees=True)
            else:
                matrix = makers.orthographic(call, arguments)
        except NotKnownError as error:
            matrix = error.unknown
        self._record = None if isinstance(matrix, Unknown) else call.run.log.record_of(matrix)
        self.get("projectionMatrix").assign(matrix, call.where)

    def _zoomed(self, zoom: np.float64) -> dict[str, Argument]:
        """Arguments that have no text of their own, since they are worked out from two fields."""
        where = Where(self.where.file, self._where_of("zoom").line)
        if self.kind == "PerspectiveCamera":
            half = np.arctan(np.tan(np.radians(known(self._used["fov"])) / 2) / zoom)
            return {"fov": Argument(math.degrees(2 * half), where)}
        zoomed: dict[str, Argument] = {}
        for pair in (("left", "right"), ("top", "bottom")):
            middle = sum(known(self._used[name]) for name in pair) / 2
            zoomed |= {name: Argument(float(middle + (self._used[name] - middle) / zoom), where) for name in pair}
        return zoomed


class PerspectiveCamera(Camera):
    pass


class OrthographicCamera(Camera):
    pass


class OrbitControls(LibraryObject):
    """With no input, an update keeps the camera within its limits and aims it at the target."""

    def __init__(self, call: Call) -> None:
        limits = {"minDistance": 0, "maxDistance": math.inf, "minPolarAngle": 0, "maxPolarAngle": math.pi}
        super().__init__({"object": call.value(0), "target": Vector3(), **limits})
        self.js_update(call)

    def absent(self, name: str, run: Interpreter) -> Any:
        return Irrelevant(name)

    def js_update(self, call: Call) -> bool:
        camera = known(self.get("object"))
        if not isinstance(camera, Object3D):
            raise NotUnderstoodError("a control of something that is no camera")
        target = numbers_of(self.get("target"))
        to_y_up = algebra.composed(
            quaternions.between(linalg.unit_or_zero(numbers_of(camera.get("up"))), np.eye(3)[1])
        )[:3, :3]
        offset = to_y_up @ (camera.position.numbers() - target)
        radius = float(np.linalg.norm(offset))
        polar = float(np.arccos(np.clip(offset[1] / radius, -1, 1))) if radius else 0.0
        kept_radius = self._within(radius, "Distance")
        kept_polar = min(max(self._within(polar, "PolarAngle"), 1e-6), math.pi - 1e-6)
        if not np.allclose((kept_radius, kept_polar), (radius, polar), rtol=0, atol=1e-7):
            coordinates = call.with_arguments(kept_radius, kept_polar, math.atan2(offset[0], offset[2]))
            camera.position.assign(
                target + to_y_up.T @ Vector3().js_setFromSphericalCoords(coordinates).numbers(), call
            )
        camera.look_at(target, call.with_arguments())
        camera.looked_at = target, self.get("target").changed_at or call.where
        return False

    def _within(self, value: float, limit: str) -> float:
        return max(to_number(self.get(f"min{limit}")), min(value, to_number(self.get(f"max{limit}"))))
