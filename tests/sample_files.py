"""Sound files to play, and web servers on loopback to fetch them from."""

import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import soundfile

from livebeat.audio.render import render_frames
from livebeat.language.source import source_from_text
from livebeat.stage.level import load_level


def tone(hz, seconds=0.25, rate=48_000):
    return 0.5 * np.sin(2 * np.pi * hz * np.arange(round(seconds * rate)) / rate)


def encoded(frames, rate=48_000, kind="WAV", subtype=None):
    file = io.BytesIO()
    soundfile.write(file, frames, rate, subtype, format=kind)
    return file.getvalue()


def wav(hz):
    return encoded(tone(hz))


def put(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
    return path


def level_of(code, folder, cycles=1):
    """A cycle lasts a second."""
    return load_level(source_from_text(f"setcps(1)\n{code}", path=folder and folder / "song.strudel"), cycles)


def heard(level):
    return render_frames(level.schedule.cues, level.schedule.end_sample)


def pitches(frames, count, seconds=1.0):
    """The loudest frequency in the middle of each of `count` equal parts, to 10 Hz, or 0 where it is silent."""
    found = []
    for part in np.split(frames[: round(seconds * 48_000), 0], count):
        middle = part[len(part) // 8 : -len(part) // 8]
        spectrum = np.abs(np.fft.rfft(middle * np.hanning(len(middle)), 48_000))
        found.append(round(int(spectrum.argmax()), -1) if np.abs(middle).max() > 0.01 else 0)
    return found


class Site(ThreadingHTTPServer):
    """`pages` holds bytes, JSON, or a function that answers a request by itself."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self.pages, self.asked = {}, []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, *_):
        """A client that hangs up is part of these tests."""

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.server.pages.get(self.path)
        if page is None:
            self.answer(b"", 404)
        elif callable(page):
            page(self)
        else:
            self.answer(page if isinstance(page, bytes) else json.dumps(page).encode())

    def answer(self, body, status=200, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} if headers is None else headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def redirect(url):
    return lambda request: request.answer(b"", 302, {"Location": url})


def _serve(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    site = Site()
    yield site
    site.close()


@pytest.fixture
def site(monkeypatch, home):
    """A port may come round again, so each test gets a cache of downloads of its own."""
    shared = (home / "cache").resolve()
    (shared / "instruments").mkdir(exist_ok=True)
    (home / "cache").unlink()
    (home / "cache").mkdir()
    (home / "cache" / "instruments").symlink_to(shared / "instruments")
    yield from _serve(monkeypatch)


@pytest.fixture
def other_site(monkeypatch):
    yield from _serve(monkeypatch)
