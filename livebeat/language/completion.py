"""What could be typed at the cursor, and what the word there means. Any half-typed text will do."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from typing import NamedTuple

from livebeat.language.syntax import classify
from livebeat.language.vocabulary.words import GLOBALS, METHODS, WORDS
from livebeat.pattern.tonal.scales import degrees_by_name
from livebeat.sounds import catalogue

_MOST = 50
_CONTEXT_CHARACTERS = 2000
# What songs use most comes first.
_COMMON = {
    name: rank
    for rank, name in enumerate(
        """gain s note room lpf stack n scale slow clip bank add struct setcpm pan range sound hpf delay voicing chord
        decay fast release sine arrange distort attack velocity speed layer vib transpose slider jux pick sustain rev
        perlin ply every sometimes off rand irand mask euclid bd hh sd cp oh rim piano sawtooth supersaw triangle
        square tr909 tr808 minor major""".split()  # noqa: SIM905
    )
}
_NAME_AT_END = re.compile(r"(?<![\w$])(?:[A-Za-z_$][\w$]*)?\Z")
_AFTER_A_VALUE = re.compile(r"""(?:[)\]"'`]|[A-Za-z_$]\d*|\n)\s*\.\Z""")
_IN_STRING_OF = re.compile(r"""([\w$]+)\(\s*["'`]([^"'`]*)\Z""")
_SCALE_AFTER_ROOT = re.compile(r"(?<![\w:])[A-Ga-g][#bsf]*\d?[: ]<?([\w:]*)\Z")
_DECLARED = re.compile(r"\b(?:const|let|var|function)\s+([\w$]+)")


class Suggestion(NamedTuple):
    name: str  # what is inserted
    signature: str
    description: str
    example: str = ""


def complete(text: str, cursor: int) -> tuple[int, list[Suggestion]]:
    """The offset from which a suggestion replaces the text up to the cursor, and the suggestions, best first."""
    before = text[:cursor]
    kinds = classify(before + " ")
    near = before[-_CONTEXT_CHARACTERS:]
    typed = _NAME_AT_END.search(near)
    if kinds[-1] == "comment" or not typed:
        return cursor, []
    prefix = typed[0]
    if kinds[-1] != "operator":  # a space has that kind only inside a string
        if near[: typed.start()].endswith("."):
            is_method = _AFTER_A_VALUE.search(near, 0, typed.start())  # and not a decimal point
            return cursor - len(prefix), _best(prefix, _words(True)) if is_method else []
        own = (Suggestion(name, name, "Defined in this song.") for name in _DECLARED.findall(text) if name != prefix)
        return cursor - len(prefix), _best(prefix, [*own, *_words(False)]) if prefix else []
    call = _IN_STRING_OF.search(near)
    name = WORDS[call[1]].name if call and call[1] in WORDS else ""
    if call and name == "scale" and (scale := _SCALE_AFTER_ROOT.search(call[2])):
        return cursor - len(scale[1]), _best(scale[1], _scales())
    return cursor - len(prefix), _best(prefix, _STRING_CHOICES[name]()) if name in _STRING_CHOICES else []


def explain(text: str, cursor: int) -> Suggestion | None:
    """The word of the language under the cursor, or else the one whose call the cursor is in."""
    kinds = classify(text)
    for word in re.finditer(r"[\w$]+", text[: cursor + 64]):
        if word.start() <= cursor <= word.end() and kinds[word.start()] in ("function", "plain") and word[0] in WORDS:
            return _word(word[0])
    depth = 0
    for offset in range(min(cursor, len(text)) - 1, -1, -1):
        if kinds[offset] == "punctuation":
            depth += (text[offset] == ")") - (text[offset] == "(")
            if depth < 0:
                name = _NAME_AT_END.search(text, max(offset - 64, 0), offset)
                return _word(name[0]) if name and name[0] in WORDS else None
    return None


def _best(prefix: str, choices: Iterable[Suggestion]) -> list[Suggestion]:
    wanted = prefix.lower()

    def rank(choice: Suggestion) -> tuple[bool, bool, tuple[int, int, str]]:
        return choice.name != prefix, not choice.name.lower().startswith(wanted), _usualness(choice)

    fits = str.__contains__ if len(wanted) > 2 else str.startswith
    fitting = (choice for choice in choices if fits(choice.name.lower(), wanted))
    return sorted(set(fitting if prefix else islice(fitting, _MOST)), key=rank)[:_MOST]


def _usualness(choice: Suggestion) -> tuple[int, int, str]:
    return _COMMON.get(choice.name, len(_COMMON)), len(choice.name), choice.name


def _in_order(choices: Iterable[Suggestion]) -> list[Suggestion]:
    """Once, so that with nothing typed yet the best are simply the first."""
    return sorted(set(choices), key=_usualness)


def _word(spelling: str) -> Suggestion:
    word = WORDS[spelling]
    return Suggestion(spelling, word.signature.replace(word.name, spelling, 1), word.description, word.example)


@cache
def _words(methods: bool) -> list[Suggestion]:
    return _in_order(_word(name) for name in WORDS if (name in METHODS) == methods or (not methods and name in GLOBALS))


@cache
def _sounds() -> list[Suggestion]:
    def suggestion(sound: catalogue.Sound) -> Suggestion:
        if sound.kind is catalogue.Kind.DRUM:
            return Suggestion(
                sound.name, sound.name, f"A drum: {sound.role.replace('_', ' ')}.", f's("{sound.name}*4")'
            )
        description = "A synth." if sound.synth else "An instrument."
        return Suggestion(sound.name, sound.name, description, f'note("d3 f3 a3").s("{sound.name}")')

    return _in_order(suggestion(catalogue.lookup(name)) for name in catalogue.names())


@cache
def _banks() -> list[Suggestion]:
    banks = catalogue.banks().items()
    return _in_order(
        Suggestion(name, name, f"Drums, from the {kit} kit.", f's("bd sd").bank("{name}")') for name, kit in banks
    )


@cache
def _scales() -> list[Suggestion]:
    spelt = {name.replace(" ", ":"): degrees for name, degrees in degrees_by_name().items()}
    return _in_order(
        Suggestion(name, name, f"A scale: {degrees}.", f'n("0 .. 7").scale("C:{name}")')
        for name, degrees in spelt.items()
        if re.fullmatch(r"[\w:#-]+", name)  # others cannot be written in mini-notation
    )


_STRING_CHOICES: dict[str, Callable[[], list[Suggestion]]] = {"s": _sounds, "bank": _banks}
