"""Fetches maps and sound files, from the hosts that the user has agreed to and from no other."""

import threading
import time
from collections.abc import Collection
from contextlib import closing
from typing import IO

import httpx

from livebeat.audio.samples import decode, maps
from livebeat.audio.samples.places import Place, SampleError, host_of, megabytes
from livebeat.drafts import drafted

SILENCE_SECONDS = 15.0
FILE_SECONDS = 600.0
_MOST_REDIRECTS = 5


class UnagreedHostError(Exception):
    def __init__(self, host: str) -> None:
        self.host = host


class Fetcher:
    """Several threads may share one."""

    def __init__(self, hosts: Collection[str], most_bytes: int, cancelled: threading.Event) -> None:
        self.bytes = 0
        self._hosts = hosts
        self._most_bytes = most_bytes
        self._cancelled = cancelled
        self._lock = threading.Lock()
        self._dead_hosts: dict[str, str] = {}  # so that one time-out is not waited for again at every file
        # Unpacked, a compressed answer could pass any limit before it is counted.
        headers = {"User-Agent": "livebeat", "Accept-Encoding": "identity"}
        self._client = httpx.Client(headers=headers, timeout=SILENCE_SECONDS)

    def close(self) -> None:
        self._client.close()

    def fetch(self, place: Place) -> None:
        """Leaves the whole file at its path, or raises SampleError or UnagreedHostError and leaves nothing."""
        try:
            place.path.parent.mkdir(parents=True, exist_ok=True)
            with drafted(place.path) as draft:
                with draft.open("wb") as file:
                    self._receive(place, file)
                _verify(place._replace(path=draft))
        except OSError as error:
            raise SampleError(f"{place.label} cannot be saved ({error.strerror})") from None

    def _receive(self, place: Place, file: IO[bytes]) -> None:
        url, deadline = place.url, time.monotonic() + FILE_SECONDS
        for _ in range(_MOST_REDIRECTS + 1):
            self._check(place, 0, deadline)
            if (host := host_of(url)) not in self._hosts:
                raise UnagreedHostError(host)
            if host in self._dead_hosts:
                raise SampleError(self._dead_hosts[host])
            try:
                with closing(self._client.send(self._client.build_request("GET", url), stream=True)) as response:
                    if response.next_request is None:
                        self._save(place, response, file, deadline)
                        return
                    url = str(response.next_request.url)
            except httpx.TimeoutException:
                self._dead_hosts[host] = f"{host} did not answer for {SILENCE_SECONDS:g} s"
                raise SampleError(self._dead_hosts[host]) from None
            except httpx.ConnectError as error:
                self._dead_hosts[host] = f"{host} cannot be reached ({error})"
                raise SampleError(self._dead_hosts[host]) from None
            except (httpx.HTTPError, httpx.InvalidURL, ValueError, OverflowError) as error:
                raise SampleError(f"{place.label} did not arrive ({error!s:.100})") from None
        raise SampleError(f"{place.label} is redirected more than {_MOST_REDIRECTS} times")

    def _save(self, place: Place, response: httpx.Response, file: IO[bytes], deadline: float) -> None:
        if response.status_code != httpx.codes.OK:
            status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
            raise SampleError(f"{place.label} did not arrive ({status.strip()})")
        self._check(place, int(response.headers.get("Content-Length", 0)), deadline)
        for chunk in response.iter_raw():
            with self._lock:
                self.bytes += len(chunk)
            self._check(place, file.tell() + len(chunk), deadline)
            file.write(chunk)

    def _check(self, place: Place, size: int, deadline: float) -> None:
        most_bytes = maps.MOST_MAP_BYTES if place.is_map else decode.MOST_FILE_BYTES
        if self._cancelled.is_set():
            raise SampleError("the download was stopped")
        if size > most_bytes:
            raise SampleError(f"{place.label} is larger than the limit of {megabytes(most_bytes)}")
        if self.bytes > self._most_bytes:
            raise SampleError(f"the download passed its limit of {megabytes(self._most_bytes)}")
        if time.monotonic() > deadline:
            raise SampleError(f"{place.label} took more than {FILE_SECONDS:g} s")


def _verify(draft: Place) -> None:
    """A hotel's login page must not be kept in the place of a sample."""
    if draft.is_map:
        maps.read_map(draft)
    else:
        with decode.opened(draft):
            pass
