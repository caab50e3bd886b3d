import model_files as files
from model_files import areas, load_content


def test_mixed_face_sizes_keep_their_order_and_colours():
    mesh = load_content("ply", files.binary_ply(">", [(2, 1, 0), (0, 1, 2, 3), (3, 2, 0)]))
    assert areas(mesh.triangles).tolist() == [-0.5, 0.5, 0.5, -0.5]
    assert mesh.vertex_colors.tolist() == [[10, 20, 30]] * 4
