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


@pytest.mark.parametrize("view", ["side", "section"])
def test_no_character_makes_an_svg_invalid(view, cli):
    text = "a\x00\x07\x1b\udc80\uffff]]>\U0001f600"
    cli("render", "--view", view, "--set", f"objects.0.name={text}", "--set", f"title={text}", "-o", "a.svg")
    shown = "a" + 5 * "\N{REPLACEMENT CHARACTER}" + "]]>\U0001f600"
    figure = ElementTree.parse("a.svg")
    assert figure.find("{*}title").text == shown
    assert shown in "".join(each.text for each in figure.findall(".//{*}text"))  # Qt splits text where the font changes
