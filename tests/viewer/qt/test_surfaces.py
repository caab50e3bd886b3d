from pathlib import Path
from xml.etree import ElementTree

import pytest


@pytest.mark.parametrize(("view", "label"), [("section", "near 1"), ("precision", "16-bit"), ("side", "far 10")])
@pytest.mark.parametrize(("theme", "background"), [("light", "#ffffff"), ("dark", "#1b1f26")])
def test_figures_are_true_vectors_with_text_as_text(view, label, theme, background, cli):
    name = "<b>&é</b>"
    for suffix in ("svg", "pdf"):
        cli(
            "render",
            "--view",
            view,
            "--theme",
            theme,
            "--set",
            f"objects.0.name={name}",
            "--set",
            f"title={name}",
            "-o",
            f"a.{suffix}",
        )
    elements = list(ElementTree.parse("a.svg").iter())
    texts = [each.text.strip() for each in elements if each.tag.endswith("}text")]
    assert label in texts
    assert name in texts
    assert background in [each.get("fill") for each in elements]
    assert not {each.tag.rpartition("}")[2] for each in elements} & {"image", "b"}
    assert b"/Font" in Path("a.pdf").read_bytes()
    assert b"/Subtype /Image" not in Path("a.pdf").read_bytes()
