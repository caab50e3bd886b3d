"""The points that the shown diagram is about, marked in the camera's picture."""

import numpy as np

from frustumlab.analysis.near_clipping import clip_at_near_plane
from frustumlab.figures.diagrams.clipping import chosen_triangle
from frustumlab.figures.diagrams.followed import followed_draw, followed_vertex
from frustumlab.figures.diagrams.similar_triangles import projected_point
from frustumlab.figures.diagrams.symbols import marker
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Label, Shape
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point3
from frustumlab.scene.frame import Frame


def picture_marks(frame: Frame, palette: Palette) -> list[Shape]:
    """The marks, in the image's pixels."""
    camera = frame.shown_camera
    shapes: list[Shape] = []
    for name, point_eye in _named_points(frame):
        clip = linalg.transform(camera.gl_projection, point_eye)
        if clip[3] > 0:
            at = camera.to_window(clip)[:2]
            shapes += marker(at, palette.selected, palette)
            if name:
                shapes.append(Label(at, name, palette.selected, (1, -1), palette.background))
    return shapes


def _named_points(frame: Frame) -> list[tuple[str, Point3]]:
    """In eye space."""
    shown = frame.diagram.show
    if shown == "rays" and (point := projected_point(frame)) is not None:
        return [("", point)]
    if shown == "pipeline" and (draw := followed_draw(frame)):
        return [("", linalg.project(draw.to_eye, np.array(followed_vertex(frame, draw))))]
    if shown == "clipping" and not isinstance(chosen := chosen_triangle(frame), str):
        return [(vertex.name, vertex.eye) for vertex in clip_at_near_plane(frame.shown_camera, chosen[2]).kept]
    return []
