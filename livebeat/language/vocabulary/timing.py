"""Words for time and rhythm."""

from functools import partial
from typing import Any

from livebeat.language.vocabulary.registry import Topic
from livebeat.pattern import conditions, euclid, rhythm, timing
from livebeat.pattern.concat import compress
from livebeat.pattern.core import SILENCE, Pattern, reify
from livebeat.pattern.errors import PatternError
from livebeat.pattern.joins import patterned
from livebeat.pattern.operators import operate
from livebeat.pattern.time import divide
from livebeat.pattern.values import to_number


def _timeline(pattern: Pattern, number: Any) -> Pattern:
    if not reify(number).constant:
        raise PatternError("timeline with a changing number is not supported: use restart")
    return pattern


T = Topic("Time")
T.method("fast", "factor", timing.fast, "Speeds the pattern up, like `*`.", 's("bd cp").fast("<1 2>")', keep_steps=True)
T.method("slow sparsity", "factor", timing.slow, "Slows the pattern down, like `/`.", 'note("c d e f g a").slow(2)')
T.method("cpm", "cycles_per_minute", timing.at_cpm, "Plays this pattern at its own tempo.", 's("bd*4").cpm(32)')
T.method("early", "cycles", timing.early, "Moves the pattern earlier.", 's("~ cp").early(1/16)', keep_steps=True)
T.method("late", "cycles", timing.late, "Moves the pattern later.", 's("hh*2").late(1/4)', keep_steps=True)
T.method("rev", "", timing.rev, "Plays each cycle backwards.", 'note("c d [e f] g").rev()', keep_steps=True)
T.method(
    "revv",
    "",
    timing.rev_all,
    "Plays the whole pattern backwards, the order of its cycles too.",
    'note("<[c d] [f g] a>").revv()',
)
T.method(
    "palindrome",
    "",
    lambda pattern: conditions.last_of(pattern, 2, timing.rev),
    "Plays every second cycle backwards.",
    'note("c e g b").palindrome()',
    keep_steps=True,
)
T.method(
    "iter",
    "parts",
    rhythm.rotate_each_cycle,
    "Starts each cycle one part further on.",
    'note("c e g b").iter(4)',
    keep_steps=True,
)
T.method(
    "iterBack iterback",
    "parts",
    partial(rhythm.rotate_each_cycle, direction=-1),
    "Starts each cycle one part further back.",
    'note("c e g b").iterBack(4)',
    keep_steps=True,
)
T.method(
    "repeatCycles",
    "times",
    timing.repeat_cycles,
    "Plays each cycle several times before the next.",
    'note("<c e g>").repeatCycles(2)',
    keep_steps=True,
)
T.method(
    "inside",
    "factor, function",
    timing.inside,
    "Applies a function as if the cycle were several.",
    'note("c d e f").inside(2, rev)',
)
T.method(
    "outside",
    "factor, function",
    timing.outside,
    "Applies a function as if several cycles were one.",
    'note("<c d e f>").outside(2, rev)',
)
T.method(
    "compress",
    "begin, end",
    compress,
    "Squeezes each cycle into a part of the cycle, with silence around it.",
    's("hh*4").compress(0.5, 1)',
)
T.method(
    "fastGap fastgap",
    "factor",
    rhythm.fast_gap,
    "Speeds each cycle up, and leaves the rest of it silent.",
    's("lt mt ht").fastGap(4)',
)
T.method(
    "focus",
    "begin, end",
    timing.focus,
    "Fits a cycle between two moments, and goes on at that speed around them.",
    's("bd hh cp").focus(0.25, 1)',
)
T.method(
    "zoom",
    "begin, end",
    timing.zoom,
    "Stretches a part of each cycle over the whole cycle.",
    'note("c d e f").zoom(0.5, 1)',
)
T.method(
    "linger",
    "share",
    timing.linger,
    "Repeats the start of each cycle until the cycle is full.",
    'note("c d e f").linger("<1 0.5>")',
    keep_steps=True,
)
T.method(
    "ribbon rib",
    "offset, cycles",
    rhythm.ribbon,
    "Cuts a stretch out of the pattern, and loops it.",
    's("hh*8").degrade().ribbon(12, 1)',
)
T.method(
    "bite",
    "slices, indices",
    rhythm.bite,
    "Cuts each cycle into slices, and plays them by number.",
    'note("c d e f").bite(4, "2 0 [1 1] 3")',
    patterned=False,
)
T.method(
    "timeline",
    "number",
    _timeline,
    "Accepted with one number, and changes nothing: a level has one timeline.",
    's("bd cp").timeline(1)',
    patterned=False,
)


def _bjork(pattern: Pattern, numbers: Any) -> Pattern:
    pulses, *rest = numbers if isinstance(numbers, list) else [numbers]
    return euclid.euclid(pattern, pulses, *(rest[:2] or [pulses]))


def _morph(first: Any, second: Any, share: Any) -> Pattern:
    return patterned(lambda _, *values: euclid.morph_lists(*values), reify(None), [first, second, share])


T = Topic("Rhythm")
T.variadic(
    "struct",
    partial(operate, "keepif", "out"),
    "Takes the rhythm from another pattern: an event wherever that is true.",
    'note("[c,e,g]").struct("x ~ x x")',
)
T.variadic(
    "structAll",
    partial(operate, "keep", "out"),
    "Like `struct`, with an event for false values too.",
    'note("c").structAll("1 0 1")',
)
T.variadic(
    "mask",
    partial(operate, "keepif", "in"),
    "Silences the pattern wherever the mask is 0 or a rest.",
    's("hh*8").mask("1 0 1 1")',
)
T.variadic(
    "maskAll",
    partial(operate, "keep", "in"),
    "Silences the pattern only where the mask rests.",
    's("hh*8").maskAll("0 ~")',
)
T.variadic(
    "reset",
    partial(operate, "keepif", "reset"),
    "Starts the current cycle again at each true event.",
    'note("c d e f").reset("x@3 x")',
)
T.variadic(
    "resetAll", partial(operate, "keep", "reset"), "Like `reset`, at every event.", 'note("c d e f").resetAll("0 1")'
)
T.variadic(
    "restart",
    partial(operate, "keepif", "restart"),
    "Starts the pattern from its very beginning at each true event.",
    'note("<c d e f>").restart("<x@3>")',
)
T.variadic(
    "restartAll",
    partial(operate, "keep", "restart"),
    "Like `restart`, at every event.",
    'note("<c d e>").restartAll("<0@2>")',
)
T.method(
    "segment seg",
    "rate",
    rhythm.segment,
    "Reads the pattern so many times a cycle: the way to make notes of a signal.",
    "note(sine.range(48, 60).segment(8))",
)
T.method("ply", "times", rhythm.ply, "Repeats each event within its own length.", 's("bd cp").ply("2 3")')
T.method(
    "beat",
    "position, steps",
    rhythm.beat,
    "Plays at the given steps, counted from 0, of a cycle that has so many.",
    's("cp").beat("2,7", 8)',
)
T.method(
    "press",
    "",
    partial(rhythm.press_by, share=0.5),
    "Moves each event into the second half of its time.",
    's("hh*4").press()',
)
T.method(
    "pressBy", "share", rhythm.press_by, "Delays each event by a share of its own length.", 's("hh*4").pressBy(0.25)'
)
T.method(
    "swing",
    "slices",
    lambda pattern, slices: rhythm.swing_by(pattern, divide(1, 3), slices),
    "A triplet swing in each of so many slices of the cycle.",
    's("hh*4").swing(2)',
)
T.method(
    "swingBy",
    "amount, slices",
    rhythm.swing_by,
    "Delays the second half of each slice, by a share of that half.",
    's("hh*16").swingBy(0.2, 8)',
)
T.method(
    "brak",
    "",
    conditions.brak,
    "Makes every second cycle a break: twice as fast and a quarter late.",
    's("bd sd").brak()',
)
T.method(
    "euclid", "pulses, steps", euclid.euclid, "Spreads pulses evenly over steps, like `(3,8)`.", 's("rim").euclid(5, 8)'
)
T.method(
    "euclidRot euclidrot",
    "pulses, steps, rotation",
    euclid.euclid,
    "`euclid`, moved later by a number of steps.",
    's("rim").euclidRot(5, 8, 1)',
)
T.method(
    "euclidLegato",
    "pulses, steps",
    euclid.euclid_legato,
    "`euclid`, each pulse held until the next.",
    'note("g2").euclidLegato(5, 12)',
)
T.method(
    "euclidLegatoRot",
    "pulses, steps, rotation",
    euclid.euclid_legato,
    "`euclidLegato`, moved later by a number of steps.",
    'note("g2").euclidLegatoRot(5, 12, 2)',
)
T.method("bjork", "numbers", _bjork, "`euclidRot` with its numbers in one list.", 's("rim").bjork("<3:8 5:8:2>")')
T.method(
    "euclidish eish",
    "pulses, steps, evenness",
    euclid.euclidish,
    "A rhythm between `euclid` (at 0) and an even pulse (at 1).",
    's("rim").euclidish(5, 8, 0.5)',
)
T.function(
    "morph",
    "first, second, share",
    _morph,
    "A rhythm part of the way from one list of 0 and 1 to another.",
    's("rim").struct(morph([1, 0, 1, 0], [1, 0, 0, 1], 0.5))',
)

T = Topic("Conditions")
T.method(
    "every firstOf",
    "cycles, function",
    conditions.first_of,
    "Applies a function to the first of every so many cycles.",
    's("bd hh cp hh").every(3, rev)',
)
T.method(
    "lastOf",
    "cycles, function",
    conditions.last_of,
    "Applies a function to the last of every so many cycles.",
    's("bd cp").lastOf(4, ply(2))',
)
T.method(
    "when",
    "condition, function",
    conditions.when,
    "Applies a function wherever the condition is true.",
    's("hh*4").when("0 1", ply(2))',
)
T.method(
    "within",
    "begin, end, function",
    conditions.within,
    "Applies a function to the events that start in a part of the cycle.",
    's("hh*4").within(0.5, 1, ply(2))',
)
T.method(
    "chunk slowChunk slowchunk",
    "parts, function",
    conditions.chunk,
    "Applies a function to one part of the cycle, the next part each cycle.",
    's("hh*4").chunk(4, ply(3))',
    keep_steps=True,
)
T.method(
    "chunkBack chunkback",
    "parts, function",
    partial(conditions.chunk, direction=-1),
    "Like `chunk`, moving backwards.",
    's("hh*4").chunkBack(4, ply(3))',
    keep_steps=True,
)
T.method(
    "fastChunk fastchunk",
    "parts, function",
    conditions.fast_chunk,
    "Like `chunk`, without repeating each cycle for every part.",
    'note("<c g> e f a").fastChunk(4, ply(2))',
    keep_steps=True,
)
T.method(
    "chunkInto chunkinto",
    "parts, function",
    conditions.chunk_into,
    "Like `chunk`, but the function is given its part as a loop.",
    's("bd hh cp hh").chunkInto(2, fast(2))',
)
T.method(
    "chunkBackInto chunkbackinto",
    "parts, function",
    partial(conditions.chunk_into, direction=-1),
    "Like `chunkInto`, moving backwards.",
    's("bd hh cp hh").chunkBackInto(2, fast(2))',
)
T.plain_method(
    "into",
    "pieces, function",
    conditions.into,
    "Applies a function to each true piece, given as a loop.",
    's("bd hh cp hh").into("0 1", fast(2))',
)
T.plain_method(
    "unjoin",
    "pieces, function?",
    conditions.unjoin,
    "A pattern of patterns: each true piece as a loop.",
    's("bd hh cp hh").unjoin("1 1", rev).innerJoin()',
)
T.method(
    "bypass",
    "on",
    lambda pattern, on: SILENCE if abs(to_number(on)) >= 1 else pattern,
    "Silences the pattern where this is 1.",
    's("hh*4").bypass("0 1")',
    keep_steps=True,
)
T.method(
    "whenKey",
    "keys, function",
    lambda pattern, *_: pattern,
    "In Strudel, applies a function while keys are held. Here the keys play the game, so it never does.",
    "s(\"bd cp\").whenKey('Control:k', rev)",
    patterned=False,
)
T.method(
    "keyDown",
    "",
    lambda pattern: pattern.map(lambda _: False),
    "In Strudel, whether keys are held. Here it is always false.",
    "s(\"bd cp\").when(keyDown('Control:k'), rev)",
)
