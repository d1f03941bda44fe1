import threading

import pytest

from livebeat.audio.samples import decode, fetch, places
from livebeat.language.source import Source
from livebeat.stage.downloads import Download, survey
from tests.sample_files import heard, level_of, pitches, redirect, wav
from tests.waiting import wait_until


def download(wants, *sites, **options):
    return Download(wants, [site.host for site in sites], **options).done.result(60)


def song(site, pattern="thud*4"):
    return f"samples('{site.url}/kit/strudel.json')\ns(\"{pattern}\")"


def inline(site, count=1):
    files = [f"{number}.wav" for number in range(count)]
    return f"samples({{thud: {files}}}, '{site.url}/')\nn(run({count})).s('thud')"


def test_only_what_the_level_plays_is_fetched_and_then_it_works_offline(site):
    site.pages = {
        "/kit/strudel.json": {"thud": ["a b#.wav", "2.wav"], "unused": "3.wav"},
        "/kit/a%20b%23.wav": wav(400),
    }
    level = level_of(song(site), None)
    assert (level.wants.hosts, site.asked) == ((site.host,), [])
    assert level.notices[0].startswith("'thud' is not downloaded, so ")
    running = Download(level.wants, level.wants.hosts)
    assert running.done.result(60) == ((), ())
    assert site.asked == ["/kit/strudel.json", "/kit/a%20b%23.wav"]
    assert str(running.progress) == "2 of 2 files, 0 MB"
    assert level.stamps.are_stale
    site.close()
    level = level_of(song(site), None)
    assert (bool(level.wants), level.notices, pitches(heard(level), 1)) == (False, (), [400])


def test_github_as_a_map_and_as_a_base(site, monkeypatch):
    monkeypatch.setattr(places, "GITHUB", site.url)
    site.pages = {"/me/kit/main/strudel.json": {"a": "/a.wav"}, "/me/kit/main/a.wav": wav(400)}
    site.pages["/me/kit/old/b.wav"] = wav(600)
    source = Source("samples('github:me/kit'); samples({b: 'b.wav'}, 'github:me/kit/old')\ns(\"a b\")")
    assert download(survey(source).wants, site) == ((), ())
    assert sorted(site.asked) == sorted(site.pages)


def test_a_song_of_synths_wants_no_map(site):
    assert not survey(Source(song(site, "sawtooth"))).wants


@pytest.mark.parametrize("way", ["base", "file", "redirect"])
def test_a_host_that_was_not_shown_needs_its_own_agreement(site, other_site, way):
    there = f"{other_site.url}/x.wav"
    maps = {"base": {"_base": f"{other_site.url}/", "thud": "x.wav"}, "file": {"thud": there}}
    site.pages = {"/kit/strudel.json": maps.get(way, {"thud": "x.wav"}), "/kit/x.wav": redirect(there)}
    other_site.pages = {"/x.wav": wav(400)}
    wants = survey(Source(song(site))).wants
    assert (download(wants, site), other_site.asked) == (((), (other_site.host,)), [])
    assert other_site.host not in survey(Source(song(site))).wants.named_hosts
    assert download(wants, site, other_site) == ((), ())
    assert pitches(heard(level_of(song(site), None)), 1) == [400]


def test_a_map_from_the_web_cannot_name_a_local_file(site, tmp_path):
    (tmp_path / "x.wav").write_bytes(wav(400))
    site.pages = {"/kit/strudel.json": {"_base": f"{tmp_path.as_uri()}/", "thud": "x.wav"}}
    download(level_of(song(site), tmp_path).wants, site)
    (notice,) = level_of(song(site), tmp_path).notices
    assert "nor a plain http(s) address" in notice


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (None, "404 Not Found"),
        (b"<html>Sign in</html>", "is not WAV"),
        (lambda request: request.answer(wav(400)[:5000], 200, {"Content-Length": 24_044}), "did not arrive"),
        (lambda request: request.answer(b"", 200, {"Content-Length": 10**12}), "larger than the limit"),
        (lambda request: request.answer(wav(400) * 9, 200, {}), "larger than the limit of 0.1 MB"),
        (redirect("/0.wav"), "redirected more than 5 times"),
        (redirect("file:///absent.wav"), "nor a plain http(s) address"),
    ],
    ids=range(7),
)
def test_a_failure_keeps_nothing_and_can_be_tried_again(site, monkeypatch, page, words):
    monkeypatch.setattr(decode, "MOST_FILE_BYTES", 100_000)
    site.pages = {"/0.wav": page}
    wants = survey(Source(inline(site))).wants
    assert words in download(wants, site).trouble
    assert not list(places.downloads_folder().iterdir())
    site.pages = {"/0.wav": wav(400)}
    assert download(wants, site) == ((), ())
    assert not wants.missing()


def test_a_silent_host_is_given_up_once(site, monkeypatch):
    monkeypatch.setattr(fetch, "SILENCE_SECONDS", 0.2)
    over = threading.Event()
    site.pages = {f"/{number}.wav": lambda _: over.wait(60) for number in range(30)}
    outcome = download(survey(Source(inline(site, 30))).wants, site)
    over.set()
    assert outcome.trouble == f"{site.host} did not answer for 0.2 s"
    assert len(site.asked) <= 6


def test_files_come_several_at_a_time(site):
    together = threading.Barrier(4, timeout=30)
    site.pages = {f"/{number}.wav": lambda request: (together.wait(), request.answer(wav(400))) for number in range(4)}
    assert download(survey(Source(inline(site, 4))).wants, site) == ((), ())


def test_a_download_has_a_limit_in_all(site):
    site.pages = {f"/{number}.wav": wav(400) for number in range(30)}
    outcome = download(survey(Source(inline(site, 30))).wants, site, most_bytes=100_000)
    assert outcome.trouble == "the download passed its limit of 0.1 MB"
    assert len(list(places.downloads_folder().iterdir())) <= 4


def test_cancelling_asks_for_no_more(site):
    go_on = threading.Event()
    site.pages = {f"/{number}.wav": lambda request: (go_on.wait(60), request.answer(wav(400))) for number in range(30)}
    running = Download(survey(Source(inline(site, 30))).wants, [site.host])
    wait_until(lambda: site.asked)
    running.cancel()
    go_on.set()
    assert running.done.result(60).trouble == "the download was stopped"
    assert len(site.asked) <= 6


def test_a_cache_that_cannot_be_written(site):
    places.downloads_folder().write_text("a file where the folder should be")
    assert "cannot be saved" in download(survey(Source(inline(site))).wants, site).trouble
