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


def test_an_object_with_a_getter_is_still_an_object():
    code = """const o = {a: 1, b: 2, get size() { return Object.keys(this).length }}
    delete o.a
    const seen = [o.size, o.hasOwnProperty('b'), o.hasOwnProperty('a'), 'size' in o, Object.keys(o).join()]
    delete o.size
    pure({seen: [...seen, typeof o.size]})"""
    assert livebeat.loads(code).events(0, 1)[0].value == {"seen": [2, True, False, True, "b,size", "undefined"]}
