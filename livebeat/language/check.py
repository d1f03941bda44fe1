"""Plays through a level in search of what Strudel would get wrong without a word."""

import math
from collections.abc import Container, Iterator
from operator import itemgetter
from typing import Any

from livebeat.language.errors import SongWarning, did_you_mean
from livebeat.language.song import Event, Song
from livebeat.language.vocabulary.words import WORDS
from livebeat.pattern.events import FUNCTION, PATTERN
from livebeat.pattern.tonal.notes import note_to_midi
from livebeat.pattern.values import describe, to_number
from livebeat.sounds import catalogue
from livebeat.sounds.ignored import ignored_controls
from livebeat.sounds.voice import voice_for

_CYCLES_AT_ONCE = 16
_MAX_FINDINGS = 100
_NUMERIC_KEYS = {"gain", "velocity", "pan", "speed", "room", "delay", "cutoff", "hcutoff", "resonance", "clip"}
_NUMERIC_KEYS |= {"attack", "decay", "sustain", "release", "postgain", "distort", "crush", "freq", "begin", "end"}
_MISSPELT_TAGS = {"cycle": "cycles", "beat": "beats", "lane": "lanes", "plays": "play"}  # other tags may be Strudel's
_NO_DATA = {
    FUNCTION: "is given a function here: are its parentheses, or a name's double quotes, missing?",
    PATTERN: "is given a pattern inside an array or an object: plain text goes in single quotes there",
}


def check(song: Song, cycles: Any, samples: Container[str] = ()) -> list[SongWarning]:
    """Every warning about the first `cycles` of a song, in the order of the text. A fault raises SongError."""
    inspector = _Inspector(song, samples)
    for begin in range(0, math.ceil(cycles), _CYCLES_AT_ONCE):
        end = min(begin + _CYCLES_AT_ONCE, cycles)
        song.lane_events(begin, end)
        for event in song.heard_events(begin, end):
            inspector.inspect(event)
    slips = song.slips()
    places = {offset for _, offset in slips}
    found = [*((warning.message, warning.offset) for warning in song.warnings), *inspector.findings.values()]
    found = slips + [finding for finding in found if finding[1] not in places]  # a slip is the cause of those
    found += _track_findings(song, inspector.sounding, cycles, [offset for _, offset in found])
    for name, offset in song.tags.offsets.items():
        if meant := _MISSPELT_TAGS.get(name):
            found.append((f"@{name} is no tag; did you mean '@{meant}'?", song.source.text.rfind("@", 0, offset)))
    return [SongWarning(message, song.source, offset) for message, offset in sorted(found, key=itemgetter(1))]


def _track_findings(song: Song, sounding: set[str], cycles: Any, explained: list[int]) -> Iterator[tuple[str, int]]:
    """Silence is reported only where no other warning, at the offsets `explained`, gives its cause."""
    advice = "the rhythm comes from the left of a chain, and a signal such as rand has none"
    silent = [name for name in song.labelled_tracks if name not in sounding]
    for name in silent:
        start, end = song.track_spans.get(name, (0, 0))
        if not any(start <= offset < end for offset in explained):
            yield f"this track has no event in {float(cycles):g} cycles ({advice})", start
    if not sounding and not silent and not explained:
        yield f"this song has no event in {float(cycles):g} cycles (it plays its labels, or its last pattern)", 0
    for name in song.tags.play[:_MAX_FINDINGS]:
        if name not in sounding:
            ending = did_you_mean(name, sounding) or f"; the tracks are {', '.join(sorted(sounding)) or 'none'}"
            offset = song.source.text.find(name, song.tags.offsets["play"])
            yield f"@play names '{name[:40]}', which is no track that sounds{ending}", offset


def _is_no_number(text: str) -> bool:
    return math.isnan(to_number(text))


def _fault_of_setting(key: str, setting: Any) -> str | None:
    if type(setting) is not str:
        return "is not a number (NaN) here" if setting != setting else None
    if setting in _NO_DATA:
        return _NO_DATA[setting]
    return f"needs a number, not {describe(setting)}" if key in _NUMERIC_KEYS and _is_no_number(setting) else None


class _Inspector:
    """Finds each kind of mistake once, at the first event that shows it."""

    def __init__(self, song: Song, samples: Container[str]) -> None:
        self.song = song
        self._samples = samples  # the names that sample folders and maps supply
        self.sounding: set[str] = set()
        self.findings: dict[tuple[str, str], tuple[str, int]] = {}
        self._maps = [source.map for source in song.sample_sources]
        self._own_sounds = {name.lower() for each in self._maps if isinstance(each, dict) for name in each}
        self._seen: dict[int, Any] = {}  # values by id, as events share them

    def inspect(self, event: Event) -> None:
        self.sounding.add(event.track)
        value = event.value
        if id(value) in self._seen or len(self.findings) >= _MAX_FINDINGS:
            return
        if len(self._seen) > 10_000:
            self._seen.clear()
        self._seen[id(value)] = value
        if not isinstance(value, dict) or ("value" in value and not value.keys() & {"s", "note", "n", "freq"}):
            plain = value["value"] if isinstance(value, dict) else value
            if self._is_new("plain", event.track):
                message = f"{describe(plain)} is a plain value, not a sound: wrap its pattern in s(...) or note(...)"
                if plain is None:
                    message = "a function here gives nothing: between { and } it needs 'return'"
                elif plain == FUNCTION:
                    message = "a function stands here in place of a pattern: are its parentheses missing?"
                self.findings["plain", event.track] = message, self._place_of_value(event, plain)
            return
        self._inspect_sound(event)
        note = value.get("note")
        if "chord" in value and value.keys().isdisjoint(("note", "freq")) and self._is_new("chord", event.track):
            message = "a chord has no notes until .voicing() or .rootNotes() follows it"
            self._add("chord", event.track, message, self._place_of_control(event, "chord"))
        if isinstance(note, str) and note not in _NO_DATA and note_to_midi(note) is None and _is_no_number(note):
            message = f"'{note[:40]}' is not a note, so it is silent: a note is like c, eb3 or f#4, or a number"
            self._add("note", note, message, self._place_of_value(event, note))
        for key, setting in value.items():
            if (fault := _fault_of_setting(key, setting)) and self._is_new("setting", key):
                self._add("setting", key, f"'{key[:40]}' {fault}", self._place_of_control(event, key))
        for key in sorted(ignored_controls(value) - {"value"}):
            if self._is_new("ignored", key):
                message = f"'{key[:40]}' has no effect on {describe(value['s']) if 's' in value else 'this sound'}"
                self._add("ignored", key, message, self._place_of_control(event, key))

    def _inspect_sound(self, event: Event) -> None:
        name, bank = event.value.get("s"), event.value.get("bank")
        if name in (None, FUNCTION, PATTERN) or not self._is_new("sound", key := f"{bank!s:.60} {name!s:.60}"):
            return
        voice = voice_for(event.value, 1, self.song.cps)
        if (
            voice is None
            or voice.sound.known
            or voice.sound.name in self._own_sounds
            or voice.sound.name in self._samples
        ):
            return
        name, ending = str(name)[:60], f"so {voice.sound.stand_in or 'another'} stands in"
        if any(isinstance(each, str) for each in self._maps):
            ending += " unless a map of samples has it"
        if not bank:
            known = [*catalogue.names(), *self._own_sounds]
            wrong, message = name, f"there is no sound '{name}', {ending}{did_you_mean(name, known)}"
        elif str(bank).lower() in catalogue.banks():
            wrong, message = name, f"the bank {describe(bank)} has no sound '{name}', {ending}"
        else:
            wrong, key = bank, f"{bank!s:.60}"
            message = f"there is no bank {describe(bank)}, {ending}{did_you_mean(key, catalogue.banks())}"
        self._add("sound", key, message, self._place_of_value(event, wrong))

    def _is_new(self, kind: str, subject: str) -> bool:
        return (kind, subject) not in self.findings

    def _add(self, kind: str, subject: str, message: str, offset: int) -> None:
        self.findings.setdefault((kind, subject), (message, offset))

    def _start_of(self, event: Event) -> int:
        span = self.song.track_spans.get(event.track)
        return span[0] if span else event.locations[0][0] if event.locations else 0

    def _place_of_value(self, event: Event, value: Any) -> int:
        text, word = self.song.source.text, str(value)
        for start, end in event.locations:
            if text[start:end] == word:
                return start
        quoted = text.find(f"'{word}'")
        return quoted + 1 if quoted >= 0 else event.locations[0][0] if event.locations else self._start_of(event)

    def _place_of_control(self, event: Event, key: str) -> int:
        """The call that sets it: in the event's own track if there is one, else anywhere."""
        start = self._start_of(event)
        spellings = {key, *(name for name, word in WORDS.items() if key in word.keys[:1])}
        calls = self.song.offsets_of(spellings)
        return min(calls, key=lambda offset: (offset < start, abs(offset - start)), default=start)
