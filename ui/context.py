"""What every part of one window works with."""

from dataclasses import dataclass

from frustumlab.ui.analyst import Analyst
from frustumlab.ui.clock import Clock
from frustumlab.ui.notices import Notices
from frustumlab.ui.preferences import Preferences
from frustumlab.ui.store import Store
from frustumlab.ui.theme import Theme


@dataclass(frozen=True)
class Context:
    store: Store
    clock: Clock
    analyst: Analyst
    theme: Theme
    notices: Notices
    preferences: Preferences
