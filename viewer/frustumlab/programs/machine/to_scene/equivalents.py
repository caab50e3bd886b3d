"""State that a scene has no key for, turned into something that gives the same pixels, or else reported."""

import math
from dataclasses import replace

import numpy as np

from frustumlab.analysis.precision import has_valid_depth_range, safe_gap
from frustumlab.camera.lens import read_lens
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.image_size import Size, overlap
from frustumlab.geometry.mesh import unindexed_mesh
from frustumlab.programs.machine.primitives import polygon_outlines
from frustumlab.programs.machine.recording import RecordedClear
from frustumlab.programs.machine.to_scene.items import Event, Item
from frustumlab.programs.origins import Remark
from frustumlab.records.declarations import LARGEST_NUMBER

_NOT_MODELLED = {
    "stencil_test": "The stencil test",
    "depth_clamp": "GL_DEPTH_CLAMP",
    **{f"clip_plane_{index}": f"Clip plane {index}" for index in range(6)},
}


def with_equivalents(item: Item, window: Size, depth_bits: int) -> Item:
    for key, name in _NOT_MODELLED.items():
        if item.get(key):
            item = _with_unchecked(item, key, f"{name} is left out of the picture.")
    if item.get("depth_range") != (0, 1):
        item = _with_unchecked(item, "depth_range", "glDepthRange is left out of the picture.")
    if item.get("rasterizer_discard"):
        item = item.hidden("no-color")
    if item.mesh.primitive == "triangles":
        if item.get("cull_enabled") and item.get("cull_face") == "both":
            item = item.hidden("all-culled")
        item = _with_polygon_mode(item, depth_bits)
    if item.get("scissor_test") and item.get("scissor_box"):
        item = _with_scissor(item, window)
    if not (np.abs([item.projection, item.view, item.model]) <= LARGEST_NUMBER).all():
        item = item.hidden("not-finite")
    return item


def with_backdrops_first(events: list[Event]) -> list[Event]:
    """A draw at z = w shows only where nothing else does, so it is drawn first, and untested, instead."""
    result: list[Event] = []
    start = 0
    for event in events:
        if isinstance(event, RecordedClear) or not (event.draw.position and event.draw.position.is_at_far_plane):
            result.append(event)
            start = len(result) if isinstance(event, RecordedClear) else start
        elif not event.state.depth_test or event.state.depth_func == "always":
            result.append(_as_backdrop(event, is_seen=True))
        else:
            is_seen = event.state.depth_func in ("equal", "lequal", "gequal")
            result.insert(start, _as_backdrop(event, is_seen=is_seen))
            start += 1
    return result


def with_color_masks(events: list[Event], background: str) -> list[Event]:
    """A draw that writes only depth is left out if it is drawn again later, and else has the background's colour."""
    masked = {each for each in events if isinstance(each, Item) and not any(each.get("color_mask")[:3])}
    if not masked:
        return events
    colored = {_geometry_key(each) for each in events if isinstance(each, Item) and each not in masked}
    prepared = {_geometry_key(each) for each in masked if each.state.depth_test and each.state.depth_write}
    result: list[Event] = []
    for event in events:
        if not isinstance(event, Item):
            result.append(event)
        elif event not in masked:
            is_second = _geometry_key(event) in prepared and event.state.depth_func in ("equal", "lequal")
            state = event.state.replace(depth_func="lequal", depth_write=True)
            result.append(replace(event, state=state) if is_second else event)
        elif _geometry_key(event) in prepared - colored:
            text = "A draw that writes only depth is shown in the background's colour."
            remark = Remark("assumed", text, event.draw.settings["color_mask"].where or event.draw.where, "state")
            result.append(replace(event, color=background).with_remark(remark))
        else:
            result.append(event.hidden("no-color"))
    return result


def with_repeats_hidden(events: list[Event]) -> list[Event]:
    """A surface that is blended over itself, or tested for equal depths, covers no pixel that it did not before."""
    if not any(isinstance(each, Item) and _may_be_repeat(each) for each in events):
        return events
    result: list[Event] = []
    drawn: set[object] = set()
    for event in events:
        if isinstance(event, RecordedClear):
            drawn.clear()
        elif not event.origin.hidden and event.state.depth_test:
            shape = event.mesh.vertices.tobytes(), event.mesh.faces.tobytes()
            key = shape, _geometry_key(event)[1:], event.viewport, event.state.cull
            if key in drawn and _may_be_repeat(event):
                result.append(event.hidden("repeat"))
                continue
            drawn.add(key)
        result.append(event)
    return result


def _may_be_repeat(item: Item) -> bool:
    return item.state.depth_func == "equal" or (item.state.depth_func in ("lequal", "gequal") and item.get("blend"))


def _geometry_key(item: Item) -> tuple[object, ...]:
    return item.mesh, item.is_wireframe, (item.projection @ item.view @ item.model).tobytes()


def _with_unchecked(item: Item, key: str, text: str) -> Item:
    return item.with_remark(Remark("unchecked", text, item.draw.settings[key].where or item.draw.where, "state"))


def _with_polygon_mode(item: Item, depth_bits: int) -> Item:
    sides = [side for side in ("front", "back") if side != item.state.cull]
    mode, *others = (item.get(f"{side}_polygon_mode") for side in sides)
    if others and others[0] != mode:
        item = _with_unchecked(item, "back_polygon_mode", "Back faces are shown in the front faces' polygon mode.")
    if item.get(f"polygon_offset_{mode}"):
        item = _with_polygon_offset(item, depth_bits)
    if mode == "fill":
        return item
    if mode == "line" and (item.draw.polygon_sides == 3 or item.origin.is_stand_in):
        return replace(item, is_wireframe=True)
    # A quad has no diagonal, so its sides become lines. Lines and points are not culled, so that is done here.
    mesh, count = item.mesh, item.draw.polygon_sides
    faces = mesh.faces
    if item.state.cull != "none":
        clip = linalg.transform(item.projection @ item.view @ item.model, mesh.triangles)
        is_front = (np.linalg.det(clip[..., [0, 1, 3]]) > 0) == (item.state.front_face == "ccw")
        each_polygon = {3: 1, 4: 2}.get(count, len(faces))
        faces = faces[np.repeat(is_front[::each_polygon], each_polygon) == (item.state.cull == "back")]
    order = faces.ravel()
    if mode == "line" and len(faces):
        order = polygon_outlines(faces, count).ravel()
    colors = None if mesh.vertex_colors is None else mesh.vertex_colors[order]
    return replace(item, mesh=unindexed_mesh(mesh.vertices[order], colors, "lines" if mode == "line" else "points"))


def _with_polygon_offset(item: Item, depth_bits: int) -> Item:
    """Moves it along the lines of sight, which changes its depth and not its pixels, as the offset does."""
    factor, units = item.get("polygon_offset")
    lens = read_lens(item.projection, item.rules) if linalg.is_finite(item.projection) else None
    if not (factor or units) or lens is None or not has_valid_depth_range(lens) or not depth_bits:
        return item
    corners = linalg.transform(item.view @ item.model, linalg.box_corners(item.mesh.bounds))
    distance = min(max(float(np.abs(corners[:, 2]).max()), lens.near), lens.far)
    pixel = abs(lens.top - lens.bottom) / max(item.viewport[3], 1) * (distance if lens.perspective else 1)
    # The factor multiplies the change of depth across a pixel, which at 45 degrees is the pixel's own size.
    size = abs(factor) * pixel + max(abs(units), 3) * float(safe_gap(lens, depth_bits, distance)) + pixel / 8
    gap = math.copysign(size, factor or units)  # towards greater depths
    if lens.perspective:
        move = linalg.scaling(*[1 + (-gap if lens.reversed_z else gap) / distance] * 3)
    else:
        move = linalg.translation((0, 0, gap * np.sign(item.projection[2, 2])))
    text = f"The polygon offset is shown by moving the surface {size:.2g} along the line of sight."
    where = item.draw.settings["polygon_offset"].where or item.draw.where
    return _moved_in_eye_space(item, move).with_remark(Remark("read", text, where))


def _moved_in_eye_space(item: Item, move: Matrix4) -> Item:
    model = linalg.inverse(item.view) @ move @ item.view @ item.model
    return replace(item, model=model) if linalg.is_finite(model) else item


def _with_scissor(item: Item, window: Size) -> Item:
    """Cuts the viewport down to the scissor box, and the projection with it."""
    box = overlap(item.viewport, item.get("scissor_box"))
    if box is None:
        return item.hidden("no-color") if all(item.viewport[2:]) else item
    if overlap(box, (0, 0, *window)) == overlap(item.viewport, (0, 0, *window)):
        return item
    crop = np.eye(4)
    for axis in (0, 1):
        start, size, new_start, new_size = (each[axis + step] for each in (item.viewport, box) for step in (0, 2))
        crop[axis, [axis, 3]] = size / new_size, (2 * (start - new_start) + size - new_size) / new_size
    return replace(item, viewport=box, projection=crop @ item.projection)


def _as_backdrop(item: Item, *, is_seen: bool) -> Item:
    """At z = w nothing is clipped by near or far, so it is scaled about the eye to lie between them."""
    state = item.state.replace(depth_test=False) if is_seen else item.state.replace(depth_func="never")
    item = replace(item, state=state)
    lens = read_lens(item.projection, item.rules) if linalg.is_finite(item.projection) else None
    if lens is None or not lens.perspective or not len(item.mesh.vertices):
        return item
    reach = np.linalg.norm(linalg.transform(item.view @ item.model, item.mesh.vertices)[:, :3], axis=1).max()
    return _moved_in_eye_space(item, linalg.scaling(*[min(0.9 * lens.far, 1000 * lens.near) / reach] * 3))
