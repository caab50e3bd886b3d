"""A lesson after some of its steps: its scene, its program's text, and what is marked."""

from collections.abc import Sequence
from dataclasses import replace

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import counted
from frustumlab.editing.keys import after_steps
from frustumlab.figures.marks import Marks
from frustumlab.formats.sources import Opened
from frustumlab.geometry import linalg
from frustumlab.geometry.image_size import Size
from frustumlab.records.fields import FieldError
from frustumlab.scene.steps import Step


def at_step(opened: Opened, count: int, size: Size) -> Opened:
    """The lesson, as it was opened, once its first `count` steps have been applied."""
    lesson = opened.scene
    if not 0 <= count <= len(lesson.steps):
        if not lesson.steps:
            raise InputError("--step needs a lesson as SOURCE, and this has no steps.")
        raise InputError(f"--step: expected 0 to {len(lesson.steps)}, as it has {counted(len(lesson.steps), 'step')}.")
    steps = lesson.steps[:count]
    if opened.program is None:
        program_after_steps("", steps)  # refuses a step that edits one
        return replace(opened, scene=after_steps(lesson, count, size), step=count, before_steps=opened)

    from frustumlab.programs.diagnosis.reading import read_program
    from frustumlab.programs.source.files import ProgramFiles

    request = opened.program.request
    file = request.files.main
    text = program_after_steps(file.data.decode(), steps)
    keys = dict(request.scene_keys)
    for step in steps:
        keys |= step.set
    reading = read_program(replace(request, files=ProgramFiles((replace(file, data=text.encode()),)), scene_keys=keys))
    return replace(opened, scene=reading.scene, program=reading, step=count, before_steps=opened)


def program_after_steps(text: str, steps: Sequence[Step]) -> str:
    for index, step in enumerate(steps):
        if not step.old_text:
            continue
        if not text:
            raise FieldError(f"steps.{index}.old_text", "there is no program to edit.")
        if (found := text.count(step.old_text)) != 1:
            raise FieldError(f"steps.{index}.old_text", f"the program holds it {found} times, and must hold it once.")
        text = text.replace(step.old_text, step.new_text)
    return text


def step_marks(opened: Opened) -> Marks:
    """The dot on the vertex that the step which was reached traces."""
    scene = opened.scene
    vertex = scene.steps[opened.step - 1].vertex if opened.step else None
    if vertex is None or not scene.objects:
        return Marks()
    return Marks(point=linalg.as_vector(linalg.project(scene.objects[0].model_matrix(opened.time), vertex), 9))
