"""`livebeat help`: explains a word, a topic, a scale, a chord or a sound."""

from collections.abc import Callable, Iterable

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from livebeat.language import reference
from livebeat.language.errors import did_you_mean, printable
from livebeat.language.vocabulary.words import UNSUPPORTED, WORDS
from livebeat.pattern.tonal.dictionaries import DEFAULT_DICTIONARY, Dictionaries
from livebeat.pattern.tonal.scales import degrees_by_name, find_scale, split_scale_name
from livebeat.pattern.tonal.voicings import split_chord
from livebeat.sounds import catalogue

_NAME = "bold cyan"
_CODE = "green"
_SOUND_GROUPS = {
    catalogue.Kind.DRUM: "drums",
    catalogue.Kind.PITCHED: "plucked and struck",
    catalogue.Kind.SUSTAINED: "held",
}

_TAGS = {
    "@title": ("The song's name in the list and in exports.", "Night Bus"),
    "@by": ("Who wrote it.", "Ada"),
    "@license": ("The terms on which it is shared.", "CC0"),
    "@cycles": ("The level's length.", "32"),
    "@beats": ("Beats in a cycle, for when the inferred grid is wrong.", "4"),
    "@play": ("The tracks that are charted.", "lead drums"),
    "@lanes": ("Lanes placed by hand, in mini-notation, counted from 1.", "1 2 [3 4] 1"),
}


def show_help(name: str | None, console: Console | None = None) -> bool:
    """Prints all that goes by a name, or the topics when there is none. False when nothing does."""
    entries = _entries(name.strip().removeprefix(".").removesuffix("()")) if name else [_overview()]
    if not entries:
        known = [*WORDS, *_TAGS, *_LISTS, *reference.topics(), *degrees_by_name(), *catalogue.names()]
        offer = did_you_mean(name or "", known) or "; `livebeat help` lists the topics"
        (console or Console(stderr=True)).print(Text(printable(f"nothing is called '{name}'{offer}")))
        return False
    (console or Console()).print(
        Group(*(Padding(entry, (bool(place), 0, 0, 0), expand=False) for place, entry in enumerate(entries)))
    )
    return True


def _entries(name: str) -> list[RenderableType]:
    found = (describe(name) for describe in (_word, _tag, _unsupported, _list, _topic, _scale, _chord, _sound, _bank))
    return [entry for entry in found if entry is not None]


def _prose(text: str) -> Text:
    """A description, with what stands between backticks set as code."""
    return Text.assemble(*((part, _CODE if place % 2 else "") for place, part in enumerate(text.split("`"))))


def _columns(rows: Iterable[tuple[str, RenderableType]], style: str = _NAME) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style=style, max_width=36, overflow="fold")
    table.add_column(overflow="fold")
    for label, content in rows:
        table.add_row(Text(label), content)
    return table


def _entry(title: str, kind: str, description: str, example: str = "", **facts: str) -> RenderableType:
    rows = [(label, Text(fact)) for label, fact in facts.items() if fact]
    rows += [("example", Text(example, _CODE))] * bool(example)
    body = Group(_prose(description), _columns(rows, "dim")) if rows else _prose(description)
    return Group(Text.assemble((title, _NAME), (f"  {kind}", "dim")), Padding(body, (0, 0, 0, 2), expand=False))


def _word(name: str) -> RenderableType | None:
    word = WORDS.get(name) or {spelling.lower(): word for spelling, word in WORDS.items()}.get(name.lower())
    if word is None:
        return None
    description = f"{word.description} {reference.NO_EFFECT}" if reference.has_no_effect(word) else word.description
    more = f"livebeat help {_LIST_FOR_WORD[word.name]}" if word.name in _LIST_FOR_WORD else ""
    return _entry(word.signature, word.topic, description, word.example, also=", ".join(word.aliases), names=more)


def _tag(name: str) -> RenderableType | None:
    if name.lower() not in _TAGS:
        return None
    description, value = _TAGS[name.lower()]
    return _entry(name.lower(), "tag", description, f"// {name.lower()} {value}")


def _unsupported(name: str) -> RenderableType | None:
    return _entry(name, "not supported", UNSUPPORTED[name]) if name in UNSUPPORTED else None


def _topic(name: str) -> RenderableType | None:
    """A topic answers to its title; and to any word of it that means nothing else."""
    wanted = name.lower()
    topics = reference.topics()
    titles = [title for title in topics if title.lower() == wanted]
    if not titles and name not in WORDS and wanted not in _LISTS and len(wanted) > 3:
        titles = [title for title in topics if wanted in title.lower().replace(",", "").split()]
    tables = (
        part
        for title in titles
        for part in (
            Text(title, "bold"),
            _columns((word.signature, _prose(word.description)) for word in topics[title]),
        )
    )
    return Group(*tables) if titles else None


def _scale(name: str) -> RenderableType | None:
    scale = find_scale(name)
    root, kind = split_scale_name(name)
    if scale is None or kind not in degrees_by_name():
        return None
    degrees = degrees_by_name()[kind]
    written = f"{root.name if root else 'C'} {kind}"
    argument = "'" + written.replace("'", "\\'") + "'" if "'" in written else '"' + written.replace(" ", ":") + '"'
    return _entry(
        kind,
        "scale",
        f"Degrees {degrees}.",
        f'n("0 .. {len(scale.intervals)}").scale({argument})',
        notes=" ".join(map(scale.note_on, range(len(scale.intervals)))),
        also=", ".join(other for other, same in degrees_by_name().items() if same == degrees and other != kind),
    )


def _chord(name: str) -> RenderableType | None:
    parts = split_chord(name)
    shapes = parts and (Dictionaries().find(DEFAULT_DICTIONARY) or {}).get(parts[1])
    if not parts or not shapes:
        return None
    description = f"Its first voicing is {shapes[0]} above {parts[0]}."
    return _entry(name, "chord", description, f"chord('{name}').voicing()")


def _sound(name: str) -> RenderableType | None:
    sound = catalogue.lookup(name)
    if not sound.known:
        return None
    what = f"The {sound.synth} synth." if sound.synth else f"Synthesized by livebeat as '{sound.stand_in}'."
    example = f's("{sound.name}*4")' if sound.kind is catalogue.Kind.DRUM else f'note("d3 f3 a3").s("{sound.name}")'
    return _entry(sound.name, "sound", what, example)


def _bank(name: str) -> RenderableType | None:
    kit = catalogue.banks().get(name.lower())
    if kit is None:
        return None
    example = f's("bd hh sd hh").bank("{name}")'
    return _entry(name, "bank", f"Played by livebeat's {kit} kit.", example, sounds=" ".join(catalogue.KIT_PIECES))


def _scales() -> RenderableType:
    rows = ((degrees, Text(", ".join(names), _NAME)) for names, degrees in reference.scale_names())
    return Group(_prose(reference.SCALES_NOTE), Text(), _columns(rows, "dim"))


def _chords() -> RenderableType:
    rows = ((name, Text(" ".join(symbols))) for name, symbols in reference.chord_examples())
    return Group(_prose(reference.CHORDS_NOTE), Text(), _columns(rows))


def sound_groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {"synths": [], **{group: [] for group in _SOUND_GROUPS.values()}}
    for sound in map(catalogue.lookup, catalogue.names()):
        groups["synths" if sound.synth else _SOUND_GROUPS[sound.kind]].append(sound.name)
    return groups


def _sounds() -> RenderableType:
    groups = sound_groups() | {"banks": sorted(catalogue.banks())}
    return _columns((group, Text(" ".join(names))) for group, names in groups.items())


_LISTS: dict[str, Callable[[], RenderableType]] = {"scales": _scales, "chords": _chords, "sounds": _sounds}
_LIST_FOR_WORD = {"scale": "scales", "chord": "chords", "dict": "chords", "s": "sounds", "bank": "sounds"}


def _list(name: str) -> RenderableType | None:
    return _LISTS[name.lower()]() if name.lower() in _LISTS else None


def _overview() -> RenderableType:
    rows = ((title, Text(" ".join(word.name for word in words))) for title, words in reference.topics().items())
    advice = "`livebeat help NAME` explains a word, topic, scale, chord or sound. Lists: `scales`, `chords`, `sounds`."
    return Group(_columns(rows), Text(), _prose(advice), _prose("`livebeat --help` lists the commands."))
