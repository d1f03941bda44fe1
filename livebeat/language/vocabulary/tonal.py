"""The words for scales, transposition, chords and note names."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from livebeat.language.errors import did_you_mean
from livebeat.language.vocabulary.objects import SongHap, expect
from livebeat.language.vocabulary.registry import Topic
from livebeat.pattern.core import Pattern
from livebeat.pattern.errors import PatternError, spend, warn
from livebeat.pattern.tonal import harmony, melody, notes
from livebeat.pattern.tonal.dictionaries import DEFAULT_DICTIONARY, LEFT_HAND_RANGE, song_dictionaries
from livebeat.pattern.tonal.scales import degrees_by_name, find_scale, split_scale_name
from livebeat.pattern.values import describe, is_true, logarithm, tidy, to_number

_STEPS_PER_COMPARISON = 10  # what comparing two names costs, against the song's budget


def _suggest(name: str, known: Iterable[str]) -> str:
    known = list(known)
    spend(_STEPS_PER_COMPARISON * len(known))
    return did_you_mean(name, known)


def _scale_words(name: Any) -> str:
    """Mini-notation gives `C:locrian:6` as a list of words and numbers."""
    if type(name) is list:
        return " ".join(map(_scale_words, name))
    return str(name) if type(name) in (str, int) else describe(name)


@lru_cache(maxsize=256)
def _unknown_scale(name: str) -> str:
    root, kind = split_scale_name(name)
    if root and not kind:
        return (
            f'{describe(name)} is only a root, so its events are dropped: join the words with colons, as in "C:minor"'
        )
    first, _, rest = name.replace(":", " ").partition(" ")
    if not root and rest and notes.split_note(first):
        return f"the root {describe(first)} needs # for sharps and b for flats; the scale's events are dropped"
    offer = _suggest(kind.replace("_", " "), degrees_by_name())
    head, quote, nearest = offer.partition("'")
    return f"there is no scale {describe(kind)}, so its events are dropped{head}{quote}{nearest.replace(' ', ':')}"


def _scale(pattern: Pattern, name: Any) -> Pattern:
    words = _scale_words(name)
    scale = find_scale(words)
    if scale is not None:
        return melody.in_scale(pattern, scale)
    warn(_unknown_scale(words))
    return pattern.filter(melody.has_no_degree)


def _plain_name(name: Any) -> str:
    if type(name) is not str:
        raise PatternError(f"the name of a voicing dictionary goes in single quotes; this is {describe(name)}")
    return name


def _add_voicings(name: Any, dictionary: Any, note_range: Any = LEFT_HAND_RANGE) -> None:
    if not isinstance(dictionary, dict):
        raise PatternError(f"voicings are an object such as {{m: ['0 3 7']}}, not {describe(dictionary)}")
    song_dictionaries().add(_plain_name(name), dictionary, note_range)


def _register_voicings(name: Any, dictionary: Any, options: Any = None) -> None:
    _add_voicings(name, dictionary, options.get("range") if isinstance(options, dict) else None)


def _set_voicing_range(name: Any, note_range: Any) -> None:
    dictionaries = song_dictionaries()
    if dictionaries.find(_plain_name(name)) is None:
        raise PatternError(f"there is no voicing dictionary {describe(name)}{_suggest(name, dictionaries.names())}")
    dictionaries.ranges[name] = note_range


def _set_default_voicings(dictionary: Any) -> None:
    song_dictionaries().default = dictionary


def _reset_voicings() -> None:
    _set_default_voicings(DEFAULT_DICTIONARY)
    song_dictionaries().last_top_midi = None


def _note_to_midi(name: Any, octave: Any = notes.DEFAULT_OCTAVE) -> int:
    midi = notes.note_to_midi(name, int(to_number(octave))) if type(name) is str else None
    if midi is None:
        raise PatternError(f"{describe(name)} is not a note's name such as 'eb4'")
    return midi


def _as_midi(note: Any) -> float:
    return _note_to_midi(note) if type(note) is str else to_number(note)


def _freq_to_midi(hz: Any) -> float:
    return tidy(logarithm(to_number(hz), notes.hz_to_midi))


def _value_to_midi(value: Any, fallback: Any = None) -> Any:
    if isinstance(value, dict):
        if value.get("freq") is not None:
            return _freq_to_midi(value["freq"])
        if value.get("note") is not None:
            return _as_midi(value["note"])
        if is_true(fallback):
            return fallback
    raise PatternError(f"valueToMidi needs an event's value with a note or a freq, not {describe(value)}")


def _frequency_of(hap: Any) -> Any:
    value = expect(hap, SongHap).value
    if type(value) is dict:
        if is_true(value.get("freq")):
            return value["freq"]
        value = next((value[key] for key in ("note", "n", "value") if is_true(value.get(key))), None)
    if type(value) not in (int, float, str):
        raise PatternError("getFrequency needs a hap with a note or a freq")
    return notes.midi_to_hz(_as_midi(value))


def _tokenize_note(name: Any) -> list[Any]:
    return list(notes.split_note(name) or ()) if type(name) is str else []


T = Topic("Scales and transposition")
T.method(
    "scale",
    "name",
    _scale,
    "Turns degrees, counted from 0, into the notes of a scale, and moves named notes to the nearest one. "
    "The name is a root, an optional octave and a kind, joined by colons. A degree may end in # or b.",
    'n("0 2 4 <6 7b>").scale("<D:dorian A2:minor:pentatonic>")',
    keep_steps=True,
)
T.method(
    "transpose trans",
    "amount",
    melody.transposed,
    "Moves notes by a number of semitones, or by an interval such as 3m, 5P or -2M.",
    'note("d3 f3 a3").transpose("<0 5 -2M>")',
)
T.method(
    "scaleTranspose scaleTrans strans",
    "steps",
    melody.transposed_in_scale,
    "Moves notes by steps of the scale that made them, so that they stay in key.",
    'n("0 2 4").scale("D:dorian").scaleTranspose("<0 1 3>")',
)

T = Topic("Chords and voicings")
T.method(
    "voicing",
    "",
    partial(harmony.voiced, suggest=_suggest),
    "Turns chord symbols into notes. `dict`, `anchor`, `mode` and `offset` choose the voicing, "
    "and `n` picks single notes from it.",
    'chord("<Dm9 G13 C^7 A7b9>").voicing()',
)
T.method(
    "rootNotes",
    "octave",
    harmony.root_notes,
    "Turns chord symbols into their roots in an octave: an instant bass line.",
    'chord("<Dm9 G13 C^7 A7b9>").rootNotes(2)',
)
T.method(
    "voicings",
    "dictionary",
    partial(harmony.voice_led, suggest=_suggest),
    "Turns bare chord symbols into notes, keeping each top note near the last one. `voicing` is usually handier.",
    "\"<Dm7 G7 C^7>\".voicings('lefthand').note()",
)
T.function(
    "setDefaultVoicings",
    "dictionary",
    _set_default_voicings,
    "Chooses the dictionary that `voicing` uses when `dict` names none.",
    "setDefaultVoicings('triads'); chord(\"<Dm F>\").voicing()",
)
T.function(
    "addVoicings",
    "name, voicings, range?",
    _add_voicings,
    "Adds a dictionary of your own: for each chord quality, its voicings in semitones or intervals.",
    "addVoicings('open', {m: ['0 7 15'], '': ['1P 5P 10M']}); chord(\"<Dm F>\").dict('open').voicing()",
)
T.function(
    "registerVoicings",
    "name, voicings, options?",
    _register_voicings,
    "Adds a dictionary as `addVoicings` does, with its range given as `{range: [low, high]}`.",
    "registerVoicings('fifths', {'': ['1P 5P']}, {range: ['C2', 'C4']}); \"<D F>\".voicings('fifths').note()",
)
T.function(
    "setVoicingRange",
    "name, range",
    _set_voicing_range,
    "Sets the lowest and highest note that `voicings` may use with a dictionary.",
    "setVoicingRange('lefthand', ['C3', 'E4']); \"<Dm7 G7>\".voicings('lefthand').note()",
)
T.function(
    "resetVoicings",
    "",
    _reset_voicings,
    "Goes back to the usual default dictionary, and makes `voicings` forget its last chord.",
    'resetVoicings(); chord("Dm").voicing()',
)

T = Topic("Note names and frequencies")
T.function(
    "noteToMidi",
    "name, octave?",
    _note_to_midi,
    "The MIDI number of a note's name. `octave` stands in when the name has none.",
    "note(noteToMidi('f#4'))",
)
T.function(
    "midi2note",
    "midi",
    lambda midi: harmony.note_name(to_number(midi)),
    "The name of a MIDI number, spelt with flats.",
    "note(midi2note(63))",
)
T.function(
    "midiToFreq",
    "midi",
    lambda midi: notes.midi_to_hz(to_number(midi)),
    "The frequency of a MIDI number, in hertz.",
    "freq(midiToFreq(62))",
)
T.function("freqToMidi", "hertz", _freq_to_midi, "The MIDI number of a frequency.", "note(freqToMidi(330))")
T.function(
    "getFreq",
    "note",
    lambda note: notes.midi_to_hz(_as_midi(note)),
    "The frequency of a note's name or MIDI number, in hertz.",
    "s(\"saw\").lpf(getFreq('d5'))",
)
T.function(
    "getFrequency",
    "hap",
    _frequency_of,
    "The frequency of a hap, in hertz, from its `freq`, `note` or `n`.",
    'note("d2 d4").s("saw").withHap(hap => hap.withValue(v => ({...v, cutoff: 3 * getFrequency(hap)})))',
)
T.function(
    "valueToMidi",
    "value, fallback?",
    _value_to_midi,
    "The MIDI number of an event's value, from its `freq` or its `note`.",
    'note("d3 d5").fmap(v => ({...v, pan: valueToMidi(v) / 127}))',
)
T.function(
    "isNote",
    "text",
    lambda name: bool(_tokenize_note(name)),
    "Whether a text is a note's name.",
    '"d3 rim f3".filterValues(isNote).note()',
)
T.function(
    "tokenizeNote",
    "name",
    _tokenize_note,
    "A note's letter, accidentals and octave, as a list.",
    "note(tokenizeNote('eb4')[0])",
)
T.function(
    "getAccidentalsOffset",
    "accidentals",
    lambda text: notes.accidental_semitones(text) if type(text) is str else 0,
    "The semitones that some sharps and flats add up to.",
    "note(62 + getAccidentalsOffset('bb'))",
)
