"""Draws a frame's pictures into framebuffers. Framebuffers cannot be shared, so each context has one renderer."""

from collections import defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING

from frustumlab.figures.palette import Palette
from frustumlab.geometry.colors import rgb
from frustumlab.graphics import overlays
from frustumlab.graphics.camera_view import draw_frame
from frustumlab.graphics.gpu import Gpu, Output
from frustumlab.graphics.overlays import OverlayCounts
from frustumlab.graphics.target import TRANSPARENT, Color, Target, Texture
from frustumlab.graphics.tile import Tile
from frustumlab.scene.frame import Frame

if TYPE_CHECKING:
    from frustumlab.figures.side_view.layout import SideViewLayout


def _background(color: str, transparent: bool) -> Color:
    return TRANSPARENT if transparent else (*rgb(color), 1.0)


class Renderer:
    """The target that a method returns is valid until the next call."""

    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self._targets: defaultdict[str, Target] = defaultdict(lambda: Target(gpu.driver))

    def draw_camera_view(self, frame: Frame, tile: Tile, *, transparent: bool = False) -> tuple[Target, OverlayCounts]:
        """The picture with its overlay and photo, and what the overlay counted."""
        with self.gpu.drawing():
            return self._draw_camera_view(frame, tile, transparent)

    def _draw_camera_view(self, frame: Frame, tile: Tile, transparent: bool) -> tuple[Target, OverlayCounts]:
        gpu, target, overlay = self.gpu, self._targets["scene"], frame.display.overlay
        background = _background(frame.background, transparent)
        if overlay not in ("none", "back-faces"):
            tile = replace(tile, supersample=1)  # an average of depths or counts means nothing
        if overlay.startswith("depth"):
            overlays.draw_depth(gpu, target, frame, tile, transparent)
            return target, OverlayCounts()
        marks, counts = None, OverlayCounts()
        if overlay == "overdraw":
            marks, counts = overlays.overdraw(gpu, self._targets["measure"], frame, tile)
        elif overlay == "occlusion":
            marks, counts = overlays.wrong_occlusion(gpu, self._targets["measure"], frame, tile)
        output: Output = "BACK_FACES" if overlay == "back-faces" else "SHADED"
        draw_frame(gpu, target, frame, tile, output, background if frame.photo is None else TRANSPARENT)
        if marks is not None:
            texture = self._targets["marks"].texture
            texture.fill(tile.size, marks)
            gpu.draw_texture(texture, 1.0)
        target = self._downsampled(target, tile)
        if frame.photo is None:
            return target, counts
        with_photo = self._targets["with photo"]
        with_photo.begin(tile.size, background)
        gpu.draw_texture(gpu.photo_texture(frame.photo), frame.photo_settings.opacity, tile)
        gpu.draw_texture(target.texture, frame.photo_settings.scene_opacity)
        return with_photo, counts

    def draw_side_view(
        self,
        frame: Frame,
        layout: "SideViewLayout",
        tile: Tile,
        palette: Palette,
        picture: Texture | None,
        *,
        transparent: bool = False,
    ) -> Target:
        """The side view without its labels. `picture` is the camera view, from another renderer."""
        from frustumlab.graphics.side_view import draw_side_view

        with self.gpu.drawing():
            target = self._targets["scene"]
            target.begin(tile.drawn_size, _background(palette.background, transparent), self.gpu.driver.depth_bits(24))
            draw_side_view(self.gpu, frame, layout, tile, palette, picture)
            return self._downsampled(target, tile)

    def _downsampled(self, source: Target, tile: Tile) -> Target:
        """The supersampled picture at the tile's size. Halving with a linear filter averages exactly four pixels."""
        factor = tile.supersample
        while factor > 1:
            factor //= 2
            smaller = self._targets[f"{factor}x"]
            smaller.begin((tile.size[0] * factor, tile.size[1] * factor), None)
            self.gpu.draw_texture(source.texture)
            source = smaller
        return source
