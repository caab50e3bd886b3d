import pytest

from frustumlab.codegen import write_code
from helpers import changed, frame_of


@pytest.mark.parametrize(
    ("func", "name"), [("lequal", "LESS_OR_EQUAL"), ("gequal", "GREATER_OR_EQUAL"), ("notequal", "NOT_EQUAL")]
)
def test_vulkans_compare_names(func, name):
    assert f"= VK_COMPARE_OP_{name};" in write_code(frame_of(changed(state__depth_func=func)).shown_pass, "vulkan")
