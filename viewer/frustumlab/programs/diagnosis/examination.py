"""All the faults of one reading, before any edit has been tried."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from frustumlab.analysis import findings
from frustumlab.geometry.linalg import allow_nan
from frustumlab.programs.diagnosis.blame import blame
from frustumlab.programs.diagnosis.chains import has_simple_perspective, is_projection, is_stand_in
from frustumlab.programs.diagnosis.checks import CHECKS, RESIZE_CHECKS
from frustumlab.programs.diagnosis.doubts import weighed
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.diagnosis.real_frames import with_intended_as_notes

_MOST_CAMERAS_BESIDE_AN_ERROR = 3


@dataclass(frozen=True, eq=False)
class Examination:
    reading: Reading
    faults: list[Fault]  # causes before their effects
    suspicions: list[Fault]
    is_blank: bool  # whether the picture is known to be empty

    @cached_property
    def problem_counts(self) -> Counter[str]:
        """How many errors and warnings there are of each kind."""
        return Counter(fault.kind for fault in self.faults if fault.severity != "note")

    @cached_property
    def counts(self) -> Counter[str]:
        """The same, with those that are notes only because they rest on an assumption."""
        return Counter(fault.kind for fault in self.faults if fault.severity != "note" or fault.is_doubtful)

    @cached_property
    def unread_count(self) -> int:
        return sum(remark.status == "unchecked" for remark in self.reading.remarks)


@allow_nan
def examine(reading: Reading) -> Examination:
    found = [fault for check in CHECKS for fault in check(reading)]
    is_explained = any(fault.severity == "error" and not fault.is_suspicion for fault in found)
    # A wrong product gives each object a camera of its own, and each would get a finding about the same mistake.
    is_scattered = is_explained and len(reading.frame.groups) > _MOST_CAMERAS_BESIDE_AN_ERROR
    is_blank = all(origin.hidden is not None for origin in reading.origins.objects)
    if not is_scattered and not is_blank:
        report = findings.check(reading.frame)
        is_blank = report.is_blank
        of_scene = [blame(reading, finding) for finding in report.findings]
        named = {fault.code for fault in found if not fault.is_suspicion}
        if reading.run.is_fragment and not _has_projection(reading):
            named.add("aspect-mismatch")  # there is no aspect but that of a stand-in
        if any(map(has_simple_perspective, reading.distinct_draws)):
            named.add("api-mismatch")  # its planes were not chosen, so they say nothing of a range of depth
        found += [fault for fault in of_scene if fault.code not in named]
    elif not any(fault.is_problem for fault in found):
        found += _hidden_draws(reading)
    found += [fault for check in RESIZE_CHECKS for fault in check(reading)]
    if reading.request.trace:
        found = list(with_intended_as_notes(reading.frame, found))
    unique: dict[object, Fault] = {}
    for fault in found:
        objects = fault.scene_finding.objects if fault.scene_finding else ()
        unique.setdefault((fault.code, fault.where, objects), weighed(reading, fault))
    faults = list(unique.values())
    suspicions = [each for each in faults if each.is_suspicion]
    return Examination(reading, [each for each in faults if not each.is_suspicion], suspicions, is_blank)


def _has_projection(reading: Reading) -> bool:
    return any(is_projection(link.record) and not is_stand_in(link.record) for _, link in reading.links)


def _hidden_draws(reading: Reading) -> list[Fault]:
    """For a frame whose draws are all stopped by state that a scene has no key for."""
    for origin in reading.origins.objects:
        settings = origin.draw.settings
        if origin.hidden == "all-culled":
            where = settings["cull_face"].where or origin.draw.where
            return [Fault("blank-picture", "Both front and back faces are culled, so no triangle is drawn.", where)]
        if origin.hidden == "no-color":
            places = (settings[key].where for key in ("rasterizer_discard", "color_mask", "scissor_box"))
            message = "The colour mask, the scissor box or GL_RASTERIZER_DISCARD lets no pixel through."
            return [Fault("blank-picture", message, next(filter(None, places), origin.draw.where), rests_on=("state",))]
    return []
