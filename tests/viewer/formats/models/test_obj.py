import numpy as np
import pytest

import frustumlab as fl
from model_files import load_content


def test_an_obj_longer_than_a_block_keeps_negative_indices_and_line_numbers():
    text = "".join(f"v {n} 0 0\nv {n} 1 0\nv {n} 0 1\nf -3 \\\n-2 -1\n" for n in range(40_000))
    assert np.array_equal(load_content("obj", text).triangles[:, :, 0].T, [np.arange(40_000)] * 3)
    with pytest.raises(fl.InputError, match="line 200001"):
        load_content("obj", text + "v 1 x 2")
