"""Finds the sound devices, and the ways of playing that are worth trying."""

import io
import math
import re
import sys
from contextlib import redirect_stdout
from typing import NamedTuple

from livebeat.audio.server import pyo
from livebeat.schedule.cue import RATE

_WASAPI = 13  # in PortAudio's PaHostApiTypeId
_NO_DEVICE = -1  # its paNoDevice
_MME_NAME_CHARACTERS = 31  # it cuts off the rest
_LONGEST_BLOCK = 4096


class Way(NamedTuple):
    device_index: int
    name: str
    rate: int
    block: int
    latency_seconds: float


def find_ways(wanted: str | None, block: int) -> tuple[dict[str, float], list[Way]]:
    """Each output device's latency in milliseconds, and the ways to try: the wanted device, then the default one."""
    outputs = pyo.pa_get_devices_infos()[1]

    def beside(default: int) -> dict[str, int]:
        """The devices on the same interface, by name."""
        host = outputs.get(default, {}).get("host api index")
        return {info["name"]: index for index, info in outputs.items() if host in (None, info["host api index"])}

    def way(index: int, name: str, rate: int) -> Way:
        # The engine pays for each block, so at twice the rate a block is twice as long.
        frames = min(block << max(round(math.log2(rate / RATE)), 0), _LONGEST_BLOCK)
        return Way(index, name, rate, frames, outputs[index]["latency"])

    # PortAudio lists each device once for each of Windows' interfaces. Its default is on MME, which is the slowest.
    usual = pyo.pa_get_default_output()
    wasapi = default_output_of(_WASAPI) if sys.platform == "win32" else None
    default = usual if wasapi is None else wasapi
    listed = beside(default)
    ways = []
    for index in dict.fromkeys(index for index in (listed.get(wanted or "", _NO_DEVICE), default) if index in outputs):
        name = outputs[index]["name"]
        if wasapi is not None:
            # WASAPI takes only the device's own rate, and may refuse stereo on a surround device. MME converts both.
            ways.append(way(index, name, outputs[index]["default sr"]))
            index = usual if index == default else beside(usual).get(name[:_MME_NAME_CHARACTERS], _NO_DEVICE)
        if index in outputs:
            # Song time's rate comes first: ALSA's sound servers claim 44100 whatever theirs is, and convert any rate.
            # Real hardware may refuse all but its own.
            ways += [way(index, name, rate) for rate in dict.fromkeys((RATE, outputs[index]["default sr"]))]
    return {name: 1000 * outputs[index]["latency"] for name, index in listed.items()}, ways


def default_output_of(host_type: int) -> int | None:
    """Its index, if there is one. pyo's own function for this goes through a file in the user's home folder."""
    with redirect_stdout(io.StringIO()) as listing:
        pyo.pa_list_host_apis()
    found = re.search(rf" id: {host_type},.* default out: (\d+)", listing.getvalue())
    return int(found[1]) if found else None
