import numpy as np
import pytest

import frustumlab as fl
from frustumlab.editing.differing_keys import ABSENT, differing_keys, differing_lines
from helpers import changed

THREE = fl.Scene(objects=[{"name": "a"}, {"name": "b"}, {"name": "c"}])


def rows(differences):
    return [(each.key, each.in_a, each.in_b) for each in differences]


@pytest.mark.parametrize(
    ("key", "value", "in_a", "in_b"),
    [
        ("projection.fov_y", 70, "45", "70"),
        ("projection.near", 1.00001, "1", "1.00001"),
        ("projection.aspect", 2, "follows the image", "2"),
        ("camera.eye", (1, 0, 4), "(0, 0, 4)", "(1, 0, 4)"),
        ("state.depth_test", False, "on", "off"),
        ("objects.1.mesh", "sphere", "cube", "sphere"),
    ],
)
def test_one_changed_key_is_one_row(key, value, in_a, in_b):
    assert rows(differing_keys(THREE, changed(THREE, **{key: value}))) == [(key, in_a, in_b)]


def test_another_kind_lists_the_keys_that_only_one_has_and_not_those_that_agree():
    found = {each.key: each for each in differing_keys(THREE, THREE.replace(projection={"kind": "orthographic"}))}
    assert (found["projection.kind"].in_a, found["projection.kind"].in_b) == ("perspective", "orthographic")
    assert (found["projection.fov_y"].in_a, found["projection.fov_y"].in_b) == ("45", ABSENT)
    assert "projection.reversed_z" not in found


def test_a_removed_object_is_one_row_and_the_others_keep_their_partners():
    fewer = THREE.replace(objects=[{"name": "b"}, {"name": "c", "spin": 5}])
    assert rows(differing_keys(THREE, fewer)) == [("objects.0", "a", ABSENT), ("objects.1.spin", "0", "5")]
    assert ("objects.0", ABSENT, "a") in rows(differing_keys(fewer, THREE))


def test_matrices_differ_by_cell_and_meshes_by_their_numbers():
    def scene(x, corner):
        mesh = fl.Mesh([(0, 0, 0), (1, 0, 0), (0, corner, 0)], [(0, 1, 2)])
        return fl.Scene(objects=[{"mesh": mesh, "matrix": np.diag([x, 1, 1, 1]).tolist()}])

    assert rows(differing_keys(scene(1, 1), scene(2, 1))) == [("objects.0.matrix.0.0", "1", "2")]
    ((key, in_a, in_b),) = rows(differing_keys(scene(1, 1), scene(1, 2)))
    assert key == "objects.0.mesh"
    assert in_a != in_b


def test_the_shown_pass_is_no_difference():
    scene = fl.Scene(passes=[{}, {}])
    assert rows(differing_keys(scene, changed(scene, display__shown_pass=1))) == []


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_lines_are_numbered_and_cut_down_to_what_changes(end):
    before = end.join([b"\xef\xbb\xbfint a;", b"\tm = p * f(1, 0.0, 100) * v * w;", b"draw();"])
    after = before.replace(b"0.0", b"0.1").replace(b"draw", b"clear();" + end + b"draw")
    assert rows(differing_lines(before, after)) == [
        ("line 2", "… f(1, 0.0, 100) …", "… f(1, 0.1, 100) …"),
        ("line 3", ABSENT, "clear();"),
    ]
