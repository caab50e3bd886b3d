"""Exports a scene to files. Everything is checked first, and nothing is left half written."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError, Progress, no_progress, progress_of_step
from frustumlab.common.numbers import counted
from frustumlab.export.animation import Animation
from frustumlab.export.pictures import figure, open_image_exporter
from frustumlab.export.request import CHARTS, DEPTH_MAP_SUFFIX, VECTOR_SUFFIXES, Request
from frustumlab.figures.palette import THEMES
from frustumlab.formats import images
from frustumlab.formats.files import Outputs, check_not_inputs, check_writable
from frustumlab.formats.scene_paths import files_of
from frustumlab.formats.scene_toml import scene_text
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import Scene

VECTOR_VIEWS = ("side", "world", *CHARTS)
MOVIE_SUFFIXES = (".gif", ".webp")
_DRAWING_FRACTION = 0.9  # of the progress; the rest is for encoding
_MOST_MOVIE_PIXELS = 500_000_000  # a GIF's or WebP's frames are all in memory at once


def check_job(scene: Scene, request: Request, animation: Animation | None, suffix: str) -> None:
    """Raises InputError unless a file with this suffix can hold what is asked for."""
    width, height = request.output_size(scene)
    known = (*images.FORMATS, *VECTOR_SUFFIXES, DEPTH_MAP_SUFFIX)
    if suffix not in known:
        raise InputError(f'the suffix picks the format, and "{suffix}" is not one of {", ".join(known)}.')
    if suffix in VECTOR_SUFFIXES and request.view not in VECTOR_VIEWS:
        raise InputError(f"the {request.view} view is pixels. SVG and PDF are for the views {', '.join(VECTOR_VIEWS)}.")
    if suffix == DEPTH_MAP_SUFFIX and request.view != "depth":
        raise InputError("a .npy file holds a depth map. Choose the view depth.")
    if request.transparent and images.FORMATS.get(suffix) == "JPEG":
        raise InputError("JPEG cannot be transparent. Use PNG or WebP.")
    if suffix == ".webp" and max(width, height) > 16383:
        raise InputError("WebP holds at most 16383 pixels a side. Use PNG.")
    if animation is None:
        return
    if suffix not in (*MOVIE_SUFFIXES, ".png"):
        raise InputError("an animation is a .gif, a .webp, or numbered .png files.")
    if suffix in MOVIE_SUFFIXES and animation.frames * width * height > _MOST_MOVIE_PIXELS:
        most = _MOST_MOVIE_PIXELS // (width * height)
        raise InputError(f"at {width}x{height}, a {suffix} holds at most {most:,} frames. Use numbered .png files.")


def output_paths(path: Path, animation: Animation | None) -> list[Path]:
    """The files that an export to `path` writes: that one, or an animation's numbered PNGs."""
    if animation is None or path.suffix.lower() != ".png":
        return [path]
    return [path.with_stem(f"{path.stem}-{number:04d}") for number in range(1, animation.frames + 1)]


def export(
    scene: Scene,
    assets: Assets,
    request: Request,
    path: Path,
    animation: Animation | None = None,
    *,
    embed_scene: bool = True,
    inputs: Iterable[Path] = (),
    progress: Progress = no_progress,
) -> list[str]:
    """Writes the picture, figure or animation, but never over `inputs` or a file that the scene uses.

    Returns remarks for the user: what the driver could not do, a frame rate that was capped, frames left over.
    """
    suffix = path.suffix.lower()
    try:
        check_job(scene, request, animation, suffix)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    first = Frame(scene, request.image_size(scene), request.time, assets)
    frames = animation.frames_from(first) if animation else [first]
    paths = output_paths(path, animation)
    if comparison := request.side_view.comparison:
        inputs = [*inputs, *files_of(comparison.scene, comparison.assets)]
    check_not_inputs(paths, [*inputs, *files_of(scene, assets)])
    check_writable(paths[0])
    if suffix == DEPTH_MAP_SUFFIX:
        from frustumlab.analysis.depth_map import depth_map

        with Outputs() as outputs, outputs.open(path) as file:
            np.save(file, depth_map(first, progress))
        return []
    if suffix in VECTOR_SUFFIXES:
        data = vector_file(first, request, suffix)
        with Outputs() as outputs, outputs.open(path) as file:
            file.write(data)
        return []
    request = replace(request, size=request.output_size(scene))
    return _export_pixels(first, frames, request, path, animation, embed_scene, progress)


def _export_pixels(
    first: Frame,
    frames: Sequence[Frame],
    request: Request,
    path: Path,
    animation: Animation | None,
    embed_scene: bool,
    progress: Progress,
) -> list[str]:
    """Draws the frames, and writes them as one movie or as a file each. Returns the remarks about `first`."""
    suffix, paths = path.suffix.lower(), output_paths(path, animation)
    sweep_ends = [frames[0], frames[-1]] if animation and animation.sweep else []
    is_movie = animation is not None and suffix in MOVIE_SUFFIXES
    movie = []
    with Outputs() as outputs, open_image_exporter(request) as exporter:
        for index, frame in enumerate(frames):
            report = progress_of_step(lambda fraction: progress(_DRAWING_FRACTION * fraction), index, len(frames))
            report(0)
            image = images.to_image(exporter.draw(frame, sweep_ends, report), request.transparent)
            if is_movie:
                movie.append(images.movie_frame(image))
                continue
            embedded = None
            if embed_scene and suffix == ".png":
                embedded = images.EmbeddedScene(scene_text(frame.scene, paths[index]), frame.time, frame.size)
            with outputs.open(paths[index]) as file:
                images.write_image(image, file, suffix, embedded)
        if animation and is_movie:
            with outputs.open(path) as file:
                images.write_movie(movie, file, suffix, animation.fps)
        progress(1)
        remarks = [exporter.shortfall(first)]
    if animation and is_movie:
        remarks.append(frame_rate_remark(animation, suffix))
    elif animation:
        remarks.append(_leftover_remark(path, animation.frames))
    return [remark for remark in remarks if remark]


def frame_rate_remark(animation: Animation, suffix: str) -> str:
    """A sentence if a file with this suffix is written with fewer frames a second than the animation asks for."""
    most = images.MOST_FPS.get(suffix, animation.fps)
    if animation.fps <= most:
        return ""
    return (
        f"A {suffix} is capped at {most:g} frames a second, not {animation.fps:g}, "
        "because browsers play a faster one slowly."
    )


def _leftover_remark(path: Path, frame_count: int) -> str:
    """A sentence that names the numbered files beyond the last frame, which a video tool would take for more frames."""
    pattern = re.compile(rf"{re.escape(path.stem)}-([0-9]{{4}}){re.escape(path.suffix)}")
    names = []
    with suppress(OSError):  # a folder can be writable and yet not be listed
        names = sorted(os.listdir(path.parent))
    names = [name for name in names if (found := pattern.fullmatch(name)) and int(found[1]) > frame_count]
    if not names:
        return ""
    listed = ", ".join(names) if len(names) <= 6 else f"{names[0]} to {names[-1]}"
    return f"An earlier, longer render left {counted(len(names), 'frame')} that this one did not replace: {listed}."


def vector_file(frame: Frame, request: Request, suffix: str) -> bytes:
    """The content of an SVG or PDF file."""
    from frustumlab.qt.surfaces import vector_bytes

    background = None if request.transparent else THEMES[request.theme].background
    title = frame.scene.title.strip() or f"Frustum Lab: {request.view}"
    return vector_bytes(figure(frame, request), request.output_size(frame.scene), suffix, background, title)
