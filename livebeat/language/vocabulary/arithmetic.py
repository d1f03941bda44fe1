"""Words that calculate with values."""

import math
from functools import partial

from livebeat.language.vocabulary.registry import Topic
from livebeat.pattern import operators
from livebeat.pattern.operators import operate
from livebeat.pattern.values import is_true

_OPERATORS = {
    "add": (
        "Adds. A note counts as its MIDI number, and controls add to the same controls.",
        'note("c e g".add("<0 5>"))',
    ),
    "sub": ("Subtracts.", 'note("c e g").sub(note(12))'),
    "mul": ("Multiplies.", 'freq("2 3 4".mul(110))'),
    "div": ("Divides.", 'freq("880".div.out("2 3 4"))'),
    "mod": ("The remainder after dividing.", "note(run(8).mod(3).add(60))"),
    "pow": ("Raises to a power.", 's("hh*8").gain(saw.pow(2))'),
    "log2": ("The logarithm to base 2. Its argument gives only the timing.", 'n("2 4 8".log2(1)).s("hh")'),
    "set": ("Replaces values, or sets the other pattern's controls.", 'note("c e").set(s("sine square"))'),
    "keep": (
        "Adds the other pattern's controls, where this one lacks them.",
        'note("c e").s("sine").keep(s("square").pan(0))',
    ),
    "keepif": ("Keeps the events where the other pattern is true.", 's("hh*4").keepif("1 0")'),
    "band": ("Bitwise and.", 's("hh").struct(run(8).band(3))'),
    "bor": ("Bitwise or.", "note(run(8).bor(58))"),
    "bxor": ("Bitwise exclusive or.", "note(run(8).bxor(61))"),
    "blshift": ("Shifts bits to the left.", "note(run(4).blshift(2).add(48))"),
    "brshift": ("Shifts bits to the right.", "note(run(8).brshift(1).add(48))"),
    "lt": ("True where the value is less.", 's("hh*8").mask(saw.lt(0.5))'),
    "gt": ("True where the value is greater.", 's("hh*8").mask(saw.gt(0.5))'),
    "lte": ("True where the value is less or equal.", 's("hh*8").mask(saw.lte(0.5))'),
    "gte": ("True where the value is greater or equal.", 's("hh*8").mask(saw.gte(0.5))'),
    "eq": ("True where the values are equal.", 's("cp").struct(run(4).eq(2))'),
    "ne": ("True where the values differ.", 's("hh").struct(run(4).ne(2))'),
    "eqt": ("True where the values are equal and of one type.", 's("cp").struct(run(4).eqt(2))'),
    "net": ("True where the values or their types differ.", 's("hh").struct(run(4).net(2))'),
    "and": ("True where both are.", 's("hh").struct("1 1 0 1".and("1 <0 1>"))'),
    "or": ("True where either is.", 's("hh").struct("1 0 0 0".or("0 <0 1>"))'),
    "func": ("Passes each value to a function.", 'note("1 2".func(x => x * 7 + 48))'),
}
_ALIGNMENTS = {
    "in": "keeps this pattern's rhythm, as a bare operator does",
    "out": "takes the other pattern's rhythm",
    "mix": "takes the rhythm of both",
    "squeeze": "fits a cycle of the other pattern into each event",
    "squeezeout": "fits a cycle of this pattern into each of the other's events",
    "poly": "plays the other pattern at this one's pace in steps",
}

T = Topic("Arithmetic")
for _name, (_description, _example) in _OPERATORS.items():
    T.variadic(_name, partial(operate, _name, "in"), _description, _example)
for _name, _effect in _ALIGNMENTS.items():
    T.plain_method(
        _name,
        "...patterns",
        partial(operate, "set", _name),
        f"After an operator, as in `.add.{_name}()`: {_effect}. Alone, it is `.set.{_name}()`.",
        f'note("c g".add.{_name}("0 4 7"))',
    )
T.method(
    "round", "", operators.rounded, "Rounds to the nearest whole number.", "note(sine.range(48, 60).round().segment(8))"
)
T.method(
    "floor",
    "",
    partial(operators.rounded, how=math.floor),
    "Rounds down.",
    "note(saw.range(48, 53).floor().segment(8))",
)
T.method(
    "ceil", "", partial(operators.rounded, how=math.ceil), "Rounds up.", "note(saw.range(48, 53).ceil().segment(8))"
)
T.plain_method(
    "asNumber",
    "",
    lambda pattern: pattern.map(operators.numeral),
    "Turns note names into MIDI numbers.",
    'note("c e".asNumber())',
)
T.method(
    "range",
    "low, high",
    operators.in_range,
    "Stretches values from 0..1 to low..high.",
    's("hh*8").hpf(saw.range(2000, 9000))',
)
T.method(
    "rangex",
    "low, high",
    operators.in_exponential_range,
    "Like `range`, on an exponential curve, which suits frequencies.",
    's("sawtooth*8").lpf(saw.rangex(200, 6000))',
)
T.method(
    "range2",
    "low, high",
    lambda pattern, low, high: operators.in_range(operators.from_bipolar(pattern), low, high),
    "Stretches values from -1..1 to low..high.",
    's("hh*8").pan(sine2.range2(0.2, 0.8))',
)
T.method(
    "toBipolar",
    "",
    operators.to_bipolar,
    "Stretches values from 0..1 to -1..1.",
    "note(saw.toBipolar().mul(6).add(60).segment(4))",
)
T.method(
    "fromBipolar",
    "",
    operators.from_bipolar,
    "Shrinks values from -1..1 to 0..1.",
    's("hh*8").pan(sine2.fromBipolar())',
)
T.method("ratio", "", operators.as_ratio, "Reads `3:2` as a division.", 'freq("1 4:3 7:4".ratio().mul(220))')
T.method(
    "invert inv",
    "",
    lambda pattern: pattern.map(lambda value: not is_true(value)),
    "Swaps true and false.",
    's("hh").struct("1 0 0 1 0".invert())',
)
