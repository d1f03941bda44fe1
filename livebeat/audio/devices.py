"""Finds the sound devices, and the ways of playing that are worth trying."""

import sys
from typing import NamedTuple

from livebeat.audio.server import pyo
from livebeat.schedule.cue import RATE


class Way(NamedTuple):
    device_index: int
    name: str
    rate: int
    latency_seconds: float


def find_ways(wanted: str | None) -> tuple[dict[str, float], list[Way]]:
    """Each output device's latency in milliseconds, and the ways to try: the wanted device, then the default one."""
    outputs = pyo.pa_get_devices_infos()[1]
    defaults = [pyo.pa_get_default_output()]
    if sys.platform == "win32":
        # PortAudio lists each device once for each of Windows' interfaces. Its default is on the slowest of them.
        defaults.insert(0, pyo.pa_get_default_devices_from_host("wasapi")[1])
    defaults = [index for index in dict.fromkeys(defaults) if index in outputs]
    hosts = {outputs[index]["host api index"] for index in defaults[:1]}
    listed = {info["name"]: index for index, info in outputs.items() if not hosts or info["host api index"] in hosts}
    ways = []
    for index in dict.fromkeys([listed[wanted], *defaults] if wanted in listed else defaults):
        info = outputs[index]
        # Song time's rate comes first: ALSA's sound servers claim 44100 whatever theirs is, and convert any rate.
        # Real hardware, and WASAPI, may refuse all but their own.
        ways += [Way(index, info["name"], rate, info["latency"]) for rate in dict.fromkeys((RATE, info["default sr"]))]
    return {name: 1000 * outputs[index]["latency"] for name, index in listed.items()}, ways
