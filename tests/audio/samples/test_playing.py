"""From a song's text and its files to what is heard."""

import os

import numpy as np
import pytest

from livebeat import folders
from tests.sample_files import encoded, heard, level_of, pitches, put, tone, wav

STEPS = [400, 600, 1000, 1400]


@pytest.fixture
def play(tmp_path):
    def play(code, count=1, cycles=1):
        level = level_of(code, tmp_path, cycles)
        assert level.notices == ()
        return pitches(heard(level), count, cycles)

    return play


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('s("steps")', STEPS),
        ('s("steps").speed(2)', [800, 1200, 2000, 2800, 0, 0, 0, 0]),
        ('s("steps").speed(-1)', STEPS[::-1]),
        ('s("steps").note(24)', [200, 200, 300, 300]),
        ('s("steps").begin(0.5)', [1000, 1400, 0, 0]),
        ('s("steps").end(0.5)', [400, 600, 0, 0]),
        ('s("steps").begin(0.25).end(0.5)', [600, 0, 0, 0]),
        ('s("steps").loop(1).loopBegin(0.25).loopEnd(0.5)', [400, 600, 600, 600]),
        ('s("steps").speed(2).loop(1)', [800, 1200, 2000, 2800] * 2),
        ('s("steps").chop(4).rev()', STEPS[::-1]),
        ('s("steps").slice(4, "2 0 3 3")', [1000, 400, 1400, 1400]),
        ('s("steps*2").fit()', [800, 1200, 2000, 2800] * 2),
        ('s("steps").loopAt(2)', [200, 200, 300, 300]),
        ('s("steps").loopAt(2).chop(8)', [200, 200, 300, 300]),
        ('s("steps").scrub("0.75 0.25 0.5 0")', [1400, 600, 1000, 400]),
        ('s("steps").clip(0.5)', [400, 600, 0, 0]),
    ],
)
def test_controls_choose_the_part_and_the_speed(play, tmp_path, code, expected):
    steps = np.concatenate([tone(hz, rate=44_100) for hz in STEPS])
    put(tmp_path / "samples/steps.wav", encoded(steps, 44_100))
    assert play(code, len(expected)) == expected


def test_a_sample_is_played_frame_for_frame_at_the_default_gain(tmp_path):
    frames = np.stack([tone(500), tone(700)], axis=1)
    put(tmp_path / "samples/pair.wav", encoded(frames, subtype="FLOAT"))
    assert heard(level_of('s("~ pair")', tmp_path))[24_200:35_000] == pytest.approx(0.8 * frames[200:11_000], abs=1e-3)


def test_n_picks_a_folders_files_in_order_and_wraps(play, tmp_path):
    for name, hz in {"b.WAV": 600, "A.wav": 400, "c.wav": 1000, "._a.wav": 50, "notes.txt": 50}.items():
        put(tmp_path / "samples/Kit" / name, wav(hz))
    assert play('s("kit:0 kit:1 KIT:5 kit:-2")', 4) == [400, 600, 1000, 600]


def test_a_pitched_map_is_played_from_its_nearest_key(play, tmp_path):
    for name, hz in {"low": 200, "high#": 1000, "other one": 1500}.items():
        put(tmp_path / f"keys/{name}.wav", wav(hz))
    keys = "samples({keys: {c3: 'low.wav', Cs6: ['high#.wav', 'other%20one.wav']}}, 'keys/')\n"
    assert play(keys + 'note("c3 c4 c#5 c#6").s("keys").n("0 0 0 1").clip(1)', 4) == [200, 400, 500, 1500]


def test_a_wavetable_is_looped_at_the_notes_pitch(play, tmp_path):
    put(tmp_path / "samples/wt_own.wav", encoded(np.linspace(-1, 1, 600), 44_100))
    assert play('note("a2 a4 a7 ~").s("wt_own")', 4) == [110, 440, 3520, 0]


def test_the_nearest_source_of_a_name_has_the_last_word(play, tmp_path):
    put(folders.samples() / "bd.wav", wav(400))
    assert play('s("bd*4")') == [400]
    put(tmp_path / "samples/bd/one.wav", wav(600))
    assert play('s("bd*4")') == [600]
    put(tmp_path / "samples/strudel.json", {"_base": "raw/", "bd": "x.wav"})
    put(tmp_path / "samples/raw/x.wav", wav(1000))
    assert play('s("bd*4")') == [1000]
    put(tmp_path / "own.wav", wav(1400))
    assert play("samples({bd: 'absent.wav'}); samples({bd: 'own.wav'})\n" + 's("bd*4")') == [1400]


@pytest.mark.parametrize(
    ("call", "hz"),
    [
        ("samples('kit/map.json')", 400),
        ("samples('kit/map.json', 'second/')", 600),
        ("samples('kit')", 400),
        ("samples({_base: 'second/', thud: ['/thud.wav']})", 600),
        (r"samples({thud: 'kit\\thud.wav'})", 400),
    ],
)
def test_ways_to_name_a_file_beside_the_song(play, tmp_path, call, hz):
    put(tmp_path / "kit/map.json", b'\xef\xbb\xbf{"thud": "thud.wav"}')
    put(tmp_path / "kit/thud.wav", wav(400))
    put(tmp_path / "second/thud.wav", wav(600))
    assert play(f'{call}\ns("thud*4")') == [hz]


def test_a_copied_pack_plays_its_own_files_and_wants_only_the_others(tmp_path, site):
    put(tmp_path / "samples/strudel.json", {"_base": f"{site.url}/", "thud": ["a/1.wav", "a/2.wav"]})
    put(tmp_path / "samples/a/1.wav", wav(400))
    level = level_of('s("thud thud:1")', tmp_path)
    assert pitches(heard(level), 4)[0] == 400
    assert [place.url for place in level.wants.places] == [f"{site.url}/a/2.wav"]


def test_banks_and_their_short_names(play, tmp_path):
    put(tmp_path / "samples/RolandTR909_bd.wav", wav(400))
    put(tmp_path / "samples/mine_bd.wav", wav(600))
    assert play('s("bd*4").bank("RolandTR909 tr909 Mine mine")', 4) == [400, 400, 600, 600]


def test_a_song_with_no_file_looks_in_the_users_folder():
    put(folders.samples() / "deep/er/x.wav", wav(400))
    assert pitches(heard(level_of("samples({thud: 'deep/er/x.wav'})\n" + 's("thud*4")', None)), 1) == [400]


def test_a_file_is_decoded_once_and_again_when_it_changes(play, tmp_path, monkeypatch):
    put(tmp_path / "samples/thud.wav", wav(400))
    assert play('s("thud*4")') == [400]
    with monkeypatch.context() as patch:
        patch.delattr("livebeat.audio.samples.decode.decode")
        assert play('s("thud*4")') == [400]
    put(tmp_path / "samples/thud.wav", wav(600))
    assert play('s("thud*4")') == [600]


def test_charts_do_not_depend_on_samples(tmp_path):
    code = 's("thud*2 bd sd, hh*4")'
    before = level_of(code, tmp_path, 4)
    for name in ("thud", "bd"):
        put(tmp_path / f"samples/{name}.wav", encoded(tone(400, 2)))
    after = level_of(code, tmp_path, 4)
    assert (len(before.notices), after.notices) == (1, ())
    assert after.charts == before.charts


@pytest.mark.parametrize("changed", ["samples/thud/1.wav", "samples/thud/0.wav", "samples/sd.wav", "strudel.json"])
def test_a_level_knows_when_its_samples_have_changed(tmp_path, changed):
    put(tmp_path / "samples/thud/1.wav", wav(400))
    for path in tmp_path.rglob("*"):
        os.utime(path, (1000, 1000))  # the clock of a disk is coarse
    level = level_of('s("thud sd")', tmp_path)
    put(tmp_path / "render.wav", b"")
    assert not level.stamps.are_stale
    put(tmp_path / changed, wav(600))
    assert level.stamps.are_stale
