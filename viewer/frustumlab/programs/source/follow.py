"""Follows a program from its source."""

from pathlib import Path
from pkgutil import resolve_name

from frustumlab.common.errors import InputError
from frustumlab.geometry.linalg import allow_nan
from frustumlab.programs.source.files import ProgramFiles
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.registry import LANGUAGE_NAMES, LANGUAGES, language_of_suffix
from frustumlab.programs.source.limits import LimitError, ProgramEnded
from frustumlab.programs.source.nodes.base import Breaking, Continuing, Returning
from frustumlab.programs.source.runs import ProgramRun, RunOptions


@allow_nan
def follow_program(files: ProgramFiles, options: RunOptions) -> ProgramRun:
    """What the program would make GL do. Past a limit, what it did until then, with a remark that names the line."""
    language = options.language or language_of_suffix(Path(files.main.name).suffix)
    if language not in LANGUAGES:
        raise InputError(f"{files.main.name} is in none of the languages that are read: {', '.join(LANGUAGE_NAMES)}.")
    if not files.main.data.strip():
        raise InputError(f"{files.main.name} is empty.")
    front_end = resolve_name(f"frustumlab.programs.source.languages.{LANGUAGES[language].front_end}")
    run = Interpreter(files, options, front_end)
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
        undeclared_names=run.undeclared_names,
    )
