"""The ways to play, from lists of devices in the shape that pyo gives on each system."""

import sys
from types import SimpleNamespace

import pytest

from livebeat.audio import devices, link

SPEAKERS, HEADSET = "Speakers (Some High Definition Audio)", "Headset (A Seven Point One Surround Thing)"
MME, WASAPI = 0, 2
WINDOWS = {
    1: ("Microsoft Sound Mapper - Output", MME, 44_100),
    2: (SPEAKERS[:31], MME, 44_100),
    3: (HEADSET[:31], MME, 44_100),
    5: (SPEAKERS, 1, 44_100),
    7: (HEADSET, WASAPI, 192_000),
    8: (SPEAKERS, WASAPI, 44_100),
}


@pytest.fixture
def find(monkeypatch):
    def find(platform, outputs, default, wanted=None, wasapi_default=8):
        keys = "name", "host api index", "default sr", "latency"
        infos = {index: dict(zip(keys, (*info, 0.01), strict=True)) for index, info in outputs.items()}
        listing = f"index: 2, id: 13, name: WASAPI, num devices: 2, default in: 6, default out: {wasapi_default}"
        pyo = SimpleNamespace(
            pa_get_devices_infos=lambda: ({}, infos),
            pa_get_default_output=lambda: default,
            pa_list_host_apis=lambda: print(listing),
        )
        with monkeypatch.context() as patch:
            patch.setattr(devices, "pyo", pyo)
            patch.setattr(sys, "platform", platform)
            listed, ways = devices.find_ways(wanted, 256)
        return list(listed), [way[:4] for way in ways]

    return find


def test_windows_tries_each_device_on_wasapi_and_then_on_mme(find):
    listed, ways = find("win32", WINDOWS, 2, HEADSET)
    assert listed == [HEADSET, SPEAKERS]
    assert ways == [
        (7, HEADSET, 192_000, 1024),
        (3, HEADSET, 48_000, 256),
        (3, HEADSET, 44_100, 256),
        (8, SPEAKERS, 44_100, 256),
        (2, SPEAKERS, 48_000, 256),
        (2, SPEAKERS, 44_100, 256),
    ]
    assert len(ways) < len(link._ATTEMPTS)


def test_windows_with_no_device_on_wasapi_uses_mme(find):
    listed, ways = find("win32", {2: WINDOWS[2]}, 2, wasapi_default=-1)
    assert (listed, [way[0] for way in ways]) == ([SPEAKERS[:31]], [2, 2])


@pytest.mark.parametrize(("wanted", "indexes"), [(None, [1]), ("Unplugged", [1]), ("Écouteurs", [0, 0, 1])])
def test_the_wanted_device_comes_before_the_default(find, wanted, indexes):
    _, ways = find("darwin", {0: ("Écouteurs", 0, 44_100), 1: ("Speakers", 0, 48_000)}, 1, wanted)
    assert [way[0] for way in ways] == indexes


def test_with_no_default_only_a_wanted_device_is_tried(find):
    outputs = {0: ("system", 1, 48_000)}
    assert find("linux", outputs, -1) == (["system"], [])
    assert find("linux", outputs, -1, "system")[1] == [(0, "system", 48_000, 256)]
