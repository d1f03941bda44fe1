"""The one declaration of each word, from which its method, its global form and its help all come."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from livebeat.pattern import joins
from livebeat.pattern.concat import sequence
from livebeat.pattern.controls import control, namer, set_control
from livebeat.pattern.core import Pattern, reify
from livebeat.pattern.errors import PatternError, warn
from livebeat.pattern.tracks import derived
from livebeat.pattern.values import describe

Function = Callable[..., Any]


class Word(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    topic: str
    signature: str  # as it is written in a song: ".fast(factor)", "stack(...patterns)" or "sine"
    description: str
    example: str  # a whole song
    kind: Literal["method", "function", "value", "control"]
    keys: tuple[str, ...] = ()  # what a control writes


# Filled as the modules of this package are imported; read them through `words`.
WORDS: dict[str, Word] = {}  # by name and by alias
GLOBALS: dict[str, Any] = {}
METHODS: dict[str, Function] = {}  # each takes the pattern first


def make_method(
    name: str,
    arity: int,
    build: Function,
    *,
    patterned: bool = True,
    keep_steps: bool = False,
    flatten: joins.Flatten | None = None,
) -> Function:
    """The method for `build(pattern, *arguments)`. Several arguments where one is expected make a sequence."""

    def method(pattern: Pattern, *arguments: Any) -> Any:
        if len(arguments) != arity:
            if arity == 1:
                if not arguments:
                    warn(f".{name}() is silent without an argument")
                arguments = (sequence(*arguments),)
            elif arity == 0:
                arguments = ()
            else:
                raise PatternError(f".{name}() expects {arity} argument{'s' * (arity > 1)}, not {len(arguments)}")
        result = joins.patterned(build, pattern, arguments, flatten) if patterned else build(pattern, *arguments)
        if patterned and any(type(each) is Pattern and each.constant and each.constant[1] for each in arguments):
            result = result.read_by_cycle()  # in Strudel, a constant in double quotes is read each cycle
        return derived(result.with_steps(pattern.steps) if keep_steps else result, pattern)

    return method


def curried(method: Function, arity: int, *arguments: Any) -> Any:
    """The global form of a method: the pattern comes last, and may come in a later call."""
    if len(arguments) <= arity:
        return partial(curried, method, arity, *arguments)
    return method(reify(arguments[arity]), *arguments[:arity])


def _tolerant(build: Function, name: str, parameters: list[str], skipped: int) -> Function:
    """Drops extra arguments, as JavaScript does, and names a missing one."""
    needed = [parameter for parameter in parameters if not parameter.startswith("...") and not parameter.endswith("?")]
    most = None if any(parameter.startswith("...") for parameter in parameters) else skipped + len(parameters)

    def call(*arguments: Any) -> Any:
        if len(arguments) < skipped + len(needed):
            raise PatternError(f"{name}() expects {', '.join(needed)}")
        for parameter, argument in zip(parameters, arguments[skipped:], strict=False):
            if parameter in ("function", "test") and not callable(argument):
                raise PatternError(f"{name}() expects a function, not {describe(argument)}")
        result = build(*arguments[:most])
        return derived(result, arguments[0]) if skipped else result

    return call


class Topic:
    """Declares the words of one section of the reference.

    `names` is the name and then its aliases, with spaces between. `parameters` is as in "amount, function",
    where "...items" takes any number and "end?" may be left out.
    """

    def __init__(self, title: str) -> None:
        self.title = title

    def describe(
        self, names: str, signature: str, description: str, example: str, kind: Any, keys: Any = ()
    ) -> list[str]:
        """Adds the help for a word, and returns its spellings. `signature` has {} for the name."""
        spellings = names.split()
        name = spellings[0]
        word = Word(
            name, tuple(spellings[1:]), self.title, signature.replace("{}", name), description, example, kind, keys
        )
        for spelling in spellings:
            WORDS.setdefault(spelling, word)
        return spellings

    def method(
        self, names: str, parameters: str, build: Function, description: str, example: str, **options: Any
    ) -> None:
        """`build(pattern, *arguments)` as a method and a curried global. Options are those of `make_method`.

        Each argument may be a pattern: `build` is given its plain values, unless `patterned=False`.
        """
        spellings = self.describe(names, f".{{}}({parameters})", description, example, "method")
        arity = len(parameters.split())
        method = make_method(spellings[0], arity, build, **options)
        for spelling in spellings:
            METHODS[spelling] = method
            GLOBALS.setdefault(spelling, partial(curried, method, arity))

    def plain_method(self, names: str, parameters: str, build: Function, description: str, example: str) -> None:
        """`build(pattern, *arguments)` as a method that takes its arguments as they are."""
        spellings = self.describe(names, f".{{}}({parameters})", description, example, "method")
        METHODS.update(dict.fromkeys(spellings, _tolerant(build, spellings[0], parameters.replace(",", "").split(), 1)))

    def variadic(self, names: str, build: Function, description: str, example: str) -> None:
        """`build(pattern, *others)` as a method, and as a curried global that takes one other."""
        self.plain_method(names, "...patterns", build, description, example)
        for spelling in names.split():
            GLOBALS.setdefault(spelling, partial(curried, METHODS[spelling], 1))

    def function(
        self, names: str, parameters: str, build: Function, description: str, example: str, *, method: bool = False
    ) -> None:
        """`build(*arguments)` as a global. With `method`, a pattern may stand in front as its first argument."""
        spellings = self.describe(names, f"{{}}({parameters})", description, example, "function")
        function = _tolerant(build, spellings[0], parameters.replace(",", "").split(), 0)
        GLOBALS.update(dict.fromkeys(spellings, function))
        if method:
            METHODS.update(dict.fromkeys(spellings, function))

    def value(self, names: str, value: Any, description: str, example: str) -> None:
        GLOBALS.update(dict.fromkeys(self.describe(names, "{}", description, example, "value"), value))

    def control(self, names: str, description: str, example: str, keys: str = "") -> None:
        """A control. It writes its first name, or `keys`: one for each part of a value such as "bd:3:0.5"."""
        written = tuple((keys or names.split()[0]).split())
        spellings = self.describe(names, f".{{}}({':'.join(written)})", description, example, "control", written)
        function, method = control_forms(written)
        for spelling in spellings:
            GLOBALS[spelling] = function
            METHODS[spelling] = method


def control_forms(keys: tuple[str, ...]) -> tuple[Function, Function]:
    """The global and the method of a control."""
    name = namer(keys)

    def function(values: Any = None, pattern: Any = None, *_: Any) -> Pattern:
        return method(pattern, values) if type(pattern) is Pattern else derived(control(values, name), values)

    def method(pattern: Pattern, values: Any = None, *others: Any) -> Pattern:
        if others:
            form = f', as in "{":".join(keys)}"' if len(keys) > 1 else ""
            warn(f"a control takes one argument{form}, so those after the first comma do nothing")
        return derived(set_control(pattern, values, name), pattern)

    return function, method
