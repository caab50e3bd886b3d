from pathlib import Path

import pytest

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
