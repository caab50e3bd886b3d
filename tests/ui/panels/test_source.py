from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QHelpEvent, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from frustumlab_ui.shell.window import Window
from sample_programs import WHOLE, changed_copy, report_on
from user import User, wait_until

BROKEN = "glut_robot--near-zero.c"
LINE = 66  # of its gluPerspective


def opened(user, path):
    user.drop(path)
    user.settle()
    assert user.panels["source"].is_exposed
    return user.panels["source"].editor


def type_over(user, old, new):
    editor = user.panels["source"].editor
    user.click(editor.viewport())
    editor.go_to_line(1)
    assert editor.find(old)
    QTest.keyClicks(editor, new)


def press_in(editor, keys):
    QTest.keySequence(editor, QKeySequence(keys))


def codes(user):
    user.settle()
    return [each.code for each in user.window.context.findings_runner.report.problems]


def test_a_faulty_line_is_marked_and_a_click_on_its_finding_or_an_object_goes_to_the_line(user):
    editor = opened(user, WHOLE / BROKEN)
    assert (editor.line, editor.marks_by_line()[LINE][0].is_fault) == (LINE, True)
    assert editor.horizontalScrollBar().maximum() == 0  # the end of the faulty line shows too
    assert not user.window.document.has_unsaved_work
    user.click_row(user.panel("objects").list, user.scene.objects[1].name)
    assert "glut" in editor.textCursor().block().text()
    user.click(user.button("V", user.panel("matrices")))
    user.click(user.panels["matrices"].grids["V"])
    assert "gluLookAt" in editor.textCursor().block().text()
    user.panel("section")
    user.click(user.panel("findings").cards[0], QPoint(30, 10))
    assert (editor.line, user.panels["source"].is_exposed) == (LINE, True)


def test_a_remark_goes_to_its_line_whose_tooltip_is_its_text(user):
    editor = opened(user, changed_copy("glut_robot.c", "glClearColor(", "set_up_state(); glClearColor("))
    user.click(user.panel("findings").doubt_cards[0])
    assert "set_up_state" in editor.textCursor().block().text()
    at = QPoint(5, editor.cursorRect().center().y())
    QApplication.sendEvent(editor.gutter, QHelpEvent(QHelpEvent.Type.ToolTip, at, editor.mapToGlobal(at)))
    assert QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText().startswith("Unchecked: set_up_state()")


def test_the_picture_follows_typing_and_saving_changes_only_what_was_typed(user):
    data = b"\xef\xbb\xbf// caf\xe9\r\n" + (WHOLE / BROKEN).read_bytes().replace(b"\n", b"\r\n")
    Path("main.c").write_bytes(data)
    editor = opened(user, Path("main.c"))
    type_over(user, "0.0, 40.0", "1.5, 40.0")
    assert (codes(user), user.scene.projection.near) == ([], pytest.approx(1.5))
    assert not any(marks[0].is_fault for marks in editor.marks_by_line().values())
    assert user.window.windowTitle().startswith("main.c*")
    press_in(editor, "Ctrl+S")
    assert Path("main.c").read_bytes() == data.replace(b"0.0, 40.0", b"1.5, 40.0")
    assert not user.window.document.has_unsaved_work
    while user.store.history.canUndo():
        press_in(editor, "Ctrl+Z")
    assert (codes(user)[0], "0.0, 40.0" in editor.text) == ("near-not-positive", True)
    assert user.window.document.has_unsaved_work


def test_a_fix_edits_the_source_as_one_step_and_closing_asks(user):
    path = changed_copy(BROKEN)
    editor = opened(user, path)
    before = editor.text
    user.click(user.panel("findings").cards[0].fix)
    mended = editor.text
    assert (codes(user), mended != before, user.store.history.count()) == ([], True, 1)
    user.press("Ctrl+Z")
    assert (editor.text, codes(user)[0]) == (before, "near-not-positive")
    user.press("Ctrl+Y")
    user.answering("Cancel", user.window.close)
    assert (user.window.isVisible(), path.read_text()) == (True, before)
    user.answering("Save", lambda: user.press("Ctrl+N"))
    assert (path.read_text(), editor.isVisible()) == (mended, False)


def test_a_fix_for_earlier_text_does_not_undo_typing(user):
    editor = opened(user, changed_copy(BROKEN))
    type_over(user, "48.0", "50.0")
    user.click(user.panels["findings"].cards[0].fix)
    assert "gluPerspective(50.0" in editor.text


def test_a_change_on_disk_is_followed_but_never_over_typed_edits(user):
    path = changed_copy("glut_robot.c")
    editor = opened(user, path)
    changed_copy("glut_robot.c", "48.0", "60.0")
    wait_until(lambda: user.scene.projection.fov_y == pytest.approx(60))
    assert not user.window.document.has_unsaved_work
    type_over(user, "60.0", "30.0")
    changed_copy("glut_robot.c", "48.0", "70.0")
    wait_until(lambda: any("changed elsewhere" in text for text in user.notices.texts.values()))
    user.answering("Cancel", lambda: user.press("Ctrl+S"))
    assert ("(30.0" in editor.text, "(70.0" in path.read_text()) == (True, True)
    user.click("Load it")
    assert "(70.0" in editor.text
    user.press("Ctrl+Z")
    assert "(30.0" in editor.text


def test_a_header_is_chosen_edited_and_saved(user):
    Path("lens.h").write_text("#define FOV 48.0\n")
    path = changed_copy("glut_robot.c", "48.0", "FOV", "#include", '#include "lens.h"\n#include')
    opened(user, path)
    user.choose(user.panels["source"].chooser, "lens.h")
    user.activate_window()
    type_over(user, "48", "33")
    user.settle()
    user.press("Ctrl+S")
    assert (user.scene.projection.fov_y, Path("lens.h").read_text()) == (pytest.approx(33), "#define FOV 33.0\n")


def test_an_unknown_name_gets_a_box(user):
    opened(user, changed_copy("glut_robot.c", "48.0", "zoom", "glClearColor(", "set_up_state(); glClearColor("))
    boxes = user.panels["source"].lets.boxes
    assert list(boxes) == ["zoom"]
    user.type(boxes["zoom"], "25")
    user.settle()
    assert (user.scene.projection.fov_y, boxes["zoom"].text()) == (pytest.approx(25), "25")


def test_comments_over_several_lines_are_coloured_in_each_theme(user):
    editor = opened(user, changed_copy("glut_robot.c", "#include", "/* one\nint two */ int three;\n#include"))
    seen = set()
    for theme in ("light", "dark"):
        user.window.context.theme.choose(theme)
        block = editor.document().find("int two").block()
        ranges = block.layout().formats()
        assert [(each.start, each.length) for each in ranges] == [(0, 10), (11, 3)]
        seen |= {each.format.foreground().color().name() for each in ranges}
    assert (len(seen), user.window.document.has_unsaved_work) == (4, False)


@pytest.mark.parametrize(
    "name", [BROKEN, "glfw_numpy--w-zero.py", "android_cards--multiply-order.java", "glmatrix_cube--fov-degrees.html"]
)
def test_a_pasted_program_is_mended_and_saved_to_a_file(user, name):
    QApplication.clipboard().setText((WHOLE / name).read_text("utf-8"))
    user.press("Ctrl+V")
    user.settle()
    assert codes(user)
    user.click(user.panel("findings").cards[0].fix)
    user.answering(Path(name), lambda: user.press("Ctrl+S"))
    assert (report_on(name).problems, user.window.document.has_unsaved_work) == ([], False)


def test_the_next_launch_does_not_start_at_an_empty_source_panel(qtbot):
    first = User()
    height = first.window.camera_view.height()
    opened(first, WHOLE / BROKEN)
    first.leave()
    window = Window()
    window.show()
    wait_until(lambda: window.docks.panels["projection"].is_exposed)
    assert window.docks.panels["matrices"].is_exposed
    assert window.camera_view.height() == pytest.approx(height, abs=10)
    window.close()
    window.deleteLater()


def test_the_empty_panel_has_a_button_that_opens_a_program(user):
    Path("a.c").write_text("int main() { glClear(GL_COLOR_BUFFER_BIT); }")
    panel = user.panel("source")
    user.answering(Path("a.c"), lambda: user.click("Open a program…"))
    user.settle()
    assert "glClear" in panel.editor.text
