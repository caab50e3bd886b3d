"""Draws a frame's pictures into framebuffers. Framebuffers cannot be shared, so each context has one of these."""

from collections import defaultdict
from dataclasses import replace

from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import SideViewLayout
from frustumlab.geometry.colors import rgb
from frustumlab.graphics import overlays
from frustumlab.graphics.gpu import Gpu
from frustumlab.graphics.scene_pass import draw_scene
from frustumlab.graphics.side_pass import draw_side
from frustumlab.graphics.target import CLEAR, Color, Target, Texture
from frustumlab.graphics.tile import Tile
from frustumlab.scene.frame import Frame


def _backdrop(color: str, transparent: bool) -> Color:
    return CLEAR if transparent else (*rgb(color), 1.0)


class Renderer:
    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self._targets: defaultdict[str, Target] = defaultdict(lambda: Target(gpu.driver))

    def camera(self, frame: Frame, tile: Tile, *, transparent: bool = False) -> tuple[Target, overlays.Tally]:
        """The picture, valid until the next call, and what its overlay counted."""
        gpu, scene, target = self.gpu, frame.scene, self._targets["scene"]
        overlay, tally = scene.display.overlay, overlays.Tally()
        background = _backdrop(scene.image.background, transparent)
        if overlay not in ("none", "back-faces"):
            tile = replace(tile, supersample=1)  # an average of depths or counts means nothing
        gpu.begin()
        if overlay.startswith("depth"):
            overlays.draw_depth(gpu, target, frame, tile, transparent)
            return target, tally
        marks = None
        if overlay == "overdraw":
            marks, tally = overlays.overdraw(gpu, self._targets["measure"], frame, tile)
        elif overlay == "occlusion":
            marks, tally = overlays.wrong_occlusion(gpu, self._targets["measure"], frame, tile)
        output = "BACK_FACES" if overlay == "back-faces" else "SHADED"
        draw_scene(gpu, target, frame, tile, output, background if frame.photo is None else CLEAR)
        if marks is not None:
            texture = self._targets["marks"].texture
            texture.fill(tile.size, marks)
            gpu.cover(texture, 1.0)
        target = self._resolved(target, tile)
        if frame.photo is not None:
            objects, target = target, self._targets["with photo"]
            target.begin(tile.size, background)
            gpu.cover(gpu.photo(frame.photo), scene.photo.opacity, tile)
            gpu.cover(objects.texture, scene.photo.scene_opacity)
        return target, tally

    def side(
        self,
        frame: Frame,
        stage: SideViewLayout,
        tile: Tile,
        palette: Palette,
        picture: Texture | None,
        *,
        transparent: bool = False,
    ) -> Target:
        """`picture` is the camera's, from another renderer."""
        self.gpu.begin()
        target = self._targets["scene"]
        target.begin(tile.drawn_size, _backdrop(palette.background, transparent), self.gpu.driver.depth_bits(24))
        draw_side(self.gpu, frame, stage, tile, palette, picture)
        return self._resolved(target, tile)

    def _resolved(self, source: Target, tile: Tile) -> Target:
        """Halving with a linear filter averages exactly four pixels."""
        factor = tile.supersample
        while factor > 1:
            factor //= 2
            smaller = self._targets[f"{factor}x"]
            smaller.begin((tile.size[0] * factor, tile.size[1] * factor), None)
            self.gpu.cover(source.texture)
            source = smaller
        return source
