import os
import time

import pytest

import livebeat
from livebeat.stage.worker import Worker, WorkerError


@pytest.fixture
def worker():
    worker = Worker(patience_seconds=3)
    yield worker
    worker.close()


def test_a_songs_error_comes_back_with_its_position(worker):
    error = worker.submit(livebeat.loads, '\ns("bd").nope()').exception()
    assert (type(error), error.line) == (livebeat.SongError, 2)


@pytest.mark.parametrize("job", [(time.sleep, 60), (os._exit, 1)])
def test_a_stuck_or_dead_worker_is_replaced(worker, job):
    first = worker.submit(os.getpid).result()
    with pytest.raises(WorkerError):
        worker.submit(*job).result()
    assert worker.submit(os.getpid).result() != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)
