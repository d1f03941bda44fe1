"""Patterns of our own, each with the events that Strudel 1.2.6 gives for its first three cycles."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import livebeat

CASES = [json.loads(line) for line in Path(__file__).with_name("strudel_cases.jsonl").read_text("utf-8").splitlines()]


def comparable(value):
    if isinstance(value, dict):
        return frozenset((key, comparable(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(comparable, value))
    if value is None or isinstance(value, bool | str):
        return repr(value)
    return round(float(value) + 1e-10, 8)  # the nudge keeps round numbers away from a tie


@pytest.mark.parametrize(("code", "expected"), CASES, ids=range(len(CASES)))
def test_events_equal_strudels(code, expected):
    events = livebeat.loads(code).events(0, 3)
    ours = Counter((str(event.begin), str(event.end), comparable(event.value)) for event in events)
    assert ours == Counter(
        (str(Fraction(begin)), str(Fraction(end)), comparable(value)) for begin, end, value in expected
    )
