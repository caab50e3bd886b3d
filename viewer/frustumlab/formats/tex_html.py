"""Sets a formula in the HTML that Qt's text documents know. Fractions and matrices are tables."""

from html import escape

from frustumlab.formats.tex import Fraction, Matrix, Part, Script, Symbol, UnknownTex, parse_tex

_TABLE = (
    '<table cellspacing="0" cellpadding="0" align="center" style="border-collapse: collapse;{style}">{rows}</table>'
)
_SLASH = "/\N{WORD JOINER}"  # a line must not end with it
_THIN = "\N{NARROW NO-BREAK SPACE}"


def inline_formula(tex: str) -> str:
    """The formula on one line. One that cannot be parsed is shown as it was written."""
    try:
        return _line(parse_tex(tex))
    except UnknownTex:
        return f"<code>{escape(tex)}</code>"


def display_formula(tex: str, ink: str) -> str:
    """The formula as a centred block, whose bars and brackets have the colour `ink`."""
    try:
        parts = parse_tex(tex)
    except UnknownTex:
        return f'<p align="center"><code>{escape(tex)}</code></p>'
    return _row(parts, ink, " margin-top: 2px; margin-bottom: 9px;")


def _line(parts: list[Part]) -> str:
    return "".join(_part_in_line(parts, index) for index in range(len(parts)))


def _part_in_line(parts: list[Part], index: int) -> str:
    """One part, spaced for its neighbours."""
    part = parts[index]
    before = parts[index - 1] if index else None
    after = parts[index + 1] if index + 1 < len(parts) else None
    if isinstance(part, Script):
        tag = "sup" if part.is_above else "sub"
        return f"<{tag}>{_line(part.parts)}</{tag}>"
    if isinstance(part, Fraction):
        text = (
            _in_brackets_if_long(part.top, is_bottom=False) + _SLASH + _in_brackets_if_long(part.bottom, is_bottom=True)
        )
        return f"({text})" if _is_operand(before) or _is_operand(after) or isinstance(after, Script) else text
    if isinstance(part, Matrix):
        return "[" + "; ".join(", ".join(map(_line, row)) for row in part.rows) + "]"
    text = escape(part.text)
    if part.kind == "variable":
        return f"<i>{text}</i>"
    if part.kind == "bold":
        return f"<b>{text}</b>"
    if part.kind == "function":
        return (_THIN if _is_operand(before) else "") + text + ("" if after == Symbol("(") else _THIN)
    if part.kind == "relation" or (part.kind == "operator" and _ends_operand(before)):
        return f"&nbsp;{text}&nbsp;"
    return {",": ",&nbsp;", "/": _SLASH}.get(text, text)


def _is_operand(part: Part | None) -> bool:
    if isinstance(part, Symbol):
        return part.kind != "space" and part.text[:1].isalnum()
    return part is not None


def _ends_operand(part: Part | None) -> bool:
    """Whether a minus after this part is a subtraction, and not a sign."""
    if isinstance(part, Symbol):
        return part.kind not in ("operator", "relation", "space") and part.text not in ("(", "[", ",", "/")
    return part is not None


def _in_brackets_if_long(parts: list[Part], *, is_bottom: bool) -> str:
    """So that a fraction on one line still means the same: a sum needs brackets, and so does a product below."""
    factors = [part for part in parts if not isinstance(part, Script)]
    is_sum = any(isinstance(part, Symbol) and part.kind == "operator" for part in factors[1:])
    has_fraction = any(isinstance(part, Fraction) for part in factors)
    needs_brackets = is_sum or has_fraction or (is_bottom and len(factors) > 1)
    return f"({_line(parts)})" if needs_brackets else _line(parts)


def _row(parts: list[Part], ink: str, style: str = "") -> str:
    """A table of one row: a cell for each fraction and matrix, and one for each run of text between them."""
    cells = [""]
    for index, part in enumerate(parts):
        if isinstance(part, Fraction):
            cells += [_fraction(part, ink), ""]
        elif isinstance(part, Matrix):
            cells += [_matrix(part, ink), ""]
        else:
            cells[-1] += _part_in_line(parts, index)
    row = "".join(_cell(cell, "padding: 0 1px;") for cell in cells if cell)
    return _TABLE.format(style=style, rows=f"<tr>{row}</tr>")


def _stacked(parts: list[Part], ink: str) -> str:
    return _row(parts, ink) if any(isinstance(part, Fraction | Matrix) for part in parts) else _line(parts)


def _cell(content: str, style: str) -> str:
    return f'<td align="center" valign="middle" style="white-space: nowrap; {style}">{content}</td>'


def _fraction(fraction: Fraction, ink: str) -> str:
    top = _cell(_stacked(fraction.top, ink), f"padding: 0 2px; border-bottom: 1px solid {ink};")
    bottom = _cell(_stacked(fraction.bottom, ink), "padding: 0 2px;")
    return _TABLE.format(style="", rows=f"<tr>{top}</tr><tr>{bottom}</tr>")


def _matrix(matrix: Matrix, ink: str) -> str:
    line, width = f"1px solid {ink}", max(map(len, matrix.rows))
    rows = [
        "".join(_cell(_stacked(cell, ink), "padding: 1px 6px;") for cell in [*row, *[[]] * (width - len(row))])
        for row in matrix.rows
    ]
    ends = f"border-top: {line}; border-bottom: {line};"
    left, right = (
        f'<td rowspan="{len(rows)}" style="{ends} border-{side}: {line};">&nbsp;</td>' for side in ("left", "right")
    )
    rows[0] = left + rows[0] + right
    return _TABLE.format(style="", rows="".join(f"<tr>{row}</tr>" for row in rows))
