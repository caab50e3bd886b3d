import errno
import os
from pathlib import Path

import pytest

import frustumlab as fl
from helpers import python


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Path("a.toml").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(fl.InputError, match="no space left"):
        fl.save(fl.Scene(), "a.toml")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.toml", "old")]


@pytest.mark.parametrize("words", [["check", "--fix", "old.toml"], ["render", "--size", "9x9", "-o", "old.png"]])
def test_dying_in_the_middle_of_writing_leaves_the_old_file_whole(words):
    Path(words[-1]).write_text("old")
    code = f"import os; os.fsync = lambda _: os._exit(9); from frustumlab.cli import main; main({words})"
    assert python("-c", code).returncode == 9
    assert Path(words[-1]).read_text() == "old"
