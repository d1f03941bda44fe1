import pytest

import livebeat

# Each runaway, and the text at which it is refused.
RUNAWAYS = [
    ('s("bd*1e9")', "*1e9"),
    ('s("bd!1e9")', "!1e9"),
    ('s("bd(3,999999999)")', "(3,"),
    ('n("0 .. 999999999")', ".. 9"),
    ('s("[[[bd*100]*100]*100]*100")', "*100"),
    ('s("' + "[" * 20_000 + "bd" + "]" * 20_000 + '")', "[[["),
    ('s("bd").ply(1e9)', "ply"),
    ('s("bd").fast("<1 1e9>")', "fast"),
    ('s("sd*999").ply(999)', "ply"),
    ('s("bd").chop(1e9)', "chop"),
    ('s("bd").echo(1e9, .1, .5)', "echo"),
    ("n(run(1e9))", "run"),
    ("n(sine.segment(1e9))", "segment"),
    ('s("bd").slow(1e9).gain(irand(2))', "irand"),
    ('s("bd*6000")', "bd"),
]


@pytest.mark.parametrize(("code", "place"), RUNAWAYS, ids=[code[:30] for code, _ in RUNAWAYS])
def test_a_runaway_is_refused_at_its_place(code, place):
    with pytest.raises(livebeat.SongError, match=r"limit|nested") as raised:
        livebeat.loads(code).events(0, 64)
    assert code[raised.value.offset :].startswith(place)


@pytest.mark.parametrize("change", ["x.add(x)", "x.mask(x)"])
def test_a_pattern_combined_with_itself_gathers_few_locations(change):
    (event,) = livebeat.loads(f'n("1").applyN(40, x => {change})').events(0, 64)[:1]
    assert len(event.locations) < 2000


@pytest.mark.parametrize("change", ["x.n(x).s(x)", "x.FX(x, x)", "x.as('a').set(x.as('b'))", "sequenceP([x, x])"])
def test_a_value_that_doubles_is_refused(change):
    with pytest.raises(livebeat.SongError, match="limit"):
        livebeat.loads(f's("bd").applyN(40, x => {change})').events(0, 64)


def test_ten_times_the_densest_real_song_plays():
    assert len(livebeat.loads('s("hh*3000").gain(rand)').events(0, 8)) == 24_000


def test_a_long_dense_period_plays_cycle_by_cycle():
    song = livebeat.loads('s("hh*300").gain("<1@126 2>").pan("0 1").speed("1 2 3").lpf("300 400").crush("4 5")')
    assert {len(song.events(cycle, cycle + 1)) for cycle in range(70)} == {300}


@pytest.mark.parametrize("code", ['n("<0 1!99999>")', 'n("<0 1@99999>").gain("1 .5").segment(1)'])
def test_a_step_may_last_as_good_as_for_ever(code):
    assert [event.value["n"] for event in livebeat.loads(code).events(0, 64)] == [0] + [1] * 63
