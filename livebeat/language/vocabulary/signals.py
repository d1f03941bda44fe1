"""Signals, and the words for chance."""

from functools import partial
from typing import Any

from livebeat.language.vocabulary.registry import Topic
from livebeat.pattern import joins, randomness, signals
from livebeat.pattern.core import Pattern, reify, signal, transformed
from livebeat.pattern.errors import PatternError
from livebeat.pattern.operators import from_bipolar, to_bipolar
from livebeat.pattern.randomness import INVERTED_RAND, RAND, choose_weighted, choose_with, degrade_with, sometimes_by
from livebeat.pattern.rhythm import segment

_WAVES = {
    "sine": (signals.SINE, signals.BIPOLAR_SINE, "A smooth wave, once a cycle"),
    "cosine": (signals.COSINE, signals.BIPOLAR_COSINE, "A smooth wave that starts at its top"),
    "saw": (signals.SAW, to_bipolar(signals.SAW), "A ramp that rises through each cycle"),
    "isaw": (signals.INVERTED_SAW, to_bipolar(signals.INVERTED_SAW), "A ramp that falls through each cycle"),
    "tri": (signals.TRIANGLE, to_bipolar(signals.TRIANGLE), "A straight rise and fall"),
    "itri": (signals.INVERTED_TRIANGLE, to_bipolar(signals.INVERTED_TRIANGLE), "A straight fall and rise"),
    "square": (signals.SQUARE, to_bipolar(signals.SQUARE), "Low for half a cycle, then high"),
    "rand": (RAND, to_bipolar(RAND), "A random number at every moment"),
}

T = Topic("Signals")
for _name, (_unipolar, _bipolar, _shape) in _WAVES.items():
    T.value(_name, _unipolar, f"{_shape}, between 0 and 1.", f's("hh*8").pan({_name})')
    T.value(f"{_name}2", _bipolar, f"`{_name}`, between -1 and 1.", f"note({_name}2.mul(7).add(60).segment(8))")
T.value(
    "perlin",
    randomness.PERLIN,
    "Smooth noise between 0 and 1, with a new goal each cycle.",
    's("hh*8").gain(perlin.range(0.4, 1))',
)
T.value(
    "berlin",
    randomness.BERLIN,
    "Noise of rising ramps, between 0 and 1.",
    "note(berlin.fast(2).range(48, 72).segment(8))",
)
T.value("time", signals.TIME, "The number of cycles since the start.", "note(time.add(48).segment(2))")
T.value(
    "mousex mouseX mousey mouseY",
    signal(lambda _: 0),
    "In Strudel, where the mouse is. A level must not depend on that, so here it is 0.",
    's("hh*4").pan(mousex)',
)
T.value(
    "cyclesPer",
    signals.CYCLES_PER_EVENT,
    "The length in cycles of the event that reads it.",
    's("sd [sd sd]").decay(cyclesPer)',
)
T.value(
    "per perCycle",
    signals.EVENTS_PER_CYCLE,
    "How many events as long as this one fit in a cycle.",
    's("sd [sd sd]").speed(per.div(2))',
)
T.value(
    "perx",
    signals.HALVINGS,
    "Like `per`, but one more for each halving of the length.",
    's("sd [sd sd]").speed(perx.div(2))',
)
T.function(
    "steady",
    "value",
    lambda value: signal(lambda _: value),
    "A signal that always has one value.",
    "note(steady(55).segment(3))",
)
T.function("run", "length", signals.run, "Counts up from 0 through each cycle.", "note(run(5).add(60))")
T.function("binary", "number", signals.binary, "A number's bits, as steps of 1 and 0.", 's("rim").struct(binary(45))')
T.function(
    "binaryN",
    "number, bits?",
    lambda number, bits=16: signals.binary(number, bits),
    "Like `binary`, with a fixed number of bits (16 if not given).",
    's("rim").struct(binaryN(146, 8))',
)
T.function(
    "binaryL", "number", signals.binary_list, "A number's bits, as one list.", 's("saw*2").partials(binaryL(21))'
)
T.function(
    "binaryNL",
    "number, bits?",
    lambda number, bits=16: signals.binary_list(number, bits),
    "Like `binaryL`, with a fixed number of bits (16 if not given).",
    's("saw*2").partials(binaryNL(37, 6))',
)


def _use_generator(name: Any = "legacy") -> None:
    constant = reify(name).constant
    if not constant or constant[0] != "legacy":
        raise PatternError("useRNG supports only 'legacy', Strudel's usual random numbers")


def _choose(selector: Pattern, *items: Any) -> Pattern:
    return choose_with(selector, items, joins.outer)


T = Topic("Chance")
T.function(
    "irand",
    "limit",
    randomness.random_integers,
    "A signal of random whole numbers from 0 to just below the limit.",
    "note(irand(12).add(55).segment(4))",
)
T.value("brand", randomness.coin(0.5), "A signal that is true or false at random.", 's("hh*8").mask(brand)')
T.function(
    "brandBy", "chance", randomness.coin, "A signal that is true with this chance.", 's("hh*8").mask(brandBy(0.8))'
)
T.function(
    "randL", "length", randomness.random_list, "A signal of lists of random numbers.", 's("saw*4").partials(randL(5))'
)
T.function(
    "randrun",
    "length",
    randomness.random_order,
    "The numbers of `run`, in a new order each cycle.",
    "note(randrun(5).add(60))",
)
T.function(
    "choose chooseOut",
    "...values",
    partial(_choose, RAND),
    "A signal that picks one of the values at random.",
    's("hh*8").speed(choose(1, 1.5, 2))',
)
T.plain_method(
    "choose",
    "...values",
    _choose,
    "Picks among the values by this pattern, from 0 to 1.",
    'note(saw.choose("c", "f", "g").segment(6))',
)
T.plain_method(
    "choose2",
    "...values",
    lambda pattern, *items: _choose(from_bipolar(pattern), *items),
    "Picks among the values by this pattern, from -1 to 1.",
    'note(sine2.choose2("c", "f", "g").segment(6))',
)
T.function(
    "chooseIn",
    "...patterns",
    lambda *items: choose_with(RAND, items, joins.inner),
    "Like `choose`, with the rhythm of the pattern that is picked.",
    's(chooseIn("bd*2", "hh*4"))',
)
T.function(
    "chooseWith",
    "selector, values",
    lambda selector, items: choose_with(reify(selector), items, joins.outer),
    "Picks from a list by a pattern from 0 to 1.",
    's("hh*4").speed(chooseWith(saw, [1, 2]))',
)
T.function(
    "chooseInWith",
    "selector, patterns",
    lambda selector, items: choose_with(reify(selector), items, joins.inner),
    "Like `chooseWith`, with the rhythm of the pattern that is picked.",
    's(chooseInWith("0 0.9", ["bd*2", "hh*8"]))',
)
T.function(
    "chooseCycles randcat",
    "...patterns",
    lambda *items: randomness.choose_each_cycle(items),
    "Picks a pattern at random for each cycle, like `|`.",
    's(chooseCycles("bd*2", "cp", "hh*3"))',
)
T.function(
    "wchoose",
    "...choices",
    lambda *pairs: choose_weighted(RAND, pairs, joins.outer),
    "Like `choose`, from `[value, weight]` pairs.",
    's("hh*8").speed(wchoose([1, 4], [2, 1]))',
)
T.function(
    "wchooseCycles wrandcat",
    "...choices",
    lambda *pairs: choose_weighted(segment(RAND, 1), pairs, joins.inner),
    "Like `chooseCycles`, from `[pattern, weight]` pairs.",
    's(wchooseCycles(["bd*2", 3], ["cp*3", 1]))',
)
T.method(
    "shuffle",
    "parts",
    randomness.shuffle,
    "Plays the parts of each cycle in a random order, each once.",
    'note("c e g b").shuffle(4)',
)
T.method(
    "scramble",
    "parts",
    randomness.scramble,
    "Plays parts of each cycle picked at random, some perhaps twice.",
    'note("c e g b").scramble(4)',
)
T.method(
    "degrade",
    "",
    lambda pattern: degrade_with(pattern, RAND, 0.5),
    "Drops about half of the events, like `?`.",
    's("hh*16").degrade()',
    keep_steps=True,
)
T.method(
    "degradeBy",
    "chance",
    lambda pattern, chance: degrade_with(pattern, RAND, chance),
    "Drops each event with this chance.",
    's("hh*16").degradeBy(0.3)',
    keep_steps=True,
)
T.method(
    "undegrade",
    "",
    lambda pattern: degrade_with(pattern, INVERTED_RAND, 0.5),
    "Keeps just the events that `degrade` drops.",
    's("hh*16").undegrade()',
    keep_steps=True,
)
T.method(
    "undegradeBy",
    "chance",
    lambda pattern, chance: degrade_with(pattern, INVERTED_RAND, chance),
    "Like `degradeBy`, from the other end of the same random numbers.",
    's("hh*16").undegradeBy(0.3)',
    keep_steps=True,
)
T.method(
    "degradeByWith",
    "signal, threshold",
    lambda pattern, chances, threshold: joins.patterned(
        lambda own, level: degrade_with(own, chances, level), pattern, [threshold]
    ),
    "Keeps the events at which a signal is above the threshold.",
    's("hh*16").degradeByWith(sine, 0.4)',
    patterned=False,
    keep_steps=True,
)
T.method(
    "sometimesBy",
    "chance, function",
    sometimes_by,
    "Applies a function to each event with this chance.",
    's("hh*8").sometimesBy(0.3, ply(2))',
)
for _name, _chance in {
    "almostNever": 0.1,
    "rarely": 0.25,
    "sometimes": 0.5,
    "often": 0.75,
    "almostAlways": 0.9,
}.items():
    T.method(
        _name,
        "function",
        lambda pattern, function, chance=_chance: sometimes_by(pattern, chance, function),
        f"Applies a function to about {_chance:.0%} of the events.",
        f's("hh*8").{_name}(ply(2))',
    )
T.method("never", "function", lambda pattern, _: pattern, "Does not apply the function.", 's("hh*8").never(ply(2))')
T.method("always", "function", transformed, "Applies the function to every event.", 's("hh*8").always(ply(2))')
T.method(
    "someCyclesBy",
    "chance, function",
    partial(sometimes_by, whole_cycles=True),
    "Applies a function to each whole cycle with this chance.",
    's("bd cp").someCyclesBy(0.3, fast(2))',
)
T.method(
    "someCycles",
    "function",
    lambda pattern, function: sometimes_by(pattern, 0.5, function, whole_cycles=True),
    "Applies a function to about half of the cycles.",
    's("bd cp").someCycles(fast(2))',
)
T.method(
    "seed",
    "number",
    lambda pattern, seed: randomness.with_seed(pattern, lambda _: seed),
    "Gives the pattern other random numbers.",
    's("hh*16").degrade().seed(7)',
)
T.function(
    "withSeed",
    "function, pattern",
    lambda change, pattern: randomness.with_seed(reify(pattern), change),
    "Changes the pattern's seed by a function.",
    'withSeed(() => 3, s("hh*16").degrade())',
)
T.function(
    "useRNG",
    "name?",
    _use_generator,
    "Chooses the random numbers. Only `'legacy'`, the usual ones, is supported.",
    "useRNG('legacy')\ns(\"hh*8\").degrade()",
)
