"""Deck and Stars, from a song to a result."""

from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import pytest

import livebeat
from livebeat.chart.notes import Difficulty
from livebeat.chart.stars import MEMORIES, star_charts
from livebeat.cli import MODE_NAMES
from livebeat.folders import PATTERNS
from livebeat.language.source import Source
from livebeat.rules.judging import Judgement
from livebeat.rules.replay import Replay
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import schedule_song
from livebeat.schedule.ticks import TICK_TRACK
from livebeat.stage.level import Level
from livebeat.stage.modes import MODES, SONG_MODES
from livebeat.stage.play import Play, Practice, Setup
from livebeat.stage.playback import cues_between
from livebeat.stage.stars import CALL_TRACK
from livebeat.storage.scores import PlayKind, Scores
from livebeat.storage.settings import Settings
from livebeat.ui.play_screen import VIEWS
from livebeat.ui.recordings import kind_of, recording_of, setup_to_watch, store
from tests.stage.test_play import Output

SONGS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(PATTERNS.glob("*.strudel"))}
TUNE = '// @beats 4\nlead: note("c4@3 e4 g4@2 e4 c5").s("square")\ndrums: s("bd*4")'
ODD_SONGS = {
    "pulse": 's("bd*4")',
    "waltz": '// @beats 3\nlead: note("c4 e4 g4").s("square")\nbass: note("c2").s("sine")',
    "changing tempo": 'note("c4 e4 g4 b4").s("square").cps("<0.5 [0.7 0.4] 0.6>")',
    "nudged": 'note("c4 e4 g4 b4").s("square").nudge(-0.004)',
    "drone": 'note("c3").s("sine").slow(7)',
}


@cache
def scheduled(text, cycles):
    return schedule_song(livebeat.loads(text), cycles)


@cache
def level_of(text, mode, cycles=None):
    """With no instruments baked, as nothing is heard here."""
    schedule = scheduled(text, cycles)
    return Level(Source(text), schedule, MODES[mode].charts(schedule, 4, ()), cycles=cycles, mode=mode)


def course_of(text, mode="stars", difficulty=Difficulty.HARD, cycles=None):
    return MODES[mode].course(Setup(level_of(text, mode, cycles), difficulty), None)


def played(setup, fps=60, hand=lambda wall_time, key: (wall_time, key)):
    output = Output()
    play = Play(SimpleNamespace(output=output, stop_preview=lambda: None), setup, Settings())
    while not play.finished:
        output.now += 1 / fps
        for wall_time, key, down in play.due_keys(output.now):
            wall_time, key = hand(wall_time, key)
            play.key(key, down, wall_time)
        play.update(output.now)
    return play, output


def test_every_mode_has_a_view_and_a_name_on_the_command_line():
    assert (set(VIEWS), set(MODE_NAMES)) == (set(MODES), set(SONG_MODES))


@pytest.mark.parametrize("mode", ["deck", "stars"])
@pytest.mark.parametrize("song", [*SONGS, *ODD_SONGS])
def test_the_solution_clears_it_and_every_target_is_on_a_sound(song, mode):
    text = (SONGS | ODD_SONGS)[song]
    for difficulty, chart in level_of(text, mode).charts.items():
        course = course_of(text, mode, difficulty)
        end = course.end_sample + RATE
        Replay.of(course.rules.solution(0, end)).judge(course.rules, end)
        score = course.rules.score
        assert (score.accuracy, score.counts[Judgement.PERFECT]) == (1, len(chart.notes))
        assert chart.notes
        sounds = {(cue.sample, cue.track) for cue in course.schedule.cues}
        assert {(note.sample, note.track) for note in chart.notes} <= sounds


def test_the_deck_gains_grooves_with_the_difficulty():
    charts = level_of(SONGS["open-window"], "deck").charts.values()
    assert [(chart.lanes, len({note.lane for note in chart.notes})) for chart in charts] == [
        (2, 2),
        (3, 3),
        (4, 4),
        (6, 6),
    ]


@pytest.mark.parametrize("song", SONGS)
def test_phrases_grow_within_memory_and_the_level_is_about_as_long_as_the_song(song):
    for difficulty, memory in MEMORIES.items():
        course = course_of(SONGS[song], difficulty=difficulty)
        lengths = [len(each.notes) for each in course.rounds]
        assert lengths[0] < max(lengths) <= memory.most_notes
        gaps = [b.sample - a.sample for each in course.rounds for a, b in pairwise(each.notes)]
        assert min(gaps) >= memory.gap_samples
        assert 0.7 < course.end_sample / scheduled(SONGS[song], None).end_sample < 1.6


@pytest.mark.parametrize("text", [TUNE, ODD_SONGS["waltz"], ODD_SONGS["changing tempo"]])
def test_a_round_is_a_call_four_counts_and_the_same_sounds_again(text):
    course = course_of(text, cycles=24)
    schedule = course.schedule
    for each in course.rounds:
        call, count, response = (cues_between(schedule.cues, *piece[:2]) for piece in each.pieces)
        track = each.notes[0].track
        called = [(cue.sample, cue.voice.pitch) for cue in call if cue.track == CALL_TRACK]
        answered = [cue for cue in response if cue.track == track]
        assert [sample for sample, _ in called] == [note.sample for note in each.calls]
        assert [(cue.voice.pitch, cue.locations) for cue in answered] == [(pitch, ()) for _, pitch in called]
        ticks = [cue.sample for cue in call + count + response if cue.track == TICK_TRACK]
        first_beat = schedule.beat_at(each.pieces.response.begin_sample)
        assert [round(schedule.beat_at(sample) - first_beat, 2) for sample in ticks] == [-4, -3, -2, -1]
        assert {cue.track for cue in count} == {TICK_TRACK, *schedule.tracks} - {track}
        halves = [2 * schedule.beat_at(note.sample) for note in each.notes]
        assert halves == pytest.approx([round(half) for half in halves], abs=0.01)


def test_a_phrase_keeps_its_rhythm_and_higher_notes_lie_further_right():
    notes = course_of(TUNE, difficulty=Difficulty.EXPERT, cycles=4).rounds[0].notes
    assert [(b.sample - a.sample) / RATE for a, b in pairwise(notes)] == [0.75, 0.25, 0.5, 0.25]
    c, e, g, e_again, high_c = (note.lane for note in notes)
    assert c < e == e_again < g < high_c


def test_stars_follow_the_chosen_part_and_not_what_stands_in_for_it():
    text = '// @beats 4\nlead: note("c5 e5 g5 b5").s("square")\ndrums: s("bd sd").mask("<1 0 0 0>")'
    notes = star_charts(scheduled(text, 16), 4, ("drums",))[Difficulty.NORMAL].notes
    assert {note.track for note in notes} == {"drums"}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_lanes_over_a_pulse_are_a_level_whose_code_keeps_the_answer_to_itself(difficulty):
    course = course_of('// @lanes 1 2 5 6\ns("bd*4")', difficulty=difficulty, cycles=4)
    assert [note.lane for note in course.rounds[0].notes[:4]] == [0, 1, 4, 5]
    assert course.code.text == '// @lanes ? ? ? ?\ns("bd*4")'


@pytest.mark.parametrize("cycles", [0.3, 1, 4])
def test_a_short_run_has_something_to_play(cycles):
    play, output = played(Setup(level_of(TUNE, "stars", cycles), Difficulty.EASY), fps=10)
    assert play.result().counts[Judgement.PERFECT] == len(play.chart.notes) > 0
    assert [cue for cue in output.cues if cue.sample >= 0] == play.schedule.cues


def test_a_practice_of_stars_has_only_its_phrases_and_windows_in_real_time_also_in_its_replay():
    level, whole = level_of(TUNE, "stars", 16), course_of(TUNE, cycles=16)
    edges = whole.unit_edges()
    setup = Setup(level, Difficulty.HARD, practice=Practice(edges[1], edges[3], speed=0.5))
    play, output = played(setup, 10, lambda wall_time, key: (wall_time - 0.02, key))
    notes = whole.rounds[1].notes + whole.rounds[2].notes
    assert play.result().errors == tuple((note.sample, pytest.approx(-20, abs=0.1)) for note in notes)
    assert [cue for cue in output.cues if cue.sample >= edges[1]] == cues_between(whole.schedule.cues, *edges[1:4:2])
    assert played(setup_to_watch(recording_of(play), level), 10)[0].result() == play.result()


def test_a_silent_song_just_ends():
    play, _ = played(Setup(level_of('s("~")', "stars", 4), Difficulty.EASY), fps=10)
    assert play.result().notes == 0


@pytest.mark.parametrize(("mode", "speed"), [("deck", 1.0), ("stars", 1.0), ("stars", 1.25), ("stars", 0.75)])
def test_a_stored_replay_gives_the_same_result_at_15_and_240_frames_a_second(mode, speed):
    def clumsy(wall_time, key):
        return wall_time - int(wall_time) % 3 * 0.011, (key + (int(wall_time / 1.7) % 3 == 0)) % 4

    level = level_of(TUNE, mode, 6)
    play, _ = played(Setup(level, Difficulty.HARD, speed), hand=clumsy)
    assert 0 < play.result().accuracy < 0.9
    assert kind_of(play) is (PlayKind.PRACTICE if speed < 1 else PlayKind.SCORED)
    scores = Scores(pytest.fail)
    store(scores, play)
    setup = setup_to_watch(scores.recording(scores.plays()[0]), level)
    assert (setup.speed, setup.chart) == (speed, play.chart)
    assert [played(setup, fps)[0].result() for fps in (15, 240)] == [play.result()] * 2
