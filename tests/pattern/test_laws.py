"""What holds for any pattern: the short cuts that make queries quick change no event."""

import json
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import livebeat
from livebeat.pattern import core
from livebeat.pattern.core import Pattern
from livebeat.pattern.errors import context
from livebeat.pattern.euclid import spread
from livebeat.pattern.events import list_events
from livebeat.pattern.time import ratio

steps = st.recursive(
    st.sampled_from(["0", "1", "2", "5", "~"]),
    lambda inner: st.one_of(
        st.builds(
            lambda brackets, items: brackets.format(" ".join(items)),
            st.sampled_from(["[{}]", "<{}>", "{{{}}}%3"]),
            st.lists(inner, min_size=1, max_size=3),
        ),
        st.builds(
            "[{}{}]".format, inner, st.sampled_from(["*2", "/3", "*<1 1.5>", "?", "(3,8)", "@2 7", "!2", ",4", "|6"])
        ),
    ),
    max_leaves=6,
)
methods = st.sampled_from(
    [
        *("fast(3)", "slow(1.5)", "cpm(31)", "late(0.3)", 'early("<0 .25>")', "rev()", "iter(3)", "zoom(.25, .75)"),
        *("every(3, rev)", "off(.125, x => x)", 'ply("<1 2>")', 'struct("x [~ x]")', 'mask("<1 1 0>")', "chop(2)"),
        *("degradeBy(.3)", "gain(rand)", "late(rand.div(8))", 'restart("<x@3>")', 'reset("x x@2")', "ribbon(1, 2)"),
        *(
            'add.squeeze(n("0 <1 2>"))',
            "speed(run(3))",
            "pan(irand(4))",
            "cut(tri.slow(3))",
            "swing(2)",
            "chunk(2, fast(2))",
            "seed(2)",
            'arp("0 1 2")',
        ),
    ]
)
chains = st.builds(lambda step, calls: ".".join([f'n("{step}")', *calls]), steps, st.lists(methods, max_size=4))
quick = settings(max_examples=120, derandomize=True, deadline=None)


def counted(events):
    return Counter((event.begin, event.end, json.dumps(event.value, sort_keys=True)) for event in events)


def played(code, cycles=6):
    return counted(livebeat.loads(code).events(0, cycles))


@quick
@given(chains)
def test_replaying_and_batching_change_no_event(code):
    together = played(code, 20)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(core, "_MAX_REPLAYED_PERIOD", 0)
        song = livebeat.loads(code)
        assert together == counted(event for cycle in range(20) for event in song.events(cycle, cycle + 1))


@quick
@given(chains)
def test_events_come_in_time_order_from_the_span_asked_for(code):
    begins = [event.begin for event in livebeat.loads(code).events(Fraction(5, 3), Fraction(9, 2))]
    assert begins == sorted(begins)
    assert all(Fraction(5, 3) <= begin < Fraction(9, 2) for begin in begins)


@quick
@given(
    steps, st.sampled_from(["fast(17).slow(17)", "late(1/19).early(1/19)", "rev().rev()", "revv().revv()", "ply(1)"])
)
def test_undoing_changes_nothing(step, calls):
    assert played(f'n("{step}").{calls}') == played(f'n("{step}")')


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ('seq("a", ["b", "c"])', '"a [b c]"'),
        ('cat("a", "<b c>")', '"<a <b c>>"'),
        ('stepcat("a b", [3, "c"])', '"a b c@3"'),
        ('polymeter("a b c", "d e")', '"{a b c, d e}%6"'),
        ('arrange([2, "a b"], [1, "c"])', '"<[a b]!2 c>"'),
        ('"a".euclidRot(3, 8, 2)', '"a(3,8,2)"'),
        ('"a*8".degrade()', '"[a*8]?"'),
        ("run(4)", '"0 .. 3"'),
    ],
)
def test_functions_and_mini_notation_agree(one, other):
    assert played(one) == played(other)


def test_a_repeating_pattern_is_worked_out_once():
    asked = []
    beat = core.pure("bd")
    counting = Pattern(lambda begin, end: asked.append(begin) or beat.query(begin, end), period=2)
    context.begin(None)
    assert len(list_events([("kick", counting)], 0, 200)) == 200
    assert asked == [0]


def test_a_fault_in_a_later_cycle_waits_for_that_cycle():
    song = livebeat.loads('n("<1 2 3 x>".add(1))')
    assert [event.value["n"] for event in song.events(0, 3)] == [2, 3, 4]
    with pytest.raises(livebeat.SongError, match="expected a number or a note, not 'x'"):
        song.events(3, 4)


@pytest.mark.parametrize(
    ("number", "exact"),
    [(0.1 + 0.2, "3/10"), (1 / 3, "1/3"), (-2.5, "-5/2"), (124 / 120, "31/30"), ("1/8", "1/8"), (4.0, "4")],
)
def test_a_float_stands_for_a_simple_fraction(number, exact):
    assert str(ratio(number)) == exact


@quick
@given(st.integers(1, 64).flatmap(lambda total: st.tuples(st.integers(1, total), st.just(total))))
def test_euclidean_gaps_differ_by_at_most_one_step(numbers):
    context.begin(None)
    pulses, total = numbers
    onsets = [index for index, pulse in enumerate(spread(pulses, total)) if pulse]
    gaps = [(after - before) % total for before, after in zip(onsets, [*onsets[1:], onsets[0]], strict=True)]
    assert len(onsets) == pulses
    assert max(gaps) - min(gaps) <= 1
