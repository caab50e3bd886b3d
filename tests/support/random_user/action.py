"""How an action of the random user is declared, and the list of them all."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Need:
    """What has to be open for an action to make sense."""

    kind: str  # of the files, of which one is opened if it is not met
    is_met: Callable


@dataclass(frozen=True)
class Action:
    name: str
    topic: str
    run: Callable  # takes the RandomUser, and returns whether it took effect
    weight: float
    need: Need | None
    may_open_a_file: bool  # which ends the undo history


ACTIONS: list[Action] = []


def action(weight=1.0, need=None, *, opens_a_file=False):
    def register(run):
        ACTIONS.append(Action(run.__name__, run.__module__, run, weight, need, opens_a_file or need is not None))
        return run

    return register
