"""Tries a fault's edits, by reading the edited program again."""

from collections.abc import Mapping
from dataclasses import dataclass

from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.programs.diagnosis.editing.edits import edited_files
from frustumlab.programs.diagnosis.editing.glium import glium_edits
from frustumlab.programs.diagnosis.examination import Examination, examine
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

# A count and not a time, so that a slow machine gives the same answer.
_MOST_READINGS, _FEWEST_READINGS = 8, 2
_BYTES_IN_ALL, _DRAWS_IN_ALL = 200_000, 2000
_MOST_EDITS_OF_A_FAULT = 4
# Their edits guess at a better number, so another of them afterwards only shows that the guess was bad.
_PLACEMENT_CODES = ("behind-camera", "outside-view", "camera-inside", "too-small", "clipped-near", "clipped-far")


@dataclass(frozen=True, eq=False)
class VerifiedEdit:
    label: str
    files: Mapping[str, bytes]  # those that it changes, as they are afterwards
    after: Examination


class Verifier:
    """It reads the program only so many times: the fewer, the larger the program."""

    def __init__(self, before: Examination, progress: Progress = no_progress) -> None:
        self._before = before
        self._progress = progress
        self._readings_left = _readings_allowed(before.reading)
        self._tried: dict[tuple[Examination, tuple[bytes, ...]], Examination | None] = {}

    def verified_edit(self, fault: Fault) -> VerifiedEdit | None:
        """The first of its edits that removes it and brings no new fault. For a suspicion, that removes another.

        Failing that, the first that removes it and only uncovers a fault that it had hidden.
        """
        return self._best_edit(self._before, fault)

    def _best_edit(self, before: Examination, fault: Fault) -> VerifiedEdit | None:
        offered, text = list(fault.edits), before.reading.text
        if text.language == "rust" and fault.draws:
            offered[:0] = glium_edits(text, fault.code, fault.draws[0])
        edits = [(edit.label, edited_files(before.reading.run.files, edit.changes)) for edit in offered]
        curing = []
        for label, files in [each for each in edits if each[1]][:_MOST_EDITS_OF_A_FAULT]:
            after = self._examined(before, files)
            if after and _cures(before, after, fault):
                curing.append(VerifiedEdit(label, files, after))
                if not _new_problems(before, after):
                    return curing[-1]
        return next((edit for edit in curing if self._only_uncovers(before, edit.after, fault)), None)

    def _only_uncovers(self, before: Examination, after: Examination, fault: Fault) -> bool:
        """Whether the new faults are mistakes of their own: the first has an edit, which does not bring this back."""
        new = [each for each in _new_problems(before, after) if not each.is_after_resize]
        if not new:
            return True
        if fault.is_suspicion or (fault.code in _PLACEMENT_CODES and new[0].code in _PLACEMENT_CODES):
            return False
        second = self._best_edit(after, new[0])
        return second is not None and second.after.counts[fault.kind] < before.counts[fault.kind]

    def _examined(self, before: Examination, files: Mapping[str, bytes]) -> Examination | None:
        key = before, tuple(files.values())
        if key not in self._tried and self._readings_left:
            self._readings_left -= 1
            self._progress(0)
            try:
                self._tried[key] = examine(before.reading.with_edited(files))
            except InputError:  # as when the edited program has fewer frames than --at-frame asks for
                self._tried[key] = None
        return self._tried.get(key)


def _cures(before: Examination, after: Examination, fault: Fault) -> bool:
    # An edit that cannot be read, or that stops the drawing, would make any finding go away.
    is_whole = after.unread_count <= before.unread_count and len(after.reading.draws) >= len(before.reading.draws)
    if not is_whole or _has_new_assumptions(before, after):
        return False
    if fault.is_suspicion:
        new_kinds = after.counts - before.counts
        is_worse = any(each.kind in new_kinds and not each.is_after_resize for each in after.faults)
        return bool(before.counts - after.counts) and not is_worse
    return after.counts[fault.kind] < before.counts[fault.kind]


def _new_problems(before: Examination, after: Examination) -> list[Fault]:
    kinds = after.problem_counts - before.problem_counts
    return [fault for fault in after.faults if fault.is_problem and fault.kind in kinds]


def _has_new_assumptions(before: Examination, after: Examination) -> bool:
    """About matrices or state. A shape that stands in may well appear once the picture is back."""
    old, new = (
        sum(remark.status == "assumed" and remark.part != "geometry" for remark in each.reading.remarks)
        for each in (before, after)
    )
    return new > old


def _readings_allowed(reading: Reading) -> int:
    size = sum(len(file.data) for file in reading.run.files.values())
    allowed = min(_MOST_READINGS, _BYTES_IN_ALL // max(size, 1), _DRAWS_IN_ALL // max(len(reading.draws), 1))
    return max(allowed, _FEWEST_READINGS)
