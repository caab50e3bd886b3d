"""Following programs that a test writes."""

from frustumlab.programs.source.files import ProgramFiles, SourceFile
from frustumlab.programs.source.follow import follow_program
from frustumlab.programs.source.runs import RunOptions

# The interpreter has no output, so a program reports a number by sending it to GL as a clear value.
REPORT_TO_GL = "#define report(x) (glClearColor((double)(x), 0, 0, 0), glClear(GL_COLOR_BUFFER_BIT))\n"


def follow_text(text, name="main.cpp", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return follow_program(ProgramFiles((SourceFile(name, data),)), RunOptions(**options))


def doubts(run):
    """The line and text of all that was assumed or left unchecked."""
    remarks = [*run.remarks, *run.recording.remarks]
    return [(remark.where.line, remark.text) for remark in remarks if remark.status != "read"]
