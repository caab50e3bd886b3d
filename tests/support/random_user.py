"""A seeded user who does random things in the window, with extreme values and without waiting."""

import json
import math
import random
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPushButton

import frustumlab as fl
from frustumlab.export.request import VIEWS, Request
from frustumlab.formats.lessons import lesson_paths
from frustumlab.records.fields import kind_of
from frustumlab.records.keys import number_keys
from frustumlab_ui.actions.paste import open_paste_dialog
from frustumlab_ui.dialogs.paste import PasteDialog
from frustumlab_ui.state.workspaces import WORKSPACES
from helpers import CASES, SAMPLES
from user import LEFT, NO_MODIFIER, RIGHT, SHIFT, Key, User, wait

EXTREMES = [
    0,
    -0.0,
    1,
    -1,
    2,
    0.5,
    45,
    180,
    360,
    1e-4,
    1e-9,
    1e-38,
    5e-324,
    1e6,
    -1e6,
    1e19,
    3e38,
    -3e38,
    math.inf,
    math.nan,
]
CHOICES = "projection.kind camera.kind state.api state.depth_func state.depth_bits state.cull display.overlay"
FLAGS = "state.depth_test state.depth_write style.wireframe style.edges display.vanishing_points"
ACTION_IDS = ["frame_all", "reset_camera", "play", "z_up", "cull", "theme_light", "theme_dark", "reset_layout"]
ACTION_IDS += ["next_pass", "previous_pass", "compare", "pin_as_a", "wipe", "swap_a_and_b"]
ACTION_IDS += [f"workspace_{each.id}" for each in WORKSPACES]
MOST_PASSES = 5
PASTED = [case["text"] for case in json.loads((CASES / "pasted.json").read_text())]


class RandomUser:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.user = User()
        Path("bad.toml").write_text("[camera]\nkind = 3")
        Path("bad.stl").write_bytes(bytes(range(200)))
        Path("long.obj").write_text("".join(f"v {n} 0 0\nv {n} 1 0\nv {n} 0 1\nf -3 -2 -1\n" for n in range(30_000)))
        self.files = ["bad.toml", "bad.stl", "missing.ply", "long.obj", "shot.png", *lesson_paths()]
        self.files += [*SAMPLES.iterdir(), *sorted((CASES / "scenes").iterdir())]
        self.edits = [self.set_number] * 8 + [self.set_choice] * 4 + [self.undo] * 3 + [self.show_panel] * 3
        self.edits += [self.command, self.objects, self.paste, self.press_a_button, self.type, self.mouse, self.mouse]
        self.edits += [self.float_or_close, self.resize, self.export]
        self.edits += [self.passes, self.passes, self.set_pass_key, self.set_object_key, self.set_object_key]

    def act(self, *, may_open):
        chance = self.random.random() if may_open else 1
        if chance < 0.004:
            self.close_while_loading()
        elif chance < 0.09:
            self.open()
        else:
            self.random.choice(self.edits)()
        wait(self.random.choice([0, 1, 1, 1, 1, 5, 5, 150]))

    def set_number(self):
        key = self.random.choice(number_keys(self.user.scene))
        of_projection = number_keys(self.user.store.get("projection"), "projection.")
        key = self.random.choice([key, self.random.choice(of_projection)])
        with suppress(fl.InputError):
            self.user.store.edit({key: self.random.choice([*EXTREMES, *(self.random.gauss(0, 5) for _ in range(9))])})

    def set_choice(self):
        key = self.random.choice(f"{CHOICES} {FLAGS}".split())
        values = [kind_of(each) if isinstance(each, type) else each for each in self.user.store.field(key).choices]
        with suppress(fl.InputError):
            self.user.store.edit({key: self.random.choice(values or [True, False])})

    def undo(self):
        action = self.user.action(self.random.choice(["undo", "undo", "redo"]))
        for _ in range(self.random.randrange(1, 4)):
            action.trigger()

    def command(self):
        self.user.action(self.random.choice(ACTION_IDS)).trigger()

    def objects(self):
        panel = self.user.panels["objects"]
        buttons = [panel.duplicate, panel.remove, panel.earlier, panel.later]
        actions = [*panel.add_menu.actions()[:4], *(button.defaultAction() for button in buttons)]
        self.random.choice(actions).trigger()

    def passes(self):
        panel = self.user.panels["passes"]
        actions = [button.defaultAction() for button in (panel.remove, panel.remove, panel.earlier, panel.later)]
        if len(self.user.scene.passes) < MOST_PASSES:
            actions += panel.add_menu.actions()
        self.random.choice([*(action.trigger for action in actions), *(box.click for box in panel.has_own.values())])()

    def set_pass_key(self):
        values = {
            "clear": self.random.choice(["none", "depth", "color", "both"]),
            "scissor": self.random.random() < 0.5,
            "background": self.random.choice([None, "#804020"]),
            "viewport": [self.random.choice([0, 1e-4, 0.5, 1, 1000]) for _ in range(4)],
        }
        name = self.random.choice(list(values))
        self.user.store.edit({f"passes.{self.user.store.shown_pass}.{name}": values[name]})

    def set_object_key(self):
        scene = self.user.scene
        if not scene.objects:
            return
        index = self.random.randrange(len(scene.objects))
        matrix = [[self.random.gauss(0, 1) for _ in range(4)] for _ in range(4)]
        values = {
            "primitive": self.random.choice([None, "triangles", "lines", "points"]),
            "matrix": self.random.choice([None, matrix, [*matrix[:3], [0, 0, 0, 1]], [[0] * 4] * 4]),
            "passes": [each for each in range(len(scene.all_passes)) if self.random.random() < 0.7],
        }
        name = self.random.choice(list(values))
        self.user.store.select_object(index)
        self.user.store.edit({f"objects.{index}.{name}": values[name]})

    def show_panel(self):
        self.user.window.docks.show(self.random.choice(list(self.user.panels)))

    def _in_sight(self, kind, panels):
        exposed = [panel for name, panel in self.user.panels.items() if panel.is_exposed and name in panels]
        found = [each for panel in exposed for each in panel.findChildren(kind) if each.isVisible()]
        return self.random.sample(found, min(len(found), 1))

    def press_a_button(self):
        for button in self._in_sight(QPushButton, ("findings", "lesson", "pixel", "precision", "code")):
            if button.text() not in ("Back", "Next"):
                QTest.mouseClick(button, LEFT)

    def type(self):
        for box in self._in_sight(QLineEdit, self.user.panels):
            box.selectAll()
            QTest.keyClicks(box, str(self.random.choice([*EXTREMES, "x", " ", "1/0"])))
            QTest.keyClick(box, Key.Key_Return)

    def mouse(self):
        window = self.user.window
        section = self.user.panels["section"].view
        beside = window.side_stack.diagram_views.get(self.user.scene.diagram.show, window.side_view)
        view = self.random.choice([window.camera_view, beside, *([section.viewport()] if section else [])])
        at = QPoint(self.random.randrange(max(view.width(), 1)), self.random.randrange(max(view.height(), 1)))
        match self.random.randrange(3):
            case 0:
                QTest.mouseClick(view, LEFT, self.random.choice([NO_MODIFIER, SHIFT]), at)
            case 1:
                self.user.drag(view, at, view.rect().center() - at, self.random.choice([LEFT, RIGHT]))
            case 2:
                self.user.scroll(view, self.random.choice([-30, -1, 1, 30]), at)

    def paste(self):
        text = self.random.choice(PASTED)
        at = self.random.randrange(len(text))
        text = text[:at] + self.random.choice(["", "", "0", "-", "e9"]) + text[at:]
        open_paste_dialog(self.user.window.context, text, self.user.window)
        dialog = self.user.window.findChildren(PasteDialog)[-1]
        if dialog.use.isEnabled():
            dialog.use.click()
        else:
            dialog.reject()

    def float_or_close(self):
        dock = self.random.choice(list(self.user.window.docks.by_id.values()))
        if self.random.random() < 0.2:
            dock.close()
        else:
            dock.setFloating(not dock.isFloating())

    def resize(self):
        self.user.window.resize(self.random.choice([1, 300, 900, 1280]), self.random.choice([1, 200, 720]))

    def export(self):
        request = Request(self.random.choice(VIEWS), (self.random.choice([1, 2, 200]), self.random.choice([1, 120])))
        self.user.window.exporter.export(request, Path(self.random.choice(["shot.png", "a.svg", "a.pdf", "no/a.png"])))

    def open(self):
        self.user.window.document.confirm_discard = lambda: True
        self.user.window.document.open(str(self.random.choice(self.files)))

    def close_while_loading(self):
        self.user.window.document.open("long.obj")
        self.user.window.reset_layout()
        wait(5)
        self.user.leave()
        self.user = User()
