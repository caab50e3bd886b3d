from pathlib import Path

import frustumlab as fl
from user import wait_until


def test_a_long_load_shows_progress_and_can_be_cancelled(user):
    Path("long.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" * 3_000_000)
    user.window.document.open("long.obj")
    activity = user.window.status.progress_bars[0]
    wait_until(lambda: activity.isVisible() and activity.bar.value() > 0)
    user.click(activity.cancel)
    user.settle()
    assert (user.scene, activity.isVisible()) == (fl.Scene(), False)
