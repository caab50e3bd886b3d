"""A lesson's steps."""

from typing import Annotated, Any, Literal

from frustumlab.records.declarations import Doc
from frustumlab.records.fields import Record


class Step(Record, frozen=True, kw_only=True):
    text: Annotated[str, Doc("Text", "What to try, and what to look for.")] = ""
    set: Annotated[
        dict[str, Any], Doc("Changes", "The keys that the step changes, as for `--set`.", shape="changes")
    ] = {}  # noqa: RUF012 - msgspec copies it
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
        ]
        | None,
        Doc("Panel", "The panel that the step brings forward.", unset="none"),
    ] = None
