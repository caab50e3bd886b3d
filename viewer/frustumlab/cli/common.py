"""What the commands share: the scene that the flags describe, and printing."""

import json
import math
import sys
from argparse import Namespace
from dataclasses import replace
from typing import Any

import numpy as np

from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.formats.assets import AssetCache
from frustumlab.formats.scene_file import parse_value
from frustumlab.formats.sources import Opened, open_source
from frustumlab.records.keys import field_at
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, edited, image_size


def split_assignment(text: str, flag: str, form: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f'{flag}: expected {form}, found "{text}".')
    return key.strip(), value


def opened_from(arguments: Namespace, progress: Progress = no_progress) -> Opened:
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
        if not isinstance(value, str) and field_at(scene, key).shape == "text":
            value = text  # title=2026
        scene = edited(scene, {key: value}, arguments.size or image_size(scene))
    time = opened.time if arguments.time is None else arguments.time
    return replace(opened, scene=scene, time=time)


def opened_aloud(arguments: Namespace) -> Opened:
    """Says what was assumed, as the window would."""
    opened = opened_from(arguments)
    remark(opened.assumption)
    if opened.kind == "calibration" and arguments.camera is None and len(views := opened.viewpoints) > 1:
        remark(f'this is "{views[0].name}", the first of {len(views):,} views. Choose another with --camera.')
    return opened


def assets_of(opened: Opened) -> Assets:
    """The scene's models and photo, without reading again what opening it has read."""
    cache = AssetCache()
    cache.add(opened.meshes)
    return cache.load(opened.scene)


def frame_from(arguments: Namespace, *, with_assets: bool = True) -> Frame:
    opened = opened_aloud(arguments)
    assets = assets_of(opened) if with_assets else Assets()
    return Frame(opened.scene, arguments.size or image_size(opened.scene), opened.time, assets)


def remark(text: str) -> None:
    if text:
        print(f"frustumlab: note: {text}", file=sys.stderr)


def _strict(value: Any) -> Any:
    """JSON has no NaN or infinity: they become null."""
    if isinstance(value, np.ndarray | np.generic):
        return _strict(value.tolist())
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    if isinstance(value, float):
        return value + 0.0 if math.isfinite(value) else None
    return value


def print_json(value: Any) -> None:
    print(json.dumps(_strict(value), allow_nan=False))
