"""Measures Frustum Lab beside other viewers, and prints the table in docs/performance.md. Linux only.

Every measurement is a new process. Rivals take turns, and each figure is the median of the rounds.
"""

import argparse
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from viewers import VIEWERS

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


def draw_race(model, rounds, *frames):
    results = race({name: ("viewers.py", name, model, f"{name}.png", *frames) for name in VIEWERS}, rounds)
    covered = {name: sum(Image.open(f"{name}.png").convert("L").histogram()[3:]) for name in VIEWERS}
    if not all(0.85 < count / covered[US] < 1.15 for count in covered.values()):
        sys.exit(f"The viewers did not draw the same picture of {model}. Pixels covered: {covered}")
    return results


def shown(value, field):
    return f"{value:,.0f} MB" if field == "megabytes" else f"{value:.2f} s" if value > 0.2 else f"{1000 * value:.1f} ms"


def compare(work, results, field, goal):
    values = {name: getattr(result, field) for name, result in results.items()}
    ours = values.pop(US)
    ratio, others = (
        ours / min(values.values()),
        ", ".join(f"{name} {shown(values[name], field)}" for name in sorted(values, key=values.get)),
    )
    print(
        f"| {work} | {shown(ours, field)} | {others} | {ratio:.2f} | {goal}{', **missed**' * (ratio > goal)} |",
        flush=True,
    )


def alone(work, rounds, goal, *words):
    print_time(work, race({US: ("ours.py", *words)}, rounds)[US].printed, goal)


def print_time(work, seconds, goal):
    missed = ", **missed**" if seconds > goal else ""
    print(f"| {work} | {shown(seconds, '')} | | | {shown(goal, '')}{missed} |", flush=True)


def pictures(rounds):
    draw_race("cube", 1)  # so that caches are warm for all
    compare("Process start to PNG, cube", draw_race("cube", 2 * rounds + 1), "seconds", 1.0)
    for suffix, goal in (("stl", 0.5), ("ply", 0.6), ("obj", 1.0)):
        results = draw_race(f"big.{suffix}", rounds)
        compare(f"File to PNG, {suffix.upper()}", results, "seconds", goal)
        compare(f"Peak memory, {suffix.upper()}", results, "megabytes", 1.0)
    compare("One frame", draw_race("big.ply", rounds, "7"), "printed", 0.85)


def window(rounds):
    for task, work in (("drag", "Dragging fov, 95th percentile"), ("launch", "Launch to first frame")):
        compare(work, race({US: ("ours.py", task), "bare widget": ("bare.py", task)}, rounds + 2), "printed", 2.5)
    for suffix in ("stl", "obj"):
        alone(f"Longest block of the UI thread, {suffix.upper()}", rounds, 0.1, "blocked", f"big.{suffix}")
    alone("CPU time in 3 s, paused", 1, 0.005, "idle")


def handles(rounds):
    for name, what in (("fov", "the frustum's edge"), ("eye", "the eye"), ("move", "an object")):
        results = race({US: ("ours.py", "handle", name), "bare widget": ("bare.py", "drag")}, rounds + 2)
        compare(f"Dragging {what}, 95th percentile", results, "printed", 2.0)


def scale(rounds):
    for name, goal in ((".stl", 0.15), (".ply", 0.15), (".glb", 0.15), (".obj", 1.3), ("-quads.obj", 2.6)):
        alone(f"Reading {name[1:].upper().replace('QUADS.', 'quad ')}", rounds, goal, "read", f"big{name}")
    alone("Findings", rounds, 1.0, "findings", "big.stl")
    alone("A pixel's history", rounds, 0.25, "pixel", "big.stl")
    for suffix in ("stl", "ply", "obj"):
        sizes = {US: "huge", "1.3 million:": "big"}
        results = race({name: ("viewers.py", US, f"{size}.{suffix}", "a.png") for name, size in sizes.items()}, rounds)
        compare(f"13 million triangles to PNG, {suffix.upper()}", results, "seconds", 12)
        compare("Its peak memory", results, "megabytes", 12)


def objects(rounds):
    for count in (1000, 10_000):
        commands = {US: ("ours.py", "cubes", str(count)), "as one mesh": ("ours.py", "merged", str(count))}
        compare(f"A frame of {count:,} cubes, both views", race(commands, rounds), "printed", 2.0)
    alone("Findings, 10,000 cubes", rounds, 2.0, "many_findings", "10000")
    alone("A pixel's history, 10,000 cubes", rounds, 0.25, "many_pixel", "10000")


def programs(rounds):
    for lines, goal in ((200, 2.0), (5000, 10.0)):
        seconds = race({US: ("long_program.py", str(lines))}, rounds)[US].seconds
        print_time(f"Process start to a verified fix, {lines:,} lines of C++", seconds, goal)


def capture(rounds):
    source = HERE.parents[1] / "tests" / "samples" / "captured" / "triangle.c"
    subprocess.run(["gcc", "-g", source, "-o", "triangle", "-lglut", "-lGLU", "-lGL"], check=True)
    for mode, kind in (("animated", "an animated"), ("once", "a still")):
        seconds = race({US: ("clean_report.py", "capture", "--", "./triangle", mode)}, rounds + 2)[US].seconds
        print_time(f"Process start to a capture's report, {kind} GLUT program", seconds, 3.0)


def traces(rounds):
    for frames in (10, 1024):
        subprocess.run(["gcc", f"-DFRAMES={frames}", HERE / "large_trace.c", "-lEGL", "-lGL", "-lm"], check=True)
        record = ["apitrace", "trace", "--api", "egl", "-o", f"{frames}.trace", "./a.out", "uploading", "pixels"]
        subprocess.run(record, check=True, capture_output=True)
    words = {US: ["1024.trace"], "of 10 MB:": ["10.trace"], "last": ["1024.trace", "--at-frame", "1024"]}
    results = race({name: ("clean_report.py", "check", *each) for name, each in words.items()}, rounds)
    last = results.pop("last")
    compare("Process start to a report on frame 3 of a 1 GB trace", results, "seconds", 1.2)
    compare("Its peak memory", results, "megabytes", 1.2)
    print_time("The same for its last frame", last.seconds, 10.0)
    compare("Its peak memory", results | {US: last}, "megabytes", 1.2)


def dataset(rounds):
    run("dataset.py")
    alone("Opening 5,000 cameras and 2 million points", rounds, 5.0, "opens", "dataset")
    alone("Orbiting them in the world view, 95th percentile", rounds, 0.05, "orbits", "dataset")


def main():
    jobs = (pictures, window, handles, scale, objects, programs, capture, traces, dataset)
    parts = {each.__name__: each for each in jobs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--folder", help="keeps the models, 2 GB, for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.makedirs(arguments.folder or scratch, exist_ok=True)
        os.chdir(arguments.folder or scratch)
        needs_models = arguments.only not in ("handles", "objects", "programs", "capture", "traces", "dataset")
        if needs_models and not os.path.exists("huge-quads.obj"):
            run("models.py")
        print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
        print("| Work | Frustum Lab | Others | Ratio to the best | Goal |\n|---|---|---|---|---|", flush=True)
        for name in [arguments.only] if arguments.only else parts:
            parts[name](arguments.rounds)


if __name__ == "__main__":
    main()
