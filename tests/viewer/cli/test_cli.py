import pytest


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("matrix --set projection.naer=1", 'Did you mean "near"'),
        ("matrix --set objects.3.spin=1", "the list has 1"),
        ("matrix --set near", "KEY=VALUE"),
        ("matrix --as cobol", "no target"),
        ("check missing.toml", "missing.toml: no such file"),
        ("check z-figthing", 'Did you mean "z-fighting"'),
        ("trace --pixel 9999,0", "outside the 1280x720 image"),
        ("trace --point 1,2", "X,Y,Z"),
        ("render", "required"),
        ("missing.stl", "no such file"),
    ],
)
def test_bad_usage_is_a_line_or_two_and_status_2(words, message, cli):
    error = cli(*words.split(), status=2)
    assert message in error
    assert len(error.splitlines()) <= 2
