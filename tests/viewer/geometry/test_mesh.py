import numpy as np
import pytest

import frustumlab as fl

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]


@pytest.mark.parametrize("wrong", [256, 300, -1])
@pytest.mark.parametrize(("name", "rows"), [("face_colors", 1), ("vertex_colors", 3)])
def test_a_colour_that_is_no_byte_is_refused(wrong, name, rows):
    with pytest.raises(fl.InputError, match=f"{name} must be from 0 to 255, not {wrong}"):
        fl.Mesh(CORNERS, [(0, 1, 2)], **{name: np.array([(wrong, 0, 255)] * rows)})
    assert getattr(fl.Mesh(CORNERS, [(0, 1, 2)], **{name: [(0, 9, 255)] * rows}), name)[0].tolist() == [0, 9, 255]


@pytest.mark.parametrize("wrong", [2**32 + 1, 2**64 - 1])
def test_an_index_that_would_wrap_round_is_refused_as_it_was_given(wrong):
    with pytest.raises(fl.InputError, match=f"uses vertex {wrong},"):
        fl.Scene().add((CORNERS, np.array([(0, wrong, 2)], np.uint64)))
