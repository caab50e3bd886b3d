import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import frustumlab as fl
from traced_programs import differing_share, dumped_calls, recorded


def opened(user, case):
    shutil.copy(recorded(case).trace, "game.trace")
    user.drop(Path("game.trace"))
    user.settle()
    return user.panel("draws")


def rows(panel):
    model = panel.list.model()
    return [[model.index(row, column).data() for column in range(3)] for row in range(model.rowCount())]


def click_row(user, panel, row):
    index = panel.list.model().index(row, 0)
    panel.list.scrollTo(index)
    user.click(panel.list.viewport(), panel.list.visualRect(index).center())


def test_the_slider_moves_between_a_traces_frames(user):
    panel = opened(user, "plain")

    def turn():
        user.settle()
        return panel.frame_box.text(), panel.details.grids["M"].matrix[0, 2]

    assert (turn(), panel.frame_count.text()) == (("3", pytest.approx(0.29552)), "of 5")  # sin(0.1 * frame)
    QTest.keyClick(panel.frame_slider, Qt.Key.Key_End)
    assert turn() == ("5", pytest.approx(0.479426))
    user.press("Ctrl+Z")
    assert turn() == ("3", pytest.approx(0.29552))
    Path("game.trace").unlink()
    user.type(panel.frame_box, "1")
    assert turn() == ("3", pytest.approx(0.29552))
    assert user.notices.texts["not read"].startswith("Frame 1 cannot be shown: it cannot be read")


def test_draws_are_listed_with_their_calls_and_a_shadow_maps_come_last(user):
    panel = opened(user, "sun_shadow")
    listed, calls = rows(panel), dumped_calls(Path("game.trace"))
    assert [row[:2] for row in listed if "draws" in row[1]] == [["Pass 0", "3 draws"], ["Not drawn", "4 draws"]]
    assert all(calls[int(row[2].split()[1])].startswith("glDrawArrays") for row in listed if "triangles" in row[1])
    click_row(user, panel, len(listed) - 1)
    assert "another framebuffer" in panel.details.reason.text()
    assert panel.details.grids["M"].matrix[1, 3] == 2


def test_a_trace_is_saved_as_a_scene_that_needs_no_other_file(user):
    opened(user, "overlay")
    user.answering(Path("frame.toml"), lambda: user.press("Ctrl+S"))
    user.settle()
    Path("game.trace").unlink()
    assert differing_share(fl.load("frame.toml"), recorded("overlay").covered) < 0.002
