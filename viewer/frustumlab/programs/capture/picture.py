"""Which of a frame's draws make the picture in the window. Shadow maps and the like are not part of it."""

from collections.abc import Iterable
from dataclasses import replace

from frustumlab.geometry.image_size import LARGEST_SIDE, Size
from frustumlab.programs.machine.recording import RecordedClear, RecordedDraw, RecordedFrame, Recording, Setting
from frustumlab.programs.machine.records import is_affine, product_of
from frustumlab.programs.origins import Remark

Event = RecordedClear | RecordedDraw
_WINDOW = Setting(0)


def drawn_size(events: Iterable[Event], framebuffer: object) -> Size | None:
    """How far the viewports of its draws reach, or failing those, of its clears."""
    own = [event for event in events if _target(event) == framebuffer]
    draws = [event for event in own if isinstance(event, RecordedDraw)]
    boxes = [box for event in draws or own if (box := event.settings["viewport"].value)]
    if not boxes:
        return None
    width, height = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
    return (min(width, LARGEST_SIDE), min(height, LARGEST_SIDE)) if width > 0 and height > 0 else None


def with_picture_only(recording: Recording, shown: RecordedFrame) -> tuple[Recording, list[Remark]]:
    """The recording as if the picture had been drawn straight into the window, and nothing else had been drawn."""
    source = _copied_framebuffer(shown)
    frames = tuple(_as_seen(frame, source) for frame in recording.frames)
    remarks = []
    if others := [draw for draw in shown.draws if _target(draw) not in (0, source)]:
        text = "The draws into other framebuffer objects, such as shadow maps, are not part of the picture."
        remarks.append(Remark("read", text, others[0].where))
    if source == 0:
        return replace(recording, frames=frames), remarks
    depth = recording.framebuffer_depth_bits.get(source, Setting(0))
    first = next(draw for draw in shown.draws if _target(draw) == source)
    text = "The picture is that of this framebuffer object, which the window is taken to show."
    remarks.append(Remark("read", text, first.settings["framebuffer"].where or first.where))
    window = replace(recording.window, depth_bits=depth.value, where=depth.where)
    return replace(recording, window=window, frames=frames), remarks


def _copied_framebuffer(frame: RecordedFrame) -> object:
    """The framebuffer object that holds the picture, if the window gets only flat draws; or else 0."""
    in_window = [draw for draw in frame.draws if _target(draw) == 0]
    copies = [draw for draw in in_window if _is_copy(draw)]
    if any(map(_has_perspective, in_window)) or (in_window and not copies and not _is_overlay(in_window)):
        return 0
    draws: dict[object, list[RecordedDraw]] = {}
    for draw in frame.draws:
        if _target(draw) != 0:
            draws.setdefault(_target(draw), []).append(draw)
    if len(copies) < len(in_window):  # those may be the picture themselves, in 2D
        draws = {target: own for target, own in draws.items() if any(map(_has_perspective, own))}

    def likelihood(target: object) -> tuple[bool, bool, int]:
        width, height = drawn_size(draws[target], target) or (1, 1)
        has_window_shape = abs(width * frame.window_size[1] / (height * frame.window_size[0]) - 1) < 0.02
        return any(map(_has_perspective, draws[target])), has_window_shape, sum(not _is_copy(d) for d in draws[target])

    return max(reversed(draws), key=likelihood, default=0)  # of equals the last: a shadow map is drawn first


def _as_seen(frame: RecordedFrame, source: object) -> RecordedFrame:
    own = [event for event in frame.events if _target(event) == source]
    if source == 0 or not own:
        return replace(frame, events=tuple(own))
    size = drawn_size(own, source) or frame.window_size
    if size == frame.window_size:
        own += [draw for draw in frame.draws if _target(draw) == 0 and not _is_copy(draw)]
    settings = {id(event.settings): {**event.settings, "framebuffer": _WINDOW} for event in own}
    events = tuple(replace(event, settings=settings[id(event.settings)]) for event in own)
    return replace(frame, window_size=size, events=events)


def _target(event: Event) -> object:
    return event.settings["framebuffer"].value


def _has_perspective(draw: RecordedDraw) -> bool:
    return not is_affine(product_of(use.record.matrix for use in draw.chain))


def _is_copy(draw: RecordedDraw) -> bool:
    """Whether it is a flat, textured rectangle."""
    return getattr(draw.mesh, "primitive_count", 0) <= 2 and draw.is_shaded and not _has_perspective(draw)


def _is_overlay(draws: list[RecordedDraw]) -> bool:
    """Whether they could lie over a picture that was put there by a blit."""
    return not any(draw.settings["depth_test"].value for draw in draws)
