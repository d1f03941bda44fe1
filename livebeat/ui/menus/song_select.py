"""Choosing a song and how to play it, and bringing songs in."""

import random
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from livebeat import folders
from livebeat.chart.notes import Difficulty
from livebeat.language.errors import SongError, printable
from livebeat.language.source import Source, read_source
from livebeat.stage.facts import Facts, facts_of
from livebeat.storage.files import reason
from livebeat.storage.songs import keep_song, pasted_song, surprise_song
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.downloads import with_samples
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menus import song_details
from livebeat.ui.menus.audition import Audition
from livebeat.ui.menus.labels import counted, message_of
from livebeat.ui.menus.page import (
    BACK,
    CONFIRM,
    MARGIN,
    SIDEWAYS,
    TAB,
    Page,
    Shortcut,
    Sky,
    Still,
    Trigger,
    row_shortcuts,
)
from livebeat.ui.menus.song_list import SongList, length_and_tempo
from livebeat.ui.menus.song_options import Opener, SongOptions
from livebeat.ui.motion import clamp
from livebeat.ui.play import PlayScene

PASTE = Trigger("Ctrl+V", pygame.K_v, command=True)
_KEEP = Trigger("Ctrl+S", pygame.K_s, command=True)
_REMIX = Trigger("F3", pygame.K_F3)
_SURPRISE = Trigger("F2", pygame.K_F2, "x")
_SETTLE_SECONDS = 0.08  # longer than the gap between a held key's repeats
_LONGEST_QUERY = 60
_MEND_FILE = "Mend the file and save it: the list follows by itself."
_MEND_GUEST = "F3 opens it in a jam, where you can mend it."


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


class SongSelectScene(Page):
    takes_text = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.songs = SongList(app, self._play)
        self.audition: Audition | None = None
        self.options = SongOptions(app, self._open)
        self._song: object = None  # of the row that is being auditioned
        self._arriving: list[Future[Source]] = []
        self._next: Opener | None = None  # what to open as soon as the level is loaded
        self._sky, self._density = Sky(), Still()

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
        if menu := self.options.menu:
            closing = Shortcut(TAB, "", self._toggle_options), Shortcut(BACK, "Back to the song", self._toggle_options)
            return [*row_shortcuts(menu), *closing]
        guest, plays = self.songs.guest_to_keep(), self.audition and not self.audition.error
        back = ("Clear", lambda: self.songs.search("")) if self.songs.query else ("Back", self.app.pop)
        return [
            Shortcut(CONFIRM, "Play" if plays else "", self._play),
            Shortcut(SIDEWAYS, "Difficulty" if plays else "", self.options.step_difficulty),
            Shortcut(TAB, "Mode and options" if self.audition else "", self._toggle_options),
            Shortcut(_SURPRISE, "Surprise me", self.surprise),
            Shortcut(_REMIX, "Remix" if self.audition else "", self._remix),
            Shortcut(PASTE, "Paste a song", self.paste),
            *([Shortcut(_KEEP, "Keep", partial(self._keep, guest))] if guest else []),
            Shortcut(BACK, *back),
        ]

    def use(self, event: Event) -> bool:
        if event.kind is Kind.DROP:
            open_dropped(self.app, event.text)
        elif menu := self.options.menu:
            return menu.handle(event) or (event.kind is Kind.CLICK and self.songs.menu.handle(event))
        elif event.action in (Action.LEFT, Action.RIGHT):
            self.options.step_difficulty(-1 if event.action is Action.LEFT else 1)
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
            opening, self._next = self._next, None
            self.options.hide()
            if level:
                self.app.push(with_samples(self.app, level, lambda loaded: opening(self.options.setup(loaded))))
        else:
            audition.keep_playing()

    def _take_arrivals(self) -> None:
        while self._arriving and self._arriving[0].done():
            future = self._arriving.pop(0)
            if error := future.exception():
                self._next = None
                self.app.warn(f"That is no song: {message_of(error)}.")
            else:
                self.songs.add_guest(future.result())
                if self._next:  # asked for while this song was on its way
                    self._open(self._next)

    def _follow_selection(self, now: float) -> None:
        row = self.songs.selected
        song = row and (row.song if isinstance(row.song, Source) else row.song.file)
        if song == self._song:
            return
        self._song, self._next = song, None
        self.options.hide()
        settings, begin_at = self.app.settings, now + _SETTLE_SECONDS
        self.audition = Audition(self.app.studio, row.read, settings.lanes, begin_at, settings.mode) if row else None

    def _open(self, scene: Opener) -> None:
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

    def _keep(self, guest: Source) -> None:
        try:
            path = keep_song(guest)
        except OSError as error:
            self.app.warn(f"The song cannot be written to {folders.songs()}: {reason(error)}.")
            return
        self.app.toast(f"Kept in your song folder as {path.name}.", theme.GOOD)
        self.songs.replace_guest(guest, path)
        self.options.hide()

    def _toggle_options(self) -> None:
        self._follow_selection(0)
        if self.options.menu or not self.audition:
            self.options.hide()
        else:
            guest = self.songs.guest_to_keep()
            self.options.show(self.audition, partial(self._keep, guest) if guest else None)

    def toast_corner(self, canvas: Canvas) -> tuple[float, float]:
        return canvas.width, canvas.page.top + 450

    def paint(self, canvas: Canvas, now: float) -> None:
        page, row, audition = canvas.page, self.songs.selected, self.audition
        side = FRect(page.left + 500, page.top + 32, page.width - 500 - MARGIN, 626)
        sheet, card = side.move_to(left=page.left + MARGIN, width=440), side.move_to(top=side.top + 84, height=392)
        panels, words = [sheet, card] if row else [sheet], [side.inflate(0, -500).move(0, 250 if row else 0)]
        self._sky.draw(self.app, canvas, now, (side.left + 35, side.top + 35), panels, words)
        self.songs.draw(canvas, sheet.inflate(-32, -28), now)
        if not (row and audition):
            if self.app.library.scanned and not self._arriving:
                song_details.draw_no_song(canvas, side, "No song matches" if self.songs.query else "No songs yet")
            return
        level = audition.ready
        facts = facts_of(level.schedule, level.charts) if level else self.songs.facts(row)
        count = len(level.charts[self.options.difficulty].notes) if level else 0
        notes = [counted(count, "note")] if count else []
        author = [f"by {row.heading.by}"] if row.heading.by else []
        song_details.draw_title(canvas, side, row.label, [*length_and_tempo(facts), *notes, *author])
        self._paint_card(canvas, card, audition, now)
        if not audition.error:
            self._paint_choices(canvas, side, audition, facts if facts and not facts.error else None)
        else:
            advice = _MEND_GUEST if isinstance(row.song, Source) else _MEND_FILE
            canvas.text(advice, (side.centerx, side.top + 520), 16, theme.MUTED, anchor="center")

    def _paint_card(self, canvas: Canvas, card: FRect, audition: Audition, now: float) -> None:
        if self.options.menu:
            self.options.draw(canvas, card, now)
        elif audition.error:
            song_details.draw_error(canvas, card, audition.error)
        else:
            code = FRect(card.left + 16, card.top + 14, card.width - 32, card.height - 70)
            audition.draw_code(canvas, code, self.app.settings.reduced_motion)
            self._paint_density(canvas, FRect(card.left + 20, card.bottom - 44, card.width - 38, 30), audition)

    def _paint_density(self, canvas: Canvas, strip: FRect, audition: Audition) -> None:
        if not (level := audition.ready):
            canvas.text("Tuning the instruments…", strip.center, 14, theme.FAINT, anchor="center")
            return
        chart = level.charts[self.options.difficulty]
        end = max([level.schedule.end_sample, *(note.sample + 1 for note in chart.notes[-1:])])  # a mode may be longer
        self._density.draw(
            canvas,
            strip,
            (level.source, chart.identity, chart.difficulty),
            song_details.draw_density,
            level,
            chart,
            end,
        )
        if audition.sample is not None:
            x = strip.left + strip.width * clamp(audition.sample / max(end, 1))
            canvas.pill((x - 1, strip.top - 3, 2, strip.height + 6), theme.TEXT)

    def _paint_choices(self, canvas: Canvas, side: FRect, audition: Audition, facts: Facts | None) -> None:
        for index, difficulty in enumerate(Difficulty):
            card = FRect(side.left + 188 * index, side.top + 490, 176, 80)
            best = self.songs.bests.get((facts.identities[difficulty], self.app.settings.mode)) if facts else None
            rating = facts.ratings[difficulty] if facts else None
            song_details.draw_difficulty(canvas, card, difficulty, rating, best, difficulty is self.options.difficulty)
            self.clickable(card, partial(self.options.choose_difficulty, difficulty))
        summary, play = FRect(side.left, side.top + 582, 552, 44), FRect(side.right - 176, side.top + 582, 176, 44)
        song_details.draw_summary(canvas, summary, self.options.summary(audition))
        self.clickable(summary, self._toggle_options)
        canvas.panel(play, theme.ACCENT, None, 12, 1)
        words = "Loading…" if self._next or self._arriving else "Play"
        canvas.text(words, play.center, 20, theme.INK, "black", "center")
        self.clickable(play, self._play)
