"""How far a program is followed, and the signals that end a run."""

MOST_STEPS = 1_000_000  # statements and calls
MOST_SECONDS = 10.0  # of processor time, so that a busy machine gives the same verdict
MOST_SECONDS_IN_ENDLESS_LOOP = 1.0
MOST_CALL_DEPTH = 48
MOST_SLOTS = 4_000_000  # numbers in one array, and characters in one text
MOST_SLOTS_IN_ALL = 30_000_000  # allocated during one run
MOST_TOKENS = 1_000_000  # after macros and includes


class LimitError(Exception):
    """The program needs more than a limit allows. The message says which."""


class ProgramEnded(Exception):
    """The program has exited, or has drawn all the frames that are followed."""


class NotUnderstoodError(Exception):
    """An operation cannot be followed. The message names it."""


# What a library function or an operator raises when a program gives it values that make no sense.
FAILURES = (NotUnderstoodError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def require_size(count: int) -> int:
    """The count, if an array or a text may be that long."""
    if count > MOST_SLOTS:
        raise LimitError(f"an array or text here has more than {MOST_SLOTS:,} elements")
    if count < 0:
        raise NotUnderstoodError("an array of negative size")
    return count
