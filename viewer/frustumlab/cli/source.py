"""SOURCE and the flags that go with it, and the scene that they describe."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from frustumlab.cli.flag_values import parse_seconds, parse_size, split_assignment
from frustumlab.cli.output import print_note
from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.editing.keys import with_table_for
from frustumlab.formats.assets import AssetCache, missing_dataset_note
from frustumlab.formats.dataset_keys import with_key_set
from frustumlab.formats.files import MEGABYTE
from frustumlab.formats.given_values import scene_with_calibration_size
from frustumlab.formats.lesson_steps import at_step
from frustumlab.formats.programs import ProgramOptions, is_program, parse_let_value
from frustumlab.formats.sources import Opened, open_source, with_given_values, with_model
from frustumlab.formats.toml_text import parse_value
from frustumlab.geometry.image_size import Size
from frustumlab.programs.source.languages.registry import LANGUAGE_NAMES, language_of_suffix
from frustumlab.records.keys import field_at
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, image_size

_MOST_INPUT_BYTES = 4 * MEGABYTE


def add_source_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="a scene, program, trace, model, calibration, exported PNG or lesson; without it, the spinning cube",
    )
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change the scene, as in projection.near=0.1; may be repeated",
    )
    add("--step", type=int, metavar="N", help="apply a lesson's first N steps, before --set")
    add("--size", type=parse_size, metavar="WxH", help="the image's size in pixels")
    add("--time", type=parse_seconds, metavar="SECONDS", help="the moment of the spin (default 0)")
    add("--z-up", action="store_true", help="frame a model with z up")
    add("--camera", metavar="NAME", help="take one of a glTF file's or calibration's cameras, by name or number")
    add_dataset_flags(parser)
    add(
        "--language",
        type=_language,
        metavar="NAME",
        help=f"read SOURCE as {', '.join(LANGUAGE_NAMES)}; the SOURCE - is code on standard input",
    )
    add("--let", action="append", default=[], metavar="NAME=VALUE", help="give a program's unknown name its value")
    add("--at-frame", type=int, metavar="N", help="which frame of a program or trace, from 1")


def add_dataset_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--poses", default="", metavar="WORDS", help="read a dataset's poses otherwise, as in camera-to-world,opengl")
    add("--model", type=Path, metavar="FILE", help="put this model into a calibration's or dataset's world")


def _language(text: str) -> str:
    """By its name, or by a suffix of its files."""
    language = text.lower() if text.lower() in LANGUAGE_NAMES else language_of_suffix(f".{text.lstrip('.')}")
    if language is None:
        raise ArgumentTypeError(f'expected {", ".join(LANGUAGE_NAMES)}, found "{text}".')
    return language


def _program_options(arguments: Namespace) -> ProgramOptions:
    lets: dict[str, float] = {}
    for assignment in arguments.let:
        name, text = split_assignment(assignment, "--let", "NAME=VALUE")
        lets[name] = parse_let_value(text)
    options = ProgramOptions(tuple(getattr(arguments, "more", ())), arguments.language, lets, arguments.at_frame)
    if arguments.source == "-":
        if "standard_input" not in arguments:  # the window opens its source twice
            arguments.standard_input = sys.stdin.buffer.read(_MOST_INPUT_BYTES + 1)
        if len(arguments.standard_input) > _MOST_INPUT_BYTES:
            raise InputError(f"standard input is larger than {_MOST_INPUT_BYTES // MEGABYTE} MB.")
        return replace(options, text=arguments.standard_input)
    if options != ProgramOptions() and (arguments.source is None or not is_program(Path(arguments.source), options)):
        raise InputError("--let, --at-frame, --language and further files need a program as SOURCE.")
    return options


def open_from_flags(arguments: Namespace, progress: Progress = no_progress) -> Opened:
    """SOURCE, or the default scene, with `--step`, `--set` and `--time` applied."""
    opened, program = Opened(Scene(), "new"), _program_options(arguments)
    if arguments.source is not None:
        size = arguments.size or DEFAULT_SIZE
        opened = open_source(
            arguments.source,
            size=size,
            z_up=arguments.z_up,
            camera=arguments.camera,
            progress=progress,
            program=program,
            seconds=arguments.time or 0.0,
            poses=arguments.poses,
        )
    elif arguments.camera is not None or arguments.z_up:
        raise InputError("--camera and --z-up need a model or a calibration as SOURCE.")
    # For the other views, --size is the figure's and not the camera's.
    photo_size = arguments.size if getattr(arguments, "view", "camera") in ("camera", "depth") else None
    if opened.dataset:
        opened = with_given_values(opened, values_from_flags(arguments), photo_size)
    if arguments.model:
        opened = with_model(opened, arguments.model, progress)
    if arguments.poses and opened.dataset is None:
        raise InputError("--poses needs a camera file or a dataset as SOURCE.")
    if arguments.step is not None:
        opened = at_step(opened, arguments.step, arguments.size or image_size(opened.scene))
    scene, keys = opened.scene, dict(opened.program.request.scene_keys) if opened.program else {}
    cache = _cache_for(opened) if arguments.set else AssetCache()
    for assignment in arguments.set:
        key, text = split_assignment(assignment, "--set", "KEY=VALUE")
        value = parse_value(text)
        if not isinstance(value, str) and field_at(with_table_for(scene, key), key).value_type == "text":
            value = text  # title=2026
        scene = with_key_set(scene, key, value, arguments.size or image_size(scene), cache)
        keys[key] = value
    if opened.program:
        reading = replace(opened.program, scene=scene, request=replace(opened.program.request, scene_keys=keys))
        return replace(opened, scene=scene, program=reading)
    scene = scene_with_calibration_size(scene, photo_size)
    time = opened.time if arguments.time is None else arguments.time
    if opened.dataset and scene.dataset.path == opened.scene.dataset.path and "dataset.camera" in keys:
        opened = replace(opened, camera_index=min(scene.dataset.camera, len(opened.dataset.cameras) - 1))
    return replace(opened, scene=scene, time=time)


def values_from_flags(arguments: Namespace) -> dict[str, Any]:
    """The value of each `--set`, by its key."""
    pairs = (split_assignment(assignment, "--set", "KEY=VALUE") for assignment in arguments.set)
    return {key: parse_value(text) for key, text in pairs}


def open_and_print_notes(arguments: Namespace) -> Opened:
    """The same as `open_from_flags`, and prints what was assumed."""
    opened = open_from_flags(arguments)
    print_notes(opened, arguments)
    return opened


def print_notes(opened: Opened, arguments: Namespace) -> None:
    print_note(opened.assumption)
    if opened.program and opened.program.default_frame:
        print_note(f"this is {opened.program.default_frame}. Choose another with --at-frame.")
    views = opened.viewpoints
    if opened.kind == "calibration" and arguments.camera is None and not opened.camera_index and len(views) > 1:
        print_note(f'this is "{views.names[0]}", the first of {len(views):,} views. Choose another with --camera.')


def size_asked_for(opened: Opened, arguments: Namespace) -> Size | None:
    """`--size` as the image's. A program's image has the size of its window, for which `--size` is only the default."""
    size: Size | None = arguments.size
    return None if opened.program else size


def _cache_for(opened: Opened) -> AssetCache:
    cache = AssetCache()
    cache.add(opened.meshes, opened.dataset)
    return cache


def load_assets(opened: Opened) -> Assets:
    """The scene's models, photo and dataset. What was read to open the scene is not read again."""
    assets = _cache_for(opened).load(opened.scene)
    print_note(missing_dataset_note(opened.scene, assets))
    return assets


def frame_from_flags(arguments: Namespace, *, with_assets: bool = True) -> Frame:
    opened = open_and_print_notes(arguments)
    if opened.dataset and not opened.scene.dataset.poses:
        from frustumlab.analysis.conventions.misreading import misreading_note, model_points

        with_model_only = Frame(opened.scene, DEFAULT_SIZE, assets=Assets(opened.meshes))
        print_note(misreading_note(opened.dataset, model_points(with_model_only)))
    return frame_of(opened, arguments, with_assets=with_assets)


def frame_of(opened: Opened, arguments: Namespace, *, with_assets: bool = True) -> Frame:
    assets = load_assets(opened) if with_assets else Assets()
    return Frame(opened.scene, size_asked_for(opened, arguments) or image_size(opened.scene), opened.time, assets)
