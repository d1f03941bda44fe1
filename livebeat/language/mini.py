"""Mini-notation: from the text between double quotes to a pattern."""

import math
import re
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedToken

from livebeat.language.tables import load_parser
from livebeat.pattern import joins
from livebeat.pattern.combine import combine_left
from livebeat.pattern.concat import in_turn, sequence, stack
from livebeat.pattern.core import SILENCE, Pattern, common_steps, pure
from livebeat.pattern.errors import FAULTS, LimitError, PatternError, check_count, context, located, spend, warn
from livebeat.pattern.euclid import euclid
from livebeat.pattern.randomness import RAND, choose_each_cycle, degrade_with
from livebeat.pattern.time import Ratio, divide, ratio
from livebeat.pattern.timing import early, fast, repeat, slow
from livebeat.pattern.values import finite, parse_number

MAX_DEPTH = 40
_SEED_CYCLES = 0.0003  # how much later each further ? or | reads its random numbers
_STEPS_PER_MODIFIER = 20
_CLOSERS = {"[": "]", "<": ">", "{": "}", "(": ")"}
_BRACKET = re.compile(r"[][<>{}()]")


class _Step(NamedTuple):
    """A pattern, and how it counts in the sequence around it."""

    pattern: Pattern
    weight: Ratio = 1
    marked: bool = False  # it holds a ^, which says whose steps are counted


_REST = _Step(SILENCE)


class _Sequence(NamedTuple):
    steps: list[_Step]
    marked: bool

    def weight(self) -> Ratio:
        return sum([step.weight for step in self.steps])

    def over(self, cycles: Ratio) -> _Step:
        """The steps, one after another, in so many cycles."""
        steps, total = self.steps, self.weight()
        if len(steps) == 1:
            pattern = steps[0].pattern if cycles == 1 else slow(steps[0].pattern, cycles)
        else:
            pattern = in_turn([(step.pattern, step.weight, 1) for step in steps], cycles)
        inner = common_steps([step.pattern for step in steps if step.marked])
        return _Step(pattern.with_steps(total * (inner or 1)), 1, self.marked or inner is not None)


def _together(pattern: Pattern, parts: list[_Step]) -> _Step:
    steps = common_steps([part.pattern for part in parts if part.marked])
    return _Step(pattern) if steps is None else _Step(pattern.with_steps(steps), 1, True)


def _stacked(parts: list[_Step]) -> _Step:
    return parts[0] if len(parts) == 1 else _together(stack(*[part.pattern for part in parts]), parts)


def _count_up(low: Any, high: Any) -> Pattern:
    low, high = finite(low), finite(high)
    check_count(high - low, "this range")
    return sequence(*[low + index if low < high else low - index for index in range(math.floor(abs(high - low)) + 1)])


def _range(low: Pattern, high: Pattern) -> Pattern:
    return joins.bind(
        low, lambda first: joins.bind(high, lambda last: _count_up(first, last), joins.mix), joins.squeeze
    )


def _append(head: Any, tail: Any) -> list[Any]:
    return [*head, tail] if type(head) is list else [head, tail]


def _tail(head: Pattern, tail: Pattern) -> Pattern:
    if head.constant and tail.constant:
        return pure(_append(head.constant[0], tail.constant[0]), head.constant[1] + tail.constant[1])
    return combine_left(head, tail, _append)


def _applied(build: Any, pattern: Pattern, operands: list[Pattern]) -> Pattern:
    """Naming the join keeps the steps: a constant in here is a plain value, unlike one in quotes of its own."""
    return joins.patterned(build, pattern, operands, joins.bind)


_OPERATIONS = {
    "*": lambda pattern, factor: _applied(fast, pattern, [factor]).with_steps(pattern.steps),
    "/": lambda pattern, factor: _applied(slow, pattern, [factor]),
    ":": _tail,
    "..": _range,
}


class _Builder(Transformer[Token, Any]):
    """Builds the pattern while the text is parsed. Its methods are the rules of grammar/mini.lark."""

    offset = 0
    seeds = 0
    text = ""

    def _at(self, token: Token) -> None:
        context.site = self.offset + (token.start_pos or 0)

    def _chances(self) -> Pattern:
        self.seeds += 1
        return early(RAND, _SEED_CYCLES * (self.seeds - 1))

    def word(self, text: str, position: int) -> _Step:
        if text == "~" or text == "-":
            return _REST
        start = self.offset + position
        if text[0] == "." and self.text[position - 1 : position] in ("@", "!", "?"):
            warn(f"this is read as a step of its own: write 0{text}", start)
        number = None if text[0] > "I" else parse_number(text)  # a number starts with a sign, a digit, a dot or I
        return _Step(pure(text if number is None else number, ((start, start + len(text)),)))

    def _step(self, child: Any) -> _Step:
        if type(child) is Token:
            return self.word(child.value, child.start_pos or 0)
        return self._modify(*child) if type(child) is list else child

    def argument(self, children: list[Any]) -> _Step:
        return self._step(children[0])

    def modified(self, children: list[Any]) -> list[Any]:
        """A step and its modifiers so far. They are applied once all are known."""
        subject, token, *operands = children
        collected = subject if type(subject) is list else [self._step(subject)]
        collected.append((token, [self._step(operand).pattern for operand in operands]))
        return collected

    def _modify(self, step: _Step, *modifiers: tuple[Token, list[Pattern]]) -> _Step:
        pattern, weight, marked = step
        spend(_STEPS_PER_MODIFIER * len(modifiers))
        repeats: Ratio = 1
        for index, (token, operands) in enumerate(modifiers, 1):
            self._at(token)
            kind, amount = token.type, token.value[1:]
            if kind == "WEIGHT":
                weight += ratio(amount or 2) - 1
            elif kind == "OPERATOR":
                pattern = _OPERATIONS[token.value](pattern, *operands)
            elif kind == "DEGRADE":
                pattern = degrade_with(pattern, self._chances(), amount or 0.5)
            elif kind == "REPLICATE":
                weight = repeats = repeats + ratio(amount or 2) - 1
                if all(modifiers[later][0].type != kind for later in range(index, len(modifiers))):
                    pattern = repeat(pattern, repeats)
            else:
                pattern = _applied(euclid, pattern, operands)
        return _Step(pattern, weight or 1, marked)

    def first_step(self, children: list[Any]) -> _Sequence:
        return _Sequence([self._step(children[0])], False)

    def marked_step(self, children: list[Any]) -> _Sequence:
        return _Sequence([self._step(children[0])], True)

    def next_step(self, children: list[Any]) -> Any:
        children[0].steps.append(self._step(children[1]))
        return children[0]

    def stack(self, layers: list[_Sequence]) -> _Step:
        return _stacked([layer.over(1) for layer in layers])

    def choice(self, options: list[_Sequence]) -> _Step:
        parts = [option.over(1) for option in options]
        return _together(choose_each_cycle([part.pattern for part in parts], self._chances()), parts)

    def feet(self, feet: list[_Sequence]) -> _Step:
        self.seeds += 1
        parts = [foot.over(1) for foot in feet]
        return _Step(sequence(*[part.pattern for part in parts]), 1, any(part.marked for part in parts))

    def alternation(self, layers: list[_Sequence]) -> _Step:
        return _stacked([layer.over(layer.weight()) for layer in layers])

    def polymeter(self, children: list[Any]) -> _Step:
        brace, *layers = children
        self._at(brace)
        pace = pure(layers[0].weight()) if type(layers[-1]) is _Sequence else self._step(layers.pop()).pattern
        return _stacked([_at_pace(layer, pace) for layer in layers])


def _at_pace(layer: _Sequence, pace: Pattern) -> _Step:
    pattern, _, marked = layer.over(1)
    paced = joins.patterned(lambda own, steps: fast(own, divide(ratio(steps), layer.weight())), pattern, [pace])
    return _Step(paced.with_steps(pattern.steps), 1, marked)


_BUILDER = _Builder()


@cache
def _syntax() -> tuple[Lark, re.Pattern[str]]:
    """The parser, and one regular expression for all of its tokens, which is much quicker than its own lexer."""
    parser = load_parser("mini", transformer=_BUILDER)
    terminals = [terminal for terminal in parser.terminals if terminal.name != "SPACE"]
    terminals.sort(key=lambda terminal: -terminal.priority)
    choices = "|".join(f"(?P<{terminal.name}>{terminal.pattern.to_regexp()})" for terminal in terminals)
    return parser, re.compile(rf"{choices}|(?P<STRAY>\S)")


def _parse(text: str) -> Any:
    parser, tokens = _syntax()
    feed = parser.parse_interactive().parser_state.feed_token
    for match in tokens.finditer(text):
        feed(Token(match.lastgroup or "", match[0], match.start()))
    return feed(Token("$END", "", len(text)), True)


def parse_mini(text: str, offset: int = 0) -> Pattern:
    """The pattern that `text` spells. `offset` is where the text starts in the song. Raises PatternError."""
    if len(text) > MAX_DEPTH:
        _open_brackets(text, offset)
    site = context.site
    context.site, _BUILDER.offset, _BUILDER.seeds, _BUILDER.text = offset, offset, 0, text
    try:
        step: Any = _BUILDER.word(text, 0) if text.isalnum() else _parse(text)
    except UnexpectedToken as error:
        raise _syntax_error(error.token, text, offset) from None
    except FAULTS as error:
        raise located(error, context.site) from None
    finally:
        context.site = site
    return step.pattern  # type: ignore[no-any-return]


def _open_brackets(text: str, offset: int) -> list[int]:
    """Where the brackets are that the text leaves open."""
    opened = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in _CLOSERS:
            opened.append(bracket.start())
            if len(opened) > MAX_DEPTH:
                raise LimitError(f"brackets are nested more than {MAX_DEPTH} deep", offset + bracket.start())
        elif opened:
            opened.pop()
    return opened


def _syntax_error(token: Token, text: str, offset: int) -> PatternError:
    ended, at = token.type == "$END", token.start_pos or 0
    before = text[:at].rstrip()
    opened = _open_brackets(before, offset)
    closer = _CLOSERS[text[opened[-1]]] if opened else None
    found = "the end of the pattern" if ended else f"'{text[at]}'" if text[at].isprintable() else ascii(text[at])
    if token.type == "STRAY":
        message = f"{found} has no meaning in mini-notation: expected a word, a number, ~ or a bracket"
    elif not before:
        message = f"expected a step (a word, a number, ~ or a bracket), not {found}"
    elif before[-1] in "*/:%([<{,|" or before.endswith((" .", "..")):
        message = f"expected a word, a number or a bracket after '{before[-1]}', not {found}"
    elif closer == ")":
        message = f"expected (pulses,steps) or (pulses,steps,rotation), not {found}"
    elif ended and closer:
        return PatternError(f"this '{text[opened[-1]]}' is never closed: expected '{closer}'", offset + opened[-1])
    elif text[at : at + 1] in (",", "|", "."):
        message = f"{found} cannot be used here: put that part in [ ] of its own"
    else:
        message = f"expected another step{f' or {closer!r}' if closer else ''}, not {found}"
    return PatternError(message, offset + at)
