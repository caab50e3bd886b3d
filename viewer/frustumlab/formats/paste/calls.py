"""The camera that pasted code makes. The interpreter follows it, with its language's arithmetic."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from frustumlab.camera.poses import LookAt
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text
from frustumlab.formats.paste.call_lens import lens_of, pose_of
from frustumlab.formats.paste.names import NameValue, UnknownNames, likely_value, window_side
from frustumlab.formats.paste.reading import Reading
from frustumlab.geometry.image_size import LARGEST_SIDE, Size
from frustumlab.programs.machine.calls.registry import ENTRIES
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Remark, Where
from frustumlab.programs.source.camera_calls.call_names import library_of
from frustumlab.programs.source.camera_calls.follow import watch_camera_calls
from frustumlab.programs.source.camera_calls.watcher import CameraWatcher, TruncatedDivision
from frustumlab.programs.source.languages.signs import language_of_text
from frustumlab.scene.scene import DEFAULT_SIZE

_OTHER_SIZE = (1002, 910)  # to see whether the camera depends on the window's
_CHANGES_PICTURE = re.compile(r"(?i)translat|rotat|transpose|invers|invert|scale|multiply")
_ONLY_PREPARES = ("glMatrixMode", "glLoadIdentity")
_Y_FLIP = re.compile(r"\[\s*1\s*\]\s*\[\s*1\s*\]\s*\*=\s*-\s*1|\[\s*5\s*\]\s*\*=\s*-\s*1")
_SETS_COUNTERCLOCKWISE = re.compile(r"(?m)^[^/\n]*FrontCounterClockwise\s*=\s*(TRUE|true|1)\b")
_MOST_NAMES_LISTED = 8


def read_calls(text: str, names: Mapping[str, NameValue]) -> list[Reading]:
    """The readings of the text's projection and view calls; none if it has no known call."""
    language = language_of_text(text)
    run = _follow(text, language, names)
    if not _records(run):
        return []
    readings = [_reading(text, run)]
    if _truncations(run):
        # Unless it is plainly C or Java, it could as well be Python, or the names could be floats.
        if language == "c++" and readings[0].library in ("GLU", "OpenGL") and not re.search(r";|[\d.]f\b", text):
            other, condition = _follow(text, "python", names), "in Python"
        else:
            floats = {name: float(value) if isinstance(value, int) else value for name, value in names.items()}
            other, condition = _follow(text, language, floats), "if the names are floats"
        if _records(other) and _arguments(other) != _arguments(run):
            reading = _reading(text, other)
            readings.append(replace(reading, source=f"{reading.source}, {condition}"))
    return readings


def _follow(text: str, language: str, names: Mapping[str, NameValue]) -> CameraWatcher:
    """A run in which every camera call had known arguments. Raises UnknownNames or InputError if there is none."""
    sides = {window_side(name): value for name, value in names.items() if not isinstance(value, tuple)}
    sides = {side: round(value) for side, value in sides.items() if 1 <= value <= LARGEST_SIDE}

    lets = {name.replace("->", "."): value for name, value in names.items()}

    def watch(size: Size) -> CameraWatcher:
        return watch_camera_calls(text, language, lets, (int(sides.get(0, size[0])), int(sides.get(1, size[1]))))

    run = watch(DEFAULT_SIZE)
    if refusal := next((call.refusal for call in run.camera_calls.values() if call.refusal), None):
        raise InputError(refusal)
    unknowns = [unknown for call in run.camera_calls.values() for unknown in call.unknowns]
    if nameless := next((unknown for unknown in unknowns if not unknown.name), None):
        raise InputError(f"cannot read the arithmetic: {nameless.what[:100]} is not known. Put a number in its place.")
    missing = [_as_in_text(unknown.name, text) for unknown in unknowns]
    if not any(map(likely_value, missing)) and _arguments(watch(_OTHER_SIZE)) != _arguments(run):
        missing += [_name_of_side(text, run, side) for side in (0, 1) if side not in sides]
    if missing:
        raise UnknownNames(list(dict.fromkeys(missing)))
    for call in run.camera_calls.values():
        causes = [remark for remark in run.remarks if remark.where == call.where and remark.status == "unchecked"]
        if call.record is None and causes and library_of(call.name):
            raise InputError(causes[0].text)
    unread = [remark for remark in run.remarks if remark.status == "unchecked"]
    if unread and not run.camera_calls and any(map(library_of, re.findall(r"([\w.:]{1,60})\(", text))):
        raise InputError(f"cannot read the arithmetic on line {unread[0].where.line or 1}. {unread[0].text}")
    return run


def _as_in_text(name: str, text: str) -> str:
    """The interpreter writes `a.b` for `a->b`."""
    written = re.search(re.escape(name).replace(r"\.", r"(\.|->)"), text)
    return written[0] if written else name


def _arguments(run: CameraWatcher) -> str:
    """As text, in which NaN equals NaN."""
    calls = run.camera_calls.values()
    return repr([[each.value for each in call.record.arguments.values()] for call in calls if call.record])


def _name_of_side(text: str, run: CameraWatcher, side: int) -> str:
    """What the text calls the window's width or height: in a camera's call, if there."""
    in_calls = b" ".join(run.files.main.data[where.start : where.end] for where in run.camera_calls if where.end)
    words = re.findall(r"[A-Za-z_][\w.]*", f"{in_calls.decode(errors='replace')} {text}")
    return next((word for word in words if window_side(word) == side), ("width", "height")[side])


def _records(run: CameraWatcher, role: str | None = None) -> list[MatrixRecord]:
    records = [call.record for call in run.camera_calls.values() if call.record]
    return [record for record in records if role in (None, record.role)]


def _taken(run: CameraWatcher) -> list[MatrixRecord]:
    return [*_records(run, "projection")[-1:], *_records(run, "view")[-1:]]


def _truncations(run: CameraWatcher) -> list[TruncatedDivision]:
    """Those that are in a camera's call, or whose result is one of its arguments."""
    return [division for division in run.truncated_divisions if any(_reaches(division, each) for each in _taken(run))]


def _reaches(division: TruncatedDivision, record: MatrixRecord) -> bool:
    values = [each.value for each in record.arguments.values()]
    return division.where.line == record.where.line or division.quotient in values or -division.quotient in values


def _reading(text: str, run: CameraWatcher) -> Reading:
    projections, views = _records(run, "projection"), _records(run, "view")
    divisions = list({(each.dividend, each.divisor): each.quotient for each in _truncations(run)}.items())
    notes = [
        f"{dividend} / {divisor} is {quotient} here: both are whole numbers, so the remainder is dropped."
        f" Write {dividend}.0 / {divisor}."
        for (dividend, divisor), quotient in divisions
    ]
    for records, noun in ((projections, "projections"), (views, "views")):
        if len(records) > 1:
            notes.append(f"There are {len(records)} {noun}; this is the last.")
    left_out = _left_out(run)
    if left_out:
        notes.append(f"Not applied: {', '.join(list(dict.fromkeys(left_out.values()))[:_MOST_NAMES_LISTED])}.")
    camera = pose_of(views[-1]) if views else None
    lens = None
    if projections:
        lens, lens_notes = lens_of(projections[-1], y_down=bool(_Y_FLIP.search(text)))
        notes += lens_notes
        if isinstance(camera, LookAt) and (distance := math.dist(camera.eye, camera.target)) > lens.far:
            notes.append(f"The target is {number_text(distance)} away, beyond far, {number_text(lens.far)}.")
        kind, rows = "projection and view" if camera else "projection", lens.matrix()
    else:
        assert camera is not None
        kind, rows = "view", camera.matrix()
    # A size that was divided as whole numbers is the real window's, which shows the stretch.
    image = next((size for size, _ in divisions if lens and min(size) >= 100 and max(size) <= LARGEST_SIDE), None)
    library = _library(text, run)
    remarks = [Remark("read", f"{each.role.title()} matrix from {each.maker}.", each.where) for each in _taken(run)]
    remarks += [Remark("unchecked", f"Not applied to this scene: {name}.", where) for where, name in left_out.items()]
    sets_counterclockwise = bool(_SETS_COUNTERCLOCKWISE.search(text))
    return Reading(
        kind, f"from {library}", rows, lens, camera, tuple(notes), image, library, sets_counterclockwise, tuple(remarks)
    )


def _library(text: str, run: CameraWatcher) -> str:
    """The name of the camera's library, or else of its function."""
    record = _taken(run)[0]
    library = library_of(record.maker) or record.maker
    is_wgpu_matrix = library == "gl-matrix" and "wgpu-matrix" in " ".join([text, *(each.text for each in run.remarks)])
    return "wgpu-matrix" if is_wgpu_matrix else library


def _left_out(run: CameraWatcher) -> dict[Where, str]:
    """What changes the picture, or may, and is no part of the camera."""
    wiping = [load.where for load in run.machine.recording().discarding_loads]
    left_out = {}
    for where, name in run.other_calls.items():
        plain = name.rpartition(".")[2]
        gl_name = plain if plain.startswith("gl") else f"gl{plain[:1].upper()}{plain[1:]}"
        is_of_gl = gl_name in ENTRIES and name.lower().startswith("gl")
        is_preparation = gl_name in _ONLY_PREPARES and where not in wiping
        if (is_of_gl and not is_preparation) or _CHANGES_PICTURE.search(plain):
            left_out[where] = name
    for remark in run.remarks:
        if remark.status == "unchecked" and remark.where.line:
            left_out.setdefault(remark.where, run.other_calls.get(remark.where, f"line {remark.where.line}"))
    return dict(sorted(left_out.items(), key=lambda item: item[0].start or 0))
