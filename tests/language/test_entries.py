import pytest

import livebeat
from livebeat.language.entries import Entries, is_unfinished
from livebeat.language.source import Source


def entered(*entries, text=""):
    song = Entries(text)
    for entry in entries:
        song = song.enter(Source(entry))
    return song.text


def heard(*entries, text=""):
    events = livebeat.loads(entered(*entries, text=text)).events(0, 1)
    return " ".join(sorted(f"{event.track}={event.value['s']}" for event in events))


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (['a: s("bd")', 'b: s("hh")', 'a: s("sd")'], "a=sd b=hh"),
        (['$: s("bd")', '$: s("hh")'], "$1=bd $2=hh"),
        (['s("bd")', 'a: s("hh")', 's("sd")'], "a=hh live=sd"),
        (['a: s("bd")', 'b: s("hh")', 'a: s("sd"); // snare', ".fast(2)", '.s("cp")'], "a=cp a=cp b=hh"),
        (['a: s("bd")', '_a: s("bd")'], ""),
        (['a: s("bd")', '$: s("oh")', "hush()", 'b: s("hh")'], "b=hh"),
        (['s("bd").d1', 's("hh").p("x")', 's("cp")', 's("sd").d1'], "d1=sd live=cp x=hh"),
        (['s("bd") // kick', '.p("x")', 's("cp")', 'x: s("sd")'], "live=cp x=sd"),
        (['s("bd").p("x")', 's("hh")', ".d2", "hush"], ""),
        (['const drum = "bd"', "a: s(drum)", 'const drum = "sd"'], "a=sd"),
        (['let x = s("bd")', "x", "x = x.fast(2)"], "live=bd live=bd"),
        (['let x = "bd"', "let y = s(x)", "a: y", 'let z = "cp"', "let x = z"], "a=cp"),
        (["function two(p) { return p.fast(2) }", 'two(s("bd"))'], "live=bd live=bd"),
        (["let n = 1", "if (n) { n = 2 }", "[1].map(x => s('bd').fast(n))[0]"], "live=bd live=bd"),
        (['s("bd")', "all(fast(3))", "all(fast(2))", "setcps(1)"], "live=bd live=bd"),
        (['a: s("bd"); b: s("sd") /* two\nlines */', ".fast(2)"], "a=bd b=sd b=sd"),
    ],
)
def test_what_is_heard(entries, expected):
    assert heard(*entries) == expected


def test_the_result_reads_like_a_song_and_keeps_a_loaded_ones_comments():
    loaded = '// @title Mine\nsetcpm(30)\n\n// the beat\ndrums: s("bd") // plain\n'
    assert entered("setcps(1)", 'drums: s("sd")', ".room(0.2)", "const k = 2", text=loaded) == (
        '// @title Mine\nsetcps(1)\nconst k = 2\n\n// the beat\ndrums: s("sd")\n  .room(0.2)\n'
    )


def test_comments_stay_where_they_were_entered():
    lines = ["// @title Mine", "setcpm(30)", "// the beat", 'a: s("bd")', "// the top", 'b: s("hh")', "// the end"]
    assert entered(*lines).splitlines() == lines


def test_a_loaded_song_without_labels_plays_on_beside_a_new_track():
    assert heard('a: s("hh")', text='setcps(1)\nstack(s("bd"), s("sd"))') == "a=hh live=bd live=sd"


def test_a_mistake_has_its_place_in_the_entry():
    with pytest.raises(livebeat.SongError) as caught:
        entered('s("bd"))', text='\n\na: s("hh")')
    assert (caught.value.line, caught.value.column) == (1, 8)


@pytest.mark.parametrize(
    "text", ["stack(", 'stack(s("bd"), // )', "s(`bd\nsd", "a:", "x =>", "/* a\n", 's("bd \\\n', "1 +"]
)
def test_unfinished(text):
    assert is_unfinished(text)


@pytest.mark.parametrize("text", ['s("bd(3")', 's("bd', "s(`a\nb`)", 's("bd") // (', ")", "/* ( */", "n++", "s('`')"])
def test_finished(text):
    assert not is_unfinished(text)
