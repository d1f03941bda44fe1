"""The musical choices of one piece, and its patterns by name."""

from typing import NamedTuple

from livebeat.compose.dice import Dice
from livebeat.compose.harmony import Key, bass_octave, bass_roots, period, voice_chords
from livebeat.compose.material import MODES, TITLE_WORDS, Style
from livebeat.compose.melody import Motif, write_tune
from livebeat.compose.notation import bar_of, grouped, one_a_cycle

_HOOK_PITCH, _VERSE_PITCH, _BRIDGE_PITCH = 75, 70, 76


class Motifs(NamedTuple):
    hook: Motif
    verse: Motif
    bridge: Motif


class Piece(NamedTuple):
    title: str
    style: Style
    key: Key
    patterns: dict[str, list[str]]  # the words of their mini-notation
    sounds: dict[str, str]  # by track: the calls that give it its scale, its sound and its level


def make_piece(dice: Dice, style: Style, signature: int, motifs: Motifs) -> Piece:
    title = " ".join(dice.pick(words) for words in TITLE_WORDS.values())
    key = Key(signature, MODES[dice.pick(style.modes)])
    home, away = period(dice.pick(key.mode.progressions)), dice.pick(key.mode.bridges) * 2
    groove = dice.pick(style.grooves)
    steady, turn = (grouped(", ".join(filter(None, (kick, style.backbeat)))) for kick in (groove.kick, groove.turn))

    def tune(motif: Motif, roots: list[int], pitch: int) -> list[str]:
        return one_a_cycle(map(bar_of, write_tune(motif, key, roots, pitch)))

    def chords(roots: list[int]) -> list[str]:
        voicings = voice_chords(key, roots, style.rich_chords)
        return one_a_cycle(",".join(str(degree + 7) for degree in voicing) for voicing in voicings)

    patterns = {
        "verse": tune(motifs.verse, home, _VERSE_PITCH),
        "hook": tune(motifs.hook, home, _HOOK_PITCH),
        "bridge": tune(motifs.bridge, away, _BRIDGE_PITCH),
        "home": chords(home),
        "away": chords(away[:4]),
        "homeRoots": one_a_cycle(bass_roots(key, home)),
        "awayRoots": one_a_cycle(bass_roots(key, away[:4])),
        "stabs": dice.pick(style.stabs).split(),
        "ripple": dice.pick(style.arps).split(),
        "groove": groove.bass.split(),
        "kick": groove.kick.split(),
        "beat": [f"<{steady}!3", f"<{turn}", f"{grouped(dice.pick(style.fills))}>>"],
        "build": style.build.split(),
        "ticks": dice.pick(style.hats).split(),
    }
    octaves = {"lead": 4, "chords": 3, "bass": bass_octave(key), "arp": bass_octave(key) + 2}
    scales = {track: f'.scale("{key.tonic}{octave}:{key.mode.name}")' for track, octave in octaves.items()}
    sounds = {track: scales.get(track, "") + dice.pick(chains) for track, chains in style.sounds.items()}
    return Piece(title, style, key, patterns, sounds)
