"""C's tokens, each with its place in its file."""

import re
from dataclasses import dataclass, replace

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.parsing import with_plain_punctuation, without_fences
from frustumlab.programs.source.text import Text, text_in

_TOKEN = re.compile(
    rb"""
      (?P<newline>\r\n|\r|\n)
    | (?P<space>[ \t\f\v]+ | \\\r?\n | \xef\xbb\xbf | //(?:\\\r?\n|[^\r\n])* | /\*.*?(?:\*/|\Z))
    | (?:u8|[LuU])?R"(?P<delimiter>[^\s()\\]{0,16})\((?P<raw>.*?)(?:\)(?P=delimiter)"|\Z)
    | (?:u8|[LuU])?"(?P<string>(?:\\\r\n|\\.|[^"\\\r\n])*+)"
    | '(?:\\.|[^'\\\r\n]){1,8}'
    | [A-Za-z_]\w*
    | \.?\d(?:[eEpP][+-]|[\w.]|'\d)*
    | \#\# | :: | -> | \+\+ | -- | && | \|\| | <<=? | >>=? | \.\.\. | [-+*/%&|^<>=!]=
    | (?P<foreign>[\x80-\xff]+)
    | .
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Token:
    spelling: str  # `""` for any string
    file: SourceFile
    start: int
    end: int
    starts_line: bool = False
    follows_space: bool = False
    string: Text | None = None
    definition: Where | None = None  # the body of the macro that it came from, if that has no parameters

    @property
    def where(self) -> Where:
        return self.file.where(self.start, self.end)

    @property
    def is_name(self) -> bool:
        return self.spelling.isidentifier()


def tokens_of(file: SourceFile) -> list[Token]:
    data = without_fences(file)
    if not data.isascii() and any(match["foreign"] for match in _TOKEN.finditer(data)):
        data = with_plain_punctuation(data)
    tokens = []
    starts_line = follows_space = True
    for match in _TOKEN.finditer(data):
        if match["newline"] or match["space"]:
            starts_line = starts_line or bool(match["newline"])
            follows_space = True
            continue
        string = None
        if match["raw"] is not None:
            string = text_in(file, *match.span("raw"))
        elif match["string"] is not None:
            string = text_in(SourceFile(file.name, data), *match.span("string"), has_escapes=True)
        spelling = match[0].decode(errors="replace") if string is None else '""'
        tokens.append(Token(spelling, file, *match.span(), starts_line, follows_space, string))
        starts_line = follows_space = False
    return tokens


def without_attributes(tokens: list[Token]) -> list[Token]:
    """Leaves out `[[nodiscard]]` and the like, which change nothing that is followed."""
    result: list[Token] = []
    for token in tokens:
        result.append(token)
        if token.spelling == "]" and len(result) > 4 and result[-2].spelling == "]":
            recent = "".join("a" if each.is_name else each.spelling[0] for each in result[-12:])
            if attribute := re.search(r"\[\[a[a:,()\"]*\]\]$", recent):
                del result[-len(attribute[0]) :]
    return result


def with_ended_statements(tokens: list[Token]) -> list[Token]:
    """Adds the semicolon that a copied statement may have lost at its end; in text that has none, at each line's."""
    has_semicolons = any(token.spelling == ";" for token in tokens)
    result, depth = [], 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        result.append(token)
        depth += (token.spelling in ("(", "[", "{")) - (token.spelling in (")", "]", "}"))
        ends_line = following is None or (not has_semicolons and following.starts_line and following.is_name)
        if ends_line and depth == 0 and (token.spelling in (")", "]") or token.spelling[-1].isalnum()):
            result.append(replace(token, spelling=";", starts_line=False))
    return result
