from helpers import ROOT, changed, python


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
