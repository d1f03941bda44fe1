from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import livebeat
from livebeat.pattern.errors import context
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import schedule_song, stream_cues
from livebeat.schedule.tempo import Tempo


def schedule(text, cycles=None):
    return schedule_song(livebeat.loads(text), cycles)


def test_no_onset_drifts_in_ten_minutes():
    cues = schedule('setcps(0.5731)\ns("bd*7")', 344).cues
    assert [cue.sample for cue in cues] == [round(Fraction(n, 7) / 0.5731 * RATE) for n in range(7 * 344)]


def test_a_patterned_tempo_takes_effect_at_its_event():
    level = schedule('s("bd*2").cps("<0.5 1>")', 3)
    assert [cue.sample / RATE for cue in level.cues] == [0, 1, 2, 2.5, 3, 4]
    assert level.seconds == 5


@given(st.lists(st.tuples(st.floats(0, 50), st.floats(0.05, 8)), max_size=6), st.floats(0, 60))
def test_cycles_and_samples_map_both_ways_and_a_change_has_no_jump(changes, cycle):
    tempo = Tempo(0.5)
    for at, cps in changes:
        before = tempo.sample_at(at)
        tempo.change(at, cps)
        assert tempo.sample_at(at) == before
    assert tempo.cycle_at(tempo.sample_at(cycle)) == pytest.approx(cycle, abs=1e-3)


def test_clip_sets_the_end_and_silent_events_get_no_cue():
    cues = schedule('note("c e g").s("sine").clip(0.5).gain("1 0 1")', 1).cues
    assert [(cue.sample, cue.end_sample) for cue in cues] == [(0, 16000), (64000, 80000)]


def test_streamed_cues_are_the_levels_own_and_in_order():
    song = livebeat.loads('s("bd*4").nudge("<0 -3 2>").cps("<0.5 0.7>/8")')
    cues, end_sample = stream_cues(song, Fraction(60))
    level = schedule_song(song, 60)
    assert (list(cues), end_sample) == (level.cues, level.end_sample)


@pytest.mark.parametrize(
    ("text", "cycles"),
    [
        ('// @cycles 10\ns("bd")', 10),
        ('arrange([8, s("bd*4")], [12, s("sd*4")])', 20),
        ('s("bd*4")', 44),
        ('arrange([1, s("bd*4")], [1, s("sd*4")])', 44),
        ('s("bd*4").cpm(35)', Fraction(13 * 16 * 3, 14)),
    ],
)
def test_length(text, cycles):
    assert schedule(text).cycles == cycles


@pytest.mark.parametrize("text", ['// @cycles 9999\ns("bd")', 'setcps(100)\ns("bd*200")'])
def test_an_endless_or_impossibly_dense_level_is_refused(text):
    with pytest.raises(livebeat.SongError, match=r"at most|limit"):
        schedule(text)


def test_an_alias_sounds_as_what_it_stands_for():
    names = "soundAlias('RolandTR808_cp', 'Yo')\naliasBank({RolandTR909: ['a', 'b']})\n"
    aliased = schedule(names + 's("yo bd").cat(s("sd").bank("B"))')
    plain = schedule('s("RolandTR808_cp bd").cat(s("sd").bank("RolandTR909"))')
    assert [cue.voice for cue in aliased.cues] == [cue.voice for cue in plain.cues]


def test_a_level_that_is_slow_in_every_cycle_is_refused_early():
    with pytest.raises(livebeat.SongError, match="steps in a level"):
        schedule('// @cycles 10000\nsetcps(3)\ns("hh*4000").degradeBy(1)')


def test_a_level_that_turns_slow_late_is_refused_as_soon():
    before = context.steps_spent
    with pytest.raises(livebeat.SongError, match="steps in a level"):
        schedule('// @cycles 10000\nsetcps(4)\narrange([2000, s("bd")], [8000, s("hh*4000").degradeBy(1)])')
    assert context.steps_spent - before < 1_500_000


def test_a_level_that_grows_slower_by_degrees_is_refused_as_soon():
    before = context.steps_spent
    with pytest.raises(livebeat.SongError, match="steps in a level"):
        schedule('// @cycles 10000\nsetcps(3)\ns("hh").fast(time.segment(1).div(4).floor().add(1)).degradeBy(1)')
    assert context.steps_spent - before < 1_500_000


@pytest.mark.parametrize(
    ("text", "bpm", "beats_per_bar"),
    [
        ('s("bd*4").cpm(35)', 140, 4),
        ('s("bd*4, [~ cp]*2, hh*16")', 120, 4),
        ('setcpm(174/4)\ns("bd ~ sd ~ ~ bd sd ~, hh*8")', 174, 4),
        ('setcpm(84/4)\ns("bd ~ sd ~ ~ bd sd ~, hh*16")', 84, 4),
        ('setcpm(40)\ns("bd hh hh")', 120, 3),
        ('setcpm(24)\ns("bd hh sd hh hh")', 120, 5),
        ('setcps(2)\ns("<bd hh sd hh>")', 120, 4),
        ('setcps(2)\ns("<bd hh hh>")', 120, 3),
        ('setcps(1)\ns("bd sd, hh*4")', 120, 4),
        ('s("bd*4, hh*8").swingBy(1/3, 4)', 120, 4),
        ('s("bd ~ ~ bd ~ ~ bd ~, ~ sd ~ sd, hh*8")', 120, 4),
        ('s("bd*8, [~ sd]*4").mask("<0!8 1!40>").slow(2)', 120, 4),
        ('// @beats 7\ns("bd*4")', 210, 7),
        ("silence", 120, 4),
    ],
)
def test_grid(text, bpm, beats_per_bar):
    level = schedule(text)
    assert (round(level.bpm), level.grid.beats_per_bar) == (bpm, beats_per_bar)


def test_placed_lanes_count_from_zero_on_the_timeline():
    assert schedule('// @lanes 1 [3 4]\ns("bd*4")', 1).placed_lanes == (
        (0, 48000, 0),
        (48000, 72000, 2),
        (72000, 96000, 3),
    )
