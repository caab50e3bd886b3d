"""Mistakes with OpenTK are named, and mended in its own spelling."""

import pytest

from fragments import write_changed
from frustumlab.cli import main


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "mended"),
    [
        ("Immediate", "(float)Math.PI / 4", "45f", "angle-unit", "MathHelper.DegreesToRadians(45f)"),
        ("Immediate", " | ClearBufferMask.DepthBufferBit", "", "depth-not-cleared", "| ClearBufferMask.DepthBufferBit"),
        ("Steps", "(float)Size.Y", "Size.Y", "aspect-mismatch", "(float) Size.X / Size.Y"),
        ("Steps", ", true, ref", ", false, ref", "matrix-order", "projection * view * model * vec4(corner, 1.0)"),
    ],
)
def test_a_mistake_is_named_and_mended(tmp_path, capsys, name, old, new, code, mended):
    path = write_changed(f"languages/OpenTk{name}.cs", tmp_path, old, new)
    main(["check", str(path)])
    report = capsys.readouterr().out
    assert f" {code}:" in report
    assert mended in report
