"""Words that speak of the whole song: its tempo, its tracks, its own words, sliders and samples."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from livebeat.language.javascript.values import Function, describe, to_number, to_string
from livebeat.language.mini import parse_mini
from livebeat.language.vocabulary.registry import Topic, control_forms, curried, make_method
from livebeat.pattern.concat import sequence
from livebeat.pattern.core import SILENCE, Pattern, pure, reify
from livebeat.pattern.errors import PatternError, context, spend, warn
from livebeat.pattern.values import expect_function, is_nullish

if TYPE_CHECKING:
    from livebeat.language.host import SongRealm

MIN_CPS, MAX_CPS = 0.001, 1000
_SUSPECT_CPS = 30
_SLIDER_STEPS = 1000
_STEPS_PER_CHARACTER = 10

topic = Topic("The song")


def current_realm() -> SongRealm:
    realm: SongRealm = context.memory["realm"]
    return realm


def _tempo_setter(name: str, seconds: int) -> Callable[[Any], Pattern]:
    def set_tempo(cycles: Any) -> Pattern:
        if type(cycles) is Pattern:
            warn(f"{name}() takes a plain number, so the tempo stays as it was; .cpm() takes a pattern")
            return SILENCE
        cps = to_number(cycles) / seconds
        if not MIN_CPS <= cps <= MAX_CPS:
            limits = f"from {MIN_CPS * seconds:g} to {MAX_CPS * seconds:,}"
            raise PatternError(f"{name}() takes a number {limits}, not {describe(cycles)}")
        if cps > _SUSPECT_CPS:
            warn(f"this is {cps:g} cycles a second: for 120 beats a minute, write setcpm(120 / 4)")
        current_realm().cps = context.cps = cps
        return SILENCE

    return set_tempo


topic.function(
    "setcps setCps",
    "cycles",
    _tempo_setter("setcps", 1),
    "Sets the tempo in cycles per second. It is 0.5 until a song sets it.",
    'setcps(0.6)\ns("bd hh sd hh")',
)
topic.function(
    "setcpm setCpm",
    "cycles",
    _tempo_setter("setcpm", 60),
    "Sets the tempo in cycles per minute: beats per minute, divided by the beats in a cycle.",
    'setcpm(124 / 4)\ns("bd*4")',
)


def _all(function: Any) -> Pattern:
    current_realm().all.append((expect_function(function), context.site))
    return SILENCE


def _each(function: Any) -> Pattern:
    current_realm().each = (expect_function(function), context.site)
    return SILENCE


def _hush() -> Pattern:
    realm = current_realm()
    realm.labels.tracks.clear()
    realm.all, realm.each = [], None
    return SILENCE


def _play_as(pattern: Pattern, label: Any) -> Pattern:
    current_realm().play(_plain(label), pattern)
    return pattern


def _plain(value: Any) -> str:
    """A name, whichever quotes it was written in."""
    return to_string(value.constant[0] if type(value) is Pattern and value.constant else value)


topic.function(
    "all",
    "function",
    _all,
    "Changes the whole song, after its tracks are put together. Several calls apply in turn.",
    '$: s("bd*4")\n$: s("hh*8")\nall(x => x.room(0.3))',
)
topic.function(
    "each",
    "function",
    _each,
    "Changes every track by itself. Only the last call counts.",
    '$: s("bd sd")\n$: s("hh*4")\neach(x => x.fast(2))',
)
topic.function(
    "hush",
    "",
    _hush,
    "Silences the tracks above it. After a dot, it silences that one pattern.",
    '$: s("bd*4")\nhush()\n$: s("hh*8")',
)
topic.plain_method(
    "p",
    "label",
    _play_as,
    "Plays a pattern as a track, as a label in front of it does. `.d1` to `.d9` and `.p1` to `.p9` do so by number.",
    "s(\"bd*4\").p('kick')",
)
topic.plain_method(
    "q",
    "label?",
    lambda pattern, label=None: SILENCE,
    "Mutes a track that `.p()` played. `.q1` to `.q9` do so by number.",
    "s(\"bd*4\").p('kick')\ns(\"hh*8\").q('hats')",
)


def _register(names: Any, function: Any, patterned: Any = True, keep_steps: Any = False) -> Any:
    if isinstance(names, list):
        return {_plain(name): _register(_plain(name), function, patterned, keep_steps) for name in names}
    if type(names) is Pattern:
        warn("strudel.cc needs the name in single quotes here")
    length = function.length if type(expect_function(function)) is Function else 0
    if not length:
        warn("this function's parameters must end with the pattern, and have no defaults: (amount, pat) => ...")
    name, arity, methods = _plain(names), max(0, length - 1), current_realm().pattern_methods

    def build(pattern: Pattern, *arguments: Any) -> Any:
        return function(*arguments, pattern)

    method = make_method(name, arity, build, patterned=bool(patterned), keep_steps=bool(keep_steps))
    # With no argument where one is expected, Strudel passes the empty sequence.
    methods[name] = lambda pattern, *given: method(pattern, *given or (SILENCE,) * (arity == 1))
    methods[f"_{name}"] = build
    return partial(curried, method, arity)


def _register_control(keys: Any, *aliases: Any) -> dict[str, Any]:
    written = tuple(map(_plain, keys if isinstance(keys, list) and keys else [keys]))
    function, method = control_forms(written)
    names = [written[0], *map(_plain, aliases)]
    spend(len(names))
    current_realm().pattern_methods.update(dict.fromkeys(names, method))
    return dict.fromkeys(names, function)


topic.function(
    "register",
    "name, function, patterned?, keepSteps?",
    _register,
    "Adds a method to this song. The function's last parameter is the pattern; the others may be given as patterns.",
    'register(\'wide\', (amount, pat) => pat.room(amount).jux(rev))\n$: s("bd hh sd hh").wide("<0.2 0.6>")',
)
topic.function(
    "registerControl",
    "name, ...aliases",
    _register_control,
    "Adds a control to this song, and gives an object with its function under each name.",
    "registerControl('mood', 'md')\n$: s(\"bd sd\").md(1)",
)
topic.function(
    "createParam",
    "name",
    lambda name: next(iter(_register_control(name).values())),
    "Adds a control to this song, and gives its function.",
    'const mood = createParam(\'mood\')\n$: mood("1 2").s("bd")',
)
topic.function(
    "createParams",
    "...names",
    lambda *names: {key: function for name in names for key, function in _register_control(name).items()},
    "Adds several controls to this song, and gives an object with their functions.",
    "const { up, down } = createParams('up', 'down')\n$: s(\"bd sd\").up(1).down(2)",
)


def _mini(*texts: Any) -> Pattern:
    return sequence(*[text if type(text) is Pattern else _computed_mini(to_string(text)) for text in texts])


def _computed_mini(text: str) -> Pattern:
    """The text is nowhere in the song, so its tokens have no places, and its faults are the call's."""
    site = context.site
    spend(_STEPS_PER_CHARACTER * len(text))
    try:
        pattern = parse_mini(text, site or 0)
    except PatternError as error:
        raise type(error)(f"in '{text[:40]}': {error.message}", site) from None
    return pattern.with_haps(lambda haps: [(*hap[:5], (), hap[6]) for hap in haps])


topic.function(
    "mini minify",
    "...texts",
    _mini,
    "Reads plain text as mini-notation, for a pattern that the song puts together.",
    "const notes = ['c', 'e', 'g']\nnote(mini('<' + notes.join(' ') + '>*4'))",
)


topic.function(
    "clamp",
    "number, min, max",
    lambda number, low, high: min(max(to_number(number), to_number(low)), to_number(high)),
    "Keeps a plain number between two others.",
    'n("0 4 9".fmap(x => clamp(x, 2, 7))).s("hh")',
)


def _slider(value: Any, low: Any = None, high: Any = None, step: Any = None) -> Pattern:
    numbers = [
        default if is_nullish(given) else to_number(given) for given, default in ((low, 0), (high, 1), (value, 0))
    ]
    least, most, number = numbers
    if all(map(math.isfinite, numbers)):
        size = to_number(step)
        current_realm().add_slider(number, least, most, size if 0 < size < math.inf else (most - least) / _SLIDER_STEPS)
    return reify(value)


def _samples(source: Any, base: Any = None, _options: Any = None) -> None:
    if isinstance(source, dict | str):
        current_realm().add_samples(source, base if isinstance(base, str) else None)
    else:
        warn(f"samples() takes an address in single quotes, or an object of names and files, not {describe(source)}")


topic.function(
    "slider",
    "value, min?, max?, step?",
    _slider,
    "A number that can be dragged in the editor, from `min` to `max` (0 to 1 unless given).",
    's("hh*8").lpf(slider(4000, 200, 8000, 100))',
)
topic.function(
    "samples",
    "map, base?, options?",
    _samples,
    "Names sample files: an object of names and files under `base`, or the address of such a map.",
    "samples({ thud: 'thud.wav' }, 'drums/')\n$: s(\"thud*4\")",
)


def _set_gain_curve(function: Any) -> None:
    current_realm().gain_curve = (expect_function(function), context.site)


topic.function(
    "setGainCurve",
    "function",
    _set_gain_curve,
    "Passes the song's levels through a function as they sound: `gain`, `velocity`, `postgain` and a few more.",
    'setGainCurve(x => x * x)\n$: s("hh*8").gain("1 0.5")',
)


def _alias_sound(sound: Any, alias: Any) -> None:
    current_realm().aliases.sounds[_plain(alias).lower()] = _plain(sound)


def _alias_banks(banks: Any, aliases: Any = None) -> None:
    if aliases is None and not isinstance(banks, dict):
        return warn("a list of aliases is not fetched: write them out, as in aliasBank('RolandTR909', 'house')")
    for bank, names in banks.items() if isinstance(banks, dict) else [(banks, aliases)]:
        for name in names if isinstance(names, list) else [names]:
            current_realm().aliases.banks[_plain(name).lower()] = _plain(bank)
    return None


topic.function(
    "soundAlias",
    "sound, alias",
    _alias_sound,
    "Gives a sound another name.",
    "soundAlias('RolandTR808_bd', 'boom')\n$: s(\"boom*4\")",
)
topic.function(
    "aliasBank",
    "bank, aliases?",
    _alias_banks,
    "Gives a bank another name, or a list of them. It also takes an object of banks and their aliases.",
    "aliasBank('RolandTR909', 'house')\n$: s(\"bd*4\").bank(\"house\")",
)
topic.function(
    "midin",
    "device?",
    lambda device=None: lambda *_: pure(0),
    "A MIDI controller. livebeat connects to none, so every knob reads 0.",
    "const knob = await midin('pads')\n$: s(\"hh*8\").pan(knob(1))",
)
topic.function(
    "midikeys",
    "device?",
    lambda device=None: lambda *_: SILENCE,
    "A MIDI keyboard. livebeat connects to none, so it is silent.",
    "const keys = await midikeys('keys')\n$: stack(keys(), s(\"bd*4\"))",
)
