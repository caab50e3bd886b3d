"""The objects, the frustum and the axes in the space that the pipeline has reached, seen from outside."""

from typing import Any

import numpy as np

from frustumlab.analysis.frustum import shown_distance, visible_volume
from frustumlab.figures.diagrams.card import number
from frustumlab.figures.diagrams.page import Area, PageHandle
from frustumlab.figures.diagrams.pipeline_motion import (
    CLIP,
    EYE,
    NDC,
    OBJECT,
    WINDOW,
    WORLD,
    axis_signs,
    eye_to_drawn,
    ndc_to_drawn,
    partway,
    progress,
)
from frustumlab.figures.diagrams.pipeline_objects import (
    MOST_OBJECTS,
    ShownObject,
    object_shapes,
    with_boxes_for_large,
)
from frustumlab.figures.diagrams.symbols import arrow, line, marker
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Formula, Label, Lines, Polygon, Shape, loop, rectangle
from frustumlab.figures.side_view.viewpoint import Viewpoint
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Point2, Point3, Points2, Points3
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame

_AXIS_SHARE = 0.24  # of the figure's height, for an axis that is not foreshortened
_GRID_LINES = 9
_SPARE_HEIGHT = 32  # a viewpoint leaves more room for labels than one line of them needs


class PipelineFigure:
    def __init__(self, frame: Frame, draw: Draw, area: Area, palette: Palette) -> None:
        self._group, self._camera, self._draw = frame.shown_group, draw.camera, draw
        self._area, self._palette, self._stage = area, palette, frame.diagram.stage
        distance = shown_distance(self._group)
        self._volume = visible_volume(self._camera, distance)
        # Each of these leads to where things are drawn.
        if self._stage < EYE:
            self._from_world = partway(self._camera.view, progress(self._stage, EYE))
            self._from_eye = self._from_world @ linalg.inverse(self._camera.view)
        else:
            self._from_eye = eye_to_drawn(self._camera, self._stage, distance / 2)
            self._from_world = self._from_eye @ self._camera.view
        self._from_object = self._from_world @ partway(draw.model, progress(self._stage, WORLD))
        self._from_ndc = ndc_to_drawn(self._camera, self._stage)
        self._to_page = self._page_matrix(frame.diagram.yaw, frame.diagram.pitch)
        self._others = [each for each in self._group.draws if each is not draw and linalg.is_finite(each.model)]
        objects = [ShownObject(draw, self._to_page @ self._from_object, 1)]
        objects += [
            ShownObject(each, self._to_page @ self._from_world @ each.model, progress(self._stage, WORLD))
            for each in self._others[: MOST_OBJECTS - 1]
        ]
        self._objects = with_boxes_for_large([shown for shown in objects if shown.opacity])

    @property
    def subject_outline(self) -> Points2:
        """Points on the page around the followed object, for labels to keep off."""
        corners = linalg.box_corners(self._draw.mesh.bounds)
        return self._area.nearest(self._pixels(self._from_object, corners))

    def _pixels(self, to_drawn: Matrix4, points: Points3) -> Points2:
        return linalg.project(self._to_page @ to_drawn, points)[..., :2]

    @property
    def _ndc_cube(self) -> Points3:
        """Its two faces across z: the one at the lowest z, then the one at 1."""
        square = rectangle(-1, -1, 1, 1)
        return np.array([np.insert(square, 2, z, axis=1) for z in (self._camera.rules.lowest_z, 1)])

    def _points_to_fit(self, space: int) -> Points3:
        """What matters in this space, at the places where it is drawn now."""
        if space == OBJECT:
            corners = linalg.box_corners(self._draw.mesh.bounds)
            return linalg.project(self._from_object, np.vstack([np.zeros(3), 1.25 * corners]))
        frustum = linalg.project(self._from_eye, self._volume.points[1:])
        if space >= NDC:
            return np.vstack([frustum, linalg.project(self._from_ndc, self._ndc_cube.reshape(-1, 3))])
        if space == CLIP:
            # The divide sends the eye to infinity, so a point that leaves it for the frustum stands in for it.
            eye = progress(self._stage, NDC) * self._volume.points.mean(axis=0)
            return np.vstack([frustum, linalg.project(self._from_eye, eye)])
        spheres = self._group.finite_spheres_eye  # these hold still while objects spin
        on_spheres = spheres.centres[:, None] + spheres.radii[:, None, None] * np.vstack([np.eye(3), -np.eye(3)])
        in_eye_space = np.vstack([self._volume.points, on_spheres.reshape(-1, 3)])
        return np.vstack([np.zeros(3), linalg.project(self._from_eye, in_eye_space)])

    def _page_matrix(self, yaw: float, pitch: float) -> Matrix4:
        """From where things are drawn to the page. The view turns to face the window, and follows what matters."""
        size = (self._area.width, self._area.height + _SPARE_HEIGHT)
        facing = Viewpoint(0 if self._camera.forward_z < 0 else 180, 0)
        direction = Viewpoint(yaw, pitch).towards(facing, progress(self._stage, WINDOW))
        before, after = (
            direction.fitted(np.nan_to_num(self._points_to_fit(space)), size)
            for space in (int(np.floor(self._stage)), int(np.ceil(self._stage)))
        )
        viewpoint = before.towards(after, self._stage % 1)
        matrix = np.eye(4)
        matrix[:3, :3] = viewpoint.axes * viewpoint.pixels_per_unit(size) * [[1], [-1], [1]]
        matrix[:3, 3] = np.append(self._area.centre, 0) - matrix[:3, :3] @ viewpoint.centre
        return matrix

    def vertex_handle(self, vertex: Point3) -> PageHandle:
        """Dragged, it goes from vertex to vertex of the mesh."""

        def changes_at(pixel: Point2) -> dict[str, Any]:
            vertices = self._draw.mesh.sampled_vertices
            distances = np.linalg.norm(self._pixels(self._from_object, vertices) - pixel, axis=1)
            return {"diagram.vertex": linalg.as_vector(vertices[np.nan_to_num(distances, nan=np.inf).argmin()])}

        return PageHandle("vertex", self._pixels(self._from_object, vertex), changes_at)

    def shapes(self, vertex: Point3, vertex_text: str, *, is_vertex_inside: bool) -> list[Shape]:
        palette, stage = self._palette, self._stage
        shapes = self._ground() + self._frustum() + self._whole_cube()
        shapes += object_shapes(self._objects, palette, is_clipped=stage > CLIP)
        shapes += self._window_axes() if round(stage) == WINDOW else self._axes()
        remarks = []
        if is_vertex_inside or stage <= CLIP:
            at = self._pixels(self._from_object, vertex)
            shapes += marker(at, palette.selected, palette, can_be_dragged=True)
            shapes.insert(0, Label(np.add(at, (7, -7)), vertex_text, palette.selected, (1, -1), palette.background))
        else:
            remarks.append("The vertex was clipped away.")
        if any(shown.is_boxed for shown in self._objects):
            remarks.append("Boxes stand for large meshes, lines and points.")
        if len(self._others) >= MOST_OBJECTS and stage > OBJECT:
            remarks.append(f"{MOST_OBJECTS} objects are shown.")
        corner = np.array([self._area.left + 2, self._area.bottom - 8])
        remark = Formula(corner, [" ".join(remarks)], palette.faint, 13, width=self._area.width)
        return self._area.cut(shapes) + ([remark] if remarks else [])

    def _ground(self) -> list[Shape]:
        """A grid on the world's plane y = 0, which fades in with the world and out with eye space."""
        opacity = progress(self._stage, WORLD) - progress(self._stage, CLIP)
        if opacity <= 0:
            return []
        half = 0.4 * self._volume.shown_distance
        along_z = np.array([[(at, 0, -half), (at, 0, half)] for at in np.linspace(-half, half, _GRID_LINES)])
        segments = self._pixels(self._from_world, np.concatenate([along_z, along_z[..., ::-1]]))
        return [Lines(segments, self._palette.faint, 0.8, opacity=0.35 * opacity, behind=True)]

    def _frustum(self) -> list[Shape]:
        palette, stage, opacity = self._palette, self._stage, progress(self._stage, WORLD)
        if not opacity:
            return []
        faces = {name: self._pixels(self._from_eye, face) for name, face in self._volume.faces.items()}
        planes = {name: faces.pop(name) for name in ("near", "far") if name in faces}
        shapes: list[Shape] = [
            Lines(loop(side), palette.frustum, 1.2, opacity=0.7 * opacity) for side in faces.values()
        ]
        for name, corners in planes.items():
            shapes += self._plane(name, corners, opacity)
        if self._camera.is_perspective and round(stage) >= WORLD and stage <= CLIP:
            eye = self._pixels(self._from_eye, np.zeros(3))
            shapes += [line(eye, corner, palette.frustum, 1.0, 3) for corner in planes.get("near", [])]
            shapes += [Dot(eye, palette.ink, 4), Label(eye, "eye", palette.ink, (-1, 0), palette.background)]
        return shapes

    def _plane(self, name: str, corners: Points2, opacity: float) -> list[Shape]:
        """The "near" or the "far" face, with its label. In the window, only the near one is left."""
        color, dash, corner, side = self._palette.near, 0, corners[:, 1].argmin(), (-1, -1)
        if name == "far":
            color, dash, corner, side = self._palette.far, 9, corners[:, 1].argmax(), (0, 1)
            opacity *= 1 - progress(self._stage, WINDOW)
        shapes: list[Shape] = [Polygon(corners, color, 0.08 * opacity), Lines(loop(corners), color, 2, dash, opacity)]
        if WORLD <= round(self._stage) <= NDC and opacity > 0.4:
            shapes.append(Label(corners[corner], self._plane_text(name), color, side, self._palette.background))
        return shapes

    def _plane_text(self, name: str) -> str:
        """A plane's name, with its z in the nearest space."""
        space, camera = round(self._stage), self._camera
        if space == WORLD or camera.lens is None:
            return name
        if space == EYE:
            return f"{name}: z = {number(camera.forward_z * getattr(camera.lens, name))}"
        z = 1 if (name == "far") != camera.is_reversed else int(camera.rules.lowest_z)
        texts = {-1: "−w", 0: "0", 1: "w"} if space == CLIP else {-1: "−1", 0: "0", 1: "+1"}
        return f"{name}: z = {texts[z]}"

    def _whole_cube(self) -> list[Shape]:
        """The NDC cube, where the frustum was too long to be drawn to its end."""
        opacity = progress(self._stage, NDC) ** 3
        if self._volume.cut_end is None or not opacity:
            return []
        low, high = self._pixels(self._from_ndc, self._ndc_cube)
        edges = np.concatenate([loop(low), loop(high), np.stack([low, high], axis=1)])
        far = self._plane("far", low if self._camera.is_reversed else high, opacity)
        return [Lines(edges, self._palette.frustum, 1.2, opacity=0.7 * opacity), *far]

    def _axes(self) -> list[Shape]:
        signs = axis_signs(self._camera) if round(self._stage) >= CLIP else np.ones(3)
        origin, steps = self._to_page[:2, 3], self._to_page[:2, :3].T
        length = _AXIS_SHARE * self._area.height / linalg.length(self._to_page[0, :3])
        # In object space and NDC, the origin is inside what is shown, and the axes must reach out of it.
        length *= np.interp(self._stage, range(5), (1.75, 1, 1, 1.5, 1.75))
        shapes: list[Shape] = []
        for name, step, sign, color in zip("xyz", steps, signs, self._palette.axes, strict=True):
            shapes += self._named_arrow(origin, origin + sign * length * step, name, color)
        return shapes

    def _window_axes(self) -> list[Shape]:
        """From the viewport's top left corner, with that corner's and the opposite one's pixels."""
        signs, palette = axis_signs(self._camera), self._palette
        near_z = 1 if self._camera.is_reversed else self._camera.rules.lowest_z
        corners = np.insert(rectangle(-1, 1, 1, -1) * signs[:2], 2, near_z, axis=1)
        top_left, top_right, bottom_right, bottom_left = self._pixels(self._from_ndc, corners)
        left, top, width, height = self._camera.viewport
        return [
            *self._named_arrow(top_left, top_left + 0.3 * (top_right - top_left), "x", palette.axes[0]),
            *self._named_arrow(top_left, top_left + 0.3 * (bottom_left - top_left), "y", palette.axes[1]),
            Label(top_left, f"({left}, {top})", palette.ink, (0, -1), palette.background),
            Label(bottom_right, f"({left + width}, {top + height})", palette.ink, (-1, 1), palette.background),
        ]

    def _named_arrow(self, start: Points2, end: Points2, name: str, color: str) -> list[Shape]:
        shapes = arrow(start, end, color, 2)
        if not shapes:
            return []
        x, y = np.round(linalg.unit(end - start)).astype(int).tolist()
        halo = Lines(np.array([[start, end]]), self._palette.background, 4, opacity=0.55)
        return [halo, *shapes, Label(end, name, color, (x, y), self._palette.background)]
