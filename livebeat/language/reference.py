"""The reference of the language, made from the words' declarations.

`python -m livebeat.language.reference` writes docs/reference.md.
"""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from pathlib import Path

from livebeat import loads
from livebeat.language.vocabulary.controls import NUMBERED_TOPIC
from livebeat.language.vocabulary.registry import Word
from livebeat.language.vocabulary.words import UNSUPPORTED, WORDS
from livebeat.pattern.tonal.dictionaries import BUILT_IN, Dictionaries
from livebeat.pattern.tonal.scales import scale_table
from livebeat.sounds.ignored import ignored_controls

PAGE = Path(__file__).resolve().parents[2] / "docs" / "reference.md"
NO_EFFECT = "It is kept in the event and does not change livebeat's sound."
NUMBERED_NOTE = (
    "Each FM control also comes numbered from 2 to 8, as in `fm2`, `fmh2` and `fmdecay2`, for the further operators. "
    "`fm00` to `fm88` set how strongly one operator bends another."
)
SCALES_NOTE = (
    'Join a root and a name with colons, as in `.scale("Eb3:minor:pentatonic")`. '
    "Degrees are set against the major scale."
)
CHORDS_NOTE = (
    "A chord is a capital root, such as `C`, `F#` or `Bb`, and then a quality. "
    "`^7` is a major seventh, `o` diminished and `h` half-diminished."
)

# What a song is mostly made of. The controls follow, and then the other topics by title.
_FIRST_TOPICS = (
    "The song",
    "Building patterns",
    "Time",
    "Rhythm",
    "Layers and echoes",
    "Conditions",
    "Signals",
    "Chance",
    "Picking",
    "Arithmetic",
    "Steps",
    "Scales and transposition",
    "Chords and voicings",
    "Slicing samples",
)
_INTRODUCTION = """\
# Reference

Every word of the language. `livebeat help NAME` shows the same in a terminal.
`python -m livebeat.language.reference` makes this page from the words' declarations.

A word that starts with a dot is a method of a pattern. Most are also functions that take the pattern last, so
`.jux(fast(2))` is `.jux(x => x.fast(2))`. Most arguments may be patterns themselves.
A control such as `.lpf(cutoff:resonance:lpenv)` writes those keys into each event, one for each part of `"800:10:2"`.
A control marked † is kept in the event and does not change livebeat's sound.
"""


def topics() -> dict[str, list[Word]]:
    """The words of each topic, in an order that does not depend on which module was imported first."""
    found: dict[str, list[Word]] = {title: [] for title in _FIRST_TOPICS}
    words = dict.fromkeys(WORDS.values())
    controls = [word for word in words if word.kind == "control" and word.topic != NUMBERED_TOPIC]
    others = sorted((word for word in words if word.kind != "control"), key=attrgetter("topic"))
    for word in controls + others:
        found.setdefault(word.topic, []).append(word)
    return {title: listed for title, listed in found.items() if listed}


def has_no_effect(word: Word) -> bool:
    """Whether a control makes no difference to the sound of its own example."""
    if word.kind != "control":
        return False
    values = [event.value for event in loads(word.example).events(0, 1)]
    return any(word.keys[0] in ignored_controls(value) for value in values)


def scale_names() -> Iterator[tuple[list[str], str]]:
    """Each scale's names as a song writes them, and its degrees."""
    for degrees, names in scale_table().items():
        yield [name if "'" in name else name.replace(" ", ":") for name in names], degrees


def chord_examples() -> Iterator[tuple[str, list[str]]]:
    """Each voicing dictionary, and its chords on C."""
    for name in BUILT_IN:
        yield name, sorted(f"C{quality}" for quality in Dictionaries().find(name) or ())


def _code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def _codes(texts: Iterable[str]) -> str:
    return " ".join(map(_code, texts))


def _table(heading: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [heading, ("---",) * len(heading), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def _word_row(word: Word) -> tuple[str, ...]:
    mark = " †" if has_no_effect(word) else ""
    example = "<br>".join(_code(line.strip()) for line in word.example.splitlines() if line)
    return _code(word.signature) + mark, _codes(word.aliases), word.description, example


def _sections() -> Iterator[tuple[str, str]]:
    for topic, words in topics().items():
        table = _table(("Word", "Also", "What it does", "Example"), map(_word_row, words))
        yield topic, f"{table}\n{NUMBERED_NOTE}\n" if topic == WORDS["fm"].topic else table
    scales = ((_codes(names), degrees) for names, degrees in scale_names())
    yield "Scale names", f"{SCALES_NOTE}\n\n{_table(('Names', 'Degrees'), scales)}"
    chords = ((_code(name), _codes(symbols)) for name, symbols in chord_examples())
    yield "Chord symbols", f"{CHORDS_NOTE}\n\n{_table(('Dictionary', 'Chords on C'), chords)}"
    by_reason: dict[str, list[str]] = {}
    for name, reason in UNSUPPORTED.items():
        by_reason.setdefault(reason, []).append(name)
    refused = _table(("Words", "Why"), ((_codes(names), reason) for reason, names in by_reason.items()))
    yield "Not supported", f"A song that uses one of these words of Strudel's is refused by name.\n\n{refused}"


def page() -> str:
    sections = list(_sections())
    anchors = ("".join(c for c in title.lower() if c.isalnum() or c in " -").replace(" ", "-") for title, _ in sections)
    contents = " · ".join(f"[{title}](#{anchor})" for (title, _), anchor in zip(sections, anchors, strict=True))
    return "\n".join([_INTRODUCTION, f"{contents}\n", *(f"## {title}\n\n{body}" for title, body in sections)])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
