import pytest
from hypothesis import given
from hypothesis import strategies as st

import livebeat
from livebeat.chart.generate import make_charts
from livebeat.chart.notes import Note
from livebeat.folders import PATTERNS
from livebeat.schedule.level import schedule_song
from tests.chart.rules import MS, broken_balance, broken_coverage, broken_limits, broken_rules, melodic_moves
from tests.chart.songs import BAND, random_schedule, recipes, scheduled

SONGS = {
    "band": BAND,
    "one drum": 's("bd*4")',
    "one pitch": 'note("c4*8")',
    "a kit in one track": 's("bd*2 [~ bd], ~ sd, hh*16")',
    "unlabelled stack": 'stack(s("bd sd, hh*8"), note("c2 c2 g1 a#1"), note("c4 d4 e4 g4 e4 d4").fast(2))',
    "cycle that is no bar": 's("bd*4, hh*8, ~ cp").cpm(35)',
    "swing": 's("hh*8, bd sd").swingBy(1/3, 4)',
    "seven": 'setcpm(32)\nnote("c4 e4 g4 b4 a4 g4 d4")',
    "leading silence": 'note("c4 e4 g4 e4").fast(2).mask("<0!5 1!11>")',
    "very dense": 's("hh*64, bd*24")',
    "very sparse": 'note("<c4 ~ ~ g4>")',
    "dense then empty": 's("hh*32").mask("<1 1 0 0>")',
    "overlapping pads": 'note("<[c3,e3,g3] [d3,f3,a3]>*2").clip(4)',
    "a root that never lets up": 'note("c2 c2 c2 c2 c2 c2 c2 <d2 e2 g2 a2>")',
    "rolls beside silences": 's("hh*64").mask("<0 0 0 1 1 1 1 1>").early(0.1)',
    "a strum with a track for each string": "\n".join(
        f'$: note("{52 + 4 * string}*8").late({string / 400})' for string in range(6)
    ),
    "tempo changes": 's("bd*4, hh*8").cps("<0.5 0.7 0.4>/2")',
}


@given(recipes, st.integers(3, 7))
def test_any_schedule_keeps_every_rule(recipe, lanes):
    schedule = random_schedule(**recipe)
    assert broken_rules(schedule, make_charts(schedule, lanes)) == {}


@given(recipes, st.integers(1, 2))
def test_few_lanes_give_way_only_on_the_number_of_notes(recipe, lanes):
    schedule = random_schedule(**recipe)
    assert set().union(*broken_rules(schedule, make_charts(schedule, lanes)).values()) <= {"enough notes"}


@pytest.mark.parametrize("name", SONGS)
def test_awkward_songs_keep_every_rule(name):
    schedule = scheduled(SONGS[name])
    for lanes in range(1, 8):
        charts = make_charts(schedule, lanes)
        excused = {"enough notes"} if lanes == 1 else set()  # fewer lanes give fewer notes
        assert set().union(*broken_rules(schedule, charts).values()) <= excused, lanes
        assert all(chart.notes for chart in charts.values())


@pytest.mark.parametrize("path", sorted(PATTERNS.glob("*.strudel")), ids=lambda path: path.stem)
def test_our_songs_keep_every_rule_and_follow_the_pitch(path):
    schedule = schedule_song(livebeat.load(path))
    charts = make_charts(schedule)
    assert broken_rules(schedule, charts) == {}
    moves = [follows for chart in charts.values() for follows in melodic_moves(schedule.cues, chart.notes)]
    assert sum(moves) >= 0.8 * len(moves)


def test_silent_sounds_get_no_note():
    schedule = scheduled('ghost: s("bd*4").gain(0).duckorbit(2)\nhats: s("[~ hh]*4")\n_muted: s("cp*8")')
    assert {note.track for chart in make_charts(schedule).values() for note in chart.notes} == {"hats"}


def test_a_silent_song_has_empty_charts():
    assert [(chart.notes, chart.rating) for chart in make_charts(scheduled('s("~")')).values()] == [((), 0)] * 4


@pytest.mark.parametrize("lanes", [0, 8])
def test_the_number_of_lanes_is_bounded(lanes):
    with pytest.raises(ValueError, match="1 to 7 lanes"):
        make_charts(scheduled('s("bd")'), lanes)


def notes_at(*presses):
    return [Note(ms * MS, end_ms and end_ms * MS, lane, "", 0) for ms, end_ms, lane in presses]


@pytest.mark.parametrize(
    ("presses", "rule"),
    [
        ([(index * 400, None, index % 2) for index in range(11)], "density"),
        ([(0, None, 0), (239, None, 1)], "row gap"),
        ([(0, 500, 0), (829, None, 0)], "lane gap"),
        ([(0, 900, 0), (500, None, 1)], "keys"),
        ([(0, 399, 0)], "shortest hold"),
        ([(0, None, 4)], "lane range"),
    ],
)
def test_the_checker_sees_each_broken_limit(presses, rule):
    assert broken_limits(notes_at(*presses), "easy", 4) == {rule}


def test_the_checker_sees_thin_lopsided_and_stray_charts():
    schedule = scheduled('s("bd*4")')
    assert broken_coverage(schedule, notes_at((0, None, 0)), "easy") == {"enough notes", "long gap"}
    assert broken_balance(notes_at(*[(0, None, lane) for lane in [0, 1, 2] * 22]), 4) == {"every lane"}
    assert broken_balance(notes_at(*[(0, None, lane) for lane in [0, 0, 1, 1, 2, 3] * 11]), 4) == {"hands"}
    charts = make_charts(schedule)
    first, *rest = charts["expert"].notes
    charts["expert"] = charts["expert"]._replace(notes=(first._replace(sample=1), *rest))
    assert broken_rules(schedule, charts) == {"expert": {"on a sound", "subset"}}
