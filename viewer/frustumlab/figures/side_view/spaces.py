"""Lays the side view out in the space that its settings ask for."""

from collections.abc import Sequence

from frustumlab.figures.palette import Palette
from frustumlab.figures.side_view.eye_space import lay_out_eye_space
from frustumlab.figures.side_view.layout import SideViewLayout
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.viewpoint import ViewSize
from frustumlab.figures.side_view.world import lay_out_world
from frustumlab.scene.frame import Frame


def lay_out_side_view(
    frame: Frame, settings: SideViewSettings, size: ViewSize, palette: Palette, others: Sequence[Frame] = ()
) -> SideViewLayout:
    """The layout for a view of this size. A preset keeps `others` in view too, so that an animation holds still."""
    lay_out = lay_out_world if settings.space == "world" else lay_out_eye_space
    return lay_out(frame, settings, (size[0] / settings.label_scale, size[1] / settings.label_scale), palette, others)
