"""A standard MIDI file with a track for each of the song's."""

import math
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

import mido

from livebeat.errors import UserError
from livebeat.export import general_midi
from livebeat.export.timing import tempo_map
from livebeat.language.errors import printable
from livebeat.schedule.level import Schedule

_TICKS_PER_BEAT = 960
_DRUM_CHANNEL = 9  # musicians call it 10
_CHANNELS = [channel for channel in range(16) if channel != _DRUM_CHANNEL]
_LONGEST_BEAT_MICROSECONDS = 0xFFFFFF
_PLAIN_VELOCITY = 100
_RELEASE, _STRIKE = 0, 1  # the order of messages at one tick

Timed = tuple[int, int, "mido.Message | mido.MetaMessage"]  # tick, order, message


@dataclass(slots=True)
class _Note:
    tick: int
    end_tick: int
    channel: int
    key: int
    velocity: int
    new_program: int | None


def write(schedule: Schedule, path: Path) -> None:
    file = mido.MidiFile(ticks_per_beat=_TICKS_PER_BEAT, charset="utf-8")
    end_tick = _tick(schedule, schedule.end_sample)
    file.tracks.append(_track(schedule.title, _conductor(schedule), end_tick))
    for name, notes in _notes(schedule).items():
        file.tracks.append(_track(name, [timed for note in notes for timed in _messages(note)], end_tick))
    file.save(path)


def _conductor(schedule: Schedule) -> list[Timed]:
    meter = mido.MetaMessage("time_signature", numerator=min(schedule.grid.beats_per_bar, 255), denominator=4)
    messages = [(0, 0, meter)]
    for tick, bpm in tempo_map(schedule, _TICKS_PER_BEAT):
        if not 0 < mido.bpm2tempo(bpm) <= _LONGEST_BEAT_MICROSECONDS:
            raise UserError(f"MIDI cannot hold a tempo of {bpm:g} beats a minute: set another with a @beats tag")
        messages.append((tick, 0, mido.MetaMessage("set_tempo", tempo=mido.bpm2tempo(bpm))))
    return messages


def _notes(schedule: Schedule) -> dict[str, list[_Note]]:
    tracks: dict[str, list[_Note]] = {track: [] for track in schedule.tracks}
    channels: dict[tuple[str, int], int] = {}
    players: dict[int, tuple[str, int]] = {}  # beyond fifteen instruments, some take turns on a channel
    sounding: dict[tuple[str, int, int], _Note] = {}
    for cue in schedule.cues:
        voice = cue.voice
        if voice.level == 0:
            continue
        new_program = None
        if voice.pitch is None and not voice.sound.name.startswith("gm_"):
            channel, key = _DRUM_CHANNEL, general_midi.drum_key(voice.sound)
        else:
            player = cue.track, general_midi.program(voice.sound)
            channel = channels.setdefault(player, _CHANNELS[len(channels) % len(_CHANNELS)])
            key = min(max(round(voice.note), 0), 127)
            if players.get(channel) != player:
                players[channel], new_program = player, player[1]
        tick = _tick(schedule, cue.sample)
        # General MIDI takes velocity as the root of amplitude.
        velocity = min(max(round(_PLAIN_VELOCITY * math.sqrt(voice.level / math.sqrt(voice.sound.level))), 1), 127)
        note = _Note(tick, max(_tick(schedule, cue.end_sample), tick + 1), channel, key, velocity, new_program)
        # A key cannot be down twice: a doubled note is one, and a new note ends the last.
        last = sounding.get((cue.track, channel, key))
        if last and last.tick == tick and new_program is None:
            last.end_tick, last.velocity = max(last.end_tick, note.end_tick), max(last.velocity, velocity)
            continue
        if last:
            last.end_tick = max(min(last.end_tick, tick), last.tick + 1)
        sounding[cue.track, channel, key] = note
        tracks.setdefault(cue.track, []).append(note)
    return {track: notes for track, notes in tracks.items() if notes}


def _messages(note: _Note) -> list[Timed]:
    messages = [
        (note.tick, _STRIKE, mido.Message("note_on", channel=note.channel, note=note.key, velocity=note.velocity)),
        (note.end_tick, _RELEASE, mido.Message("note_off", channel=note.channel, note=note.key)),
    ]
    if note.new_program is not None:
        change = mido.Message("program_change", channel=note.channel, program=note.new_program)
        messages.insert(0, (note.tick, _STRIKE, change))
    return messages


def _track(name: str, messages: list[Timed], end_tick: int) -> mido.MidiTrack:
    track = mido.MidiTrack([mido.MetaMessage("track_name", name=printable(name))])
    now = 0
    for tick, _, message in sorted(messages, key=itemgetter(0, 1)):
        message.time, now = tick - now, tick
        track.append(message)
    track.append(mido.MetaMessage("end_of_track", time=max(end_tick - now, 0)))
    return track


def _tick(schedule: Schedule, sample: int) -> int:
    return round(schedule.beat_at(sample) * _TICKS_PER_BEAT)
