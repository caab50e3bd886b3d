"""The notice on what a camera file left open. It follows the scene, so that it never lists what has been given."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.projections import Intrinsics
from frustumlab_ui.state.context import Context

_NOTICE = "opened"


class OpenValuesNotice(QObject):
    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(window)
        self._context = context
        self._window = window
        self._calibration = Calibration()  # as the file gave it, with the answer on the lens model if there was one
        self._other_text = ""
        self._buttons: Mapping[str, Callable[[], object]] = {}
        self._posted_text = ""
        context.store.scene_changed.connect(self._update_if_shown)

    def post(self, calibration: Calibration, assumption: str, buttons: Mapping[str, Callable[[], object]]) -> None:
        """`assumption` is all that there is to say of the opened file, the calibration's gaps included."""
        self._calibration, self._buttons = calibration, buttons
        self._other_text = assumption.replace(_gaps_text(calibration), "").strip()
        self._show()

    def _update_if_shown(self) -> None:
        if self._context.notices.texts.get(_NOTICE) == self._posted_text != self._text():
            self._show()

    def _text(self) -> str:
        return f"{_gaps_text(self._still_open())} {self._other_text}".strip()

    def _show(self) -> None:
        self._posted_text, calibration = self._text(), self._still_open()
        buttons = dict(self._buttons)
        if calibration.size is None or calibration.fisheye is None or not calibration.has_focal_length:
            buttons["Fill in…"] = self._fill_in
        if self._posted_text:
            self._context.notices.post(_NOTICE, self._posted_text, buttons)
        else:
            self._context.notices.dismiss(_NOTICE)

    def _still_open(self) -> Calibration:
        """The file's calibration, with what the scene's projection has been given since."""
        calibration, lens = self._calibration, self._context.store.frame.shown_camera.given_projection
        if not isinstance(lens, Intrinsics):
            return calibration
        if not calibration.has_focal_length and not lens.is_focal_assumed:
            calibration = replace(calibration, fx=lens.fx, fy=lens.fy)
        if not lens.is_size_assumed:
            calibration = calibration.with_size(lens.image_size)
        return replace(calibration, fisheye=True) if lens.fisheye and calibration.fisheye is None else calibration

    def _fill_in(self) -> None:
        from frustumlab_ui.dialogs.open_values import OpenValuesDialog

        dialog = OpenValuesDialog(self._context.store, self._still_open(), self._window)
        if dialog.exec() and self._calibration.fisheye is None:
            self._calibration = replace(self._calibration, fisheye=dialog.fisheye.isChecked())
        dialog.deleteLater()
        self._show()


def _gaps_text(calibration: Calibration) -> str:
    return " ".join(f"{gap} {stand_in}" for gap, stand_in in calibration.gaps().items())
