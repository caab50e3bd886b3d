"""The points that the shown diagram is about, marked in the camera's picture."""

import numpy as np

from frustumlab.analysis.near_clipping import clip_at_near_plane
from frustumlab.figures.diagrams.clipping import chosen_triangle
from frustumlab.figures.diagrams.followed import followed_draw, followed_vertex
from frustumlab.figures.diagrams.similar_triangles import projected_point
from frustumlab.figures.diagrams.symbols import marker, vertex_name
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Shape
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point3
from frustumlab.scene.frame import Frame


def picture_marks(frame: Frame, palette: Palette) -> list[Shape]:
    """The marks, in the image's pixels."""
    camera = frame.shown_camera
    clips = {name: linalg.transform(camera.gl_projection, point) for name, point in _named_points(frame).items()}
    places = {name: camera.to_window(clip)[:2] for name, clip in clips.items() if clip[3] > 0}
    shapes: list[Shape] = []
    for name, at in places.items():
        shapes += marker(at, palette.selected, palette)
        if name:
            shapes.append(vertex_name(at, name, np.mean(list(places.values()), axis=0), palette.selected, palette))
    return shapes


def _named_points(frame: Frame) -> dict[str, Point3]:
    """In eye space."""
    shown = frame.diagram.show
    if shown == "rays" and (point := projected_point(frame)) is not None:
        return {"": point}
    if shown == "pipeline" and (draw := followed_draw(frame)):
        return {"": linalg.project(draw.to_eye, followed_vertex(frame, draw))}
    if shown == "clipping" and not isinstance(chosen := chosen_triangle(frame), str):
        return {vertex.name: vertex.eye for vertex in clip_at_near_plane(frame.shown_camera, chosen[2]).kept}
    return {}
