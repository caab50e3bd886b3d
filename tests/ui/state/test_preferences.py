from pathlib import Path
from random import Random

import pytest

from damage import capped, damaged
from helpers import mask
from user import User


@pytest.mark.parametrize(
    "damage",
    [bytes(range(256)) * 9, b"[General]\ntheme=pink\ngeometry=@ByteArray(x)\ndocks=7\nrecent=a,b\n"],
    ids=["noise", "wrong-values"],
)
def test_damaged_settings_do_not_stop_a_launch(qtbot, damage):
    Path(".config").mkdir()
    Path(".config/settings.ini").write_bytes(damage)
    user = User()
    assert not mask(user.sees(), user.scene.image.background).all()
    user.leave()


def test_a_settings_file_that_was_saved_and_then_damaged_does_not_stop_a_launch(qtbot, request, monkeypatch):
    User().leave()
    saved, generator = Path(".config/settings.ini").read_bytes(), Random(request.config.getoption("seed"))
    for index in range(request.config.getoption("mutants") // 2):
        folder = Path(f"config-{index}").absolute()  # Qt remembers a file that it has read
        folder.mkdir()
        (folder / "settings.ini").write_bytes(damaged(damaged(saved, generator), generator))
        monkeypatch.setenv("FRUSTUMLAB_CONFIG", str(folder))
        with capped():
            User().leave()
        assert b"geometry" in (folder / "settings.ini").read_bytes()
