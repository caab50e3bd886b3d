"""The painter's algorithm: objects from far to near, and likewise each one's triangles."""

from dataclasses import replace

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Points3
from frustumlab.geometry.mesh import QUICK_TRIANGLES
from frustumlab.scene.draw import Draw


def sorted_far_to_near(draws: list[Draw]) -> list[Draw]:
    """An object goes by the middle of its vertices, and a triangle by that of its corners. Ties keep their order."""
    distances = [_distances(draw, draw.mesh.sampled_vertices.mean(axis=0)) for draw in draws]
    return [_with_triangles_sorted(draws[index]) for index in np.argsort(np.negative(distances), kind="stable")]


def _with_triangles_sorted(draw: Draw) -> Draw:
    if not 1 < len(draw.mesh.faces) <= QUICK_TRIANGLES:  # a larger mesh would be uploaded again for each frame
        return draw
    order = np.argsort(-_distances(draw, draw.mesh.triangles.mean(axis=1)), kind="stable")
    return replace(draw, mesh=draw.mesh.with_faces_in_order(order))


@linalg.allow_nan
def _distances(draw: Draw, points_object: Points3) -> Floats:
    return draw.camera.distance(linalg.transform(draw.to_eye, points_object))
