"""Draws the other scene of a comparison in the camera view, and puts its picture together with the open scene's."""

from frustumlab.figures.camera_marks import overlay_caption
from frustumlab.figures.comparison import Part
from frustumlab.geometry.colors import rgb
from frustumlab.geometry.image_size import Size
from frustumlab.graphics import gl
from frustumlab.graphics.gpu import Gpu
from frustumlab.graphics.renderer import Renderer
from frustumlab.graphics.target import Target, Texture
from frustumlab.graphics.tile import Tile
from frustumlab.scene.frame import Frame


class ComparedPictures:
    """Make and use it while the view's context is current."""

    def __init__(self, gpu: Gpu) -> None:
        self._renderer = Renderer(gpu)
        self._together = Target(gpu.driver)
        self._drawn: tuple[Frame, Tile, Texture] | None = None
        self.caption = ""  # of the other scene's overlay

    def other_picture(self, frame: Frame, tile: Tile) -> Texture:
        """It is drawn again only if it has changed, so that a drag costs no more than it does with one scene."""
        if self._drawn is None or self._drawn[:2] != (frame, tile):
            target, counts = self._renderer.draw_camera_view(frame, tile)
            self._drawn = frame, tile, target.texture
            self.caption = overlay_caption(frame, counts.ratio)
        return self._drawn[2]

    def forget_other(self) -> None:
        """Lets go of the other scene, and so of its models and dataset."""
        self._drawn = None

    def together(self, pictures: list[tuple[Part, Texture]], size: Size, border: str) -> Target:
        """Each picture in its part of a view of this size, with the colour `border` wherever neither is."""
        gpu, whole = self._renderer.gpu, Tile(size, (0, 0), size)
        with gpu.drawing():
            self._together.begin(size, (*rgb(border), 1.0))
            gl.glEnable(gl.GL_SCISSOR_TEST)
            for part, texture in pictures:
                if part.shown and (viewport := whole.gl_box(part.picture)) and (shown := whole.gl_box(part.shown)):
                    gl.glViewport(*viewport)
                    gl.glScissor(*shown)
                    gpu.draw_texture(texture)
            gl.glDisable(gl.GL_SCISSOR_TEST)
        return self._together
