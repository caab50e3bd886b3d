"""The project that a program's main file is part of: its top folder, and the files in it."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

BUILD_FILES = (
    "CMakeLists.txt",
    "Makefile",
    "meson.build",
    "package.json",
    "pyproject.toml",
    "Cargo.toml",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
)
_SOURCE_FOLDERS = ("src", "source", "sources")
_OTHERS_FOLDERS = (".", "build", "cmake-build", "node_modules", "extern", "third", "3rd", "vendor", "deps")
_MOST_FOLDERS = 500


def project_folder(folder: Path) -> Path | None:
    """The folder above `src`, for a folder in that; or the folder itself, if it has a build file.

    It is never the user's home, nor a folder directly under the root, since those hold unrelated things.
    """
    start, home = Path(os.path.abspath(folder)), Path(os.path.expanduser("~"))
    # People also keep all their projects in a `src`, so one that is further up needs a build file beside it.
    candidates = [
        each.parent
        for each in (start, *start.parents)
        if each.name.lower() in _SOURCE_FOLDERS and (each == start or _has_build_file(each.parent))
    ]
    if _has_build_file(start):
        candidates.append(start)
    return next((each for each in candidates if len(each.parts) > 2 and not home.is_relative_to(each)), None)


def _has_build_file(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in BUILD_FILES)


def own_files(project: Path) -> list[Path]:
    """Without what was built, and other people's libraries. Empty if there are too many folders to look through."""
    folders = list(islice(_own_folders(project), _MOST_FOLDERS + 1))
    if len(folders) > _MOST_FOLDERS:
        return []
    return [Path(folder, name) for folder, names in folders for name in names]


def _own_folders(project: Path) -> Iterator[tuple[str, list[str]]]:
    for folder, inner, names in os.walk(project):
        inner[:] = [name for name in inner if not name.lower().startswith(_OTHERS_FOLDERS)]
        yield folder, names
