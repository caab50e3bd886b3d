import numpy as np
import pytest
from PIL import Image, ImageSequence

import frustumlab as fl
from helpers import RED, draw, extent, flat, mask
from image_files import pixels_in


@pytest.mark.parametrize("suffix", [".gif", ".webp", ".png"])
def test_a_sweep_runs_from_one_end_to_the_other(suffix, cli):
    fl.save(flat({"mesh": "plane", "color": RED}), "a.toml")
    cli(
        "render",
        "a.toml",
        "--sweep",
        "projection.fov_y=30:90",
        "--frames",
        3,
        "--size",
        "200x200",
        "--samples",
        1,
        "-o",
        f"a{suffix}",
    )
    if suffix == ".png":
        frames = [pixels_in(f"a-000{number}.png") for number in (1, 2, 3)]
    else:
        with Image.open(f"a{suffix}") as movie:
            frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(movie)]
    assert [extent(mask(frame, RED))[1] for frame in frames] == pytest.approx(
        25 / np.tan(np.radians([15, 30, 45])), abs=1
    )


def test_frames_alone_make_one_turn_of_the_spin(cli):
    cli("render", "--frames", 4, "--size", "160x120", "--samples", 1, "-o", "a.png")
    assert np.array_equal(pixels_in("a-0004.png"), draw(fl.Scene(), time=9))


@pytest.mark.parametrize("extra", [[], ["--transparent"]])
def test_what_holds_still_in_the_frames_holds_still_in_a_gif(extra, cli):
    words = ["dolly-zoom", "--view", "both", "--sweep", "projection.fov_y=20:90", "--frames", 4, "--size", "480x200"]
    cli("render", *words, *extra, "-o", "a.png")
    cli("render", *words, *extra, "-o", "a.gif")
    frames = np.array([Image.open(f"a-000{number}.png").convert("RGBA") for number in (1, 2, 3, 4)], int)
    with Image.open("a.gif") as movie:
        shown = np.array([np.asarray(frame.convert("RGBA")) for frame in ImageSequence.Iterator(movie)], int)
    is_opaque = frames[..., 3] >= 128
    assert len(np.unique(frames[is_opaque], axis=0)) > 256
    assert np.array_equal(shown[..., 3] > 0, is_opaque)
    is_still = (frames[1:] == frames[:-1]).all(axis=-1) & is_opaque[1:]
    assert np.array_equal(shown[1:][is_still], shown[:-1][is_still])
    error = np.abs(shown - frames)[is_opaque][:, :3].max(axis=1)
    assert np.median(error) == 0
    assert error.max() < 40
