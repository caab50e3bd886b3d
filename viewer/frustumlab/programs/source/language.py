"""What a front end tells the interpreter about its language. The defaults are those of C's family."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.arithmetic import BINARY_OPERATORS
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.text import joined
from frustumlab.programs.source.values import Call, Location

if TYPE_CHECKING:
    from frustumlab.programs.source.interpreter import Interpreter


class Language(ABC):
    """One is made for each run, and may keep its libraries' state."""

    passes_references: ClassVar[bool] = False  # whether a function may assign to the variable that it was given
    has_implicit_this: ClassVar[bool] = True  # whether a method names its object's members without `this`
    logic_gives_operand: ClassVar[bool] = False  # whether `a || b` is one of the two, and not a truth value
    number_operators: Mapping[str, Callable[[Any, Any], Any]] = BINARY_OPERATORS

    def __init__(self, run: "Interpreter") -> None:
        self.run = run

    @abstractmethod
    def follow(self) -> None:
        """Reads the program's files, and follows it from its start."""

    @abstractmethod
    def library_value(self, name: str) -> Any:
        """What a name means if the program does not define it; None if it is not known."""

    def plain_member(self, value: Any, name: str) -> Location | None:
        """A member of a text or a number."""
        return None

    def unknown_member(self, owner: Unknown, name: str) -> Any:
        """What a member of an unknown object is, if its name alone tells; else None."""
        return None

    def plain_element(self, value: Any, index: Any) -> Location:
        """An element of a text."""
        raise NotUnderstoodError("indexing a value that is no array")

    def is_plain_true(self, value: Any) -> bool:
        """Whether a number, a text or null counts as true."""
        return isinstance(value, str) or bool(value)

    def operate(self, operator: str, call: Call) -> Any:
        """The result of an operator that neither operand implements, and whose operands are not both numbers."""
        if operator in ("==", "!="):
            left, right = call.arguments
            is_equal = left is right or (isinstance(left, str) and left == right) or (not left and not right)
            return is_equal == (operator == "==")
        if operator == "+" and all(isinstance(operand, str | int | float) for operand in call.arguments):
            return joined([operand if isinstance(operand, str) else str(operand) for operand in call.arguments])
        raise NotUnderstoodError(f"the operator {operator} on these values")
