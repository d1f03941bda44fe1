import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import livebeat
from livebeat.language.vocabulary.words import GLOBALS, METHODS, UNSUPPORTED, WORDS

FUNCTIONS = {word.name: word for word in WORDS.values() if word.kind != "control"}
ODD_VALUES = [
    "0",
    "-1",
    "0.3",
    "1e308",
    "NaN",
    '"a b"',
    '"1 <2 0>"',
    "'x'",
    "[]",
    "[[1, 2], 3]",
    "{a: 1}",
    "undefined",
    "rev",
    "x => 1",
    "sine",
    "silence",
]


def values(code):
    return [event.value for event in livebeat.loads(code).events(0, 1)]


@pytest.mark.parametrize("word", FUNCTIONS.values(), ids=FUNCTIONS)
def test_each_example_uses_its_word_and_plays(word):
    assert word.name in word.example
    assert livebeat.loads(word.example).events(0, 4)


def test_every_spelling_can_be_called():
    assert WORDS.keys() <= GLOBALS.keys() | METHODS.keys()


@pytest.mark.parametrize(
    "code",
    [
        '"1 2".fast(2)',
        'fast(2, "1 2")',
        'fast(2)("1 2")',
        '"1 2".apply(fast("2"))',
        '"1 2"._fast(2)',
        '"1 2".fast(2, 2)',
        '"1 2".sparsity(0.5)',
    ],
)
def test_one_declaration_gives_every_form(code):
    assert values(code) == [1, 2, 1, 2]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('s("bd").every(4)', r"\.every\(\) expects 2 arguments, not 1"),
        ('s("bd").jux(2)', "expected a function"),
        ('s("bd").filterValues(2)', "expects a function, not 2"),
        ('s("bd").fast(s("hh"))', r"expected a number, not a control \(s\)"),
        ('arrange(4, s("bd"))', r"sections such as \[4, pattern\]"),
        ('"0".pick(1)', "a list or an object"),
        ('n("1").piano()', "needs notes"),
        ("useRNG('precise')", "supports only 'legacy'"),
        ('s("bd").timeline("<1 2>")', "not supported"),
    ],
)
def test_a_mistake_says_what_was_expected(code, message):
    with pytest.raises(livebeat.SongError, match=message):
        values(code)


@pytest.mark.parametrize(
    ("code", "place", "message"),
    [
        ('note("c").add(12)', "add", r"as in note\(\.\.\.\)"),
        ('s("a b".pick({a: "bd"}))', "pick", "nothing to pick for 'b'"),
    ],
)
def test_a_silent_mistake_is_a_warning_at_its_call(code, place, message):
    song = livebeat.loads(code)
    assert len(song.events(0, 1)) == 1
    (warning,) = song.warnings
    assert warning.offset == code.index(place)
    assert re.search(message, warning.message)


@pytest.mark.parametrize("name", UNSUPPORTED)
def test_what_is_not_supported_is_refused_by_name(name):
    with pytest.raises(livebeat.SongError, match=name) as raised:
        livebeat.loads(f"{name}()")
    assert UNSUPPORTED[name] in raised.value.message


@settings(max_examples=500, derandomize=True, deadline=None)
@given(
    st.sampled_from(sorted(FUNCTIONS)),
    st.sampled_from(['s("a b").', "sine.", ""]),
    st.lists(st.sampled_from(ODD_VALUES), max_size=3),
)
def test_any_call_plays_or_is_refused(name, receiver, arguments):
    code = f"{receiver}{name}({', '.join(arguments)})"
    try:
        assert all(0 <= event.begin < 2 for event in livebeat.loads(code).events(0, 2))
    except livebeat.SongError as error:
        assert 0 <= error.offset < len(code)
