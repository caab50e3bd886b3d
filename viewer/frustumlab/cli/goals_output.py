"""An exercise's goals, as `check` reports them."""

from typing import Any

from frustumlab.analysis.goals import goal_results
from frustumlab.scene.frame import Frame


def goals_as_json(frame: Frame, *, is_clean: bool) -> dict[str, Any]:
    """The key `goals`, if the scene has any."""
    goals = [
        {"text": goal.text, "met": result.is_met, "measured": result.measured}
        for goal, result in zip(frame.scene.goals, goal_results(frame, is_clean=is_clean), strict=True)
    ]
    return {"goals": goals} if goals else {}


def print_goals(as_json: dict[str, Any]) -> None:
    for goal in as_json.get("goals", []):
        measured = f" ({goal['measured']})" if goal["measured"] else ""
        print(f"Goal {'met' if goal['met'] else 'not met'}: {' '.join(goal['text'].split())}{measured}")
