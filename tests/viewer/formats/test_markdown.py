"""What Qt makes of a lesson's Markdown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextDocument, QTextTable

from frustumlab.formats.markdown import markdown_html

pytestmark = pytest.mark.usefixtures("qapp")


def document(markdown):
    result = QTextDocument()
    result.setHtml(markdown_html(markdown, "#000000"))
    return result


def shown(markdown):
    return " ".join(document(markdown).toPlainText().replace("\N{WORD JOINER}", "").split())


@pytest.mark.parametrize(
    "text",
    [
        "<b>bold</b> & <script>alert(1)</script>",
        '<img src="https://example.invalid/a.png">',
        "![a cube](https://example.invalid/a.png)",
        "![a cube](a.png)",
        "[a page](file:///a.html) <https://example.invalid>",
        "P*V*M, fov_y and z_near",
        "It costs $5, or $6.",
    ],
)
def test_html_images_links_and_plain_notes_stay_text(text):
    assert shown(text) == text
    formats = [each.toCharFormat() for each in document(text).allFormats()]
    assert not any(each.isImageFormat() or each.isAnchor() for each in formats)


def test_paragraphs_emphasis_and_lists():
    result = document("One\r\n**line**.\r\n\r\n    Indented, `a < b`.\n\n- first\n- second")
    assert result.toPlainText().strip().splitlines() == ["One line.", "Indented, a < b.", "first", "second"]
    assert result.find("line").charFormat().font().bold()
    assert result.find("second").currentList().count() == 2


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"y' = \frac{n \cdot y}{-z}", "y\N{PRIME} = (n · y)/(−z)"),
        (r"\frac{f + n}{2n}", "(f + n)/(2n)"),
        (r"\frac{a}{b} c", "(a/b)c"),
        (r"\frac12", "1/2"),
        (r"-w \le z", "−w ≤ z"),
        (r"\tan\theta \approx \sqrt{a + b}", "tan θ ≈ √(a + b)"),
        (r"45^\circ", "45°"),
        (r"\text{<b>}", "<b>"),
        (r"\href{a}{<b>}", r"\href{a}{<b>}"),
        (r"\frac{a}{", r"\frac{a}{"),
        ("{" * 500, "{" * 500),
    ],
)
def test_a_formula_in_a_line(tex, text):
    assert shown(f"${tex}$") == text


def test_scripts_are_lowered_and_raised():
    result = document("$x_0^{16}$")
    alignments = [result.find(text).charFormat().verticalAlignment().name for text in ("0", "16")]
    assert alignments == ["AlignSubScript", "AlignSuperScript"]


def test_a_displayed_fraction_is_stacked_and_a_matrix_has_rows_and_columns():
    result = document("So\n$$P = \\begin{bmatrix} 1 & 2 \\\\\n3 & \\frac{4}{5} \\end{bmatrix}$$\nafter")
    result.setTextWidth(400)
    one, two, three, four, five = (
        result.documentLayout().blockBoundingRect(result.find(digit).block()).center() for digit in "12345"
    )
    assert one.x() == pytest.approx(three.x(), abs=1) and one.y() == two.y()
    assert one.x() < two.x() and two.y() < four.y() < three.y() < five.y()
    assert not isinstance(result.find("after").currentFrame(), QTextTable)


@given(st.lists(st.sampled_from([*"${}^_&x1<*\n ", "$$", "\\\\", r"\frac", r"\begin{bmatrix}", r"\end{bmatrix}"])))
def test_any_text_can_be_shown(pieces):
    assert shown("".join(pieces) + "\n\nend").endswith("end")
