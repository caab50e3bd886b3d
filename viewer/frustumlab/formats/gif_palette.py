"""One palette for all frames of a GIF. With a palette for each frame, a colour that stays the same would flicker."""

from collections.abc import Iterable

import numpy as np
from PIL import Image

from frustumlab.geometry.arrays import Colors, Indices

TRANSPARENT_INDEX = 255
_EXACT_COLORS = 127  # the commonest, such as the background and flat faces; the others are shared by all the rest


class GifPalette:
    def __init__(self, frames: Iterable[Image.Image]) -> None:
        counts = np.zeros(1 << 24, np.uint32)
        for frame in frames:
            found = frame.convert("RGB").getcolors(frame.width * frame.height)
            assert found is not None
            numbers, colors = zip(*found, strict=True)
            counts[_codes(np.array(colors, np.uint8))] += np.array(numbers, np.uint32)
        codes = np.flatnonzero(counts)
        codes = codes[np.argsort(counts[codes], kind="stable")[::-1]]
        colors_by_count = (codes[:, None] >> np.array([16, 8, 0]) & 255).astype(np.uint8)
        self._colors, indices = _reduced(colors_by_count)
        self._index_of_code = np.zeros(1 << 24, np.uint8)
        self._index_of_code[codes] = indices

    def applied_to(self, frame: Image.Image) -> Image.Image:
        """One of the frames as indices into the palette. A pixel that is less than half opaque is transparent."""
        pixels = np.asarray(frame)
        indices = self._index_of_code[_codes(pixels)]
        if frame.mode == "RGBA":
            indices[pixels[..., 3] < 128] = TRANSPARENT_INDEX
        image = Image.fromarray(indices)
        image.putpalette(self._colors.tobytes().ljust(3 * 256, b"\0"))
        return image


def _codes(colors: Colors) -> Indices:
    """Each colour as the number 0xRRGGBB."""
    red, green, blue = (colors[..., channel].astype(np.int32) for channel in range(3))
    return red << 16 | green << 8 | blue


def _reduced(colors_by_count: Colors) -> tuple[Colors, Indices]:
    """At most 255 colours, and for each given colour the index of the one that stands for it."""
    if len(colors_by_count) <= TRANSPARENT_INDEX:
        return colors_by_count, np.arange(len(colors_by_count))
    exact, rest = np.split(colors_by_count, [_EXACT_COLORS])
    shared = Image.fromarray(rest[None]).quantize(TRANSPARENT_INDEX - _EXACT_COLORS, Image.Quantize.MAXCOVERAGE)
    shared_colors = np.array(shared.getpalette(), np.uint8).reshape(-1, 3)
    indices = np.concatenate([np.arange(_EXACT_COLORS), _EXACT_COLORS + np.asarray(shared)[0]])
    return np.vstack([exact, shared_colors]), indices
