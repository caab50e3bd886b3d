"""Which of a frame's draws make the picture in the window. Shadow maps and the like are not part of it.

Textures are not followed. A framebuffer object is taken to reach the window if that gets a blit, or a copy: a flat,
textured rectangle.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.image_size import LARGEST_SIDE, Size
from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.capture.targets import Targets
from frustumlab.programs.machine.recording import RecordedClear, RecordedDraw, RecordedFrame, Recording, Setting
from frustumlab.programs.machine.records import is_affine, product_of
from frustumlab.programs.origins import Remark

Event = RecordedClear | RecordedDraw
_WINDOW = 0
_COPIED = "copied"  # stands for the window, before it was copied to a texture and cleared


class Picture(NamedTuple):
    recording: Recording  # as if the picture had been drawn straight into the window, and nothing else had been drawn
    remarks: tuple[Remark, ...]
    other_draws: list[RecordedDraw]  # of the frame that is shown


def drawn_size(events: Iterable[Event], framebuffer: object) -> Size | None:
    """How far the viewports of its draws reach, or failing those, of its clears."""
    own = [event for event in events if _target(event) == framebuffer]
    draws = [event for event in own if isinstance(event, RecordedDraw)]
    boxes = [box for event in draws or own if (box := event.settings["viewport"].value)]
    if not boxes:
        return None
    width, height = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
    return (min(width, LARGEST_SIDE), min(height, LARGEST_SIDE)) if width > 0 and height > 0 else None


def with_copied_set_apart(events: list[Event], copied_count: int) -> list[Event]:
    """Older programs draw a texture in the window, copy it, and clear. Those draws get a framebuffer of their own."""
    later = (each for each in events[copied_count:] if isinstance(each, RecordedClear))
    if not copied_count or not any(each.color and _target(each) == _WINDOW for each in later):
        return events
    copied = [each for each in events[:copied_count] if _target(each) == _WINDOW]
    moved = dict(zip(copied, _moved(copied, _COPIED), strict=True))
    return [moved.get(each, each) for each in events]


def with_picture_only(recording: Recording, shown: RecordedFrame, targets: Targets) -> Picture:
    shown = _with_earlier_drawing(shown, recording.frames[: shown.number - 1], targets)
    source = _picture_source(shown, targets)
    frames = (shown if frame.number == shown.number else frame for frame in recording.frames)
    recording = replace(recording, frames=tuple(_as_seen(frame, source, targets) for frame in frames))
    if source not in (_WINDOW, _COPIED):
        depth = recording.framebuffer_depth_bits.get(source, Setting(0))
        recording = replace(recording, window=replace(recording.window, depth_bits=depth.value, where=depth.where))
    seen = set(recording.frames[shown.number - 1].draws)
    others = [draw for draw in shown.draws if _target(draw) != source and draw not in seen]
    return Picture(recording, tuple(_remarks(shown, source, targets)), others)


def _with_earlier_drawing(shown: RecordedFrame, earlier: tuple[RecordedFrame, ...], targets: Targets) -> RecordedFrame:
    """A toolkit may show a framebuffer object again without having it drawn again."""
    if all(map(_is_copy, shown.draws)):
        for frame in reversed(earlier):
            if (source := _picture_source(frame, targets)) != _WINDOW:
                return replace(shown, events=(*(e for e in frame.events if _target(e) == source), *shown.events))
    return shown


def _picture_source(frame: RecordedFrame, targets: Targets) -> object:
    """The window, or the framebuffer object that is most likely to hold what it shows."""
    draws = _draws_by_target(frame)
    in_window = draws.pop(_WINDOW, [])
    copy_count, count_in_3d = sum(map(_is_copy, in_window)), sum(map(_is_3d, in_window))
    candidates = [each for each in draws if _has_color(each, targets) and not all(map(_is_copy, draws[each]))]
    if count_in_3d:  # as after deferred shading, which leaves the window a sky and what is transparent
        candidates = [each for each in candidates if _may_fill_window(frame, each, targets)]
    elif in_window and not copy_count and not targets.is_window_blitted_to:
        return _WINDOW
    if copy_count < len(in_window):  # those may be the picture themselves
        candidates = [each for each in candidates if sum(map(_is_3d, draws[each])) > count_in_3d]

    def likelihood(target: object) -> tuple[bool, bool, int]:
        has_window_shape = _have_one_shape(drawn_size(draws[target], target), frame.window_size)
        return any(map(_is_3d, draws[target])), has_window_shape, sum(not _is_copy(each) for each in draws[target])

    return max(reversed(candidates), key=likelihood, default=_WINDOW)  # of equals the last: a shadow map comes first


def _remarks(frame: RecordedFrame, source: object, targets: Targets) -> Iterator[Remark]:
    draws = _draws_by_target(frame)
    own, in_window = draws.get(source, []), draws.get(_WINDOW, [])
    if source != _WINDOW:
        text = "The picture is that of this framebuffer, which the window is taken to show."
        yield Remark("read", text, own[0].settings["framebuffer"].where or own[0].where)
        if _picture_size(frame, source, targets) != frame.window_size and not all(map(_is_copy, in_window)):
            text = "What the window draws over that framebuffer's picture is left out."
            yield Remark("unchecked", text, next(each for each in in_window if not _is_copy(each)).where, "geometry")
    elif own and all(map(_is_copy, own)) and targets.has_any_color:
        text = "The window shows only textures. What was drawn into them, if anything, was not checked."
        yield Remark("unchecked", text, own[0].where, "geometry")
    for target, others in draws.items():
        if target in (_WINDOW, source) or all(map(_is_copy, others)):
            continue
        may_be_seen = _may_fill_window(frame, target, targets) or not any(map(_is_3d, own))
        if may_be_seen and _has_color(target, targets):
            text = "The draws into this other framebuffer may show in the window too, and were not checked."
            yield Remark("unchecked", text, others[0].where, "geometry")
        else:
            text = "The draws into this other framebuffer, such as a shadow map's, are not part of the picture."
            yield Remark("read", text, others[0].where)


def _as_seen(frame: RecordedFrame, source: object, targets: Targets) -> RecordedFrame:
    own = [event for event in frame.events if _target(event) == source]
    if source == _WINDOW or not own:
        return replace(frame, events=tuple(own))
    size = _picture_size(frame, source, targets)
    events = _moved(own, _WINDOW, np.divide(size, _own_size(frame, source, targets)))
    if size == frame.window_size:
        events += [draw for draw in frame.draws if _target(draw) == _WINDOW and not _is_copy(draw)]
    return replace(frame, window_size=size, events=tuple(events))


def _own_size(frame: RecordedFrame, source: object, targets: Targets) -> Size:
    """One that is not the window's size may be only partly used, on purpose."""
    if targets.size_of(source) == frame.window_size:
        return frame.window_size
    return drawn_size(frame.events, source) or frame.window_size


def _picture_size(frame: RecordedFrame, source: object, targets: Targets) -> Size:
    """The framebuffer's own, unless it is stretched to fill the window."""
    size, copy_sizes = _own_size(frame, source, targets), _copy_sizes(frame)
    is_shown_in_a_part = any(each != frame.window_size and _have_one_shape(size, each) for each in copy_sizes)
    return frame.window_size if frame.window_size in copy_sizes and not is_shown_in_a_part else size


def _moved(events: list[Event], target: object, scale: Iterable[float] = (1, 1)) -> list[Event]:
    """Into another framebuffer, whose sides are longer by this scale."""
    settings, factors = {id(event.settings): dict(event.settings) for event in events}, [*scale] * 2
    for each in settings.values():
        each["framebuffer"] = Setting(target)
        for key in ("viewport", "scissor_box"):
            if box := each[key].value:
                each[key] = replace(each[key], value=tuple(round(a * b) for a, b in zip(box, factors, strict=True)))
    return [replace(event, settings=settings[id(event.settings)]) for event in events]


def _may_fill_window(frame: RecordedFrame, target: object, targets: Targets) -> bool:
    is_filled = targets.is_window_blitted_to or frame.window_size in _copy_sizes(frame)
    return is_filled and _have_one_shape(drawn_size(frame.events, target), frame.window_size)


def _copy_sizes(frame: RecordedFrame) -> list[Size]:
    """How many pixels each copy into the window spans."""
    sizes = []
    for draw in frame.draws:
        if _target(draw) == _WINDOW and _is_copy(draw) and isinstance(draw.mesh, Mesh):
            corners = linalg.transform(product_of(use.record.matrix for use in draw.chain), draw.mesh.vertices)
            shares = np.ptp(np.nan_to_num(corners[:, :2]).clip(-1, 1), axis=0) / 2
            width, height = shares * (draw.settings["viewport"].value or frame.window_size)[-2:]
            sizes.append((round(width), round(height)))
    return sizes


def _have_one_shape(size: Size | None, other: Size) -> bool:
    return size is not None and math.isclose(size[0] * other[1], size[1] * other[0], rel_tol=0.02)


def _draws_by_target(frame: RecordedFrame) -> dict[object, list[RecordedDraw]]:
    draws: dict[object, list[RecordedDraw]] = {}
    for draw in frame.draws:
        draws.setdefault(_target(draw), []).append(draw)
    return draws


def _target(event: Event) -> object:
    return event.settings["framebuffer"].value


def _has_color(target: object, targets: Targets) -> bool:
    return target == _COPIED or targets.has_color(target)


def has_perspective(draw: RecordedDraw) -> bool:
    return not is_affine(product_of(use.record.matrix for use in draw.chain))


def _is_copy(draw: RecordedDraw) -> bool:
    is_rectangle = isinstance(draw.mesh, Mesh) and 0 < len(draw.mesh.faces) <= 2
    return is_rectangle and draw.is_shaded and not has_perspective(draw)


def _is_3d(draw: RecordedDraw) -> bool:
    return has_perspective(draw) or (draw.settings["depth_test"].value and not _is_copy(draw))
