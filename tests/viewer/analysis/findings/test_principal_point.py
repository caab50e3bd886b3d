import numpy as np
import pytest

import frustumlab as fl
from calibrated_camera import LENS, POSE, K
from helpers import problems


def scene_with(**lens):
    return fl.Scene(projection=LENS | {"width": 640, "height": 480} | lens, camera=POSE)


@pytest.mark.parametrize(
    ("size", "words", "mended_size", "scale"),
    [
        ((1280, 960), "resized", (1280, 960), 2),
        ((160, 120), "lies outside the 160x120 image, and fits 640x480", (160, 120), 0.25),
        ((480, 640), "swapped", (640, 480), 1),
        ((1280, 720), "fits 640x480", (640, 480), 1),
    ],
)
def test_a_k_for_another_size_is_found_and_mended(size, words, mended_size, scale):
    finding = fl.check(scene_with(width=size[0], height=size[1]))[0]
    assert (finding.code, words in finding.message) == ("principal-point", True)
    lens = finding.fix.scene.projection
    assert (lens.image_size, lens.fx, lens.cx + 0.5) == (mended_size, scale * K[0, 0], scale * (K[0, 2] + 0.5))
    assert problems(finding.fix.scene) == []


def test_a_k_in_fractions_is_turned_into_pixels():
    findings = fl.check(scene_with(fx=0.8, fy=1.0, cx=0.5, cy=0.5))
    (finding,) = (each for each in findings if each.code == "principal-point")
    np.testing.assert_allclose(finding.fix.scene.projection.k(), [[512, 0, 319.5], [0, 480, 239.5], [0, 0, 1]])


@pytest.mark.parametrize("lens", [{}, {"cx": 370, "cy": 200}, {"cy": 150}, {"width": 1280, "assumed": "size"}])
def test_a_real_lens_a_crop_and_an_assumed_size_raise_no_alarm(lens):
    assert "principal-point" not in problems(scene_with(**lens))
