"""The real commands, when they are interrupted or the disk lets them down."""

import os
import random
import signal
import subprocess
import sys
from functools import partial

import pytest
import soundfile

from livebeat import folders
from livebeat.__main__ import main
from livebeat.storage.autosave import Autosave
from tests.machine import group_is_gone, processes_in_group, running
from tests.waiting import wait_until

resource = pytest.importorskip("resource")
LIVEBEAT = sys.executable, "-P", "-m", "livebeat"  # -P, as the installed command leaves the working folder out too
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    (tmp_path / "work" / "song.strudel").write_text('setcps(1)\ns("white*8")')
    return tmp_path / "work"


def run(arguments, text="", **options):
    command = [*LIVEBEAT, *arguments.split()]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "errors": "replace"} | options
    done = subprocess.run(command, input=text, timeout=120, **options)
    assert "Traceback" not in done.stderr
    return done


def names(folder):
    return {path.name for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("command", "name", "number"),
    [("render", "a.wav", signal.SIGINT), ("export", "a.osz", signal.SIGINT), ("export", "a.ssc", signal.SIGTERM)],
)
def test_an_interrupted_command_leaves_the_old_file_and_no_draft(folder, command, name, number):
    (folder / name).write_text("old")
    with running(*LIVEBEAT, command, "song.strudel", "--cycles", "200", "-o", name, **PIPES) as process:
        wait_until(lambda: any(path.stat().st_size > 10_000 for path in folder.rglob("*.part")))
        process.send_signal(number)
        assert (process.communicate()[1].strip(), process.returncode) == ("", 130)
    assert (names(folder), (folder / name).read_text()) == ({"song.strudel", name}, "old")


def test_ctrl_c_in_the_middle_of_an_import(monkeypatch):
    class Interrupted:
        def __set_name__(self, owner, name):
            raise KeyboardInterrupt

    monkeypatch.setattr("livebeat.cli.main", lambda: type("Imported", (), {"field": Interrupted()}))
    with pytest.raises(SystemExit, match="130"):
        main()


SAVING = """
import pathlib
from livebeat.storage.files import write_whole
while True:
    for letter in "ab":
        write_whole(pathlib.Path("song.strudel"), letter * 1_000_000)
"""


def test_a_kill_during_a_save_leaves_a_whole_file(folder):
    with running(sys.executable, "-c", SAVING) as process:
        wait_until(lambda: (folder / "song.strudel").read_text().startswith("b"))
        wait_until(lambda: list(folder.glob(".*.part")))
        process.kill()
    assert (folder / "song.strudel").read_text() in ("a" * 1_000_000, "b" * 1_000_000)


def test_ctrl_c_while_the_workers_start(no_device):
    with running(*LIVEBEAT, "jam", "--terminal", start_new_session=True, **PIPES) as jam:
        wait_until(lambda: any("spawn_main" in command for command in processes_in_group(jam.pid).values()))
        os.killpg(jam.pid, signal.SIGINT)
        assert "Traceback" not in jam.communicate()[1]
    wait_until(lambda: group_is_gone(jam.pid))


def test_no_module_in_the_working_folder_is_run(no_device, folder, monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    for module in "multiprocessing", "signal", "pickle", "numpy":
        (folder / f"{module}.py").write_text("open('ran', 'w')")
    assert (run("jam --terminal", 's("square")').stdout, "ran" in names(folder)) == ("playing: live\n", False)


@pytest.mark.parametrize(
    "arguments",
    [
        "export song.strudel --cycles 2 -o a.osz",
        "render song.strudel --cycles 0.125 -o a.ogg",  # so short that the encoder writes it on closing
        "chart song.strudel --cycles 2 -o a.png",
    ],
)
def test_a_full_disk_gets_one_line_and_leaves_nothing(folder, home, arguments):
    (home / "cache").unlink()  # the shared one must not be cut short
    done = run(arguments, preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (4500, 4500)))
    assert (done.returncode, names(folder)) == (1, {"song.strudel"})
    assert done.stderr.replace("cannot write ", "") == f"livebeat: {arguments.split()[-1]}: File too large\n"


def test_a_new_song_that_does_not_fit_leaves_no_stump(folder):
    done = run("new tune", preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100, 100)))
    assert (done.stderr, names(folder)) == ("livebeat: tune.strudel: File too large\n", {"song.strudel"})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("jam --terminal --record take.wav", "take.wav is already there"),
        ("jam --record nowhere/take.wav", "nowhere/take.wav: No such file"),
        ("render song.strudel -o folder.wav", "folder.wav: Is a directory"),
    ],
)
def test_a_path_that_cannot_be_written_is_refused_at_the_start(folder, arguments, message):
    (folder / "take.wav").write_text("a performance")
    (folder / "folder.wav").mkdir()
    done = run(arguments)
    assert (done.returncode, message in done.stderr, (folder / "take.wav").read_text()) == (1, True, "a performance")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have only Unicode names")
def test_a_folder_whose_name_is_not_unicode_is_rendered_to(folder):
    name = os.fsdecode(b"caf\xe9")
    (folder / name).mkdir()
    run(f"render song.strudel --cycles 1 -o {name}/a.wav")
    with (folder / name / "a.wav").open("rb") as file:
        assert soundfile.info(file).duration >= 1


@pytest.mark.parametrize("arguments", ["events song.strudel --cycles 1", "events song.strudel --cycles 200"])
def test_a_closed_pipe_is_no_error_to_tell_of(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert run(arguments, stdout=pipe).stderr == ""


def test_a_cache_full_of_rubbish_is_made_again(home, folder):
    (home / "cache").unlink()
    (folder / "song.strudel").write_text('s("bd")')
    render = "render song.strudel --cycles 1 -o {}.wav"
    run(render.format("first"))
    damaged = [path for path in folders.cache().rglob("*") if path.is_file()]
    for path in damaged:
        contents = path.read_bytes()
        path.write_bytes(contents[: len(contents) // 2] + random.Random(1).randbytes(99))
    assert (len(damaged) > 1, run(render.format("second")).stderr) == (True, "")
    assert (soundfile.read("first.wav")[0] == soundfile.read("second.wav")[0]).all()


def test_a_jam_that_is_still_running_is_not_taken_for_a_crashed_one():
    first = Autosave(print)
    first.keep("work")
    wait_until(lambda: list(folders.data().glob("jams/*.strudel")))
    second = Autosave(print)
    assert (second.left_over, second.close(), first.close().read_text()) == (None, None, "work")
    assert not list(folders.data().glob("locks/*"))
