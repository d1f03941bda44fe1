"""Tracks, tempo, a song's own words, and what keeps songs apart."""

import subprocess
import sys
from fractions import Fraction

import pytest

import livebeat
from livebeat.language.performance import STATE_CYCLES


def played(code, cycles=1):
    return [(event.track, event.value["s"]) for event in livebeat.loads(code).events(0, cycles)]


def texts(song, spans):
    return {name: song.source.text[start:end] for name, (start, end) in spans.items()}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('s("a")\ns("b")', [("$1", "b")]),
        ('s("a")\nconst unused = 1', [("$1", "a")]),
        ('s("a")\nsetcps(1)', []),
        ("// nothing", []),
        ('$: s("a")\n$: s("b")\ns("c")', [("$1", "a"), ("$2", "b")]),
        ('_$: s("a")\n$: s("b")', [("$2", "b")]),
        ('x: s("a")\ny: s("b")\nx: s("c")', [("x", "c"), ("y", "b")]),
        ('_x: s("a")\ny_: s("b")\nz: s("c")', [("z", "c")]),
        ('_x: s("a")\ns("c")', [("$1", "c")]),
        ('s("c")\n_x: s("a")', []),
        ('x: s("a")\nSy: s("b")\nS$: s("c")', [("Sy", "b"), ("$1", "c")]),
        ('x: s("a")\nS: s("b")', [("x", "a"), ("S", "b")]),
        ('$: s("a")\nhush()\nx: s("b")', [("x", "b")]),
        ("for (const name of ['a', 'b']) $: s(name)", [("$1", "a"), ("$2", "b")]),
        ("s('a').p('x')\ns('b').q('y')\ns('c').d2", [("x", "a"), ("d2", "c")]),
        ('x: s("a")\ny: stack(s("b"), s("c"))\nall(p => p.rev())', [("x", "a"), ("y", "b"), ("y", "c")]),
        ('x: s("a")\neach(p => p.s("b"))\neach(fast(2))', [("x", "a"), ("x", "a")]),
        (
            'const low = s("a")\nstack(low.gain(1), n(1).s("b:2"), cat(s("c"))).room(1)',
            [("low", "a"), ("b", "b"), ("c", "c")],
        ),
        (
            'const kit = stack(s("a"), s("b"))\nstack(kit, s("a"), s("a"))',
            [("kit", "a"), ("kit", "b"), ("a", "a"), ("a$3", "a")],
        ),
    ],
)
def test_which_tracks_play(code, expected):
    assert played(code) == expected


def test_tracks_are_those_that_sound_in_the_order_of_the_text():
    assert livebeat.loads('late: s("<~!40 a>")\nnever: s("~")\n_off: s("a")\nnow: s("b")').tracks == ("late", "now")
    assert livebeat.loads('stack(s("<~ a>"), s("~"), s("b"))').tracks == ("a", "b")


@pytest.mark.parametrize(
    ("code", "tracks"),
    [
        ('const c = note("c")\nstack(c.s("organ"), c.sub(note(12)).s("bass"), c)', ("organ", "bass", "c")),
        ('stack("<0 1>".pick([s("bd"), s("sd")]), note("c"))', ("bd", "$2")),
        ('const a = s("x"), b = s("y")\narrange([500, a], [4, stack(a, b, s("~"))], [0, s("z")]).room(1)', ("a", "b")),
        ('const a = s("<~ x>")\narrange([2, a], [2, cat(stack(s("y"), s("z")), s("w"))])', ("$1", "y", "z", "a")),
        ('arrange([2, s("x")], [2, stack(s("y"), s("z").fast("<1 q>"))])', ("$1", "y", "z")),
    ],
)
def test_the_tracks_of_a_song_without_labels(code, tracks):
    assert livebeat.loads(code).tracks == tracks


def test_events_hold_only_data():
    code = 'stack(s(piano), s("bd").set({bank: "x"}), s("hh").rev, n(0).fmap(v => ({n: [new Map(), x => x]})))'
    assert [event.value for event in livebeat.loads(code).events(0, 1)] == [
        {"s": "[function]"},
        {"s": "bd", "bank": "[pattern]"},
        "[function]",
        {"n": ["[object]", "[function]"]},
    ]


@pytest.mark.parametrize("word", ["chop(2.5)", "echo(2.5, 0.25, 1)", "stut(2.9, 1, 0.25)"])
def test_a_count_is_rounded_down(word):
    assert len(livebeat.loads(f's("bd").{word}').events(0, 1)) == 2


def test_functions_to_pick_may_come_first():
    assert played('s("a b").pickF([rev], "0")') == [("$1", "b"), ("$1", "a")]


def test_spans_of_tracks_and_labels():
    song = livebeat.loads('kick: s("bd")\n  .every(2, x => { return x.rev() }) // end\n_$: s("hh");')
    assert texts(song, song.track_spans) == {"kick": 'kick: s("bd")\n  .every(2, x => { return x.rev() })'}
    assert [(label.name, label.text) for label in song.labels] == [("kick", "kick"), ("$1", "_$")]
    song = livebeat.loads('stack(s("bd").rev(), s("hh"))')
    assert texts(song, song.track_spans) == {"bd": 's("bd").rev()', "hh": 's("hh")'}


@pytest.mark.parametrize(
    ("code", "cycles"),
    [
        ('note("<0@16 1@32>".pickRestart(["c e", "g"])).s("piano")', 48),
        ('a: s("bd").mask("<0!8 1!24>").slow(2)\nb: s("hh").mask("<1 0>/16")', 64),
        ('s("bd").mask("<0!8 1!24>").fast(2)', None),
        ('setcps(2)\n"<0@16 1@32>".pick([s("a"), s("b")])', None),
    ],
)
def test_a_long_row_that_switches_parts_is_the_arrangement(code, cycles):
    assert livebeat.loads(code).arrangement_cycles == cycles


def test_the_search_for_tracks_gives_up_on_costly_silence():
    song = livebeat.loads('for (let i = 0; i < 40; i++) $: s("hh*999").degradeBy(1)')
    assert song.tracks[-1] == "$40"


def test_tempo_and_length():
    song = livebeat.loads('setcpm(120 / 4)\nsetcps(0.75)\nx: arrange([4, s("a")], [8, s("b")])\ny: s("c")')
    assert (song.cps, song.arrangement_cycles) == (0.75, 12)
    assert livebeat.loads('x: stack(s("c"), arrange([4, s("a")]))\nall(slow(2))').arrangement_cycles == 8
    assert livebeat.loads('s("a")').arrangement_cycles is None


def test_sliders_know_their_text():
    song = livebeat.loads('s("a").lpf(slider(800, 100, 2000, 50)).pan(slider(.25)).nudge(slider(-1, -2, 2))')
    assert [(song.source.text[slice(*slider.span)], *slider[1:]) for slider in song.sliders] == [
        ("800", 800, 100, 2000, 50),
        (".25", 0.25, 0, 1, 0.001),
        ("-1", -1, -2, 2, 0.004),
    ]
    assert song.events(0, 1)[0].value == {"s": "a", "cutoff": 800, "pan": 0.25, "nudge": -1}


def test_samples_are_noted_in_either_quotes():
    song = livebeat.loads("samples({a: ['x.wav', \"y/z.wav\"]}, 'kit/')\nawait samples(\"github:a/b\")\ns('a')")
    assert song.sample_sources == (({"a": ["x.wav", "y/z.wav"]}, "kit/", 0), ("github:a/b", None, 49))


def test_register_patterns_its_arguments_and_gives_a_curried_function():
    song = livebeat.loads(
        "const loud = register('loud', (g, p) => p.gain(g * 2))\n" + 's("a*2").loud("1 2").off(1/4, loud(3))'
    )
    assert [event.value["gain"] for event in song.events(0, 1)] == [2, 6, 4, 6]


def test_drawing_changes_no_event():
    code = (
        'await initHydra()\nosc([1, 2].fast(2)).rotate(() => a.fft[0]).out(o0)\n$: s("a")._scope().pianoroll({fold: 1})'
    )
    assert [event.value for event in livebeat.loads(code).events(0, 1)] == [{"s": "a"}]


@pytest.mark.parametrize(
    ("change", "probe"),
    [
        ("Pattern.prototype.fast = function () { return silence }", 's("a").fast(2)'),
        ("register('gain', (g, p) => silence)", 's("a").gain(1)'),
        ("window.sine = 3; Math.PI = 3; Math.random()", "n(sine.segment(2)).pan(Math.PI).gain(Math.random())"),
        ("Array.prototype.map = () => 1; Array.isArray = 0", "pure([[1].map(x => x), Array.isArray([])])"),
        ("sine.extra = 1; rev.extra = 2; Math.sin.extra = 3", "pure([sine.extra, rev.extra, Math.sin.extra])"),
        ("setcps(2)", 's("a").cpm(30)'),
    ],
)
def test_songs_do_not_affect_each_other(change, probe):
    before = livebeat.loads(probe).events(0, 2)
    loaded_earlier = livebeat.loads(probe)
    livebeat.loads(change).events(0, 1)
    assert before
    assert livebeat.loads(probe).events(0, 2) == loaded_earlier.events(0, 2) == before


@pytest.mark.parametrize("function", ["v => count++", "v => Math.random()", "v => list.push(v)"])
def test_a_song_with_state_gives_the_same_events_in_any_order(function):
    code = f'let count = 0, list = []\nx: n("0 1".fmap({function}))\ny: n("0".fmap({function}))'
    in_order = livebeat.loads(code).events(0, 6)
    assert len({event.value["n"] for event in in_order}) == 18
    song = livebeat.loads(code)
    far = song.events(STATE_CYCLES * 1000, STATE_CYCLES * 1000 + 1)
    assert song.events(5, 6, "y") == [event for event in in_order if event.track == "y"][5:]
    assert song.events(0, Fraction(5, 2)) + song.events(Fraction(5, 2), 6) == in_order
    assert song.events(STATE_CYCLES * 1000, STATE_CYCLES * 1000 + 1) == far


def test_a_function_with_state_runs_once_for_each_event():
    events = livebeat.loads('let count = 0\nn("0 0".fmap(v => count++))').events(0, 4)
    assert [event.value["n"] for event in events] == list(range(8))


def test_a_function_that_changes_an_event_changes_no_other():
    song = livebeat.loads('const a = s("a").n(1)\nx: a.fmap(v => { v.n += 1; return v })\ny: a')
    assert [event.value["n"] for event in song.events(0, 2)] == [2, 1, 2, 1]


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, livebeat; livebeat.loads('s(\"bd\")'); print({'pyo', 'pygame', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"
