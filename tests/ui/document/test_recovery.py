from pathlib import Path
from random import Random

import pytest

import frustumlab as fl
from damage import capped, damaged
from frustumlab_ui.document.unsaved_source import UnsavedSource
from helpers import ROOT, changed, python
from user import wait


def test_after_a_crash_the_unsaved_scene_is_offered_back(user):
    code = """
import os, pathlib, sys
sys.path.append(sys.argv[1])
from frustumlab_ui.app.application import start_application
start_application()
from user import User, wait_until
User().type("projection.near", "2.5")
wait_until(lambda: list(pathlib.Path(".config").rglob("unsaved.toml")))
os._exit(9)
"""
    assert python("-c", code, ROOT / "tests" / "support").returncode == 9
    user.window.show_startup_notices(is_empty=False)
    user.settle()
    user.click("Restore")
    assert user.scene == changed(projection__near=2.5)
    assert user.window.document.has_unsaved_work


def crash_after(steps, wanted):
    code = f"""
import os, pathlib, sys
sys.path.append(sys.argv[1])
from frustumlab_ui.app.application import start_application
start_application()
from user import User, wait_until
user = User()
{steps}
user.settle()
program = user.window.document.program
name = next(iter(program.files))
program.type_in(name, program.files[name].replace(b"45", b"60"))
wait_until(lambda: list(pathlib.Path(".config").rglob("{wanted}")))
os._exit(9)
"""
    assert python("-c", code, ROOT / "tests" / "support").returncode == 9


SOURCE = b"// caf\xe9\r\ngluPerspective(45, 16.0 / 9, 1, 20);\r\nglutSolidCube(1);\r\n"


@pytest.mark.parametrize("is_pasted", [False, True])
def test_after_a_crash_the_unsaved_source_is_offered_back(user, is_pasted):
    Path("main.c").write_bytes(SOURCE)
    pasting = f"user.window.document.open_program_text({SOURCE.decode('latin-1')!r}, 'c')"
    crash_after(pasting if is_pasted else "user.drop(pathlib.Path('main.c'))", "unsaved-source.json")
    user.window.show_startup_notices(is_empty=False)
    user.settle()
    user.click("Restore")
    user.settle()
    assert "gluPerspective(60," in user.panel("source").editor.text
    assert (user.scene.projection.fov_y, user.window.document.has_unsaved_work) == (60, True)
    assert Path("main.c").read_bytes() == SOURCE
    if not is_pasted:
        user.press("Ctrl+S")
        assert Path("main.c").read_bytes() == SOURCE.replace(b"45", b"60")


@pytest.mark.parametrize("name", ["unsaved.toml", "unsaved-source.json"])
def test_a_damaged_copy_is_restored_or_refused(user, name, request):
    source = UnsavedSource(["main.c"], SOURCE, {"main.c": SOURCE}, "c", {"near": 1}, (640, 480))
    source.write(Path("unsaved-source.json"))
    fl.save(changed(projection__near=2.5), "unsaved.toml")
    sound, generator = Path(name).read_bytes(), Random(request.config.getoption("seed"))
    for index in range(request.config.getoption("mutants")):
        copy = Path(".config", "recovery", str(index), name)
        copy.parent.mkdir(parents=True)
        copy.write_bytes(damaged(sound, generator))
        user.notices.dismiss("error")
        user.window.recovery.offer_to_restore()
        wait(10)
        with capped():
            user.click("Restore")
            user.settle()
        assert not copy.exists() or user.notices.texts["error"]
        user.window.document.program.open(None)
        user.store.history.setClean()
