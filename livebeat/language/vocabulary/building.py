"""Words that put patterns together."""

from functools import partial
from typing import Any

from livebeat.language.vocabulary.registry import GLOBALS, METHODS, Topic, curried
from livebeat.pattern import concat, conditions, layering, tracks
from livebeat.pattern.combine import combine_both
from livebeat.pattern.core import NOTHING, SILENCE, Pattern, pure, reify, transformed
from livebeat.pattern.joins import together

T = Topic("Building patterns")
T.value("silence", SILENCE, "A rest that lasts for ever.", 'cat(s("bd*2"), silence)')
T.value("nothing", NOTHING, "Silence that takes up no steps.", 'stepcat(s("bd sd"), nothing)')
T.function("pure", "value", pure, "One value, once a cycle.", "note(pure('d3'))")
T.function("reify", "value", reify, "A pattern as it is; anything else, once a cycle.", "note(reify(62))")
T.function(
    "stack polyrhythm pr",
    "...patterns",
    concat.stack,
    "Plays patterns together. In a song with no labels, each is a track.",
    'stack(s("bd*2"), s("~ cp"), s("hh*6"))',
    method=True,
)
T.function(
    "cat slowcat",
    "...patterns",
    concat.alternate,
    "Plays a cycle of each pattern in turn, like `<a b>`.",
    'cat(s("bd sd"), s("bd*2 cp"))',
    method=True,
)
T.function(
    "seq sequence fastcat",
    "...patterns",
    concat.sequence,
    "Fits the patterns one after another into a cycle, like `[a b]`.",
    'seq(s("bd"), s("hh*3"), s("sd"))',
    method=True,
)
T.function(
    "slowcatPrime",
    "...patterns",
    lambda *items: concat.by_turns([reify(item) for item in items]),
    "Like `cat`, but each pattern goes on unheard while the others play.",
    'note(slowcatPrime("<c d e>", "g"))',
)
T.function(
    "arrange",
    "...sections",
    tracks.arrange,
    "Plays each `[cycles, pattern]` in turn. Their total is the length of the level.",
    'arrange([2, s("bd*4")], [1, s("sd*8")])',
)
T.function(
    "seqPLoop",
    "...parts",
    concat.loop_parts,
    "Loops parts given as `[start, stop, pattern]`, which may overlap.",
    'seqPLoop([0, 3, s("bd*2")], [1, 4, s("hh*4")])',
)
T.function(
    "sequenceP parray",
    "patterns",
    lambda items: together(items, combine_both).map(list),
    "Turns a list of patterns into a pattern of lists.",
    's(sequenceP(["bd sd", "<0 1>"]))',
)
T.method("hush", "", lambda _: SILENCE, "Silences the pattern.", 'stack(s("bd*2"), s("hh*8").hush())')

T = Topic("Layers and echoes")
T.method("apply", "function", transformed, "Passes the pattern to a function.", 's("bd cp").apply(fast(2))')
T.method(
    "applyN",
    "times, function",
    conditions.repeatedly,
    "Applies a function several times over.",
    'note("c e".applyN("<1 2>", add(5)))',
)
T.plain_method(
    "layer",
    "...functions",
    layering.layer,
    "Plays what each function makes of the pattern, together.",
    'note("c2 g2").layer(x => x.s("square"), x => x.s("sine").fast(2))',
)
T.plain_method(
    "superimpose",
    "...functions",
    layering.superimpose,
    "Like `layer`, and keeps the original too.",
    'note("d f a".superimpose(add(12)))',
)
T.method(
    "off",
    "cycles, function",
    layering.off,
    "Adds a delayed copy, changed by a function.",
    'note("d f a".off(1/6, add(12)))',
)
T.method(
    "jux",
    "function",
    lambda pattern, function: layering.jux_by(pattern, 1, function),
    "Plays the pattern on the left, and a changed copy on the right.",
    'note("c e g b").jux(rev)',
)
T.method(
    "juxBy juxby",
    "width, function",
    layering.jux_by,
    "Like `jux`, with a stereo width from 0 to 1.",
    'note("c e g b").juxBy(0.4, rev)',
)
T.method(
    "echo",
    "times, cycles, feedback",
    layering.echo,
    "Repeats each event, quieter each time.",
    's("cp ~").echo(4, 1/8, 0.6)',
)
T.method(
    "stut",
    "times, feedback, cycles",
    lambda pattern, times, feedback, cycles: layering.echo(pattern, times, cycles, feedback),
    "`echo`, with its last two arguments swapped.",
    's("cp ~").stut(4, 0.6, 1/8)',
)
T.method(
    "echoWith echowith stutWith stutwith",
    "times, cycles, function",
    layering.echo_with,
    "Adds delayed copies. The function is given each copy and its number.",
    'note("c ~".echoWith(3, 1/6, (x, i) => x.add(i * 4)))',
)
T.method(
    "plyWith plywith",
    "times, function",
    layering.ply_with,
    "Repeats each event, applying the function once more to each repeat.",
    'note("c g".plyWith(3, add(2)))',
)
T.method(
    "plyForEach plyforeach",
    "times, function",
    layering.ply_for_each,
    "Repeats each event. The function is given each repeat and its number.",
    'note("c g".plyForEach(3, (x, i) => x.add(i * 5)))',
)
T.function(
    "xfade",
    "first, position, second",
    layering.crossfade,
    "Fades from the first pattern (at 0) to the second (at 1).",
    'xfade(s("bd*4"), "<0.2 0.8>", s("cp*3"))',
    method=True,
)


def _superimposing(pattern: Pattern, functions: Any) -> Any:
    return METHODS["superimpose"](pattern, *functions if isinstance(functions, list) else [functions])


GLOBALS["superimpose"] = partial(curried, _superimposing, 1)
