"""The light and dark themes, and icons in their colours."""

from importlib.resources import files

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from frustumlab.figures.palette import THEMES, Palette

THEME_CHOICES = ("system", "light", "dark")
_ICONS = files("frustumlab.resources") / "icons"
_Role = QPalette.ColorRole
_KNOB_COLORS = {"dark": "#b9c1cd", "light": "#ffffff"}
_WIDGET_COLORS = {
    "dark": {"window": "#262b33", "button": "#343b46", "line": "#3f4753", "accent": "#3d7fc4", "soft": "#313843"},
    "light": {"window": "#f1f3f6", "button": "#fafbfc", "line": "#c9cfd8", "accent": "#2f74c0", "soft": "#e4e8ee"},
}

# Only what Fusion leaves hard to see in a dark palette: the current tab, a dock's top, an empty box, a knob.
_STYLE = """
QMainWindow > QTabBar {{ background: {soft}; }}
QMainWindow > QTabBar::tab {{ padding: 3px 8px 5px; color: {faint}; border: 0; border-top: 2px solid transparent; }}
QMainWindow > QTabBar::tab:hover {{ color: {ink}; }}
QMainWindow > QTabBar::tab:selected {{ color: {ink}; background: {window}; border-top-color: {accent}; }}
QMainWindow > QTabBar::tab:selected:focus {{ border-top-color: {ink}; }}
QToolButton#workspace {{ padding: 3px 5px; border: 1px solid transparent; border-radius: 4px; }}
QToolButton#workspace:hover {{ background: {soft}; }}
QToolButton#workspace:checked {{ color: #ffffff; background: {accent}; }}
QToolButton#workspace:focus {{ border-color: {ink}; }}
QDockWidget::title {{ background: {soft}; padding: 3px 3px 3px 7px; }}
QLineEdit[refused="true"] {{ border: 2px solid {wrong}; border-radius: 2px; }}
QSlider::handle {{ background: {knob}; border: 1px solid {faint}; border-radius: 3px; }}
QSlider::handle:focus {{ border: 2px solid {accent}; }}
QSlider::handle:disabled {{ background: {soft}; border-color: {line}; }}
QToolBar {{ border: 0; spacing: 2px; padding: 2px; }}
QCheckBox::indicator:unchecked {{ width: 12px; height: 12px; border: 1px solid {faint}; border-radius: 2px; }}
QRadioButton::indicator:unchecked {{ width: 12px; height: 12px; border: 1px solid {faint}; border-radius: 7px; }}
QCheckBox::indicator:unchecked:focus {{ border-color: {accent}; background: {soft}; }}
"""


def _svg_pixmap(name: str, side: int, color: str = "") -> QPixmap:
    source = _ICONS.joinpath(f"{name}.svg").read_text().replace("currentColor", color)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(source.encode()).render(painter)
    return pixmap


def application_icon(side: int = 128) -> QIcon:
    return QIcon(_svg_pixmap("frustumlab", side))


class Theme(QObject):
    """`choice` is what the user picked, which may be "system". `name` is the theme in use: "light" or "dark"."""

    changed = Signal()

    def __init__(self, window: QWidget, choice: str) -> None:
        super().__init__(window)
        self._window = window
        self.choice = choice if choice in THEME_CHOICES else "system"
        self.name = ""
        self._icon_names: dict[QAction | QAbstractButton, str] = {}
        if QApplication.style().name() != "fusion":
            QApplication.setStyle("Fusion")  # the one style that takes a palette alike on every platform
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    @property
    def palette(self) -> Palette:
        """The colours that the window shares with the figures."""
        return THEMES[self.name]

    def widget_color(self, part: str) -> str:
        """A colour that only widgets use: "window", "button", "line", "accent" or "soft"."""
        return _WIDGET_COLORS[self.name][part]

    def choose(self, choice: str) -> None:
        self.choice = choice
        self._apply()

    def icon(self, name: str) -> QIcon:
        icon = QIcon(_svg_pixmap(name, 48, self.palette.ink))
        icon.addPixmap(_svg_pixmap(name, 48, self.widget_color("line")), QIcon.Mode.Disabled)
        return icon

    def set_themed_icon(self, target: QAction | QAbstractButton, name: str) -> None:
        """Sets an icon, and sets it again whenever the theme changes. The target must live as long as the window."""
        self._icon_names[target] = name
        target.setIcon(self.icon(name))

    def _chosen_name(self) -> str:
        if self.choice != "system":
            return self.choice
        is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return "dark" if is_dark else "light"

    def _qt_palette(self) -> QPalette:
        colors = QPalette(QColor(self.widget_color("button")), QColor(self.widget_color("window")))
        for color, roles in (
            (self.palette.ink, (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText)),
            (self.palette.background, (_Role.Base, _Role.ToolTipBase)),
            (self.palette.faint, (_Role.PlaceholderText,)),
            (self.widget_color("soft"), (_Role.AlternateBase,)),
            (self.widget_color("line"), (_Role.Mid,)),
            (self.widget_color("accent"), (_Role.Highlight, _Role.Accent, _Role.Link)),
            ("#ffffff", (_Role.HighlightedText,)),
        ):
            for role in roles:
                colors.setColor(role, QColor(color))
        for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
            colors.setColor(QPalette.ColorGroup.Disabled, role, QColor(self.palette.clipped))
        return colors

    def _apply(self) -> None:
        name = self._chosen_name()
        if name == self.name:
            return
        self.name = name
        QApplication.setPalette(self._qt_palette())
        self._window.setStyleSheet(
            _STYLE.format(
                ink=self.palette.ink,
                faint=self.palette.faint,
                wrong=self.palette.wrong,
                knob=_KNOB_COLORS[name],
                **_WIDGET_COLORS[name],
            )
        )
        for target, icon_name in self._icon_names.items():
            target.setIcon(self.icon(icon_name))
        self.changed.emit()
