"""Moves between the cameras of the scene's dataset, and between readings of their poses. Each is an undo step."""

from frustumlab.common.errors import InputError
from frustumlab.editing.datasets import looking_through, with_reading
from frustumlab_ui.state.context import Context


def camera_count(context: Context) -> int:
    layout = context.store.frame.dataset_layout
    return len(layout.dataset.cameras) if layout else 0


def look_through(context: Context, index: int) -> None:
    try:
        context.store.commit(looking_through(context.store.frame, index), "choose camera", merge=True)
    except InputError as error:  # a number is beyond what a scene can hold
        context.notices.error(str(error))


def step_camera(context: Context, step: int) -> None:
    """Moves this many cameras on. After the last comes the first."""
    if count := camera_count(context):
        look_through(context, (context.store.frame.dataset_camera + step) % count)


def use_reading(context: Context, pose_words: str) -> None:
    try:
        context.store.commit(with_reading(context.store.frame, pose_words), "read poses")
    except InputError as error:
        context.notices.error(str(error))
