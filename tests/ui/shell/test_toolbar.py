import pytest

import frustumlab as fl


@pytest.mark.parametrize(
    ("title", "keys", "key", "value"),
    [
        ("Wireframe", "W", "style.wireframe", True),
        ("Depth test", "D", "state.depth_test", False),
        ("Cull", "C", "state.cull", "back"),
    ],
)
def test_the_toolbars_switches_have_keys(user, title, keys, key, value):
    switch = user.button(title, user.window.toolbar)
    user.click(switch)
    assert (user.scene.get(key), switch.isChecked()) == (value, bool(value))
    user.press(keys)
    assert (user.scene, switch.isChecked()) == (fl.Scene(), not value)
