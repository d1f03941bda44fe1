import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from livebeat.chart.notes import Difficulty, Note
from livebeat.rules.judging import Input, Judgement
from livebeat.rules.replay import Replay
from livebeat.rules.result import Result
from livebeat.rules.stars import StarRules

MS = 48
PHRASES = [[(5000, 0), (5600, 1), (6200, 4)], [(12000, 5), (12250, 5), (13000, 2)]]
END = 20_000 * MS


def rules_for(difficulty=Difficulty.HARD, speed=1.0):
    return StarRules(
        [[Note(ms * MS, None, star, "lead", 0) for ms, star in each] for each in PHRASES], difficulty, speed
    )


def told(presses, until_ms=7000, **options):
    rules = rules_for(**options)
    Replay.of(Input(ms * MS, star, True) for ms, star in presses).judge(rules, until_ms * MS)
    return [verdict.fault or verdict.judgement for verdict in rules.verdicts]


@pytest.mark.parametrize(("difficulty", "window"), list(zip(Difficulty, (250, 150, 100, 50), strict=True)))
@pytest.mark.parametrize("side", [-1, 1])
def test_the_window_follows_the_difficulty_and_perfect_is_half_of_it(difficulty, window, side):
    errors = window // 2, window // 2 + 1, window, window + 1
    firsts = [told([(5000 + side * error, 0)], difficulty=difficulty)[0] for error in errors]
    assert firsts == ["perfect", "great", "good", "out of beat"]


def test_windows_are_in_real_time_at_any_speed():
    assert told([(5060, 0)], speed=0.5)[0] == "out of beat"
    assert told([(5140, 0)], speed=1.5)[0] == "good"


def test_the_three_faults_are_told_apart():
    assert told([(5000, 3), (5850, 1)]) == ["wrong star", "out of beat", "missed"]


@pytest.mark.parametrize(
    ("slip", "expected"),
    [([], ["missed"]), ([(5000, 2)], ["wrong star"]), ([(5000, 0), (5300, 3)], ["perfect", "stray"])],
)
def test_one_slip_does_not_spoil_the_notes_after_it(slip, expected):
    assert told([*slip, (5600, 1), (6200, 4)]) == [*expected, "perfect", "perfect"]


def test_playing_along_with_the_call_and_the_count_costs_nothing():
    along = [(ms, star) for ms in (8000, 11000, 11500) for star in range(6)]
    assert told([(1000, 0), *PHRASES[0], *along, *PHRASES[1], (14000, 1)], 20_000) == ["perfect"] * 6


def test_the_result_lists_every_fault_even_if_it_never_happened():
    rules = rules_for()
    rules.advance(END)
    assert Result.of(rules.score).faults == {"missed": 6, "out of beat": 0, "wrong star": 0}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(4000, 7000) | st.integers(11000, 14000), st.integers(0, 5)), max_size=25),
    st.sampled_from(Difficulty),
)
def test_any_presses_judge_each_note_once_however_often_time_advances(presses, difficulty):
    inputs = [Input(ms * MS, star, True) for ms, star in sorted(presses)]
    at_once, stepped = rules_for(difficulty), rules_for(difficulty)
    Replay.of(inputs).judge(at_once, END)
    for sample in range(0, END, 70 * MS):
        while inputs and inputs[0].sample <= sample:
            stepped.feed(inputs.pop(0))
        stepped.advance(sample)
    assert at_once.verdicts == stepped.verdicts
    result = Result.of(at_once.score)
    assert (result.notes, len(at_once.outcomes)) == (6, 6)
    assert sum(result.faults.values()) == result.counts[Judgement.MISS]
