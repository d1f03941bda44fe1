"""A stranger's song reaches nothing outside itself, and ends."""

import re
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import livebeat
from livebeat import SongError
from livebeat.language import labels, mini, parser, source
from livebeat.language.check import check
from livebeat.language.javascript import limits
from livebeat.pattern.errors import (
    MAX_COUNT,
    MAX_EVENTS_PER_CYCLE,
    MAX_QUERY_STEPS,
    MAX_SPEED_UP,
    MAX_STEPS,
    MAX_SUSTAINED_STEPS,
    context,
)
from livebeat.schedule.level import MAX_LEVEL_STEPS

RUNAWAYS = {
    "loop": "while (true) {}",
    "loop that catches": "for (;;) try { while (true) {} } catch {} finally { continue }",
    "loop in a query": 's("bd").fmap(v => { for (;;) {} })',
    "recursion": "const f = x => f(x); f(1)",
    "branching recursion": "const f = n => n && f(n - 1) + f(n - 1); f(60)",
    "recursion through patterns": 'const f = p => p.every(2, f); f(s("bd"))',
    "recursion through a class": "class A { constructor() { new A() } }; new A()",
    "line of classes": "class A {}; let B = A; for (;;) { class C extends B {}; B = C; new C() }",
    "brackets": "[" * 50_000,
    "brackets in mini-notation": f's("{"[" * 50_000}")',
    "signs": "!" * 50_000 + "1",
    "chain": 's("bd")' + ".rev()" * 5_000,
    "array": "Array(1e9)",
    "index": "const a = []; a[1e8] = 1",
    "doubling array": "let a = [1]; for (;;) a = [...a, ...a]",
    "string": "'a'.repeat(1e9)",
    "doubling string": "let a = 'a'; for (;;) a += a",
    "array in itself": "const a = []; a.push(a); pure(a)",
    "array of many paths": "let a = [1]; for (let i = 0; i < 60; i++) a = [a, a]; seq(a)",
    "tracks": 'for (;;) $: s("bd")',
    "fast": 's("bd*1e9")',
    "ply": 's("bd").ply(1e9)',
    "range": 'n("0 .. 999999999")',
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_refused_at_its_place(name):
    with pytest.raises(SongError, match=r"\blimit\b|too deep|more than|too large") as caught:
        livebeat.loads("\n" + RUNAWAYS[name]).events(0, 2)
    assert caught.value.line == 2


def test_the_cost_of_a_song_that_grows_is_foreseen_from_a_small_part_of_it():
    code = 's("hh*2").ply(time.segment(1).floor().div(8).floor().add(1)).gain(rand)'
    start = context.steps_spent
    foreseen = livebeat.loads(code).foreseen_steps(0, 400, 8)
    looked = context.steps_spent
    livebeat.loads(code).events(0, 400)
    actual = context.steps_spent - looked
    assert foreseen == pytest.approx(actual, rel=0.3)
    assert looked - start < actual / 5


def test_a_song_that_grows_past_a_limit_is_refused_ahead():
    song = livebeat.loads('s("hh").fast(time.segment(1).floor().mul(32).add(1))')
    with pytest.raises(SongError, match="5,000 events"):
        song.foreseen_steps(0, 180, 1)
    assert len(song.events(0, 1)) == 1


def test_a_song_that_keeps_state_is_not_played_ahead():
    song, start = livebeat.loads('let i = 0\ns("hh").fmap(v => ({...v, n: i++}))'), context.steps_spent
    assert (song.foreseen_steps(0, 1000, 8), context.steps_spent) == (0, start)


def test_the_manual_states_the_limits():
    manual = (Path(__file__).parents[2] / "docs" / "language.md").read_text("utf-8")
    stated = re.findall(r"\d[\d,]*\d", manual.partition("## Limits")[2].partition("##")[0])
    actual = [source.MAX_CHARACTERS, parser.MAX_TOKENS, limits.MAX_MINI_CHARACTERS, parser.MAX_NESTING, mini.MAX_DEPTH]
    actual += [limits.MAX_CALL_DEPTH, MAX_STEPS, MAX_QUERY_STEPS, MAX_SUSTAINED_STEPS, MAX_LEVEL_STEPS]
    actual += [limits.MAX_ARRAY_LENGTH, limits.MAX_STRING_LENGTH]
    assert stated == [
        f"{limit:,}" for limit in (*actual, labels.MAX_TRACKS, MAX_EVENTS_PER_CYCLE, MAX_COUNT, MAX_SPEED_UP)
    ]


def test_work_just_below_the_limits_is_done():
    code = """function depth(n) { if (n > 0) { return 1 + depth(n - 1) } return 0 }
    let sum = 0
    for (let i = 0; i < 10000; i++) sum += i
    pure([depth(99), sum, Array(100000).length, 'ab'.repeat(100000).length])"""
    assert livebeat.loads(code).events(0, 1)[0].value == [99, 49995000, 100000, 200000]


@pytest.mark.parametrize(
    "owner",
    [
        "1",
        "'a'",
        "[]",
        "(() => { class A {}; return A })()",
        "(() => { class A {}; return new A() })()",
        "({})",
        "(x => x)",
        "rev",
        "Math.sin",
        "sine",
        "sine.add",
        "window",
        "Fraction(1)",
    ],
)
def test_no_python_attribute_is_in_reach(owner):
    keys = (
        "['__class__', '__globals__', '__dict__', 'args', 'invoke', 'realm', 'constructor', '__proto__', 'bit_length']"
    )
    (event,) = livebeat.loads(f"pure({keys}.filter(key => ({owner})[key] !== undefined))").events(0, 1)
    assert event.value == []


@pytest.mark.parametrize("name", ["eval", "Function", "require", "process", "fetch", "open", "__import__"])
def test_nothing_runs_code_or_reaches_out(name):
    with pytest.raises(SongError, match=r"not (defined|supported)"):
        livebeat.loads(f"{name}('x')")


def plays_or_is_refused(code):
    with suppress(SongError):
        song = livebeat.loads(code)
        check(song, 2)
        assert set(song.track_spans) >= {label.name for label in song.labels if labels.is_solo(label.text)}


WORDS = """( ) [ ] { } , ; : . ... ?. => = + - * / ** ? ! ++ && \n let const function return if else for of break new
    this typeof try catch switch case a b $ s n stack fast 0 1 .5 "bd" "<0" 'x' `a` `${a}` /x/ Math Array"""


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=12).map(" ".join) | st.text(st.characters(), max_size=20))
def test_any_text_plays_or_is_refused(code):
    plays_or_is_refused(code)


VALUES = [
    "0",
    "-1.5",
    "1e308",
    "NaN",
    "''",
    "'a'",
    "null",
    "[]",
    "[1, 'a']",
    "{a: 1}",
    "x => x",
    "rev",
    '"0 1"',
    "sine",
]
CALLED = "map fill flat sort slice repeat split padEnd toFixed toString call fmap every gain add p"
GLOBALS = "Array Array.from Math.pow parseInt JSON.stringify new@Set Object.entries stack register slider all samples"
EXPRESSIONS = st.recursive(
    st.sampled_from(VALUES),
    lambda inner: st.one_of(
        st.builds("({}) {} ({})".format, inner, st.sampled_from(["+", "/", "%", "**", "<<", "<", "==", "in"]), inner),
        st.builds("({})[{}]".format, inner, inner),
        st.builds("({}).{}({}, {})".format, inner, st.sampled_from(CALLED.split()), inner, inner),
        st.builds(
            "{}({}, {})".format, st.sampled_from([name.replace("@", " ") for name in GLOBALS.split()]), inner, inner
        ),
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(EXPRESSIONS)
def test_any_expression_plays_or_is_refused(expression):
    plays_or_is_refused(f"s({expression})")


def test_a_refused_song_does_not_hold_on_to_its_runaway():
    song = livebeat.loads('s("bd*999").ply(999)')
    tracemalloc.start()
    with pytest.raises(livebeat.SongError):
        song.events(0, 1)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < peak / 4
