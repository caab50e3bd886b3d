import io
import sys

import pytest

from frustumlab.formats.paste import decode
from frustumlab.formats.paste.names import UnknownNames
from pasted_text import COLUMNS, matches, readings


def test_unknown_names_are_named_assumed_or_given(cli):
    text = "gluPerspective(angle, (float) width / height, 1, 10)"
    with pytest.raises(UnknownNames) as caught:
        decode(text)
    assert caught.value.names == ["angle", "width", "height"]
    assert "--let angle=VALUE" in cli("decode", text, status=2)
    assert "Assumed width = 1280, height = 720" in cli("decode", text, "--let", "angle=50")
    assert matches(readings(cli, text, "--let", "angle=50", "--let", "width=1440")[0], {"fov_y": 50, "aspect": 2})


def test_a_dash_reads_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(" ".join(COLUMNS).encode("utf-8-sig"))))
    assert readings(cli, "-")[0]["fov_y"] == pytest.approx(45)
