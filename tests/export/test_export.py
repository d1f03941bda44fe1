import zipfile
from dataclasses import replace
from itertools import accumulate, pairwise

import mido
import pygame
import pytest
import rosu_pp_py as rosu
import simfile
from hypothesis import given, settings
from simfile.notes import NoteData
from simfile.notes.timed import time_notes
from simfile.timing import TimingData

from livebeat.chart.generate import make_charts
from livebeat.drafts import drafted
from livebeat.errors import UserError
from livebeat.export.files import export
from livebeat.folders import PATTERNS
from livebeat.ui import theme
from livebeat.ui.chart_picture import draw_chart
from tests.chart.rules import RATE
from tests.chart.songs import BAND, random_schedule, recipes, scheduled

AWKWARD = '#../a "b"/c\\; d:e // f\r\n[HitObjects]\n#BPMS:0=1; 夜のバス \x1b[31m\u2028\\'
AS_TEXT = '#../a "b"/c\\; d:e // f  [HitObjects] #BPMS:0=1; 夜のバス \ufffd[31m \\'


def write_audio(path):
    assert path.suffix == ".ogg"
    path.write_bytes(b"audio")


def exported(schedule, path, lanes=4):
    charts = make_charts(schedule, lanes)
    export(schedule, charts, path, write_audio)
    return charts


def beatmaps(path):
    with zipfile.ZipFile(path) as archive:
        assert archive.read("audio.ogg") == b"audio"
        return [archive.read(name).decode() for name in archive.namelist() if name.endswith(".osu")]


def section(beatmap, name):
    return [line.split(",") for line in beatmap.split(f"\r\n[{name}]\r\n")[1].split("\r\n\r\n")[0].split()]


@pytest.mark.parametrize("lanes", [1, 4, 7])
def test_osu_reads_the_same_notes(tmp_path, lanes):
    charts = exported(scheduled(BAND), tmp_path / "song.osz", lanes)
    for chart, text in zip(charts.values(), beatmaps(tmp_path / "song.osz"), strict=True):
        beatmap = rosu.Beatmap(content=text)
        holds = sum(note.end_sample is not None for note in chart.notes)
        assert (beatmap.mode, beatmap.cs, beatmap.bpm) == (rosu.GameMode.Mania, lanes, pytest.approx(124))
        assert (beatmap.n_objects, beatmap.n_holds) == (len(chart.notes), holds)
        for note, (x, _, ms, _, _, extras) in zip(chart.notes, section(text, "HitObjects"), strict=True):
            assert int(x) * lanes // 512 == note.lane
            assert int(ms) == pytest.approx(note.sample / 48, abs=0.5)
            assert int(extras.split(":")[0]) == pytest.approx((note.end_sample or 0) / 48, abs=0.5)
    assert [path.name for path in tmp_path.iterdir()] == ["song.osz"]


@pytest.mark.parametrize("name", ["a band", "slow-tide"])
def test_osu_stars_rise_with_ours_and_are_close(tmp_path, name):
    schedule = scheduled(BAND, 32) if name == "a band" else scheduled((PATTERNS / f"{name}.strudel").read_text(), None)
    charts = exported(schedule, tmp_path / "song.osz")
    stars = [rosu.Difficulty().calculate(rosu.Beatmap(content=text)).stars for text in beatmaps(tmp_path / "song.osz")]
    assert all(easier < harder for easier, harder in pairwise(stars))
    assert [chart.rating for chart in charts.values()] == pytest.approx(stars, abs=0.3)


def test_osu_has_the_tempo_changes(tmp_path):
    exported(scheduled('// @beats 4\ns("bd*4").cps("<0.5 0.625>")', 2), tmp_path / "song.osz")
    points = section(beatmaps(tmp_path / "song.osz")[0], "TimingPoints")
    assert [(float(ms), float(beat_ms)) for ms, beat_ms, *_ in points[:2]] == [(0, 500), (2000, 400)]


@settings(max_examples=12)
@given(recipe=recipes)
def test_stepmania_reads_the_same_notes_at_the_same_times(tmp_path_factory, recipe):
    schedule = random_schedule(**recipe, bars=6)
    path = tmp_path_factory.mktemp("steps") / "song.ssc"
    charts = exported(schedule, path)
    song = simfile.open(str(path))
    assert [steps.difficulty for steps in song.charts] == ["Easy", "Medium", "Hard", "Challenge"]
    for chart, steps in zip(charts.values(), song.charts, strict=True):
        read = sorted(
            (each.note.column, each.time, str(each.note))
            for each in time_notes(NoteData(steps), TimingData(song, steps))
        )
        ours = [(note.lane, note.sample / RATE, "2" if note.end_sample else "1") for note in chart.notes]
        ours += [(note.lane, note.end_sample / RATE, "3") for note in chart.notes if note.end_sample]
        assert read == [(lane, pytest.approx(time, abs=0.001), kind) for lane, time, kind in sorted(ours)]


@pytest.mark.parametrize(("beats", "sounds", "bpm"), [("4", 7, 60), ("1", 16, 15), ("1", 7, 60), ("1/16", 32, 30)])
def test_stepmanias_ticks_hold_a_slow_song(tmp_path, beats, sounds, bpm):
    charts = exported(scheduled(f'// @beats {beats}\nsetcps(0.25)\ns("bd*{sounds}")', 4), tmp_path / "song.ssc")
    song = simfile.open(str(tmp_path / "song.ssc"))
    assert float(song.bpms.removeprefix("0.000000=")) == bpm
    played = [round(note.beat * 48) / 48 * 60 / bpm for note in NoteData(song.charts[-1])]
    assert played == [pytest.approx(note.sample / RATE, abs=0.012) for note in charts["expert"].notes]


@pytest.mark.parametrize(
    ("lanes", "kind"), [(3, "dance-threepanel"), (5, "pump-single"), (6, "dance-solo"), (7, "kb7-single")]
)
def test_stepmania_has_a_game_for_the_lanes(tmp_path, lanes, kind):
    exported(scheduled(BAND, 2), tmp_path / "song.ssc", lanes)
    steps = simfile.open(str(tmp_path / "song.ssc")).charts[0]
    assert (steps.stepstype, NoteData(steps).columns) == (kind, lanes)


def test_stepmania_audio_replaces_only_its_own(tmp_path):
    (tmp_path / "song.ogg").write_bytes(b"mine")
    for _ in range(2):
        exported(scheduled(BAND, 2), tmp_path / "song.ssc")
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.ogg")} == {
        "song.ogg": b"mine",
        "song 2.ogg": b"audio",
    }
    assert simfile.open(str(tmp_path / "song.ssc")).music == "song 2.ogg"


def test_midi_has_tracks_drums_and_programs(tmp_path):
    text = (
        'drums: s("bd hh sd hh")\nwind: note("c4 [e4,e4]").s("gm_flute").clip(3)\nlow: note("c2").s("gm_acoustic_bass")'
    )
    exported(scheduled(text, 2), tmp_path / "song.mid")
    tracks = {track.name: track for track in mido.MidiFile(tmp_path / "song.mid").tracks[1:]}

    def fields(track, kind, *names):
        return [tuple(getattr(message, name) for name in names) for message in tracks[track] if message.type == kind]

    assert list(tracks) == ["drums", "wind", "low"]
    assert fields("drums", "note_on", "channel", "note") == [(9, 36), (9, 42), (9, 38), (9, 42)] * 2
    assert fields("wind", "program_change", "channel", "program") == [(0, 73)]
    assert fields("low", "program_change", "channel", "program") == [(1, 32)]
    for key in (60, 64):
        assert [each.type for each in tracks["wind"] if getattr(each, "note", 0) == key] == ["note_on", "note_off"] * 2


@settings(max_examples=12)
@given(recipe=recipes)
def test_midi_keeps_the_times(tmp_path_factory, recipe):
    schedule = random_schedule(**recipe, bars=6)
    path = tmp_path_factory.mktemp("midi") / "song.mid"
    export(schedule, {}, path, write_audio)
    messages = list(mido.MidiFile(path))
    times = accumulate(message.time for message in messages)
    struck = {time for time, message in zip(times, messages, strict=True) if message.type == "note_on"}
    onsets = {cue.sample / RATE for cue in schedule.cues}
    for these, those in ((struck, onsets), (onsets, struck)):
        assert all(min(abs(time - other) for other in those) < 0.001 for time in these)


def test_awkward_names_stay_text(tmp_path):
    plain = scheduled(BAND, 2)
    cues = [cue._replace(track=AWKWARD) for cue in plain.cues]
    schedule = replace(plain, title=AWKWARD, by=AWKWARD, tracks=(AWKWARD,), cues=cues)
    for name in ("a; #b.osz", "a; #b.ssc", "a; #b.mid"):
        charts = exported(schedule, tmp_path / name)
    draw_chart(schedule, charts, tmp_path / "a; #b.png")

    with zipfile.ZipFile(tmp_path / "a; #b.osz") as archive:
        assert not set("".join(archive.namelist())) & set('<>:"/\\|?*\n\r\x1b')
    text = beatmaps(tmp_path / "a; #b.osz")[0]
    assert f"TitleUnicode:{AS_TEXT}" in text.splitlines()
    assert rosu.Beatmap(content=text).n_objects == len(charts["easy"].notes)
    song = simfile.open(str(tmp_path / "a; #b.ssc"))
    assert (song.title, song.artist, song.bpms) == (AS_TEXT, AS_TEXT, "0.000000=124.000000000")
    assert (tmp_path / song.music).read_bytes() == b"audio"
    assert [track.name for track in mido.MidiFile(tmp_path / "a; #b.mid", charset="utf-8").tracks] == [AS_TEXT] * 2


@pytest.mark.parametrize(("name", "named"), [("song.osz", "song.osz"), ("song.ssc", "song.ogg")])
def test_a_failed_export_leaves_the_folder_as_it_was(tmp_path, name, named):
    def fill_the_disk(path):
        with drafted(path) as draft:
            draft.write_bytes(b"half")
            raise OSError(28, "No space left on device")

    (tmp_path / name).write_text("earlier")
    schedule = scheduled(BAND, 2)
    with pytest.raises(OSError, match=f"No space left.*{named}"):
        export(schedule, make_charts(schedule), tmp_path / name, fill_the_disk)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "earlier"}


@pytest.mark.parametrize(
    ("name", "text", "cycles", "lanes", "message"),
    [
        ("song.ssc", BAND, 2, 2, "choose 3 to 7"),
        ("song.mid", '// @beats 1/16\ns("bd")', 2, 4, "cannot hold a tempo of 1.875"),
        ("song.mid", '// @beats 256\nsetcps(8)\ns("bd/400")', 400, 4, "at most 100,000 beats"),
        ("song.ssc", '// @beats 256\nsetcps(8)\ns("bd/400")', 400, 4, "at most 100,000 beats"),
    ],
)
def test_what_a_format_cannot_hold_is_explained(tmp_path, name, text, cycles, lanes, message):
    with pytest.raises(UserError, match=message):
        exported(scheduled(text, cycles), tmp_path / name, lanes)
    assert list(tmp_path.iterdir()) == []


def test_a_silent_song_exports(tmp_path):
    for name in ("song.osz", "song.ssc", "song.mid"):
        charts = exported(scheduled('s("~")'), tmp_path / name)
    draw_chart(scheduled('s("~")'), charts, tmp_path / "song.png")
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".mid", ".ogg", ".osz", ".png", ".ssc"]


def test_the_picture_shows_more_of_a_harder_chart(tmp_path):
    schedule = scheduled('s("bd*4, hh*16")', 8)

    def lit_pixels(chart):
        draw_chart(schedule, {chart.difficulty: chart}, tmp_path / "chart.png")
        return pygame.mask.from_threshold(pygame.image.load(tmp_path / "chart.png"), theme.ACCENT, (2, 2, 2)).count()

    charts = make_charts(schedule)
    assert lit_pixels(charts["expert"]) > 3 * lit_pixels(charts["easy"]) > 0
