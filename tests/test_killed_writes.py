"""A process that gets SIGKILL in the middle of any kind of write leaves the old file whole."""

import signal
import sys
from pathlib import Path

import pytest

from camera_files import SAMPLE_FILES
from captured_programs import built
from helpers import ROOT, python
from killing import WRITTEN_BYTES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's limit on the size of a file")
SCENE = "# A comment.\n" * 20 + "[projection]\nkind = 'perspective'\nnear = 0\n"
SOURCE = "// A comment.\n" * 20 + "gluPerspective(45, 16.0 / 9, 0, 20);\nglTranslatef(0, 0, -5);\nglutSolidCube(1);\n"
WINDOW = """
from frustumlab_ui.app.application import start_application
start_application()
from user import User, wait, wait_until
user = User()
def edit_source(old, new):
    program = user.window.document.program
    name = next(iter(program.files))
    program.type_in(name, program.files[name].replace(old, new))
    user.settle()
"""


@pytest.fixture(autouse=True)
def inputs():
    Path("scene.toml").write_text(SCENE)
    Path("main.c").write_text(SOURCE)
    Path("camera.yaml").write_text(SAMPLE_FILES["opencv-yaml"][0])


def run_until_killed(code):
    imports = "from pathlib import Path\nfrom killing import *\nfrom frustumlab.cli import main\n"
    result = python("-c", imports + code, PYTHONPATH=str(ROOT / "tests" / "support"))
    assert result.returncode == -signal.SIGKILL, result.stderr


def assert_stays_whole(name, code):
    """The file may be an input. Otherwise it is made here."""
    path = Path(name)
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_text("# The old file.\n" * 20)
    old = path.read_bytes()
    run_until_killed(f"die_in_writing({path.name!r})\n{code}")
    assert path.read_bytes() == old
    assert WRITTEN_BYTES in [each.stat().st_size for each in path.parent.glob(f".{path.name}*")], "it died elsewhere"


@pytest.mark.parametrize(
    "line",
    [
        "check scene.toml --fix scene.toml",
        "check main.c --fix main.c",
        "check main.c --fix old.toml",
        "decode glFrustum(-1,2,-1,1,1,9);gluLookAt(1,2,3,0,1,0,0,0,1) -o old.toml",
        "render --size 64x48 -o old.png",
        "render --size 64x48 --view section -o old.svg",
        "render --size 64x48 --view section -o old.pdf",
        "render --size 64x48 --frames 2 -o old.gif",
        "render --size 64x48 --view depth -o old.npy",
        "handout frustum -o old.pdf",
        "cameras camera.yaml -o old.yaml",
        "cameras camera.yaml -o old.json",
    ],
)
def test_a_command(line):
    assert_stays_whole(line.split()[-1], f"main({line.split()})")


@pytest.mark.parametrize(
    ("line", "first", "last"),
    [
        ("render --size 64x48 --frames 2 -o old.png", "old-0000.png", "old-0001.png"),
        ("cameras camera.yaml -o model", "model/cameras.txt", "model/images.txt"),
    ],
)
def test_no_file_of_a_set_is_replaced_before_all_are_written(line, first, last):
    Path(first).parent.mkdir(exist_ok=True)
    Path(first).write_text("old")
    assert_stays_whole(last, f"main({line.split()})")
    assert Path(first).read_text() == "old"


@pytest.mark.parametrize("name", ["old.toml", "old.trace"])
def test_a_capture(name):
    assert_stays_whole(name, f"main({['capture', '--timeout', '60', '-o', name, '--', str(built())]})")


def test_saving_from_python():
    assert_stays_whole("scene.toml", "import frustumlab as fl; fl.save(fl.Scene(title='New'), 'scene.toml')")


@pytest.mark.parametrize(
    ("name", "edit"), [("scene.toml", "user.type('projection.near', '2')"), ("main.c", "edit_source(b'45', b'60')")]
)
def test_saving_in_the_window(name, edit):
    assert_stays_whole(name, f"{WINDOW}user.drop(Path({name!r})); {edit}; user.press('Ctrl+S')")


@pytest.mark.parametrize(
    ("source", "copy", "first_edit", "second_edit"),
    [
        ("saved.toml", "unsaved.toml", "user.type('projection.near', '2.75')", "user.type('projection.near', '3')"),
        ("main.c", "unsaved-source.json", "edit_source(b'45', b'60')", "edit_source(b'60', b'70')"),
    ],
    ids=["scene", "source"],
)
def test_the_copy_of_unsaved_work(source, copy, first_edit, second_edit):
    Path("saved.toml").write_text(f"notes = '{'Long. ' * 40}'")
    run_until_killed(f"""{WINDOW}
user.drop(Path({source!r}))
{first_edit}
wait_until(lambda: list(Path(".config").rglob({copy!r})) and not user.window.recovery.worker.is_busy)
Path("before").write_bytes(next(Path(".config").rglob({copy!r})).read_bytes())
die_in_writing({copy!r})
{second_edit}
wait(30_000)
""")
    assert next(Path(".config").rglob(copy)).read_bytes() == Path("before").read_bytes()


def test_the_settings():
    Path(".config").mkdir()
    Path(".config/settings.ini").write_text(old := "[General]\ntheme=light\n")
    run_until_killed("""
from frustumlab_ui.state.preferences import Preferences
preferences = Preferences()
preferences.set("recent", "long " * 100)
die_in_the_next_write()
preferences.flush()
""")
    assert Path(".config/settings.ini").read_text() == old
