"""Runs the benchmark's scripts, and prints their figures as rows of a table.

Every measurement is a new process. Rivals take turns, and each figure is the median of the rounds.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
US = "frustumlab"


class Result(NamedTuple):
    seconds: float
    megabytes: float
    printed: float


def run(script, *words):
    start = time.time()
    environment = os.environ | {"STARTED": repr(start), "FRUSTUMLAB_CONFIG": "config", "PYTHONDONTWRITEBYTECODE": ""}
    process = subprocess.Popen([sys.executable, HERE / script, *words], stdout=subprocess.PIPE, env=environment)
    output = process.stdout.read().split()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{script} {' '.join(words)} failed.")
    return Result(time.time() - start, usage.ru_maxrss / 1024, float(output[-1]) if output else 0)


def race(commands, rounds):
    results = [{name: run(*command) for name, command in commands.items()} for _ in range(rounds)]
    return {
        name: Result(*map(statistics.median, zip(*(each[name] for each in results), strict=True))) for name in commands
    }


def shown(value, field):
    if field == "megabytes":
        return f"{value:,.0f} MB"
    return f"{value:.2f} s" if value > 0.2 else f"{1000 * value:.1f} ms"


def compare(work, results, field, goal):
    values = {name: getattr(result, field) for name, result in results.items()}
    ours = values.pop(US)
    ratio = ours / min(values.values())
    others = ", ".join(f"{name} {shown(values[name], field)}" for name in sorted(values, key=values.get))
    goal_text = f"{goal}, **missed**" if ratio > goal else goal
    print(f"| {work} | {shown(ours, field)} | {others} | {ratio:.2f} | {goal_text} |", flush=True)


def alone(work, rounds, goal, *words):
    print_time(work, race({US: ("ours.py", *words)}, rounds)[US].printed, goal)


def print_time(work, seconds, goal):
    missed = ", **missed**" if seconds > goal else ""
    print(f"| {work} | {shown(seconds, '')} | | | {shown(goal, '')}{missed} |", flush=True)
