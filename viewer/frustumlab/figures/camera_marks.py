"""What is painted over the camera view: an overlay's caption, the painter's construction, and the marks."""

import numpy as np

from frustumlab.common.numbers import brief, percent
from frustumlab.figures.chart import within
from frustumlab.figures.legend import legend
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import OVERDRAW_COLORS, Palette, palette_on
from frustumlab.figures.shapes import Dot, Drawing, Label, Lines, Shape, loop, moved, rectangle
from frustumlab.figures.vanishing import construction, perspective_name
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.frustum import linear_depth_range
from frustumlab.scene.settings import is_testing_depth


def overlay_caption(frame: Frame, ratio: float) -> str:
    """`ratio` is what the overlay counted, for each covered pixel."""
    overlay, state = frame.scene.display.overlay, frame.scene.state
    if overlay.startswith("depth") and not (is_testing_depth(state) and state.depth_write):
        return "Nothing is written to the depth buffer" if state.depth_bits else "There is no depth buffer"
    if overlay == "depth-linear" and frame.lens is not None:
        black, white = linear_depth_range(frame)
        return f"Distance: black {brief(black, 3)}, white {brief(white, 3)}"
    return {
        "none": "",
        "occlusion": f"Wrong occlusion: {percent(ratio)} of object pixels",
        "overdraw": f"Each pixel drawn {brief(ratio, 3)} times on average",
        "back-faces": "Back faces are dotted",
    }.get(overlay, "Stored depth: black 0, white 1")


@allow_nan
def camera_marks(frame: Frame, size: tuple[float, float], marks: Marks, caption: str) -> Drawing:
    palette, display = palette_on(frame.scene.image.background), frame.scene.display
    shapes: list[Shape] = []
    captions = [caption] if caption else []
    subject = frame.find(marks.selected) or next(iter(frame.placed), None)
    if frame.is_drawable:
        if display.vanishing_points and subject is not None:
            shapes += construction(frame, subject, palette)
            captions.append(perspective_name(frame, subject))
        shapes += _pointers(frame, marks, palette)
    scale = np.divide(size, frame.size)
    shapes = within([moved(shape, lambda points: points * scale) for shape in shapes], np.zeros(2), np.array(size))
    labels: list[Shape] = [
        Label(np.array([4, 14 + 22 * row]), text, palette.ink, (1, 0), palette.background)
        for row, text in enumerate(captions)
    ]
    if display.overlay == "overdraw":
        entries = [(text, color, "") for text, color in zip(("1", "2", "3", "4", "5+"), OVERDRAW_COLORS, strict=True)]
        labels += legend(entries, np.array([10, size[1] - 14]), palette)
    return Drawing(
        size,
        [shape for shape in shapes if not isinstance(shape, Label)]
        + labels
        + [shape for shape in shapes if isinstance(shape, Label)],
    )


def _pointers(frame: Frame, marks: Marks, palette: Palette) -> list[Shape]:
    shapes: list[Shape] = []
    # Rectangles, not boxes: a box would look like hidden edges showing through.
    boxes = [frame.window_bounds(item) for item in frame.placed if item.index in marks.objects[:8]]
    for box in boxes if marks.region is None else [np.reshape(marks.region, (2, 2)) * frame.size]:
        padded = np.add(box, [[-4], [4]]).clip(2, np.subtract(frame.size, 2))
        shapes.append(Lines(loop(rectangle(*padded.ravel())), palette.wrong, 1.2, dash=5))
    if marks.pixel is not None:
        at = np.add(marks.pixel, 0.5)
        shapes += [Dot(at, palette.background, 6.5, hollow=True), Dot(at, palette.selected, 5, hollow=True)]
    if marks.point is not None:
        clip = linalg.transform(frame.gl_projection @ frame.view, marks.point)
        if clip[3] > 0:
            at = frame.to_window(clip)[:2]
            shapes += [Dot(at, palette.background, 5.5), Dot(at, palette.ink, 4)]
    return shapes
