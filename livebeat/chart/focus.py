"""Chooses the part that the chart follows in each phrase."""

from collections import deque
from collections.abc import Collection, Sequence
from itertools import pairwise

from livebeat.chart.bars import Bar
from livebeat.chart.parts import BACKBONE, KIT, Part, Role, named_role
from livebeat.schedule.cue import Cue

_ROLE_APPEAL = {Role.LEAD: 1.0, Role.BASS: 0.55, Role.CHORDS: 0.36, Role.DRUMS: 0.3}
_NAMED_LEAD_APPEAL = 1.6
_LIGHT_KIT_APPEAL = 0.5  # hats and shakers alone
_MELODIC_MOVES_PER_SECOND, _MELODIC_CHORDS_APPEAL = 1.5, 2.0  # chords that move this much are a tune in harmony
_VARIETY_APPEAL = (0.0, 0.55, 0.8, 0.92, 1.0)  # by the number of different pitches
_LOYALTY = 1.15  # two parts of about equal appeal do not swap at every phrase
_LIVELY_ONSETS_PER_SECOND = 1.5
_PLAYS_BEFORE_A_CHANGE = 2
_LEAST_APPEAL_OF_A_CHANGE = 0.18
_REMEMBERED_PHRASES = 4  # a tune that comes back after longer, as a chorus does, is fresh again


class Focus:
    """Follows the most striking part, and turns to another for a phrase when that one only repeats itself."""

    def __init__(self, tracks: Collection[str] = ()) -> None:
        """In a phrase in which any of the `tracks` plays, what stands in for them is not followed."""
        self._tracks = tracks
        self._phrase: int | None = None
        self._part = KIT
        self._favourite = KIT
        self._changes = 0
        self._played: deque[int | None] = deque(maxlen=_REMEMBERED_PHRASES)

    def choose(self, bars: Sequence[Bar], cues: Sequence[Cue]) -> Part:
        """The part for these bars of one phrase. A phrase that comes in pieces keeps its first choice."""
        if bars[0].phrase != self._phrase:
            self._phrase = bars[0].phrase
            self._part = self._part_for(bars, cues)
        return self._part

    def _is_chosen(self, line: dict[int, list[int]], cues: Sequence[Cue]) -> bool:
        return any(cues[struck[0]].track in self._tracks for struck in line.values())

    def _part_for(self, bars: Sequence[Bar], cues: Sequence[Cue]) -> Part:
        lines = [(part, line) for bar in bars for part, line in bar.lines.items()]
        if self._tracks:
            lines = [(part, line) for part, line in lines if self._is_chosen(line, cues)] or lines
        appeal = {part: _appeal(part, bars, cues) for part in dict(lines)}
        if self._favourite in appeal:
            appeal[self._favourite] *= _LOYALTY
        self._favourite, *others = sorted(appeal, key=lambda part: -appeal[part])
        others = [part for part in others if appeal[part] >= _LEAST_APPEAL_OF_A_CHANGE]
        tune = _tune(self._favourite, bars, cues)
        if self._played.count(tune) < _PLAYS_BEFORE_A_CHANGE or not others:
            self._played.append(tune)
            return self._favourite
        self._played = deque([None if each == tune else each for each in (*self._played, tune)], _REMEMBERED_PHRASES)
        if self._part in others:  # a long tune rests for several phrases, and one part plays through them
            return self._part
        self._changes += 1
        return others[(self._changes - 1) % len(others)]


def _appeal(part: Part, bars: Sequence[Bar], cues: Sequence[Cue]) -> float:
    lines = [bar.lines[part] for bar in bars if part in bar.lines]
    sounds = [cues[index].voice for line in lines for struck in line.values() for index in struck]
    voices = [cues[struck[-1]].voice for line in lines for struck in line.values()]  # one for each onset
    seconds = sum(bar.seconds for bar in bars)
    pace = min(len(voices) / seconds / _LIVELY_ONSETS_PER_SECOND, 1.0)
    # Loudness counts only against a part that is nearly inaudible or well behind the others.
    loudness = min(max([voice.level for voice in sounds]) / 0.25, 1.0)
    appeal: float = _ROLE_APPEAL[part.role] * (len(lines) / len(bars)) ** 0.7 * pace**0.3 * loudness**0.35
    if part is KIT:
        return appeal * (1.0 if any(voice.sound.role in BACKBONE for voice in sounds) else _LIGHT_KIT_APPEAL)
    if (
        part.role is Role.CHORDS
        and sum(a.pitch != b.pitch for a, b in pairwise(voices)) > _MELODIC_MOVES_PER_SECOND * seconds
    ):
        appeal *= _MELODIC_CHORDS_APPEAL
    variety = _VARIETY_APPEAL[min(len({voice.pitch for voice in voices}), len(_VARIETY_APPEAL) - 1)]
    return appeal * variety * (_NAMED_LEAD_APPEAL if named_role(part.track) is Role.LEAD else 1.0)


def _tune(part: Part, bars: Sequence[Bar], cues: Sequence[Cue]) -> int:
    """The same for phrases in which the part plays the same among as many others."""
    # Only numbers are hashed, because the hash of a text differs from run to run.
    return hash(
        tuple(
            (bar.number - bar.phrase, len(bar.lines), bar.ticks[sample], cues[struck[-1]].voice.pitch or 0)
            for bar in bars
            for sample, struck in bar.lines.get(part, {}).items()
        )
    )
