from helpers import python


def test_show_works_between_renders_and_more_than_once():
    code = """
import frustumlab as fl
from frustumlab_ui.shell import window
from PySide6.QtCore import QTimer

def close_soon(self):
    print(self.context.store.scene.title, self.camera_view.grabFramebuffer().pixelColor(0, 0).name())
    QTimer.singleShot(0, self.close)

window.Window._after_first_frame = close_soon
for title in "ab":
    print(fl.render(fl.Scene(), (60, 40), view="both").shape)
    fl.show(fl.Scene(title=title))
"""
    result = python("-c", code)
    assert (result.returncode, result.stdout) == (0, "(40, 60, 4)\na #14171c\n(40, 60, 4)\nb #14171c\n"), result.stderr
