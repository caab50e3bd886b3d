"""What a shader reads in one draw: its attributes, uniforms and built-in variables."""

import re

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Points4
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.glsl.expressions import UniformPath, Value
from frustumlab.programs.machine.glsl.operators import DTYPES, converted
from frustumlab.programs.machine.glsl.shader import ParsedShader, Variable
from frustumlab.programs.machine.glsl.statements import Evaluator
from frustumlab.programs.machine.glsl.types import Shape, shape_of
from frustumlab.programs.machine.glsl.values import WHOLE, Matrix, Transformed, Vector, constant
from frustumlab.programs.machine.objects import Program, Slot
from frustumlab.programs.machine.recording import MatrixUse, Upload
from frustumlab.programs.machine.records import product_of, role_by_name, unknown_matrix
from frustumlab.programs.machine.vertices import Batch, VertexInput
from frustumlab.programs.matrix_log import MatrixRecord, Role
from frustumlab.programs.origins import NOWHERE, Unknown, Where

_STACKS_BY_NAME = {
    "gl_ModelViewProjectionMatrix": ("projection", "modelview"),
    "gl_ProjectionMatrix": ("projection",),
    "gl_ModelViewMatrix": ("modelview",),
}
_ROLES: dict[str | None, Role] = {
    "projection": "projection",
    "view-projection": "projection",
    "mvp": "projection",
    "view": "view",
    "modelview": "view",
}
_ORIGIN = (0.0, 0.0, 0.0, 1.0)


def stack_use(context: Context, mode: str, where: Where = NOWHERE) -> MatrixUse:
    top = context.stacks[mode][-1]
    top.mark_used()
    return MatrixUse(top.result, "stack", mode, where, operation=top)


def uniform_use(name: str, upload: Upload, where: Where = NOWHERE) -> MatrixUse:
    record = upload.value
    if isinstance(record, Unknown):
        record = unknown_matrix(record, upload.where, _ROLES.get(role_by_name(name), "model"))
    assert isinstance(record, MatrixRecord)
    return MatrixUse(record, "uniform", name, where, upload)


class ShaderInputs:
    """The values of a shader's inputs in one draw, and a record of which were read."""

    def __init__(self, context: Context, program: Program, shader: ParsedShader, batch: Batch, instance: int) -> None:
        self._context = context
        self._program = program
        self._shader = shader
        self._batch = batch
        self._instance = instance
        self._attributes: dict[str, Value] = {}  # kept, so that two uses of one attribute have the same source
        self.arrays: list[VertexInput] = []
        self.lacks_array = False  # whether an attribute had no enabled array
        self.unknown: Unknown | None = None  # the first value, other than a 4x4 matrix, that was not known
        self.matrices: list[MatrixUse] = []
        self.unset_uniforms: dict[str, Where] = {}

    def value_of(self, name: str, where: Where) -> Value:
        if name in self._shader.uniforms:
            return self._uniform(name, self._shader.uniforms[name], where)
        if name in self._shader.inputs or name in ("gl_Vertex", "gl_Color"):
            if name not in self._attributes:
                self._attributes[name] = self._attribute(name, where)
            return self._attributes[name]
        if name in _STACKS_BY_NAME:
            return self._matrix(*(stack_use(self._context, mode, where) for mode in _STACKS_BY_NAME[name]))
        if name == "gl_NormalMatrix":
            return Matrix(linalg.inverse(self._context.stacks["modelview"][-1].result.matrix[:3, :3]).T)
        if name == "gl_InstanceID":
            return constant(self._instance)
        if name == "gl_VertexID":
            return Vector(self._batch.elements.vertices[:, None])
        if any(re.match(rf"{re.escape(name)}[.\[]", each) for each in self._shader.uniforms):
            return UniformPath(name)
        raise ValueError(f"{name} is not known")

    def _matrix(self, *uses: MatrixUse) -> Matrix:
        self.matrices += uses
        return Matrix(product_of(use.record.matrix for use in uses), uses)

    def _attribute(self, name: str, where: Where) -> Value:
        slot: Slot = self._program.attribute_locations.get(name, name)
        shape = shape_of(self._shader.inputs[name].type if name in self._shader.inputs else "vec4")
        if shape is None:
            raise ValueError(f"the type of {name} is not known")
        if shape.columns == 1:
            values, is_per_vertex = self._array(slot)
            vector = Vector(WHOLE, Transformed(values), where) if is_per_vertex else Vector(values)
            return converted(vector.components(range(shape.rows)), shape.scalar)
        columns = [self._array(int(slot) + index) for index in range(shape.columns)]
        if self.unknown:
            return Matrix(np.eye(shape.rows, shape.columns))
        if any(is_per_vertex for _, is_per_vertex in columns):
            raise ValueError(f"the matrix {name} differs between vertices")
        matrix = np.vstack([values for values, _ in columns]).T[: shape.rows]
        if matrix.shape != (4, 4):
            return Matrix(matrix)
        return self._matrix(MatrixUse(self._context.log.record_of(matrix, where), "attribute", name, where))

    def _array(self, slot: Slot) -> tuple[Points4, bool]:
        """An attribute's values, and whether they are one for each vertex."""
        array = self._batch.input_at(slot)
        values = array.values if array else self._context.current_attributes.get(slot, _ORIGIN)
        if array is None:
            self.lacks_array = True
        elif not array.is_per_instance:
            self.arrays.append(array)
        if isinstance(values, Unknown):
            self.unknown = self.unknown or values
            return np.array([_ORIGIN]), True
        if isinstance(values, tuple):
            return np.array([values]), False
        assert array
        return (values[self._instance, None], False) if array.is_per_instance else (values, True)

    def _uniform(self, name: str, variable: Variable, where: Where) -> Value:
        shape = shape_of(variable.type)
        if shape is None:
            return UniformPath(name)
        upload = self._from_block(variable, shape) if variable.block else self._program.uniforms.get(name)
        if upload is None and variable.initial:
            return Evaluator(self._shader, self).evaluate(variable.initial)
        if upload is None and self._program.has_stray_uploads:
            upload = Upload(Unknown(f"the uniform {name}", variable.where), variable.where, 0)
        if upload is None:
            self.unset_uniforms[name] = variable.where
        if (shape.rows, shape.columns) == (4, 4):
            zero = MatrixUse(MatrixRecord(np.zeros((4, 4)), "other", variable.where), "uniform", name, where)
            return self._matrix(uniform_use(name, upload, where) if upload else zero)
        numbers = np.zeros((shape.rows, shape.columns))
        if upload and isinstance(upload.value, tuple):
            numbers = np.reshape(upload.value, numbers.shape, order="F")
        elif upload and isinstance(upload.value, Unknown):
            self.unknown = self.unknown or upload.value
            numbers = np.eye(*numbers.shape) if shape.columns > 1 else numbers + 1
        return Matrix(numbers) if shape.columns > 1 else Vector(numbers.T.astype(DTYPES[shape.scalar]))

    def _from_block(self, variable: Variable, shape: Shape) -> Upload | None:
        context = self._context
        buffer, start = context.uniform_buffers.get(self._program.block_bindings[variable.block], (None, 0))
        if buffer is None:
            return None
        if isinstance(buffer.data, Unknown):
            return Upload(buffer.data, buffer.where, context.frame)
        is_row_major = variable.is_row_major and shape.columns > 1
        start, size = start + variable.offset, 16 * (shape.rows if is_row_major else shape.columns)
        data = buffer.data[start : start + size].ljust(size, b"\0")
        stored = np.frombuffer(data, "<f4" if shape.scalar == "float" else "<i4").reshape(-1, 4)
        columns = (stored.T if is_row_major else stored)[: shape.columns, : shape.rows]
        if columns.shape == (4, 4):
            record = context.log.record_of(columns.T.astype(float), buffer.where)
            return Upload(record, buffer.where, context.frame) if columns.any() else None
        return Upload(tuple(columns.ravel().tolist()), buffer.where, context.frame)
