import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from livebeat.language.song import Slider
from livebeat.language.source import Source
from livebeat.stage.jam_jobs import outline
from livebeat.ui.jam.drift import drift
from livebeat.ui.jam.handles import labels_in, number_at, sliders_in, with_mute_switched, with_solo_switched


def unmarked(text):
    start = text.find("«")
    return re.sub("[«»]", "", text), (start, text.index("»") - 1) if start >= 0 else None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('s("bd «sd»")', 's("hh bd cp «sd» oh").fast(2)'),
        ('a: s("«bd»")\n', 'b: s("bd bd")\na: s("«bd»")\n'),
        ('x\na: s("«bd»")\ny\n', 'xx\n\na: s("«bd»")\n'),
        ('a: s("bd")\nb: s("«bd»")\n', '// a: s("bd")\n_b: s("«bd»")\n'),
        ('s("bd").gain("«1»")\n', 's("bd")\n  .gain("«1»")\n'),
        ('s("«bd» sd")', 's("bdx sd")'),
        ('a: s("«bd»")\nb: s("bd")\n', 'b: s("bd")\n'),
        ('drums: s("«bd»*4, hh*8").gain(1)\n', "// Change bd*4 to something else.\n"),
    ],
)
def test_a_token_is_found_again_unless_it_was_changed(old, new):
    (old, span), (new, moved) = unmarked(old), unmarked(new)
    assert drift(old, new).span(*span) == moved


@given(*[st.text("ab (\n", max_size=30)] * 2)
def test_what_is_found_is_the_same_text_in_the_same_order(old, new):
    moves = drift(old, new)
    found = {offset: span[0] for offset in range(len(old)) if (span := moves.span(offset, offset + 1))}
    assert all(old[offset] == new[moved] for offset, moved in found.items())
    assert list(found.values()) == sorted(set(found.values()))
    assert all(0 <= moves.near(offset) <= len(new) for offset in range(len(old) + 1))
    assert all(drift(old, old).span(offset, offset + 1) == (offset, offset + 1) for offset in range(len(old)))


def test_sliders_and_labels_are_read_from_the_edited_text():
    evaluated = outline(Source('$: s("bd").gain(slider(0.5))\nb: s("sd").pan(slider(1))\n'))
    text = '$: s("cp")\n_$: s("bd").gain(slider(-0.25))\nb: s("sd").pan(sine)\n'
    assert {index: each.value for index, each in sliders_in(evaluated, text).items()} == {0: -0.25}
    assert [(each.text, each.track) for each in labels_in(evaluated, text).values()] == [("_$", "$1"), ("b", "b")]


@pytest.mark.parametrize(
    ("low", "high", "step", "share", "number"),
    [
        (0, 1, 0.001, 0.3004, "0.3"),
        (200, 3000, 100, 1, "3000"),
        (-1, 1, 0.1, 0.5, "0"),
        (0, 5, 3, 1, "5"),
        (2, 2, 0, 1, "2"),
    ],
)
def test_a_slider_writes_a_short_number_within_its_range(low, high, step, share, number):
    assert number_at(Slider((0, 0), low, low, high, step), share) == number


def test_mute_and_solo_are_spelt_in_the_label():
    assert [with_mute_switched(label) for label in ("a", "_a", "a_", "$", "S_a")] == ["_a", "a", "a", "_$", "_S_a"]
    soloed = [with_solo_switched(label) for label in ("a", "S_a", "_a", "$", "S$", "Snare")]
    assert soloed == ["S_a", "a", "S_a", "S$", "$", "snare"]
