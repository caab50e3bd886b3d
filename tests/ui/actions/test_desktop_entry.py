import shlex
import shutil
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="a desktop entry is for Linux")
def test_the_desktop_entry_names_a_program_and_an_icon_that_exist(user, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    user.menu("desktop_entry")
    entry = dict(line.split("=", 1) for line in Path("applications/frustumlab.desktop").read_text().splitlines()[1:])
    assert shutil.which(shlex.split(entry["Exec"])[0])
    assert Path(entry["Icon"]).is_file()
