"""Any view of a frame as pixels, or as shapes for a vector file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import numpy as np

from frustumlab.common.errors import Progress, no_progress
from frustumlab.export.offscreen import OffscreenRenderer, open_offscreen_renderer
from frustumlab.export.request import CHARTS, Request
from frustumlab.figures.camera_marks import camera_marks, overlay_caption
from frustumlab.figures.chart import chart_drawing
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import THEMES
from frustumlab.figures.precision_plot import precision_chart
from frustumlab.figures.section import section_chart
from frustumlab.figures.shapes import Drawing
from frustumlab.figures.side_view import annotations, lay_out_side_view
from frustumlab.figures.side_view_vector import frustum_diagram
from frustumlab.geometry.image_size import Size, letterboxed
from frustumlab.geometry.linalg import Array
from frustumlab.graphics.tile import Tile, tiles
from frustumlab.scene.frame import Frame

if TYPE_CHECKING:
    from frustumlab.graphics.target import Target

Box = tuple[int, int, int, int]  # left, top, width, height


def _scale(size: Size) -> float:
    """Lines and text grow with a large picture, so that it looks like the small one."""
    return max(1.0, min(size[0] / 640, size[1] / 560))


def _units(size: Size) -> tuple[float, float]:
    return size[0] / _scale(size), size[1] / _scale(size)


def figure(frame: Frame, request: Request, others: Sequence[Frame] = ()) -> Drawing:
    """The section, the precision plot or the side view."""
    palette, size = THEMES[request.theme], _units(request.output_size(frame.scene))
    if request.view == "section":
        return chart_drawing(section_chart(frame, request.plane, palette, Marks(), others), size, palette)
    if request.view == "precision":
        return chart_drawing(precision_chart(frame, palette, others), size, palette)
    return frustum_diagram(frame, lay_out_side_view(frame, request.orbit, size, palette, Marks()), size, palette)


class ImageExporter:
    def __init__(self, request: Request, offscreen: OffscreenRenderer | None) -> None:
        self._request, self._offscreen = request, offscreen
        self._palette = THEMES[request.theme]

    def shortfall(self, frame: Frame) -> str:
        return (
            f"{self._offscreen.driver.shortfall(frame.scene.state)} {frame.photo_misfit}".strip()
            if self._offscreen
            else ""
        )

    def draw(self, frame: Frame, others: Sequence[Frame] = (), progress: Progress = no_progress) -> Array:
        """RGBA bytes, top row first. `others` are the frames of an animation that must fit as well."""
        request = self._request
        width, height = request.output_size(frame.scene)
        pixels = np.zeros((height, width, 4), np.uint8)
        if request.view in ("both", *CHARTS) and not request.transparent:
            pixels[:] = [*bytes.fromhex(self._palette.background[1:]), 255]
        if request.view in CHARTS:
            _annotate(pixels, figure(frame, request, others), (0, 0, width, height))
        else:
            for item in frame.placed if frame.scene.style.edges else ():
                _ = item.mesh.topology  # an export waits for the edge lines
            half = width // 2 if request.view == "both" else 0
            if request.view in ("camera", "depth"):
                self._camera(pixels, frame, (0, 0, width, height), progress)
            elif half:
                self._camera(pixels, frame, letterboxed(frame.size, (half, height)), lambda share: progress(share / 2))
            if request.view in ("side", "both"):
                start = half / width
                box = (half, 0, width - half, height)
                self._side(pixels, frame, others, box, lambda share: progress(start + (1 - start) * share))
        if request.transparent:
            _unpremultiply(pixels)
        return pixels

    def _fill(self, pixels: Array, box: Box, draw: "Callable[[Tile], Target]", progress: Progress) -> None:
        assert self._offscreen is not None
        parts = tiles(box[2:], self._offscreen.driver.largest_tile, self._request.supersample, _scale(box[2:]))
        for done, tile in enumerate(parts):
            progress(done / len(parts))
            left, top = box[0] + tile.corner[0], box[1] + tile.corner[1]
            pixels[top : top + tile.size[1], left : left + tile.size[0]] = draw(tile).read()

    def _camera(self, pixels: Array, frame: Frame, box: Box, progress: Progress) -> None:
        if self._request.view == "depth" and frame.scene.display.overlay != "depth-raw":
            frame = frame.showing(frame.scene.set("display.overlay", "depth-linear"))
        tallies = []

        def draw(tile: Tile) -> "Target":
            assert self._offscreen is not None
            target, tally = self._offscreen.camera.camera(frame, tile, transparent=self._request.transparent)
            tallies.append(tally)
            return target

        self._fill(pixels, box, draw, progress)
        # A depth picture is data, so it stays free of text.
        is_depth = frame.scene.display.overlay.startswith("depth")
        caption = "" if is_depth else overlay_caption(frame, sum(tallies[1:], tallies[0]).ratio)
        _annotate(pixels, camera_marks(frame, _units(box[2:]), Marks(selected=self._request.selected), caption), box)

    def _side(self, pixels: Array, frame: Frame, others: Sequence[Frame], box: Box, progress: Progress) -> None:
        assert self._offscreen is not None
        request, size, side = self._request, _units(box[2:]), self._offscreen.side
        stage = lay_out_side_view(frame, request.orbit, size, self._palette, Marks(), others)
        small = letterboxed(frame.size, (min(max(box[2:]) // 4 + 1, 1024),) * 2)[2:]
        picture = self._offscreen.camera.camera(frame, Tile(small, (0, 0), small, 2))[0].texture

        def draw(tile: Tile) -> "Target":
            return side.side(frame, stage, tile, self._palette, picture, transparent=request.transparent)

        self._fill(pixels, box, draw, progress)
        _annotate(pixels, annotations(frame, stage, size, self._palette), box)


@contextmanager
def open_image_exporter(request: Request) -> Iterator[ImageExporter]:
    """Charts need no OpenGL."""
    with ExitStack() as stack:
        yield ImageExporter(request, None if request.view in CHARTS else stack.enter_context(open_offscreen_renderer()))


def _annotate(pixels: Array, drawing: Drawing, box: Box) -> None:
    if drawing.shapes:
        from frustumlab.qt.surfaces import paint_on_pixels

        paint_on_pixels(pixels, drawing, box)


def _unpremultiply(pixels: Array) -> None:
    for band in np.array_split(pixels, len(pixels) // 256 + 1):
        partly = (band[..., 3] > 0) & (band[..., 3] < 255)
        colors = band[partly].astype(float)
        band[partly, :3] = (colors[:, :3] * 255 / colors[:, 3:]).round().clip(0, 255)
