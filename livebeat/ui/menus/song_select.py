"""Choosing a song and how to play it, and bringing songs in."""

import random
import threading
import webbrowser
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from livebeat import folders
from livebeat.chart.notes import Difficulty
from livebeat.language.errors import SongError, printable
from livebeat.language.source import Source, read_source
from livebeat.stage.facts import Facts, facts_of
from livebeat.stage.modes import MODES, SONG_MODES, Option
from livebeat.stage.play import Setup
from livebeat.storage.files import reason
from livebeat.storage.settings import DEFAULT_KEYS
from livebeat.storage.songs import keep_song, pasted_song, surprise_song
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.downloads import with_samples
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menu import Button, Choice, Item, Menu, Slider
from livebeat.ui.menus.audition import Audition
from livebeat.ui.menus.cover import cover
from livebeat.ui.menus.labels import counted
from livebeat.ui.menus.page import BACK, CONFIRM, MARGIN, TAB, Page, Shortcut, Sky, Still, Trigger
from livebeat.ui.menus.replays import ReplaysScene
from livebeat.ui.menus.song_details import draw_density, draw_difficulty, draw_error
from livebeat.ui.menus.song_list import SongList, SongRow
from livebeat.ui.motion import clamp
from livebeat.ui.play import PlayScene
from livebeat.ui.practice import PracticeScene
from livebeat.ui.scene import Scene
from livebeat.wording import clock

PASTE = Trigger("Ctrl+V", pygame.K_v, command=True)
_KEEP = Trigger("Ctrl+S", pygame.K_s, command=True)
_REMIX = Trigger("F3", pygame.K_F3)
_SURPRISE = Trigger("F2", pygame.K_F2, "x")
_SETTLE_SECONDS = 0.08  # longer than the gap between a held key's repeats
_LONGEST_QUERY = 60
_SPEEDS = (0.5, 1.5)


def open_dropped(app: App, path: str) -> None:
    """For a file that is dropped on any screen but song select."""
    scene = next((scene for scene in app.scenes if isinstance(scene, SongSelectScene)), None)
    while scene and app.scenes[-1] is not scene:
        app.pop()
    if scene is None:
        app.push(scene := SongSelectScene(app))
    scene.receive(app.studio.worker.submit(read_source, Path(path)))


def open_jam(app: App, source: Source | None = None) -> None:
    from livebeat.ui.jam.scene import JamScene  # it brings the editor and the language's vocabulary

    app.push(JamScene(app, source))


def _show_song_folder() -> None:
    """On a thread of its own, since opening may wait for the program that it starts."""
    threading.Thread(target=webbrowser.open, args=[folders.songs().absolute().as_uri()], daemon=True).start()


class SongSelectScene(Page):
    takes_text = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.songs = SongList(app, self._play)
        self.audition: Audition | None = None
        self.options: Menu | None = None
        self.speed = 1.0  # for the modes that offer a choice
        self._song: object = None  # of the row that is being auditioned
        self._arriving: list[Future[Source]] = []
        self._next: Callable[[Setup], Scene] | None = None  # what to open as soon as the level is loaded
        self._sky, self._density = Sky(), Still()
        if app.settings.mode not in SONG_MODES:
            app.settings.mode = SONG_MODES[0]

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(self.app.settings.difficulty)

    def enter(self) -> None:
        self.songs.bests = self.app.scores.bests()
        if self.audition:
            self.audition.take_up_samples()

    def leave(self) -> None:
        self.app.library.rest()
        if (row := self.songs.selected) and not isinstance(row.song, Source):
            self.app.settings.song = printable(row.place)  # a file's name need not be valid Unicode
        self.app.apply_settings()

    def shortcuts(self) -> list[Shortcut]:
        if self.options:
            return [Shortcut(TAB, "", self._toggle_options), Shortcut(BACK, "Close", self._toggle_options)]
        guest = self.songs.guest_to_keep()
        back = ("Clear", lambda: self.songs.search("")) if self.songs.query else ("Back", self.app.pop)
        return [
            Shortcut(CONFIRM, "Play", self._play),
            Shortcut(Trigger("← →", button="← →", action=Action.RIGHT), "Difficulty", lambda: self._step_difficulty(1)),
            Shortcut(TAB, "Options", self._toggle_options),
            Shortcut(_SURPRISE, "Surprise me", self.surprise),
            Shortcut(_REMIX, "Remix", self._remix),
            Shortcut(PASTE, "Paste a song", self.paste),
            *([Shortcut(_KEEP, "Keep", partial(self._keep, guest))] if guest else []),
            Shortcut(BACK, *back),
        ]

    def use(self, event: Event) -> bool:
        if event.kind is Kind.DROP:
            open_dropped(self.app, event.text)
        elif self.options:
            return self.options.handle(event) or (event.kind is Kind.CLICK and self.songs.menu.handle(event))
        elif event.action in (Action.LEFT, Action.RIGHT):
            self._step_difficulty(-1 if event.action is Action.LEFT else 1)
        elif event.kind is Kind.TEXT:
            self.songs.search((self.songs.query + event.text).lstrip()[:_LONGEST_QUERY])
        elif event.down and event.key == pygame.K_BACKSPACE:
            self.songs.search("" if event.command else self.songs.query[:-1])
        else:
            return self.songs.menu.handle(event)
        return True

    def paste(self) -> None:
        if (text := self.app.paste()).strip():
            self.receive(self.app.studio.worker.submit(pasted_song, text))
        else:
            self.app.toast("Copy a song's code or its strudel.cc link first.")

    def surprise(self) -> None:
        self.receive(self.app.studio.worker.submit(surprise_song, random.randrange(1_000_000)))

    def receive(self, song: Future[Source]) -> None:
        """Shows a song at the top of the list once it is there."""
        self._arriving.append(song)

    def update(self, now: float) -> None:
        self._take_arrivals()
        self.songs.update()
        self._follow_selection(now)
        if self._next:
            self.app.library.rest()
        else:
            self.songs.ask_for_facts()
        if not (audition := self.audition):
            return
        was_ready = audition.ready
        if self._next:
            audition.begin_at = 0
        audition.update(now)
        level = audition.ready
        if level and audition.heading and not (was_ready or level.tracks):
            key = audition.heading.digest, level.lanes, level.mode
            self.app.library.learn(key, facts_of(level.schedule, level.charts))
        if self._next and not self._arriving and (level or audition.error):
            opening, self._next, self.options = self._next, None, None
            if level:
                choices = self.difficulty, self.speed if Option.SPEED in MODES[level.mode].options else 1.0
                self.app.push(with_samples(self.app, level, lambda loaded: opening(Setup(loaded, *choices))))
        else:
            audition.keep_playing()

    def _take_arrivals(self) -> None:
        while self._arriving and self._arriving[0].done():
            future = self._arriving.pop(0)
            if error := future.exception():
                self._next = None
                self.app.warn(f"That is no song: {error.message if isinstance(error, SongError) else error}.")
            else:
                self.songs.add_guest(future.result())
                if self._next:  # asked for while this song was on its way
                    self._open(self._next)

    def _follow_selection(self, now: float) -> None:
        row = self.songs.selected
        song = row and (row.song if isinstance(row.song, Source) else row.song.file)
        if song == self._song:
            return
        self._song, self.options, self._next = song, None, None
        settings, begin_at = self.app.settings, now + _SETTLE_SECONDS
        self.audition = Audition(self.app.studio, row.read, settings.lanes, begin_at, settings.mode) if row else None

    def _open(self, scene: Callable[[Setup], Scene]) -> None:
        self._follow_selection(0)
        self._next = scene if self.audition else None
        if self.audition:
            self.audition.take_up_samples()

    def _play(self) -> None:
        self._open(partial(PlayScene, self.app))

    def _remix(self) -> None:
        """Also a song with a mistake, which can be mended there."""
        self._follow_selection(0)
        if row := self.songs.selected:
            try:
                open_jam(self.app, row.read())
            except SongError as error:
                self.app.warn(f"That is no song: {error.message}.")

    def _step_difficulty(self, steps: int) -> None:
        order = list(Difficulty)
        self._choose_difficulty(order[(order.index(self.difficulty) + steps) % len(order)])

    def _choose_difficulty(self, difficulty: Difficulty) -> None:
        self.app.settings.difficulty = difficulty.value
        self.app.tick()

    def _keep(self, guest: Source) -> None:
        try:
            path = keep_song(guest)
        except OSError as error:
            self.app.warn(f"The song cannot be written to {folders.songs()}: {reason(error)}.")
            return
        self.app.toast(f"Kept in your song folder as {path.name}.", theme.GOOD)
        self.songs.replace_guest(guest, path)
        self.options = None

    def _toggle_options(self) -> None:
        self._follow_selection(0)
        items = None if self.options or not self.audition else self._option_items(self.audition)
        self.options = Menu(items, 41, self.app.tick) if items else None

    def _option_items(self, audition: Audition) -> list[Item]:
        app, settings, guest = self.app, self.app.settings, self.songs.guest_to_keep()

        def choose_lanes(lanes: int) -> None:
            settings.lanes = lanes
            audition.choose(lanes, audition.tracks, settings.mode)

        def choose_mode(mode: str) -> None:
            settings.mode = mode
            audition.choose(audition.lanes, audition.tracks if Option.PART in MODES[mode].options else (), mode)
            if self.options:
                self.options.items = self._option_items(audition)

        def replays(setup: Setup) -> Scene:
            identities = (chart.identity for chart in setup.level.charts.values())
            return ReplaysScene(app, app.scores.plays(setup.level.source, identities))

        speed = lambda: self.speed, partial(setattr, self, "speed")
        tracks = lambda: audition.tracks, lambda tracks: audition.choose(audition.lanes, tracks, settings.mode)
        optional: dict[Option, Item] = {
            Option.KEYS: Choice("Keys", tuple(DEFAULT_KEYS), lambda: settings.lanes, choose_lanes),
            Option.PART: Choice(
                "Part to play", audition.parts, *tracks, lambda tracks: tracks[0] if tracks else "Automatic"
            ),
            Option.SPEED: Slider("Speed", *_SPEEDS, 0.05, *speed, "{:.0%}".format),
            Option.PRACTICE: Button(
                "Practice", partial(self._open, partial(PracticeScene, app)), "loop a section, slowed down"
            ),
        }
        return [
            Choice("Mode", SONG_MODES, lambda: settings.mode, choose_mode, lambda name: MODES[name].title),
            *(item for option, item in optional.items() if option in MODES[settings.mode].options),
            Button(
                "Autoplay",
                partial(self._open, lambda setup: PlayScene(app, replace(setup, autoplay=True))),
                "watch a flawless play",
            ),
            Button("Replays", partial(self._open, replays), "your past plays of this song"),
            *([Button("Keep this song", partial(self._keep, guest), "in your song folder")] if guest else []),
            Button("Open the song folder", _show_song_folder),
        ]

    def paint(self, canvas: Canvas, now: float) -> None:
        page = canvas.page
        side = FRect(page.left + 500, page.top + 32, page.width - 500 - MARGIN, 626)
        sheet, card = (
            FRect(page.left + MARGIN, side.top, 440, side.height),
            FRect(side.left, side.top + 84, side.width, 392),
        )
        row, audition = self.songs.selected, self.audition
        self._sky.draw(self.app, canvas, now, (side.left + 35, side.top + 35), [sheet, card] if row else [sheet])
        self.songs.draw(canvas, sheet.inflate(-32, -28), now)
        if not (row and audition):
            self._paint_nothing(canvas, side)
            return
        level = audition.ready
        facts = facts_of(level.schedule, level.charts) if level else self.songs.facts(row)
        self._paint_heading(canvas, side, row, audition, facts)
        self._paint_card(canvas, card, audition, now)
        if audition.error:
            advice = (
                "Mend the file and save it: the list follows by itself." if not isinstance(row.song, Source) else ""
            )
            canvas.text(advice, (side.centerx, side.top + 520), 16, theme.MUTED, anchor="center")
            return
        for index, difficulty in enumerate(Difficulty):
            card = FRect(side.left + 188 * index, side.top + 490, 176, 80)
            known = facts if facts and not facts.error else None
            best = known and self.songs.bests.get((known.identities[difficulty], self.app.settings.mode))
            rating = known.ratings[difficulty] if known else None
            draw_difficulty(canvas, card, difficulty, rating, best or None, difficulty is self.difficulty)
            self.clickable(card, partial(self._choose_difficulty, difficulty))
        self._paint_buttons(canvas, side, audition)

    def _paint_nothing(self, canvas: Canvas, side: FRect) -> None:
        if self.app.library.scanned and not self._arriving:
            title = "No song matches" if self.songs.query else "No songs yet"
            canvas.text(title, (side.centerx, side.centery - 30), 32, theme.TEXT, "black", "center")
            advice = "Drop a song on this window, or paste its code or its strudel.cc link."
            canvas.text(advice, (side.centerx, side.centery + 16), 17, theme.MUTED, anchor="center")

    def _paint_heading(
        self, canvas: Canvas, side: FRect, row: SongRow, audition: Audition, facts: Facts | None
    ) -> None:
        left = canvas.blit(cover(row.label, canvas.pixels(70)), side.topleft).right + 18
        canvas.text(row.label, (left, side.top + 20), 34, theme.TEXT, "black", "midleft", side.right - left)
        parts = [clock(facts.seconds), f"{facts.bpm:.0f} BPM"] if facts and not facts.error else []
        if (level := audition.ready) and (notes := level.charts[self.difficulty].notes):
            parts.append(counted(len(notes), "note"))
        line = "   ·   ".join([*parts, f"by {row.heading.by}"] if row.heading.by else parts)
        canvas.text(line, (left, side.top + 57), 16, theme.MUTED, anchor="midleft", max_width=side.right - left)

    def _paint_card(self, canvas: Canvas, card: FRect, audition: Audition, now: float) -> None:
        if self.options:
            self.options.draw(canvas, FRect(card.left + 20, card.top + 18, card.width - 40, 328), now)
            words = MODES[self.app.settings.mode].description
            canvas.text(words, (card.left + 40, card.bottom - 28), 14, theme.FAINT, anchor="midleft", max_width=660)
        elif audition.error:
            draw_error(canvas, card, audition.error)
        else:
            code = FRect(card.left + 16, card.top + 14, card.width - 32, card.height - 70)
            audition.draw_code(canvas, code, self.app.settings.reduced_motion)
            self._paint_density(canvas, FRect(card.left + 20, card.bottom - 44, card.width - 38, 30), audition)

    def _paint_density(self, canvas: Canvas, strip: FRect, audition: Audition) -> None:
        if not (level := audition.ready):
            canvas.text("Tuning the instruments…", strip.center, 14, theme.FAINT, anchor="center")
            return
        chart = level.charts[self.difficulty]
        end = max([level.schedule.end_sample, *(note.sample + 1 for note in chart.notes[-1:])])  # a mode may be longer
        self._density.draw(canvas, strip, (chart.identity, chart.difficulty), draw_density, chart, end)
        if audition.sample is not None:
            x = strip.left + strip.width * clamp(audition.sample / max(end, 1))
            canvas.pill((x - 1, strip.top - 3, 2, strip.height + 6), theme.TEXT)

    def _paint_buttons(self, canvas: Canvas, side: FRect, audition: Audition) -> None:
        settings = self.app.settings
        summary, play = FRect(side.left, side.top + 582, 552, 44), FRect(side.right - 176, side.top + 582, 176, 44)
        canvas.panel(summary, radius=12, opacity=1)
        mode, level = MODES[settings.mode], audition.ready
        keys = [counted(level.charts[self.difficulty].lanes, "key")] if level else []
        speed = [f"{self.speed:.0%} speed"] if Option.SPEED in mode.options and self.speed != 1 else []
        parts = [mode.title, *keys, *speed, *audition.tracks]
        canvas.text("   ·   ".join(parts), (summary.left + 16, summary.centery), 15, theme.TEXT, "bold", "midleft", 290)
        more = "Options, practice, replays  ›"
        canvas.text(more, (summary.right - 16, summary.centery), 14, theme.MUTED, anchor="midright")
        canvas.panel(play, theme.ACCENT, None, 12, 1)
        canvas.text(
            "Loading…" if self._next or self._arriving else "Play", play.center, 20, theme.INK, "black", "center"
        )
        self.clickable(summary, self._toggle_options)
        self.clickable(play, self._play)
