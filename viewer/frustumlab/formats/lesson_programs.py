"""Reads the program that a lesson holds as text. The lesson's other keys are set on the scene that it gives."""

from frustumlab.common.errors import suggestion
from frustumlab.formats.programs import STANDARD_INPUT
from frustumlab.geometry.image_size import Size
from frustumlab.programs.diagnosis.reading import Reading, ReadingRequest, read_program
from frustumlab.programs.source.files import MOST_SOURCE_BYTES, ProgramFiles, SourceFile
from frustumlab.programs.source.languages.registry import LANGUAGE_NAMES
from frustumlab.programs.source.runs import RunOptions
from frustumlab.records.fields import FieldError
from frustumlab.records.keys import differences
from frustumlab.scene.scene import Scene


def read_lesson_program(lesson: Scene, size: Size, seconds: float) -> Reading:
    language, text = lesson.language.lower(), lesson.program.encode()
    if language not in LANGUAGE_NAMES:
        raise FieldError("language", f'"{language[:40]}" is unknown. {suggestion(language, LANGUAGE_NAMES)}')
    if len(text) > MOST_SOURCE_BYTES:
        raise FieldError("program", f"it is larger than {MOST_SOURCE_BYTES >> 20} MB, the limit for a source file.")
    blank = Scene()
    own_keys = differences(blank, lesson.replace(program=blank.program, language=blank.language))
    files = ProgramFiles((SourceFile(STANDARD_INPUT, text),))
    return read_program(ReadingRequest(files, RunOptions(language, size, seconds), scene_keys=own_keys))
