"""The lessons that come with the program: ordinary scene files, named NN-name.toml."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from frustumlab.formats.scene_file import read_scene
from frustumlab.scene.scene import Scene

SECOND_NAMES = {"matrix": "projection-matrix"}  # `frustumlab matrix` is a command, and so cannot open the lesson


@cache
def lesson_paths() -> dict[str, Path]:
    """Each lesson's file by its name, in teaching order."""
    folder = Path(str(files("frustumlab.resources") / "lessons"))
    return {path.stem.partition("-")[2]: path for path in sorted(folder.glob("*.toml"))}


@cache
def read_lesson(name: str) -> Scene:
    return read_scene(lesson_paths()[name])


def lesson_titled(title: str) -> str | None:
    """The name of the lesson that has this title, if one has."""
    if not title:
        return None
    return next((name for name in lesson_paths() if read_lesson(name).title == title), None)


def lesson_named(word: str) -> str | None:
    """The first name of the lesson that has this name or second name, in any case."""
    word = word.lower()
    return next((name for name in lesson_paths() if word in (name, SECOND_NAMES.get(name))), None)


def chapters() -> dict[str, list[str]]:
    """The names of each chapter's lessons by its title, in teaching order."""
    by_title: dict[str, list[str]] = {}
    for name in lesson_paths():
        by_title.setdefault(read_lesson(name).chapter, []).append(name)
    return by_title
