import pytest

from livebeat import loads
from livebeat.language import reference
from livebeat.terminal.help import show_help


@pytest.fixture(autouse=True)
def _wide_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cutoff", [".lpf(cutoff:resonance:lpenv)", "cutoff, ctf, lp", "low-pass", 'note("d2*4")']),
        (".scaletranspose()", [".scaleTranspose(steps)", "strans"]),
        ("@cycles", ["The level's length", "// @cycles 32"]),
        ("squiz", ["does not change livebeat's sound"]),
        ("Eb:dorian", ["Eb3 F3 Gb3 Ab3 Bb3 C4 Db4"]),
        ("Am7", ["chord('Am7').voicing()"]),
        ("tr909", ['bank("tr909")']),
        ("sine", ["The sine synth", "Signals"]),
        ("filters", [".hpq("]),
        ("scales", ["minor:pentatonic", "1 b3 4 5 b7"]),
        ("chords", ["guidetones", "Cm7b5"]),
        ("sounds", ["supersaw", "gm_cello", "rolandtr808"]),
        (None, [*reference.topics(), "voicing"]),
    ],
)
def test_help_explains(name, expected, capsys):
    assert show_help(name)
    printed = capsys.readouterr().out
    assert [text for text in expected if text not in printed] == []


@pytest.mark.parametrize("name", ["minor blues", "messiaen's mode #3", "Bb13", "cp", "gm_cello", "tr808"])
def test_the_example_plays(name, capsys):
    show_help(name)
    assert loads(capsys.readouterr().out.partition("example")[2].strip().splitlines()[0]).events(0, 1)


def test_an_unknown_name_gets_the_nearest(capsys):
    assert not show_help("transpoze")
    assert "did you mean 'transpose'?" in capsys.readouterr().err


def test_a_name_stays_text(capsys):
    assert not show_help("[/bold]\x1b[2J")
    assert "[/bold]\N{REPLACEMENT CHARACTER}[2J" in capsys.readouterr().err
