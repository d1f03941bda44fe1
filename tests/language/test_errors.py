"""Errors and warnings: each says what is wrong, at the right place. A case marks that place with §."""

import pickle

import pytest

import livebeat
from livebeat import SongError
from livebeat.language.check import check

MISTAKES = {
    's§("bd"': "never closed",
    's("bd")§)': "closes nothing",
    'stack(\n  s("bd")\n  §s("hh")\n)': "expected ',' or ')' to close the '(' at 1:6",
    's("bd").fast(2§]': "expected ',' or ')'",
    's("bd")§.': "expected a name",
    "const a = §* 2": "expected a value",
    's(§"bd)\n': "no closing",
    "§/* open": "no closing */",
    "s(§“bd”)": "curly quote",
    's("bd§”).bank("tr909")': "curly quote",
    'break§: s("bd")': "a label is one word",
    '808§: s("bd")': "a label is one word",
    '§```js\ns("bd")\n```': "Markdown",
    "s(§‘bd’)": "curly quote",
    's("bd")§\u200e': "left-to-right mark",
    's("bd").§fsat(2)': "did you mean 'fast'?",
    '§stakc(s("bd"))': "did you mean 'stack'?",
    "const drums = 1\n§drum": "did you mean 'drums'?",
    "Math.§flor(1)": "did you mean 'floor'?",
    "'bd sd'.§fast(2)": "double quotes",
    "§x: 'bd'": "double quotes",
    "n(§sine())": "leave out the parentheses",
    "const a = {}\na.b.§c": "cannot read 'c' of undefined",
    "const a = 1\n§a = 2": "is a constant",
    "let a\nlet §a": "already declared",
    "§a\nlet a": "before the line that declares it",
    "§setcps(0)": "from 0.001 to 1,000",
    '§all(x => 3)\n$: s("bd")': "must give a pattern",
    "s(§bd)": 'as in "bd"',
    "note(§c4)": "double quotes",
    's("bd").§reverb(1)': "did you mean 'room'?",
    "§setbpm(120)": "setcpm(120 / 4)",
    's("bd");\n§.fast(2)': "ends the chain",
    's("bd").often(x -§> x)': "'=>'",
    'stack(kick§: s("bd"))': "a label cannot stand inside",
    '$: s("bd")§,\n$: s("hh")': "no comma",
    '$ §s("bd")': "colon",
    'd1 §$ s "bd"': "Tidal",
    "§# drums": "a comment starts with //",
    "'a'.split(§/(?=a)/)": "lookaround",
    "'a'.repeat(100000).§match(/(a|b){1,900}c/)": "limit on steps",
    "§/((a{100}){100}){100}/": "too large",
    "class A {}\n§A()": "called with 'new'",
    "class A extends §Array {}": "only another of the song's classes",
    "class A { f() { §super.f() } }\nnew A().f()": "extends another",
    "class A { x §= 1 }": "no fields",
    "§super.f()": "inside a class",
    "function§* count() {}": "generators",
    "§throw new Error('oops')": "oops",
    's("bd").§worklet(unknown)': "'worklet' is not supported",
    "§fetch('x')": "no network",
    "s(§mini('bd [' + 'hh'))": "[",
    "await §import('x')": "cannot import",
    "s(`<§${1}>`)": "does not fill in",
    "s(`bd\n  hh §]`)": "]",
    's("bd").fmap(v => v.a.§b)': "cannot read 'b'",
    's("bd").§fast("<1 1 x>")': "'x'",
}

WARNINGS = {
    's("bd §pinao")': "did you mean 'piano'?",
    "s(`bd\n  §gm_flutee`)": "did you mean 'gm_flute'?",
    's("bd").bank("§tr9099")': "did you mean 'tr909'?",
    "n(0).§scale('C:minr')": "did you mean 'minor'?",
    'note("c").§add(12)': "note(",
    'note("c §h")': "not a note",
    '"§c e g"': "plain value",
    's("bd").§midichan(2)': "no effect",
    'kick: s("bd")\n§Snare: s("sd")': "solo",
    '§a: s("bd")\na: s("sd")': "replaced",
    '§s("bd")\ns("sd")': "does not play",
    '$: s("bd")\n§s("sd")': "does not play",
    's("bd")\n  .gain(slider(1) §* 2)': ".mul()",
    '§setcpm("30")\ns("bd")': "plain number",
    'a: s("bd")\n§b: n(irand(8)).s("sine*4")': "no event",
    '// @play §drum\ndrums: s("bd")': "did you mean 'drums'?",
    '// §@cycle 8\ns("bd")': "did you mean '@cycles'?",
    "s(`bd §${1}`)": "does not fill in",
    '§all(x => { x.rev() })\n$: s("bd")': "'return'",
    '§s("bd").always(x => { x.rev() })': "'return'",
    '$: s("bd")\n  §gain(0.5)': "needs a dot in front: .gain",
    's("bd").§rev': "parentheses",
    'note("c").§s(piano)': "is given a function",
    "s('§bd sd')": "double quotes",
    's("bd").§gain("loud")': "needs a number",
    's("bd").§gain(0,5)': "one argument",
    '§chord("Am")': ".voicing()",
    '§setcps(120)\ns("bd")': "setcpm(120 / 4)",
    '§s("bd"),\ns("hh")': "stack(",
}


@pytest.mark.parametrize("marked", MISTAKES)
def test_mistake(marked):
    with pytest.raises(SongError) as caught:
        livebeat.loads(marked.replace("§", "")).events(0, 4)
    assert MISTAKES[marked] in caught.value.message
    assert caught.value.offset == marked.index("§")


@pytest.mark.parametrize("marked", WARNINGS)
def test_warning(marked):
    warnings = check(livebeat.loads(marked.replace("§", "")), 4)
    assert any(WARNINGS[marked] in each.message and each.offset == marked.index("§") for each in warnings), warnings


@pytest.mark.parametrize("code", ['n(0).scale("C:minr")', 'a: chord("Cmaj7").voicing()', "s('bd sd')", 's("bd").fast'])
def test_one_mistake_gives_one_warning(code):
    assert len(check(livebeat.loads(code), 4)) == 1


def test_a_sound_song_has_no_warning():
    code = """samples({thud: 'thud.wav'}, 'kit/')
    setcpm(30)
    drums: s("bd*4, [~ cp]*2").bank("tr909").color("red")
    _spare: s("nonsense")
    $: s("thud")
    lead: n("0 2").scale("A:minor").s("sawtooth").lpf(1800)._scope()
    all(x => x.room(0.2))"""
    assert check(livebeat.loads(code), 8) == []


def test_an_error_shows_its_line_and_survives_pickling():
    with pytest.raises(SongError) as caught:
        livebeat.loads('// one\n\ts("音").nope()')
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error).startswith("<song>:2:9: a pattern has no method 'nope'")
    assert error.excerpt() == ' s("音").nope()\n         ^'


def test_a_songs_text_cannot_command_a_terminal():
    with pytest.raises(SongError) as caught:
        livebeat.loads("throw '\x1b[2J\x9b\u202e'" + " " * 5000)
    shown = str(caught.value) + caught.value.excerpt()
    assert shown.replace("\n", "").isprintable()
    assert len(shown) < 300


FAULTY = 's("hh").fast("<1 1 x>")'


@pytest.mark.parametrize(
    "code",
    [
        f'bd: s("bd")\nhh: {FAULTY}',
        f'bd: s("bd")\nhh: {FAULTY}\nall(x => x.room(1))',
        f'stack(s("bd"), {FAULTY}).room(1)',
        f'bd: s("bd").fmap(v => (Math.random(), v))\nhh: {FAULTY}',
        'bd: s("bd")\nhh: s("<hh hh x>").fmap(v => { while (v.s.length < 2) {} return v })\nall(x => x.room(1))',
    ],
)
def test_a_later_fault_stops_only_its_own_track(code):
    song = livebeat.loads(code)
    assert len(song.events(0, 2)) == 4
    for track in (None, "hh"):
        with pytest.raises(SongError):
            song.events(0, 4, track)
    assert [event.begin for event in song.events(0, 4, "bd")] == [0, 1, 2, 3]
    assert song.tracks == ("bd", "hh")
