"""Turns a pattern of chord symbols into notes."""

import math
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from livebeat.pattern.core import FLUID, Pattern, cut_at_cycles
from livebeat.pattern.errors import PatternError, context, spend, warn
from livebeat.pattern.haps import Hap
from livebeat.pattern.tonal.dictionaries import USUAL_RANGE, Dictionaries, Dictionary, song_dictionaries
from livebeat.pattern.tonal.notes import midi_to_note, note_to_midi
from livebeat.pattern.tonal.voicings import MODES, Shape, parse_shape, split_chord, voice_at_anchor, voicings_in_range
from livebeat.pattern.values import describe, finite, tidy, to_number

# Given a wrong name and the known ones, the end of a message that offers the nearest.
Suggest = Callable[[str, Iterable[str]], str]

_ANCHOR_MIDI = 72
_ANCHOR_OCTAVE = 4
_CHOICE_KEYS = ("chord", "dictionary", "anchor", "mode", "offset")
_VOICING_KEYS = frozenset((*_CHOICE_KEYS, "n", "octaves"))
_ROOT = re.compile(r"[a-gA-G][b#]?")


class _UnvoicedError(Exception):
    """Why a chord gives no notes."""


def voiced(pattern: Pattern, suggest: Suggest) -> Pattern:
    """Each chord becomes its notes, or the one that `n` picks. A chord that cannot be voiced is dropped."""
    dictionaries = song_dictionaries()
    known: dict[tuple[Any, ...], Shape | str] = {}

    def work_out(choice: tuple[Any, ...]) -> Shape | str:
        try:
            return _pitches(dictionaries, suggest, *choice)
        except _UnvoicedError as error:
            return f"{error}"

    def change(value: Any) -> list[dict[str, Any]]:
        if type(value) is not dict:
            value = {"chord": value}
        choice = tuple(map(value.get, _CHOICE_KEYS))
        try:
            pitches = known[choice]
        except KeyError:
            pitches = known[choice] = work_out(choice)
        except TypeError:  # a dictionary or an anchor given as an object
            pitches = work_out(choice)
        if isinstance(pitches, str):
            warn(pitches)
            return []
        rest = {key: item for key, item in value.items() if key not in _VOICING_KEYS}
        if value.get("n") is not None:
            return [{"note": _picked(pitches, value["n"], value.get("octaves", 1)), **rest}]
        return [{"note": name, **rest} for name in map(note_name, pitches)]

    return pattern.flat_map(change).edit(None, detail=cut_at_cycles)


def _pitches(
    dictionaries: Dictionaries, suggest: Suggest, symbol: Any, name: Any, anchor: Any, mode: Any, offset: Any
) -> Shape:
    if symbol is None:
        raise _UnvoicedError('voicing drops events that have no chord: give one, as in chord("Am7")')
    dictionary = _dictionary(dictionaries, dictionaries.default if name is None else name, suggest)
    root, shapes = _look_up(symbol, dictionary, suggest)
    if isinstance(anchor, dict):
        anchor = anchor.get("note", anchor)
    anchor_midi = note_to_midi(anchor, _ANCHOR_OCTAVE) if type(anchor) is str else to_number(anchor)
    if anchor is None:
        anchor_midi = _ANCHOR_MIDI
    if anchor_midi is None or not math.isfinite(anchor_midi):
        raise _UnvoicedError(f"the anchor {describe(anchor)} is not a note, so voicing drops the chord")
    if mode is not None and mode not in MODES:
        raise _UnvoicedError(f"voicing drops the chord: its mode is one of {', '.join(MODES)}, not {describe(mode)}")
    places = 0 if offset is None else to_number(offset)
    if places % 1 != 0:
        raise _UnvoicedError(f"voicing drops the chord: its offset is a whole number, not {describe(offset)}")
    root_midi = note_to_midi(root) or 0
    return voice_at_anchor(tuple(map(_shape, shapes)), root_midi, anchor_midi, mode or MODES[0], int(places))


def _dictionary(dictionaries: Dictionaries, name: Any, suggest: Suggest) -> Dictionary:
    found = dictionaries.find(name) if type(name) is str else name
    if isinstance(found, dict):
        return found
    if type(name) is Pattern:
        raise _UnvoicedError("the name of the default voicings goes in single quotes")
    raise _UnvoicedError(f"there is no voicing dictionary {describe(name)}{suggest(str(name), dictionaries.names())}")


def _look_up(symbol: Any, dictionary: Dictionary, suggest: Suggest) -> tuple[str, list[Any]]:
    """A chord's root, and its voicings as the dictionary writes them."""
    parts = split_chord(symbol) if type(symbol) is str else None
    if parts is None:
        raise _UnvoicedError(f"{describe(symbol)} is not a chord and is dropped: a chord starts with a capital, A to G")
    root, quality = parts
    shapes = dictionary.get(quality)
    if not isinstance(shapes, list) or not shapes:
        usual = re.sub(r"^dim", "o", re.sub(r"^min", "m", re.sub(r"[Mm]aj", "^", quality))).replace("sus4", "sus")
        offer = suggest(root + usual, [root + known for known in dictionary if known != quality])
        raise _UnvoicedError(f"the chord {describe(symbol)} is not in the voicing dictionary and is dropped{offer}")
    spend(len(shapes))
    return root, shapes


def _shape(written: Any) -> Shape:
    try:
        shape = parse_shape(written) if type(written) is str else tuple(map(to_number, written))
    except TypeError, ValueError:
        shape = ()
    spend(len(shape))
    if not shape or not all(map(math.isfinite, shape)):
        raise _UnvoicedError(f"a voicing is plain text such as '1P 3m 5P' or '0 3 7', not {describe(written)}")
    return shape


def _has_name(midi: float) -> bool:
    """In Strudel, a pitch between keys has no name, and below MIDI 0 only the Cs have one."""
    return midi % 1 == 0 and (midi >= 0 or midi % 12 == 0)


@lru_cache(maxsize=1024)
def note_name(midi: float) -> str | float:
    return midi_to_note(int(midi)) if _has_name(midi) else math.nan


def _picked(pitches: Shape, index: Any, octaves: Any) -> float:
    """The pitch at an index; past either end the voicing comes round again, `octaves` higher or lower."""
    number = to_number(index)
    if number % 1 != 0 or not pitches:
        warn(f"voicing picks a chord's note by a whole n, not by {describe(index)}")
        return math.nan
    laps, place = divmod(int(number), len(pitches))
    return tidy(pitches[place] + 12 * laps * to_number(octaves)) if _has_name(pitches[place]) else math.nan


def voice_led(pattern: Pattern, name: Any, suggest: Suggest) -> Pattern:
    """Each chord becomes the voicing whose top note is nearest to that of the chord queried before it."""
    dictionaries = song_dictionaries()

    def notes(symbol: Any) -> list[str]:
        try:
            root, shapes = _look_up(symbol, _dictionary(dictionaries, name, suggest), suggest)
            options = voicings_in_range(tuple(map(str, shapes)), root, *_midi_range(dictionaries.ranges.get(str(name))))
            if not options:
                raise _UnvoicedError(f"no voicing of {describe(symbol)} in intervals fits the dictionary's range")
        except _UnvoicedError as error:
            warn(f"{error}")
            dictionaries.last_top_midi = 0
            return []
        top = dictionaries.last_top_midi
        chosen = options[0] if top is None else min(options, key=lambda pitches: abs(pitches[-1].midi - top))
        dictionaries.last_top_midi = chosen[-1].midi
        return [pitch.name for pitch in chosen]

    def change(haps: list[Hap]) -> list[Hap]:
        context.effects += 1
        return [(*hap[:4], note, *hap[5:]) for hap in haps for note in notes(hap[4])]

    return pattern.with_haps(change, FLUID)


def _midi_range(names: Any) -> tuple[int, int]:
    names = USUAL_RANGE if names is None else names
    limits = [note_to_midi(str(name)) for name in names] if isinstance(names, list | tuple) else []
    if len(limits) != 2 or limits[0] is None or limits[1] is None:
        raise PatternError("a voicing range is two notes in single quotes, such as ['C3', 'C5']")
    return limits[0], limits[1]


def root_notes(pattern: Pattern, octave: Any) -> Pattern:
    """Each chord becomes its root. Other controls are left behind."""
    suffix = tidy(finite(octave))

    def change(value: Any) -> Any:
        symbol = value.get("chord", value) if type(value) is dict else value
        root = _ROOT.match(symbol) if type(symbol) is str else None
        if root is None:
            raise PatternError(f"rootNotes needs chords such as Am7, not {describe(symbol)}")
        note = f"{root[0]}{suffix}"
        return {"note": note} if type(value) is dict else note

    return pattern.map(change)
