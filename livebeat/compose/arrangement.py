"""Says what each track plays in each kind of section, and writes a piece out as a song."""

from collections.abc import Sequence
from typing import NamedTuple

from livebeat.compose.notation import constant, ordered, statement
from livebeat.compose.piece import Piece

SECTION_BARS = 8
_END_BARS = 2
_REST = "~"


class Section(NamedTuple):
    """Each field is a pattern's name or its mini-notation. A `|` parts the section's two halves."""

    lead: str
    chords: str = "home"
    roots: str = "homeRoots"
    rhythm: str = "stabs"
    arp: str = _REST
    bass: str = "groove"
    drums: str = "beat"
    hats: str = "ticks"


SECTIONS = {
    "intro": Section(_REST, arp="ripple", bass="~|groove", drums="kick", hats="~|ticks"),
    "opening": Section("~|verse", arp="ripple", bass="~|groove", drums="~|kick", hats=_REST),
    "verse": Section("verse"),
    "hook": Section("hook"),
    "peak": Section("hook", arp="ripple"),
    "bridge": Section("bridge", "away", "awayRoots", arp="ripple"),
    "break": Section("bridge", "away", "awayRoots", "x", arp="~|ripple", bass=_REST, drums="build", hats=_REST),
    "end": Section("<7 ~>", "home", "homeRoots", "<x ~>", bass="<0 ~>", drums="<bd ~>", hats=_REST),
}


class _Track(NamedTuple):
    remark: str
    code: str  # with a {field} of Section wherever the sections differ


_TRACKS = {
    "lead": _Track("A tune asks for four bars, and answers for four.", "lead: n({lead})"),
    "chords": _Track("Each voice moves as little as it can.", "chords: n({chords}).struct({rhythm})"),
    "roots": _Track("add carries a figure to the root of each chord.", "const roots = {roots}"),
    "bass": _Track("", "bass: n({bass}.add(roots))"),
    "arp": _Track("", "arp: n({arp}.add(roots))"),
    "drums": _Track("Every fourth bar turns, and every eighth fills.", "drums: s({drums})"),
    "hats": _Track("", "hats: s({hats})"),
}


def write_song(piece: Piece, bpm: int, form: Sequence[str], remarks: Sequence[str]) -> str:
    """`form` names the sections in order."""
    lines = [
        f"// @title {piece.title}",
        "// @by livebeat @license MIT",
        f"// @cycles {sum(_END_BARS if name == 'end' else SECTION_BARS for name in form)} @beats 4",
        *(f"// {remark}" for remark in remarks),
        f"setcpm({bpm} / 4)",
    ]
    sections = [SECTIONS[name] for name in form]
    for name, track in _TRACKS.items():
        lines += _track_lines(piece, name, track, sections)
    if piece.style.swing:
        lines += ["", "// Swing: every second sixteenth is late.", f"all(x => x.swingBy({piece.style.swing}, 8))"]
    return "\n".join(lines) + "\n"


def _track_lines(piece: Piece, name: str, track: _Track, sections: Sequence[Section]) -> list[str]:
    fields = [field for field in Section._fields if f"{{{field}}}" in track.code]
    rows = {field: [getattr(section, field).split("|") for section in sections] for field in fields}
    played = {part for row in rows.values() for parts in row for part in parts}
    if played == {_REST}:
        return []

    def code_of(part: str) -> str:
        return part if part in piece.patterns else f'"{part}"'

    code = track.code.format_map(
        {field: ordered([list(map(code_of, parts)) for parts in row], SECTION_BARS) for field, row in rows.items()}
    )
    heading = ["", f"// {track.remark}"] if track.remark else []
    if name == "roots" and len(played) == 1:
        return [*heading, constant(name, piece.patterns[played.pop()])]
    return [
        *heading,
        *(constant(part, words) for part, words in piece.patterns.items() if part in played),
        statement(code + piece.sounds.get(name, "")),
    ]
