"""The readings of a dataset's poses side by side, the best supported first."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from frustumlab.analysis.conventions.misreading import model_points
from frustumlab.analysis.conventions.ranking import PoseReading, Ranking, rank_readings
from frustumlab.common.errors import Progress
from frustumlab.figures.palette import Palette
from frustumlab.figures.reading_picture import reading_picture, sampled_layout
from frustumlab.figures.shapes import Drawing
from frustumlab.scene.frame import Frame
from frustumlab_ui.dialogs.reading_card import PICTURE_SIZE, ReadingCard
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.dataset_cameras import use_reading
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.layout import STRETCH, clear_layout, column, in_scroll_area, row
from frustumlab_ui.widgets.text import text_label

_COLUMNS = 3
_FIRST_SHOWN = 6
_HELP = (
    "Orange lines show where the cameras look. A reading's numpy turns a pose that is stored that way into the format's"
    " own convention: T is its 4x4 matrix, and q its quaternion."
)


@dataclass(frozen=True)
class _Compared:
    ranking: Ranking  # against the format's own convention, so that the order and the numpy hold whichever is in use
    pictures: list[Drawing]


def _compare(frame: Frame, palette: Palette, progress: Progress) -> _Compared:
    assert frame.dataset is not None
    dataset, points = frame.dataset.layout("").dataset, model_points(frame)
    ranking = rank_readings(dataset, points, progress)
    layouts = [sampled_layout(dataset, reading.convention, points) for reading in ranking.readings]
    return _Compared(ranking, [reading_picture(each, layouts[0].up, PICTURE_SIZE, palette) for each in layouts])


def show_conventions(context: Context, window: QWidget) -> None:
    dialog = window.findChild(ConventionsDialog) or ConventionsDialog(context, window)
    dialog.show()
    dialog.refresh()
    dialog.raise_()
    dialog.activateWindow()


class ConventionsDialog(QDialog):
    """It stays open beside the window, and follows the scene."""

    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Pose conventions")
        self._context = context
        self._worker = Worker(self)
        self._inputs: object = None  # what was last compared
        self._compared: _Compared | None = None
        self._shows_all = False
        self.cards: list[ReadingCard] = []
        self.conclusion = text_label(bold=True)
        self._worker.failed.connect(self.conclusion.setText)
        self._grid = QGridLayout()
        cards = QWidget()
        cards.setLayout(column(self._grid, STRETCH))
        self._more = button("", self._show_all)
        footer = row(text_label(_HELP, faint=True), self._more, button("Close", self.close), spacing=8)
        footer.setStretch(0, 1)
        self.setLayout(column(self.conclusion, in_scroll_area(cards), footer, margin=10, spacing=8))
        self.resize(940, min(690, self.screen().availableSize().height() - 60))
        context.store.frame_inputs_changed.connect(self.refresh)
        context.theme.changed.connect(self.refresh)

    def refresh(self) -> None:
        if not self.isVisible():
            self._inputs = None  # or it would keep a dataset in memory after that is closed
            return
        frame, palette = self._context.store.frame, self._context.theme.palette
        layout = frame.dataset_layout
        if layout is None or layout.dataset.poses is None:
            self.close()
            return
        models = [(draw.object, draw.mesh) for draw in frame.draws if draw.object.model_path]
        inputs = (frame.dataset, models if layout.dataset.points is None else [], palette)
        if inputs != self._inputs:
            self._inputs, self._compared = inputs, None
            self._shows_all = False
            self._show_cards()
            self._worker.submit(partial(_compare, frame, palette), self._set_compared, delay_ms=50)
        self._show_reading_in_use()

    def _set_compared(self, compared: _Compared) -> None:
        self._compared = compared
        self._show_cards()
        self._show_reading_in_use()

    def _show_all(self) -> None:
        self._shows_all = True
        self._show_cards()
        self._show_reading_in_use()

    def _show_cards(self) -> None:
        clear_layout(self._grid)
        self.cards = []
        self._more.hide()
        if self._compared is None:
            return
        ranking = self._compared.ranking
        shown = [
            (reading, picture)
            for reading, picture in zip(ranking.readings, self._compared.pictures, strict=True)
            if reading.evidence.is_possible or reading.is_in_use or self._is_in_use(reading)
        ]
        if not self._shows_all and len(shown) > _FIRST_SHOWN:
            first = sorted((reading for reading, _ in shown), key=partial(self._priority, ranking))[:_FIRST_SHOWN]
            self._more.setText(f"Show all {len(shown)}")
            self._more.show()
            shown = [(reading, picture) for reading, picture in shown if reading in first]
        palette = self._context.theme.palette
        for place, (reading, picture) in enumerate(shown):
            verdict = ""
            if ranking.has_good_fit and reading in ranking.contenders:
                verdict = "best" if ranking.is_decided else "among the best"
            words = "" if reading.is_in_use else reading.words
            card = ReadingCard(reading, picture, verdict, palette, partial(use_reading, self._context, words))
            self._grid.addWidget(card, *divmod(place, _COLUMNS))
            self._grid.setColumnStretch(place % _COLUMNS, 1)
            self.cards.append(card)

    def _priority(self, ranking: Ranking, reading: PoseReading) -> int:
        """The lowest are shown first. The format's own reading and the one in use are there however badly they do."""
        if reading is ranking.best or reading.is_in_use or self._is_in_use(reading):
            return 0
        if reading in ranking.contenders:
            return 1
        is_in_best_unit = reading.convention.scale == ranking.best.convention.scale
        return 2 if reading.evidence.is_possible and is_in_best_unit else 3

    def _is_in_use(self, reading: PoseReading) -> bool:
        layout = self._context.store.frame.dataset_layout
        return bool(layout and layout.dataset.poses and layout.dataset.poses.convention == reading.convention)

    def _show_reading_in_use(self) -> None:
        if self._compared is None:
            self.conclusion.setText("Trying each reading…")
            return
        ranking = self._compared.ranking
        self.conclusion.setText(ranking.conclusion_if(is_best_in_use=self._is_in_use(ranking.best)))
        for card in self.cards:
            card.show_in_use(self._is_in_use(card.reading))
