"""What the window calls passes. They are counted from 0, as in a scene's keys."""

from collections.abc import Sequence

from frustumlab.scene.scene import Scene

_LONGEST_NAME = 40
_MOST_LISTED = 6


def pass_titles(scene: Scene) -> list[str]:
    """Such as "Pass 0" and "Pass 1: overlay"."""
    titles = []
    for index, each in enumerate(scene.all_passes):
        name = " ".join(each.name.split())[:_LONGEST_NAME]
        titles.append(f"Pass {index}: {name}" if name else f"Pass {index}")
    return titles


def pass_numbers(indices: Sequence[int]) -> str:
    """Such as "pass 1" or "passes 0, 2"."""
    if not indices:
        return "no pass"
    if len(indices) == 1:
        return f"pass {indices[0]}"
    if len(indices) > _MOST_LISTED:
        return f"{len(indices):,} passes"
    return f"passes {', '.join(map(str, indices))}"
