"""Positions and indices that GL is told to read otherwise than they were stored."""

import pytest

from sample_programs import assert_named_and_mended, changed_copy, report_on

GLM, HUD, NUMPY = "glfw_cubes.cpp", "glfw_hud.cpp", "glfw_numpy.py"
POSITIONS = "0, 3, GL_FLOAT, GL_FALSE, 6 * sizeof(float)"

# The sample, a text on the line that must be named, and the old and new text.
MISTAKES = {
    "numpy's default type": (NUMPY, "AttribPointer", "np.array(rows, dtype=np.float32)", "np.array(rows)"),
    "doubles": (GLM, "AttribPointer(0", "float vertices", "double vertices"),
    "indices read too narrow": (GLM, "glDrawElements", "36, GL_UNSIGNED_INT", "36, GL_UNSIGNED_SHORT"),
    "indices read too wide": (HUD, "glDrawElements", "GL_UNSIGNED_SHORT", "GL_UNSIGNED_INT"),
    "a stride in numbers": (GLM, "AttribPointer(0", POSITIONS, "0, 3, GL_FLOAT, GL_FALSE, 6"),
    "a stride without the colours": (GLM, "AttribPointer(0", POSITIONS, "0, 3, GL_FLOAT, GL_FALSE, 0"),
    "a size in rows": (NUMPY, "glBufferData", "data.nbytes", "len(data)"),
    "a size in numbers": (GLM, "glBufferData", "sizeof(indices)", "36"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_misread_data_is_named_at_its_line_and_mended(name):
    sample, *rest = MISTAKES[name]
    assert_named_and_mended(sample, "vertex-data", *rest)


def test_the_size_of_a_pointer_is_named():
    first = report_on(changed_copy(HUD, "GL_ARRAY_BUFFER, bytes,", "GL_ARRAY_BUFFER, sizeof(data),")).findings[0]
    assert (first.code, first.where.line) == ("vertex-data", 44)
    assert "Only 8 of the 96 bytes" in first.message


def test_a_count_of_numbers_for_vertices_is_a_warning():
    first = report_on(changed_copy(NUMPY, "0, len(data))", "0, data.size)")).findings[0]
    assert (first.code, first.severity) == ("vertex-data", "warning")


@pytest.mark.parametrize(
    "change",
    [
        (GLM, "unsigned int indices", "int indices"),
        (NUMPY, "data.nbytes, data,", "data.nbytes, data.view(np.uint8),"),
        (GLM, "1, 3, GL_FLOAT, GL_FALSE, 6", "1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 6"),
    ],
    ids=["signed indices", "floats as bytes", "colours packed in a float"],
)
def test_data_of_another_type_that_reads_rightly_is_clean(change):
    assert report_on(changed_copy(*change)).verdict == "clean"


def test_of_too_many_indices_those_that_there_are_get_drawn():
    report = report_on(changed_copy(GLM, "36, GL_UNSIGNED_INT", "144, GL_UNSIGNED_INT"))
    assert report.findings[0].code == "vertex-data"
    assert not any(origin.is_stand_in for origin in report.reading.origins.objects)
    assert {draw.mesh.primitive_count for draw in report.reading.frame.draws} == {12}
