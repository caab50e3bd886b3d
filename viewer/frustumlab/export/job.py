"""Exports a scene to files. Everything is checked first, and nothing is left half written."""

from dataclasses import replace
from pathlib import Path

from frustumlab.common.errors import InputError, Progress, no_progress, progress_of_step
from frustumlab.export.animation import Animation
from frustumlab.export.pictures import figure, open_image_exporter
from frustumlab.export.request import CHARTS, Request
from frustumlab.figures.palette import THEMES
from frustumlab.formats import images
from frustumlab.formats.files import Outputs, check_writable
from frustumlab.formats.scene_toml import scene_text
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import Scene

VECTOR_SUFFIXES = (".svg", ".pdf")
VECTOR_VIEWS = ("side", *CHARTS)
MOVIE_SUFFIXES = (".gif", ".webp")
_DRAWING_SHARE = 0.9  # of the progress; the rest is for encoding
_MOST_MOVIE_PIXELS = 500_000_000  # a GIF's or WebP's frames are all in memory at once


def check_job(scene: Scene, request: Request, animation: Animation | None, suffix: str) -> None:
    """Raises InputError unless a file with this suffix can hold what is asked for."""
    width, height = request.output_size(scene)
    known = (*images.FORMATS, *VECTOR_SUFFIXES)
    if suffix not in known:
        raise InputError(f'the suffix picks the format, and "{suffix}" is not one of {", ".join(known)}.')
    if suffix in VECTOR_SUFFIXES and request.view not in VECTOR_VIEWS:
        raise InputError(f"the {request.view} view is pixels. SVG and PDF are for the views {', '.join(VECTOR_VIEWS)}.")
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


def export(
    scene: Scene,
    assets: Assets,
    request: Request,
    path: Path,
    animation: Animation | None = None,
    *,
    embed_scene: bool = True,
    progress: Progress = no_progress,
) -> str:
    """Writes the picture, figure or animation. Returns a note on what the driver could not do, or an empty string."""
    suffix = path.suffix.lower()
    try:
        check_job(scene, request, animation, suffix)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    first = Frame(scene, request.image_size(scene), request.time, assets)
    frames = animation.of(first) if animation else [first]
    check_writable(path)
    if suffix in VECTOR_SUFFIXES:
        _write_vector(first, request, path)
        return ""
    request = replace(request, size=request.output_size(scene))
    sweep_ends = [frames[0], frames[-1]] if animation and animation.sweep else []
    is_movie = animation is not None and suffix in MOVIE_SUFFIXES
    movie = []
    with Outputs() as outputs, open_image_exporter(request) as exporter:
        for index, frame in enumerate(frames):
            report = progress_of_step(lambda share: progress(_DRAWING_SHARE * share), index, len(frames))
            report(0)
            image = images.to_image(exporter.draw(frame, sweep_ends, report), request.transparent)
            if is_movie:
                movie.append(images.movie_frame(image, suffix))
                continue
            embedded = None
            if embed_scene and suffix == ".png":
                embedded = images.EmbeddedScene(scene_text(frame.scene, path.parent), frame.time, frame.size)
            frame_path = path.with_stem(f"{path.stem}-{index + 1:04d}") if animation else path
            with outputs.open(frame_path) as file:
                images.write_image(image, file, suffix, embedded)
        if animation and is_movie:
            with outputs.open(path) as file:
                images.write_movie(movie, file, suffix, animation.fps)
        progress(1)
        return exporter.shortfall(first)


def _write_vector(frame: Frame, request: Request, path: Path) -> None:
    from frustumlab.qt.surfaces import vector_bytes

    background = None if request.transparent else THEMES[request.theme].background
    title = " ".join(frame.scene.title.split()) or f"Frustum Lab: {request.view}"
    data = vector_bytes(
        figure(frame, request), request.output_size(frame.scene), path.suffix.lower(), background, title
    )
    with Outputs() as outputs, outputs.open(path) as file:
        file.write(data)
