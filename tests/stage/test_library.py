import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from livebeat import folders
from livebeat.stage import library as library_module
from livebeat.stage.facts import FactsCache, measure
from livebeat.stage.library import Library, list_songs
from tests.waiting import wait_until


@pytest.fixture(autouse=True)
def only_our_songs(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "PATTERNS", tmp_path / "none")
    monkeypatch.setattr(folders, "cache", lambda: tmp_path)


@pytest.fixture
def open_library():
    """Gives a library, and the names of the songs that it has measured."""
    opened = []

    def make(before_job=lambda *job: None):
        def job(function, *arguments):
            before_job(function, *arguments)
            if function is measure:
                measured.append(arguments[0].stem)
            return function(*arguments)

        measured = []
        opened.append(Library(lambda *arguments: pool.submit(job, *arguments), pytest.fail))
        return opened[-1], measured

    with ThreadPoolExecutor(1) as pool:
        yield make
        for library in opened:
            library.close()


def write(name, code='s("bd*4")', cycles=4):
    folders.songs().mkdir(parents=True, exist_ok=True)
    path = folders.songs() / f"{name}.strudel"
    path.write_text(f"// @title {name.upper()}\n// @cycles {cycles}\n{code}")
    return path


def known(library):
    return {song.heading.title: facts for song in library.songs if (facts := library.facts(song))}


def test_the_list_follows_the_folder(open_library):
    first = write("a")
    library, _ = open_library()
    wait_until(lambda: "A" in known(library))
    assert known(library)["A"].seconds == 8 and set(known(library)["A"].ratings) == {"easy", "normal", "hard", "expert"}
    write("b")
    write("a", cycles=16)
    wait_until(lambda: {title: facts.seconds for title, facts in known(library).items()} == {"A": 32, "B": 8})
    first.unlink()
    wait_until(lambda: list(known(library)) == ["B"])


def test_a_broken_song_and_one_that_kills_the_worker_harm_no_other(open_library):
    def die_on_b(function, path, *_):
        if function is measure and path.stem == "b":
            raise RuntimeError("the worker stopped")

    write("a", 's("bd"')
    write("b")
    write("c")
    library, _ = open_library(die_on_b)
    wait_until(lambda: len(known(library)) == 3)
    errors = [facts.error for facts in known(library).values()]
    assert errors[0].startswith("Line 3: ") and errors[1:] == ["the worker stopped", ""]


def test_visible_songs_are_measured_first(open_library):
    for name in "abcde":
        write(name)
    go = threading.Event()
    library, measured = open_library(lambda *job: go.wait(60))
    library.rest()
    go.set()
    wait_until(lambda: [song.heading.title for song in library.songs] == list("ABCDE"))
    library.want(library.songs[3:], 4)
    wait_until(lambda: len(known(library)) == 5)
    assert measured == list("deabc")


def test_facts_are_cached_by_content(open_library):
    path = write("a")
    first, _ = open_library()
    wait_until(lambda: FactsCache().facts())
    first.close()
    path.rename(path.with_name("moved.strudel"))
    write("z")
    library, measured = open_library()
    wait_until(lambda: len(known(library)) == 2)
    assert measured == ["z"]


def test_listing_gives_lengths_and_measures_a_song_once(monkeypatch):
    good, broken = write("a"), write("b", "s(")
    expected = [
        {"name": "a", "title": "A", "path": str(good), "seconds": 8},
        {"name": "b", "title": "B", "path": str(broken), "seconds": None},
    ]
    assert list_songs() == expected
    monkeypatch.delattr(library_module, "measure")
    assert list_songs() == expected
