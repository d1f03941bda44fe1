import base64
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import soundfile

GAME_JAM = (
    '$: s("triangle*7").gain(0.4).decay(0.2).n(irand(18)).struct("x x*2 <x# x> <x x*2> x*3")'
    ".scale('B minor').room(.6).roomsize(12).pan(rand)"
)


@pytest.fixture
def livebeat(tmp_path):
    def run(*arguments, song=None, status=0):
        if song is not None:
            (tmp_path / "song.strudel").write_text(song, "utf-8")
        command = [sys.executable, "-m", "livebeat", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done.stdout + (done.stderr if status else "")

    return run


def test_events_as_json(livebeat):
    printed = livebeat("events", "song.strudel", "--cycles", "1", "--json", song='s("bd:1 ~ hh").gain(0.5)')
    assert json.loads(printed) == {
        "cps": 0.5,
        "events": [
            {"begin": "0", "end": "1/3", "value": {"gain": 0.5, "n": 1, "s": "bd"}},
            {"begin": "2/3", "end": "1", "value": {"gain": 0.5, "s": "hh"}},
        ],
    }


def test_ten_minutes_of_clicks_and_their_notes_are_where_arithmetic_puts_them(livebeat, tmp_path):
    song = 'setcps(0.5731)\ns("square*3").note(81).decay(0.01).sustain(0).clip(0.05)'
    expected = [round(n / 3 / 0.5731 * 48000) for n in range(3 * 344)]
    chart = json.loads(
        livebeat("chart", "song.strudel", "--cycles", "344", "--difficulty", "expert", "--json", song=song)
    )
    assert sorted({note["sample"] for note in chart["notes"]}) == expected
    livebeat("render", "song.strudel", "--cycles", "344", "-o", "clicks.wav")
    sounding = np.flatnonzero(soundfile.read(tmp_path / "clicks.wav", dtype="float32")[0][:, 0])
    onsets = sounding[np.diff(sounding, prepend=-48000) > 4800]
    assert set(onsets - expected) <= {0, 1}  # the attack's first sample is 0


def test_the_game_jam_song_renders_and_charts(livebeat, tmp_path):
    livebeat("render", "song.strudel", "--cycles", "2", "-o", "jam.wav", song=GAME_JAM)
    assert soundfile.info(tmp_path / "jam.wav").subtype == "FLOAT"
    frames, rate = soundfile.read(tmp_path / "jam.wav")
    assert (rate, frames.shape[1], len(frames) > 5 * rate, 0.05 < np.abs(frames).max() <= 1) == (48000, 2, True, True)
    chart = json.loads(livebeat("chart", "song.strudel", "--json"))
    assert (chart["sample_rate"], {note["lane"] for note in chart["notes"]}) == (48000, {0, 1, 2, 3})


def test_check_goes_through_every_song_and_points_at_the_mistake(livebeat, tmp_path):
    (tmp_path / "good.js").write_text('s("bd")')
    lines = livebeat("check", "song.strudel", "good.js", song='\ns("bd").fsat(2)', status=1).splitlines()
    assert lines[0].startswith("song.strudel:2:9: ")
    assert "did you mean 'fast'" in lines[0]
    assert lines[1:] == ['    s("bd").fsat(2)', "            ^", "good.js: ok"]


def test_a_warning_is_no_failure(livebeat):
    assert livebeat("check", "song.strudel", song='n("0").scale("C:minro")').startswith("song.strudel:1:")


def test_songs_lists_the_built_in_ones_by_names_that_other_commands_take(livebeat):
    songs = json.loads(livebeat("songs", "--json"))
    assert all(song.keys() >= {"name", "title", "path", "seconds"} for song in songs)
    assert json.loads(livebeat("events", songs[0]["name"], "--json"))["events"]


def test_help_explains_a_command_unless_the_language_has_that_word(livebeat):
    assert "--difficulty" in livebeat("help", "play")
    assert "example" in livebeat("help", "samples")


def test_an_export_charts_the_chosen_track(livebeat, tmp_path):
    def keys(track):
        livebeat("export", "song", "--cycles", "1", "--track", track, "-o", "a.osz", song='a: s("bd")\nb: s("sd*2")')
        with zipfile.ZipFile(tmp_path / "a.osz") as archive:
            chart = archive.read(next(name for name in archive.namelist() if name.endswith(".osu"))).decode()
        return len(chart.partition("[HitObjects]")[2].split())

    assert (keys("a"), keys("b")) == (1, 2)


def test_a_song_with_no_title_and_no_file_is_untitled(livebeat):
    link = "https://strudel.cc/#" + base64.b64encode(b's("bd")').decode()
    assert livebeat("chart", link, "--cycles", "1").startswith("Untitled: ")


PRINT_THE_SETUP = """
from livebeat import cli
from livebeat.ui import launch

def print_and_leave(app, setup, _):
    print(setup.part.speed, setup.counts, *setup.level.tracks)
    raise KeyboardInterrupt

launch.PlayScene = print_and_leave
cli.main()
"""


@pytest.mark.parametrize(("mode", "is_scored"), [("lanes", False), ("stars", True)])
def test_play_takes_a_speed_and_a_track_as_the_game_does(mode, is_scored, monkeypatch, no_device):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    arguments = f"play first-steps --cycles 4 --mode {mode} --speed 125 --track bass".split()
    done = subprocess.run([sys.executable, "-c", PRINT_THE_SETUP, *arguments], capture_output=True, text=True)
    assert done.stdout == f"1.25 {is_scored} bass\n"


def test_a_level_that_is_left_fails_for_want_of_its_report(monkeypatch, no_device, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    program = "from livebeat import cli; from livebeat.ui.play import PlayScene as P; "
    program += "P.update = lambda scene, now: scene.app.quit(); cli.main()"
    arguments = "play", "first-steps", "--cycles", "4", "--report", tmp_path / "report.json"
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True)
    assert (done.returncode, "left before its end" in done.stderr, list(tmp_path.glob("*.json"))) == (1, True, [])


def test_nothing_is_imported_before_ctrl_c_is_taken_quietly(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    program = "import sys; had = set(sys.modules); import livebeat.__main__; print(*sorted(set(sys.modules) - had))"
    assert subprocess.check_output([sys.executable, "-S", "-c", program]).split() == [b"livebeat", b"livebeat.__main__"]


def test_a_songs_text_sends_no_escape_to_the_terminal(livebeat, home):
    song = "// @title a\x1b[2Jb\ns('\x1b[31m').gain('\x1b]0;x\x07')"
    (home / "data" / "songs").mkdir(parents=True)
    (home / "data" / "songs" / "odd.strudel").write_text(song)
    for command in (["songs"], ["check", "odd"], ["events", "odd"], ["chart", "odd", "--cycles", "1"]):
        assert "\x1b" not in livebeat(*command)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("events missing.strudel", 1, "missing.strudel: there is no such file"),
        ("jam --terminal nowhere/new.strudel", 1, "no such file"),
        ("jam --terminal mine", 1, "call it mine.strudel"),
        ("new song", 1, "song.strudel is already there"),
        ("new .strudel", 2, "needs a name"),
        ("play song.strudel --speed 0.75", 2, "from 50% to 150%"),
        ("play song.strudel --speed 75 --mode crowd", 2, "crowd has no such choice"),
        ("play song.strudel --track bass", 1, "no track 'bass'"),
        ("play song --report song.strudel", 2, "over the song"),
        ("events song.strudel --cycles 1e9", 1, "at most"),
        ("render song.strudel --cycles 1 -o nowhere/out.wav", 1, "nowhere/out.wav"),
        ("chart song.strudel --track bass", 1, "no track 'bass'"),
        ("render song.strudel -o out.xyz", 2, ".wav, .flac, .ogg or .mp3"),
        ("chart song.strudel --lanes 8", 2, "--lanes"),
        ("chart song.strudel --cycles nan", 2, "above 0"),
    ],
)
def test_mistakes(livebeat, arguments, status, message):
    assert message in livebeat(*arguments.split(), song='s("bd")', status=status)


def test_a_file_alone_is_taken_as_a_song_to_play(livebeat):
    assert "no such file or song" in livebeat("missing.strudel", "--mode", "deck", status=1)
    assert "No such command" in livebeat("plya", status=2)


def test_a_silent_song_is_not_exported_and_its_render_says_so(livebeat, tmp_path):
    assert "makes no sound" in livebeat("export", "song", "-o", "a.osz", song='_drums: s("bd")', status=1)
    assert not (tmp_path / "a.osz").exists()
    command = [sys.executable, "-m", "livebeat", "render", "song", "--cycles", "1", "-o", "a.wav"]
    assert "only silence" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
