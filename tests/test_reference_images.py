"""Every lesson in every view, and the diagrams, drawn by the command line on llvmpipe, against a stored picture.

After a change that is meant to alter pictures, look at the differences, and then store the new ones:

python scripts/start.py test -k reference_images --regenerate-references
"""

import json
import sys

import numpy as np
import pytest
from PIL import Image

from frustumlab.export.request import VIEWS
from frustumlab.formats.lessons import lesson_paths
from frustumlab.scene.diagram import DIAGRAMS
from helpers import ROOT, SAMPLES, headless

if sys.platform != "linux":
    pytest.skip("the references are llvmpipe's, through EGL", allow_module_level=True)

REFERENCES = ROOT / "tests" / "references"
DIFFERENCES = ROOT / "build" / "reference-differences"
LEVELS_OF_ROUNDING = 8  # of 255
MOST_CHANGED_PIXELS = 12  # another processor's vector instructions may round a sample on an edge the other way

COMMANDS = {
    f"{lesson}--{view}": [lesson, "--view", view] for lesson in lesson_paths() for view in VIEWS if view not in DIAGRAMS
}
for name, words in {
    "occlusion": "depth-test --set display.overlay=occlusion --set state.depth_test=false",
    "back-faces": "near-clipping --set display.overlay=back-faces --set projection.near=3.6",
    "overdraw": "depth-test --set display.overlay=overdraw",
    "depth-raw": "culling --set display.overlay=depth-raw",
    "wireframe": "culling --view both --set style.wireframe=true",
    "see-through": "culling --set style.wireframe=true --set style.see_through=true --set state.cull=back",
    "draw-limit": "back-edges --view both --set display.draw_limit=17",
    "culled-and-clipped": "culling --view side --theme light --set state.cull=back --set projection.far=4.2",
    "morph": "frustum --view side --from top --set display.morph=0.6",
    "vulkan-later": "dolly-zoom --view both --time 2.5 --samples 1 --set state.api=vulkan",
    "section-from-top": "off-axis --view section --from top --theme light",
    "rays-triangles": "similar-triangles --view rays --theme light",
    "rays-row-y": "similar-triangles --view rays --set diagram.derivation=2",
    "rays-last-cell": "similar-triangles --view rays --set diagram.derivation=6 --set state.api=vulkan",
    "rays-off-axis": (
        "off-axis --view rays --theme light --set diagram.derivation=3"
        " --set projection.left=-0.3 --set projection.right=0.9"
    ),
    "pipeline-object": "pipeline --view pipeline",
    "pipeline-to-eye": "pipeline --view pipeline --theme light --set diagram.stage=1.6",
    "pipeline-ndc": "pipeline --view pipeline --set diagram.stage=4",
    "pipeline-window": "pipeline --view pipeline --theme light --set diagram.stage=5",
    "depth-curve-integer": "depth-curve --view depth-curve --theme light",
    "depth-curve-float": "reversed-z --view depth-curve --set diagram.buffer=float --set diagram.logarithmic=true",
    "clipping-cut": "clip-then-divide --view clipping --theme light",
    "clipping-divided-first": (
        "clip-then-divide --view clipping --set diagram.divide_first=true --set objects.0.position=[0,0,2]"
    ),
}.items():
    COMMANDS[name] = words.split()
COMMANDS["model"] = [str(SAMPLES / "house.obj"), "--view", "both", "--transparent"]

# Whatever other fonts the machine has, text is set in the one that the set-up script installs.
ONE_FONT = """<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir>{folder}</cachedir>
<match><edit name="family" mode="assign" binding="strong"><string>DejaVu Sans</string></edit></match></fontconfig>"""
RUN_EACH = "import json, sys; from frustumlab.cli import main; sys.exit(max(map(main, json.loads(sys.argv[1]))))"


@pytest.fixture(scope="module")
def drawn_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    (folder / "fonts.conf").write_text(ONE_FONT.format(folder=folder))
    pins = {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe", "FONTCONFIG_FILE": str(folder / "fonts.conf")}
    commands = [
        ["render", *words, "--size", "480x270", "--no-scene", "-o", str(folder / f"{name}.png")]
        for name, words in COMMANDS.items()
    ]
    result = headless("-c", RUN_EACH, json.dumps([["info"], *commands]), **pins)
    assert result.returncode == 0, result.stderr
    assert "Renderer: llvmpipe" in result.stdout
    return folder


def rgba(path):
    return np.asarray(Image.open(path).convert("RGBA"))


@pytest.mark.parametrize("name", COMMANDS)
def test_the_picture_is_the_stored_one(name, drawn_folder, pytestconfig):
    drawn_path, reference_path = drawn_folder / f"{name}.png", REFERENCES / f"{name}.png"
    if pytestconfig.getoption("regenerate_references"):
        Image.open(drawn_path).save(reference_path, optimize=True)
    drawn, reference = rgba(drawn_path), rgba(reference_path)
    is_changed = np.abs(drawn.astype(int) - reference).max(axis=2) > LEVELS_OF_ROUNDING
    if is_changed.sum() > MOST_CHANGED_PIXELS:
        marked = np.where(is_changed[..., None], np.uint8([255, 0, 255, 255]), np.uint8([0, 0, 0, 255]))
        DIFFERENCES.mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.hstack([reference, drawn, marked])).save(DIFFERENCES / f"{name}.png")
        pytest.fail(f"{is_changed.sum()} pixels changed. Stored, drawn and difference: {DIFFERENCES / name}.png")


def test_no_stored_picture_is_left_over():
    assert {path.stem for path in REFERENCES.iterdir()} == set(COMMANDS)
