"""The usual camera as printed numbers, and ways to read pasted text and compare what it gives."""

import json
import math

import numpy as np
import pytest
from pyglm import glm

USUAL = glm.perspective(math.pi / 4, 4 / 3, 1, 10)
COLUMNS = [f"{cell:.6f}" for cell in np.array(USUAL).T.ravel()]


def matches(reading, expected, tolerance=1e-4):
    return all(
        reading[key] == (pytest.approx(value, rel=tolerance) if type(value) in (int, float) else value)
        for key, value in expected.items()
    )


def readings(cli, text, *flags):
    return json.loads(cli("decode", text, "--json", *flags))["readings"]
