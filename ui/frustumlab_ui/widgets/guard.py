"""Keeps exceptions from escaping into Qt."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

Arguments = ParamSpec("Arguments")


def reports_exceptions(override: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Sends an override's exceptions to sys.excepthook. On Python 3.11, one that escapes in show() is a segfault."""

    @wraps(override)
    def safe(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            override(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return safe
