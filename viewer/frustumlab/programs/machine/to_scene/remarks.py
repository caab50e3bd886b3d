"""What was read, assumed and left unchecked in the frame that a scene shows."""

from collections.abc import Iterable, Iterator

from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.machine.recording import RecordedClear, RecordedDraw, Recording, Settings
from frustumlab.programs.machine.to_scene.items import Event, Item
from frustumlab.programs.machine.to_scene.scene_origins import Factor
from frustumlab.programs.origins import NOWHERE, Remark, Where

_SETTING_TEXTS = {
    "viewport": "Viewport {}",
    "depth_test": "Depth test {}",
    "depth_write": "Depth write {}",
    "depth_func": "Depth function {}",
    "cull_enabled": "Culling {}",
    "cull_face": "Cull face {}",
    "front_face": "Front face {}",
    "front_polygon_mode": "Polygon mode {}",
}


def remarks_of(recording: Recording, events: list[Event]) -> list[Remark]:
    """The remarks, in the order of their lines. Of those that say what was read, each line has only its first."""
    every = [*recording.remarks, *_errors(recording)]
    if recording.window.where:
        every.append(Remark("read", f"A window with {recording.window.depth_bits} depth bits.", recording.window.where))
    settings: dict[int, Settings] = {}
    for event in events:
        every += _of_item(event) if isinstance(event, Item) else _of_clear(event)
        if isinstance(event, Item):
            settings[id(event.draw.settings)] = event.draw.settings
    every += [remark for each in settings.values() for remark in _of_settings(each)]
    kept: dict[object, Remark] = {}
    for remark in every:
        line = remark.where.file, remark.where.line, remark.where.site
        if remark.status != "read":
            kept.setdefault((line, remark.text), remark)
        elif remark.where != NOWHERE:
            kept.setdefault(line, remark)
    return sorted(kept.values(), key=lambda each: (each.where.file or "", each.where.line or each.where.call or 0))


def _errors(recording: Recording) -> Iterator[Remark]:
    for error in recording.errors:
        yield Remark("read", f"{error.call} has no effect: {error.reason}.", error.where)


def _of_clear(clear: RecordedClear) -> Iterator[Remark]:
    buffers = [name for name, is_cleared in (("colour", clear.color), ("depth", clear.depth)) if is_cleared]
    if not clear.is_automatic:
        yield Remark("read", f"Clears {' and '.join(buffers) or 'neither colour nor depth'}.", clear.where)


def _of_item(item: Item) -> Iterator[Remark]:
    yield from item.remarks
    origin = item.origin
    for draw in origin.draws:
        yield from draw.remarks
        yield from _of_geometry(draw)
    for name, factors in (("Projection", origin.projection), ("View", origin.view), ("Model", origin.model)):
        yield from _of_factors(name, factors)
    for use in item.draw.chain:
        yield from use.record.assumptions
        if use.upload:
            yield Remark("read", f"Sets {use.name}.", use.upload.where)
    if position := item.draw.position:
        names = [use.name for use in position.written_chain or item.draw.chain if use.source != "position"]
        yield Remark("read", f"gl_Position = {' * '.join([*names, 'position'])}.", position.where)


def _of_geometry(draw: RecordedDraw) -> Iterator[Remark]:
    if draw.problem == "no-positions":
        yield Remark("unchecked", "No array of positions is enabled, so nothing is drawn.", draw.where, "geometry")
    elif draw.problem == "not-finite":
        yield Remark("unchecked", "A vertex is not a finite number, so the draw is left out.", draw.where, "geometry")
    elif draw.problem == "no-program":
        yield Remark("read", "No program is in use, so nothing is drawn.", draw.where)
    elif draw.problem is None and isinstance(draw.mesh, Mesh):
        count = draw.mesh.primitive_count
        noun = draw.mesh.primitive.removesuffix("s") if count == 1 else draw.mesh.primitive
        yield Remark("read", f"Draws {count:,} {noun}.", draw.where)


def _of_factors(part: str, factors: Iterable[Factor]) -> Iterator[Remark]:
    for factor in factors:
        record = factor.record
        yield from record.assumptions
        if not record.assumptions and factor.use.source not in ("shader", "position"):
            yield Remark(
                "read", f"{part} matrix from {record.maker}." if record.maker else f"{part} matrix.", record.where
            )


def _of_settings(settings: Settings) -> Iterator[Remark]:
    for key, text in _SETTING_TEXTS.items():
        value, where = settings[key].value, settings[key].where
        if isinstance(where, Where) and value is not None:
            if isinstance(value, bool):
                value = "on" if value else "off"
            yield Remark("read", text.format(value) + ".", where)
