import os
import signal
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from livebeat import folders
from livebeat.errors import UserError
from livebeat.terminal.pipe import piped_entries
from tests.machine import require, running
from tests.waiting import wait_until

JAM = [sys.executable, "-m", "livebeat", "jam", "--terminal"]


def jam(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return running(*JAM, *arguments, text=True, start_new_session=True, **pipes)


def enter(process, line):
    print(line, file=process.stdin, flush=True)
    return process.stdout.readline().strip()


@pytest.mark.parametrize(
    "entries",
    [
        ['s("bd")\n', ".fast(2)\n", ":undo\n"],
        ['stack(\ns("bd"),\ns("hh")\n)\n', "const x = {\na: 1\n}\n", "s(`bd\nsd`)\n"],
        ['s("bd"\n', 's("hh")\n', 's("bd").lpf(\n', 'a: s("hh")\n', "stack(\n", ":quit\n", "stack("],
        ['a: s("bd"\n', ":q\n", 'stack(1 ? s("bd")\n:s("sd"))\n'],
        ['stack( // drums\ns("bd"), // kick\n// snare\ns("sd")\n)\n', 'stack(s("bd").\nfast(2))\n'],
        ['/*\na: s("bd")\n:-)\n/art\n*/\n', 's("bd \\\nsd")\n', "let n = 1 +\n2\n", "n++\n", "/*\n", ":quit\n"],
    ],
)
def test_piped_lines_are_joined_only_where_they_belong_together(entries):
    assert list(piped_entries("".join(entries).splitlines(keepends=True))) == entries


def test_a_piped_jam_goes_on_after_mistakes_and_saves_a_level(speakers):
    lines = ['a: s("bd")', 'a: s("bd").nope()', 's("hh"', '$: s("cp")', ":undo", ":tracs", 's("sd")', ".fast(2)"]
    lines += [":save Night Bus", "hush()"]
    done = subprocess.run(JAM, input="\n".join(lines), capture_output=True, text=True)
    assert done.returncode == 0
    assert done.stdout.replace("playing: ", "").splitlines() == ["a", "a $1", "a", "a live", "a live", "nothing"]
    assert all(part in done.stderr for part in ("nope", "entry:1:2: ", "did you mean 'tracks'"))
    saved = (folders.songs() / "night-bus.strudel").read_text()
    assert saved == '// @title Night Bus\na: s("bd")\nlive: s("sd")\n  .fast(2)\n'


def test_a_dot_after_a_refused_entry_extends_that_and_no_other_track(speakers):
    lines = ["// @title Two", "a:", 's("bd")', ".fats(2)", ".fast(2)", 'b: s("hh").nope()', "// quiet", ".gain(0)"]
    lines += ["c: stack", '(s("sd"))', ":show"]
    done = subprocess.run(JAM, input="\r\n".join(lines).encode(), capture_output=True)
    shown = [line for line in done.stdout.decode().splitlines() if not line.startswith("playing: ")]
    assert shown == ["// @title Two", "a:", 's("bd")', "  .fast(2)", "// quiet", "c: stack", '(s("sd"))']


def test_an_entry_for_a_broken_file_is_refused_in_that_files_name(no_device, tmp_path):
    (song := tmp_path / "mine.strudel").write_text('a: s("bd"')
    done = subprocess.run([*JAM, song], input='b: s("sd")\n', capture_output=True, text=True)
    refusal = next(line for line in done.stderr.splitlines() if "once this is mended" in line)
    assert refusal.startswith("mine.strudel:1:5: ")


def test_what_a_newcomer_types_is_obeyed_or_answered(no_device, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "my song.js").write_text('a: s("sine")')
    lines = ["exit", ':load "~/my song.js"', ":s", ":Save tune.strudel", "hush()", ":q", 's("sine")']
    done = subprocess.run(JAM, input="\n".join(lines), capture_output=True, text=True)
    assert done.stdout == "playing: a\nplaying: nothing\n"
    assert "Commands start with a colon" in done.stderr
    assert ":s could be :show, :save, :stop or :sync" in done.stderr
    assert [path.name for path in folders.songs().iterdir()] == ["tune.strudel"]


def test_a_jam_on_a_file_that_is_not_there_writes_it_on_saving(no_device, tmp_path):
    subprocess.run([*JAM, tmp_path / "new.strudel"], input='a: s("sine")\n:save', capture_output=True, text=True)
    assert (tmp_path / "new.strudel").read_text() == 'a: s("sine")\n'


def test_a_pipe_of_utf_16_is_refused_by_name():
    with pytest.raises(UserError, match="UTF-8"):
        next(piped_entries(['s("bd")'.encode("utf-16").decode(errors="replace")]))


def test_loading_a_song_keeps_the_unsaved_jam(speakers, tmp_path):
    (tmp_path / "other.strudel").write_text('other: s("hh")\n')
    subprocess.run(JAM, input=f'mine: s("bd")\n:load {tmp_path / "other.strudel"}', capture_output=True, text=True)
    kept = {path.read_text() for path in folders.data().glob("jams/*.strudel")}
    assert kept == {'mine: s("bd")\n', 'other: s("hh")\n'}


@pytest.mark.realtime
def test_a_saved_file_is_taken_up_and_a_recording_survives_ctrl_c(speakers, tmp_path):
    song, recording = tmp_path / "song.strudel", tmp_path / "take.wav"
    song.write_text('a: s("bd*8")')
    with jam(song, "--record", recording) as process:
        assert process.stdout.readline() == "playing: a\n"
        (tmp_path / "draft").write_text('b: s("sd*8")')
        (tmp_path / "draft").replace(song)
        assert process.stdout.readline() == "playing: b\n"
        size = recording.stat().st_size
        wait_until(lambda: recording.stat().st_size > size + 300_000)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(), "Traceback" in process.stderr.read()) == (0, False)
    assert np.abs(soundfile.read(recording)[0]).max() > 0.1


def test_a_killed_jam_leaves_no_process_and_is_offered_back(speakers):
    with jam() as process:
        assert enter(process, 'mine: s("bd")') == "playing: mine"
        wait_until(lambda: list(folders.data().glob("jams/*.strudel")))
        process.kill()
        process.stderr.read()  # it ends when the last of its children has
    done = subprocess.run(JAM, input=":restore", capture_output=True, text=True)
    assert (":restore" in done.stderr, done.stdout) == (True, "playing: mine\n")


@pytest.mark.realtime
def test_the_prompt_in_a_real_terminal(speakers, tmp_path):
    require("tmux")

    def tmux(*arguments):
        return subprocess.run(["tmux", "-S", tmp_path / "tmux", *arguments], capture_output=True, text=True).stdout

    def keys(*sent, until):
        tmux("send-keys", *sent)
        wait_until(lambda: until in tmux("capture-pane", "-p"))

    tmux("new-session", "-d", "-x", "120", "-y", "30", *JAM)
    try:
        keys("", until="stopped")
        keys("drums: stack(", "Enter", 's("bd")).fas', until="fastGap")
        keys("Tab", "(", until=".fast(")
        keys("2)", "Enter", until="playing: drums")
        keys(":show", "Enter", until='\ns("bd")).fast(2)')
        tmux("send-keys", "C-d")
        wait_until(lambda: not tmux("list-sessions"))
    finally:
        tmux("kill-server")


def test_help_explains_a_command_with_or_without_its_colon(speakers):
    done = subprocess.run(JAM, input=":help undo\n:help :save\n", capture_output=True, text=True)
    assert [line.split()[0] for line in done.stdout.splitlines()] == [":undo", ":save"]


def test_saving_under_a_title_says_that_the_file_is_let_go(speakers, tmp_path):
    (tmp_path / "mine.strudel").write_text('s("bd")')
    done = subprocess.run([*JAM, tmp_path / "mine.strudel"], input=":save Other\n", capture_output=True, text=True)
    assert "saves of mine.strudel are no longer played" in done.stderr
