"""A lesson's steps."""

from typing import Annotated, Any, Literal

from frustumlab.geometry.linalg import Vector3
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import Record


class Step(Record, frozen=True, kw_only=True):
    text: Annotated[str, FieldSpec("Text", "What to try, and what to look for, in Markdown.")] = ""
    role: Annotated[
        Literal["step", "hint", "answer"],
        FieldSpec("Role", "A hint or an answer stays hidden until it is asked for."),
    ] = "step"
    set: Annotated[
        dict[str, Any], FieldSpec("Changes", "The keys that the step changes, as for `--set`.", value_type="changes")
    ] = {}  # noqa: RUF012 - msgspec copies it
    # The ids in the window's panels/registry.py, except "lesson". A test keeps the two lists alike.
    panel: Annotated[
        Literal[
            "projection",
            "camera",
            "cameras",
            "depth",
            "objects",
            "passes",
            "display",
            "matrices",
            "pixel",
            "vertex",
            "findings",
            "code",
            "section",
            "precision",
            "source",
            "draws",
        ]
        | None,
        FieldSpec("Panel", "The panel that the step brings forward.", unset="none"),
    ] = None
    figure: Annotated[
        Literal["none", "world", "side", "section", "precision", "p", "v", "m", "vertex", "source"] | None,
        FieldSpec(
            "Figure",
            "What a handout shows beside the picture; `p`, `v` and `m` are the matrices. `world` and `side` also "
            "choose the side view's space in the window.",
            unset="the diagram, or the panel's",
        ),
    ] = None
    vertex: Annotated[
        Vector3 | None,
        FieldSpec("Vertex", "The point that the Vertex panel traces, in the first object's space.", unset="none"),
    ] = None
    old_text: Annotated[str, FieldSpec("Old text", "Text that the lesson's `program` holds exactly once.")] = ""
    new_text: Annotated[str, FieldSpec("New text", "What the step puts in its place.")] = ""

    @property
    def matrix_name(self) -> str:
        """The matrix that it speaks of, if it speaks of one: P, V or M."""
        return {"v": "V", "m": "M"}.get(self.figure or "", "P")

    @property
    def changes_picture(self) -> bool:
        return bool(self.set or self.old_text)


def step_label(steps: tuple[Step, ...], index: int) -> str:
    """Such as "Step 2", "Hint 1" or "Answer". Each role is counted by itself."""
    role = steps[index].role
    alike = [place for place, step in enumerate(steps) if step.role == role]
    return f"{role.title()} {alike.index(index) + 1}" if len(alike) > 1 or role == "step" else role.title()
