"""Builds the scene for one frame of a recording."""

from collections import Counter
from typing import Literal, NamedTuple

from frustumlab.common.errors import InputError
from frustumlab.geometry.linalg import allow_nan
from frustumlab.programs.machine.recording import Api, RecordedClear, RecordedDraw, RecordedFrame, Recording, Setting
from frustumlab.programs.machine.to_scene.chains import split_chains
from frustumlab.programs.machine.to_scene.equivalents import (
    with_backdrops_first,
    with_color_masks,
    with_equivalents,
    with_repeats_hidden,
)
from frustumlab.programs.machine.to_scene.items import Event, Item, first_item
from frustumlab.programs.machine.to_scene.meshes import with_colors, with_pieces_joined
from frustumlab.programs.machine.to_scene.passes import (
    PLAIN_STYLE,
    Run,
    background_of,
    clear_box,
    gather_runs,
    objects_of,
    pass_of,
)
from frustumlab.programs.machine.to_scene.remarks import remarks_of
from frustumlab.programs.machine.to_scene.scene_origins import Origins
from frustumlab.programs.machine.to_scene.stand_ins import with_stand_ins
from frustumlab.programs.origins import Remark
from frustumlab.scene.passes import PASS_TABLES, Pass
from frustumlab.scene.scene import MOST_OBJECTS, MOST_PASSES, Scene
from frustumlab.scene.settings import Display, Image
from frustumlab.scene.state import PassState, State

USUAL_FRAME = 3  # among those that draw: by then, what is set once has been told from what is set each time


class BuiltScene(NamedTuple):
    scene: Scene
    origins: Origins
    remarks: list[Remark]


@allow_nan
def build_scene(recording: Recording, at_frame: int | None = None) -> BuiltScene:
    """`at_frame` counts from 1. The default is the third frame that draws anything, or else the last.

    What a scene cannot hold, such as NaN or an earlier frame's depths, leaves an object that no pass draws. Its origin
    says why, and has the program's own matrices.
    """
    frame = chosen_frame(recording, at_frame)
    target, remarks = _shown_framebuffer(frame)
    recorded = [each for each in frame.events if each.settings["framebuffer"].value == target]
    window = Setting(recording.window.depth_bits, recording.window.where)
    depth_bits = recording.framebuffer_depth_bits.get(target, window)
    earlier_clears = [
        clear
        for each in recording.frames[: frame.number - 1]
        for clear in each.clears
        if clear.settings["framebuffer"].value == target
    ]
    background = _background(frame, recorded, earlier_clears)
    events = _events(recorded, frame, _scene_bits(depth_bits.value), background)
    stale_depth = None
    if depth_bits.value and any(each.draws for each in recording.frames[: frame.number - 1]):
        events, stale_depth = _with_stale_depth(events, recorded)
    runs = _within_limits(gather_runs(events, frame.window_size), remarks)
    scene = _scene(runs, frame, _scene_bits(depth_bits.value), background, earlier_clears)
    objects = tuple(item.origin for run in runs for item in run.items)
    origins = Origins(recording, frame, tuple(run.origin for run in runs), objects, depth_bits, stale_depth)
    return BuiltScene(scene, origins, remarks_of(recording, events) + remarks)


def chosen_frame(recording: Recording, at_frame: int | None) -> RecordedFrame:
    frames = recording.frames
    if at_frame is None:
        drawing = [frame for frame in frames if frame.draws]
        return drawing[:USUAL_FRAME][-1] if drawing else frames[-1]
    if not 1 <= at_frame <= len(frames):
        raise InputError(f"there is no frame {at_frame}: the program drew {len(frames)}, counted from 1.")
    return frames[at_frame - 1]


def _shown_framebuffer(frame: RecordedFrame) -> tuple[object, list[Remark]]:
    """The window, unless it gets no draws, or only copies of what a framebuffer object holds."""
    draws = {draw: draw.settings["framebuffer"].value for draw in frame.draws}
    offscreen = Counter(target for target in draws.values() if target != 0)
    if not offscreen or not all(_is_copy(draw) for draw, target in draws.items() if target == 0):
        return 0, []
    # Of those with the most draws, the last: a shadow map is drawn before the picture.
    target = max(reversed(offscreen), key=lambda each: offscreen[each])
    first = next(draw for draw in draws if draws[draw] == target)
    text = "The picture is that of this framebuffer object, which the window is taken to show."
    return target, [Remark("read", text, first.settings["framebuffer"].where or first.where)]


def _is_copy(draw: RecordedDraw) -> bool:
    """Whether it is a textured rectangle with no matrices."""
    is_small = getattr(draw.mesh, "primitive_count", 0) <= 2
    return is_small and draw.is_shaded and all(use.source == "position" for use in draw.chain)


def _background(frame: RecordedFrame, events: list[RecordedClear | RecordedDraw], earlier: list[RecordedClear]) -> str:
    """The colour before the frame's first draw."""
    clears = list(earlier)
    for event in events:
        if isinstance(event, RecordedDraw):
            break
        clears.append(event)
    return background_of([each for each in clears if clear_box(each, frame.window_size) is None]) or "#000000"


def _events(
    recorded: list[RecordedClear | RecordedDraw], frame: RecordedFrame, depth_bits: int, background: str
) -> list[Event]:
    draws = [each for each in recorded if isinstance(each, RecordedDraw)]
    states: dict[int, PassState] = {}
    items = with_stand_ins([first_item(chain, frame.window_size, states) for chain in split_chains(draws)])
    items = with_colors([with_equivalents(item, frame.window_size, depth_bits) for item in items], background)
    by_draw = dict(zip(draws, items, strict=True))
    events = [by_draw[each] if isinstance(each, RecordedDraw) else each for each in recorded]
    return with_pieces_joined(with_backdrops_first(with_repeats_hidden(with_color_masks(events, background))))


def _with_stale_depth(
    events: list[Event], recorded: list[RecordedClear | RecordedDraw]
) -> tuple[list[Event], RecordedDraw | None]:
    """Finds the draws that meet an earlier frame's depths.

    Where nothing has moved, a strict test fails against them, and the cleared colour stays. That is what is shown.
    """
    if any(isinstance(each, RecordedClear) and each.depth for each in recorded):
        return events, None
    tested = [each for each in events if isinstance(each, Item) and each.state.depth_test]
    tested = [each for each in tested if each.state.depth_func != "always"]
    if not any(each.state.depth_write for each in tested):
        return events, None
    failing = set()
    if any(isinstance(each, RecordedClear) and each.color for each in recorded):
        failing = {each for each in tested if each.state.depth_func in ("less", "greater")}
    shown = [each.hidden("stale-depth") if isinstance(each, Item) and each in failing else each for each in events]
    return shown, tested[0].draw


def _within_limits(runs: list[Run], remarks: list[Remark]) -> list[Run]:
    """As many as a scene can hold. Adds a remark if that is not all."""
    kept, room = [], MOST_OBJECTS
    for run in runs[:MOST_PASSES]:
        kept.append(Run(run.clears, run.items[:room]))
        room -= len(kept[-1].items)
    items = [item for run in runs for item in run.items]
    if left_out := items[MOST_OBJECTS - room :]:
        text = f"A scene holds {MOST_OBJECTS:,} objects in {MOST_PASSES:,} passes, so later draws are left out."
        remarks.append(Remark("unchecked", text, left_out[0].draw.where, "geometry"))
    return kept


def _scene(
    runs: list[Run],
    frame: RecordedFrame,
    depth_bits: Literal[0, 16, 24, 32],
    background: str,
    earlier: list[RecordedClear],
) -> Scene:
    """The first pass that draws gives the scene's own tables; the others keep only those that differ."""
    clears, passes = list(earlier), []
    for run in runs:
        clears += run.clears
        clear_depth = next((each.settings["clear_depth"].value for each in reversed(clears) if each.depth), 1.0)
        passes.append(pass_of(run, frame.window_size, clear_depth))
    shown = next((index for index, run in enumerate(runs) if run.items), 0)
    main = passes[shown]
    assert main.state
    api: Api = runs[shown].items[0].get("api") if runs[shown].items else "opengl"
    passes = [_without_shared_tables(each, main, background) for each in passes]
    if not passes[0].scissor and passes[0].background is None:  # as every image starts
        passes[0] = passes[0].replace(clear="none", scissor=True)
    scene = Scene(
        image=Image(width=frame.window_size[0], height=frame.window_size[1], background=background),
        state=State(
            api=api, depth_bits=depth_bits, **{key: getattr(main.state, key) for key in PassState.__struct_fields__}
        ),
        style=main.style or PLAIN_STYLE,
        display=Display(shown_pass=shown),
        passes=() if passes == [Pass()] else tuple(passes),
        objects=tuple(objects_of(runs)),
    )
    return scene.replace(projection=main.projection, camera=main.camera) if main.projection else scene


def _without_shared_tables(own: Pass, main: Pass, background: str) -> Pass:
    shared = {table: None for table in PASS_TABLES if getattr(own, table) == getattr(main, table)}
    return own.replace(**shared, background=None if own.background == background else own.background)


def _scene_bits(bits: int) -> Literal[0, 16, 24, 32]:
    """The depth buffer that a request for this many bits gets."""
    if bits <= 0:
        return 0
    if bits <= 16:
        return 16
    return 24 if bits <= 24 else 32
