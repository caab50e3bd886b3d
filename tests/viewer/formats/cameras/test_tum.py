import json
from pathlib import Path

import numpy as np
import pytest


@pytest.mark.parametrize("separator", [" ", "\t", ",", "; "])
def test_a_line_is_camera_to_world_with_w_last(separator, cli):
    quarter_turn_about_y = f"12.5 1 2 3 0 {0.5**0.5} 0 {0.5**0.5}"
    Path("path.txt").write_text("# ground truth\n" + quarter_turn_about_y.replace(" ", separator))
    listing = json.loads(cli("cameras", "path.txt", "--json"))
    (camera,) = listing["cameras"]
    assert (listing["format"], camera["name"], camera["fx"], camera["width"]) == ("tum", "12.5", None, None)
    np.testing.assert_allclose([camera["centre"], camera["forward"]], [(1, 2, 3), (1, 0, 0)], atol=1e-12)
