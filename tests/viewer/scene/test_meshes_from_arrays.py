import pytest

import frustumlab as fl
from model_files import SQUARE


@pytest.mark.parametrize("mesh", [([(0, 0)], []), (SQUARE, [(0, 1, 4)]), (SQUARE, [(0, 1, 2, 3)]), 7])
def test_bad_arrays_are_refused(mesh):
    with pytest.raises(fl.InputError, match=r"objects\.1\.mesh"):
        fl.Scene().add(mesh)
