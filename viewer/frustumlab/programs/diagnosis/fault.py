"""A fault as a check finds it, before its edits have been tried."""

from collections.abc import Sequence
from dataclasses import dataclass

from frustumlab.analysis.findings.finding import Finding, Severity
from frustumlab.programs.diagnosis.editing.edits import Edit
from frustumlab.programs.machine.recording import RecordedDraw
from frustumlab.programs.origins import Part, Where


@dataclass(frozen=True, eq=False)
class Fault:
    code: str
    message: str
    where: Where
    edits: Sequence[Edit] = ()  # to be tried in this order
    draws: Sequence[RecordedDraw] = ()  # that it spoils
    severity: Severity = "error"
    # If one of these was assumed, it is only a note. "flow" is for a call that is missing, and may be made elsewhere.
    rests_on: tuple[Part, ...] = ()
    is_suspicion: bool = False  # healthy programs do this too, so it counts only if its edit cures another fault
    explains_draws: bool = True  # whether all else that is wrong with its draws follows from it
    scene_finding: Finding | None = None  # that it was made from
    is_doubtful: bool = False  # whether it is a note only because it rests on an assumption
    is_after_resize: bool = False  # whether the picture is right as long as the window keeps its first size

    @property
    def kind(self) -> str:
        """Faults of one kind are counted together when an edit is verified."""
        return f"{self.code} after a resize" if self.is_after_resize else self.code

    @property
    def is_problem(self) -> bool:
        return self.severity != "note" and not self.is_suspicion
