import re
import shutil
import zipfile
from pathlib import Path

from helpers import ROOT, python


def test_the_wheel_holds_every_file_and_runs_from_any_folder():
    folders = {
        "viewer/frustumlab": "frustumlab",
        "ui/frustumlab_ui": "frustumlab_ui",
        "shaders": "frustumlab/shaders",
        "resources": "frustumlab/resources",
    }
    expected = set()
    for folder, package in folders.items():
        copy = shutil.copytree(ROOT / folder, Path("source", folder), ignore=shutil.ignore_patterns("__pycache__"))
        expected |= {f"{package}/{path.relative_to(copy).as_posix()}" for path in copy.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, "source")
    built = python("-c", "import os, setuptools.build_meta as b; os.chdir('source'); b.build_wheel('..')")
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if "dist-info" not in name} == expected
        wheel.extractall("site")
    code = "import frustumlab as fl; print(fl.__file__, fl.render(fl.load('frustum'), (4, 4)).shape)"
    assert re.search(r"site.frustumlab.__init__\.py \(4, 4, 4\)", python("-c", code, PYTHONPATH="site").stdout)
