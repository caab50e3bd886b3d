"""What is painted over the camera view: an overlay's caption, the vanishing points, and the marks."""

import numpy as np

from frustumlab.analysis.frustum import linear_depth_range
from frustumlab.common.numbers import number_text, percent
from frustumlab.figures.chart import within
from frustumlab.figures.legend import legend
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import OVERDRAW_COLORS, Palette, palette_on
from frustumlab.figures.shapes import Dot, Drawing, Label, Lines, Shape, loop, moved, rectangle
from frustumlab.figures.vanishing import construction_shapes, perspective_name
from frustumlab.figures.winding import winding_marks
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.frame import Frame

_MOST_BOXES = 8


def overlay_caption(frame: Frame, ratio: float) -> str:
    """What the overlay shows, in words. `ratio` is what it counted, for each covered pixel."""
    overlay = frame.display.overlay
    if overlay.startswith("depth") and not any(render_pass.state.is_writing_depth for render_pass in frame.passes):
        return (
            "Nothing is written to the depth buffer" if frame.passes[0].state.depth_bits else "There is no depth buffer"
        )
    if overlay == "depth-linear" and frame.shown_camera.lens is not None:
        black, white = linear_depth_range(frame.shown_group)
        return f"Distance: black {number_text(black, 3)}, white {number_text(white, 3)}"
    return {
        "none": "",
        "occlusion": f"Wrong occlusion: {percent(ratio)} of object pixels",
        "overdraw": f"Each pixel drawn {number_text(ratio, 3)} times on average",
        "back-faces": "Back faces are dotted",
    }.get(overlay, "Stored depth: black 0, white 1")


@allow_nan
def camera_marks(frame: Frame, size: tuple[float, float], marks: Marks, caption: str) -> Drawing:
    """The shapes for a camera view that is shown at this size."""
    palette, group = palette_on(frame.background), frame.shown_group
    shapes: list[Shape] = []
    captions = [caption] if caption else []
    if frame.display.vanishing_points and group.draws and group.camera.is_finite:
        subject = group.draws[group.row_of(marks.selected) or 0]
        shapes += construction_shapes(subject, palette)
        captions.append(perspective_name(subject))
    if frame.display.winding and group.draws and group.camera.is_finite:
        arrows, winding_caption = winding_marks(frame, group.row_of(marks.selected) or 0, size)
        shapes += arrows
        captions.append(winding_caption)
    shapes += _draw_box(frame, marks, palette) + _finding_boxes(frame, marks, palette)
    shapes += _picked_points(frame, marks, palette)
    if frame.diagram.show != "none":
        from frustumlab.figures.diagrams.picture_marks import picture_marks

        shapes += picture_marks(frame, palette)
    scale = np.divide(size, frame.size)
    shapes = within([moved(shape, lambda points: points * scale) for shape in shapes], np.zeros(2), np.array(size))
    # Captions go before the other labels, which step aside for them.
    fixed: list[Shape] = [
        Label(np.array([4, 14 + 22 * row]), text, palette.ink, (1, 0), palette.background)
        for row, text in enumerate(captions)
    ]
    if frame.display.overlay == "overdraw":
        entries = [(text, color, "") for text, color in zip(("1", "2", "3", "4", "5+"), OVERDRAW_COLORS, strict=True)]
        fixed += legend(entries, np.array([10, size[1] - 14]), palette)
    labels = [shape for shape in shapes if isinstance(shape, Label)]
    return Drawing(size, [*(shape for shape in shapes if not isinstance(shape, Label)), *fixed, *labels])


def viewport_outline(frame: Frame, size: tuple[float, float]) -> Shape:
    """A line just inside the shown pass's viewport, for a camera view that is shown at this size."""
    left, top, width, height = frame.shown_camera.viewport_fractions
    corners = np.array([(left, top), (left + width, top + height)]).clip(0, 1) * size + [[1], [-1]]
    return Lines(loop(rectangle(*corners.ravel())), palette_on(frame.background).frustum, 1.5)


def _finding_boxes(frame: Frame, marks: Marks, palette: Palette) -> list[Shape]:
    """Rectangles around what a finding names. A box in space would look like hidden edges showing through."""
    if marks.region is not None:
        boxes = [np.reshape(marks.region, (2, 2)) * frame.size]
    else:
        named = marks.objects[:_MOST_BOXES]
        groups = [group for group in frame.groups if named and group.camera.is_finite]
        boxes = [box for group in groups for box in group.window_bounds[np.isin(group.object_indices, named)]]
    return [Lines(_outline(box, frame), palette.wrong, 1.2, dash=5) for box in boxes]


def _draw_box(frame: Frame, marks: Marks, palette: Palette) -> list[Shape]:
    group = frame.shown_group
    if marks.boxed is None or not group.camera.is_finite:
        return []
    boxes = group.window_bounds[group.object_indices == marks.boxed][:1]
    in_sight = [box for box in boxes if (box[1] >= 0).all() and (box[0] <= frame.size).all()]
    return [Lines(_outline(box, frame), palette.selected, 1.5) for box in in_sight]


def _outline(box: Floats, frame: Frame) -> Floats:
    """The segments of a rectangle a little outside two corners, and within the image."""
    padded = np.add(box, [[-4], [4]]).clip(2, np.subtract(frame.size, 2))
    return loop(rectangle(*padded.ravel()))


def _picked_points(frame: Frame, marks: Marks, palette: Palette) -> list[Shape]:
    """A ring on the picked pixel, and a dot on the traced point."""
    shapes: list[Shape] = []
    if marks.pixel is not None:
        at = np.add(marks.pixel, 0.5)
        shapes += [Dot(at, palette.background, 6.5, hollow=True), Dot(at, palette.selected, 5, hollow=True)]
    if marks.point is not None:
        clip = linalg.transform(frame.shown_camera.world_to_clip, marks.point)
        if clip[3] > 0:
            at = frame.shown_camera.to_window(clip)[:2]
            shapes += [Dot(at, palette.background, 5.5), Dot(at, palette.ink, 4)]
    return shapes
