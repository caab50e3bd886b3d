"""For the long run: python scripts/start.py test tests/ui/test_stress.py --actions 1500 -s"""

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QWidget

import frustumlab as fl
from leaks import leaks, usage_by_round
from random_user import RandomUser


def test_a_random_user_meets_no_exception_or_gl_error_and_memory_stays_flat(qtbot, pytestconfig):
    """PyOpenGL raises on a GL error, and qtbot fails on an exception in any slot or paint."""
    monkey = RandomUser(pytestconfig.getoption("seed"))
    usages = usage_by_round(monkey, pytestconfig.getoption("actions"))
    monkey.user.leave()
    print(*usages, sep="\n")
    assert leaks(usages) == []


class LeakingUser(RandomUser):
    """With each action it keeps 100 KB in Python, 600 KB in Qt, and a widget."""

    def __init__(self, seed):
        super().__init__(seed)
        self.kept = []

    def act(self, *, may_open):
        super().act(may_open=may_open)
        self.kept += [bytearray(100_000), QByteArray(600_000, 0), QWidget()]


def test_planted_leaks_are_found_in_fewer_actions_than_usual(qtbot):
    monkey = LeakingUser(seed=1)
    usages = usage_by_round(monkey, 100)
    monkey.kept.clear()
    monkey.user.leave()
    assert leaks(usages) == ["python", "heap", "widgets"]


def test_undoing_everything_returns_the_first_scene(qtbot, pytestconfig):
    monkey = RandomUser(pytestconfig.getoption("seed") + 1)
    for _ in range(100):
        monkey.act(may_open=False)
    history = monkey.user.store.history
    assert history.index() > 3
    history.setIndex(0)
    assert monkey.user.scene == fl.Scene()
    monkey.user.leave()
