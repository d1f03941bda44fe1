"""Music without end, eight bars at a time. Any section is made from its number alone.

Four sections make a chapter, with one style, key and band. The next chapter's key differs by one note, and its hook
has been heard already, as this chapter's bridge.
"""

from livebeat.compose.arrangement import write_song
from livebeat.compose.dice import Dice
from livebeat.compose.harmony import SIGNATURES
from livebeat.compose.material import PACES, STYLES, Style
from livebeat.compose.melody import Motif, invent_motif
from livebeat.compose.piece import Motifs, make_piece

CHAPTER = ("hook", "verse", "bridge", "peak")
CEILING_INDEX = 40  # from this section on, the music changes but gets no faster and no denser
FIRST_BPM, TOP_BPM = 100, 180
_FIRST_PACE = 1
_SLOWEST_SHARE, _FASTEST_SHARE = 0.9, 1.3  # of a style's own tempos, at which it is still itself


def section(seed: int, index: int) -> str:
    """A song of eight bars that follows on from section `index` - 1. The first is 0."""
    chapter, place = divmod(index, len(CHAPTER))
    dice = Dice("chapter", seed, chapter)
    pace = _pace(chapter)
    motifs = Motifs(_hook(seed, chapter, pace), invent_motif(dice, pace), _hook(seed, chapter + 1, pace))
    signature = (Dice("key", seed).pick(range(SIGNATURES)) + chapter) % SIGNATURES
    piece = make_piece(dice, dice.pick(_styles(seed, chapter)), signature, motifs)
    remark = f"Section {index + 1}: {piece.style.name} in {piece.key.tonic} {piece.key.mode.name}."
    return write_song(piece, _bpm(index), [CHAPTER[place]], [remark])


def _climb(index: int, first: int, top: int) -> int:
    return first + (top - first) * min(index, CEILING_INDEX) // CEILING_INDEX


def _bpm(index: int) -> int:
    return _climb(index, FIRST_BPM, TOP_BPM)


def _pace(chapter: int) -> int:
    return _climb(chapter * len(CHAPTER), _FIRST_PACE, len(PACES) - 1)


def _hook(seed: int, chapter: int, pace: int) -> Motif:
    return invent_motif(Dice("hook", seed, chapter), pace)


def _styles(seed: int, chapter: int) -> list[Style]:
    """Odd and even chapters draw on different halves of the styles, so that none comes twice running."""
    bpm = _bpm(chapter * len(CHAPTER))
    half = list(STYLES.values())[(seed + chapter) % 2 :: 2]
    return [style for style in half if _SLOWEST_SHARE * style.bpm[0] <= bpm <= _FASTEST_SHARE * style.bpm[1]]
