import pytest

import frustumlab as fl
import model_files as files
from model_files import PLY, areas, load_content


def test_mixed_face_sizes_keep_their_order_and_colours():
    mesh = load_content("ply", files.binary_ply(">", [(2, 1, 0), (0, 1, 2, 3), (3, 2, 0)]))
    assert areas(mesh.triangles).tolist() == [-0.5, 0.5, 0.5, -0.5]
    assert mesh.vertex_colors.tolist() == [[10, 20, 30]] * 4


@pytest.mark.parametrize(("face", "message"), [("3 0 1.5 3", "1.5, which is not a whole"), ("3 1 2 9", "vertex 9,")])
def test_a_wrong_index_is_named(face, message):
    text = PLY.replace("3 0 1 2", "3 1 2 3").replace("3 0 2 3", face)
    with pytest.raises(fl.InputError, match=message):
        load_content("ply", text)
