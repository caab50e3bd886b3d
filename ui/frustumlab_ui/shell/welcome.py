"""The ways in, which the first launch offers."""

from collections.abc import Callable
from functools import partial

from frustumlab.formats.lessons import lesson_paths
from frustumlab_ui.document.document import Document
from frustumlab_ui.state.context import Context


def offer_ways_in(context: Context, document: Document) -> None:
    """Posts a notice that stays until it is dismissed or something is opened, so a cancelled dialog returns to it."""
    ways_in: dict[str, Callable[[], object]] = {
        "Take the lessons": partial(document.open_lesson, next(iter(lesson_paths()))),
        "Check my program…": partial(document.choose_and_open, "Programs"),
        "Open a calibration…": partial(document.choose_and_open, "Calibrations"),
        "Open a model…": partial(document.choose_and_open, "Models"),
    }
    context.notices.post("welcome", "New here? Drag the frustum's dots, or:", ways_in, buttons_dismiss=False)
