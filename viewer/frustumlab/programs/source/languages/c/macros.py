"""Expanding macros. An argument's tokens keep their places; those of the body get the place of the use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.c.tokens import Token
from frustumlab.programs.source.limits import MOST_TOKENS, LimitError
from frustumlab.programs.source.text import joined, text_in


@dataclass(frozen=True)
class Macro:
    parameters: tuple[str, ...] | None  # None if it takes no brackets
    body: tuple[Token, ...]


class Macros:
    def __init__(self, run: Interpreter) -> None:
        self.by_name: dict[str, Macro] = {}
        self._run = run
        self._tokens_made = 0

    def define(self, tokens: Sequence[Token]) -> None:
        """Defines a macro from the tokens after #define."""
        name, rest = tokens[0].spelling, tokens[1:]
        spellings = [token.spelling for token in rest]
        if spellings[:1] == ["("] and not rest[0].follows_space and ")" in spellings:
            close = spellings.index(")")
            parameters = tuple(word.replace("...", "__VA_ARGS__") for word in spellings[1:close] if word != ",")
            self.by_name[name] = Macro(parameters, tuple(rest[close + 1 :]))
        else:
            self.by_name[name] = Macro(None, tuple(rest))

    def expand(self, tokens: Sequence[Token], hidden: frozenset[str] = frozenset()) -> list[Token]:
        """`hidden` are the macros that are being expanded, which do not expand again inside themselves."""
        result: list[Token] = []
        index = 0
        while index < len(tokens):
            token = tokens[index]
            macro = None if token.spelling in hidden else self.by_name.get(token.spelling)
            use = _arguments_at(tokens, index + 1) if macro and macro.parameters is not None else ([], index + 1)
            if macro is None or use is None:
                result.append(token)
                index += 1
                continue
            arguments, index = use
            body = self._substituted(macro, arguments, token, tokens[index - 1], hidden)
            self._tokens_made += len(body) + 1
            self._run.step(token.where)
            if self._tokens_made > MOST_TOKENS:
                raise LimitError(f"its macros make more than {MOST_TOKENS:,} tokens")
            result += self.expand(body, hidden | {token.spelling})
        return result

    def _substituted(
        self, macro: Macro, arguments: list[list[Token]], first: Token, last: Token, hidden: frozenset[str]
    ) -> list[Token]:
        given = _by_parameter(macro.parameters or (), arguments, first)
        definition = None
        if macro.parameters is None and macro.body:
            definition = macro.body[0].file.where(macro.body[0].start, macro.body[-1].end)
        end = max(first.end, last.end) if last.file is first.file else first.end
        spellings = ["", *(token.spelling for token in macro.body), ""]
        result: list[Token] = []
        for token, before, after in zip(macro.body, spellings, spellings[2:], strict=False):
            at_use = replace(token, file=first.file, start=first.start, end=end, definition=definition)
            if token.spelling == "##" or (token.spelling == "#" and after in given):
                continue
            if token.spelling not in given:
                tokens = [at_use]
            elif before == "#":
                tokens = [replace(at_use, spelling='""', string=joined(_as_written(given[token.spelling])))]
            elif "##" in (before, after):
                tokens = given[token.spelling]
            else:
                tokens = self.expand(given[token.spelling], hidden)
            if before == "##" and result and tokens and result[-1].spelling != ",":
                result[-1] = replace(result[-1], spelling=result[-1].spelling + tokens[0].spelling)
                tokens = tokens[1:]
            result += tokens
        return result


def _arguments_at(tokens: Sequence[Token], start: int) -> tuple[list[list[Token]], int] | None:
    """The arguments in the brackets that open at `start`, and the index after them; None if there are none."""
    if start >= len(tokens) or tokens[start].spelling != "(":
        return None
    arguments: list[list[Token]] = [[]]
    depth = 0
    for index in range(start + 1, len(tokens)):
        spelling = tokens[index].spelling
        if depth == 0 and spelling == ")":
            return arguments, index + 1
        if depth == 0 and spelling == ",":
            arguments.append([])
        else:
            depth += {"(": 1, ")": -1}.get(spelling, 0)
            arguments[-1].append(tokens[index])
    return None


def _by_parameter(parameters: Sequence[str], arguments: list[list[Token]], use: Token) -> dict[str, list[Token]]:
    given: dict[str, list[Token]] = {name: [] for name in parameters}
    for index, argument in enumerate(arguments if parameters else []):
        name = parameters[min(index, len(parameters) - 1)]
        if index >= len(parameters):
            given[name].append(replace(use, spelling=",", file=argument[0].file if argument else use.file))
        given[name] += argument
    return given


def _as_written(tokens: Sequence[Token]) -> list[str]:
    """The parts of the string that # makes."""
    parts: list[str] = []
    for token in tokens:
        if token.follows_space and parts:
            parts.append(" ")
        written = text_in(token.file, token.start, token.end)
        parts.append(written if written == token.spelling or token.string is not None else token.spelling)
    return parts
