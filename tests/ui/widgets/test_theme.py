import numpy as np
from PySide6.QtWidgets import QSlider

from user import pixels_of


def test_a_sliders_knob_stands_out_in_the_dark_theme(user):
    user.window.context.theme.choose("dark")
    pixels = pixels_of(user.control("projection.near", QSlider).grab().toImage())
    assert np.count_nonzero(pixels[..., :3].min(axis=2) > 160) > 64
