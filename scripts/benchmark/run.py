"""Measures Frustum Lab beside other viewers, and prints the tables in docs/performance.md. Linux only."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile

from measuring import HERE, US, alone, compare, print_time, race, run
from PIL import Image
from viewers import VIEWERS

TENFOLD = 10  # the most by which time and memory may grow for ten times the job


def draw_race(model, rounds, *frames):
    results = race({name: ("viewers.py", name, model, f"{name}.png", *frames) for name in VIEWERS}, rounds)
    covered = {name: sum(Image.open(f"{name}.png").convert("L").histogram()[3:]) for name in VIEWERS}
    if not all(0.85 < count / covered[US] < 1.15 for count in covered.values()):
        sys.exit(f"The viewers did not draw the same picture of {model}. Pixels covered: {covered}")
    return results


def write_models(size):
    if not os.path.exists(f"{size}-quads.obj"):
        run("models.py", size)


def record_trace(megabytes):
    if not os.path.exists(f"{megabytes}.trace"):
        subprocess.run(["gcc", f"-DFRAMES={megabytes}", HERE / "large_trace.c", "-lEGL", "-lGL", "-lm"], check=True)
        record = ["apitrace", "trace", "--api", "egl", "-o", f"{megabytes}.trace", "./a.out", "uploading", "pixels"]
        subprocess.run(record, check=True, capture_output=True)


def write_dataset(cameras):
    if not os.path.exists(f"dataset-{cameras}"):
        run("dataset.py", str(cameras))


def pictures(rounds):
    write_models("big")
    draw_race("cube", 1)  # so that caches are warm for all
    compare("Process start to PNG, cube", draw_race("cube", 2 * rounds + 1), "seconds", 0.5)
    for suffix, goal in (("stl", 0.35), ("ply", 0.35), ("obj", 0.5)):
        results = draw_race(f"big.{suffix}", rounds)
        compare(f"File to PNG, {suffix.upper()}", results, "seconds", goal)
        compare(f"Peak memory, {suffix.upper()}", results, "megabytes", 0.72)
    compare("One frame", draw_race("big.ply", rounds, "7"), "printed", 0.85)


def window(rounds):
    write_models("big")
    for task, work, goal in (("launch", "Launch to first frame", 1.3), ("drag", "Dragging fov, 95th percentile", 2.5)):
        compare(work, race({US: ("ours.py", task), "bare widget": ("bare.py", task)}, rounds + 2), "printed", goal)
    for suffix in ("stl", "obj"):
        alone(f"Longest block of the UI thread, {suffix.upper()}", rounds, 0.1, "blocked", f"big.{suffix}")
    alone("CPU time in 3 s, paused", 1, 0.005, "idle")


def handles(rounds):
    for name, what in (("fov", "the frustum's edge"), ("eye", "the eye"), ("move", "an object")):
        results = race({US: ("ours.py", "handle", name), "bare widget": ("bare.py", "drag")}, rounds + 2)
        compare(f"Dragging {what}, 95th percentile", results, "printed", 2.0)


def models(rounds):
    write_models("big")
    for name, goal in ((".stl", 0.15), (".ply", 0.15), (".glb", 0.15), (".obj", 1.3), ("-quads.obj", 2.6)):
        alone(f"Reading {name[1:].upper().replace('QUADS.', 'quad ')}", rounds, goal, "read", f"big{name}")
    alone("Findings", rounds, 1.0, "findings", "big.stl")
    alone("A pixel's history", rounds, 0.25, "pixel", "big.stl")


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
    record_trace(10)
    record_trace(1024)
    words = {US: ["1024.trace"], "of 10 MB:": ["10.trace"], "last": ["1024.trace", "--at-frame", "1024"]}
    results = race({name: ("clean_report.py", "check", *each) for name, each in words.items()}, rounds)
    last = results.pop("last")
    compare("Process start to a report on frame 3 of a 1 GB trace", results, "seconds", 1.2)
    compare("Its peak memory", results, "megabytes", 1.2)
    print_time("The same for its last frame", last.seconds, 10.0)
    compare("Its peak memory", results | {US: last}, "megabytes", 1.2)


def dataset(rounds):
    write_dataset(5000)
    alone("Opening 5,000 cameras and 2 million points", rounds, 5.0, "opens", "dataset-5000")
    alone("Orbiting them in the world view, 95th percentile", rounds, 0.05, "orbits", "dataset-5000")


def compare_sizes(work, small, large, rounds, field="seconds"):
    """The time and the peak memory of a job, and of one ten times as large."""
    results = race({US: large, "a tenth:": small}, rounds)
    compare(work, results, field, TENFOLD)
    compare("Its peak memory", results, "megabytes", TENFOLD)


def larger_models(rounds):
    write_models("big")
    write_models("huge")
    for suffix in ("stl", "ply", "obj"):
        commands = [("viewers.py", US, f"{size}.{suffix}", "a.png") for size in ("big", "huge")]
        compare_sizes(f"13 million triangles to PNG, {suffix.upper()}", *commands, rounds)


def larger_scenes(rounds):
    for task, work in (("cubes", "A frame"), ("many_findings", "Findings"), ("many_pixel", "A pixel's history")):
        commands = [("ours.py", task, count) for count in ("1000", "10000")]
        compare_sizes(f"{work}, 10,000 cubes", *commands, rounds, "printed")
    commands = [("ours.py", "orbits_cubes", count) for count in ("100", "1000")]
    compare_sizes("Dragging the camera around 1,000 cubes", *commands, rounds, "printed")


def larger_programs(rounds):
    compare_sizes("A verified fix, 5,000 lines of C++", ("long_program.py", "500"), ("long_program.py", "5000"), rounds)
    subprocess.run(["gcc", HERE / "many_draws.c", "-o", "many_draws", "-lglut", "-lGLU", "-lGL"], check=True)
    commands = [("clean_report.py", "capture", "--", "./many_draws", count) for count in ("1000", "10000")]
    compare_sizes("A capture of 10,000 draws a frame", *commands, rounds)


def larger_traces(rounds):
    record_trace(1024)
    record_trace(10_240)
    commands = [("clean_report.py", "check", f"{count}.trace", "--at-frame", count) for count in ("1024", "10240")]
    compare_sizes("The last frame of a 10 GB trace", *commands, rounds)


def larger_datasets(rounds):
    write_dataset(5000)
    write_dataset(50_000)
    for task, work in (("opens", "Opening 50,000 cameras and 20 million points"), ("orbits", "Orbiting them")):
        commands = [("ours.py", task, f"dataset-{count}") for count in (5000, 50_000)]
        compare_sizes(work, *commands, rounds, "printed")


USUAL = (pictures, window, handles, models, objects, programs, capture, traces, dataset)
LARGER = (larger_models, larger_scenes, larger_programs, larger_traces, larger_datasets)


def main():
    parts = {each.__name__: each for each in (*USUAL, *LARGER)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+")
    parser.add_argument("--larger", action="store_true", help="runs each job at ten times its size; needs 17 GB")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--folder", help="keeps the models, traces and datasets for the next run")
    arguments = parser.parse_args()
    chosen = LARGER if arguments.larger else USUAL
    if arguments.only:
        chosen = [parts[name] for name in arguments.only]
    with tempfile.TemporaryDirectory() as scratch:
        os.makedirs(arguments.folder or scratch, exist_ok=True)
        os.chdir(arguments.folder or scratch)
        print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
        print("| Work | Frustum Lab | Others | Ratio to the best | Goal |\n|---|---|---|---|---|", flush=True)
        for part in chosen:
            part(arguments.rounds)


if __name__ == "__main__":
    main()
