"""Traces that are cut short, corrupt, huge or no traces at all."""

import gzip
import random
import subprocess
import tracemalloc
from copy import deepcopy
from itertools import chain, repeat
from pathlib import Path

import pytest

import frustumlab as fl
from frustumlab.common.errors import Cancelled, InputError
from frustumlab.programs.capture import conversion
from frustumlab.programs.capture.child_process import count_frames, read_trace
from frustumlab.programs.capture.conversion import convert_trace
from frustumlab.programs.capture.frames import count_ahead, frame_count, with_frame_ends
from frustumlab.programs.capture.reader import LargeBlob, TraceCall, read_calls
from frustumlab.programs.capture.replay import replay
from frustumlab.programs.capture.stream import uncompressed
from frustumlab.programs.diagnosis.report import check_program
from traced_programs import CORE, FIXED_FUNCTION, dumped_calls, recorded

FUZZED = [("uniform_blocks", CORE), ("indirect", CORE), ("through_texture", CORE), ("display_lists", FIXED_FUNCTION)]
ODD_VALUES = [None, 0, 1, -1, 7, 2**31, 2**64, 1e38, float("nan"), "", "é", b"", b"abc", [], [None], [[1]], {}]


def stream_of(trace):
    with trace.open("rb") as file:
        return uncompressed(file).read()


def written(data):
    path = Path("bad.trace")
    path.write_bytes(data)
    return path


def is_opened(path):
    """Whatever opens must be checked and saved too. The only other outcome is a clear error."""
    try:
        reading = convert_trace(path)
    except InputError:
        return False
    check_program(reading)
    fl.save(reading.scene, "saved.toml")
    return True


def test_the_calls_are_those_that_apitrace_reads():
    trace = recorded("misspelt", has_lines=True).trace
    calls, dumped = list(read_calls(trace)), dumped_calls(trace)
    assert {call.number: call.name for call in calls} == {key: text.partition("(")[0] for key, text in dumped.items()}
    lookup = next(call for call in calls if call.name == "glGetUniformLocation")
    program, name = lookup.arguments
    assert dumped[lookup.number] == f'glGetUniformLocation(program = {program}, name = "{name}") = {lookup.result}'


@pytest.mark.parametrize("packing", ["snappy", "zlib"])
def test_a_trace_that_is_cut_short_opens_up_to_its_last_whole_frame(packing):
    subprocess.run(["apitrace", "repack", f"--{packing}", recorded("plain").trace, "whole.trace"], check=True)
    data, counts = Path("whole.trace").read_bytes(), []
    for size in [*range(0, len(data), len(data) // 150), len(data)]:
        cut = written(data[:size])
        if (count := frame_count(read_calls(cut))) not in counts and count:
            reading = convert_trace(cut)
            assert (reading.recorded_frame.number, len(reading.scene.objects)) == (min(count, 3), 3)
            with pytest.raises(InputError, match=f"it holds {count} whole frame"):
                convert_trace(cut, count + 1)
        counts.append(count)
    assert counts == sorted(counts)
    assert len(set(counts)) > 3


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: b"", "no OpenGL calls"),
        (lambda data: b"time,value\r\n1,2\r\n", "no apitrace trace"),
        (lambda data: data[:6] + bytes(reversed(data[6:])), "corrupt"),
        (lambda data: gzip.compress(b"\x63"), "version is 99"),
        (lambda data: data[: len(data) // 4], "no OpenGL calls|before its first frame"),
    ],
)
def test_a_file_that_is_no_whole_trace_gets_a_clear_error(damage, words):
    with pytest.raises(InputError, match=f"bad.trace: .*({words})"):
        fl.load(written(damage(recorded("plain").trace.read_bytes())))


@pytest.mark.parametrize(("case", "source"), FUZZED, ids=[case for case, _ in FUZZED])
def test_changed_bytes_give_a_scene_or_a_clear_error(case, source):
    data, dice, outcomes = stream_of(recorded(case, source).trace), random.Random(case), set()
    for _ in range(40):
        changed = bytearray(data)
        start = dice.randrange(len(data))
        changed[start : start + dice.choice([0, 1, 1, 1, 9])] = dice.randbytes(dice.choice([0, 1, 1, 1, 9]))
        outcomes.add(is_opened(written(gzip.compress(changed, 1))))
    assert outcomes == {False, True}


@pytest.mark.parametrize(("case", "source"), FUZZED, ids=[case for case, _ in FUZZED])
def test_changed_arguments_give_a_scene_or_a_clear_error(case, source, monkeypatch):
    calls, dice, outcomes = list(read_calls(recorded(case, source).trace)), random.Random(case), set()
    for _ in range(20):
        changed = deepcopy(calls)
        for call in dice.sample([each for each in changed if each.arguments], 8):
            call.arguments[dice.randrange(len(call.arguments))] = dice.choice(ODD_VALUES)
        monkeypatch.setattr(conversion, "read_calls", lambda path, changed=changed: changed)
        outcomes.add(is_opened(Path("changed.trace")))
    assert True in outcomes


def test_what_comes_after_the_wanted_frame_is_not_read():
    path = written(recorded("plain").trace.read_bytes() + b"\xff" * 100)
    assert convert_trace(path).recorded_frame.number == 3
    with pytest.raises(InputError, match="corrupt"):
        convert_trace(path, 6)


def test_the_frames_before_the_wanted_one_are_forgotten():
    calls = list(read_calls(recorded("display_lists", FIXED_FUNCTION).trace))
    ends = [index + 1 for index, call in enumerate(calls) if call.name == "eglSwapBuffers"]

    def peak_bytes(frames):
        tracemalloc.start()
        replay(with_frame_ends(chain(calls[: ends[0]], *repeat(calls[ends[0] : ends[1]], frames))), frames)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak_bytes(250) - peak_bytes(50) < 200 * 500


def test_the_child_process_is_stopped_at_its_limits_and_when_cancelled():
    trace = recorded("plain").trace

    def cancel(fraction):
        raise Cancelled

    with pytest.raises(InputError, match=r"more than 0\.01 seconds"):
        read_trace(trace, most_seconds=0.01)
    with pytest.raises(Cancelled):
        read_trace(trace, progress=cancel)
    assert count_frames(trace) == 5


def test_a_trace_that_needs_too_much_memory_is_refused():
    with pytest.raises(InputError, match="more than 300 MB of memory"):
        read_trace(recorded("large_buffers").trace, most_bytes=300 * 2**20)


@pytest.mark.parametrize(
    ("data", "is_all"),
    [(bytes(100), True), (bytes(2**20), False), (LargeBlob(2**30), False)],
    ids=["small", "many", "huge"],
)
def test_counting_frames_ahead_stops_early_in_a_trace_that_is_mostly_data(data, is_all):
    frame = [TraceCall(0, "glBufferData", 0, [0, 0, data, 0]), TraceCall(1, "glXSwapBuffers", 0, [0, 0])]
    count, counted_all = count_ahead(with_frame_ends(frame * 500))
    assert counted_all == is_all
    assert count == 500 if is_all else count < 50
