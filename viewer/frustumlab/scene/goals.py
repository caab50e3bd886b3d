"""An exercise's goals. `analysis/goals.py` says whether they are met."""

from typing import Annotated, Any, Literal

from frustumlab.geometry.linalg import Vector3
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import FieldError, Record

_NEEDED_KEYS = {"lands": ("point", "ndc"), "value": ("key",), "keys": ("keys",)}


class Goal(Record, frozen=True, kw_only=True):
    text: Annotated[str, FieldSpec("Text", "What is to be reached, in Markdown.")] = ""
    check: Annotated[
        Literal["clean", "in-view", "upright", "height", "lands", "value", "keys"],
        FieldSpec("Check", "How the goal is tested."),
    ] = "clean"
    object: Annotated[
        int, FieldSpec("Object", "For `in-view`, `upright` and `height`: its index, from 0.", limits=(0, 1e6))
    ] = 0
    least: Annotated[
        float | None, FieldSpec("Least", "For `height` and `value`: the smallest that counts.", unset="no limit")
    ] = None
    most: Annotated[
        float | None, FieldSpec("Most", "For `height` and `value`: the largest that counts.", unset="no limit")
    ] = None
    point: Annotated[Vector3 | None, FieldSpec("Point", "For `lands`: a point in the world.", unset="none")] = None
    ndc: Annotated[Vector3 | None, FieldSpec("NDC", "For `lands`: where it must land.", unset="none")] = None
    key: Annotated[str, FieldSpec("Key", "For `value`: the dotted key of a number.")] = ""
    keys: Annotated[
        dict[str, Any],
        FieldSpec("Keys", "For `keys`: dotted keys, and the values they must have.", value_type="changes"),
    ] = {}  # noqa: RUF012 - msgspec copies it

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in _NEEDED_KEYS.get(self.check, ()):
            if not getattr(self, name):
                raise FieldError(name, f'missing. The check "{self.check}" needs it.')
        if self.check in ("height", "value") and self.least is None and self.most is None:
            raise FieldError("least", f'missing. The check "{self.check}" needs least, most or both.')
