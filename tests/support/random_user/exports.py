"""Each kind of export, through its menu and its dialogs. It counts only if a new file of that kind is there."""

from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from random_user.action import action
from random_user.teaching import LESSON
from user import Key, wait

WEIGHT = 0.25


def starts_with(path, signature):
    return Path(path).exists() and Path(path).read_bytes().lstrip().startswith(signature)


def was_written(user, path, signature, ask):
    """Has `ask` start an export, and returns whether that wrote a file that starts with these bytes."""
    user.wait_for(user.window.exporter.worker)
    before = Path(path).stat().st_mtime_ns if Path(path).exists() else None
    ask()
    user.path_to_give = None
    user.wait_for(user.window.exporter.worker)
    return starts_with(path, signature) and Path(path).stat().st_mtime_ns != before


def type_number(box, number):
    box.selectAll()
    QTest.keyClicks(box, str(number))


def fill_in_dialog(user, format_title, motion):
    """Opens the Export dialog and makes random choices. Returns it, or None if it did not open."""
    user.press("Ctrl+E")
    dialog = user.window.exporter.dialog
    if dialog is None or not dialog.isVisible():
        return None
    user.choose_row(dialog.format, dialog.format.findText(format_title))
    if "NumPy" not in format_title:
        user.choose_any(dialog.view)
    for box in dialog.sizes.sides:
        type_number(box, user.one_of(1, 2, 120, 120, 200))
    user.choose_row(dialog.motion, dialog.motion.findText(motion))
    type_number(dialog.frames, user.one_of(1, 2, 3))
    for combo in (dialog.samples, dialog.theme):
        user.choose_any(combo)
    if dialog.sweep_key.isVisible() and user.chance(0.7):
        QTest.keyClick(dialog.sweep_key, user.one_of(Key.Key_PageDown, Key.Key_Down, Key.Key_Up, Key.Key_End))
        type_number(dialog.sweep_end, user.one_of(1, user.number_text()))
    user.click_any([dialog.marks, dialog.transparent, dialog.embed])
    wait(user.one_of(0, 0, 200))  # for the preview
    return dialog


def export(user, format_title, path, signature, *, motion="Still picture", first_file=None):
    def ask():
        if dialog := fill_in_dialog(user, format_title, motion):
            user.path_to_give = Path(path)
            if not user.try_click(dialog.save):
                dialog.reject()

    return was_written(user, first_file or path, signature, ask)


@action(WEIGHT)
def export_png(user):
    return export(user, "PNG", "export.png", b"\x89PNG")


@action(WEIGHT)
def export_jpeg(user):
    return export(user, "JPEG", "export.jpg", b"\xff\xd8")


@action(WEIGHT)
def export_svg(user):
    return export(user, "SVG (vector)", "export.svg", b"<")


@action(WEIGHT)
def export_pdf(user):
    return export(user, "PDF (vector)", "export.pdf", b"%PDF")


@action(WEIGHT)
def export_a_depth_map(user):
    return export(user, "Depth map (NumPy)", "export.npy", b"\x93NUMPY")


@action(WEIGHT)
def export_a_spin_as_gif(user):
    return export(user, "GIF", "export.gif", b"GIF8", motion="One turn of the spin")


@action(WEIGHT)
def export_a_sweep_as_webp(user):
    return export(user, "WebP", "export.webp", b"RIFF", motion="Sweep a number")


@action(WEIGHT)
def export_numbered_frames(user):
    return export(user, "PNG", "frame.png", b"\x89PNG", motion="Sweep a number", first_file="frame-0001.png")


@action(WEIGHT)
def copy_a_view(user):
    user.wait_for(user.window.exporter.worker)
    QApplication.clipboard().setText("")
    user.command(user.one_of("copy_camera_view", "copy_side_view", "copy_both_views"))
    user.wait_for(user.window.exporter.worker)
    return not QApplication.clipboard().image().isNull()


def export_from_menu(user, action_id, path, signature):
    return was_written(user, path, signature, lambda: user.menu_with_path(action_id, path))


@action(WEIGHT)
def export_cameras_for_opencv(user):
    return export_from_menu(user, "export_opencv", "export.yaml", b"%YAML")


@action(WEIGHT)
def export_cameras_for_nerfstudio(user):
    return export_from_menu(user, "export_transforms", "export.json", b"{")


@action(WEIGHT)
def export_cameras_for_colmap(user):
    Path("colmap").mkdir(exist_ok=True)
    return was_written(user, "colmap/cameras.txt", b"#", lambda: user.menu_with_path("export_colmap", "colmap"))


@action(WEIGHT)
def save_the_scene(user):
    return export_from_menu(user, "save_as", "saved.toml", b"")


def open_lessons_menu(user):
    """Its items are made and enabled as it opens."""
    user.end_presentation()
    menu = user.window.menus["lessons"]
    menu.popup(user.window.pos())
    menu.hide()


@action(0.1, LESSON)
def save_a_handout(user):
    open_lessons_menu(user)
    return export_from_menu(user, "handout_lesson", "handout.pdf", b"%PDF")


@action(0.1)
def cancel_a_handout_of_the_course(user):
    worker = user.window.exporter.worker
    user.wait_for(worker)
    open_lessons_menu(user)
    user.menu_with_path("handout_course", "course.pdf")
    was_busy = worker.is_busy
    while worker.is_busy:
        wait(20)
        user.click_any(each for each in user.window.status.findChildren(QAbstractButton) if each.text() == "Cancel")
    return was_busy and not Path("course.pdf").exists()
