"""Plays through a level in search of what Strudel would get wrong without a word."""

import math
from collections.abc import Container, Iterator
from typing import Any

from livebeat.language.errors import SongWarning, did_you_mean
from livebeat.language.song import Event, Song
from livebeat.language.vocabulary.words import WORDS
from livebeat.pattern.tonal.notes import note_to_midi
from livebeat.pattern.values import describe, to_number
from livebeat.sounds import catalogue
from livebeat.sounds.voice import ignored_controls, voice_for

_CYCLES_AT_ONCE = 16
_MAX_FINDINGS = 100


def check(song: Song, cycles: Any, samples: Container[str] = ()) -> list[SongWarning]:
    """Every warning about the first `cycles` of a song, in the order of the text. A fault raises SongError."""
    inspector = _Inspector(song, samples)
    for begin in range(0, math.ceil(cycles), _CYCLES_AT_ONCE):
        end = min(begin + _CYCLES_AT_ONCE, cycles)
        song.lane_events(begin, end)
        for event in song.events(begin, end):
            inspector.inspect(event)
    found = [*inspector.findings.values(), *_track_findings(song, inspector.sounding, cycles)]
    warnings = song.warnings + [SongWarning(message, song.source, offset) for message, offset in found]
    return sorted(warnings, key=lambda warning: warning.offset)


def _track_findings(song: Song, sounding: set[str], cycles: Any) -> Iterator[tuple[str, int]]:
    advice = "the rhythm comes from the left of a chain, and a signal such as rand has none"
    silent = [name for name in song.labelled_tracks if name not in sounding]
    for name in silent:
        start = song.track_spans.get(name, (0, 0))[0]
        yield f"this track has no event in {float(cycles):g} cycles ({advice})", start
    if not sounding and not silent:
        yield f"this song has no event in {float(cycles):g} cycles (it plays its labels, or its last pattern)", 0
    for name in song.tags.play[:_MAX_FINDINGS]:
        if name not in sounding:
            ending = did_you_mean(name, sounding) or f"; the tracks are {', '.join(sorted(sounding)) or 'none'}"
            offset = song.source.text.find(name, song.tags.offsets["play"])
            yield f"@play names '{name[:40]}', which is no track that sounds{ending}", offset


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
                self.findings["plain", event.track] = message, self._place_of_value(event, plain)
            return
        self._inspect_sound(event)
        note = value.get("note")
        if isinstance(note, str) and note_to_midi(note) is None and math.isnan(to_number(note)):
            message = f"'{note[:40]}' is not a note, so it is silent: a note is like c, eb3 or f#4, or a number"
            self._add("note", note, message, self._place_of_value(event, note))
        for key, setting in value.items():
            if setting != setting and self._is_new("nan", key):
                self._add("nan", key, f"'{key[:40]}' is not a number (NaN) here", self._place_of_control(event, key))
        for key in sorted(ignored_controls(value) - {"value"}):
            if self._is_new("ignored", key):
                message = f"'{key[:40]}' has no effect on {describe(value['s']) if 's' in value else 'this sound'}"
                self._add("ignored", key, message, self._place_of_control(event, key))

    def _inspect_sound(self, event: Event) -> None:
        name, bank = event.value.get("s"), event.value.get("bank")
        if name is None or not self._is_new("sound", key := f"{bank!s:.60} {name!s:.60}"):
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
