import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import seeds
from model_files import areas, load_content


@given(seeds, st.integers(4, 30), st.sampled_from([1, -1]))
def test_a_concave_face_is_covered_exactly_and_keeps_its_winding(random, count, turn):
    angles = turn * (np.arange(count) + random.uniform(0, 0.9, count)) * math.tau / count
    x, y = random.uniform(0.2, 2, count) * [np.cos(angles), np.sin(angles)]
    text = "".join(f"v {a} {b} 0\n" for a, b in zip(x, y, strict=True)) + "f " + " ".join(map(str, range(1, count + 1)))
    found = turn * areas(load_content("obj", text).triangles)
    assert len(found) == count - 2
    assert found.min() > -1e-6
    assert found.sum() == pytest.approx(abs(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2, rel=1e-4)
