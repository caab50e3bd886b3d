"""The checks that need to know how a program came by its picture, one a file.

What can be seen in the picture alone is found by analysis/findings. Causes come before their effects.
"""

from collections.abc import Callable, Iterator

from frustumlab.programs.diagnosis.checks import (
    aspect_inverted,
    constant_transposed,
    depth_not_cleared,
    handedness,
    lens_arguments,
    matrix_accumulates,
    matrix_aliased,
    matrix_not_finite,
    matrix_order,
    matrix_overwritten,
    matrix_shadowed,
    matrix_transposed,
    matrix_truncated,
    matrix_unset,
    never_shown,
    nothing_drawn,
    position_w,
    product_by_cells,
    projection_formula,
    projection_stale,
    rejected_projection,
    resize,
    result_dropped,
    stack_unbalanced,
    target_clipped,
    transform_replaced,
    vertex_data,
    view_formula,
    viewport_mismatch,
)
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

Check = Callable[[Reading], Iterator[Fault]]

CHECKS: list[Check] = [
    never_shown.check,
    rejected_projection.check,
    vertex_data.check,
    product_by_cells.check,
    matrix_truncated.check,
    matrix_shadowed.check,
    matrix_unset.check,
    matrix_not_finite.check,
    matrix_overwritten.check,
    matrix_aliased.check,
    transform_replaced.check,
    result_dropped.check,
    projection_stale.check,
    constant_transposed.check,
    matrix_transposed.check,
    matrix_accumulates.check,
    stack_unbalanced.check,
    matrix_order.check,
    position_w.check,
    handedness.check,
    lens_arguments.check,
    projection_formula.check,
    view_formula.check,
    target_clipped.check,
    viewport_mismatch.check,
    depth_not_cleared.check,
    nothing_drawn.check,
]
# What is wrong only in a window of another shape comes after all that is wrong in this one.
RESIZE_CHECKS: list[Check] = [aspect_inverted.check, resize.check]
