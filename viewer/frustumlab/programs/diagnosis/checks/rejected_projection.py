"""A glFrustum, glOrtho or gluPerspective whose numbers are refused, so that it does nothing at all."""

from collections.abc import Iterator

from frustumlab.programs.diagnosis.blame.arguments import impossible_arguments
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading


def check(reading: Reading) -> Iterator[Fault]:
    for error in reading.run.recording.errors:
        if error.matrix is None or _succeeds_too(reading, error.where.label):
            continue
        if found := impossible_arguments(reading, error.matrix):
            message = f"{found.message} {error.call} then does nothing, and the matrix stays as it was."
            yield Fault(found.code, message, found.where, found.edits, reading.draws)


def _succeeds_too(reading: Reading, place: str) -> bool:
    """Whether the same call later makes the projection in use, as it does once a window has its size."""
    return any(link.record.role == "projection" and link.where.label == place for _, link in reading.links)
