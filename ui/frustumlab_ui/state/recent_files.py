"""The files that were last opened or saved."""

from pathlib import Path

from frustumlab_ui.state.preferences import Preferences

_MOST_FILES = 10


def recent_files(preferences: Preferences) -> list[str]:
    """Their absolute paths, the newest first."""
    return preferences.text("recent").splitlines()[:_MOST_FILES]


def add_recent_file(preferences: Preferences, path: str) -> None:
    others = [each for each in recent_files(preferences) if each != path]
    preferences.set("recent", "\n".join([path, *others]))


def recent_folder(preferences: Preferences) -> Path:
    """The newest one's folder, or else the current folder."""
    paths = recent_files(preferences)
    return Path(paths[0]).parent if paths else Path()
