from frustumlab.records.keys import field_at
from frustumlab.scene.steps import Step
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.panels.registry import PANELS, PanelEntry
from frustumlab_ui.shell import window
from frustumlab_ui.state.workspaces import EXPLORE
from user import User


class NearPanel(Panel):
    def __init__(self, context):
        super().__init__(context.store.scene_changed)
        self.store = context.store
        self.near = None

    def refresh(self):
        self.near = self.store.scene.projection.near


def test_a_lessons_step_can_name_every_panel_but_the_lessons_own():
    assert {*field_at(Step(), "panel").choices, "lesson"} == {entry.id for entry in PANELS}


def test_one_line_gives_a_new_panel_its_dock_its_place_and_its_menu_item(qtbot, monkeypatch):
    monkeypatch.setattr(window, "PANELS", (*PANELS, PanelEntry("near", "Near", NearPanel, lower=[EXPLORE])))
    user = User()
    docks = user.window.docks.by_id
    assert docks["near"] in user.window.tabifiedDockWidgets(docks["findings"])
    assert not docks["near"].isHidden()
    panel = user.panel("near")
    user.type("projection.near", "2")
    assert panel.near == 2
    user.menu("panel_near")
    assert docks["near"].isHidden()
    user.leave()
