"""Any view of a frame as pixels, or as shapes for a vector file. What only some views need is imported on first use."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from frustumlab.common.errors import Progress, no_progress, progress_of_step
from frustumlab.export.offscreen import OffscreenRenderer, open_offscreen_renderer
from frustumlab.export.request import CHARTS, Request
from frustumlab.figures.camera_marks import camera_marks, overlay_caption
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import THEMES, Palette
from frustumlab.figures.rays import marks_on_image
from frustumlab.figures.shapes import Drawing, Lines, loop, rectangle
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.geometry.arrays import Pixels
from frustumlab.geometry.colors import rgb_bytes
from frustumlab.geometry.image_size import Box, Size, letterboxed
from frustumlab.geometry.linalg import allow_nan
from frustumlab.graphics.tile import Tile, tiles
from frustumlab.qt.application import can_paint_text
from frustumlab.records.keys import with_value
from frustumlab.scene.diagram import DIAGRAMS
from frustumlab.scene.frame import Frame

if TYPE_CHECKING:
    from frustumlab.graphics.target import Target

_LARGEST_NEAR_PICTURE = 1024  # pixels a side


def line_scale(size: Size) -> float:
    """How much lines and text grow in a picture of this size, so that a large one looks like a small one."""
    return max(1.0, min(size[0] / 640, size[1] / 560))


def _drawing_size(size: Size, request: Request) -> tuple[float, float]:
    """The picture's size in the units of a Drawing."""
    scale = request.line_scale or line_scale(size)
    return size[0] / scale, size[1] / scale


def _side_view_settings(frame: Frame, request: Request) -> SideViewSettings:
    """The request's, in the space of its view, and with the marks carried over to the frame's image."""
    settings = request.side_view
    if request.view != "both":
        settings = settings.in_space("world" if request.view == "world" else "eye")
    return replace(settings, marks=marks_on_image(settings.marks, frame.shown_camera))


def _on_theme_background(frame: Frame, request: Request) -> Frame:
    """The frame with the light theme's background, if it has chosen none. The default is the dark theme's."""
    if request.theme == "dark" or request.keeps_background or frame.scene.image.is_background_chosen:
        return frame
    return frame.with_scene(with_value(frame.scene, "image.background", THEMES[request.theme].background))


def figure(frame: Frame, request: Request, others: Sequence[Frame] = ()) -> Drawing:
    """A diagram, the section, the precision plot or the side view, as shapes."""
    from frustumlab.figures.chart import chart_drawing
    from frustumlab.figures.precision_plot import precision_chart
    from frustumlab.figures.section import section_chart
    from frustumlab.figures.side_view.spaces import lay_out_side_view
    from frustumlab.figures.side_view.vector import side_view_drawing

    palette, size = THEMES[request.theme], _drawing_size(request.output_size(frame.scene), request)
    settings = _side_view_settings(frame, request)
    if request.view in DIAGRAMS:
        from frustumlab.figures.diagrams.registry import draw_diagram

        return draw_diagram(request.view, frame, size, palette, [frame, *others]).drawing
    if request.view == "section":
        return chart_drawing(section_chart(frame, request.plane, palette, settings.marks, others), size, palette)
    if request.view == "precision":
        return chart_drawing(precision_chart(frame, palette, others, question=request.depth_question), size, palette)
    frame = _on_theme_background(frame, request)
    return side_view_drawing(frame, lay_out_side_view(frame, settings, size, palette), palette)


class ImageExporter:
    """Draws frames as a request asks. Charts need no OpenGL, so for them it has no renderer."""

    def __init__(self, request: Request, offscreen: OffscreenRenderer | None) -> None:
        self._request = request
        self._offscreen = offscreen
        self._palette = THEMES[request.theme]

    def shortfall(self, frame: Frame) -> str:
        """How the picture differs from what the scene asks for; empty if it does not."""
        if self._offscreen is None:
            return ""
        return f"{self._offscreen.driver.shortfall(frame.passes[0].state)} {frame.photo_misfit}".strip()

    def draw(self, frame: Frame, others: Sequence[Frame] = (), progress: Progress = no_progress) -> Pixels:
        """The finished picture. `others` are the frames of an animation that must fit as well."""
        request, frame = self._request, _on_theme_background(frame, self._request)
        width, height = request.output_size(frame.scene)
        whole = (0, 0, width, height)
        pixels = np.zeros((height, width, 4), np.uint8)
        has_borders = request.view == "both" or request.side_view.comparison is not None
        if (has_borders or request.view in CHARTS) and not request.transparent:
            pixels[:] = [*rgb_bytes(self._palette.background), 255]
        if request.view in CHARTS:
            _paint(pixels, figure(frame, request, others), whole)
        elif request.view in ("camera", "depth"):
            self._draw_camera_views(pixels, frame, whole, progress)
        elif request.view in ("side", "world") or width == 1:
            self._draw_side_view(pixels, frame, others, whole, progress)
        else:
            half = width // 2
            left = (0, 0, half, height) if request.side_view.comparison else letterboxed(frame.size, (half, height))
            self._draw_camera_views(pixels, frame, left, lambda fraction: progress(fraction / 2))
            if frame.background == self._palette.background and not request.transparent:
                _paint(
                    pixels, _border(_drawing_size(left[2:], request), self._palette), left
                )  # or it would have no edge
            right = (half, 0, width - half, height)
            self._draw_side_view(pixels, frame, others, right, lambda fraction: progress((1 + fraction) / 2))
        if request.transparent:
            _unpremultiply(pixels)
        return pixels

    def _draw_in_tiles(self, pixels: Pixels, box: Box, draw: "Callable[[Tile], Target]", progress: Progress) -> None:
        assert self._offscreen is not None
        scale = self._request.line_scale or line_scale(box[2:])
        parts = tiles(box[2:], self._offscreen.driver.largest_tile, self._request.supersample, scale)
        for done, tile in enumerate(parts):
            progress(done / len(parts))
            left, top = box[0] + tile.corner[0], box[1] + tile.corner[1]
            pixels[top : top + tile.size[1], left : left + tile.size[0]] = draw(tile).read()

    def _draw_camera_views(self, pixels: Pixels, frame: Frame, box: Box, progress: Progress) -> None:
        """The camera's picture in the box; or if there is a comparison, A's and B's."""
        settings = _side_view_settings(frame, self._request)
        comparison, room = settings.comparison, box[2:]
        if comparison is None:
            self._draw_camera_view(pixels, frame, settings.marks, box, progress)
            return
        from frustumlab.figures.comparison import comparison_marks

        for index, part in enumerate(comparison.parts(frame, room)):
            if part.shown is None:
                continue
            shown_frame, marks = frame, settings.marks
            if part.is_other:
                shown_frame = _on_theme_background(comparison.other_frame(frame), self._request)
                marks = Marks(selected=marks.selected)
            whole = np.zeros((room[1], room[0], 4), np.uint8)
            self._draw_camera_view(whole, shown_frame, marks, part.picture, progress_of_step(progress, index, 2))
            _within(_within(pixels, box), part.shown)[:] = _within(whole, part.shown)
        _paint(pixels, comparison_marks(comparison, frame, room, line_scale(room), self._palette), box)

    def _draw_camera_view(self, pixels: Pixels, frame: Frame, marks: Marks, box: Box, progress: Progress) -> None:
        assert self._offscreen is not None
        request, renderer = self._request, self._offscreen.camera
        if request.view == "depth" and frame.display.overlay != "depth-raw":
            frame = frame.with_scene(with_value(frame.scene, "display.overlay", "depth-linear"))
        counts = []

        def draw(tile: Tile) -> "Target":
            target, tile_counts = renderer.draw_camera_view(frame, tile, transparent=request.transparent)
            counts.append(tile_counts)
            return target

        self._draw_in_tiles(pixels, box, draw, progress)
        caption = ""
        if not frame.display.overlay.startswith("depth"):  # a depth picture is data, so it stays free of text
            caption = overlay_caption(frame, sum(counts[1:], counts[0]).ratio)
        if request.view == "depth":
            marks = Marks(selected=marks.selected)
        _paint(pixels, camera_marks(frame, _drawing_size(box[2:], self._request), marks, caption), box)

    @allow_nan
    def _draw_side_view(
        self, pixels: Pixels, frame: Frame, others: Sequence[Frame], box: Box, progress: Progress
    ) -> None:
        from frustumlab.figures.side_view.annotations import annotations
        from frustumlab.figures.side_view.spaces import lay_out_side_view

        assert self._offscreen is not None
        request, renderer, size = self._request, self._offscreen.side, _drawing_size(box[2:], self._request)
        layout = lay_out_side_view(frame, _side_view_settings(frame, request), size, self._palette, others)
        side = max(box[2:]) // 4 + 1
        if layout.picture is not None:  # it may have been zoomed in on
            shown = np.nan_to_num(np.ptp(layout.to_pixels(layout.picture.corners), axis=0).max()) / layout.size[0]
            side = max(side, int(min(shown, 1) * box[2]))
        side = min(side, _LARGEST_NEAR_PICTURE)
        small = letterboxed(frame.size, (side, side))[2:]
        picture, _ = self._offscreen.camera.draw_camera_view(frame, Tile(small, (0, 0), small, supersample=2))

        def draw(tile: Tile) -> "Target":
            tile = replace(tile, line_scale=box[2] / layout.size[0])
            return renderer.draw_side_view(
                frame, layout, tile, self._palette, picture.texture, transparent=request.transparent
            )

        self._draw_in_tiles(pixels, box, draw, progress)
        _paint(pixels, annotations(frame, layout, self._palette), box)


@contextmanager
def open_image_exporter(request: Request) -> Iterator[ImageExporter]:
    if request.view in CHARTS:
        yield ImageExporter(request, None)
    else:
        with open_offscreen_renderer() as offscreen:
            yield ImageExporter(request, offscreen)


def _border(size: tuple[float, float], palette: Palette) -> Drawing:
    return Drawing(size, [Lines(loop(rectangle(0.5, 0.5, size[0] - 0.5, size[1] - 0.5)), palette.faint)])


def _within(pixels: Pixels, box: Box) -> Pixels:
    left, top, width, height = box
    return pixels[top : top + height, left : left + width]


def _paint(pixels: Pixels, drawing: Drawing, box: Box) -> None:
    """Paints the drawing into this box of the pixels. Qt is loaded only if there is something to paint."""
    if not drawing.shapes:
        return
    if can_paint_text():
        from frustumlab.qt.surfaces import paint_on_pixels

        paint_on_pixels(pixels, drawing, box)
    else:
        from frustumlab.qt.painter_process import paint_in_child_process

        paint_in_child_process(pixels, drawing, box)


def _unpremultiply(pixels: Pixels) -> None:
    for band in np.array_split(pixels, len(pixels) // 256 + 1):
        is_partial = (band[..., 3] > 0) & (band[..., 3] < 255)
        colors = band[is_partial].astype(float)
        band[is_partial, :3] = (colors[:, :3] * 255 / colors[:, 3:]).round().clip(0, 255)
