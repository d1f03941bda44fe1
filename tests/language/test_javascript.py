"""JavaScript as songs use it. Each case's value is the one that Strudel gives."""

import json
from pathlib import Path

import pytest

import livebeat

CASES = [
    json.loads(line) for line in Path(__file__).with_name("javascript_cases.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["code"][:40])
def test_value_is_strudels(case):
    (event,) = livebeat.loads(case["code"]).events(0, 1)
    assert json.dumps(event.value, sort_keys=True) == json.dumps(case["value"], sort_keys=True)
