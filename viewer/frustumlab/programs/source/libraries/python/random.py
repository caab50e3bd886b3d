"""Python's random numbers. They are the real ones if the program seeds them."""

import random
from collections.abc import Callable
from typing import Any

from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.containers import List
from frustumlab.programs.source.libraries.python.objects import computing, items_of
from frustumlab.programs.source.values import Builtin, Call, Namespace


def note_random(call: Call) -> None:
    call.run.assume("These random numbers are one possible draw.", call.where, "geometry")


def random_module(run: Interpreter) -> Namespace:
    return _generator(None)


def _generator(first_seed: Any) -> Namespace:
    generator = random.Random(0)
    is_seeded = False

    def seed(value: Any) -> None:
        nonlocal is_seeded
        is_seeded = isinstance(value, int | float)
        generator.seed(value if is_seeded else 0)

    def drawing(draw: Callable[[Call], Any]) -> Builtin:
        def noted(call: Call) -> Any:
            if not is_seeded:
                note_random(call)
            return draw(call)

        return computing(noted)

    seed(first_seed)
    draws: dict[str, Callable[[Call], Any]] = {
        "random": lambda call: generator.random(),
        "uniform": lambda call: generator.uniform(float(call.value(0)), float(call.value(1))),
        "gauss": lambda call: generator.gauss(*map(float, call.arguments)),
        "randint": lambda call: generator.randint(*call.arguments),
        "randrange": lambda call: generator.randrange(*call.arguments),
        "choice": lambda call: generator.choice(items_of(call.value(0), call.run)),
        "sample": lambda call: List(generator.sample(items_of(call.value(0), call.run), call.value(1, "k"))),
        "shuffle": lambda call: generator.shuffle(call.value(0).block.slots),
    }
    members = {name: drawing(draw) for name, draw in draws.items()}
    members["seed"] = Builtin(lambda call: seed(call.value(0)))
    members["Random"] = Builtin(lambda call: _generator(call.value(0)))
    return Namespace(members)
