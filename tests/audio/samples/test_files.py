"""What is decoded, and what is refused with one notice and a stand-in."""

import io
import os
from contextlib import suppress

import numpy as np
import pytest
import soundfile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from livebeat.audio.samples import decode, supply
from livebeat.audio.samples.index import SampleIndex, Use
from livebeat.audio.samples.places import Place, SampleError, expand, host_of
from livebeat.language.host import SampleSource
from tests.sample_files import encoded, level_of, pitches, put, tone, wav

KINDS = ("WAV", "FLAC", "OGG", "MP3", "AIFF")
NOISE = np.random.default_rng(0).uniform(-0.5, 0.5, 48_000)


@pytest.fixture
def decoded(tmp_path):
    return lambda contents: decode.decode(Place(put(tmp_path / "x.raw", contents), "x"))


@pytest.fixture
def refusal(tmp_path):
    """The one notice of a song that plays `bd`, once it is clear that the built-in kick stands in."""

    def refusal(call="", folder=tmp_path):
        level = level_of(f'{call}\ns("bd*2 bd:1")', folder)
        assert {cue.voice.buffer.path.parent.name for cue in level.schedule.cues} == {"instruments"}
        assert not level.wants
        (notice,) = level.notices
        return notice

    return refusal


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("rate", "hz"), [(8000, [500]), (44_100, [500, 900])])
def test_each_format_keeps_its_pitch_length_level_and_sides(decoded, kind, rate, hz):
    frames = decoded(encoded(np.stack([tone(each, 1, rate) for each in hz], axis=1), rate, kind))
    assert frames.shape == (len(hz), 48_000)
    assert [pitches(channel[:, None], 1)[0] for channel in frames] == hz
    assert frames.std(axis=1) == pytest.approx(0.5 / 2**0.5, rel=0.06)


@pytest.mark.parametrize("kind", KINDS)
def test_a_long_file_has_no_seams(decoded, monkeypatch, kind):
    monkeypatch.setattr(decode, "_BLOCK_VALUES", 5000)
    contents = encoded(NOISE, kind=kind)
    assert np.abs(decoded(contents)[0] - soundfile.read(io.BytesIO(contents))[0]).max() < 1e-5


def test_what_lies_above_hearing_does_not_fold_down(decoded):
    assert np.abs(decoded(encoded(tone(40_000, 1, 192_000), 192_000))[0, 1000:-1000]).max() < 1e-3


def test_more_channels_go_left_and_right_in_turn(decoded):
    assert decoded(encoded(np.tile([0.1, 0.2, 0.3, 0.4, 0.5], (99, 1))))[:, 0] == pytest.approx([0.3, 0.3], abs=1e-3)


def test_a_wav_that_was_written_to_a_pipe_is_whole(decoded):
    contents = wav(400)
    assert decoded(contents[:4] + b"\xff" * 4 + contents[8:40] + b"\xff" * 4 + contents[44:]).shape == (1, 12_000)


@pytest.mark.parametrize("kind", KINDS)
def test_a_truncated_file(refusal, tmp_path, kind):
    contents = encoded(NOISE, kind=kind)
    put(tmp_path / "samples/bd.wav", contents[: len(contents) * 3 // 4])
    assert refusal() == "'bd': samples/bd.wav is cut short or damaged, so the built-in sound stands in."


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (b"", "is damaged"),
        (b"<html>Sign in</html>", "is not WAV, FLAC, OGG or MP3"),
        (encoded(np.zeros(0)), "is empty"),
        (encoded(np.array([0, np.nan, 0]), subtype="FLOAT"), "NaN"),
        (encoded(np.array([0, 1e30, 0]), subtype="FLOAT"), "beyond full scale"),
        (encoded(np.zeros(601_000), 1000, "FLAC"), "longer than the limit of 10 minutes"),
        (encoded(np.zeros(100), 1), "a rate of 1 Hz"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_sound(refusal, tmp_path, contents, words):
    put(tmp_path / "samples/bd.wav", contents)
    assert words in refusal()


def test_a_huge_file_is_not_read(refusal, tmp_path):
    os.truncate(put(tmp_path / "samples/bd.wav", wav(400)), decode.MOST_FILE_BYTES + 1)
    assert "larger than the limit of 200 MB" in refusal()


def test_a_pipe_is_not_waited_for(refusal, tmp_path):
    os.mkfifo(tmp_path / "pipe.wav")
    assert "there is no file pipe.wav" in refusal("samples({bd: 'pipe.wav'})")


def test_a_songs_samples_have_a_limit_in_all(tmp_path, monkeypatch):
    monkeypatch.setattr(supply, "MOST_SONG_BYTES", 10_000)
    for name in ("bd", "sd"):
        put(tmp_path / f"samples/{name}.wav", wav(400))
    (notice,) = level_of('s("bd sd")', tmp_path).notices
    assert notice.startswith("'sd': this song's samples pass the limit")


@pytest.mark.parametrize(
    "call",
    [
        "samples({bd: '../private/bd.wav'})",
        "samples({bd: '%2e%2e/private/bd.wav'})",
        r"samples({bd: '..\\private\\bd.wav'})",
        "samples({bd: 'bd.wav'}, '../private/')",
        "samples({bd: 'PRIVATE/bd.wav'})",
        "samples({bd: 'file://PRIVATE/bd.wav'})",
        "samples({bd: 'bd.wav', _base: 'file://PRIVATE/'})",
        "samples({bd: 'link.wav'})",
        "samples({bd: 'door/bd.wav'})",
        "samples('../private/strudel.json')",
        "samples('door')",
        "samples('kit/map.json')",
    ],
)
def test_a_map_cannot_leave_its_folder(refusal, tmp_path, call):
    private, song = put(tmp_path / "private/bd.wav", wav(400)).parent, tmp_path / "song"
    put(private / "strudel.json", {"bd": "bd.wav"})
    put(song / "kit/map.json", {"bd": "../../private/bd.wav"})
    (song / "link.wav").symlink_to(private / "bd.wav")
    (song / "door").symlink_to(private)
    notice = refusal(call.replace("PRIVATE", str(private)), song)
    assert ("nor a plain http(s) address" if "file:" in call else "points outside its folder") in notice


@pytest.mark.parametrize(("link", "target"), [("samples", ""), ("samples/bd", ""), ("samples/bd.wav", "bd.wav")])
def test_a_link_in_a_sample_folder_cannot_leave_it(refusal, tmp_path, link, target):
    private, link = put(tmp_path / "private/bd.wav", wav(400)).parent, tmp_path / "song" / link
    link.parent.mkdir(parents=True)
    link.symlink_to(private / target)
    assert "points outside its folder" in refusal(folder=tmp_path / "song")


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (b'{\n"bd": }', "is not JSON (line 2, column 7)"),
        (b"[" * 100_000, "is not JSON"),
        (["bd.wav"], "is not an object"),
        ({"bd": [1, None]}, "lists no sound file"),
    ],
    ids=range(4),
)
def test_a_damaged_map(refusal, tmp_path, contents, words):
    put(tmp_path / "samples/strudel.json", contents)
    assert words in refusal()


def test_a_sample_that_a_synth_hides_is_told_of(tmp_path):
    put(tmp_path / "samples/crackle.wav", wav(400))
    assert "'crackle' is a synth" in level_of('s("crackle")', tmp_path).notices[0]


@pytest.mark.parametrize(
    ("short", "path"),
    [("me", "me/samples/main"), ("me/kit", "me/kit/main"), ("me/kit/dev/", "me/kit/dev"), ("a/b/c/d/e", "a/b/c/d/e")],
)
def test_github_shorthand(short, path):
    assert expand(f"github:{short}") == f"https://raw.githubusercontent.com/{path}/"


@pytest.mark.parametrize("url", ["http://a.test@b.test/", "http://a.test\\@b.test/", "http://а.test/", "ftp://a.test/"])
def test_an_address_whose_host_could_be_misread_is_refused(url):
    with pytest.raises(SampleError):
        host_of(url)


PIECES = st.sampled_from([*"/\\.%[]:@#?a\0\ud800", "..", "%2e", "http://", "github:", "a" * 300, "//"])
TEXTS = st.lists(PIECES, max_size=6).map("".join)
FILES = st.recursive(TEXTS | st.none(), lambda inner: st.lists(inner) | st.dictionaries(st.just("c3") | TEXTS, inner))


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.dictionaries(st.sampled_from(["a", "_base"]), TEXTS | FILES, min_size=1) | TEXTS, st.none() | TEXTS)
def test_whatever_a_map_says_its_file_is_in_the_folder_or_at_a_shown_host(tmp_path, names, base):
    index = SampleIndex(tmp_path, [SampleSource(names, base, 0)])
    with suppress(SampleError):
        if found := index.find(Use("a", 0, 36)):
            place = found[0]
            assert place.url.split("/")[2].startswith(place.host) if place.url else place.path.is_relative_to(tmp_path)
