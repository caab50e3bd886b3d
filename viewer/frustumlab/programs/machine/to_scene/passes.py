"""Gathers a frame's clears and draws into a scene's passes and objects."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from frustumlab.geometry.image_size import WHOLE_IMAGE, Box, FractionBox, Size, overlap
from frustumlab.geometry.linalg import as_rows
from frustumlab.programs.machine.colors import color_text
from frustumlab.programs.machine.recording import RecordedClear
from frustumlab.programs.machine.records import is_identity
from frustumlab.programs.machine.to_scene.cameras import camera_of, projection_of, storable
from frustumlab.programs.machine.to_scene.items import Event, Item
from frustumlab.programs.machine.to_scene.scene_origins import PassOrigin
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.passes import Pass
from frustumlab.scene.settings import Style
from frustumlab.scene.state import PassState

_MOST_SHARE = 1000  # of the image, that a scene's viewport can have
_CLEARS: dict[tuple[bool, bool], Literal["none", "depth", "color", "both"]] = {
    (False, False): "none",
    (False, True): "depth",
    (True, False): "color",
    (True, True): "both",
}
PLAIN_STYLE = Style(edges=False, lit=False)
_WIREFRAME = Style(wireframe=True, see_through=True, edges=False, lit=False)


@dataclass
class Run:
    """Clears of one box, and then draws that share a camera and state."""

    clears: list[RecordedClear] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)

    @property
    def origin(self) -> PassOrigin:
        return PassOrigin(self.items[0].origin if self.items else None, tuple(self.clears))


def gather_runs(events: list[Event], window: Size) -> list[Run]:
    runs = [Run()]
    for event in events:
        run = runs[-1]
        box = clear_box(run.clears[0], window) if run.clears else None
        if isinstance(event, RecordedClear):
            # The whole image starts with the first pass's clear value, so a partial clear to another cannot be in it.
            can_start_run = not run.clears and (len(runs) > 1 or event.settings["clear_depth"].value == 1)
            if run.items or (box != clear_box(event, window) and not can_start_run):
                runs.append(Run())
            runs[-1].clears.append(event)
        else:
            # A pass can clear only the whole image or its own viewport.
            if (run.items and _pass_key(run.items[0]) != _pass_key(event)) or box not in (None, event.viewport):
                runs.append(Run())
            runs[-1].items.append(event)
    return runs


def clear_box(clear: RecordedClear, window: Size) -> Box | None:
    """The part of the window that is cleared; None if it is the whole window."""
    box: Box | None = clear.settings["scissor_box"].value
    if box is None or not clear.settings["scissor_test"].value or overlap(box, (0, 0, *window)) == (0, 0, *window):
        return None
    return box


def background_of(clears: list[RecordedClear]) -> str | None:
    """The colour that the last of them leaves."""
    return next((color_text(each.settings["clear_color"].value) for each in reversed(clears) if each.color), None)


def pass_of(run: Run, window: Size, clear_depth: float) -> Pass:
    """The run as a pass with all its tables. `clear_depth` is what the depth buffer was last cleared to."""
    box = clear_box(run.clears[0], window) if run.clears else None
    cleared = Pass(
        viewport=_shares(box, window) if box else WHOLE_IMAGE,
        clear=_CLEARS[any(each.color for each in run.clears), any(each.depth for each in run.clears)],
        scissor=box is not None or not run.clears,
        background=background_of(run.clears),
        state=PassState(clear_depth=clear_depth),
    )
    if not run.items:
        return cleared
    item = run.items[0]
    return cleared.replace(
        viewport=_shares(item.viewport, window),
        projection=projection_of(item),
        camera=camera_of(item),
        state=item.state.replace(clear_depth=clear_depth),
        style=_WIREFRAME if item.is_wireframe else PLAIN_STYLE,
    )


def objects_of(runs: list[Run]) -> list[SceneObject]:
    """Each is drawn by the pass of its run. Those that would share a name are numbered."""
    totals = Counter(_name(item) for run in runs for item in run.items)
    numbers: Counter[str] = Counter()
    objects = []
    for pass_index, run in enumerate(runs):
        for item in run.items:
            name = _name(item)
            numbers[name] += 1
            objects.append(_object(item, f"{name} #{numbers[name]}" if totals[name] > 1 else name, pass_index))
    return objects


def _name(item: Item) -> str:
    name, where = item.draw.name or "mesh", item.draw.where
    if where.line is not None:
        return f"{name} at line {where.line}"
    return name if where.call is None else f"{name}, call {where.call}"


def _object(item: Item, name: str, pass_index: int) -> SceneObject:
    return SceneObject(
        name=name,
        mesh=item.mesh,
        primitive=item.mesh.primitive if item.mesh.primitive == "lines" else None,
        color=item.color,
        matrix=None if is_identity(item.model) else as_rows(storable(item.model)),
        passes=() if item.origin.hidden else (pass_index,),
    )


def _pass_key(item: Item) -> tuple[object, ...]:
    return item.projection.tobytes(), item.view.tobytes(), item.viewport, item.state, item.is_wireframe


def _shares(box: Box, window: Size) -> FractionBox:
    x, y, width, height = box
    shares = np.array([x, window[1] - y - height, width, height], float) / [*window, *window]
    left, top, wide, high = shares.clip(-_MOST_SHARE, _MOST_SHARE).tolist()
    return left, top, wide, high
