"""TypeScript's own constructs, against the values of the JavaScript that they compile to."""

from contextlib import suppress

import pytest

from frustumlab.programs.source.files import ProgramFiles, SourceFile
from frustumlab.programs.source.follow import follow_program
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.javascript.front_end import TypeScript
from frustumlab.programs.source.limits import ProgramEnded
from frustumlab.programs.source.runs import RunOptions
from java_programs import unchecked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("const a = 2, b = 3; const r = 1 + a! * b! - (<number>a as any satisfies number)", 5),
        ("enum E { A, B = 1 << 2, C, D = B | C }\nconst r = E.A + E.C + E.D + E[4]", "10B"),
        ("export enum E { A = 'a' }\nconst r = E.A", "a"),
        ("namespace N { export const a = 2; export function f() { return a } }\nconst r = N.f()", 2),
        ("export namespace N { export const a = 2 }\nconst r = N.a", 2),
        (
            "function f(a: string): 1;\nfunction f<T>(this: void, a?: T, b: number = 2, ...c: T[]) { return b }\n"
            "const r = f()",
            2,
        ),
        (
            "class A { constructor(private a: number, readonly b = 2) {} c = 3 }\n"
            "const o = new A(1), r = o.a + o.b + o.c",
            6,
        ),
        ("class A { constructor(private a: number) {} b = this.a * 2 }\nconst r = new A(2).b", 4),
        (
            "class A<T> { n = 1 }\n"
            "class B extends A<string> { declare n: number; constructor(public m: number) { super() } }\n"
            "const r = new B(2).m + new B(2).n",
            3,
        ),
        ("const f = <T,>(a: T): a is T => true; const o: { g?: () => 1 } = {}; const r = o.g?.() ?? f(1)", True),
        ("declare global { interface Window { a: 1 } }\nlet r!: number\nfor (let i: number = 0; i < 3; i++) r = i", 2),
        ("const f = async <T>(a: T) => a; const r = 1 + await f<number>(1)", 2),
    ],
)
def test_a_value(text, expected):
    run = Interpreter(ProgramFiles((SourceFile("main.ts", text.encode()),)), RunOptions(), TypeScript)
    with suppress(ProgramEnded):
        run.language.follow()
    assert unchecked(run) == []
    assert run.globals.value("r", run) == expected


def test_a_page_finds_its_modules_without_their_suffixes(tmp_path):
    (tmp_path / "index.html").write_text('<canvas></canvas><script type="module" src="/main.ts"></script>')
    (tmp_path / "main.ts").write_text("import { a } from './a'; import { b } from './b.js'; a<1>(b as 1);")
    (tmp_path / "a.tsx").write_text("export function a<T>(n: T) {}\nconst view = false && <div />;")
    (tmp_path / "b.ts").write_text("export const b: number = 1;")
    run = follow_program(ProgramFiles.from_paths([tmp_path / "index.html"]), RunOptions())
    assert len(run.files) == 4
    assert unchecked(run) == []
