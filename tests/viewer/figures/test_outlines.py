import numpy as np
import pytest

from frustumlab.figures.outlines import hull


@pytest.mark.parametrize("scale", [(1, 1), (1e6, 1e-3), (1, 0), (0, 0)])
def test_the_hull_of_many_points_reaches_as_far_as_they_do(scale):
    unit = np.random.default_rng(1).normal(size=(20_000, 2))
    unit /= np.ptp(unit, axis=0)
    angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    directions = np.array([np.cos(angles), np.sin(angles)]) / np.where(scale, scale, 1)[:, None]
    points = unit * scale
    assert (hull(points) @ directions).max(axis=0) == pytest.approx((points @ directions).max(axis=0))
