"""Crowd's field, moves, judge and solver, with no song."""

import hashlib
from fractions import Fraction
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from livebeat.chart.notes import Difficulty
from livebeat.rules.crowd.field import FIELD_ROWS, LESSONS, RING_CELLS, Field, Ground, Row
from livebeat.rules.crowd.judge import CrowdRules
from livebeat.rules.crowd.moves import Chick, Move
from livebeat.rules.crowd.solver import find_way
from livebeat.rules.judging import Input, Judgement
from livebeat.rules.replay import Replay
from livebeat.rules.result import Result
from livebeat.schedule.grid import Grid
from livebeat.schedule.level import Timeline
from livebeat.schedule.tempo import Tempo

BEAT = 24_000
TAP, DASH, JUMP = [(0, 0.1)], [(0, 0.1), (0.5, 0.6)], [(0, 1.2)]
STOMP = [*DASH, (1, 2.2)]


class Drawn(Field):
    """Rows by their letters, then grass. An ant is on the path at every beat."""

    def __init__(self, letters):
        super().__init__(0, Difficulty.NORMAL)
        self.letters = letters

    def row(self, number):
        ground = Ground(self.letters[number : number + 1] or ".")
        return Row(ground, frozenset(range(RING_CELLS) if ground is Ground.ANTS else ()))


def rules_on(field):
    return CrowdRules(field, Timeline(Tempo(0.5), Grid(Fraction(4), 4)))


def press(rules, presses, beat=0):
    for span in presses:
        for after, down in zip(span, (True, False), strict=True):
            rules.feed(Input(rules.timeline.sample_of_beat(beat + after), 0, down))
    return rules


def cross(seed, difficulty, rows):
    """Plays the solver's way as timed presses, a beat at a time. Returns the judge."""
    rules, beat = rules_on(Field(seed, difficulty)), 0
    while rules.chick.row < rows and rules.score.life:
        begin, end = (rules.timeline.sample_of_beat(each) for each in (beat, beat + 1))
        Replay.of(rules.solution(begin, end)).judge(rules, end)
        beat += 1
    return rules


@pytest.mark.parametrize(
    ("letters", "presses", "row", "move", "faults"),
    [
        ("", TAP, 1, Move.STEP, {}),
        ("", [(-0.2, 0.1)], 1, Move.STEP, {}),
        ("", [(0, 0.7)], 1, Move.STEP, {}),
        ("", DASH, 2, Move.DASH, {}),
        ("", [(0, 0.1), (0.25, 0.3)], 2, Move.DASH, {}),
        ("", JUMP, 3, Move.JUMP, {}),
        ("", [(0, 0.9)], 3, Move.JUMP, {}),
        ("", [(0, 5)], 3, Move.JUMP, {}),
        ("", STOMP, 5, Move.STOMP, {}),
        ("", [*TAP, (1.5, 1.6)], 1, Move.STEP, {"stumbled": 1}),
        ("", [(0, 0.1), (0.25, 0.3), (0.5, 0.6)], 2, Move.DASH, {"stumbled": 1}),
        (".w", TAP, 0, Move.STEP, {}),
        (".w", JUMP, 2, Move.JUMP, {}),
        (".gg", JUMP, 0, Move.JUMP, {}),
        (".gg", STOMP, 2, Move.STOMP, {}),
        (".ss", [*TAP, (1, 1.1), (2, 2.1)], 1, Move.STEP, {}),
        (".ss", [*DASH, (1, 1.1), (1.5, 1.6)], 3, Move.DASH, {}),
        (".a", TAP, 1, Move.STEP, {"bitten": 1}),
        (".aa", DASH, 2, Move.DASH, {"bitten": 1}),
        ("..a", JUMP, 3, Move.JUMP, {}),
        ("...a", JUMP, 3, Move.JUMP, {"bitten": 1}),
        ("....aaa", [*STOMP, (3, 3.1)], 6, Move.STEP, {}),
    ],
)
def test_the_rhythm_picks_the_move_and_each_press_is_judged_once(letters, presses, row, move, faults):
    rules = press(rules_on(Drawn(letters)), presses)
    assert (rules.chick.row, rules.strides[-1].move, rules.score.faults) == (row, move, faults)
    assert Result.of(rules.score).notes == len(presses)


def test_an_ant_bites_a_chick_that_stays_in_its_way():
    rules = press(rules_on(Drawn(".a")), TAP)
    rules.advance(round(2.5 * BEAT))
    assert rules.score.faults == {"bitten": 2}
    assert rules.score.life == pytest.approx(1 - 2 * 0.22)


def test_presses_in_the_count_in_cost_nothing():
    assert press(rules_on(Drawn("")), DASH, beat=-2).verdict_count == 0


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize(
    ("presses", "every"),
    [([], 1), (TAP, 1), (DASH, 1), (JUMP, 2), (STOMP, 3), (TAP, 0.23), (TAP, 0.25), (TAP, 0.37)],
    ids=["still", "steps", "dashes", "jumps", "stomps", "mashing", "sixteenths", "slow mashing"],
)
def test_play_that_takes_no_notice_of_the_field_loses(presses, every, difficulty):
    rules, beat = rules_on(Field(1, difficulty)), 0
    while rules.score.emptied_at is None:
        press(rules, presses, beat).advance(rules.timeline.sample_of_beat(beat + every - 0.12))
        beat += every
        assert beat < 600


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("seed", range(6))
def test_the_solver_finds_a_way_through_that_the_judge_accepts(seed, difficulty):
    rules = cross(seed, difficulty, 12 * FIELD_ROWS)
    assert (rules.score.accuracy, rules.score.faults) == (1, {})


def test_the_solver_says_so_when_there_is_no_way():
    assert find_way(Drawn(".www"), Chick(), 0, 4) is None


@pytest.mark.parametrize(
    ("letters", "needed"), [("..ss", {Move.DASH}), ("..w", {Move.JUMP, Move.STOMP}), ("..gg", {Move.STOMP})]
)
def test_each_obstacle_needs_its_move(letters, needed):
    assert needed & set(find_way(Drawn(letters), Chick(), 0, len(letters)))
    assert find_way(Drawn(letters), Chick(), 0, len(letters), set(Move) - needed) is None


@pytest.mark.parametrize("difficulty", Difficulty)
def test_nothing_comes_before_its_lesson_and_every_later_field_has_an_obstacle(difficulty):
    field = Field(5, difficulty)
    grounds = [field.row(row).ground for row in range(30 * FIELD_ROWS)]
    assert [field.lesson(grounds.index(ground)) for ground in LESSONS] == list(LESSONS)
    for first in range(10 * FIELD_ROWS, len(grounds), FIELD_ROWS):
        assert {Ground.SAND, Ground.BROOK, Ground.GUARDS} & set(grounds[first : first + FIELD_ROWS])


@given(st.integers(0, 2**32), st.sampled_from(Difficulty), st.integers(0, 10**6), st.integers(0, 10**6))
def test_knowing_one_beat_ahead_is_enough_wherever_the_chick_is(seed, difficulty, first_row, first_beat):
    field = Field(seed, difficulty)
    beats = range(first_beat, first_beat + 48)
    assert {field.march(beat) for beat in beats} == {1, -1}
    for row in range(first_row, first_row + FIELD_ROWS):
        here, ahead = ([field.row(each).has_ant(field.place(beat)) for beat in beats] for each in (row, row + 1))
        assert not any(map(min, here, ahead, strict=False))
        assert all(len(list(run)) <= 4 < field.hardness.patience for ant, run in groupby(ahead) if ant)


@given(st.lists(st.integers(0, 30_000), max_size=120), st.integers(200, 3200))
def test_the_verdicts_do_not_depend_on_when_the_judge_is_asked(gaps, frame):
    rarely, often, sample = rules_on(Field(3, Difficulty.HARD)), rules_on(Field(3, Difficulty.HARD)), 0
    for index, gap in enumerate(gaps):
        for between in range(sample, sample + gap, frame):
            often.advance(between)
        sample += gap
        for rules in rarely, often:
            rules.feed(Input(sample, 0, index % 2 == 0))
    assert (list(rarely.verdicts), rarely.chick) == (list(often.verdicts), often.chick)
    assert Result.of(rarely.score).notes >= len(gaps) // 2
    assert Judgement.STRAY not in rarely.score.counts


@pytest.mark.parametrize(
    ("difficulty", "digest"),
    [("easy", "2d4e9915bb65"), ("normal", "fdf9399a0adf"), ("hard", "a9297fd12425"), ("expert", "4ca833ba28e1")],
)
def test_a_seed_always_gives_the_same_field(difficulty, digest):
    """A replay keeps only its seed and presses, so a change to the fields would spoil every stored one."""
    field = Field(7, Difficulty(difficulty))
    rows = [(row.ground.value, sorted(row.ants)) for row in map(field.row, range(40 * FIELD_ROWS))]
    marches = [field.march(beat) for beat in range(400)]
    assert hashlib.sha256(repr((rows, marches)).encode()).hexdigest()[:12] == digest
