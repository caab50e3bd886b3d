"""Follows a program from its source."""

from pathlib import Path
from pkgutil import resolve_name

from frustumlab.common.errors import InputError
from frustumlab.geometry.linalg import allow_nan
from frustumlab.programs.source.files import ProgramFiles
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.languages.registry import LANGUAGES, language_of_suffix
from frustumlab.programs.source.languages.signs import language_of_text
from frustumlab.programs.source.limits import LimitError, ProgramEnded
from frustumlab.programs.source.nodes.base import Breaking, Continuing, Returning
from frustumlab.programs.source.runs import ProgramRun, RunOptions


@allow_nan
def follow_program(files: ProgramFiles, options: RunOptions) -> ProgramRun:
    """What the program would make GL do. Past a limit, what it did until then, with a remark that names the line."""
    if not files.main.data.strip():
        raise InputError(f"{files.main.name} is empty.")
    named_language = options.language or language_of_suffix(Path(files.main.name).suffix)
    language = named_language or language_of_text(files.main.data.decode(errors="replace"))
    run = Interpreter(files, options, front_end_of(language))
    follow_to_end(run)
    if named_language is None and run.is_fragment:
        run.assume(f"The text is taken to be in {language.title()}.", files.main.where(0, 0), "flow")
    return ProgramRun(
        run.machine.recording(),
        run.log,
        tuple(run.remarks),
        run.files_read,
        language,
        run.is_fragment,
        run.definitions,
        tuple(run.discarded_results.values()),
        tuple(run.lone_matrices),
        tuple(run.stale_projections.values()),
        slips=tuple(run.slips),
        undeclared_names=run.undeclared_names,
        missing_files=run.missing_files,
    )


def front_end_of(language: str) -> type[Language]:
    """Imports it, and with it its grammar."""
    front_end: type[Language] = resolve_name(f"frustumlab.programs.source.languages.{LANGUAGES[language].front_end}")
    return front_end


def follow_to_end(run: Interpreter) -> None:
    """Follows the program until it ends, or else says where reading stopped."""
    try:
        run.language.follow()
    except ProgramEnded:
        pass
    except (Returning, Breaking, Continuing):
        run.leave_unchecked("Reading stopped here: this leaves a function or a loop that is not there.", run.where)
    except LimitError as error:
        run.leave_unchecked(f"Reading stopped here: {error}.", run.where)
    except RecursionError:
        run.leave_unchecked("Reading stopped here: the program is nested too deeply.", run.where)
