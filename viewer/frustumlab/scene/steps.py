"""A lesson's steps."""

from typing import Annotated, Any, Literal

from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import Record


class Step(Record, frozen=True, kw_only=True):
    text: Annotated[str, FieldSpec("Text", "What to try, and what to look for.")] = ""
    set: Annotated[
        dict[str, Any], FieldSpec("Changes", "The keys that the step changes, as for `--set`.", value_type="changes")
    ] = {}  # noqa: RUF012 - msgspec copies it
    # The ids in the window's panels/registry.py, except "lesson". A test keeps the two lists alike.
    panel: Annotated[
        Literal[
            "projection",
            "camera",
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
