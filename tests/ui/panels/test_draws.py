from pathlib import Path

import numpy as np
import pytest
from pyglm import glm
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import frustumlab as fl
from pass_scenes import SPLIT_UNDER_A_BAR
from sample_programs import WHOLE
from user import pixels_of

# Its triangle moves to the right by 0.1 in each frame, and it has six frames.
SLIDING = """\
#include <GLFW/glfw3.h>
int main(void) {
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(320, 240, "", NULL, NULL);
    glfwMakeContextCurrent(window);
    for (int frame = 1; frame <= 6; frame++) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glMatrixMode(GL_PROJECTION);
        glLoadIdentity();
        gluPerspective(50, 4.0 / 3, 1, 20);
        glMatrixMode(GL_MODELVIEW);
        glLoadIdentity();
        gluLookAt(0, 0, 5, 0, 0, 0, 0, 1, 0);
        glTranslatef(0.1f * frame, 0, 0);
        glBegin(GL_TRIANGLES);
        glVertex3f(0, 0, 0); glVertex3f(1, 0, 0); glVertex3f(0, 1, 0);
        glEnd();
        glfwSwapBuffers(window);
    }
}
"""


def opened(user, source):
    if isinstance(source, fl.Scene):
        user.store.reset(source)
    else:
        user.drop(source)
    user.settle()
    return user.panel("draws")


def column(panel, number=0):
    model = panel.list.model()
    return [model.index(row, number).data().strip() for row in range(model.rowCount())]


def click_row(user, panel, number):
    index = panel.list.model().index(number, 0)
    panel.list.scrollTo(index)
    user.click(panel.list.viewport(), panel.list.visualRect(index).center())


def test_a_click_on_a_draw_shows_its_pass_and_matrices_and_boxes_it_in_the_picture(user):
    panel = opened(user, SPLIT_UNDER_A_BAR)
    assert column(panel) == ["Pass 0: left", "cube", "Pass 1: right", "cube", "Pass 2: hud", "bar"]
    assert column(panel, 1)[:2] == ["1 draw", "12 triangles"]
    click_row(user, panel, 3)
    assert (user.store.shown_pass, user.store.marks.selected) == (1, 0)
    assert panel.details.grids["V"].matrix == pytest.approx(np.array(glm.lookAt((5, 0, 0), (0, 0, 0), (0, 1, 0))))
    picture = pixels_of(user.window.camera_view.grab().toImage()).astype(int)
    _, columns = np.nonzero(np.abs(picture - pixels_of_hidden(user)).max(axis=2) > 40)
    assert len(columns) > 100 and columns.min() >= picture.shape[1] / 2 - 6
    assert not user.window.document.has_unsaved_work


def pixels_of_hidden(user):
    user.panel("section")
    return pixels_of(user.window.camera_view.grab().toImage())


def test_the_keys_go_through_headings_and_draws_alike(user):
    panel = opened(user, SPLIT_UNDER_A_BAR)
    click_row(user, panel, 0)
    seen = []
    for _ in range(5):
        QTest.keyClick(panel.list, Qt.Key.Key_Down)
        seen.append((user.store.shown_pass, panel.details.title.text()))
    assert seen == [(0, "cube"), (1, "Pass 1: right"), (1, "cube"), (2, "Pass 2: hud"), (2, "bar")]


def test_a_pixels_history_selects_its_draw_and_the_picture_can_stop_there(user):
    user.click("Debug")
    panel = opened(user, SPLIT_UNDER_A_BAR)
    whole = user.sees()
    user.click(user.window.camera_view, user.in_picture(0.75, 0.5))
    user.settle()
    assert panel.list.selected_row == (1, 0)
    user.click("Draw up to here")
    height = whole.shape[0]
    assert (user.sees()[int(0.9 * height)] != whole[int(0.9 * height)]).any()  # the bar
    model = panel.list.model()
    is_faint = [model.index(row, 0).data(Qt.ItemDataRole.ForegroundRole) is not None for row in (1, 3, 5)]
    assert is_faint == [False, False, True]
    user.click("Draw everything")
    assert (user.sees() == whole).all()


def test_the_slider_moves_between_a_programs_frames_and_undo_goes_back(user):
    Path("sliding.c").write_text(SLIDING)
    panel = opened(user, Path("sliding.c"))

    def slid():
        user.settle()
        return panel.details.grids["M"].matrix[0, 3]

    assert (panel.frame_box.text(), slid()) == ("3", pytest.approx(0.3))
    assert column(panel, 2)[1] == "sliding.c:15"
    QTest.keyClick(panel.frame_slider, Qt.Key.Key_Right)
    QTest.keyClick(panel.frame_slider, Qt.Key.Key_Right)
    assert (panel.frame_box.text(), slid()) == ("5", pytest.approx(0.5))
    assert not user.window.document.has_unsaved_work
    user.type(panel.frame_box, "9")
    assert (slid(), panel.frame_box.text()) == (pytest.approx(0.5), "5")
    assert "the program drew 6" in user.notices.texts["not read"]
    while user.store.history.canUndo():
        user.press("Ctrl+Z")
    assert (slid(), panel.frame_box.text()) == (pytest.approx(0.3), "3")


def test_a_draw_that_shows_nothing_is_listed_with_the_reason_and_its_matrices_lead_to_their_lines(user):
    panel = opened(user, WHOLE / "glfw_cubes--depth-not-cleared.cpp")
    click_row(user, panel, column(panel).index("Not drawn") + 1)
    assert "earlier frame" in panel.details.reason.text()
    user.click(panel.details.grids["P"])
    assert "perspective" in user.panels["source"].editor.textCursor().block().text()


def test_the_last_of_thousands_of_draws_can_be_chosen(user):
    objects = [{"name": f"box {number}", "position": (number, 0, -20)} for number in range(3000)]
    panel = opened(user, fl.Scene(objects=objects))
    click_row(user, panel, 3000)
    assert (panel.details.title.text(), panel.details.grids["M"].matrix[0, 3]) == ("box 2999", 2999)
