import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from livebeat.pattern.tonal.dictionaries import BUILT_IN, Dictionaries
from livebeat.pattern.tonal.intervals import (
    interval_name,
    interval_of_degree,
    interval_of_semitones,
    parse_interval,
    parse_pitch,
)
from livebeat.pattern.tonal.notes import hz_to_midi, midi_to_hz, midi_to_note, note_to_midi
from livebeat.pattern.tonal.scales import degrees_by_name, find_scale, scale_table
from livebeat.pattern.tonal.voicings import parse_shape, voice_at_anchor

quick = settings(max_examples=150, derandomize=True, deadline=None)
roots = st.builds("{}{}{}".format, st.sampled_from("ABCDEFG"), st.sampled_from(["", "#", "b"]), st.integers(0, 7))
scales = st.builds(lambda root, kind: find_scale(f"{root} {kind}"), roots, st.sampled_from(sorted(degrees_by_name())))


@pytest.mark.parametrize(
    ("name", "midi"),
    [("c", 48), ("C4", 60), ("cs3", 49), ("cf3", 47), ("bb", 58), ("Bbb2", 45), ("c#b4", 60), ("c-1", 0), ("e#", 53)],
)
def test_note_names_have_midi_numbers(name, midi):
    assert note_to_midi(name) == midi


@pytest.mark.parametrize("name", ["", "h3", "c3.5", "60", " c", "CB3", "cx4", "c\n", "c" + "9" * 5000])
def test_other_text_is_no_note(name):
    assert note_to_midi(name) is None


def test_every_midi_number_survives_its_name_and_its_frequency():
    assert midi_to_hz(69) == 440
    for midi in range(-12, 140):
        assert note_to_midi(midi_to_note(midi)) == midi
        assert hz_to_midi(midi_to_hz(midi)) == pytest.approx(midi)


@pytest.mark.parametrize(
    ("start", "interval", "end"),
    [("C#3", "3M", "E#3"), ("B3", "2m", "C4"), ("c", "7d", "Bbb"), ("C3", "-1d", "C#3"), ("F2", "M-2", "Eb2")],
)
def test_intervals_keep_the_spelling(start, interval, end):
    assert parse_pitch(start).moved(parse_interval(interval)).name == end


@pytest.mark.parametrize("name", ["2P", "5M", "0P", "3mm", "M", "3"])
def test_impossible_intervals_are_refused(name):
    assert parse_interval(name) is None


@pytest.mark.parametrize(("degree", "name"), [("b5", "5d"), ("bb7", "7d"), ("b10", "10m"), ("#11", "11A"), ("8", "8P")])
def test_degrees_have_interval_names(degree, name):
    assert interval_name(interval_of_degree(degree)) == name


@quick
@given(roots, st.integers(-40, 40))
def test_moving_by_semitones_and_back_restores_the_name(root, semitones):
    moved = parse_pitch(root).moved(interval_of_semitones(semitones))
    assert note_to_midi(moved.name) == note_to_midi(root) + semitones
    assert moved.moved(interval_of_semitones(-semitones)).name == root


def test_no_name_belongs_to_two_scales():
    assert sum(map(len, scale_table().values())) == len(degrees_by_name())


@quick
@given(scales, st.integers(-30, 30))
def test_scales_rise_and_repeat_at_the_octave(scale, degree):
    midi = note_to_midi(scale.note_on(degree))
    assert note_to_midi(scale.note_on(degree + 1)) > midi
    assert note_to_midi(scale.note_on(degree + len(scale.intervals))) == midi + 12


@quick
@given(scales, st.integers(20, 100))
def test_the_nearest_note_is_in_the_scale_and_none_is_nearer(scale, midi):
    pitches = [note_to_midi(scale.note_on(degree)) for degree in range(-100, 120)]
    assert note_to_midi(scale.nearest_note(midi)) == min(pitches, key=lambda pitch: (abs(pitch - midi), -pitch))


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_chord_is_voiced_within_an_octave_under_its_anchor(name):
    for written in Dictionaries().find(name).values():
        shapes = tuple(map(parse_shape, written))
        for root in range(12):
            pitches = voice_at_anchor(shapes, root, 72, "below", 0)
            assert 60 < pitches[-1] <= 72
            assert {(midi - root) % 12 for midi in pitches} in [{step % 12 for step in shape} for shape in shapes]
