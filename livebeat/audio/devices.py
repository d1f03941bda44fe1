"""Finds the sound devices, and the ways of playing that are worth trying."""

import io
import re
import sys
from contextlib import redirect_stdout
from typing import NamedTuple

from livebeat.audio.server import pyo
from livebeat.schedule.cue import RATE

_WASAPI = 13  # in PortAudio's PaHostApiTypeId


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
        defaults = [*default_output_of(_WASAPI), *defaults]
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


def default_output_of(host_type: int) -> list[int]:
    """Its index, if there is one. pyo's own function for this goes through a file in the user's home folder."""
    with redirect_stdout(io.StringIO()) as listing:
        pyo.pa_list_host_apis()
    return [int(index) for index in re.findall(rf" id: {host_type},.* default out: (\d+)", listing.getvalue())]
