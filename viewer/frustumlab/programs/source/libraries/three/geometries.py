"""BufferGeometry, its attributes, and the geometries that are built in."""

import inspect
import math
from functools import lru_cache, partial
from typing import Any, Self

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Faces, Indices, Matrix4, Points3
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript import linear_algebra as algebra
from frustumlab.programs.source.libraries.javascript.arrays import (
    ELEMENT_TYPES,
    FLOAT32_ELEMENT,
    JsArray,
    array_of,
    items_of,
)
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject, values_of
from frustumlab.programs.source.libraries.javascript.primitives import (
    NULL,
    NotKnownError,
    known,
    to_integer,
    to_number,
    to_text,
)
from frustumlab.programs.source.libraries.three import shapes
from frustumlab.programs.source.libraries.three.matrices import Box, point_in
from frustumlab.programs.source.libraries.three.vectors import matrix_of, number, numbers_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import ANY, Type
from frustumlab.programs.source.values import Call, Constant, Irrelevant, Location


class Attribute(LibraryObject):
    irrelevant_members = frozenset({"needsUpdate"})

    def __init__(self, array: Any, item_size: Any) -> None:
        super().__init__({"array": array, "itemSize": item_size})

    def rows(self) -> Points3:
        array, size = known(self.get("array")), to_integer(self.get("itemSize"))
        if not isinstance(array, JsArray) or array.element_type is ANY or size < 1:
            raise NotKnownError(Unknown("an attribute without a typed array and an item size"))
        try:
            values = np.array(array.values(), float)
        except TypeError:
            values = algebra.numbers_in(array, array.length)  # names the unknown value
        return values[: len(values) // size * size].reshape(-1, size)

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if name == "count":
            length = run.member(self.get("array"), "length", run.where).load()
            return Constant(run.operate("/", [length, self.get("itemSize")], [], run.where))
        return super().library_member(name, run)

    def js_setUsage(self, call: Call) -> Self:
        return self

    def js_clone(self, call: Call) -> "Attribute":
        return Attribute(known(self.get("array")).js_slice(call.with_arguments()), self.get("itemSize"))

    def _component(self, call: Call, axis: int) -> Location:
        return call.run.element(self.get("array"), number(call, 0) * self.get("itemSize") + axis, call.where)

    def _get(self, call: Call, axis: int) -> Any:
        return self._component(call, axis).load()

    def _set(self, call: Call, first_axis: int) -> Self:
        for offset, value in enumerate(call.arguments[1:]):
            self._component(call, first_axis + offset).store(value, call.where)
        return self

    js_getX, js_getY, js_getZ = partial(_get, axis=0), partial(_get, axis=1), partial(_get, axis=2)
    js_setX = js_setXY = js_setXYZ = partial(_set, first_axis=0)
    js_setY, js_setZ = partial(_set, first_axis=1), partial(_set, first_axis=2)


def typed_attribute(element_type: Type, call: Call) -> Attribute:
    source = call.value(0)
    if isinstance(source, int | float):
        call.run.allocate(to_integer(source))
        source = JsArray([0] * to_integer(source))
    try:
        return Attribute(array_of(items_of(source, call), call, element_type), call.value(1))
    except NotKnownError as error:
        return Attribute(error.unknown, call.value(1))


class Geometry(LibraryObject):
    """A built-in one keeps its numbers in numpy's arrays until the program asks for its attributes."""

    irrelevant_members = frozenset(
        {"computeVertexNormals", "computeTangents", "computeBoundingSphere", "dispose", "normalizeNormals"}
    )

    def __init__(self, where: Where, shape: shapes.Shape | Unknown | None = None) -> None:
        super().__init__({"userData": JsObject(), "morphAttributes": JsObject()})
        self.where = where
        self.groups: list[tuple[int, int, int]] = []  # first index, count, material
        self.draw_range: tuple[float, float] = (0, math.inf)
        self.cache: dict[object, Any] = {}  # what the renderer made of it; emptied when it may have changed
        self.is_exposed = False  # whether the program can reach its arrays
        self._vertices: Points3 | Unknown = np.zeros((0, 3))
        self._indices: Indices | None = None
        if isinstance(shape, Unknown):
            self._vertices = shape
        elif shape:
            self._vertices, self._indices = shape.vertices, shape.faces.ravel() if len(shape.faces) else None
            starts = np.cumsum([0, *shape.group_sizes]).tolist()
            self.groups = [(3 * starts[index], 3 * size, index) for index, size in enumerate(shape.group_sizes)]

    def vertices(self) -> Points3:
        if not self.is_exposed or isinstance(self._vertices, Unknown):
            vertices: Points3 = known(self._vertices)
            return vertices
        position = known(self.get("attributes").get("position"))
        rows = position.rows() if isinstance(position, Attribute) else np.zeros((0, 3))
        return np.hstack([rows, np.zeros((len(rows), 2))])[:, :3]

    def indices(self) -> Indices:
        if self.is_exposed and self.get("index") is not NULL:
            stored: Indices = known(self.get("index")).rows().ravel().astype(int)
            return stored
        return np.arange(len(self.vertices())) if self.is_exposed or self._indices is None else self._indices

    def triangles(self) -> Faces:
        indices = self.indices()
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)

    def colors(self) -> Points3 | None:
        color = self.get("attributes").get("color") if self.is_exposed else None
        try:
            return color.rows()[:, :3] if isinstance(color, Attribute) else None
        except NotKnownError:
            return None

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if name in ("attributes", "index"):
            self._expose(run)
            return self.fields[name]
        return super().library_member(name, run)

    def forget(self, unknown: Unknown) -> None:
        self._vertices = unknown
        self.cache.clear()

    def invoke(self, name: str, call: Call) -> Any:
        self.cache.clear()
        try:
            return super().invoke(name, call)
        except NotKnownError as error:
            self.forget(error.unknown)
            return self

    def js_setAttribute(self, call: Call) -> Self:
        self._expose(call.run).put(to_text(call.value(0)), call.value(1))
        if call.value(0) == "position":
            self.where = call.where
        return self

    def js_getAttribute(self, call: Call) -> Any:
        return self._expose(call.run).member(to_text(call.value(0)), call.run).load()

    def js_setIndex(self, call: Call) -> Self:
        self._expose(call.run)
        index = call.value(0)
        if isinstance(index, JsArray):
            index = typed_attribute(ELEMENT_TYPES["Uint32Array"], call.with_arguments(index, 1))
        self.put("index", index)
        return self

    def js_setFromPoints(self, call: Call) -> Self:
        points = [
            numbers_of(each, "xy" if known(each).names == "xy" else "xyz")
            for each in values_of(call.value(0), call.run)
        ]
        return self._replace_vertices(np.array([[*point, 0][:3] for point in points]).reshape(-1, 3), call.run)

    def js_setDrawRange(self, call: Call) -> None:
        self.draw_range = number(call, 0), number(call, 1)

    def js_addGroup(self, call: Call) -> None:
        self.groups.append((to_integer(call.value(0)), to_integer(call.value(1)), to_integer(call.value(2))))

    def js_clearGroups(self, call: Call) -> None:
        self.groups = []

    def js_clone(self, call: Call) -> "Geometry":
        copy = Geometry(self.where, shapes.Shape(self.vertices(), self.indices()))
        copy.groups = list(self.groups)
        return copy

    def js_toNonIndexed(self, call: Call) -> "Geometry":
        call.run.allocate(3 * len(self.indices()))
        copy = Geometry(self.where, shapes.Shape(self.vertices()[self.indices()], np.zeros((0, 3), int)))
        copy.groups = list(self.groups)
        return copy

    def js_computeBoundingBox(self, call: Call) -> None:
        self.put("boundingBox", Box().enclose(self.vertices(), call))

    def js_applyMatrix4(self, call: Call) -> Self:
        return self._transform(matrix_of(call.value(0)), call)

    def js_translate(self, call: Call) -> Self:
        return self._transform(linalg.translation(point_in(call)), call)

    def js_scale(self, call: Call) -> Self:
        return self._transform(linalg.scaling(*point_in(call)), call)

    def js_center(self, call: Call) -> Self:
        vertices = self.vertices()
        return self._transform(linalg.translation(-(vertices.min(axis=0) + vertices.max(axis=0)) / 2), call)

    def _rotate(self, call: Call, axis: str) -> Self:
        return self._transform(linalg.rotation(linalg.AXES[axis], math.degrees(number(call, 0))), call)

    js_rotateX, js_rotateY, js_rotateZ = (
        partial(_rotate, axis="X"),
        partial(_rotate, axis="Y"),
        partial(_rotate, axis="Z"),
    )

    def _transform(self, matrix: Matrix4, call: Call) -> Self:
        return self._replace_vertices(self.vertices() @ matrix[:3, :3].T + matrix[:3, 3], call.run)

    def _replace_vertices(self, vertices: Points3, run: Interpreter) -> Self:
        run.allocate(vertices.size)
        self._vertices = vertices
        if self.is_exposed:
            attributes = self.get("attributes")
            array = JsArray(vertices.ravel().tolist(), element_type=FLOAT32_ELEMENT)
            if isinstance(position := attributes.get("position"), Attribute):
                position.put("array", array)
                position.put("itemSize", 3)
            else:
                attributes.put("position", Attribute(array, 3))
        return self

    def _expose(self, run: Interpreter) -> JsObject:
        if not self.is_exposed:
            self.is_exposed = True
            is_built_in = isinstance(self._vertices, Unknown) or len(self._vertices) > 0
            self.put("attributes", JsObject({name: Irrelevant(name) for name in ("normal", "uv") if is_built_in}))
            self.put("index", NULL)
            if self._indices is not None:
                self.put("index", Attribute(JsArray(self._indices.tolist(), (), ELEMENT_TYPES["Uint32Array"]), 1))
            if isinstance(self._vertices, Unknown):
                self.get("attributes").put("position", self._vertices)
            elif is_built_in:
                self._replace_vertices(self._vertices, run)
        attributes: JsObject = self.get("attributes")
        return attributes


@lru_cache(maxsize=8)
def _shape(name: str, *numbers: float) -> shapes.Shape:
    """Programs often make the same one for each of many objects."""
    return shapes.SHAPES[name][0](*numbers)


def built_in_geometry(name: str, call: Call) -> Geometry:
    make, parameter_names = shapes.SHAPES[name]
    defaults = [each.default for each in inspect.signature(make).parameters.values()]
    if name == "Box":
        defaults = [1] * 6
    values = [default if call.value(index) is None else call.value(index) for index, default in enumerate(defaults)]
    try:
        shape = _shape(name, *map(to_number, values))
        call.run.allocate(shape.vertices.size)
        geometry = Geometry(call.where, shape)
    except NotKnownError as error:
        geometry = Geometry(call.where, error.unknown)
    geometry.put("parameters", LibraryObject(dict(zip(parameter_names.split(), values, strict=False))))
    geometry.put("type", f"{name}Geometry")
    return geometry


def lathe_geometry(call: Call) -> Geometry:
    profile = np.array([numbers_of(point, "xy") for point in values_of(call.value(0), call.run)])
    return Geometry(call.where, shapes.lathe(profile, *map(to_number, call.arguments[1:4])))


def edges_geometry(least_degrees: float | None, call: Call) -> Geometry:
    """The ends of the edges at which the surface ends, or bends by more than an angle; with None, of all edges."""
    source = known(call.value(0))
    if not isinstance(source, Geometry):
        raise NotUnderstoodError("the edges of something that is no geometry")
    try:
        triangles = source.vertices()[source.triangles()]
    except NotKnownError as error:
        return Geometry(call.where, error.unknown)
    call.run.allocate(triangles.size * 4)
    points, corners = np.unique(triangles.reshape(-1, 3).round(6) + 0.0, axis=0, return_inverse=True)
    corners = corners.reshape(-1, 3)
    ends = np.sort(np.dstack([corners, np.roll(corners, -1, axis=1)]).reshape(-1, 2), axis=1)
    edges, which, counts = np.unique(ends, axis=0, return_inverse=True, return_counts=True)
    if least_degrees is not None:
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        sums = np.zeros((len(edges), 3))
        np.add.at(sums, which.ravel(), np.repeat(normals / np.linalg.norm(normals, axis=1, keepdims=True), 3, axis=0))
        cosines = np.sum(sums**2, axis=1) / 2 - 1  # |a + b|² = 2 + 2 a·b
        edges = edges[(counts != 2) | (cosines <= math.cos(math.radians(number(call, 1, least_degrees))))]
    return Geometry(call.where, shapes.Shape(points[edges.ravel()], np.zeros((0, 3), int)))
