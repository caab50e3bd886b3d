"""Tries a fault's edits, by reading the edited program again."""

from collections.abc import Mapping
from dataclasses import dataclass

from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.programs.diagnosis.editing.edits import edited_files
from frustumlab.programs.diagnosis.examination import Examination, examine
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

# A count and not a time, so that a slow machine gives the same answer.
_MOST_READINGS, _FEWEST_READINGS = 8, 2
_BYTES_IN_ALL, _DRAWS_IN_ALL = 200_000, 2000
_MOST_EDITS_OF_A_FAULT = 4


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
        self._tried: dict[tuple[bytes, ...], Examination | None] = {}

    def verified_edit(self, fault: Fault) -> VerifiedEdit | None:
        """The first of its edits that removes it and brings no new fault. For a suspicion, that removes another."""
        edits = [(edit.label, edited_files(self._before.reading.run.files, edit.changes)) for edit in fault.edits]
        for label, files in [each for each in edits if each[1]][:_MOST_EDITS_OF_A_FAULT]:
            after = self._examined(files)
            if after and self._is_better(after, fault):
                return VerifiedEdit(label, files, after)
        return None

    def _examined(self, files: Mapping[str, bytes]) -> Examination | None:
        key = tuple(files.values())
        if key not in self._tried and self._readings_left:
            self._readings_left -= 1
            self._progress(0)
            try:
                self._tried[key] = examine(self._before.reading.with_edited(files))
            except InputError:  # as when the edited program has fewer frames than --at-frame asks for
                self._tried[key] = None
        return self._tried.get(key)

    def _is_better(self, after: Examination, fault: Fault) -> bool:
        before = self._before
        # An edit that cannot be read, or that stops the drawing, would make any finding go away.
        is_whole = after.unread_count <= before.unread_count and len(after.reading.draws) >= len(before.reading.draws)
        if not is_whole or after.problem_counts - before.problem_counts or _has_new_assumptions(before, after):
            return False
        if fault.is_suspicion:
            return bool(before.counts - after.counts) and not after.counts - before.counts
        return after.counts[fault.code] < before.counts[fault.code]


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
