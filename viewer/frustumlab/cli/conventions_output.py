"""Prints the ranking of a dataset's readings."""

import textwrap
from dataclasses import asdict
from typing import Any

from frustumlab.analysis.conventions.ranking import PoseReading, Ranking, evidence_text

_MOST_PRINTED = 6


def ranking_as_json(ranking: Ranking) -> dict[str, Any]:
    readings = [
        {"poses": each.words, "title": each.title, "in_use": each.is_in_use, "numpy": each.numpy_line}
        | asdict(each.evidence)
        for each in ranking.readings
    ]
    return {"decided": ranking.is_decided, "conclusion": ranking.conclusion, "readings": readings}


def print_ranking(ranking: Ranking) -> None:
    print(textwrap.fill(ranking.conclusion, 110))
    for rank, reading in enumerate(ranking.readings, 1):
        if (rank <= _MOST_PRINTED and reading.evidence.is_possible) or reading.is_in_use:
            print(f"\n{rank}. {reading.title}{' (as they are read)' if reading.is_in_use else ''}")
            print(f"   Score {reading.evidence.score:.2f}: {evidence_text(reading.evidence)}.")
            if reading in ranking.contenders and not reading.is_in_use:
                print(f"   {_advice(reading)}")
    if ranking.best.evidence.is_possible and ranking.best.evidence.points_in_view is None:
        print("\nTo test the units too, add --model FILE with a model of what the photos show.")


def _advice(reading: PoseReading) -> str:
    if not reading.numpy_line:
        return "This is the format's own convention, so leave out --poses."
    return f"Open it so with --poses {reading.words}, or mend each pose T: {reading.numpy_line}"
