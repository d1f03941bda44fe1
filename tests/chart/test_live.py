import pickle
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from livebeat.chart.live import LiveCharter
from livebeat.chart.notes import Difficulty
from tests.chart.rules import broken_balance, broken_coverage, broken_limits, melodic_moves, off_a_sound
from tests.chart.songs import BAND, random_schedule, recipes, scheduled


def play(charter, schedule, cycles_at_a_time=1.0, first=0, last=None):
    """The notes, with their cues counted as in the schedule."""
    steps = range(first, round((last or schedule.cycles) / cycles_at_a_time) + 1)
    notes = []
    for begin, end in pairwise(schedule.tempo.sample_at(step * cycles_at_a_time) for step in steps):
        indices = [index for index, cue in enumerate(schedule.cues) if begin <= cue.sample < end]
        fresh = charter.extend([schedule.cues[index] for index in indices], begin, end, schedule)
        notes += [note._replace(cue=indices[note.cue]) for note in fresh]
    return notes


@given(recipes, st.sampled_from(Difficulty), st.integers(1, 7), st.sampled_from([0.4, 1, 2]))
def test_limits_hold_across_calls(recipe, difficulty, lanes, cycles_at_a_time):
    schedule = random_schedule(**recipe)
    notes = play(LiveCharter(difficulty, lanes), schedule, cycles_at_a_time)
    assert broken_limits(notes, difficulty, lanes) == set()
    assert off_a_sound(schedule.cues, notes) == []


def test_a_bar_at_a_time_gives_a_full_balanced_and_musical_chart():
    schedule = scheduled(BAND, 32)
    for difficulty in Difficulty:
        notes = play(LiveCharter(difficulty), schedule)
        assert broken_coverage(schedule, notes, difficulty) | broken_balance(notes, 4) == set()
        moves = melodic_moves(schedule.cues, [note for note in notes if note.track == "tune"])
        assert sum(moves) >= 0.8 * len(moves) > 0


def test_difficulty_and_tracks_may_change_on_the_way():
    schedule, charter = scheduled(BAND), LiveCharter(Difficulty.EASY)
    before = play(charter, schedule, last=8)
    charter.difficulty, charter.tracks = Difficulty.EXPERT, ["drums"]
    after = play(charter, schedule, first=8)
    assert len(after) > 3 * len(before)
    assert {note.track for note in after} == {"drums"}
    assert broken_limits(before + after, "expert", 4) == set()


def test_memory_is_flat():
    schedule, charter = random_schedule(5, 4, 0.8, 140, bars=600), LiveCharter(Difficulty.EXPERT)
    play(charter, schedule, last=40)
    early_bytes = len(pickle.dumps(charter))
    play(charter, schedule, first=40)
    assert len(pickle.dumps(charter)) < early_bytes + 2000


def test_a_bar_that_comes_back_within_a_phrase_has_the_same_lanes():
    notes = play(
        LiveCharter(Difficulty.HARD), scheduled('note("<[e4 f4 g4 e4] [c5 a4 b4 d5] [e4 f4 g4 e4] [c4 d4 c4 b3]>")', 4)
    )
    lanes = [note.lane for note in notes]
    assert len(lanes) == 16
    assert lanes[:4] == lanes[8:12]
