import pytest
from hypothesis import given
from hypothesis import strategies as st

from livebeat.language.completion import complete, explain


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ('s("bd").ga', 's("bd").gain'),
        ('s("bd")\n  .fa', 's("bd")\n  .fast'),
        ("sta", "stack"),
        ('s("bd sawt', 's("bd sawtooth'),
        ('note("c").sound("<piano cell', 'note("c").sound("<piano gm_cello'),
        ('s("bd").bank("tr9', 's("bd").bank("tr909'),
        ('n("0").scale("C4:dor', 'n("0").scale("C4:dorian'),
        ('n("0").scale("A:minor:pent', 'n("0").scale("A:minor:pentatonic'),
        ("const groove = 1\n$: groo", "const groove = 1\n$: groove"),
    ],
)
def test_the_best_suggestion(typed, completed):
    start, suggestions = complete(typed + ")", len(typed))
    assert typed[:start] + suggestions[0].name == completed
    assert suggestions[0].description


@pytest.mark.parametrize("typed", ["// ga", 'note("c e', "gain(0.", "gain(.", 's("bd") ', 'n("0").scale("C'])
def test_nothing_is_suggested(typed):
    assert complete(typed, len(typed))[1] == []


def test_help_is_for_the_word_or_the_call_at_the_cursor():
    text = 's("bd(3,8)").lpf(sine.range(1, 2) + 3)'
    assert [explain(text, at).name for at in (0, 7, 14, 18, 29, 36)] == ["s", "s", "lpf", "sine", "range", "lpf"]
    assert explain(text, len(text)) is None


@given(st.text("s.(\"`')/* \n:bdC", max_size=20), st.integers(0, 20))
def test_any_text_and_cursor_will_do(text, cursor):
    cursor = min(cursor, len(text))
    explain(text, cursor)
    assert 0 <= complete(text, cursor)[0] <= cursor
