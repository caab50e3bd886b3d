"""Image files: exported pictures, the scene inside a PNG, and photos."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from frustumlab.common.errors import InputError
from frustumlab.formats.gif_palette import TRANSPARENT_INDEX, GifPalette
from frustumlab.geometry.arrays import Pixels
from frustumlab.geometry.image_size import Size

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".gif": "GIF"}
# Browsers show a frame for 100 ms if it asks for 10 ms or less. A GIF counts in tens of milliseconds.
MOST_FPS = {".gif": 50.0, ".webp": 90.0}
MOST_PHOTO_PIXELS = 150_000_000
_PHOTO_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TIFF", "PPM", "GIF", "TGA")
_SCENE_KEY = "frustumlab:scene"
_VIEW_KEY = "frustumlab:view"
_GIF_KEEP_FRAME = 1  # the disposal methods of the GIF specification
_GIF_CLEAR_FRAME = 2


@dataclass(frozen=True)
class EmbeddedScene:
    """What an exported PNG carries so that it can be drawn again."""

    scene_text: str
    time: float
    size: Size


def to_image(pixels: Pixels, transparent: bool) -> Image.Image:
    image = Image.fromarray(pixels)
    return image if transparent else image.convert("RGB")


def write_image(image: Image.Image, file: BinaryIO, suffix: str, embedded: EmbeddedScene | None = None) -> None:
    chunks = PngImagePlugin.PngInfo()
    if embedded:
        chunks.add_itxt(_SCENE_KEY, embedded.scene_text)
        chunks.add_text(_VIEW_KEY, f"{embedded.time!r} {embedded.size[0]} {embedded.size[1]}")
    # Each format takes the options that it knows.
    image.save(file, FORMATS[suffix], pnginfo=chunks, compress_level=3, quality=92, subsampling=0, lossless=True)


def movie_frame(image: Image.Image) -> bytes:
    """The image as `write_movie` takes it: compressed, since all frames are held until the last is drawn."""
    data = BytesIO()
    image.save(data, "PNG", compress_level=1)
    return data.getvalue()


def write_movie(frames: list[bytes], file: BinaryIO, suffix: str, fps: float) -> None:
    def opened() -> Iterator[Image.Image]:
        return (PngImagePlugin.PngImageFile(BytesIO(frame)) for frame in frames)

    images = opened()
    frame_ms = 1000 / min(fps, MOST_FPS[suffix])
    options: dict[str, Any] = {"lossless": True, "method": 1}
    if suffix == ".gif":
        images = map(GifPalette(opened()).applied_to, images)
        frame_ms = round(frame_ms, -1)  # Pillow would round down
        options = {"disposal": _GIF_KEEP_FRAME}
        if next(opened()).mode == "RGBA":  # such a frame must replace the one before it, not lie on top of it
            options = {"disposal": _GIF_CLEAR_FRAME, "transparency": TRANSPARENT_INDEX}
    first = next(images)
    first.save(file, FORMATS[suffix], save_all=True, append_images=images, duration=round(frame_ms), loop=0, **options)


@contextmanager
def _open_photo(path: Path | BytesIO) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_PHOTO_FORMATS) as image:
            if image.width * image.height > MOST_PHOTO_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        raise InputError(f"the limit for a photo is {MOST_PHOTO_PIXELS // 10**6} megapixels.") from None
    except InputError:
        raise
    except (UnidentifiedImageError, SyntaxError, ValueError):
        raise InputError(f"it is damaged, or not one of {', '.join(_PHOTO_FORMATS)}.") from None
    except MemoryError:  # Pillow sets aside as many bytes as a damaged length asks for
        raise InputError("it is damaged, or too large for the memory that is free.") from None
    except OSError as error:
        if error.errno:  # the system's, and not a decoder's
            raise
        raise InputError(f"it is damaged or cut short ({error}).") from None


def read_embedded_scene(path: Path) -> EmbeddedScene | None:
    """The scene in a PNG, if it has one. The pixels are not decoded, so a PNG of any size opens at once."""
    try:
        with PngImagePlugin.PngImageFile(path) as image:
            info = image.info
        if _SCENE_KEY not in info:
            return None
        time, width, height = info[_VIEW_KEY].split()
        if not abs(float(time)) < 1e12:  # too large, or NaN
            raise ValueError(time)
        return EmbeddedScene(str(info[_SCENE_KEY]), float(time), (int(width), int(height)))
    except (SyntaxError, ValueError, KeyError):
        raise InputError("it is damaged, or not a PNG.") from None


def photo_size(path: Path, *, as_stored: bool = False) -> Size:
    """The size of what `read_photo` returns, from the file's header."""
    with _open_photo(path) as image:
        # The base class reads only the header, where a PNG's own method would decode all the pixels.
        is_on_its_side = Image.Image.getexif(image).get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        return (image.height, image.width) if is_on_its_side and not as_stored else image.size


def read_photo(path: Path, *, as_stored: bool = False) -> Pixels:
    """The photo's opaque pixels. Unless `as_stored`, its EXIF orientation is applied, as by cv2.imread."""
    with _open_photo(path) as image:
        return np.asarray(_opaque(image if as_stored else ImageOps.exif_transpose(image)))


def read_thumbnail(path: Path, side: int, *, as_stored: bool) -> Pixels:
    """The photo squeezed into a small square."""
    with _open_photo(path) as image:
        image.draft("RGB", (side, side))  # a JPEG is then decoded at an eighth of its size
        upright = _opaque(image if as_stored else ImageOps.exif_transpose(image))
        return np.asarray(upright.resize((side, side), Image.Resampling.BILINEAR, reducing_gap=2))


def read_texture(file: Path | BytesIO, largest_side: int) -> Pixels:
    """The image's opaque pixels as they are stored, scaled so that each side is a power of two."""
    with _open_photo(file) as image:
        width, height = (min(1 << (side - 1).bit_length(), largest_side) for side in image.size)
        return np.asarray(_opaque(image).resize((width, height), Image.Resampling.BILINEAR))


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return image.convert("RGB").convert("RGBA")
