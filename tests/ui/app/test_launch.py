import json
from importlib.util import find_spec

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


NOT_FOR_THE_FIRST_FRAME = (
    "pyqtgraph",
    "markdown_it",
    "tree_sitter",
    "tomlkit",
    "cramjam",
    "PIL",
    "frustumlab.analysis.findings",
    "frustumlab.codegen",
    "frustumlab.export.pictures",
    "frustumlab.figures.diagrams",
    "frustumlab.formats.cameras.colmap",
    "frustumlab.formats.markdown",
    "frustumlab.formats.models.obj",
    "frustumlab.programs.capture",
    "frustumlab.programs.machine",
    "frustumlab_ui.dialogs",
    "frustumlab_ui.plots",
    "frustumlab_ui.shell.presentation",
)


def test_the_first_frame_has_its_two_panels_filled_in_and_loads_nothing_that_is_hidden():
    code = """
import json, sys
from PySide6.QtWidgets import QLineEdit
from frustumlab.cli import main
from frustumlab_ui.shell.window import Window

def report(window):
    boxes = [box.text() for box in window.docks.by_id["projection"].findChildren(QLineEdit) if box.isVisible()]
    print(json.dumps([list(window.docks.panels), boxes, list(sys.modules), opened]))
    window.close()

opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))
Window._after_first_frame = report
main([])
"""
    result = python("-c", code)
    assert result.returncode == 0, result.stderr
    panels, boxes, modules, opened = json.loads(result.stdout)
    assert sorted(panels) == ["matrices", "projection"]
    assert "45" in boxes
    panel_modules = {name.rpartition(".")[2] for name in modules if name.startswith("frustumlab_ui.panels.")}
    assert panel_modules == {"matrices", "projection", "panel", "registry"}
    assert [name for name in NOT_FOR_THE_FIRST_FRAME if name in modules or not find_spec(name)] == []
    assert [path for path in opened if path.endswith(".toml")] == []  # no lesson
