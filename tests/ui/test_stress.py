"""For the long run: python scripts/start.py test tests/ui/test_stress.py --actions 10000 -s"""

import gc
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

import frustumlab as fl
from random_user import RandomUser


def resident_megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) // 256 if sys.platform == "linux" else 0


def test_a_random_user_meets_no_exception_or_gl_error_and_memory_stays_flat(qtbot, pytestconfig):
    """PyOpenGL raises on a GL error, and qtbot fails on an exception in any slot or paint."""
    monkey, usage = RandomUser(pytestconfig.getoption("seed")), []
    for _ in range(10):
        for _ in range(pytestconfig.getoption("actions") // 10):
            monkey.act(may_open=True)
        usage.append((resident_megabytes(), len(QApplication.allWidgets())))
    monkey.user.leave()
    print("megabytes and widgets:", usage)
    megabytes, widgets = zip(*usage, strict=True)
    assert min(megabytes[-3:]) < max(megabytes[:5]) + 80
    assert min(widgets[-3:]) < max(widgets[:5]) + 100


def test_undoing_everything_returns_the_first_scene(qtbot, pytestconfig):
    monkey = RandomUser(pytestconfig.getoption("seed") + 1)
    for _ in range(100):
        monkey.act(may_open=False)
    history = monkey.user.store.history
    assert history.index() > 3
    history.setIndex(0)
    assert monkey.user.scene == fl.Scene()
    monkey.user.leave()
