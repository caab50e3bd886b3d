"""Chooses the actions, counts which took effect, and notes each fault with the actions that led to it."""

import random
import sys
import traceback
from collections import Counter, deque

from random_user.action import ACTIONS
from random_user.files import write_files
from random_user.hands import Hands
from user import wait

_STAYS_WITH_TOPIC = 0.5  # the chance; without it, what was opened would seldom be worked on
_MOST_TRIES = 25


class RandomUser(Hands):
    """A context manager. Inside it, an exception in an action, a slot or a paint is one of `faults`."""

    def __init__(self, seed):
        super().__init__(random.Random(seed))
        self.files = write_files()
        self.actions = [each for each in ACTIONS if each.need is None or self.files[each.need.kind]]
        self.tried, self.effective = Counter(), Counter()
        self.faults = []
        self._recent = deque(maxlen=12)

    def __enter__(self):
        self._excepthook, sys.excepthook = sys.excepthook, lambda kind, error, trace: self._note_fault(error)
        return self

    def __exit__(self, *_):
        self.leave()
        sys.excepthook = self._excepthook

    def _note_fault(self, error):
        text = "".join(traceback.format_exception(error))
        names = ", ".join(each.name for each in self._recent)
        self.faults.append(f"At action {self.tried.total()}, after {names}:\n{text}")
        print(self.faults[-1], flush=True)  # a long run goes on, to find the next one too

    def any_file(self, kind):
        return self.random.choice(self.files[kind])

    def act(self):
        actions = self.actions
        if self._recent and self.chance(_STAYS_WITH_TOPIC):
            actions = [each for each in actions if each.topic == self._recent[-1].topic]
        self.do(*self.random.choices(actions, [each.weight for each in actions]))
        if self.chance(0.3):
            self.pause()
        if self.chance(0.6):  # or the next action comes before this one has been drawn
            wait(self.one_of(0, 1, 1, 1, 1, 1, 5, 5, 5, 150))

    def do(self, action):
        self.tried[action.name] += 1
        self._recent.append(action)
        try:
            if action.need and not action.need.is_met(self):
                self.open(self.any_file(action.need.kind))
            if action.need is None or action.need.is_met(self):
                self.effective[action.name] += bool(action.run(self))
        except Exception as error:
            self._note_fault(error)

    def do_each_action(self):
        """Tries each until it has taken effect, or met a fault."""
        for action in self.actions:
            faults_before = len(self.faults)
            for attempt in range(_MOST_TRIES):
                if self.effective[action.name] or len(self.faults) > faults_before:
                    break
                if attempt % 3 == 2:
                    self.start_afresh()
                self.do(action)

    @property
    def without_effect(self):
        return [each.name for each in self.actions if not self.effective[each.name]]
