"""GLSL's preprocessor. It keeps track of where each character of its result came from."""

import operator
import re
from dataclasses import dataclass

_MOST_CHARACTERS = 500_000
_MOST_EXPANSIONS = 32  # within one another
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/|\\\r?\n|[^\t\n -~]", re.DOTALL)
_TOKEN = re.compile(r"[\w.]*\d[\w.]*(?<=[eE])[-+]\d+|\w+|\s+|.")
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}

Token = tuple[str, int, int]  # its text, and the start and end of what it stands for in the shader


class PreprocessError(Exception):
    def __init__(self, reason: str, start: int, end: int) -> None:
        super().__init__(reason)
        self.start = start
        self.end = end


@dataclass(frozen=True)
class _Macro:
    body: list[str]
    parameters: list[str] | None = None


def preprocess(text: str, *, is_es: bool) -> list[Token]:
    """The tokens that are left without comments and directives, with macros expanded."""
    if len(text) > _MOST_CHARACTERS:
        raise PreprocessError(f"it has more than {_MOST_CHARACTERS:,} characters", 0, 1)
    macros = {"__VERSION__": _Macro(["100" if is_es else "110"])}
    if is_es:
        macros["GL_ES"] = _Macro(["1"])
    result: list[Token] = []
    pending: list[Token] = []  # since the last directive
    branches: list[str] = []  # for each open #if: "taken", "waiting" for a true branch, or "done"
    for line in re.finditer(r"[^\n]*\n?", _COMMENT.sub(lambda match: " " * len(match[0]), text)):
        is_active = all(branch == "taken" for branch in branches)
        if directive := re.match(r"\s*#\s*(\w*)(.*)", line[0]):
            result += _expanded(pending, macros)
            pending = []
            try:
                _follow(directive[1], directive[2].strip(), macros, branches, is_active)
            except (ValueError, IndexError):
                raise PreprocessError(f"its #{directive[1]} is not understood", *line.span()) from None
        elif is_active:
            tokens = _TOKEN.finditer(line[0])
            pending += [(token[0], line.start() + token.start(), line.start() + token.end()) for token in tokens]
    return result + _expanded(pending, macros)


def _follow(name: str, rest: str, macros: dict[str, _Macro], branches: list[str], is_active: bool) -> None:
    conditions = {"if": rest, "ifdef": f"defined {rest}", "ifndef": f"!defined {rest}"}
    if name in conditions:
        branches.append("done")
        if is_active:
            branches[-1] = "taken" if _is_true(conditions[name], macros) else "waiting"
    elif name in ("elif", "else"):
        if branches[-1] != "waiting":
            branches[-1] = "done"
        elif name == "else" or _is_true(rest, macros):
            branches[-1] = "taken"
    elif name == "endif":
        branches.pop()
    elif not is_active or name in ("", "extension", "pragma", "line"):
        return
    elif name == "version":
        macros["__VERSION__"] = _Macro(rest.split()[:1])
    elif name == "undef":
        macros.pop(rest, None)
    elif name == "define" and (match := re.fullmatch(r"(\w+)(?:\(([^)]*)\))?(.*)", rest)):
        parameters = None if match[2] is None else re.findall(r"\w+", match[2])
        macros[match[1]] = _Macro(_TOKEN.findall(match[3]), parameters)
    else:
        raise ValueError(name)


def _is_true(condition: str, macros: dict[str, _Macro]) -> bool:
    """For numbers, names, `defined` and comparisons, joined by && and ||. Anything else raises ValueError."""
    text = re.sub(r"defined\s*(?:\(\s*(\w+)\s*\)|(\w+))", lambda m: str(int((m[1] or m[2]) in macros)), condition)
    text = "".join(token for token, _, _ in _expanded([(each, 0, 0) for each in _TOKEN.findall(text)], macros))
    text = re.sub(r"\b[A-Za-z_]\w*|\s", lambda match: "" if match[0].isspace() else "0", text)
    while inner := re.search(r"\(([^()]*)\)", text):
        text = text.replace(inner[0], str(_value(inner[1])))
    return bool(_value(text))


def _value(text: str) -> int:
    if "||" in text:
        return int(any(_value(term) for term in text.split("||")))
    if "&&" in text:
        return int(all(_value(term) for term in text.split("&&")))
    for symbol, compare in _COMPARISONS.items():
        if symbol in text:
            left, right = text.split(symbol)
            return int(compare(_value(left), _value(right)))
    return int(not int(text[1:])) if text.startswith("!") else int(text)


def _expanded(tokens: list[Token], macros: dict[str, _Macro], outer: tuple[str, ...] = ()) -> list[Token]:
    """`outer` are the macros that are being expanded already."""
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        name, start, end = tokens[index]
        index += 1
        macro = None if name in outer else macros.get(name)
        if macro is None:
            result.append((name, start, end))
            continue
        arguments: dict[str, list[Token]] = {}
        if macro.parameters is not None:
            given, index = _arguments(tokens, index)
            arguments = {
                key: _expanded(each, macros, outer) for key, each in zip(macro.parameters, given, strict=False)
            }
            end = tokens[index - 1][2]
        body = [token for word in macro.body for token in arguments.get(word, [(word, start, end)])]
        result += _expanded(body, macros, (*outer, name))
        if len(outer) > _MOST_EXPANSIONS or len(result) > _MOST_CHARACTERS:
            raise PreprocessError("its macros grow too large", start, end)
    return result


def _arguments(tokens: list[Token], index: int) -> tuple[list[list[Token]], int]:
    """The arguments in the brackets that start here, and the index after them."""
    arguments: list[list[Token]] = [[]]
    depth = 0
    for place in range(index, len(tokens)):
        word = tokens[place][0]
        depth -= word == ")"
        if word == ")" and depth == 0:
            return arguments, place + 1
        if word == "," and depth == 1:
            arguments.append([])
        elif depth:
            arguments[-1].append(tokens[place])
        depth += word == "("
    raise PreprocessError("a macro has no arguments", *tokens[index - 1][1:])
