import os
import signal

import pytest
from hypothesis import settings

pytest_plugins = ["tests.machine", "tests.sample_files"]

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")

# A shell starts a background job with Ctrl+C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"must not be skipped: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory, shared_cache):
    """Keeps fixtures that outlive a test out of the real user folders too."""
    os.environ["LIVEBEAT_HOME"] = str(new_home(tmp_path_factory, shared_cache))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, shared_cache):
    """Empty user folders for each test. The cache is shared, so that instruments are synthesized once."""
    folder = new_home(tmp_path_factory, shared_cache)
    monkeypatch.setenv("LIVEBEAT_HOME", str(folder))
    return folder


def new_home(tmp_path_factory, cache):
    folder = tmp_path_factory.mktemp("home")
    (folder / "cache").symlink_to(cache)
    return folder
