"""Programs: edits of their source, fixes and unknown names; and the frames and draws of a program or a trace."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from frustumlab_ui.dialogs.paste import PasteDialog
from random_user.action import Need, action
from user import Key, wait

SOURCE = Need("program", lambda user: user.program.files)
FAULTY_SOURCE = Need("faulty program", lambda user: user.program.files)
UNKNOWNS = Need("program with unknowns", lambda user: user.program.files and user.program.reading.unknown_names)
TRACE = Need("trace", lambda user: user.program.reading and user.program.reading.request.trace)

GARBAGE = ["{", "}", "(", ")", "[", '"', "'", "/*", "//", "#", ";", ",", "-", "*", "/0", "0", "e99", ".", "\\", "<"]
GARBAGE += ["while (1) ", "return;", "#define gl", "#if 0", "glEnd();", "None", "nan", "x = x", "</script>", "    "]


def editor_of(user):
    editor = user.panel("source").editor
    user.activate_window()
    user.try_click(editor.viewport(), user.place_in(editor.viewport()))
    return editor


def press_in(editor, *keys):
    for each in keys:
        QTest.keySequence(editor, QKeySequence(each))


def go_to_any_line(user, editor):
    editor.go_to_line(user.random.randint(1, editor.blockCount()))


def edited(user, before):
    """Whether the files have changed. Mostly it waits to see them read, which otherwise the next edit cancels."""
    has_changed = user.program.files != before
    if user.chance(0.6):
        user.settle()
    return has_changed


@action(2, SOURCE)
def type_garbage(user):
    editor, before = editor_of(user), dict(user.program.files)
    go_to_any_line(user, editor)
    for _ in range(user.random.randrange(30)):
        QTest.keyClick(editor, Key.Key_Right)
    QTest.keyClicks(editor, user.random.choice(GARBAGE))
    press_in(editor, *user.random.sample(["Return", "Tab", "Backspace", "Del"], user.one_of(0, 0, 1)))
    return edited(user, before)


@action(1.5, SOURCE)
def type_over_a_number(user):
    editor, before = editor_of(user), dict(user.program.files)
    go_to_any_line(user, editor)
    if editor.find(QRegularExpression(r"\b\d+\.\d+")):
        QTest.keyClicks(editor, user.number_text())
    return edited(user, before)


@action(1, SOURCE)
def cut_or_paste_lines(user):
    editor, before = editor_of(user), dict(user.program.files)
    go_to_any_line(user, editor)
    press_in(editor, *user.one_of(["Shift+Down"], ["Shift+Down"] * 5, ["Ctrl+Shift+End"], ["Ctrl+A"]), "Ctrl+X")
    if user.chance(0.2):
        QApplication.clipboard().setText("é\N{PILE OF POO}\0\r\n\N{LINE SEPARATOR}\N{NO-BREAK SPACE}\t")
    go_to_any_line(user, editor)
    press_in(editor, *["Ctrl+V"] * user.one_of(0, 1, 2))
    return edited(user, before)


@action(2, SOURCE)
def undo_in_the_source(user):
    editor = editor_of(user)
    if not user.store.history.canUndo():
        QTest.keyClicks(editor, user.random.choice(GARBAGE))
    before = dict(user.program.files)
    press_in(editor, *user.random.choices(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"], k=user.one_of(1, 1, 3)))
    return edited(user, before)


@action(0.3, opens_a_file=True)
def paste_a_program(user):
    before = user.program.reading
    QApplication.clipboard().setText(user.any_file("program").read_text("utf-8"))
    user.press("Ctrl+V")
    user.wait_for(user.window.document.worker)
    for dialog in user.window.findChildren(PasteDialog):  # a short one may be taken for a camera
        dialog.reject()
    return user.program.reading is not before


def cards_with_fixes(user):
    panel = user.panel("findings")
    user.settle()
    return [card for card in panel.cards if card.finding.fix]


@action(0.5, FAULTY_SOURCE)
def preview_a_fix(user):
    return user.click_any([card.preview for card in cards_with_fixes(user)]) and user.context.compare.preview


@action(0.7, FAULTY_SOURCE)
def apply_a_fix_to_the_source(user):
    cards, before = cards_with_fixes(user), dict(user.program.files)
    user.click_any([user.window.compare_bar.apply, *(card.fix for card in cards)])
    return user.program.files != before


@action(0.3, SOURCE)
def save_the_source(user):
    QTest.keyClicks(editor_of(user), " ")
    was_unsaved = bool(user.program.unsaved_files)
    user.press("Ctrl+S")
    return was_unsaved and not user.program.unsaved_files


@action(0.5, UNKNOWNS)
def give_an_unknown_name_a_value(user):
    boxes, before = user.panel("source").lets.boxes, user.program.lets
    if boxes:
        user.try_type(user.one_of(*boxes.values()), user.number_text())
    has_changed = user.program.lets != before
    user.settle()
    return has_changed and user.program.is_read


def show_another_frame(user):
    panel, before = user.panel("draws"), user.program.reading
    match user.random.randrange(3):
        case 0:
            user.try_type(panel.frame_box, user.one_of("1", "2", "5", user.number_text()))
        case 1:
            QTest.keyClick(panel.frame_slider, user.one_of(Key.Key_Home, Key.Key_End, Key.Key_Left, Key.Key_Right))
        case 2:
            user.drag(panel.frame_slider, user.place_in(panel.frame_slider), user.some_way())
    if user.chance(0.7):
        user.settle()
    after = user.program.reading
    return before and after and after.recorded_frame.number != before.recorded_frame.number


@action(0.5, SOURCE)
def show_another_frame_of_a_program(user):
    return show_another_frame(user)


@action(0.5, TRACE)
def show_another_frame_of_a_trace(user):
    return show_another_frame(user)


@action(0.5, TRACE)
def draw_up_to_a_call(user):
    panel, before = user.panel("draws"), user.scene.display.draw_limit
    user.click_any_row(panel.list)
    wait(1)
    user.try_click(panel.stop_button)
    return user.scene.display.draw_limit != before
