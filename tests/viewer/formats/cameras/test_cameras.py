import os
import pickle
from pathlib import Path

import numpy as np
import pytest

from camera_files import npy


class MakesAFolder:
    def __reduce__(self):
        return os.mkdir, ("made",)


ALIASES = "a0: &a0 [1, 1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", "name: x", "no camera_matrix"),
        ("a.yaml", "K: [1, 2, 3]", "found 3 numbers"),
        ("a.yaml", "K:\n\trows: 3\n  cols: 3", "indented with tabs"),
        ("a.yaml", "K: [1, 2", "not valid YAML"),
        ("a.yaml", "K: !!python/object/apply:os.mkdir [made]", "expected finite numbers"),
        ("a.yaml", f"{ALIASES}K: *a30", "the limit is 100,000 numbers"),
        ("a.yaml", "K: " + "[" * 1000, "nested too deeply"),
        ("a.yaml", "K: [1, 0, 0, 0, 1, 0, 5, 5, 1]", "Transpose it"),
        ("a.yaml", "K: [1, 0, 0, 0, 1, 0, 0, 0, 1]".encode("utf-16"), "not UTF-8"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "1">]><a><K>&b;</K></a>', "XML entities"),
        ("a.xml", "<a>\n<K>1 2", "line 2 is not valid XML"),
        ("a.json", '{\n"frames": [', "line 2, column 12 is not valid JSON: the file ends too soon"),
        ("a.json", '{"frames": [{"transform_matrix": [1, 2]}]}', "frames[0]: transform_matrix: expected 16 or 12"),
        ("a.npy", npy(np.array([MakesAFolder()])), "pickled objects"),
        ("a.npy", pickle.dumps(MakesAFolder()), "it is a pickle"),
        ("a.npy", npy(np.eye(3)).replace(b"(3, 3), }         ", b"(3, 3000000000), }"), "cut short"),
        ("a.npy", npy(np.zeros((48, 64))), "shape (48, 64)"),
        ("a.txt", "585,5 0 320,5\n0 585,5 240,5\n0 0 1", "decimal commas"),
        ("a.txt", "1 0 0 0 0 0 0 1\n2 0 0 0 0 0", "line 2: expected timestamp"),
        ("a.txt", "1 2 3 4 5 6 7 8", "no unit quaternion"),
        ("a.txt", "P0: 1 2 3", "P0: expected 12 numbers"),
        ("a.txt", "1 (0.5) 0 0 0 0 0 1", "'(0.5)' among its numbers"),
        ("a.txt", "Dear all,", "none of the camera formats"),
        ("a.txt", "", "it is empty"),
        ("cameras.txt", "1 PINHOLE 640 480 500", "PINHOLE needs a width, a height and 4 numbers"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) and value.isprintable() else "",
)
def test_a_bad_calibration_names_its_fault(name, content, message, cli):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert message in cli("matrix", name, status=2)
    assert not Path("made").exists()
