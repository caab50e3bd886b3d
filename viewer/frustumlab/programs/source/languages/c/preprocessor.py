"""Directives: a program's files as one run of tokens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.c.macros import Macros
from frustumlab.programs.source.languages.c.tokens import Token, tokens_of

# What the system's headers would define. GL's types are macros so that the parser knows `(GLfloat) -1` for a cast.
_BUILT_IN = {
    "float": "GLfloat GLclampf",
    "double": "GLdouble GLclampd",
    "int": "GLint GLsizei GLfixed Sint32",
    "uint32_t": "GLuint GLenum GLbitfield GLhandleARB Uint32 uint",
    "int16_t": "GLshort Sint16",
    "uint16_t": "GLushort Uint16",
    "char": "GLchar GLbyte GLcharARB",
    "uint8_t": "GLubyte GLboolean Uint8",
    "int64_t": "GLsizeiptr GLintptr GLint64 Uint64",
    "void": "GLvoid",
    "": "APIENTRY GLAPIENTRY GLUTCALLBACK GLFWCALL CALLBACK WINAPI XM_CALLCONV __restrict restrict Q_OBJECT"
    " Q_DECL_OVERRIDE",
    "1": "__linux__ __unix__ __GNUC__",
}
_IMPLEMENTATION_SUFFIXES = (".cpp", ".cc", ".cxx", ".c")


@dataclass
class _Conditional:
    is_active: bool
    has_been_active: bool


class Preprocessor:
    """Each file is read once, as if it had an include guard. A local header brings its source file along."""

    def __init__(self, run: Interpreter, is_true: Callable[[list[Token]], bool], macros: Sequence[str] = ()) -> None:
        self.macros = Macros(run)
        self.included: list[str] = []  # every header's name, as it was written
        self._run = run
        self._is_true = is_true
        self._read: set[str] = set()
        self._pending: list[SourceFile] = []
        lines = [f"{name} {body}" for body, names in _BUILT_IN.items() for name in names.split()]
        if not run.files.main.name.lower().endswith(".c"):
            lines.append("__cplusplus 201703")
        numbers = {name: value for name, value in run.options.lets.items() if isinstance(value, int | float)}
        lines += [f"{name} {value}" for name, value in numbers.items() if name.isupper() and name.isidentifier()]
        for line in [*lines, *macros]:
            self.macros.define(tokens_of(SourceFile("", line.encode())))

    def tokens_of_program(self, files: Sequence[SourceFile]) -> list[Token]:
        self._pending = list(files)
        tokens: list[Token] = []
        while self._pending:
            tokens += self._tokens_of_file(self._pending.pop(0))
        return tokens

    def _tokens_of_file(self, file: SourceFile) -> list[Token]:
        if file.name in self._read:
            return []
        self._read.add(file.name)
        result: list[Token] = []
        plain: list[Token] = []  # since the last directive, as a macro's arguments may span lines
        conditionals: list[_Conditional] = []
        for line in _lines(tokens_of(file)):
            is_active = all(conditional.is_active for conditional in conditionals)
            if line[0].spelling != "#":
                plain += line if is_active else []
                continue
            self._run.step(line[0].where)
            result += self.macros.expand(plain)
            plain = []
            directive = line[1].spelling if len(line) > 1 else ""
            if directive in ("if", "ifdef", "ifndef", "elif", "else", "endif"):
                self._branch(directive, line, conditionals, is_active)
            elif is_active and len(line) > 2:
                result += self._obey(directive, line[2:], file)
        return result + self.macros.expand(plain)

    def _branch(self, directive: str, line: list[Token], conditionals: list[_Conditional], is_active: bool) -> None:
        if directive.startswith("if"):
            conditionals.append(_Conditional(False, not is_active))
        if not conditionals:
            self._run.leave_unchecked(f"This #{directive} has no #if.", line[0].where)
        elif directive == "endif":
            conditionals.pop()
        else:
            conditional = conditionals[-1]
            conditional.is_active = not conditional.has_been_active and self._holds(directive, line[2:])
            conditional.has_been_active = conditional.has_been_active or conditional.is_active

    def _holds(self, directive: str, tokens: list[Token]) -> bool:
        if directive == "else":
            return True
        if directive in ("ifdef", "ifndef"):
            return (bool(tokens) and tokens[0].spelling in self.macros.by_name) == (directive == "ifdef")
        resolved = []
        is_after_defined = False
        for token in tokens:
            if token.spelling == "defined":
                is_after_defined = True
            elif is_after_defined and token.is_name:
                resolved.append(replace(token, spelling=str(int(token.spelling in self.macros.by_name))))
                is_after_defined = False
            else:
                resolved.append(token)
        expanded = self.macros.expand(resolved)
        return self._is_true([replace(token, spelling="0") if token.is_name else token for token in expanded])

    def _obey(self, directive: str, tokens: list[Token], file: SourceFile) -> list[Token]:
        if directive == "define":
            self.macros.define(tokens)
        elif directive == "undef":
            self.macros.by_name.pop(tokens[0].spelling, None)
        elif directive == "include":
            return self._include(tokens, file)
        elif directive == "pragma" and tokens[0].spelling == "pack":
            self._run.leave_unchecked("#pragma pack is not followed.", tokens[0].where, "geometry")
        return []

    def _include(self, tokens: list[Token], file: SourceFile) -> list[Token]:
        name = tokens[0].string or "".join(token.spelling for token in tokens[1:-1])
        self.included.append(name)
        if _is_known_library(name):
            return []
        run, is_own = self._run, tokens[0].string is not None
        header = run.read_file(name, file.name) or run.read_file(f"include/{name}")
        if header is None and is_own:
            header = self._anywhere_in_project(name)
        if header is None:
            if is_own:
                run.missing_files.setdefault(name, tokens[0].where)
            return []
        stem = name.removesuffix(PurePosixPath(name).suffix)
        for path in (stem + suffix for suffix in _IMPLEMENTATION_SUFFIXES):
            source = run.read_file(path, file.name) or run.read_file(f"src/{path}")
            if source := source or self._anywhere_in_project(PurePosixPath(path).name):
                self._pending.append(source)
        return self._tokens_of_file(header)

    def _anywhere_in_project(self, ending: str) -> SourceFile | None:
        """The build's include paths and list of sources are not read, so a file is taken if no other has its name."""
        path = self._run.files.path_in_project(ending)
        return self._run.read_file(path) if path else None


def _is_known_library(header: str) -> bool:
    """Whether it is a library that is followed by its names, even if the program has a copy of it."""
    parts = header.lower().replace("\\", "/").split("/")
    prefixes = (
        "glm",
        "glad",
        "glfw",
        "glew",
        "gl3w",
        "freeglut",
        "sdl",
        "stb_",
        "imgui",
        "khr",
        "directx",
        "simplemath",
    )
    return any(part in ("gl", "gles2", "gles3", "glut.h") or part.startswith(prefixes) for part in parts)


def _lines(tokens: list[Token]) -> list[list[Token]]:
    lines: list[list[Token]] = []
    for token in tokens:
        if token.starts_line:
            lines.append([])
        lines[-1].append(token)
    return lines
