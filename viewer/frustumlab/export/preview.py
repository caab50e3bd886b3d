"""A quick, small likeness of an export, made by the code that makes the file."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from frustumlab.common.errors import Progress, no_progress
from frustumlab.export.animation import Animation
from frustumlab.export.job import vector_file
from frustumlab.export.pictures import line_scale, open_image_exporter
from frustumlab.export.request import VECTOR_SUFFIXES, Request
from frustumlab.geometry.arrays import Pixels
from frustumlab.geometry.image_size import Size, letterboxed
from frustumlab.scene.frame import Frame

MOST_PREVIEWED_FRAMES = 25


def qt_image(pixels: Pixels) -> QImage:
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888).copy()


def preview(
    frame: Frame,
    request: Request,
    suffix: str,
    room: Size,
    animation: Animation | None = None,
    fraction: float = 0.0,
    progress: Progress = no_progress,
) -> QImage:
    """The export of the frame's scene, at about the size of the room; of an animation, this far through it."""
    size = request.output_size(frame.scene)
    first = Frame(frame.scene, request.image_size(frame.scene), request.time, frame.assets)
    if suffix in VECTOR_SUFFIXES:
        return _svg_image(vector_file(first, request, ".svg"), letterboxed(size, room)[2:])
    frames = [first]
    if animation:
        frames = replace(animation, frames=min(animation.frames, MOST_PREVIEWED_FRAMES)).frames_from(first)
    # Lines and text shrink with the picture only down to a certain size. Below it, the layout would be another.
    scale = min(1.0, max(letterboxed(size, room)[2] / size[0], 1 / line_scale(size)))
    smaller = replace(request, size=(max(1, round(scale * size[0])), max(1, round(scale * size[1]))))
    sweep_ends = [frames[0], frames[-1]] if animation and animation.sweep else []
    with open_image_exporter(smaller) as exporter:
        return qt_image(exporter.draw(frames[round(fraction * (len(frames) - 1))], sweep_ends, progress))


def _svg_image(svg: bytes, size: Size) -> QImage:
    image = QImage(*size, QImage.Format.Format_RGBA8888_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(svg)).render(painter)
    return image
