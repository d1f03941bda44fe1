import re
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import livebeat
from livebeat.compose.dice import Dice
from livebeat.compose.harmony import SIGNATURES, Key, bass_octave, bass_roots, period, voice_chords
from livebeat.compose.material import MODES, PACES
from livebeat.compose.melody import PITCHES, Note, invent_motif, write_tune
from livebeat.compose.notation import bar_of
from livebeat.pattern.tonal.notes import note_to_midi

KEYS = [Key(signature, mode) for signature in range(SIGNATURES) for mode in MODES.values()]


def pitches(key, degrees, octave):
    song = livebeat.loads(f'n("{" ".join(map(str, degrees))}").scale("{key.tonic}{octave}:{key.mode.name}")')
    return [note_to_midi(event.value["note"]) for event in song.events(0, 1)]


def test_the_dice_never_change():
    dice = Dice("house", 1)
    assert [dice.pick(range(1000)) for _ in range(4)] == [520, 890, 676, 88]


def test_a_key_has_the_pitches_that_its_scale_plays():
    for key in KEYS:
        assert [key.pitch(degree) for degree in range(-7, 15)] == pitches(key, range(-7, 15), 4)
        assert all(31 <= pitch <= 42 for pitch in pitches(key, bass_roots(key, range(7)), bass_octave(key)))


@pytest.mark.parametrize("rich", [False, True])
def test_chords_are_whole_and_their_voices_stay_near(rich):
    for key in KEYS:
        for roots in [*map(period, key.mode.progressions), *key.mode.bridges]:
            voicings = voice_chords(key, roots, rich)
            for root, voicing in zip(roots, voicings, strict=True):
                assert key.pitch(root + 4) - key.pitch(root) == 7
                assert {(degree - root) % 7 for degree in voicing} >= {0, 2, 4}
            for one, other in pairwise(voicings):
                assert max(abs(a - b) for a, b in zip(one, other, strict=True)) <= 3


def test_rhythms_are_half_bars():
    assert all(re.fullmatch(r"(?=.{8}$)\.*(x-*\.*)+", cell) for pace in PACES for cell in pace.cells + pace.endings)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(), st.sampled_from(KEYS), st.integers(0, len(PACES) - 1))
def test_a_tune_fits_its_chords_repeats_and_closes(seed, key, pace):
    dice = Dice(seed)
    roots = period(dice.pick(key.mode.progressions))
    tune = write_tune(invent_motif(dice, pace), key, roots, 75)
    assert tune[:2] == tune[4:6]
    assert tune[3][-1].degree % 7 != 0
    assert tune[7][-1].degree % 7 == 0
    for bar, root in zip(tune, roots, strict=True):
        for index, note in enumerate(bar):
            assert key.pitch(note.degree) in PITCHES
            if (note.degree - root) % 7 not in (0, 2, 4):
                assert note.step % 8
                assert note.length < 3
                assert abs(bar[index - 1].degree - note.degree) == abs(bar[index + 1].degree - note.degree) == 1


def test_a_bar_is_written_with_its_rhythm():
    text = bar_of([Note(2, 2, 4), Note(4, 6, -1), Note(12, 2, 7)])
    assert text == "~ 4 -1@3 ~ 7 ~"
    events = livebeat.loads(f'n("{text}")').events(0, 1)
    assert [event.begin for event in events] == [Fraction(1, 8), Fraction(1, 4), Fraction(3, 4)]
