"""A whole song from a style and a seed."""

from livebeat.compose import material
from livebeat.compose.arrangement import SECTION_BARS, write_song
from livebeat.compose.dice import Dice
from livebeat.compose.harmony import SIGNATURES
from livebeat.compose.melody import invent_motif
from livebeat.compose.piece import Motifs, make_piece

STYLES = tuple(material.STYLES)
_USUAL_SECONDS = 95
# By their number of sections, so that a song lasts about as long at any tempo.
_FORMS = {
    4: ("opening hook break peak",),
    5: ("intro verse hook break peak", "opening hook peak break peak"),
    6: ("intro verse hook break hook peak", "intro hook verse peak break peak"),
    7: ("intro verse hook peak break hook peak", "intro hook verse hook break peak peak"),
    8: ("intro verse hook bridge peak break hook peak", "intro hook verse peak verse break hook peak"),
}


def compose(style: str | None, seed: int) -> str:
    """`style` is one of STYLES. Without one the seed picks it, and gives the same song as if it had been named."""
    chosen = material.STYLES[Dice("style", seed).pick(STYLES) if style is None else style]
    dice = Dice(chosen.name, seed)
    bpm = dice.pick(range(chosen.bpm[0], chosen.bpm[1] + 1))
    sections = round(_USUAL_SECONDS * bpm / 60 / 4 / SECTION_BARS)
    form = [*dice.pick(_FORMS[min(max(sections, min(_FORMS)), max(_FORMS))]).split(), "end"]
    calmer = max(chosen.pace - 1, 0)
    motifs = Motifs(*(invent_motif(dice, pace) for pace in (chosen.pace, calmer, calmer)))
    piece = make_piece(dice, chosen, dice.pick(range(SIGNATURES)), motifs)
    remarks = [
        chosen.about,
        f"Seed {seed}, in {piece.key.tonic} {piece.key.mode.name}.",
        "A row of numbers picks a pattern for each of the sections:",
        " ".join(form),
    ]
    return write_song(piece, bpm, form, remarks)
