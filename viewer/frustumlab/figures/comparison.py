"""Two scenes, A and B, in one camera view: where each picture goes, and the tags that say which is which."""

from dataclasses import dataclass

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.editing.passes import with_pass_shown
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import LETTER_PIXELS, Drawing, Label, Lines, Polygon, Shape, rectangle
from frustumlab.geometry.image_size import Box, Size, letterboxed, overlap
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.pass_tables import pass_camera
from frustumlab.scene.scene import Scene, fixed_size

_TAG_HEIGHT, _TAG_MARGIN = 20, 6


@dataclass(frozen=True)
class Part:
    """One scene's share of the view, in the view's pixels."""

    name: str  # "A" or "B"
    is_other: bool  # whether it is of the comparison's scene, and not of the open one
    picture: Box  # where its whole picture lies
    shown: Box | None  # as much of that as the wipe leaves


@dataclass(frozen=True, eq=False)
class Comparison:
    """The other scene, which is shown with the open one: a pinned scene as A, or a fix's preview as B."""

    scene: Scene
    assets: Assets
    is_preview: bool = False
    wipe: float | None = None  # the fraction of the width that shows A; None for side by side

    @property
    def own_name(self) -> str:
        """What the open scene is called."""
        return "A" if self.is_preview else "B"

    @property
    def other_name(self) -> str:
        return "B" if self.is_preview else "A"

    def title(self, name: str) -> str:
        if name == self.own_name:
            return f"{name}: now"
        return "B: fixed" if self.is_preview else "A: pinned"

    def other_frame(self, frame: Frame) -> Frame:
        """The other scene at the frame's time, and with the same pass shown."""
        scene = with_pass_shown(self.scene, frame.display.shown_pass)
        return Frame(scene, self._other_size(frame), frame.time, self.assets)

    def other_camera(self, frame: Frame) -> DrawCamera:
        """The camera of `other_frame`'s shown pass, without the work of making its draws."""
        index = min(frame.display.shown_pass, len(self.scene.all_passes) - 1)
        return pass_camera(self.scene, index, self._other_size(frame))

    def _other_size(self, frame: Frame) -> Size:
        size = fixed_size(self.scene)
        return frame.size if size in (None, fixed_size(frame.scene)) else size or frame.size

    def parts(self, frame: Frame, room: Size) -> list[Part]:
        """A's part and B's, in a view of this size."""
        if self.wipe is None:
            areas = shares = halves(room, frame.size)
        else:
            edge = round(self.wipe * room[0])
            areas = (0, 0, *room), (0, 0, *room)
            shares = (0, 0, edge, room[1]), (edge, 0, room[0] - edge, room[1])
        parts = []
        for name, area, share in zip("AB", areas, shares, strict=True):
            is_other = name == self.other_name
            left, top, width, height = letterboxed(self._other_size(frame) if is_other else frame.size, area[2:])
            picture = (area[0] + left, area[1] + top, width, height)
            parts.append(Part(name, is_other, picture, overlap(picture, share)))
        return parts


def halves(room: Size, picture: Size) -> tuple[Box, Box]:
    """The room's left and right halves; or its top and bottom, if a picture of this shape is larger in those."""
    width, height = room
    half_width, half_height = max(1, width // 2), max(1, height // 2)
    if letterboxed(picture, (half_width, height))[2] >= letterboxed(picture, (width, half_height))[2]:
        return (0, 0, half_width, height), (width - half_width, 0, half_width, height)
    return (0, 0, width, half_height), (0, height - half_height, width, half_height)


def comparison_marks(comparison: Comparison, frame: Frame, room: Size, scale: float, palette: Palette) -> Drawing:
    """The line between A and B, and a tag on each in its frustum's colour. `scale` pixels make one unit."""
    width, height = room[0] / scale, room[1] / scale
    if comparison.wipe is not None:
        line = [(comparison.wipe * width, 0), (comparison.wipe * width, height)]
    elif halves(room, frame.size)[1][0]:
        line = [(width / 2, 0), (width / 2, height)]
    else:
        line = [(0, height / 2), (width, height / 2)]
    segments = np.array([line], float)
    shapes: list[Shape] = [Lines(segments, palette.background, 3.5), Lines(segments, palette.frustum, 1.5)]
    for part in comparison.parts(frame, room):
        if part.shown is not None:
            left, top, shown_width, shown_height = np.divide(part.shown, scale).tolist()
            text = comparison.title(part.name)
            tag_width = LETTER_PIXELS * len(text) + 10
            if shown_width > tag_width + 2 * _TAG_MARGIN:
                is_right_of_wipe = comparison.wipe is not None and part.name == "B"
                x = left + (_TAG_MARGIN if is_right_of_wipe else shown_width - _TAG_MARGIN - tag_width)
                y = top + shown_height - _TAG_MARGIN - _TAG_HEIGHT
                corners = rectangle(x, y, x + tag_width, y + _TAG_HEIGHT)
                shapes.append(Polygon(corners, palette.other_camera if part.is_other else palette.frustum))
                shapes.append(Label(corners.mean(axis=0), text, palette.background, (0, 0)))
    return Drawing((width, height), shapes)
