import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from livebeat.chart.notes import Note
from livebeat.rules.judging import WINDOWS, Input, Judgement
from livebeat.rules.lanes import LaneRules, NoteState
from livebeat.rules.replay import Replay
from livebeat.rules.result import Result

MS = 48


def note(ms, lane=0, until=None):
    return Note(ms * MS, until and until * MS, lane, "lead", 0)


def play(notes, *keys, speed=1.0):
    """Each key is (ms, lane, down)."""
    rules = LaneRules(notes, speed)
    Replay.of(Input(round(ms * MS), lane, down) for ms, lane, down in keys).judge(rules, 10**9)
    return rules


def judgements(rules):
    return " ".join(verdict.judgement for verdict in rules.verdicts)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("error", "expected"),
    [(0, "perfect"), (40, "perfect"), (41, "great"), (75, "great"), (76, "good"), (125, "good"), (126, "miss")],
)
def test_windows(error, expected, sign):
    assert judgements(play([note(1000)], (1000 + sign * error, 0, True))) == expected


def test_windows_are_in_real_time_when_the_song_is_slowed():
    rules = play([note(1000)], (1030, 0, True), speed=0.5)
    assert (judgements(rules), rules.verdicts[0].error_ms) == ("great", 60)


def test_accuracy_keeps_rising_inside_perfect():
    qualities = [WINDOWS.quality(ms) for ms in (125, 75, 40, 20, 10, 0)]
    assert qualities == sorted(set(qualities))
    assert qualities[-1] == 1


def test_a_skipped_note_does_not_cascade():
    notes = [note(1000 + 83 * index) for index in range(6)]
    rules = play(notes, *((1000 + 83 * index, 0, True) for index in (0, 2, 3, 4, 5)))
    assert (rules.score.counts[Judgement.PERFECT], rules.state(notes[1])) == (5, NoteState.MISSED)


def test_a_stray_press_resets_the_combo_and_its_multiplier():
    notes = [note(500 * index) for index in range(1, 27)]
    rules = LaneRules(notes)
    for key in rules.solution(0, notes[-1].sample - 1):
        rules.feed(key)
    assert (rules.score.combo, rules.score.multiplier) == (25, 3)
    rules.feed(Input(notes[-1].sample - 200 * MS, 2, True))
    assert (rules.score.combo, rules.score.multiplier, rules.score.max_combo) == (0, 1, 25)


def test_trying_the_keys_before_and_after_the_notes_is_free():
    assert judgements(play([note(1000)], (0, 1, True), (1000, 0, True), (2000, 2, True))) == "perfect"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([], "held"),
        ([(2000 - 187, False)], "held"),
        ([(2000 - 188, False)], "dropped"),
        ([(1300, False), (1550, True)], "held"),
        ([(1300, False), (1551, True)], "dropped"),
    ],
)
def test_holds(keys, expected):
    rules = play([note(1000, until=2000)], (1000, 0, True), *((ms, 0, down) for ms, down in keys))
    assert judgements(rules) == f"perfect {expected}"
    assert Result.of(rules.score).notes == 1


def test_notes_added_later_are_judged_and_old_ones_forgotten():
    rules = LaneRules()
    for second in range(1, 100):
        rules.add([note(second * 1000)])
        rules.feed(Input(second * 1000 * MS, 0, True))
    assert rules.score.max_combo == 99
    assert len(rules.notes) < 15


def random_notes(seed, count=300, gaps=(125, 125, 250)):
    chance, notes, ms, free = random.Random(seed), [], 1000, [0] * 4
    for _ in range(count):
        ms += chance.choice(gaps)
        if lanes := [lane for lane in range(4) if free[lane] <= ms]:
            lane, until = chance.choice(lanes), ms + 400 if chance.random() < 0.1 else None
            free[lane] = (until or ms) + 110
            notes.append(note(ms, lane, until))
    return notes


def mashing(seed, end_sample):
    chance = random.Random(seed)
    presses = [(at, lane) for lane in range(4) for at in range(chance.randrange(6000), end_sample, 140 * MS)]
    return sorted(Input(at + 60 * MS * up, lane, not up) for at, lane in presses for up in (0, 1))


@given(st.integers())
def test_the_solution_is_flawless(seed):
    rules = LaneRules(random_notes(seed, 40))
    Replay.of(rules.solution(0, 10**9)).judge(rules, 10**9)
    result = Result.of(rules.score)
    assert (result.accuracy, result.grade, result.full_combo) == (1, "SS", True)


@given(st.integers(), st.sampled_from([4, 16, 67, 900]))
def test_verdicts_do_not_depend_on_the_frame_rate(seed, frame_ms):
    notes, chance = random_notes(seed, 30), random.Random(seed)
    end = notes[-1].sample + 1000 * MS
    keys = [key for key in mashing(seed, end - 100 * MS) if chance.random() < 0.5]
    at_once, by_frames = LaneRules(notes), LaneRules(notes)
    Replay(bytes(Replay.of(keys))).judge(at_once, end)
    for frame in [*range(0, end, frame_ms * MS), end]:
        while keys and keys[0].sample <= frame:
            by_frames.feed(keys.pop(0))
        by_frames.advance(frame)
    assert by_frames.verdicts == at_once.verdicts
    assert Result.of(by_frames.score).notes == len(notes)


@pytest.mark.parametrize("gaps", [(500,), (250, 125), (75,)])
def test_a_masher_scores_under_a_quarter_of_an_honest_player(gaps):
    notes, chance = random_notes(1, gaps=gaps), random.Random(2)
    honest, masher = LaneRules(notes), LaneRules(notes)
    keys = []
    for each in notes:
        error = round(chance.gauss(0, 30) * MS)
        keys += [key._replace(sample=key.sample + error) for key in LaneRules([each]).solution(0, 10**9)]
    Replay.of(sorted(keys)).judge(honest, 10**9)
    Replay.of(mashing(3, notes[-1].sample)).judge(masher, 10**9)
    assert 0 < masher.score.points < honest.score.points / 4


def test_a_play_that_ends_before_its_first_note_earns_no_grade():
    result = Result.of(LaneRules().score)
    assert (result.accuracy, result.grade) == (0, "D")
