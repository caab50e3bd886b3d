"""What the interpreter is asked to do, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from frustumlab.geometry.image_size import Size
from frustumlab.programs.machine.recording import Recording
from frustumlab.programs.matrix_log import MatrixLog, MatrixRecord
from frustumlab.programs.origins import NOWHERE, Remark, Where
from frustumlab.programs.source.files import SourceFile


@dataclass(frozen=True)
class RunOptions:
    language: str | None = None  # None to go by the main file's suffix
    size: Size = (1280, 720)  # of a window that the program does not size itself
    seconds: float = 0.0  # what its clock reads
    lets: Mapping[str, Any] = field(default_factory=dict)  # values for names that it does not define
    frame_count: int = 3  # how many frames that draw are followed before the window is resized


@dataclass(frozen=True)
class StaleProjection:
    """A camera's field that was changed after its projection was made, and before it drew."""

    name: str  # such as "fov"
    value: float
    used_value: float  # what the projection was made from
    where: Where  # of the new value


SlipKind = Literal["product-by-cells", "truncated", "replaced-transform", "empty-buffer", "byte-order", "own-canvas"]


@dataclass(frozen=True)
class Slip:
    """Something that a library saw the program do, and that a check may find to be a fault."""

    kind: SlipKind
    where: Where
    earlier: Where = NOWHERE  # the text that it conflicts with, if there is one


@dataclass(frozen=True, eq=False)
class ProgramRun:
    """A program followed for `frame_count` frames and, if its window can be resized, two more after a resize."""

    recording: Recording
    log: MatrixLog
    remarks: tuple[Remark, ...]  # the interpreter's; the recording has the machine's
    # A trace has none of the rest.
    files: Mapping[str, SourceFile] = field(default_factory=dict)  # all that were read, by name
    language: str = ""
    is_fragment: bool = False  # whether its functions were entered in a guessed order
    # From a variable or macro as it is used, to the text that gave it its value.
    definitions: Mapping[Where, Where] = field(default_factory=dict)
    discarded_results: tuple[MatrixRecord, ...] = ()  # matrices that a call returned to a statement that dropped them
    lone_matrices: tuple[MatrixRecord, ...] = ()  # what a fragment's uncalled matrix functions made of sample arguments
    stale_projections: tuple[StaleProjection, ...] = ()
    slips: tuple[Slip, ...] = ()
    undeclared_names: tuple[str, ...] = ()  # that it uses and does not define
    missing_files: Mapping[str, Where] = field(default_factory=dict)  # its own headers, and where each is asked for

    def slips_of(self, kind: SlipKind) -> list[Slip]:
        return [slip for slip in self.slips if slip.kind == kind]
