import numpy as np
import pytest

import frustumlab as fl
from model_files import load_content


def test_an_obj_longer_than_a_block_keeps_negative_indices_and_line_numbers():
    text = "".join(f"v {n} 0 0\nv {n} 1 0\nv {n} 0 1\nf -3 \\\n-2 -1\n" for n in range(40_000))
    assert np.array_equal(load_content("obj", text).triangles[:, :, 0].T, [np.arange(40_000)] * 3)
    with pytest.raises(fl.InputError, match="line 200001"):
        load_content("obj", text + "v 1 x 2")


@pytest.mark.parametrize("odd_word", ["0", ".5", "5.", "+1", "007", "1E+2", "-0", "12345678901234567890123"])
def test_numbers_are_read_as_python_reads_them_however_they_are_spelt(odd_word):
    rng = np.random.default_rng(0)
    values = rng.normal(size=299) * 10.0 ** rng.integers(-20, 20, 299)
    words = [format(value, rng.choice([".6f", ".17g", "e"])) for value in values] + [odd_word]
    text = "".join("v\t{}  {} {} \n".format(*words[start : start + 3]) for start in range(0, 300, 3))
    assert np.array_equal(load_content("obj", text).vertices.ravel(), np.float32([float(word) for word in words]))


@pytest.mark.parametrize("word", ["null", "true", "[1]", '"1"', "1]", "1,2,3", "-"])
def test_a_word_that_is_no_number_is_refused_with_its_line(word):
    with pytest.raises(fl.InputError, match=r"line 2.*should be numbers"):
        load_content("obj", f"v 0 0 0\nv 1 2 {word}\n")
