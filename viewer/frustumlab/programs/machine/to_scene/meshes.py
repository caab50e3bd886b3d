"""The meshes and colours of a scene's objects."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Colors
from frustumlab.geometry.colors import rgb_bytes
from frustumlab.geometry.mesh import Mesh, unindexed_mesh
from frustumlab.programs.machine.to_scene.items import Event, Item

# For objects whose colour is not known, in turn.
_PALETTE = ("#b4bcc8", "#d9a066", "#7fb685", "#7a9fd4", "#c98bb0", "#c7c26b")
_LEAST_CONTRAST = 40  # with the background, in the channel that differs most
_LIGHT = linalg.unit((0.3, 0.8, 0.5))  # in the object's own space


def with_colors(items: list[Item], background: str) -> list[Item]:
    """Gives each a colour. Where lighting or a texture would tell its faces apart, their shades do."""
    palette = [color for color in _PALETTE if _contrast(color, background) > _LEAST_CONTRAST]
    shaded: dict[tuple[Mesh, str | None], Mesh] = {}
    result = []
    for index, item in enumerate(items):
        color, mesh = item.color, item.mesh
        is_unknown = color is None and not mesh.has_colors
        if is_unknown or (item.draw.is_shaded and color and _contrast(color, background) <= _LEAST_CONTRAST):
            color = palette[index % len(palette)]
        if (is_unknown or item.draw.is_shaded) and mesh.primitive == "triangles" and not item.origin.is_stand_in:
            if (mesh, color) not in shaded:
                shaded[mesh, color] = _shaded(mesh, color)
            result.append(replace(item, mesh=shaded[mesh, color], color=None))
        else:
            result.append(replace(item, color=color))
    return result


def with_pieces_joined(events: list[Event]) -> list[Event]:
    """A solid is often drawn a face at a time between glBegin and glEnd. Pieces that touch become one object."""
    result: list[Event] = []
    for _, group in groupby(events, _piece_key):
        run = list(group)
        pieces = [each for each in run if isinstance(each, Item)]
        result += map(_joined, _touching_runs(pieces)) if len(run) > 1 else run
    return result


def _contrast(color: str, other: str) -> int:
    return int(np.abs(np.subtract(rgb_bytes(color), rgb_bytes(other))).max())


def _shaded(mesh: Mesh, color: str | None) -> Mesh:
    corners = mesh.triangles.astype(float)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    shades = 0.8 + 0.2 * np.nan_to_num(normals @ _LIGHT / np.linalg.norm(normals, axis=1))
    return Mesh(
        mesh.vertices,
        mesh.faces,
        face_colors=(_corner_colors(mesh, color).mean(axis=1) * shades[:, None]).astype(np.uint8),
    )


def _corner_colors(mesh: Mesh, color: str | None) -> Colors:
    own = mesh.corner_colors(slice(None))
    if color is None and own is not None:
        return own
    return np.full(mesh.corners(slice(None)).shape, rgb_bytes(color or _PALETTE[0]), np.uint8)


def _piece_key(event: Event) -> object:
    """The same for pieces that can be one object."""
    if not isinstance(event, Item) or not event.draw.is_immediate or event.origin.hidden or event.origin.is_stand_in:
        return event
    matrices = np.array([event.projection, event.view, event.model]).tobytes()
    return matrices, event.viewport, event.state, event.is_wireframe, event.mesh.primitive


def _touching_runs(pieces: list[Item]) -> list[list[Item]]:
    """Cuts the list wherever no piece before shares a vertex with a piece after."""
    vertices = [set(map(tuple, piece.mesh.vertices.tolist())) for piece in pieces]
    last_use = {vertex: index for index, each in enumerate(vertices) for vertex in each}
    runs: list[list[Item]] = []
    reach = -1
    for index, piece in enumerate(pieces):
        if index > reach:
            runs.append([])
        runs[-1].append(piece)
        reach = max([reach, *(last_use[vertex] for vertex in vertices[index])])
    return runs


def _joined(pieces: list[Item]) -> Item:
    first = pieces[0]
    if len(pieces) == 1:
        return first
    vertices = np.concatenate([piece.mesh.corners(slice(None)) for piece in pieces]).reshape(-1, 3)
    colors = np.concatenate([_corner_colors(piece.mesh, piece.color) for piece in pieces]).reshape(-1, 3)
    return replace(
        first,
        origin=replace(first.origin, draws=tuple(piece.draw for piece in pieces)),
        mesh=unindexed_mesh(vertices, colors, first.mesh.primitive),
        color=None,
        remarks=tuple(remark for piece in pieces for remark in piece.remarks),
    )
