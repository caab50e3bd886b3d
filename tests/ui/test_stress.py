"""For the long run: python scripts/start.py test tests/ui/test_stress.py --actions 10000 -k flat -s"""

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QWidget

import frustumlab as fl
from frustumlab.graphics import gl
from leaks import leaks, usage_by_round, warm_up
from random_user import RandomUser
from user import wait_until


def test_a_random_user_meets_no_exception_or_gl_error_and_memory_stays_flat(qtbot, pytestconfig):
    actions = pytestconfig.getoption("actions")
    with RandomUser(pytestconfig.getoption("seed")) as user:
        warm_up(user, max(actions // 10, 150))  # the heap grows fastest at first
        usages = usage_by_round(user, actions)
    for name, count in user.tried.most_common():
        print(f"{name}: {user.effective[name]} of {count} took effect")
    assert user.faults == []
    assert user.without_effect == []
    assert leaks(usages) == []


def test_planted_leaks_are_found_in_fewer_actions_than_usual(qtbot):
    """With each action it keeps 100 KB in Python, 600 KB in Qt, and a widget."""
    kept = []

    def leak():
        kept.extend([bytearray(100_000), QByteArray(600_000, 0), QWidget()])

    with RandomUser(seed=1) as user:
        user.act = leak  # and nothing else, so that only this can be what is found
        usages = usage_by_round(user, 100)
    assert leaks(usages) == ["python", "heap", "widgets"]


def test_a_planted_gl_error_is_a_fault(qtbot, monkeypatch):
    with RandomUser(seed=1) as user, monkeypatch.context() as patch:
        patch.setattr(gl, "GL_FRAMEBUFFER", gl.GL_TEXTURE_2D)
        user.window.camera_view.update()
        wait_until(lambda: user.faults)
    assert "glBindFramebuffer" in user.faults[0]


def test_undoing_everything_returns_the_first_scene(qtbot, pytestconfig):
    with RandomUser(pytestconfig.getoption("seed") + 1) as user:
        user.actions = [each for each in user.actions if not each.may_open_a_file]
        for _ in range(100):
            user.act()
        assert user.store.history.index() > 3
        user.store.history.setIndex(0)
        assert user.scene == fl.Scene()
    assert user.faults == []
