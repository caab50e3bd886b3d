"""SOURCE and the flags that go with it, and the scene that they describe."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from frustumlab.cli.flag_values import parse_seconds, parse_size, split_assignment
from frustumlab.cli.output import print_note
from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.editing.keys import edited, with_table_for
from frustumlab.formats.assets import AssetCache
from frustumlab.formats.sources import Opened, open_source
from frustumlab.formats.toml_text import parse_value
from frustumlab.records.keys import field_at
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, image_size


def add_source_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="a scene, model, calibration, exported PNG or lesson's name; without it, the spinning cube",
    )
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change the scene, as in projection.near=0.1; may be repeated",
    )
    add("--size", type=parse_size, metavar="WxH", help="the image's size in pixels")
    add("--time", type=parse_seconds, metavar="SECONDS", help="the moment of the spin (default 0)")
    add("--z-up", action="store_true", help="frame a model with z up")
    add("--camera", metavar="NAME", help="take one of a glTF file's or calibration's cameras, by name or number")


def open_from_flags(arguments: Namespace, progress: Progress = no_progress) -> Opened:
    """SOURCE, or the default scene, with `--set` and `--time` applied."""
    opened = Opened(Scene(), "new")
    if arguments.source is not None:
        size = arguments.size or DEFAULT_SIZE
        opened = open_source(
            arguments.source, size=size, z_up=arguments.z_up, camera=arguments.camera, progress=progress
        )
    elif arguments.camera is not None or arguments.z_up:
        raise InputError("--camera and --z-up need a model or a calibration as SOURCE.")
    scene = opened.scene
    for assignment in arguments.set:
        key, text = split_assignment(assignment, "--set", "KEY=VALUE")
        value = parse_value(text)
        if not isinstance(value, str) and field_at(with_table_for(scene, key), key).value_type == "text":
            value = text  # title=2026
        scene = edited(scene, {key: value}, arguments.size or image_size(scene))
    time = opened.time if arguments.time is None else arguments.time
    return replace(opened, scene=scene, time=time)


def open_and_print_notes(arguments: Namespace) -> Opened:
    """The same as `open_from_flags`, and prints what was assumed."""
    opened = open_from_flags(arguments)
    print_note(opened.assumption)
    views = opened.viewpoints
    if opened.kind == "calibration" and arguments.camera is None and len(views) > 1:
        print_note(f'this is "{views[0].name}", the first of {len(views):,} views. Choose another with --camera.')
    return opened


def load_assets(opened: Opened) -> Assets:
    """The scene's models and photo. A model that was read to open the scene is not read again."""
    cache = AssetCache()
    cache.add(opened.meshes)
    return cache.load(opened.scene)


def frame_from_flags(arguments: Namespace, *, with_assets: bool = True) -> Frame:
    return frame_of(open_and_print_notes(arguments), arguments, with_assets=with_assets)


def frame_of(opened: Opened, arguments: Namespace, *, with_assets: bool = True) -> Frame:
    assets = load_assets(opened) if with_assets else Assets()
    return Frame(opened.scene, arguments.size or image_size(opened.scene), opened.time, assets)
