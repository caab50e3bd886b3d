import pytest


@pytest.mark.parametrize(
    ("text", "value"),
    [("0.0001", 1e-4), ("1e6", 1e6), ("0", 0), ("0,25", 0.25), ("1/8", 0.125), ("near", 1), ("1,000", 1)],
)
def test_numbers_are_typed_exactly_and_nonsense_changes_nothing(user, text, value):
    user.type("projection.near", text)
    assert user.scene.projection.near == float(user.control("projection.near").text()) == value
