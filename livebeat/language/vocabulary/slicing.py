"""Words that cut samples up."""

from livebeat.language.vocabulary.registry import Topic
from livebeat.pattern import slicing

T = Topic("Slicing samples")
T.method(
    "chop", "pieces", slicing.chop, "Cuts each sample into pieces, and plays them in order.", 's("cr").chop(8).rev()'
)
T.method(
    "striate",
    "pieces",
    slicing.striate,
    "Plays the first piece of every sample, then the second, and so on.",
    's("cr oh").striate(4)',
)
T.method(
    "slice",
    "slices, indices",
    slicing.slice_up,
    "Cuts a sample into equal slices, or at a list of places, and plays them by number.",
    's("cr").slice(4, "0 2 0 1")',
    patterned=False,
)
T.method(
    "splice",
    "slices, indices",
    slicing.splice,
    "Like `slice`, with each slice sped up or slowed to fill its step.",
    's("cr").splice(4, "0 [2 0] 1")',
    patterned=False,
)
T.method("fit", "", slicing.fit, "Changes a sample's speed so that it fills its event.", 's("cr/2").fit()')
T.method("loopAt loopat", "cycles", slicing.loop_at, "Stretches a sample over so many cycles.", 's("cr").loopAt(2)')
T.method(
    "loopAtCps loopatcps",
    "cycles, cps",
    slicing.loop_at,
    "Like `loopAt`, for a given tempo.",
    's("cr").loopAtCps(2, 0.5)',
)
T.method("hurry", "factor", slicing.hurry, "Speeds up both the pattern and its samples.", 's("bd cp").hurry("<1 2>")')
T.method(
    "scrub",
    "positions",
    slicing.scrub,
    "Plays a sample from each position (0 to 1), given as `position` or `position:speed`.",
    's("cr").scrub("0 0.2 0.1:2 0")',
    patterned=False,
)
