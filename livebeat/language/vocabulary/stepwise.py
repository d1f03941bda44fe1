"""Words that count in steps."""

from functools import partial

from quicktions import Fraction

from livebeat.language.vocabulary.registry import Topic
from livebeat.pattern import stepwise
from livebeat.pattern.core import gap
from livebeat.pattern.stepwise import step_bind
from livebeat.pattern.time import divide, ratio

T = Topic("Steps")
T.function(
    "stepcat timeCat timecat s_cat",
    "...patterns",
    stepwise.stepcat,
    "Fits patterns into a cycle, each by its number of steps or as `[steps, pattern]`.",
    's(stepcat("bd hh hh", [2, "cp"]))',
)
T.function(
    "stepalt s_alt",
    "...patterns",
    stepwise.stepalt,
    "Like `stepcat`, again and again; a list gives its next pattern each time.",
    's(stepalt("bd hh", ["cp", "sd sd"]))',
)
T.function(
    "polymeter pm s_polymeter",
    "...patterns",
    stepwise.polymeter,
    "Plays patterns together, step against step, until they meet again.",
    's(polymeter("bd ~ cp", "hh oh"))',
    method=True,
)
T.function(
    "zip s_zip",
    "...patterns",
    stepwise.interleave,
    "Takes a step from each pattern in turn.",
    'note(zip("c d", "g a b"))',
    method=True,
)
T.function(
    "tour s_tour",
    "pattern, ...others",
    stepwise.tour,
    "Repeats the others in order, with the pattern one place earlier each time.",
    's("cp".tour("bd hh", "lt")).pace(4)',
    method=True,
)
T.function("gap", "steps", lambda steps: gap(ratio(steps)), "A rest of so many steps.", 'stepcat(s("bd cp"), gap(2))')
T.function(
    "stackLeft",
    "...patterns",
    partial(stepwise.stack_aligned, 0),
    "Stacks patterns step against step, starting together.",
    's(stackLeft("hh hh hh", "cp"))',
)
T.function(
    "stackCentre",
    "...patterns",
    partial(stepwise.stack_aligned, divide(1, 2)),
    "Stacks patterns step against step, centred.",
    's(stackCentre("hh hh hh", "cp"))',
)
T.function(
    "stackRight",
    "...patterns",
    partial(stepwise.stack_aligned, 1),
    "Stacks patterns step against step, ending together.",
    's(stackRight("hh hh hh", "cp"))',
)
T.function(
    "stackBy",
    "alignment, ...patterns",
    stepwise.stack_by,
    "Stacks patterns by `left`, `centre`, `right`, `expand` or `repeat`.",
    's(stackBy("<left right>", "hh hh hh", "cp"))',
)
T.method("pace steps", "steps", stepwise.pace, "Plays so many steps a cycle.", 'note("c d e f g").pace(8)')
T.method(
    "take s_add",
    "steps",
    stepwise.take,
    "Keeps the first steps, or with a negative number the last.",
    'note("c d e f g").take(3)',
    flatten=step_bind,
)
T.method(
    "drop s_sub",
    "steps",
    stepwise.drop,
    "Drops the first steps, or with a negative number the last.",
    'note("c d e f g").drop(2)',
    flatten=step_bind,
)
T.method(
    "expand s_expand",
    "factor",
    stepwise.expand,
    "Makes each step count as several.",
    's(stepcat("bd cp".expand(2), "hh hh"))',
    flatten=step_bind,
)
T.method(
    "contract s_contract",
    "factor",
    stepwise.contract,
    "Makes several steps count as one.",
    's(stepcat("bd cp", "hh hh".contract(2)))',
    flatten=step_bind,
)
T.method(
    "extend s_extend",
    "factor",
    stepwise.extend,
    "Plays several cycles in one, and counts all their steps.",
    's(stepcat("bd <hh oh>".extend(2), "cp"))',
    flatten=step_bind,
)
T.method(
    "replicate",
    "factor",
    stepwise.replicate,
    "Repeats the cycle, and counts all the steps, like `!`.",
    's(stepcat("bd <hh oh>".replicate(2), "cp"))',
    flatten=step_bind,
)
T.method(
    "shrink s_taper",
    "steps",
    stepwise.shrink,
    "Repeats the pattern, dropping more steps from its start (if negative, its end) each time.",
    'note("c e g b").shrink(1).pace(8)',
    flatten=step_bind,
)
T.method(
    "grow",
    "steps",
    stepwise.grow,
    "Repeats the pattern, playing more steps from its start (if negative, its end) each time.",
    'note("c e g b").grow(1).pace(8)',
    flatten=step_bind,
)
T.plain_method(
    "shrinklist s_taperlist",
    "steps",
    stepwise.shrink_list,
    "The repeats that `shrink` plays, as a list.",
    'note(cat(..."c e g".shrinklist(1)))',
)
T.plain_method(
    "setSteps",
    "steps",
    lambda pattern, steps: pattern.with_steps(None if steps is None else ratio(steps)),
    "Says how many steps the pattern has.",
    's("hh*4").setSteps(4).pace(6)',
)
T.plain_method(
    "withSteps",
    "function",
    lambda pattern, change: (
        pattern if pattern.steps is None else pattern.with_steps(ratio(change(Fraction(pattern.steps))))
    ),
    "Changes the number of steps by a function.",
    's("bd cp").withSteps(x => x.mul(2)).pace(4)',
)
