"""A lesson's Markdown, with $formulas$, as HTML for Qt. Raw HTML, images and links stay text, so nothing is fetched."""

import re
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from frustumlab.formats.tex_html import display_formula, inline_formula

# No space inside the dollars and no digit after them, so that "$5 or $6" is two prices.
_INLINE_FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$(?!\s)([^$]+)(?<!\s)\$(?!\d)")
# Indented code and underlined headings are off too: plain notes are often indented, or ruled off.
_UNUSED_RULES = ("html_block", "html_inline", "image", "link", "autolink", "reference", "code", "lheading")
_STYLE = """<style>
p, ul, ol, pre { margin-top: 0; margin-bottom: 6px; }
h1, h2, h3, h4, h5, h6 { font-size: medium; margin-top: 6px; margin-bottom: 3px; }
ul, ol { -qt-list-indent: 0; margin-left: 20px; }
pre { white-space: pre-wrap; }
th, td { padding: 1px 8px 1px 0; }
</style>"""


def markdown_html(text: str, ink: str) -> str:
    """`ink` is the text's colour, which the bars of fractions need."""
    body: str = _parser().render(text, {"ink": ink})
    return _STYLE + body


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(_UNUSED_RULES)
    parser.block.ruler.before("fence", "display_formula", _read_display_formula, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "inline_formula", _read_inline_formula)
    parser.inline.ruler.before("emphasis", "product", _read_product)
    parser.add_render_rule("display_formula", _render_formula)
    parser.add_render_rule("inline_formula", _render_formula)
    return parser


def _read_display_formula(state: StateBlock, first_line: int, end_line: int, silent: bool) -> bool:
    """Lines from one that starts with $$ to one that ends with them."""
    lines = []
    for line in range(first_line, end_line):
        lines.append(state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip())
        if not lines[0].startswith("$$") or not lines[-1]:
            return False
        if found := re.fullmatch(r"\$\$([^$]+)\$\$", " ".join(lines)):
            if not silent:
                state.push("display_formula", "", 0).content = found[1]
                state.line = line + 1
            return True
    return False


def _read_inline_formula(state: StateInline, silent: bool) -> bool:
    found = _INLINE_FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("inline_formula", "", 0).content = found[1] or found[2]
    state.pos = found.end()
    return True


def _read_product(state: StateInline, silent: bool) -> bool:
    """Keeps the stars of P*V*M, which Markdown would take for emphasis."""
    if not state.pos or not re.fullmatch(r"[\w)\]]\*[\w(\[]", state.src[state.pos - 1 : state.pos + 2]):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _render_formula(
    renderer: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    token = tokens[index]
    if token.type == "display_formula":
        return display_formula(token.content, env["ink"])
    return inline_formula(token.content)
