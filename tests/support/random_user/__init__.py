"""A seeded user who does random things in the window, with extreme values and without waiting.

Each module is a topic. Its actions are the functions marked `@action`, which return whether they took effect.
"""

from random_user import datasets, editing, exports, handles, layout, models, opening, programs, teaching
from random_user.action import ACTIONS
from random_user.runner import RandomUser

__all__ = [
    "ACTIONS",
    "RandomUser",
    "datasets",
    "editing",
    "exports",
    "handles",
    "layout",
    "models",
    "opening",
    "programs",
    "teaching",
]
