import io
import sys

import pytest
import soundfile

from livebeat import cli, folders
from livebeat.audio.samples.packs import packs
from tests.sample_files import heard, level_of, pitches, put, wav


@pytest.fixture
def livebeat(tmp_path, monkeypatch, capsys):
    """Returns all that the command printed."""
    monkeypatch.chdir(tmp_path)

    def run(command, fails=False):
        monkeypatch.setattr(sys, "argv", ["livebeat", *command.split()])
        with pytest.raises(SystemExit) as end:
            cli.main()
        assert bool(end.value.code) == fails
        return "".join(capsys.readouterr()) + (end.value.code or "")

    return run


@pytest.fixture
def pack(site, monkeypatch):
    monkeypatch.setitem(packs(), "piano", packs()["piano"]._replace(url=f"{site.url}/map.json"))
    site.pages = {"/map.json": {"piano": {"A4": "a.wav", "A5": "b.wav"}}, "/a.wav": wav(1000), "/b.wav": wav(1500)}


def write_song(code):
    put(folders.songs() / "song.strudel", f"// @cycles 1\nsetcps(1)\n{code}".encode())


def test_render_downloads_only_from_hosts_that_were_agreed_to(livebeat, site, other_site):
    write_song(f"samples('{site.url}/map.json')\ns(\"bd*2 sd*2\")")
    site.pages = {"/map.json": {"bd": "a.wav", "sd": f"{other_site.url}/b.wav"}, "/a.wav": wav(400)}
    other_site.pages = {"/b.wav": wav(600)}
    expected = f"livebeat: this song wants samples from {site.host}; add --download to fetch them\n"
    assert (livebeat("render song -o out.wav"), site.asked) == (expected, [])
    for command in ("render song -o out.wav --download", "export song -o out.osz --download", "render song -o out.wav"):
        assert f"add --download-from {other_site.host} to fetch them" in livebeat(command)
    assert other_site.asked == []
    livebeat(f"render song -o out.wav --download-from {other_site.host}")
    assert pitches(soundfile.read("out.wav")[0], 2) == [400, 600]
    assert livebeat("render song -o out.wav") == ""


def test_a_failed_download_leaves_the_stand_in(livebeat, site):
    write_song(f"samples({{bd: '{site.url}/gone.wav'}})\ns(\"bd\")")
    assert f"gone.wav from {site.host} did not arrive (404 Not Found)" in livebeat("render song -o out.wav --download")
    assert soundfile.read("out.wav")[0].max() > 0.1


def test_an_unknown_name_gets_one_note_with_no_escape_in_it(livebeat):
    write_song("s(pure('kick\\u001b[2J')).fast(4)")
    (line,) = livebeat("render song -o out.wav").splitlines()
    assert line.startswith("livebeat: there is no sound 'kick\N{REPLACEMENT CHARACTER}[2j', so ")


def test_check_knows_the_folders_names_and_finds_their_faults(livebeat):
    write_song('s("thud")')
    assert "there is no sound 'thud'" in livebeat("check song")
    put(folders.samples() / "thud.wav", wav(400))
    assert livebeat("check song").endswith(": ok\n")
    put(folders.samples() / "thud.wav", wav(400)[:999])
    assert "warning: 'thud': thud.wav is cut short" in livebeat("check song")


def test_the_list_has_every_kind_of_sound_and_each_packs_licence_and_host(livebeat):
    put(folders.samples() / "Thud/1.wav", wav(400))
    printed = livebeat("samples")
    assert {"sawtooth", "bd", "piano", "gm_flute", "rolandtr909", "thud", *packs()} <= set(printed.split())
    assert all(f"Licence: {pack.licence}" in printed and pack.host in printed for pack in packs().values())


@pytest.mark.usefixtures("pack")
def test_a_pack_replaces_the_synthesized_sound_until_it_is_removed(livebeat, site):
    def played():
        return pitches(heard(level_of('note("a4 a5").s("piano").clip(0.5)', None)), 4)[::2]

    synthesized = played()
    assert "nothing was downloaded" in livebeat("samples install piano", fails=True)
    assert site.asked == []
    second = site.pages.pop("/b.wav")
    assert "is not complete" in livebeat("samples install piano --download", fails=True)
    site.pages["/b.wav"] = second
    assert "Installed piano" in livebeat("samples install piano --download")
    assert site.asked.count("/a.wav") == 1
    livebeat("samples clear")
    assert "[installed]" in livebeat("samples")
    assert played() == [1000, 1500] != synthesized
    livebeat("samples remove piano")
    assert played() == synthesized
    assert "there is no pack '..'" in livebeat("samples remove ..", fails=True)


@pytest.mark.usefixtures("pack")
@pytest.mark.parametrize(("typed", "agrees"), [("y\n", True), ("\n", False), ("", False)])
def test_a_terminal_is_asked(livebeat, site, monkeypatch, typed, agrees):
    monkeypatch.setattr(sys, "stdin", type("Keyboard", (io.StringIO,), {"isatty": lambda _: True})(typed))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert f"Download samples from {site.host}? [y/N]" in livebeat("samples install piano", fails=not agrees)
    assert bool(site.asked) == agrees
