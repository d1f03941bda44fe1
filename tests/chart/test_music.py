import os
import subprocess
import sys
from collections import defaultdict
from itertools import pairwise

import pytest

from livebeat.chart.generate import make_charts
from livebeat.chart.parts import track_roles
from tests.chart.rules import RATE, broken_coverage, broken_limits, melodic_moves
from tests.chart.songs import BAND, scheduled


def bars_of(schedule, chart):
    """Each bar's notes as (beat, lane, sound, track)."""
    bars = defaultdict(list)
    for note in chart.notes:
        bar, beat = divmod(round(schedule.beat_at(note.sample), 2), schedule.grid.beats_per_bar)
        bars[bar].append((round(beat, 2), note.lane, schedule.cues[note.cue].voice.sound.name, note.track))
    return [bars[bar] for bar in range(int(max(bars)) + 1)]


def lanes_of(text, difficulty="expert", cycles=1, lanes=4):
    return [note.lane for note in make_charts(scheduled(text, cycles), lanes)[difficulty].notes]


def test_tracks_are_told_apart_by_what_they_play():
    assert track_roles(scheduled(BAND).cues) == {"drums": "drums", "low": "bass", "keys": "chords", "tune": "lead"}


def test_a_label_says_what_a_track_is():
    assert track_roles(scheduled('bassline: note("c4 e4")\nlead: note("c2 e2")').cues) == {
        "bassline": "bass",
        "lead": "lead",
    }


@pytest.mark.parametrize(("muted", "followed"), [([], "tune"), (["tune"], "low"), (["tune", "low", "keys"], "drums")])
def test_it_follows_the_lead_else_the_bass_else_the_drums(muted, followed):
    text = BAND
    for track in muted:
        text = text.replace(f"{track}:", f"_{track}:")
    assert {note.track for note in make_charts(scheduled(text, 8))["easy"].notes} == {followed}


def test_a_short_loop_changes_focus_but_only_between_phrases():
    schedule = scheduled(BAND, 48)
    bars = bars_of(schedule, make_charts(schedule)["easy"])
    phrases = [{track for bar in bars[first : first + 4] for *_, track in bar} for first in range(0, 48, 4)]
    assert phrases.count({"tune"}) == 8
    assert {"low"} in phrases
    assert {"drums"} in phrases


def test_higher_goes_right_and_starts_over_when_out_of_lanes():
    assert lanes_of('note("c4 d4 e4 f4 g4 a4 b4 c5")') == [0, 1, 2, 3, 0, 1, 2, 3]
    assert lanes_of('note("g4 e4 d4 c4 d4 d4 e4 g4")') == [3, 2, 1, 0, 1, 1, 2, 3]


def test_a_melody_keeps_its_shape_among_other_parts():
    schedule = scheduled(BAND, 8)
    for chart in make_charts(schedule).values():
        moves = melodic_moves(schedule.cues, [note for note in chart.notes if note.track == "tune"])
        assert sum(moves) >= 0.85 * len(moves) > 0


@pytest.mark.parametrize(
    "text",
    [
        's("bd*2 [~ bd] sd, hh*16")',
        'note("c4 e4 [g4 a4] g4 f4 [e4 d4] c4 g3").cpm(33)',
        'stack(note("c4 g4 e4"), s("bd sd, hh*8"))',
    ],
)
def test_a_bar_repeated_in_a_phrase_is_played_the_same(text):
    schedule = scheduled(text)
    for chart in make_charts(schedule).values():
        first, *repeats = bars_of(schedule, chart)[:4]
        assert repeats == [first] * 3


def test_a_drum_keeps_its_lane_and_a_fast_one_trills():
    schedule = scheduled('s("bd ~ ~ ~ sd ~ ~ ~ hh hh hh hh hh hh hh hh")')
    lanes = defaultdict(list)
    for bar in bars_of(schedule, make_charts(schedule)["expert"])[:4]:
        for _, lane, sound, _ in bar:
            lanes[sound].append(lane)
    assert {sound: len(set(used)) for sound, used in lanes.items()} == {"bd": 1, "sd": 1, "hh": 2}
    assert len({lane for used in lanes.values() for lane in used}) == 4
    assert all(before != after for before, after in pairwise(lanes["hh"]))


def test_easy_keeps_the_strong_beats():
    schedule = scheduled('s("bd sd bd sd, hh*16")')
    bar = bars_of(schedule, make_charts(schedule)["easy"])[0]
    assert [(beat, sound) for beat, _, sound, _ in bar] == [(0, "bd"), (1, "sd"), (2, "bd"), (3, "sd")]


def test_thinning_keeps_accents():
    schedule = scheduled('// @beats 4\nnote("c4*8").gain("1 .2 .2 1 .2 .2 1 .2")')
    assert {0, 1.5, 3} <= {beat for beat, *_ in bars_of(schedule, make_charts(schedule)["easy"])[0]}


def test_long_sustained_notes_are_holds_and_plucks_are_not():
    def lengths(sound):
        notes = make_charts(scheduled(f'// @beats 4\nnote("c4@6 e4 g4").{sound}', 1))["hard"].notes
        return [note.end_sample and (note.end_sample - note.sample) / RATE for note in notes]

    assert lengths('s("sawtooth")') == [1.375, None, None]
    assert lengths('s("sawtooth").decay(0.1).sustain(0)') == [None] * 3


def test_chords_grow_with_the_difficulty():
    charts = make_charts(scheduled('note("<[c4,e4,g4] [d4,f4,a4]>")', 4))
    assert [sum(note.sample == 0 for note in chart.notes) for chart in charts.values()] == [1, 2, 3, 3]


def test_ratings_and_note_counts_rise():
    for easier, harder in pairwise(make_charts(scheduled(BAND)).values()):
        assert len(easier.notes) < len(harder.notes)
        assert easier.rating < harder.rating


def test_play_tag_and_the_players_choice():
    def tracks(charts):
        return {note.track for chart in charts.values() for note in chart.notes}

    schedule = scheduled("// @play low drums\n" + BAND)
    assert tracks(make_charts(schedule)) == {"low", "drums"}
    assert tracks(make_charts(schedule, tracks=("keys",))) == {"keys"}


@pytest.mark.parametrize(("tag", "tracks"), [("// @play tune\n", ()), ("", ("tune",))])
def test_other_tracks_stand_in_only_while_the_chosen_one_rests_long(tag, tracks):
    schedule = scheduled(f'{tag}drums: s("bd*4")\ntune: note("c4 e4 g4 e4").mask("<1!5 0!4 1!3 0 1!3>")')
    for difficulty, chart in make_charts(schedule, tracks=tracks).items():
        cycles = {int(schedule.cues[note.cue].cycle) for note in chart.notes if note.track == "drums"}
        assert cycles == {5, 6, 7, 8}
        assert "long gap" not in broken_coverage(schedule, chart.notes, difficulty)


def test_placed_lanes_are_kept_on_the_sounds():
    assert lanes_of('// @lanes 1 2 [3 4] 1\ns("hh*8")', cycles=2) == [0, 1, 2, 3, 0] * 2
    assert lanes_of('// @lanes [1,4] 2\ns("bd*2")') == [0, 3, 1]
    assert lanes_of('// @lanes 1 2 3 4\ns("bd ~ bd bd")') == [0, 2, 3]
    assert lanes_of('// @lanes 1 2 3 4\ns("bd*4").late(0.02)') == [0, 1, 2, 3]


def test_placed_lanes_are_squeezed_into_fewer():
    assert lanes_of('// @lanes 1 2 5 6\ns("bd*4")', lanes=6) == [0, 1, 4, 5]
    assert lanes_of('// @lanes 1 2 5 6\ns("bd*4")', lanes=4) == [0, 1, 2, 3]


def test_placed_lanes_are_thinned_to_the_limits():
    charts = make_charts(scheduled('// @lanes [1 1 1 2]*4\ns("hh*16")'))
    assert len(charts["expert"].notes) == 16 * 16
    for difficulty, chart in charts.items():
        assert broken_limits(chart.notes, difficulty, 4) == set()
        assert {(note.sample // 6000 % 4 == 3, note.lane) for note in chart.notes} <= {(False, 0), (True, 1)}


def test_identity_is_the_presses_and_the_same_in_every_run():
    def identity(text):
        return make_charts(scheduled(text))["expert"].identity

    assert identity(BAND) == identity(BAND.replace("tune", "air").replace("square", "pulse"))
    assert identity(BAND) != identity(BAND.replace("124", "125"))
    program = f"from tests.chart.test_music import *; print(make_charts(scheduled({BAND!r}))['expert'].identity)"
    salted = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", program], env=salted, text=True).strip() == identity(BAND)


def test_a_chorus_that_comes_back_is_followed_again():
    chorus = 'note("<[c5 e5 g5 e5]!8 [d5 f5 a5 b5]!4 [e5 g5 b5 g5]!4 [f5 a5 c6 d6]!4>")'
    charts = make_charts(scheduled(f'tune: {chorus}\ndrums: s("bd*4")', 28))
    assert {note.track for note in charts["easy"].notes} == {"tune"}


def test_a_strum_is_a_chord():
    strum = 'stack(note("c4"), note("e4").late(0.01), note("g4").late(0.02))'
    schedule = scheduled(f"guitar: {strum}", 1)
    assert track_roles(schedule.cues) == {"guitar": "chords"}
    assert [note.sample for note in make_charts(schedule)["hard"].notes] == [0, 0, 0]


def test_a_passage_of_only_light_sounds_is_still_played():
    schedule = scheduled('// @beats 4\ns("<[bd*4]!12 [[~ hh]*4]!4>")')
    assert [len(bar) for bar in bars_of(schedule, make_charts(schedule)["normal"])[12:]] == [4] * 4


def test_easy_avoids_notes_between_eighths():
    schedule = scheduled('// @beats 4\nnote("c4@3 e4@5 g4@4 c5@4")')
    assert [beat for beat, *_ in bars_of(schedule, make_charts(schedule)["easy"])[0]] == [0, 2, 3]


def test_chords_are_followed_before_a_lone_shaker():
    charts = make_charts(scheduled('keys: note("<[c4,e4,g4] [d4,f4,a4]>*4")\nshaker: s("sh*8")', 4))
    assert {note.track for note in charts["easy"].notes} == {"keys"}
