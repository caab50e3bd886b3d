"""How one draw's vertices get to clip space: by the matrix stacks, by a shader, or by a shader that was not seen."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from frustumlab.geometry.arrays import Points3, Points4
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.glsl.shader import ParsedShader
from frustumlab.programs.machine.glsl.statements import Evaluator
from frustumlab.programs.machine.glsl.syntax import UnreadableError
from frustumlab.programs.machine.glsl.values import Transformed, Vector, as_final_position, made_in_shader
from frustumlab.programs.machine.objects import Program
from frustumlab.programs.machine.recording import MatrixUse, Problem, ShaderPosition, Upload
from frustumlab.programs.machine.records import NamedRole, is_affine, role_by_name
from frustumlab.programs.machine.shader_inputs import ShaderInputs, stack_use, uniform_use
from frustumlab.programs.machine.vertices import Batch, VertexInput
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Remark, Unknown, Where

# The uniforms that a shader that was not seen is taken to multiply: the first of these sets whose first one is there.
_USUAL_CHAINS: list[tuple[NamedRole, ...]] = [
    ("mvp",),
    ("view-projection", "model"),
    ("projection", "modelview"),
    ("projection", "view", "model"),
]


@dataclass(frozen=True, eq=False)
class VertexResult:
    positions: Points3 | Unknown | None = None  # None if there is a problem
    chain: tuple[MatrixUse, ...] = ()
    array: VertexInput | None = None  # that the positions come from
    position: ShaderPosition | None = None
    unset_uniforms: Mapping[str, Where] = field(default_factory=dict)
    problem: Problem | None = None
    remarks: tuple[Remark, ...] = ()


def run_vertex_stage(context: Context, batch: Batch, instance: int) -> VertexResult:
    program = context.program
    if program is None or program.vertex is None:
        is_legacy = context.window.profile == "compatibility" or "gl_Vertex" in batch.inputs
        if not (context.has_fixed_function and is_legacy):
            return VertexResult(problem="no-program")
        chain = stack_use(context, "projection"), stack_use(context, "modelview")
        return _from_array(batch.input_at("gl_Vertex"), chain)
    if isinstance(program.vertex, Unknown):
        return _by_names(program, program.vertex, batch)
    try:
        return _by_shader(context, program, program.vertex, batch, instance)
    except UnreadableError as error:
        remark = Remark("unchecked", f"The vertex shader was not followed: {error}.", error.where, "flow")
        return VertexResult(problem="not-understood", remarks=(remark,))


def _from_array(array: VertexInput | None, chain: tuple[MatrixUse, ...]) -> VertexResult:
    if array is None or array.is_per_instance:
        return VertexResult(None, chain, problem="no-positions")
    if isinstance(array.values, Unknown):
        return VertexResult(array.values, chain, array)
    if (array.values[:, 3] <= 0).any():
        remark = Remark("unchecked", "Vertices whose w is not positive are not drawn.", array.where, "geometry")
        return VertexResult(None, chain, array, problem="not-understood", remarks=(remark,))
    return VertexResult(array.values[:, :3] / array.values[:, 3:], chain, array)


def _by_shader(context: Context, program: Program, shader: ParsedShader, batch: Batch, instance: int) -> VertexResult:
    if shader.error:
        raise UnreadableError(str(shader.error), shader.error.where)
    if program.other_stage:
        raise UnreadableError("a geometry or tessellation shader comes after it", program.other_stage)
    inputs = ShaderInputs(context, program, shader, batch, instance)
    evaluator = Evaluator(shader, inputs)
    value = evaluator.output("gl_Position", shader.position_slice[0])
    where = evaluator.position_where or shader.where
    if not isinstance(value, Vector) or value.size != 4:
        raise UnreadableError("it does not set gl_Position to a vec4", where)
    final = as_final_position(value)
    array = inputs.arrays[0] if inputs.arrays else None
    result = VertexResult(inputs.unknown, final.chain, array, replace(final.notes, where=where), inputs.unset_uniforms)
    if inputs.unknown:
        return result
    if inputs.lacks_array and array is None:
        return replace(result, problem="no-positions")
    final = _with_unit_w(final, array, where)
    kept = {(use.name, use.source) for use in final.chain + final.notes.written_chain}
    lost = [use for use in inputs.matrices if (use.name, use.source) not in kept]
    remarks = tuple(remark for use in lost for leaf in use.record.leaves() for remark in leaf.assumptions)
    if final.notes.w is None or any(not is_affine(use.record.matrix) for use in lost):
        text = "gl_Position is not a product of matrices, so it was worked out for each vertex."
        remarks += (Remark("assumed", text, where, "projection"),)
    positions = np.broadcast_to(final.base[:, :3], (len(batch.elements.vertices), 3))
    return replace(result, positions=positions, chain=final.chain, remarks=remarks)


def _with_unit_w(final: Transformed, array: VertexInput | None, where: Where) -> Transformed:
    """The same positions from a base with w = 1, since a mesh has no w."""
    if final.has_unit_w:
        return final
    notes = replace(final.notes, w=None)
    if array and not isinstance(array.values, Unknown) and (matrix := _fitted(array.values, final.base)) is not None:
        return Transformed(array.values, (*final.chain, made_in_shader(matrix, "arithmetic", where)), notes)
    if not (final.base[:, 3] > 0).all():
        raise UnreadableError("its w is not from a matrix, and not always positive", where)
    return Transformed(final.base / final.base[:, 3:], final.chain, notes)


def _fitted(given: Points4, made: Points4) -> Points4 | None:
    """The one matrix that takes each given point to the made one, if there is one."""
    if given.shape != made.shape or not np.isfinite([given, made]).all() or (given[:, 3] != 1).any():
        return None
    solution, _, rank, _ = np.linalg.lstsq(given, made, rcond=None)
    return solution.T.round(12) if rank == 4 and len(given) > 4 and np.allclose(given @ solution, made) else None


def usual_chain(uniforms: Mapping[str, Upload], where: Where) -> tuple[tuple[MatrixUse, ...], list[str]]:
    """For a shader that was not seen: the matrices that it was given in their usual order, and the names of those."""
    uploads = {name: each for name, each in uniforms.items() if each.is_4x4 and role_by_name(name) != "other"}
    names = {role_of_upload(name, upload): name for name, upload in uploads.items()}
    roles = next((chain for chain in _USUAL_CHAINS if chain[0] in names), ("modelview", "view", "model"))
    if roles == ("projection", "modelview") and "modelview" not in names:
        roles = _USUAL_CHAINS[-1]
    given = [names[role] for role in roles if role in names]
    chain = [uniform_use(name, uploads[name]) for name in given]
    # The shader may have matrices of its own that are set somewhere that was not seen.
    for role in ("view", "projection"):
        if {role, "mvp", "view-projection", *(["modelview"] if role == "view" else [])}.isdisjoint(names):
            missing = Upload(Unknown(f"the shader's {role}", where), where, 0)
            chain.insert(int(role == "view" and "projection" in names), uniform_use(role, missing))
    return tuple(chain), given


def _by_names(program: Program, shader: Unknown, batch: Batch) -> VertexResult:
    chain, names = usual_chain(program.uniforms, shader.where)
    product = " * ".join([*names, "position"])
    remark = Remark(
        "assumed", f"The vertex shader was not seen, and is taken to compute {product}.", shader.where, "flow"
    )
    slots = [slot for name, slot in program.attribute_locations.items() if re.search("pos|vert", name, re.IGNORECASE)]
    array = batch.input_at(slots[0] if slots else 0) or VertexInput(Unknown("the positions", batch.where), batch.where)
    result = _from_array(array, chain)
    return replace(result, remarks=(remark, *result.remarks))


def role_of_upload(name: str, upload: Upload) -> NamedRole:
    """What a uniform holds: by its name, or else by how the matrix was made."""
    named, record = role_by_name(name), upload.value
    if not isinstance(record, MatrixRecord):
        return named or "mvp"
    roles = [leaf.role for leaf in record.leaves()]
    is_projecting = "projection" in roles or not is_affine(record.matrix)
    if named and not (named == "model" and "projection" in roles):
        return named
    if is_projecting:
        return "projection" if roles == ["projection"] else "mvp"
    return "view" if "view" in roles else "model"
