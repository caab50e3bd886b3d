"""Kotlin's expressions, against the values that its documentation gives them, and text that is not quite Kotlin."""

from contextlib import suppress

import pytest

from frustumlab.programs.source.files import ProgramFiles, SourceFile
from frustumlab.programs.source.follow import follow_program
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.kotlin.front_end import Kotlin
from frustumlab.programs.source.limits import ProgramEnded
from frustumlab.programs.source.runs import RunOptions
from java_programs import unchecked


def run_of(text):
    run = Interpreter(ProgramFiles((SourceFile("Main.kt", text.encode()),)), RunOptions(), Kotlin)
    with suppress(ProgramEnded):
        run.language.follow()
    return run


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("val r = 800 / 600 + -7 / 2", -2),
        ("val r = 3 / 2.toFloat() + 2.9f.toInt()", 3.5),
        ("val a = floatArrayOf(1f, 2f)\nval r = 2f * -a[1] + a.size", -2),
        ("val r = -2f.pow(2) - 1", -5),
        ("val r = 1 shl 1 + 1 or 1", 5),
        ("val l = listOf(1)\nval r = !l.isEmpty() && 2 in 1..2 && 2 !in 1 until 2", True),
        ("var r = 0\nfor (i in 10 downTo 1 step 3) r += i", 22),
        (
            "var r = 0\nouter@ for (i in 0..<3) {\nfor (j in 0..2) {\nif (j > i) continue@outer\n"
            "if (i == 2) break@outer\nr++\n}\n}",
            3,
        ),
        ("var r = 0\ndo {\nr++\nif (r == 3) break\n} while (true)", 3),
        ("var r = 0\nintArrayOf(1, 2, 3).forEach {\nif (it == 2) return@forEach\nr += it\n}", 4),
        ("fun f(): Int {\nrepeat(5) { if (it == 3) return it }\nreturn 0\n}\nval r = f()", 3),
        ("val r = when (7) {\n1, 2 -> 1\nin 5..9 -> 2\nelse -> 3\n}", 2),
        ("val r = when {\n1 > 2 -> 1\nelse -> if (true) { 4 } else 5\n}", 4),
        ('val n = 2\nval r = "a$n.b${n + 1}\\$n"', "a2.b3$n"),
        ('val n = 2\nval r = """\n    a$n\\n\n      b\n    """.trimIndent()', "a2\\n\n  b"),
        ("val a: FloatArray? = null\nval r = a?.size ?: a?.let { 1 } ?: 5", 5),
        ("fun f(a: Int, b: Int = a * 2, c: Int = 1) = a + b + c\nval r = f(1, c = 10)", 13),
        ("fun f(vararg v: Int) = v.sum()\nval r = f(1, *intArrayOf(2, 3))", 6),
        ("val f: (Int) -> Int = { it * 2 }\nfun g(n: Int) = n + 1\nval r = listOf(f(2)).map(::g)[0]", 5),
        ("class A(var n: Int) {\ninit { n++ }\nval m = n * 2\n}\nval r = with(A(1)) { n + m }", 6),
        ("class A {\nvar n = 1\n}\nval r = A().apply { n = 2 }.also { it.n *= 3 }.run { n + 1 }", 7),
        ("class A {\nvar n = 1\nset(v) { field = v * 2 }\nval m get() = n + 1\n}\nval r = A().apply { n = 2 }.m", 5),
        ("var n = 0\nclass A {\nval a by lazy { ++n }\nval b by lazy { n += 10 }\n}\nval r = A().run { a + a }", 2),
        ("class A { companion object { fun of() = N; const val N = 3 } }\nval r = A.of()", 3),
        (
            "open class A(val n: Int) { open fun f() = n }\nclass B : A(2) { override fun f() = super.f() + 1 }\n"
            "val r = B().f()",
            3,
        ),
        ("class A(val n: Int) {\nconstructor() : this(4)\n}\nval r = A().n", 4),
        (
            "data class V(val x: Int, val y: Int) {\noperator fun minus(o: V) = V(x - o.x, y - o.y)\n}\n"
            "val (a, r) = V(1, 5) - V(1, 2)",
            3,
        ),
        (
            "class M {\nval v = IntArray(4)\noperator fun get(r: Int, c: Int) = v[r + 2 * c]\n"
            "operator fun set(r: Int, c: Int, n: Int) { v[r + 2 * c] = n }\n}\nval m = M()\nm[1, 1] = 7\n"
            "val r = m[1, 1]",
            7,
        ),
        ("fun Int.twice() = this * 2\nval r = 4.twice()", 8),
        ("class A {\nlateinit var a: IntArray\nfun f() = ::a.isInitialized\n}\nval r = A().f()", False),
        ('val m = mutableMapOf("a" to 1)\nm["b"] = 2\nval r = m["a"]!! + m["b"]!! + m.size', 5),
        ("var r = 0\nmapOf(1 to 2, 3 to 4).forEach { (a, b) -> r += a * b }", 14),
        ("val r = IntArray(size = 3) { it * 2 }[2] + IntArray(size = 2).size", 6),
        ("val r = (floatArrayOf(1f) + floatArrayOf(2f, 3f)).copyOfRange(1, 3).last()", 3),
        ("import java.lang.Math as M\nval r = try { M.max(1, 2) } catch (e: Exception) { 0 } finally { }", 2),
        ("interface I { fun f(): Int }\nval o = object : I { override fun f() = 2 }\nval r = o.f()", 2),
    ],
)
def test_a_value(text, expected):
    run = run_of(text)
    assert unchecked(run) == []
    assert run.globals.value("r", run) == expected


@pytest.mark.parametrize("line", ["...", "…", "val x = = 3", "and so on, as before", 'val s = "open', "a.b(]"])
def test_a_syntax_error_costs_its_line(line):
    run = run_of(f"class A {{\nfun f(): Int {{\nval a = 1\n{line}\nreturn a + 1\n}}\n}}\nval r = A().f()")
    assert [number for number, _ in unchecked(run)] == [4]
    assert run.globals.value("r", run) == 2


def test_a_class_that_is_cut_off_is_read_to_where_it_ends():
    run = run_of("val r = A.f()\nobject A {\nfun f(): Int {\nreturn 2")
    assert run.globals.value("r", run) == 2


def test_classes_are_found_in_kotlin_and_java_files_beside_it(tmp_path):
    (tmp_path / "Main.kt").write_text("fun main() {\n    glViewport(0, 0, Wide().width, Tall.height())\n}")
    (tmp_path / "Wide.kt").write_text("class Wide(val width: Int = 30)")
    (tmp_path / "Tall.java").write_text("class Tall { static int height() { return 20; } }")
    run = follow_program(ProgramFiles.from_paths([tmp_path / "Main.kt"]), RunOptions())
    assert len(run.files) == 3
    assert unchecked(run) == []
