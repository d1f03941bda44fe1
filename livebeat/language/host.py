"""The realm of one song: JavaScript's globals joined to the vocabulary, and what the song's statements have set up."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from livebeat.language.aliases import Aliases
from livebeat.language.isolation import shielded
from livebeat.language.javascript.realm import Realm
from livebeat.language.javascript.values import Function, HostObject, describe, detach, for_host, invoke
from livebeat.language.labels import Labels, main_sound
from livebeat.language.parser import span_of
from livebeat.language.source import Source
from livebeat.language.vocabulary.browser import PAGE_GLOBALS
from livebeat.language.vocabulary.words import GLOBALS, METHODS, MISSING, UNSUPPORTED, member
from livebeat.pattern.concat import as_pattern, stack
from livebeat.pattern.core import Part, Pattern
from livebeat.pattern.errors import DEFAULT_CPS, PatternError, context

_NUMBERED_TRACKS = {f"{letter}{number}": letter != "q" for letter in "dpq" for number in range(1, 10)}
_OUT_OF_REACH = dict.fromkeys(("fetch", "XMLHttpRequest", "WebSocket"), "a song reaches no network")
_OUT_OF_REACH |= dict.fromkeys(("eval", "Function", "require", "evalScope"), "a song runs no other code")


class Slider(NamedTuple):
    span: tuple[int, int]  # of the number in the song's text
    value: float
    low: float
    high: float
    step: float


class SampleSource(NamedTuple):
    map: dict[str, Any] | str  # names to files, or the address of such a map
    base: str | None
    offset: int


class _PatternPrototype(HostObject):
    """What a song adds here, only that song's patterns have."""

    def __init__(self, realm: Realm) -> None:
        self.methods = realm.pattern_methods

    def get(self, key: str) -> Any:
        method = self.methods.get(key)
        return method and Function(lambda this, arguments: method(_pattern(this), *for_host(arguments)))

    def set(self, key: str, value: Any) -> None:
        self.methods[key] = lambda pattern, *arguments: invoke(value, pattern, arguments)


def _pattern(value: Any) -> Pattern:
    if type(value) is not Pattern:
        advice = ": mini-notation goes in double quotes" if type(value) is str else ""
        raise PatternError(f"expected a pattern, but found {describe(value)}{advice}")
    return value


class SongRealm(Realm):
    def __init__(self, source: Source, isolated: str | None) -> None:
        super().__init__(METHODS)
        self.source = source
        self.isolated = isolated  # the one track whose faults count, if the others' do not
        self.cps: float = DEFAULT_CPS
        self.labels = Labels()
        self.aliases = Aliases()
        self.gain_curve: tuple[Any, int | None] | None = None  # the function, and the offset of the call
        self.each: Any = None
        self.all: list[tuple[Any, int | None]] = []  # each function, and the offset of the call
        self.sliders: dict[int, Slider] = {}
        self.sample_sources: list[SampleSource] = []
        self.branches: dict[str, Any] = {}  # the tree of each track that is a branch of a stack
        self.has_stacks = False
        self.reads_contexts = "context" in source.text or ".withContext" in source.text
        self.isolated_depth = 0  # how many branches of the isolated track are being queried
        self.globals["stack"] = self._stack
        self.set(GLOBALS.get("Pattern", {}), "prototype", _PatternPrototype(self))

    def host_global(self, name: str) -> Any:
        return PAGE_GLOBALS.get(name) or GLOBALS.get(name, MISSING)

    def host_names(self) -> Iterable[str]:
        return [*GLOBALS, *PAGE_GLOBALS]

    def refusal(self, name: str) -> str | None:
        reason = UNSUPPORTED.get(name) or _OUT_OF_REACH.get(name)
        return reason and f"'{name}' is not supported: {reason}"

    def host_member(self, target: Any, key: str) -> Any:
        if type(target) is Pattern:
            if key in _NUMBERED_TRACKS:
                return self.pattern_methods["p" if _NUMBERED_TRACKS[key] else "q"](target, f"d{key[1]}")
            if (method := self.pattern_methods.get(key)) is not METHODS.get(key) and method:
                return partial(method, target)
        return detach(member(target, key))

    def play(self, label: str, value: Any) -> None:
        self.labels.add(label, _pattern(value))

    def _arguments_written(self, count: int | None = None) -> list[Any]:
        """The trees of the arguments of the call under way, if they are `count` and none is spread."""
        nodes = self.calls.get(context.site or 0, [])
        return nodes if count in (None, len(nodes)) and all(node.data != "spread" for node in nodes) else []

    def _stack(self, *items: Any) -> Pattern:
        """Each branch is a track, named for its variable, its sound or its place. The outermost stack decides."""
        if len(items) < 2 or self.labels.tracks:
            return stack(*items)
        branches: dict[str, Pattern] = {}
        patterns = [as_pattern(item) for item in items]
        uses = Counter([pattern.name for pattern in patterns])
        for place, (pattern, node) in enumerate(zip_longest(patterns, self._arguments_written(len(items))), 1):
            if pattern.name:  # an unnamed one may be shared among songs
                pattern.stem = True
            is_own = pattern.name and uses[pattern.name] == 1  # several parts are often made of one row of chords
            name = (not is_own and node and main_sound(node)) or pattern.name or f"${place}"
            name = f"{name}${place}" if name in branches else name
            branches[name] = shielded(self, name, pattern).edit(None, track=name)
            if node:
                self.branches[name] = node
        self.has_stacks = True
        whole = stack(*branches.values())
        whole.parts = tuple(Part(*branch) for branch in branches.items())
        return whole

    def add_slider(self, value: float, low: float, high: float, step: float) -> None:
        """Only a slider whose value is written as a number can be dragged."""
        for node in self._arguments_written()[:1]:
            if (node.children[1] if node.data == "prefix" else node).data == "number":
                span = span_of(node, self.source)
                self.sliders[span[0]] = Slider(span, value, low, high, step)

    def add_samples(self, source: dict[str, Any] | str, base: str | None) -> None:
        self.sample_sources.append(SampleSource(_plain_data(source), base, context.site or 0))


def _plain_data(value: Any) -> Any:
    """What can be sent to another process: texts, in arrays and objects."""
    if type(value) is dict:
        return {key: _plain_data(item) for key, item in value.items()}
    return [_plain_data(item) for item in value] if type(value) is list else value if type(value) is str else None
