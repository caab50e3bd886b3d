"""Object3D, and the objects that are drawn."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Self

import numpy as np

from frustumlab.geometry import linalg, quaternions
from frustumlab.geometry.arrays import Floats, Matrix4, Points3
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript import linear_algebra as algebra
from frustumlab.programs.source.libraries.javascript.arrays import JsArray
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject
from frustumlab.programs.source.libraries.javascript.primitives import NULL, NotKnownError, known, to_integer
from frustumlab.programs.source.libraries.three.geometries import Geometry
from frustumlab.programs.source.libraries.three.materials import Material
from frustumlab.programs.source.libraries.three.matrices import Matrix, decomposed, facing, point_in
from frustumlab.programs.source.libraries.three.vectors import Euler, Quaternion, Vector3, matrix_of, number, numbers_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Accessor, Call, Constant, Irrelevant, Location

_KINDS = ("Mesh", "Line", "Points", "Camera", "PerspectiveCamera", "OrthographicCamera", "Light", "Group", "Scene")


class Layers(LibraryObject):
    def __init__(self) -> None:
        super().__init__({"mask": 1})

    def js_set(self, call: Call) -> None:
        self.put("mask", _bit(call))

    def js_enable(self, call: Call) -> None:
        self.put("mask", self.get("mask") | _bit(call))

    def js_disable(self, call: Call) -> None:
        self.put("mask", self.get("mask") & ~_bit(call))

    def js_enableAll(self, call: Call) -> None:
        self.put("mask", -1)


def _bit(call: Call) -> int:
    return 1 << (to_integer(call.value(0)) & 31)


class Object3D(LibraryObject):
    irrelevant_members = frozenset(
        {"castShadow", "receiveShadow", "addEventListener", "dispose", "computeLineDistances"}
    )
    looks_down_minus_z = False

    def __init__(self, call: Call, kind: str = "Object3D") -> None:
        self.where = call.where
        self.kind = kind
        self.position, self.scale, self.up = Vector3(), Vector3.of([1, 1, 1]), Vector3.of([0, 1, 0])
        self.rotation, self.quaternion = Euler(), Quaternion()
        self.rotation.on_change = self._follow_rotation
        self.quaternion.on_change = self._follow_quaternion
        self.children = JsArray()
        self.parent: Object3D | None = None
        self.matrix = Matrix()
        self.looked_at: tuple[Floats, Where] | None = None  # the last target of lookAt, and that call's arguments
        fields = {"name": "", "type": kind, "visible": True, "renderOrder": 0, "matrixAutoUpdate": True}
        super().__init__({**fields, "userData": JsObject(), "layers": Layers(), "matrix": self.matrix, "up": self.up})
        call.run.allocate(200)

    def local_matrix(self, run: Interpreter) -> Matrix4:
        if run.truth(self.get("matrixAutoUpdate")) is False:
            return matrix_of(self.get("matrix"))
        return self._composed()

    def world_matrix(self, run: Interpreter) -> Matrix4:
        return self.parent.world_matrix(run) @ self.local_matrix(run) if self.parent else self.local_matrix(run)

    def last_placed_at(self) -> Where:
        """The text that last gave it its position; or else its rotation, or that made it."""
        if any(value != value for value in self.quaternion.values):  # NaN, so the rotation is to blame
            return self.quaternion.changed_at or self.where
        return self.matrix.changed_at or self.position.changed_at or self.quaternion.changed_at or self.where

    def child_objects(self) -> list["Object3D"]:
        return [child for child in self.children.values() if isinstance(child, Object3D)]

    def descendants(self, run: Interpreter) -> Iterator["Object3D"]:
        """Itself, and then all the objects below it."""
        run.step(self.where)
        yield self
        for child in self.child_objects():
            yield from child.descendants(run)

    def box_corners(self, run: Interpreter) -> Points3:
        """The corners of the box of each geometry in it, in world space."""
        corners = [np.zeros((0, 3))]
        for each in self.descendants(run):
            if isinstance(each, Drawable) and len(vertices := known(each.get("geometry")).vertices()):
                bounds = np.array([vertices.min(axis=0), vertices.max(axis=0)])
                corners.append(linalg.project(each.world_matrix(run), linalg.box_corners(bounds)))
        return np.vstack(corners)

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        parts = {"position": self.position, "scale": self.scale, "rotation": self.rotation}
        if name in parts or name == "quaternion":
            text = f"An object's {name} cannot be replaced, so this does not take effect. Use {name}.copy()."
            part = parts.get(name, self.quaternion)
            return Accessor(lambda: part, lambda value, where: run.leave_unchecked(text, where, "model"))
        if name in ("children", "parent"):
            return Constant(self.children if name == "children" else self.parent or NULL)
        if name == "matrixWorld":
            return Constant(self.computed_matrix(partial(self.world_matrix, run), run))
        if name.startswith("is") and name[2:] in (*_KINDS, "Object3D"):
            return Constant(name[2:] in self.kind or name == "isObject3D")
        if name in ("material", "geometry"):
            return Accessor(lambda: None, lambda value, where: self.put(name, value, where))
        return super().library_member(name, run)

    def computed_matrix(self, compute: Any, run: Interpreter) -> Matrix:
        """A matrix that is always up to date here, so that changing it has no effect."""
        try:
            return _ComputedMatrix(compute(), run.where)
        except NotKnownError as error:
            return _ComputedMatrix(error.unknown, run.where)

    def look_at(self, target: Floats, call: Call) -> None:
        position, up = self.world_matrix(call.run)[:3, 3], numbers_of(self.get("up"))
        rotation = facing(position, target, up) if self.looks_down_minus_z else facing(target, position, up)
        if self.parent:
            parent = self.parent.world_matrix(call.run)
            rotation = (parent[:3, :3] / algebra.scale_of(parent)).T @ rotation[:3, :3]
        self.quaternion.assign(quaternions.from_matrix(rotation), call)
        self.looked_at = target, call.where_of(0) if len(call.wheres) == 1 else call.where

    def js_add(self, call: Call) -> Self:
        for index, child in enumerate(call.arguments):
            if isinstance(child, Unknown):
                child = unknown_model(child, call)
            if isinstance(child, Object3D) and child is not self:
                child.js_removeFromParent(call)
                child.parent = self
                self.children.append(child, call.where)
            elif not isinstance(child, Irrelevant):
                call.run.leave_unchecked("This is no Object3D, so three.js does not add it.", call.where_of(index))
        return self

    def js_attach(self, call: Call) -> Self:
        child = known(call.value(0))
        child.place(linalg.inverse(self.world_matrix(call.run)) @ child.world_matrix(call.run), call)
        return self.js_add(call)

    def js_remove(self, call: Call) -> Self:
        for child in call.arguments:
            if isinstance(known(child), Object3D) and child.parent is self:
                child.js_removeFromParent(call)
        return self

    def js_removeFromParent(self, call: Call) -> Self:
        if self.parent:
            siblings = self.parent.children.block.slots
            siblings[:] = [each for each in siblings if each is not self]
            self.parent = None
        return self

    def js_clear(self, call: Call) -> Self:
        return self.js_remove(call.with_arguments(*self.child_objects()))

    def js_traverse(self, call: Call) -> None:
        for each in list(self.descendants(call.run)):
            call.run.call_back(call.value(0), call.where, each)

    def js_getObjectByName(self, call: Call) -> Any:
        everything = list(self.descendants(call.run))
        otherwise = (
            Unknown("a part of a model", call.where) if any(each.kind == "Model" for each in everything) else None
        )
        return next((each for each in everything if each.get("name") == known(call.value(0))), otherwise)

    def js_clone(self, call: Call) -> "Object3D":
        copy = self.blank_copy(call)
        copy.prototype = self.prototype
        copy.fields |= JsObject(
            {name: self.get(name) for name in self.fields if name not in ("matrix", "up", "layers")}
        ).fields
        copy.rotation.js_copy(call.with_arguments(self.rotation))
        for mine, its in ((self.position, copy.position), (self.scale, copy.scale), (self.up, copy.up)):
            its.values = list(mine.values)
        copy.matrix.invoke("copy", call.with_arguments(self.get("matrix"))).changed_at = None
        if call.value(0) is not False:
            copy.js_add(call.with_arguments(*(child.js_clone(call) for child in self.child_objects())))
        return copy

    def blank_copy(self, call: Call) -> "Object3D":
        return type(self)(call.with_arguments(), self.kind)

    def js_lookAt(self, call: Call) -> None:
        try:
            self.look_at(point_in(call), call)
        except NotKnownError as error:
            self.quaternion.forget(error.unknown)

    def js_rotateOnAxis(self, call: Call) -> Self:
        self.quaternion.invoke("multiply", call.with_arguments(Quaternion().invoke("setFromAxisAngle", call)))
        return self

    def js_rotateOnWorldAxis(self, call: Call) -> Self:
        self.quaternion.invoke("premultiply", call.with_arguments(Quaternion().invoke("setFromAxisAngle", call)))
        return self

    def js_translateOnAxis(self, call: Call) -> Self:
        direction = Vector3().invoke("copy", call).invoke("applyQuaternion", call.with_arguments(self.quaternion))
        self.position.invoke("addScaledVector", call.with_arguments(direction, call.value(1)))
        return self

    def _rotate(self, call: Call, axis: str) -> Self:
        return self.js_rotateOnAxis(call.with_arguments(Vector3.of(linalg.AXES[axis]), call.value(0)))

    def _translate(self, call: Call, axis: str) -> Self:
        return self.js_translateOnAxis(call.with_arguments(Vector3.of(linalg.AXES[axis]), call.value(0)))

    js_rotateX, js_translateX = partial(_rotate, axis="X"), partial(_translate, axis="X")
    js_rotateY, js_translateY = partial(_rotate, axis="Y"), partial(_translate, axis="Y")
    js_rotateZ, js_translateZ = partial(_rotate, axis="Z"), partial(_translate, axis="Z")

    def js_setRotationFromAxisAngle(self, call: Call) -> None:
        self.quaternion.invoke("setFromAxisAngle", call)

    def js_setRotationFromEuler(self, call: Call) -> None:
        self.quaternion.invoke("setFromEuler", call)

    def js_applyQuaternion(self, call: Call) -> Self:
        self.quaternion.invoke("premultiply", call)
        return self

    def js_applyMatrix4(self, call: Call) -> None:
        self.place(matrix_of(call.value(0)) @ self.local_matrix(call.run), call)

    def place(self, matrix: Matrix4, call: Call) -> None:
        for part, numbers in zip((self.position, self.quaternion, self.scale), decomposed(matrix), strict=True):
            part.assign(numbers, call)
        self.matrix.assign(matrix, call.where).changed_at = None

    def js_updateMatrix(self, call: Call) -> None:
        self.matrix.invoke("compose", call.with_arguments(self.position, self.quaternion, self.scale)).changed_at = None

    def js_updateMatrixWorld(self, call: Call) -> None:
        if call.run.truth(self.get("matrixAutoUpdate")) is True:
            self.js_updateMatrix(call)

    js_updateWorldMatrix = js_updateMatrixWorld

    def js_getWorldPosition(self, call: Call) -> Any:
        return call.value(0).assign(self.world_matrix(call.run)[:3, 3], call)

    def js_getWorldQuaternion(self, call: Call) -> Any:
        return call.value(0).assign(decomposed(self.world_matrix(call.run))[1], call)

    def js_getWorldDirection(self, call: Call) -> Any:
        direction = linalg.unit_or_zero(self.world_matrix(call.run)[:3, 2])
        return call.value(0).assign(-direction if self.looks_down_minus_z else direction, call)

    def js_localToWorld(self, call: Call) -> Any:
        return call.value(0).assign(
            algebra.transformed_point(self.world_matrix(call.run), numbers_of(call.value(0))), call
        )

    def js_worldToLocal(self, call: Call) -> Any:
        world_to_local = linalg.inverse(self.world_matrix(call.run))
        return call.value(0).assign(algebra.transformed_point(world_to_local, numbers_of(call.value(0))), call)

    def _composed(self) -> Matrix4:
        return algebra.composed(self.quaternion.numbers(), self.position.numbers(), self.scale.numbers())

    def _follow_rotation(self) -> None:
        try:
            self.quaternion.values = self.rotation.quaternion().tolist()
        except NotKnownError as error:
            self.quaternion.values = [error.unknown] * 4
        self.quaternion.changed_at = self.rotation.changed_at

    def _follow_quaternion(self) -> None:
        try:
            rotation = algebra.composed(self.quaternion.numbers())
            self.rotation.values = quaternions.euler_angles(rotation, known(self.rotation.order)).tolist()
        except NotKnownError as error:
            self.rotation.values = [error.unknown] * 3


class _ComputedMatrix(Matrix):
    def __init__(self, matrix: Matrix4 | Unknown, where: Where) -> None:
        super().__init__()
        self.assign(matrix, where)

    def invoke(self, name: str, call: Call) -> Any:
        if name not in ("clone", "toArray", "decompose", "determinant"):
            call.run.leave_unchecked(
                "A change to a matrix that three.js works out is not followed.", call.where, "model"
            )
        return super().invoke(name, call)


class Group(Object3D):
    pass


class Scene(Object3D):
    irrelevant_members = Object3D.irrelevant_members | {"fog", "environment", "background"}


class Light(Object3D):
    looks_down_minus_z = True

    def absent(self, name: str, run: Interpreter) -> Any:
        return Irrelevant(name)


class Drawable(Object3D):
    """A mesh, a line or points, by its kind."""

    def __init__(self, call: Call, kind: str = "Mesh") -> None:
        super().__init__(call, kind)
        self.put("geometry", call.value(0) or Geometry(call.where))
        self.put("material", call.value(1) or Material("MeshBasicMaterial", call.with_arguments()))

    def instance_matrices(self) -> list[Matrix4]:
        return [np.eye(4)]


class Mesh(Drawable):
    pass


class Line(Drawable):
    pass


class Points(Drawable):
    pass


class InstancedMesh(Mesh):
    irrelevant_members = Object3D.irrelevant_members | {"setColorAt", "instanceColor", "computeBoundingSphere"}

    def __init__(self, call: Call, kind: str = "InstancedMesh") -> None:
        super().__init__(call, kind)
        call.run.allocate(16 * to_integer(call.value(2)))
        self._matrices = [np.eye(4)] * to_integer(call.value(2))
        self.put("count", call.value(2))
        self.put("instanceMatrix", LibraryObject({"setUsage": Irrelevant("setUsage")}))

    def instance_matrices(self) -> list[Matrix4]:
        return self._matrices[: to_integer(self.get("count"))]

    def blank_copy(self, call: Call) -> Object3D:
        raise NotUnderstoodError("a copy of an InstancedMesh")

    def js_setMatrixAt(self, call: Call) -> None:
        if 0 <= number(call, 0) < len(self._matrices):
            self._matrices[to_integer(call.value(0))] = matrix_of(call.value(1))

    def js_getMatrixAt(self, call: Call) -> None:
        call.value(1).assign(self._matrices[to_integer(call.value(0))], call.where)


def unknown_model(unknown: Unknown, call: Call) -> Drawable:
    return Drawable(call.with_arguments(Geometry(call.where, unknown)), "Model")
