"""Following Java text, and looking at its variables afterwards."""

from contextlib import suppress

import numpy as np

from frustumlab.programs.source.files import ProgramFiles, SourceFile
from frustumlab.programs.source.follow import follow_program
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.java.front_end import Java
from frustumlab.programs.source.limits import ProgramEnded
from frustumlab.programs.source.runs import RunOptions


def files_of(text):
    return ProgramFiles((SourceFile("Main.java", text.encode()),))


def follow_java(text):
    return follow_program(files_of(text), RunOptions())


def unchecked(run):
    """The line and text of each thing that the interpreter did not follow."""
    return [(remark.where.line, remark.text) for remark in run.remarks if remark.status == "unchecked"]


def interpreter_after(text):
    run = Interpreter(files_of(text), RunOptions(), Java)
    with suppress(ProgramEnded), np.errstate(all="ignore"):
        run.language.follow()
    assert unchecked(run) == []
    return run


def numbers_after(statements, name):
    """The numbers in a variable, in the order of memory."""
    run = interpreter_after(statements)
    return np.array(run.globals.value(name, run).cells(64).values)
