#!/usr/bin/env python3
"""Sets up what is missing, and then opens the viewer or runs the checks. Needs only Python 3.11 or newer.

python scripts/start.py [ARGUMENTS]   opens the viewer; the arguments go to `frustumlab`
python scripts/start.py test [ARGS]   runs the tests; the arguments go to pytest
python scripts/start.py lint          runs ruff, mypy and import-linter
python scripts/start.py pictures      draws the manual's pictures again
python scripts/start.py benchmark     measures Frustum Lab beside other viewers
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
LIBRARIES = """libgl1 libegl1 libgl1-mesa-dri libglib2.0-0 libfontconfig1 fonts-dejavu-core libdbus-1-3
    libxkbcommon0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
    libxcb-xkb1 libwayland-cursor0 libwayland-egl1"""
RECORDER = "apitrace"  # for `frustumlab capture`
XVFB = ["xvfb", "xauth"]
EXTRA_BY_TASK = {"test": "dev", "lint": "dev", "pictures": "dev", "benchmark": "benchmark"}  # as in pyproject.toml

# What the tests need to compile generated and mended code.
HEADER_PACKAGES = ["libglm-dev", "libgl-dev", "libgles-dev", "libvulkan-dev", "libglew-dev", "libglfw3-dev"]
# What the programs need that the tests capture.
CAPTURE_PACKAGES = ["freeglut3-dev", "libglu1-mesa-dev", "libegl-dev", "libopengl0", "mesa-vulkan-drivers"]
PACKAGE_BY_PROGRAM = {
    "gcc": "gcc",
    "g++": "g++",
    "javac": "default-jdk-headless",
    "node": "nodejs",
    "npm": "npm",
    "git": "git",
}
NPM_PACKAGES = ["gl-matrix@3.4.4", "three@0.188.0"]
NODE_FOLDER = VENV / "node"


def run(*command: object) -> None:
    """Runs the command in the project's folder, and exits with its status if it fails."""
    if status := subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(status)


def system_packages(task: str) -> list[str]:
    """The Debian packages that this task needs."""
    packages = [*LIBRARIES.split(), RECORDER]
    if sys.base_prefix == "/usr":  # Debian's own Python comes without venv
        packages.append(f"python3.{sys.version_info.minor}-venv")
    if task in EXTRA_BY_TASK:
        packages += XVFB
    if task == "benchmark":
        packages += ["gcc", "freeglut3-dev"]
    if task == "test":
        packages += HEADER_PACKAGES + CAPTURE_PACKAGES
        packages += [package for program, package in PACKAGE_BY_PROGRAM.items() if not shutil.which(program)]
    return packages


def install_system_packages(wanted: list[str]) -> None:
    """Installs the missing ones where there is apt, asking first if that needs sudo."""
    if not shutil.which("apt-get"):
        return
    query = ["dpkg-query", "-W", "-f", "${db:Status-Abbrev} ${Package} ${Provides}\n"]
    lines = subprocess.run(query, capture_output=True, text=True).stdout.replace(",", " ").splitlines()
    present = {word for line in lines if line.startswith("ii") for word in line.split()}
    missing = [name for name in wanted if name not in present]
    if not missing:
        return
    print("These system packages are missing, and will be installed:", *missing, flush=True)
    sudo = []
    if os.geteuid() != 0:
        if not (sys.stdin.isatty() and input("That needs sudo. Go ahead? [y/N] ").lower().startswith("y")):
            print("Going on without them. To install them: sudo apt-get install", *missing, flush=True)
            return
        sudo = ["sudo"]
    subprocess.call([*sudo, "apt-get", "update", "-qq"])  # one broken source need not stop the rest
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
    run(*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *install, *missing)


def install_environment(extra: str) -> None:
    """Makes .venv and installs the project into it, again whenever pyproject.toml has changed."""
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{extra}"
    if stamp.exists() and stamp.read_text() == state:
        return
    print(f"Setting up {VENV}. The first time takes a minute or two.", flush=True)
    if not shutil.which("pip", path=BIN):
        run(sys.executable, "-m", "venv", VENV)
    run(PYTHON, "-m", "pip", "install", "-q", "-e", f".[{extra}]" if extra else ".")
    stamp.write_text(state)


def install_npm_packages() -> None:
    """Installs NPM_PACKAGES, again whenever the list has changed. If that fails, only the tests that need them do."""
    npm = shutil.which("npm")
    state = " ".join(NPM_PACKAGES)
    stamp = NODE_FOLDER / "installed"
    if npm is None or (stamp.exists() and stamp.read_text() == state):
        return
    NODE_FOLDER.mkdir(exist_ok=True)
    options = ["--prefix", str(NODE_FOLDER), "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    if subprocess.call([npm, "install", *options, *NPM_PACKAGES]) == 0:
        stamp.write_text(state)


def run_under_xvfb(*command: object) -> None:
    """Runs the command on a screen of its own if there is Xvfb, so that other windows cannot take the keyboard."""
    if shutil.which("xvfb-run"):
        os.environ["QT_QPA_PLATFORM"] = "xcb"
        command = ("xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", *command)
    run(*command)


def run_tests(arguments: list[str]) -> None:
    """Runs pytest, in parallel where pytest-xvfb can give each process a screen and keyboard of its own."""
    if sys.platform == "linux" and shutil.which("Xvfb"):
        os.environ["QT_QPA_PLATFORM"] = "xcb"
        arguments = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *arguments]
    run(PYTHON, "-m", "pytest", *arguments)


def open_viewer(arguments: list[str]) -> int:
    """Runs `frustumlab`, and returns its exit status. With no arguments and no display, draws a picture instead."""
    command = [str(PYTHON), "-m", "frustumlab"]
    if arguments or sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return subprocess.call([*command, *arguments])
    picture = Path("frustumlab.png").resolve()
    status = subprocess.call([*command, "render", "--view", "both", "-o", str(picture)])
    if not status:
        print(f"There is no display, so the default scene was drawn to {picture}")
    return status


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what an older Python is told
        sys.exit(f"Frustum Lab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    task, *rest = sys.argv[1:] or [""]
    install_system_packages(system_packages(task))
    install_environment(EXTRA_BY_TASK.get(task, ""))
    if task == "test":
        install_npm_packages()
        run_tests(rest)
    elif task == "lint":
        run(BIN / "ruff", "check", ".")
        run(BIN / "ruff", "format", "--check", ".")
        run(BIN / "mypy")
        run(BIN / "lint-imports")
    elif task == "pictures":
        run_under_xvfb(PYTHON, "scripts/pictures.py", *rest)
    elif task == "benchmark":
        run_under_xvfb(PYTHON, "scripts/benchmark/run.py", *rest)
    else:
        sys.exit(open_viewer(sys.argv[1:]))


if __name__ == "__main__":
    main()
