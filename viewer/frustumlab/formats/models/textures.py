"""Reads a model's base-colour images. One that cannot be read is a remark, and the model still opens."""

from collections.abc import Callable, Hashable
from io import BytesIO
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.geometry.arrays import Colors, Indices, Table
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.texturing import NO_IMAGE, TextureImage, Texturing

_LARGEST_SIDE = 2048
_SMALLEST_SIDE = 128
_MOST_TEXELS = 2**26  # past this many, each further image is made small
_MOST_REMARKS = 3


class ModelImages:
    def __init__(self) -> None:
        self._images: list[TextureImage] = []
        self._places: dict[Hashable, int] = {}
        self._remarks: list[str] = []

    def place_of(self, name: str, find: Callable[[], Path | BytesIO], tint: Colors | None = None) -> int:
        """The image's place among them, or NO_IMAGE. `find` is called once for each name and tint."""
        key = name, None if tint is None else tint.tobytes()
        if key not in self._places:
            try:
                self._images.append(self._read(find(), tint))
                self._places[key] = len(self._images) - 1
            except (InputError, OSError) as error:
                self.remark(f'The texture "{name[:80]}" is left out: {getattr(error, "strerror", None) or error}')
                self._places[key] = NO_IMAGE
        return self._places[key]

    def remark(self, text: str) -> None:
        self._remarks.append(text.removesuffix(".") + ".")

    @property
    def remarks(self) -> str:
        remarks = list(dict.fromkeys(self._remarks))
        more = [f"There are {len(remarks) - _MOST_REMARKS:,} more like these."] if len(remarks) > _MOST_REMARKS else []
        return " ".join(remarks[:_MOST_REMARKS] + more)

    @allow_nan
    def texturing(self, corner_uvs: Table, face_images: Indices) -> Texturing | None:
        """None if no triangle has an image."""
        if (face_images == NO_IMAGE).all():
            return None
        return Texturing(np.nan_to_num(corner_uvs.astype(np.float32)), tuple(self._images), face_images)

    def _read(self, file: Path | BytesIO, tint: Colors | None) -> TextureImage:
        from frustumlab.formats.images import read_texture  # most models have none, and need no Pillow

        is_full = sum(image.pixels.size // 4 for image in self._images) > _MOST_TEXELS
        pixels = read_texture(file, _SMALLEST_SIDE if is_full else _LARGEST_SIDE)
        if tint is not None:
            pixels = (pixels * np.append(tint, 255).astype(np.uint16) // 255).astype(np.uint8)
        return TextureImage(pixels)
