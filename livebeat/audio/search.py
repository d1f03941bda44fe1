"""Waits for a sound device to come back. PortAudio sees a new device only from a fresh start, so each look is one."""

from livebeat.audio.link import Link

# A look costs a new process, so they come less often the longer the device has been away.
_PAUSE_SHARE = 0.2
_SHORTEST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 20.0


class DeviceSearch:
    def __init__(self, device: str | None, block: int, now: float) -> None:
        self._device, self._block = device, block
        self._link: Link | None = None
        self._began, self._due = now, now + _SHORTEST_PAUSE_SECONDS

    def has_found(self, now: float) -> bool:
        """Call it often. It never waits."""
        link = self._link
        if link is None:
            if now >= self._due:
                self._link = Link(self._device, self._block)
        elif link.has_ended or (link.booted and link.booted.device is None):
            link.abandon()
            pause = min(max((now - self._began) * _PAUSE_SHARE, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)
            self._link, self._due = None, now + pause
        else:
            return bool(link.booted and link.booted.device)
        return False

    def take(self) -> Link:
        """Ends the search, and gives the process that it started last, or a new one."""
        return self._link or Link(self._device, self._block)

    def close(self) -> None:
        if self._link:
            self._link.close(even_if_booting=False)
