import random
import tempfile
import tracemalloc

from livebeat.rules.spool import MOST_HELD_BYTES, Spool

PIECES = [random.Random(seed).randbytes(seed % 2500) for seed in range(2000)]


def test_it_gives_back_all_that_came_also_between_appends():
    spool = Spool(b"first")
    for count, piece in enumerate(PIECES, 1):
        spool.append(piece)
        if count % 250 == 0:
            assert bytes(spool) == b"".join([b"first", *PIECES[:count]])


def test_it_holds_little_in_memory():
    spool = Spool()
    tracemalloc.start()
    for piece in PIECES:
        spool.append(piece)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * MOST_HELD_BYTES < len(bytes(spool)) / 5


def test_nothing_is_lost_while_the_disk_refuses(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    spool = Spool()
    for piece in PIECES:
        spool.append(piece)
    (tmp_path / "missing").mkdir()
    for piece in PIECES:
        spool.append(piece)
    assert len(spool._held) < MOST_HELD_BYTES
    assert bytes(spool) == b"".join(PIECES * 2)
