"""The main thread's side of the window: it stamps input a thousand times a second and shows finished frames.

SDL's events carry no time of their own, so this thread does nothing slow. Scenes run and draw on another.
"""

import contextlib
import heapq
import itertools
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

import pygame
from pygame._sdl2 import controller

from livebeat.errors import UserError
from livebeat.folders import ASSETS
from livebeat.ui.input import Stamped
from livebeat.ui.key_names import read_layout

_PUMP_SECONDS = 0.0008  # with the sleep's overshoot and the pump itself, about 1 kHz
_HINTS = {
    "SDL_VIDEO_ALLOW_SCREENSAVER": "0",  # a gamepad does not keep the screen awake
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches the picture on a scaled display, and blurs it
    "SDL_IME_SHOW_UI": "1",  # the system lists an input method's candidates, as we do not
}
_CLOSING_CHECK_SECONDS = 0.1
_SMALLEST_SIZE = (480, 270)
_DEFAULT_HZ, _MOST_HZ = 60, 240


class NoDisplayError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "There is no display to open the game's window on.\n"
            "These work without one: livebeat jam --terminal, songs, check, events, chart, render and export."
        )


def _start_video() -> None:
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "livebeat"  # pygame has put the name of the script there
    for hint, value in _HINTS.items():
        os.environ.setdefault(hint, value)
    if sys.platform == "linux" and not os.environ.get("SDL_VIDEODRIVER"):
        # SDL's own list ends in drivers that show nothing. Without that folder, Wayland's library prints an error.
        os.environ["SDL_VIDEODRIVER"] = "x11,wayland,kmsdrm" if os.environ.get("XDG_RUNTIME_DIR") else "x11,kmsdrm"
    try:
        pygame.display.init()
    except pygame.error:
        raise NoDisplayError from None
    if pygame.display.get_driver() == "x11":
        # Otherwise SDL shows a frame through OpenGL, which may wait for the display's refresh.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _first_size() -> tuple[int, int]:
    """16:9, and most of a large desktop."""
    width, height = pygame.display.get_desktop_sizes()[0]
    unit = min(width / 16, height / 9)
    unit = int(min(unit, max(80, unit * 0.8)))
    return 16 * unit, 9 * unit


class Window:
    """`take_events`, `show`, `call` and the posting methods are for the drawing thread; the rest is the main one's."""

    def __init__(self, full_screen: bool = False) -> None:
        _start_video()
        self._window = pygame.Window("livebeat", _first_size(), resizable=True, allow_high_dpi=True)
        self._window.minimum_size = _SMALLEST_SIZE
        self._window.set_icon(pygame.image.load(ASSETS / "icon.png"))
        self._full_screen = False
        self.set_full_screen(full_screen)
        pygame.key.stop_text_input()
        controller.init()
        self._pads: list[controller.Controller] = []
        self._events: deque[list[Stamped]] = deque()
        self._calls: deque[Callable[[], None]] = deque()
        self._posts: list[tuple[float, int, int, int]] = []  # a heap of time, order, event type, scancode
        self._order = itertools.count()
        self._posts_lock = threading.Lock()
        self._frame: pygame.Surface | None = None
        self._frame_taken = threading.Event()
        self.closing = False
        self.key_names = read_layout()
        self.frame_seconds = 1 / min(_MOST_HZ, max(pygame.display.get_desktop_refresh_rates()) or _DEFAULT_HZ)
        self._measure()

    def _measure(self) -> None:
        self.size = self._window.get_surface().size  # in pixels
        self.density = self.size[0] / self._window.size[0]  # pixels in one of the pointer's coordinates

    def set_full_screen(self, wanted: bool) -> None:
        if wanted != self._full_screen:
            self._full_screen = wanted
            if wanted:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()

    def step(self) -> None:
        """One millisecond of the main thread's life."""
        self._pump()
        while self._calls:
            self._calls.popleft()()
        if self._frame is None:
            time.sleep(_PUMP_SECONDS)
            return
        self._measure()
        self._window.get_surface().blit(self._frame)
        self._frame = None
        self._frame_taken.set()
        self._pump()
        self._window.flip()

    def _pump(self) -> None:
        with self._posts_lock:
            while self._posts and self._posts[0][0] <= time.perf_counter():
                _, _, kind, scancode = heapq.heappop(self._posts)
                pygame.event.post(pygame.event.Event(kind, scancode=scancode, key=pygame.K_UNKNOWN, mod=0))
        if not (events := pygame.event.get()):
            return
        now = time.perf_counter()
        self._events.append([(now, event) for event in events])
        for event in events:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.closing = True
            elif event.type == pygame.KEYMAPCHANGED:
                self.key_names = read_layout()
            elif event.type == pygame.CONTROLLERDEVICEADDED:  # SDL also sends one for each pad found at the start
                with contextlib.suppress(pygame.error, IndexError):  # it may be unplugged again already
                    self._pads.append(controller.Controller(event.device_index))
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                self._pads = [pad for pad in self._pads if pad.attached()]

    def close(self) -> None:
        self._window.destroy()
        pygame.display.quit()

    @property
    def has_events(self) -> bool:
        return bool(self._events)

    def take_events(self) -> list[Stamped]:
        return [stamped for _ in range(len(self._events)) for stamped in self._events.popleft()]

    def show(self, frame: pygame.Surface) -> None:
        """Returns once the frame has been copied, and may be drawn on again, or the window is closing."""
        self._frame_taken.clear()
        self._frame = frame
        while not (self._frame_taken.wait(_CLOSING_CHECK_SECONDS) or self.closing):
            pass

    def call[T](self, function: Callable[[], T]) -> Future[T]:
        """Runs a function on the main thread, as SDL demands of all that touches the window."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(function())
            except Exception as error:
                future.set_exception(error)

        self._calls.append(run)
        return future

    def post_key(self, wall_time: float, scancode: int, down: bool) -> None:
        """Puts a key event in SDL's queue at this time, to be stamped like a player's. Its key code is K_UNKNOWN."""
        with self._posts_lock:
            heapq.heappush(
                self._posts, (wall_time, next(self._order), pygame.KEYDOWN if down else pygame.KEYUP, scancode)
            )

    def cancel_posts(self) -> None:
        with self._posts_lock:
            self._posts.clear()
