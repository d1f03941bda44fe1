import json
from pathlib import Path

import pytest

from livebeat import SongError, loads
from livebeat.language.check import check
from livebeat.language.vocabulary.words import WORDS

# Generated songs, each with the events that Strudel 1.2.6 gives in its first two cycles.
CASES = [json.loads(line) for line in Path(__file__).with_name("tonal_cases.jsonl").read_text("utf-8").splitlines()]


def values(code, cycles=1):
    return [event.value for event in loads(code).events(0, cycles)]


def notes(code):
    return [value["note"] for value in values(code)]


@pytest.mark.parametrize(("code", "expected"), CASES, ids=range(len(CASES)))
def test_events_equal_strudels(code, expected):
    found = [[str(event.begin), str(event.end), event.value] for event in loads(code).events(0, 2)]
    assert len(found) == len(expected)
    assert all(found.count(event) == expected.count(event) for event in expected), found


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('n("0 1 7 -1").scale("Eb2:minor:pentatonic")', ["Eb2", "Gb2", "Ab3", "Db2"]),
        ('n("0# 1b 0.5 -1.5").scale("C:major")', ["Db3", "C#3", "D3", "B2"]),
        ('note("c d# f#2").scale("C:major")', ["C3", "E3", "G2"]),
        ('n("0 1 -1").anchor("f#4").scale("C:major")', [65, 67, 64]),
        ('n("0 1").scale("C:2773")', ["C3", "D3"]),
        ('note("c3 c 60").transpose(1)', ["Db3", "Db", 61]),
        ('n("0 4").scale("D:pentatonic").scaleTranspose(1)', ["E3", "D3"]),
        ('n("0 1").scale("C:major").transpose(12).scaleTranspose(2)', ["E4", "F4"]),
        ("chord('C/G').voicing()", ["E3", "C4", "E4", "G4", "C5"]),
        ("chord(\"C7\").dict({'7': ['0 4 7 10']}).voicing()", ["C4", "E4", "G4", "Bb4"]),
        ('chord("C").anchor(note("g4")).voicing()', ["C3", "G3", "C4", "E4", "G4"]),
        ("const p = chord(\"C\").voicing(); setDefaultVoicings('triads'); p", ["E4", "G4", "C5"]),
    ],
)
def test_notes(code, expected):
    assert notes(code) == expected


def test_the_same_note_moves_within_its_own_scale():
    code = 'cat(n("0").scale("C:major"), n("0").scale("C:minor")).scaleTranspose(2)'
    assert values(code, 2) == [{"note": "E3"}, {"note": "Eb3"}]


def test_a_scale_adds_no_place_to_an_event():
    code = 'n("0").scale("C:major").scaleTranspose(1).scaleTranspose(1)'
    (event,) = loads(code).events(0, 1)
    assert [code[start:end] for start, end in event.locations] == ["0", "C", "major"]


@pytest.mark.parametrize(("chords", "listed"), [("<C@2>", 2), ("<C!2>", 4)])
def test_every_step_of_an_arpeggio_is_heard_even_if_strudel_lists_fewer(chords, listed):
    song = loads(f'chord("{chords}").voicing().arp("0 1").fast(2)')
    assert [event.begin * 4 for event in song.heard_events(0, 1)] == [0, 1, 2, 3]
    assert len(song.events(0, 1)) == listed


def test_a_song_with_state_keeps_its_whole_arpeggios_when_that_starts_afresh():
    song = loads('let k = 0\nchord("<C@2>").voicing().arp("0 1").fast(2).fmap(v => { k++; return v })')
    assert len(song.heard_events(256, 257)) == 4


def test_dictionaries_belong_to_one_song():
    own = loads("addVoicings('ireal', {'': ['0 7']}); chord(\"C\").every(\"<1 2>\", x => x).voicing()")
    triads = loads("setDefaultVoicings('triads'); chord(\"C\").voicing()")
    plain = loads('chord("C").voicing()')
    assert [len(song.events(0, 1)) for song in (own, triads, plain, own)] == [2, 3, 5, 2]


@pytest.mark.parametrize(
    ("code", "word", "message"),
    [
        ('n("0").scale("C:minor:pentatonik")', "scale", "did you mean 'minor:pentatonic'?"),
        ('n("0").scale("C minor")', "scale", "join the words with colons"),
        ('n("0").scale("cs:minor")', "scale", "needs # for sharps"),
        ('n("zero").scale("C:minor")', "scale", "drops 'zero'"),
        ('chord("Cmaj7").voicing()', "voicing", "did you mean 'C^7'?"),
        ('chord("Ddim").voicing()', "voicing", "did you mean 'Do'?"),
        ('chord("am").voicing()', "voicing", "starts with a capital"),
        ("chord(\"C\").dict('triad').voicing()", "voicing", "did you mean 'triads'?"),
        ('chord("C").mode("over").voicing()', "voicing", "one of below, above, duck, root"),
    ],
)
def test_dropped_events_get_a_warning_at_the_word(code, word, message):
    song = loads(code)
    assert not song.events(0, 1)
    (warning,) = {warning.offset: warning for warning in check(song, 1) if message in warning.message}.values()
    assert code[warning.offset :].lstrip(".").startswith(word)


def test_drums_pass_through_a_scale_and_a_transposition_without_a_warning():
    song = loads('stack(s("bd"), n("2")).scale("C:major").transpose(2)')
    assert [event.value for event in song.events(0, 1)] == [{"s": "bd"}, {"note": "F#3"}]
    assert not check(song, 1)


@pytest.mark.parametrize(
    "code",
    [
        'note("c").scaleTranspose(1)',
        'n("1#").scale("C:major").scaleTranspose(1)',
        '"H".rootNotes(2)',
        'addVoicings("mine", {}); silence',
        "setVoicingRange('lefthand', 3); \"C7\".voicings('lefthand')",
        "note(noteToMidi('h'))",
    ],
)
def test_mistakes_are_song_errors(code):
    with pytest.raises(SongError):
        values(code)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('lpf("800:10:2")', {"cutoff": 800, "resonance": 10, "lpenv": 2}),
        ('room(".5:4")', {"room": 0.5, "size": 4}),
        ("size(4).legato(1).hpe(2).warpatt(3)", {"roomsize": 4, "clip": 1, "hpenv": 2, "warpattack": 3}),
        (
            'fm("2:3").fmh3("4:5").fmdec1(6).fm21(7)',
            {"fmi": 2, "fmh": 3, "fmh3": 4, "fmi3": 5, "fmdecay": 6, "fmi21": 7},
        ),
        ("fmh1(2)", {"fmi": 2}),
        ('gain("1:2")', {"gain": [1, 2]}),
    ],
)
def test_controls_write_strudels_keys(code, expected):
    assert values(code) == [expected]


def test_each_controls_example_sets_it():
    for word in {word for word in WORDS.values() if word.kind == "control"}:
        assert f"{word.name}(" in word.example
        assert word.topic == "Chords and voicings" or word.name == "n" or word.keys[0] in values(word.example)[0], word
