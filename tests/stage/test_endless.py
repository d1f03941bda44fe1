"""The modes that have no end, Crowd and endless lanes, against a clock that the test moves."""

import math
from concurrent.futures import Future
from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import pytest

from livebeat.chart.notes import Difficulty
from livebeat.compose.endless import section
from livebeat.rules.judging import HITS
from livebeat.schedule.cue import RATE
from livebeat.schedule.ticks import TICK_TRACK
from livebeat.stage import sections
from livebeat.stage.crowd import call_voice
from livebeat.stage.play import Play, Setup
from livebeat.stage.worker import WorkerError
from livebeat.storage.scores import PlayKind, Scores
from livebeat.storage.settings import Settings
from livebeat.ui.recordings import kind_of, setup_to_watch, store
from tests.stage.test_modes import ODD_SONGS, SONGS, level_of, scheduled
from tests.stage.test_play import Output

BAND = """// @cycles 2 @beats 4
lead: note("c5 e5 g5 e5").s("square")
pad: note("e4").s("sine").delay(.3)
drums: s("bd*4")
"""
SEED = 7
section_text = cache(section)


class Worker:
    """Does each job at once, on copies as another process would, unless it is stuck or broken."""

    stuck = broken = False

    def __init__(self):
        self._jobs = []

    def submit(self, function, *arguments):
        self._jobs.append((Future(), function, deepcopy(arguments)))
        future = self._jobs[-1][0]
        self.work()
        return future

    def work(self):
        while self._jobs and not self.stuck:
            future, function, arguments = self._jobs.pop(0)
            if self.broken:
                future.set_exception(WorkerError("it stopped"))
            elif not future.cancelled():
                future.set_result(function(*arguments))


class Run:
    def __init__(self, setup):
        self.output, self.worker = Output(), Worker()
        studio = SimpleNamespace(output=self.output, worker=self.worker, stop_preview=lambda: None)
        self.play = Play(studio, setup, Settings())
        self.targets = []

    def go(self, seconds=math.inf, fps=5, pressing=True, sloppy=False):
        play, end = self.play, self.output.now + seconds
        while self.output.now < end and not play.finished:
            self.output.now += 1 / fps
            seen = play.rules.verdict_count
            for wall_time, key, down in play.due_keys(self.output.now) if pressing else ():
                play.key(key, down, wall_time - sloppy * (int(wall_time) % 5) * 0.013)
            play.update(self.output.now)
            self.worker.work()
            self.targets += [each.note for each in play.rules.verdicts_since(seen) if each.judgement in HITS]
        return self

    def sounds(self, track):
        return [cue for cue in self.output.cues if cue.track == track and cue.sample >= 0]

    def stored(self):
        scores = Scores(pytest.fail)
        store(scores, self.play)
        return setup_to_watch(scores.recording(scores.plays()[0]), self.play.level)


@pytest.fixture(autouse=True)
def no_instruments(monkeypatch):
    """Nothing is heard here, so none is baked."""
    monkeypatch.setattr(sections, "prepare_song", lambda source: (scheduled(source.text, None), None))
    monkeypatch.setattr(sections, "section", section_text)


def crowd(text=BAND, cycles=None, difficulty=Difficulty.NORMAL, **setup):
    return Run(Setup(level_of(text, "crowd", cycles), difficulty, given={"seed": SEED}, **setup))


def endless(difficulty=Difficulty.NORMAL, seed=SEED):
    return Run(Setup(level_of(section_text(seed, 0), "endless"), difficulty, given={"seed": seed}))


@pytest.mark.parametrize("song", [*SONGS, *ODD_SONGS])
def test_crowds_autoplay_clears_any_song_and_ends_with_it(song):
    play = crowd((SONGS | ODD_SONGS)[song], autoplay=True).go(600, fps=1).play
    assert play.finished
    assert play.result().full_combo
    assert play.result().notes == sum(each.down for each in play.replay)


@pytest.mark.parametrize("bpm", [20, 67, 90, 135, 137, 174, 400])
def test_crowds_beat_can_be_tapped_at_any_tempo(bpm):
    run = crowd(f'// @beats 4\nsetcpm({bpm} / 4)\ns("bd*4")', cycles=8)
    assert 68 <= run.play.schedule.bpm < 136
    assert run.go().play.result().full_combo


@pytest.mark.parametrize(("cycles", "kicks"), [(0.1, 1), (1, 4), (2.5, 10)])
def test_cycles_bound_a_run_of_crowd(cycles, kicks):
    run = crowd(cycles=cycles).go(60)
    assert run.play.finished
    assert (len(run.sounds("drums")), run.play.end_sample) == (kicks, kicks * RATE // 2)


def test_a_silent_song_is_a_metronome_to_cross_by():
    assert crowd('s("~")', cycles=4).go().play.result().full_combo


def test_crowds_song_loops_without_a_seam_and_gains_tracks_and_tempo_with_the_score():
    run = crowd().go(120)
    kicks, play = [cue.sample for cue in run.sounds("drums")], run.play
    gaps = [b - a for a, b in pairwise(kicks)]
    assert gaps[0] == RATE / 2
    assert gaps[-1] == pytest.approx(gaps[0] / 1.25, abs=1)
    assert all(0.97 < b / a < 1.001 for a, b in pairwise(gaps))
    assert 0 < run.sounds("pad")[0].sample < run.sounds("lead")[0].sample
    assert run.sounds("pad")[-1].voice.seconds == pytest.approx(2 / 1.25)
    steps = {note.sample for note in run.targets} & set(kicks)
    assert len(steps) > 0.5 * len(run.targets)
    assert len(play.schedule.cues) < 150
    idle = crowd().go(pressing=False)
    assert {cue.track for cue in idle.output.cues} == {"drums", TICK_TRACK}
    assert {b.sample - a.sample for a, b in pairwise(idle.sounds("drums"))} == {RATE / 2}


def test_a_track_that_is_not_won_yet_stands_in_where_crowd_would_be_silent():
    run = crowd(BAND.replace('s("bd*4")', 's("bd*4").mask("<0 1 1>")'), cycles=3).go(pressing=False)
    bars = {(cue.track, int(cue.cycle)) for cue in run.output.cues if cue.track != TICK_TRACK}
    assert bars == {("pad", 0), ("drums", 1), ("drums", 2)}


def test_a_call_tells_each_step_of_the_ants_a_beat_ahead_over_an_accented_metronome():
    run = crowd(cycles=8).go()
    marches = {call_voice(march): march for march in (1, -1)}
    ticks, play = run.sounds(TICK_TRACK), run.play
    calls = [(cue.sample, marches[cue.voice]) for cue in ticks if cue.voice in marches]
    assert calls == [(play.schedule.sample_of_beat(beat), play.rules.field.march(beat + 1)) for beat in range(31)]
    pitches = [cue.voice.pitch for cue in ticks if cue.voice not in marches]
    assert [pitch == max(pitches) for pitch in pitches] == [True, False, False, False] * 8


@pytest.mark.parametrize("start", [crowd, endless])
def test_pauses_cost_nothing(start):
    run = start()
    for _ in range(8):
        run.go(8.37)
        run.play.pause()
        run.go(3)
        run.play.resume()
    assert run.go(8).play.result().accuracy > 0.999
    assert run.play.sample > 40 * RATE


@pytest.mark.parametrize("start", [crowd, endless])
def test_a_run_ends_with_the_life_bar_and_its_replay_is_the_same_at_15_and_240_frames_a_second(start, monkeypatch):
    run = start().go(45, sloppy=True).go(pressing=False)
    result = run.play.result()
    assert (kind_of(run.play), result.failed, result.points > 5000) == (PlayKind.SCORED, False, True)
    monkeypatch.setattr(sections, "section", None)  # the composer is not needed
    for fps in 15, 240:
        watched = Run(run.stored()).go(fps=fps, pressing=False)
        assert watched.play.result() == result
        end = run.play.judged_until
        assert [cue for cue in watched.output.cues if cue.sample < end] == [
            cue for cue in run.output.cues if cue.sample < end
        ]


def test_a_replay_of_crowds_autoplay_ends_where_it_did():
    run = crowd(autoplay=True).go()
    assert Run(run.stored()).go(60, pressing=False).play.result() == run.play.result()


def test_each_run_of_crowd_has_a_new_field():
    setup = replace(crowd().play.setup, given={})
    assert len({Run(setup).play.rules.field.seed for _ in range(3)}) > 1


def test_endless_lanes_get_harder_and_show_the_section_that_is_heard():
    run, texts, counts = endless(Difficulty.EASY), [], []
    for _ in range(19):
        notes = run.play.result().notes
        texts.append(run.go(10, fps=1).play.course.code.text)
        counts.append(run.play.result().notes - notes)
        assert texts[-1] == section_text(SEED, int(run.play.schedule.tempo.cycle_at(run.play.sample)) // 8)
    assert sum(counts[-3:]) > 1.4 * sum(counts[1:4])
    assert run.play.schedule.bpm_at(run.play.sample) == pytest.approx(120)
    assert run.play.result().accuracy == 1
    assert {(note.sample, note.track) for note in run.targets} <= {(cue.sample, cue.track) for cue in run.output.cues}


@pytest.mark.parametrize("trouble", ["stuck", "broken"])
def test_a_section_is_repeated_until_the_worker_is_back(trouble):
    run = endless()
    setattr(run.worker, trouble, True)
    run.go(75, fps=1)
    setattr(run.worker, trouble, False)
    run.go(45, fps=1).go(pressing=False, fps=1)
    order = [section_text(SEED, index) for index in range(8)]
    played = [order.index(sections.Sheet.unpack(sheet).text) for sheet in run.play.course.kept["sheets"]]
    assert played == sorted(played)
    assert len(played) > len(set(played)) == played[-1] + 1 > 3
    assert max(b.sample - a.sample for a, b in pairwise(run.output.cues)) < RATE
    watched = Run(run.stored())
    watched.worker.stuck = True
    assert watched.go(pressing=False).play.result() == run.play.result()


def test_runs_of_any_seed_compete_for_one_best():
    charts = [run.play.chart for run in (endless(), endless(seed=8), endless(Difficulty.HARD))]
    assert charts[0].identity == charts[1].identity != charts[2].identity


def test_endless_tells_the_difficulty_that_it_has_reached_also_in_a_replay(monkeypatch):
    monkeypatch.setattr(sections, "_SECTIONS_PER_DIFFICULTY", 1)
    run = endless()
    assert [run.go(seconds).play.course.difficulty for seconds in (10, 20)] == [Difficulty.NORMAL, Difficulty.HARD]
    assert Run(run.stored()).go(30).play.course.difficulty is Difficulty.HARD
