from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yaml", "name: x", "no camera_matrix"),
        ("a.yaml", "K: [1, 2, 3]", "found 3 numbers"),
        ("a.yaml", "K:\n\trows: 3\n  cols: 3", "indented with tabs"),
        ("a.yaml", "K: [1, 2", "not valid YAML"),
        ("a.yaml", "K: !!python/object/apply:os.mkdir [made]", "expected finite numbers"),
        ("cameras.txt", "1 PINHOLE 640 480 500", "PINHOLE needs a width, a height and 4 numbers"),
    ],
)
def test_a_bad_calibration_names_its_fault(name, text, message, cli):
    Path(name).write_text(text)
    assert message in cli("matrix", name, status=2)
    assert not Path("made").exists()
