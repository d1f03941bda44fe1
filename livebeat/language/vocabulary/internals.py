"""Words with which a song works on values, haps and queries by itself."""

from collections.abc import Callable
from functools import partial
from typing import Any

from livebeat.language.vocabulary.objects import SongHap, Span, State, expect, fraction, from_song, in_cycles, to_song
from livebeat.language.vocabulary.registry import GLOBALS, Topic
from livebeat.language.vocabulary.song import current_realm
from livebeat.pattern import joins, picking
from livebeat.pattern.combine import combine_both, combine_left, combine_right
from livebeat.pattern.concat import compress
from livebeat.pattern.core import FLUID, NEVER, Pattern, by_cycle, pure, reify, signal
from livebeat.pattern.errors import FAULTS, SCALES, context, located, spend
from livebeat.pattern.haps import Annotation, Hap, respanned
from livebeat.pattern.stepwise import step_bind
from livebeat.pattern.time import CYCLE, Time, ticks
from livebeat.pattern.timing import focus, zoom
from livebeat.pattern.values import expect_function, is_nullish, is_true

Change = Callable[..., Any]
Move = Callable[[Time, Time], tuple[Time, Time]]


def _with_scales(pattern: Pattern) -> Pattern:
    """Noting each hap's scale is slow, so it is done only for a song that speaks of a hap's context."""
    return pattern.in_detail(SCALES) if current_realm().reads_contexts else pattern


def _with_haps(pattern: Pattern, change: Change) -> Pattern:
    """`change` is given the haps and the query's state."""
    source, site = _with_scales(pattern).replayed(FLUID), context.site

    def query(begin: Time, end: Time) -> list[Hap]:
        haps = source(begin, end)
        try:
            context.site = site
            haps = from_song(change(to_song(haps), State(Span(begin, end))))
            spend(len(haps))
        except FAULTS as error:
            raise located(error, site) from None
        return haps

    return Pattern(query, steps=pattern.steps)


def _filter_haps(pattern: Pattern, keep: Change) -> Pattern:
    return _with_scales(pattern).with_haps(
        lambda haps: [hap for hap in haps if is_true(expect_function(keep)(*to_song([hap])))], NEVER
    )


def _filter_when(pattern: Pattern, keep: Change) -> Pattern:
    return pattern.with_haps(
        lambda haps: [hap for hap in haps if is_true(expect_function(keep)(in_cycles(hap[0])))], NEVER
    )


def _with_context(pattern: Pattern, change: Change) -> Pattern:
    return _with_haps(
        pattern, lambda haps, _: [hap.remade(hap.whole, hap.part, hap.value, change(hap.context)) for hap in haps]
    )


def _tag(pattern: Pattern, tag: Any) -> Pattern:
    def tagged(hap: Hap) -> Hap:
        tags = to_song([hap])[0].context.get("tags", [])
        return (*hap[:5], (*hap[5], Annotation({"tags": [*tags, tag]})), hap[6])

    return pattern.with_haps(lambda haps: list(map(tagged, haps)))


def _query(pattern: Pattern, begin: Time, end: Time) -> list[SongHap]:
    spend(10)
    return to_song(_with_scales(pattern).query(begin, end))


def _from_query(query: Change, steps: Any = None) -> Pattern:
    expect_function(query)
    pattern = Pattern(lambda begin, end: from_song(query(State(Span(begin, end)))), steps=steps and fraction(steps))
    return pattern.with_haps(list)  # which gives its faults a place


def _by_span(move: Change) -> Move:
    def moved(begin: Time, end: Time) -> tuple[Time, Time]:
        span = expect(move(Span(begin, end)), Span)
        return span.begin, span.end

    return moved


def _by_time(move: Change) -> Move:
    return lambda begin, end: (ticks(move(in_cycles(begin))), ticks(move(in_cycles(end))))


def _move_query(mover: Callable[[Change], Move], pattern: Pattern, change: Change) -> Pattern:
    move = mover(change)
    return Pattern(lambda begin, end: pattern.query(*move(begin, end))).with_haps(list)


def _with_state(pattern: Pattern, change: Change) -> Pattern:
    return _move_query(_by_span, pattern, lambda span: expect(change(State(span)), State).span)


def _move_haps(mover: Callable[[Change], Move], pattern: Pattern, change: Change) -> Pattern:
    return pattern.with_haps(lambda haps: respanned(haps, mover(change)), FLUID)


def _arp_with(pattern: Pattern, choose: Change) -> Pattern:
    notes = joins.bind(picking.collect(pattern, to_song), choose, joins.inner, [FLUID])
    return picking.unpack(notes.map(lambda hap: from_song([hap])[0]))


def _defragment(haps: list[Hap]) -> list[Hap]:
    spend(len(haps) ** 2 // 16)
    joined: list[Hap] = []
    for hap in sorted((hap for hap in haps if hap[0] is not None), key=lambda hap: hap[2]):
        before = next((other for other in joined if other[:2] == hap[:2] and other[3:5] == (hap[2], hap[4])), None)
        if before:
            joined[joined.index(before)] = (*before[:3], *hap[3:])
        else:
            joined.append(hap)
    return joined


def _over_span(build: Change, pattern: Pattern, span: Any) -> Any:
    return build(pattern, in_cycles(expect(span, Span).begin), in_cycles(span.end))


def _ref(read: Change) -> Pattern:
    def current(_: Any) -> Any:
        context.effects += 1
        return read()

    return joins.bind(pure(1), current, joins.inner, [FLUID])


T = Topic("Values and haps")
T.method(
    "withValue fmap",
    "function",
    lambda pattern, change: pattern.map(expect_function(change)),
    "Changes each value by a function.",
    'note("0 3 7".withValue(x => x + 57))',
    patterned=False,
)
T.plain_method(
    "filterValues",
    "test",
    lambda pattern, keep: pattern.filter(lambda value: is_true(keep(value))),
    "Keeps the events whose value passes a test.",
    'note("50 60 70".filterValues(x => x > 55))',
)
T.method(
    "filter filterHaps",
    "test",
    _filter_haps,
    "Keeps the haps (events, with their times) that pass a test.",
    "s(\"bd hh cp hh\").filter(hap => hap.value.s != 'cp')",
    patterned=False,
)
T.method(
    "filterWhen",
    "test",
    _filter_when,
    "Keeps the events whose start, in cycles, passes a test.",
    's("cr*2").filterWhen(t => t >= 1.5)',
    patterned=False,
)
T.method(
    "removeUndefineds",
    "",
    lambda pattern: pattern.filter(lambda value: not is_nullish(value)),
    "Drops the events that have no value.",
    'note("0 1".fmap(i => [60][i]).removeUndefineds())',
)
T.plain_method(
    "onsetsOnly",
    "",
    lambda pattern: pattern.with_haps(lambda haps: [hap for hap in haps if hap[0] == hap[2]], FLUID),
    "Drops the haps that are only the rest of an event.",
    's("bd/2").onsetsOnly()',
)
T.plain_method(
    "discreteOnly",
    "",
    lambda pattern: pattern.with_haps(lambda haps: [hap for hap in haps if hap[0] is not None]),
    "Drops signals.",
    'stack(s("bd"), sine).discreteOnly()',
)
T.plain_method(
    "sortHapsByPart",
    "",
    lambda pattern: pattern.with_haps(lambda haps: sorted(haps, key=lambda hap: hap[2:4])),
    "Puts the haps of each answer in time order.",
    's("bd*2, hh*3").sortHapsByPart()',
)
T.plain_method(
    "defragmentHaps",
    "",
    lambda pattern: pattern.with_haps(_defragment, FLUID),
    "Joins the pieces of each event.",
    's("bd").gain("1 1").defragmentHaps()',
)
T.plain_method(
    "withHap",
    "function",
    lambda pattern, change: _with_haps(pattern, lambda haps, _: list(map(change, haps))),
    "Changes each hap by a function.",
    'note("50 55").withHap(hap => hap.withValue(v => ({ note: v.note + hap.whole.begin * 4 })))',
)
T.plain_method(
    "withHaps",
    "function",
    _with_haps,
    "Changes the list of haps that each query gives. The function is also given the query's state.",
    's("bd hh cp").withHaps(haps => haps.slice(0, 2))',
)
T.plain_method(
    "tag",
    "name",
    _tag,
    "Marks the events, for a later `hap.hasTag(name)`.",
    "s(\"hh*4\").every(2, x => x.tag('on')).filter(hap => hap.hasTag('on'))",
)
T.plain_method(
    "withContext",
    "function",
    _with_context,
    "Changes the notes that each hap carries beside its value.",
    's("bd").withContext(notes => ({ ...notes, loud: true }))',
)
T.plain_method(
    "setContext stripContext",
    "notes?",
    lambda pattern, notes=None: _with_context(pattern, lambda _: notes or {}),
    "Replaces the notes that each hap carries beside its value.",
    's("bd").setContext({ loud: true })',
)
T.plain_method(
    "collect",
    "",
    lambda pattern: picking.collect(pattern, to_song),
    "Makes one event of each chord. Its value is the list of haps.",
    'note("[c,e,g] [d,f]".collect().fmap(haps => haps.length + 58))',
)
T.method(
    "arpWith",
    "function",
    _arp_with,
    "Plays the hap, or the pattern of haps, that a function picks from each chord.",
    'note("[c,e,g] [d,f,b]").arpWith(haps => seq(haps[2], haps[0]))',
    patterned=False,
)
T.function(
    "signal",
    "function",
    lambda read: signal(lambda time: read(in_cycles(time))),
    "A signal whose value is a function of the time in cycles.",
    "note(signal(t => 48 + t * 4).segment(4))",
)
T.function("ref", "function", _ref, "A pattern of whatever a function gives when it is asked.", "note(ref(() => 64))")

T = Topic("Patterns of patterns")
for _names, _join, _effect in (
    ("innerJoin innerBind", joins.inner, "with their own rhythm"),
    ("outerJoin outerBind", joins.outer, "with this pattern's rhythm"),
    ("join bind", joins.mix, "with the rhythm of both"),
    ("squeezeJoin squeezeBind", joins.squeeze, "a cycle in each event"),
    ("resetJoin", joins.reset, "each from the start of its current cycle"),
    ("restartJoin", joins.restart, "each from its beginning"),
):
    _joiner, *_binders = _names.split()
    T.plain_method(
        _joiner,
        "",
        partial(joins.bind, choose=reify, join=_join),
        f"Plays the patterns that are this pattern's values, {_effect}.",
        f'note("50 57".fmap(x => seq(x, x + 12, x)).{_joiner}())',
    )
    for _binder in _binders:
        T.method(
            _binder,
            "function",
            partial(joins.bind, join=_join),
            f"`fmap` and then `{_joiner}`.",
            f'note("50 57".{_binder}(x => seq(x, x + 12, x)))',
            patterned=False,
        )
T.plain_method(
    "stepJoin",
    "",
    lambda pattern: step_bind(pattern, reify),
    "Plays the patterns that are this pattern's values, each for its own steps.",
    'note("2 3".fmap(x => run(x).add(60)).stepJoin())',
)
T.method(
    "stepBind",
    "function",
    step_bind,
    "`fmap` and then `stepJoin`.",
    'note("2 3".stepBind(x => run(x).add(60)))',
    patterned=False,
)
for _name, _pair, _side in (
    ("appLeft", combine_left, "this pattern"),
    ("appRight", combine_right, "the other"),
    ("appBoth", combine_both, "both"),
):
    T.plain_method(
        _name,
        "pattern",
        lambda pattern, other, pair=_pair: pair(
            pattern, reify(other), lambda function, value: expect_function(function)(value)
        ),
        f"Calls this pattern's functions with another's values, in the rhythm of {_side}.",
        f'note("50 57".fmap(a => b => a + b).{_name}("0 3 7"))',
    )

T = Topic("Queries")
T.function(
    "Pattern",
    "query, steps?",
    _from_query,
    "Makes a pattern from a function that is given a state and gives haps.",
    'new Pattern(state => s("bd cp").query(state))',
)
T.function(
    "Hap",
    "whole, part, value?, notes?",
    lambda whole, part, value=None, notes=None: SongHap(whole, part, value, notes),
    "An event, or the part of it that lies in a query.",
    "new Pattern(state => [new Hap(state.span, state.span, { s: 'bd' })])",
)
T.function(
    "TimeSpan",
    "begin, end",
    lambda begin, end: Span(ticks(begin), ticks(end)),
    "A stretch of time, in cycles.",
    's("bd cp").compressSpan(new TimeSpan(0, 0.5))',
)
T.function(
    "State", "span", State, "What a query is given.", 's(pure(s("cp").query(new State(new TimeSpan(0, 1)))[0].value.s))'
)
T.function(
    "Fraction",
    "value?, divisor?",
    fraction,
    "An exact number, with methods such as `add`, `mul`, `lt` and `floor`.",
    's("bd cp").late(Fraction(1).div(3))',
)
T.plain_method(
    "query",
    "state",
    lambda pattern, state: _query(pattern, expect(state, State).span.begin, state.span.end),
    "The haps in a state's span.",
    'new Pattern(state => s("hh*3").query(state))',
)
T.plain_method(
    "queryArc",
    "begin, end",
    lambda pattern, begin, end: _query(pattern, ticks(begin), ticks(end)),
    "The haps between two moments.",
    's("hh").fast("a b c".queryArc(0, 2).length)',
)
T.plain_method(
    "firstCycle",
    "",
    lambda pattern: _query(pattern, 0, CYCLE),
    "The haps of the first cycle.",
    's("hh").fast("a b c".firstCycle().length)',
)
T.plain_method(
    "splitQueries",
    "",
    lambda pattern: Pattern(by_cycle(pattern.query), pattern.period),
    "Cuts each query where cycles begin.",
    's("bd cp").splitQueries().fast(2)',
)
T.plain_method(
    "withQueryTime",
    "function",
    partial(_move_query, _by_time),
    "Moves the times that are asked for.",
    's("bd cp").withQueryTime(t => t.mul(2)).withHapTime(t => t.div(2))',
)
T.plain_method(
    "withHapTime",
    "function",
    partial(_move_haps, _by_time),
    "Moves the times of the haps.",
    's("bd cp").withQueryTime(t => t.add(0.5)).withHapTime(t => t.sub(0.5))',
)
T.plain_method(
    "withQuerySpan",
    "function",
    partial(_move_query, _by_span),
    "Changes the span that is asked for.",
    's("bd cp").withQuerySpan(span => span.withEnd(t => t.sub(0.5)))',
)
T.plain_method(
    "withState",
    "function",
    _with_state,
    "Changes the state that a query is given.",
    's("bd cp").withState(state => state.withSpan(span => span.withEnd(t => t.sub(0.5))))',
)
T.plain_method(
    "withHapSpan",
    "function",
    partial(_move_haps, _by_span),
    "Changes the spans of the haps.",
    's("bd cp").withHapSpan(span => span.withEnd(t => t.sub(0.25)))',
)
for _names, _build in (
    ("compressSpan compressspan", compress),
    ("focusSpan focusspan", focus),
    ("zoomArc zoomarc", zoom),
):
    T.method(
        _names,
        "span",
        partial(_over_span, _build),
        f"`{_build.__name__}`, with a `TimeSpan`.",
        f's("bd cp hh oh").{_names.split()[0]}(new TimeSpan(0.25, 0.75))',
    )
GLOBALS.update(id=lambda value=None, *_: value, isPattern=lambda value=None, *_: type(value) is Pattern)
