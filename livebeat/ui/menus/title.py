"""The first screen: the game's name and menu, beside a song that is playing."""

from functools import partial

from pygame import FRect

from livebeat.language.source import read_source
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Event
from livebeat.ui.menu import Button, Menu
from livebeat.ui.menus.audition import Audition
from livebeat.ui.menus.endless import EndlessScene
from livebeat.ui.menus.logo import draw_logo
from livebeat.ui.menus.page import BACK, Page, Shortcut, Sky, draw_caption, row_shortcuts
from livebeat.ui.menus.replays import ReplaysScene
from livebeat.ui.menus.settings import SettingsScene
from livebeat.ui.menus.song_list import in_order
from livebeat.ui.menus.song_select import PASTE, SongSelectScene, open_jam
from livebeat.ui.menus.welcome import WelcomeScene
from livebeat.ui.scene import Scene


def first_scene(app: App) -> Scene:
    app.library.want((), app.settings.lanes)  # the songs are measured while the player is still here
    return TitleScene(app) if app.settings.introduced else WelcomeScene(app, TitleScene)


class TitleScene(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.audition: Audition | None = None
        self._sky = Sky()
        self.menu = Menu(
            [
                Button("Play", self._select),
                Button("Jam", lambda: open_jam(app), "write music as it plays"),
                Button("Surprise me", lambda: self._select().surprise(), "a brand-new song"),
                Button("Endless", lambda: app.push(EndlessScene(app)), "for as long as you last"),
                Button("Replays", lambda: app.push(ReplaysScene(app, app.scores.plays()))),
                Button("Settings", lambda: app.push(SettingsScene(app))),
                Button("Quit", app.quit),
            ],
            50,
            app.tick,
        )

    def enter(self) -> None:
        self.audition = None
        if preview := self.app.studio.previewing:
            self.audition = Audition(self.app.studio, lambda: preview.level.source, preview.level.lanes)

    def shortcuts(self) -> list[Shortcut]:
        return [
            *row_shortcuts(self.menu),
            Shortcut(PASTE, "Paste a song", lambda: self._select().paste()),
            Shortcut(BACK, "", lambda: self.menu.select(len(self.menu.items) - 1)),
        ]

    def use(self, event: Event) -> bool:
        return self.menu.handle(event)

    def _select(self) -> SongSelectScene:
        scene = SongSelectScene(self.app)
        self.app.push(scene)
        return scene

    def update(self, now: float) -> None:
        settings = self.app.settings
        if self.audition:
            self.audition.update(now)
            self.audition.keep_playing()
        elif songs := in_order(self.app.library):
            song = next((song for song in songs if str(song.file.path) == settings.song), songs[0])
            self.audition = Audition(self.app.studio, partial(read_source, song.file.path), settings.lanes)

    def paint(self, canvas: Canvas, now: float) -> None:
        page, still = canvas.page, self.app.settings.reduced_motion
        card = FRect(page.left + 660, page.top + 120, 540, 470)
        words, audition = FRect(page.left + 60, page.top + 110, 540, 560), self.audition
        is_broken = audition and audition.error
        self._sky.draw(self.app, canvas, now, card.center, [] if is_broken else [card], [words])
        draw_logo(canvas, (page.left + 72, page.top + 170), 88, self.app.beat(now), still)
        canvas.text(
            "Every song is code. Every note is yours to hit.", (page.left + 92, page.top + 250), 20, theme.MUTED
        )
        self.menu.draw(canvas, (page.left + 80, page.top + 304, 400, 350), now)
        if audition and audition.heading and not is_broken:
            caption = draw_caption(
                canvas, "Now playing" if audition.level else "Tuning up", (card.left + 20, card.top + 27)
            )
            canvas.text(
                audition.heading.title, (caption.right + 12, card.top + 26), 17, theme.TEXT, "bold", "midleft", 380
            )
            canvas.fill((card.left + 1, card.top + 52, card.width - 2, 1), theme.RAISED)
            audition.draw_code(canvas, FRect(card.left + 16, card.top + 66, card.width - 32, card.height - 80), still)
