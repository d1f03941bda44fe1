import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import livebeat
from livebeat.language.mini import parse_mini
from livebeat.pattern.errors import PatternError, context
from livebeat.pattern.events import list_events


@pytest.fixture(autouse=True)
def fresh_context():
    context.begin(None)


@pytest.mark.parametrize(
    ("text", "at", "message"),
    [
        ("", 0, "expected a step"),
        ("bd [sd hh", 3, r"'\[' is never closed: expected '\]'"),
        ("<bd sd]", 6, "expected another step or '>', not ']'"),
        ("bd sd>", 5, "expected another step, not '>'"),
        ("bd*", 3, r"after '\*', not the end"),
        ("bd [] sd", 4, r"after '\[', not '\]'"),
        ("bd(3)", 4, r"expected \(pulses,steps\)"),
        ("bd(9,8)", 2, "9 pulses do not fit in 8 steps"),
        ("a | b, c", 5, "cannot be used here"),
        ("bd\n + sd", 4, r"'\+' has no meaning"),
        ("bd \x1b", 3, r"'\\x1b' has no meaning"),
        ("bd*fast", 2, "expected a number, not 'fast'"),
    ],
)
def test_an_error_says_where_and_what_was_expected(text, at, message):
    with pytest.raises(PatternError, match=message) as raised:
        parse_mini(text, 100)
    assert raised.value.offset == 100 + at


def test_words_become_numbers_as_in_javascript():
    events = list_events([(None, parse_mini("1 -.5 1e2 0x10 1_0 c#4 1:a"))], 0, 1)
    assert [event.value for event in events] == [1, -0.5, 100, 16, "1_0", "c#4", [1, "a"]]


def test_a_chance_without_its_zero_is_a_step_and_a_warning():
    song = livebeat.loads('s("hh@.5")')
    assert [event.value["s"] for event in song.events(0, 1)] == ["hh", 0.5]
    assert "write 0.5" in song.warnings[0].message


@settings(max_examples=600, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"[]<>{}(),|.%*/!@?:_^~- \n0123é", " .. ", "bd", "-1", "0.5", " a "]), max_size=12).map(
        "".join
    )
)
def test_any_text_plays_or_is_refused_at_a_place_in_it(text):
    context.begin(None)
    try:
        events = list_events([(None, parse_mini(text, 10))], 0, 2)
    except PatternError as error:
        assert 10 <= error.offset <= 10 + len(text)
    else:
        assert all(10 <= start < end <= 10 + len(text) for event in events for start, end in event.locations)
