"""Records a draw: its vertices as a mesh, its matrices, its colour and the state that it met."""

from dataclasses import replace

import numpy as np

from frustumlab.geometry.arrays import Colors, Points3
from frustumlab.geometry.mesh import Mesh, unindexed_mesh
from frustumlab.programs.machine.call import Call, NotFollowedError
from frustumlab.programs.machine.colors import draw_color
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.misreads import note_misread_positions, past_end_remark, reads_past_end
from frustumlab.programs.machine.objects import Slot
from frustumlab.programs.machine.primitives import Elements, sequential_elements
from frustumlab.programs.machine.recording import RecordedDraw
from frustumlab.programs.machine.vertex_stage import run_vertex_stage
from frustumlab.programs.machine.vertices import Batch, VertexInput, batch_within
from frustumlab.programs.origins import Remark, Unknown, Where
from frustumlab.records.declarations import LARGEST_NUMBER

MOST_INSTANCES = 2000
_NO_MESH = Mesh([])
_MODES = {"triangles": GL.TRIANGLES, "lines": GL.LINES, "points": GL.POINTS}


def record_batch(context: Context, batch: Batch) -> None:
    if context.is_skipping:
        context.skip_draw()
        return
    for instance in range(min(batch.instances, MOST_INSTANCES)):
        context.record(_recorded(context, batch, instance))
    if batch.instances > MOST_INSTANCES:
        raise NotFollowedError(f"only its first {MOST_INSTANCES:,} instances are drawn")


def record_mesh(context: Context, mesh: Mesh | Unknown, where: Where, name: str) -> None:
    """Draws a ready mesh, or vertices that are not known."""
    inputs: dict[Slot, VertexInput] = {}
    if isinstance(mesh, Unknown):
        inputs["gl_Vertex"] = VertexInput(mesh, where)
        record_batch(context, Batch(name, where, sequential_elements(GL.TRIANGLES, 0, 3), inputs, missing_inputs=mesh))
        return
    if mesh not in context.geometry_cache:
        elements = sequential_elements(_MODES[mesh.primitive], 0, len(mesh.vertices))
        if mesh.primitive == "triangles":
            elements = Elements("triangles", np.arange(len(mesh.vertices)), mesh.faces)
        context.geometry_cache[mesh] = elements
    elements = context.geometry_cache[mesh]
    if len(elements.corners):
        positions = np.column_stack([mesh.vertices, np.ones(len(mesh.vertices))])[elements.vertices]
        record_batch(context, Batch(name, where, elements, {"gl_Vertex": VertexInput(positions, where)}))


def record_not_followed(context: Context, call: Call, text: str) -> None:
    remarks = (Remark("unchecked", text, call.where, "geometry"),)
    draw = RecordedDraw(call.name, call.where, context.frame, context.settings, _NO_MESH, ())
    context.record(replace(draw, problem="not-understood", remarks=remarks))


def _recorded(context: Context, batch: Batch, instance: int) -> RecordedDraw:
    result = run_vertex_stage(context, batch, instance)
    if result.array and (array := result.array.array):
        if not instance:
            note_misread_positions(context, batch, array)
        is_too_long = isinstance(result.array.values, Unknown) and reads_past_end(context, batch.where)
        if is_too_long and (shorter := batch_within(context, batch, array)):
            context.remark(past_end_remark(batch.where))
            batch, result = shorter, run_vertex_stage(context, shorter, instance)
    color = draw_color(context, batch, instance)
    colors, one_color = color.colors, None
    if colors is not None and len(colors) and (colors == colors[0]).all():
        one_color = "#" + colors[0].tobytes().hex()
        colors = None
    mesh: Mesh | Unknown = _NO_MESH
    problem = result.problem
    if isinstance(result.positions, Unknown):
        mesh = result.positions
    elif result.positions is not None:
        if (np.abs(result.positions) <= LARGEST_NUMBER).all():
            mesh = _mesh(context, result.positions, colors, batch.elements)
        else:
            problem = "not-finite"
    return RecordedDraw(
        batch.name,
        batch.where,
        context.frame,
        context.settings,
        mesh,
        result.chain,
        color=one_color,
        is_shaded=color.is_shaded,
        geometry_where=result.array.where if result.array else batch.where,
        layout_where=result.array.layout_where if result.array else batch.where,
        position=result.position,
        uniforms=context.program.uniforms if context.program else {},
        unset_uniforms=result.unset_uniforms,
        is_immediate=batch.is_immediate,
        problem=problem,
        polygon_sides=batch.elements.polygon_sides,
        remarks=result.remarks,
    )


def _mesh(context: Context, positions: Points3, colors: Colors | None, elements: Elements) -> Mesh:
    """The same mesh for the same vertices, so that draws and frames can be told to share it."""
    key = (
        positions.tobytes(),
        b"" if colors is None else colors.tobytes(),
        elements.primitive,
        elements.corners.tobytes(),
    )
    if key not in context.geometry_cache:
        if elements.primitive == "triangles":
            context.geometry_cache[key] = Mesh(positions, elements.corners, vertex_colors=colors)
        else:
            order = elements.corners.ravel()
            ordered_colors = None if colors is None else colors[order]
            context.geometry_cache[key] = unindexed_mesh(positions[order], ordered_colors, elements.primitive)
    mesh: Mesh = context.geometry_cache[key]
    return mesh
