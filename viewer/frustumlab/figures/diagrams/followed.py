"""The object and the vertex that a diagram follows."""

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Vector3
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame

NO_OBJECT = "The shown pass draws no object {index}, so there is nothing to follow."


def followed_draw(frame: Frame) -> Draw | None:
    row = frame.shown_group.row_of(frame.diagram.object)
    return None if row is None else frame.shown_group.draws[row]


def followed_vertex(frame: Frame, draw: Draw) -> Vector3:
    """In object space: the chosen point, or the mesh's vertex that lies farthest along x + y + z."""
    if frame.diagram.vertex is not None:
        return frame.diagram.vertex
    vertices = draw.mesh.sampled_vertices
    return linalg.as_vector(vertices[np.argmax(vertices.sum(axis=1))])
