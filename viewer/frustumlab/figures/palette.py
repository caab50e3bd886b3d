"""One colour per idea, in every view, plot and export. Each also has a label, dash or pattern of its own."""

from dataclasses import dataclass

from frustumlab.geometry.colors import rgb

OVERDRAW_COLORS = ("#2f4b8f", "#2f8f8a", "#7fc25a", "#f2d83c", "#fff6d6")  # once to five times or more


@dataclass(frozen=True)
class Palette:
    background: str
    ink: str  # text and lines
    faint: str  # secondary text
    grid: str
    frustum: str
    camera: str  # the small camera in the world
    other_camera: str
    near: str
    far: str
    clipped: str
    culled: str
    selected: str
    wrong: str
    axes: tuple[str, str, str]


DARK = Palette(
    background="#1b1f26",
    ink="#e6e9ee",
    faint="#98a1ae",
    grid="#333a45",
    frustum="#a9b6c8",
    camera="#cfd7e3",
    other_camera="#b79cff",
    near="#56b4e9",
    far="#f0a830",
    clipped="#8a929e",
    culled="#d98cc0",
    selected="#f0e442",
    wrong="#ff5c6c",
    axes=("#e8735a", "#4cc38a", "#7c9cff"),
)
LIGHT = Palette(
    background="#ffffff",
    ink="#1c2128",
    faint="#5d6673",
    grid="#dfe3e8",
    frustum="#4a586b",
    camera="#7d8ba0",
    other_camera="#0b8a8f",
    near="#0069aa",
    far="#b86200",
    clipped="#8a929e",
    culled="#a8488c",
    selected="#6d3fd1",
    wrong="#cf2238",
    axes=("#c8452c", "#12875a", "#3558d4"),
)
THEMES = {"dark": DARK, "light": LIGHT}


def palette_on(background: str) -> Palette:
    """The palette that stands out against this colour."""
    red, green, blue = rgb(background)
    return LIGHT if 0.3 * red + 0.59 * green + 0.11 * blue > 0.55 else DARK
