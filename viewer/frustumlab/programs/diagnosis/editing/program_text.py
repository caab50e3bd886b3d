"""Looks into a program's text around places that a run has named: arguments, factors and statements.

It goes by brackets and punctuation, which the languages share.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from frustumlab.programs.diagnosis.editing.edits import BYTE_TEXT, Changes, replaced, together
from frustumlab.programs.origins import NOWHERE, Where
from frustumlab.programs.source.runs import ProgramRun

_MOST_DEFINITIONS = 8
_LONE_RETURN = re.compile(r"\r(?!\n)")  # it ends a line too, but patterns know only the line feed
_COMMENT_LINE = re.compile(r"\s*(//|#|/?\*)")
_OPENS_BODY_WITHOUT_BRACES = re.compile(r"(\b(if|for|while)\s*\(.*\)|\belse)\s*$")


class ProgramText:
    def __init__(self, run: ProgramRun) -> None:
        self._run = run
        self._texts = {name: _LONE_RETURN.sub("\n", file.data.decode(BYTE_TEXT)) for name, file in run.files.items()}
        self.language = "javascript" if run.language == "typescript" else run.language  # new text has no types
        self.statement_end = "" if run.language in ("python", "kotlin") else ";"

    def __getitem__(self, where: Where | None) -> str:
        """The text there; empty if the place has no range."""
        if where is None or where.file not in self._texts or where.start is None:
            return ""
        return self._texts[where.file][where.start : where.end]

    def shown(self, where: Where | None) -> str:
        """The text there, on one line and short enough for a message."""
        text = " ".join(self[where].encode(BYTE_TEXT).decode(errors="replace").split())
        return text if len(text) <= 70 else f"{text[:67]}..."

    def part(self, where: Where, start: int, end: int) -> Where:
        """A range that is counted from the start of this one, and may reach outside it."""
        if where.file not in self._texts or where.start is None:
            return NOWHERE
        return self._run.files[where.file].where(where.start + start, where.start + end)

    def search(self, pattern: str, where: Where | None, group: int = 0) -> Where | None:
        match = re.search(pattern, self[where])
        return self.part(where, *match.span(group)) if where and match else None

    def find_all(self, pattern: str, group: int = 0) -> Iterator[Where]:
        """The matches in all files, but for those on lines that begin as a comment."""
        for name, text in self._texts.items():
            for match in re.finditer(pattern, text):
                line_start = text.rfind("\n", 0, match.start()) + 1
                if not _COMMENT_LINE.match(text, line_start):
                    yield self._run.files[name].where(*match.span(group))

    def find(self, pattern: str, group: int = 0) -> Where | None:
        return next(self.find_all(pattern, group), None)

    def definitions(self, where: Where) -> list[Where]:
        """The place itself, the text that gave the variable there its value, and so on."""
        places = [where]
        while places[-1] in self._run.definitions and len(places) < _MOST_DEFINITIONS:
            places.append(self._run.definitions[places[-1]])
        return places

    def definition(self, where: Where) -> Where:
        return self.definitions(where)[-1]

    def split(self, where: Where, separators: str) -> list[Where]:
        """The parts between those of the separators that are in no brackets, without the space around them."""
        text, depth, cuts = self[where], 0, [-1]
        for index, character in enumerate(text):
            depth += (character in "([{") - (character in ")]}")
            if not depth and character in separators:
                cuts.append(index)
        pieces = [(cut + 1, text[cut + 1 : end]) for cut, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]
        return [
            self.part(where, start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip()))
            for start, piece in pieces
            if piece.strip()
        ]

    def arguments(self, call: Where) -> list[Where]:
        """Those of the call that the text ends with."""
        text, depth = self[call].rstrip("; \t"), 0
        if text.endswith(")"):
            for index in reversed(range(len(text))):
                depth += (text[index] == ")") - (text[index] == "(")
                if not depth:
                    return self.split(self.part(call, index + 1, len(text) - 1), ",")
        return []

    def lines(self, where: Where) -> Where:
        """The whole lines of a place, without the last line ending."""
        if where.file not in self._texts or where.start is None or where.end is None:
            return NOWHERE
        text = self._texts[where.file]
        start = text.rfind("\n", 0, where.start) + 1
        ending = re.compile(r"[\r\n]|\Z").search(text, max(where.end - 1, where.start))
        assert ending
        return self._run.files[where.file].where(start, ending.start())

    def statement(self, where: Where) -> Where:
        """The statement that holds a place, with its semicolon, as far as it is on the same lines."""
        lines = self.lines(where)
        if lines.start is None or where.start is None or where.end is None:
            return NOWHERE
        text = self[lines]
        before, after = text[: where.start - lines.start], text[where.end - lines.start :]
        start = re.search(r"[^;{}\s][^;{}]*$|$", before)
        end = re.match(r"(?:(?!//|/\*|#)[^;}])*;?", "" if self[where].endswith(";") else after)
        assert start
        assert end
        return self.part(lines, start.start(), len(text) - len(after) + len(end[0].rstrip()))

    def rest_of_block(self, where: Where) -> list[Where]:
        """The later lines that have code, up to the first that is indented less than the place's own."""
        indent = _indent(self[self.lines(where)])
        return list(takewhile(lambda line: _indent(self[line]) >= indent, self._lines_after(where)))

    def last_line_under(self, head: Where) -> Where | None:
        """The last line of a function's body; None if that belongs to a block inside the body."""
        first = next((line for line in self._lines_after(head) if self[line].strip() != "{"), None)
        if first is None:
            return None
        last = [first, *self.rest_of_block(first)][-1]
        return self.search(r"\S", last) if _indent(self[last]) == _indent(self[first]) else None

    def _lines_after(self, where: Where) -> Iterator[Where]:
        line = self.lines(where)
        if line.file is None or line.end is None:
            return
        for match in re.compile(r"[^\r\n]+").finditer(self._texts[line.file], line.end):
            if match[0].strip() and not _COMMENT_LINE.match(match[0]):
                yield self._run.files[line.file].where(*match.span())

    def swapped(self, one: Where, other: Where) -> Changes:
        if not self[one] or not self[other] or self[one] == self[other]:
            return ()
        return replaced(one, self[other]) + replaced(other, self[one])

    def substituted(self, where: Where | None, pattern: str, replacement: str) -> Changes:
        text, count = re.subn(pattern, replacement, self[where], count=1)
        return replaced(where, text) if count else ()

    def inserted_before(self, where: Where | None, *calls: str) -> Changes:
        """New statements before the one that holds a place."""
        statement = self.statement(where or NOWHERE)
        if not self[statement] or not all(calls) or self._is_body_without_braces(statement):
            return ()
        gap = self._gap(statement)
        return replaced(replace(statement, end=statement.start), "".join(self._ended(call) + gap for call in calls))

    def line_inserted_before(self, where: Where, call: str) -> Changes:
        """A new statement before the line of a place, which may be the head of a loop."""
        start = self.search(r"\S", self.lines(where))
        if start is None or not call:
            return ()
        line = replace(start, end=self.lines(where).end)
        return replaced(replace(start, end=start.start), self._ended(call) + self._gap(line))

    def inserted_after(self, where: Where | None, *calls: str) -> Changes:
        """New statements after the one that holds a place, and after its comment."""
        statement = self.statement(where or NOWHERE)
        if not self[statement] or not all(calls) or self._is_body_without_braces(statement):
            return ()
        gap = self._gap(statement)
        end = self.lines(statement).end if self._is_alone_on_its_lines(statement) else statement.end
        text = "".join(gap + self._ended(call) for call in calls)
        return replaced(replace(statement, start=end, end=end), text)

    def removed(self, where: Where | None) -> Changes:
        """Takes out the statement that holds a place, and its line unless there is more on it."""
        statement = self.statement(where or NOWHERE)
        if not self[statement] or self._is_body_without_braces(statement):
            return ()
        lines = self.lines(statement)
        if self[lines].strip() != self[statement]:
            return replaced(statement, "")
        length = len(self[lines])
        ending = 2 if self[self.part(lines, length, length + 2)] == "\r\n" else 1
        return replaced(self.part(lines, 0, length + ending), "")

    def moved_before(self, moved: Where, where: Where) -> Changes:
        return together([self.inserted_before(where, self[self.statement(moved)]), self.removed(moved)])

    def _ended(self, call: str) -> str:
        return call.removesuffix(";") + self.statement_end

    def _gap(self, statement: Where) -> str:
        """What goes between this statement and a new one beside it."""
        if not self._is_alone_on_its_lines(statement):
            return " " if self.statement_end else "; "
        assert statement.file
        line = self[self.lines(statement)]
        ending = re.search(rb"\r\n|\n|\r", self._run.files[statement.file].data)
        return (ending[0].decode() if ending else "\n") + leading_space(line)

    def _is_alone_on_its_lines(self, statement: Where) -> bool:
        before, _, after = self[self.lines(statement)].partition(self[statement])
        return not before.strip() and (not after.strip() or bool(_COMMENT_LINE.match(after)))

    def _is_body_without_braces(self, statement: Where) -> bool:
        """Whether it is all that an `if` or a loop governs, so that a neighbour would change what the program means."""
        if re.match(r"(if|else|for|while|return)\b", self[statement]):
            return not self[statement].startswith("return")
        assert statement.file
        before = self._texts[statement.file][: statement.start].rstrip()
        return bool(self.statement_end and _OPENS_BODY_WITHOUT_BRACES.search(before.rpartition("\n")[2]))


def leading_space(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _indent(line: str) -> int:
    return len(leading_space(line).expandtabs(4))
