"""The searchable list of songs."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from pygame import FRect

from livebeat.language.source import Source, read_source
from livebeat.stage.facts import Facts
from livebeat.stage.library import Library, Listing
from livebeat.storage.scores import Summary
from livebeat.storage.songs import Heading, heading_of
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.menu import Item, Menu
from livebeat.ui.menus.cover import cover
from livebeat.ui.menus.labels import GRADE_COLORS, counted
from livebeat.wording import clock

_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass
class SongRow(Item):
    """A song of the library, or a guest: one that was pasted, dropped or composed, and is not kept yet."""

    owner: SongList
    song: Listing | Source
    heading: Heading

    @cached_property
    def words(self) -> str:
        return _searchable(
            f"{self.label} {self.heading.by} {'' if isinstance(self.song, Source) else self.song.file.name}"
        )

    @cached_property
    def place(self) -> str:
        """Stays the same when the song's file is edited."""
        return self.heading.digest if isinstance(self.song, Source) else str(self.song.file.path)

    def read(self) -> Source:
        return self.song if isinstance(self.song, Source) else read_source(self.song.file.path)

    def activate(self) -> None:
        self.owner.on_choose()

    def draw(self, canvas: Canvas, row: FRect, selected: bool) -> None:
        settings, facts = self.owner.app.settings, self.owner.facts_to_draw(self)
        right = row.right - 12
        if facts and not facts.error:
            rating, color = f"★ {facts.ratings[settings.difficulty]:.1f}", theme.DIFFICULTIES[settings.difficulty]
            right = canvas.text(rating, (row.right - 60, row.centery), 15, color, "bold", "midleft").left - 12
            if best := self.owner.bests.get((facts.identities[settings.difficulty], settings.mode)):
                canvas.text(best.grade, (row.right - 90, row.centery), 20, GRADE_COLORS[best.grade], "black", "center")
                right = row.right - 108
        left, color = row.left + 68, theme.TEXT if selected else theme.mix(theme.MUTED, theme.TEXT, 0.45)
        canvas.text(self.label, (left, row.top + 19), 17, color, "bold", "midleft", right - left)
        remark, color = self._remark(facts)
        canvas.text(remark, (left, row.top + 39), 12, color, anchor="midleft", max_width=right - left)
        canvas.blit(cover(self.label, canvas.pixels(40)), (row.left + 17, row.centery), "midleft")

    def _remark(self, facts: Facts | None) -> tuple[str, theme.Color]:
        if facts and facts.error:
            return facts.error, theme.BAD
        if isinstance(self.song, Source):
            return "Not kept yet", theme.GOLD
        origin = self.heading.by or ("" if self.song.file.built_in else "your song")
        return "  ·  ".join(filter(None, [*length_and_tempo(facts), origin])), theme.mix(theme.FAINT, theme.MUTED, 0.4)


def length_and_tempo(facts: Facts | None) -> list[str]:
    return [clock(facts.seconds), f"{facts.bpm:.0f} BPM"] if facts and not facts.error else []


def _searchable(text: str) -> str:
    """Without case or accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def in_order(library: Library) -> list[Listing]:
    """The built-in songs from the easiest up, the ladder of Stars, and then the user's."""

    def rank(song: Listing) -> tuple[bool, float]:
        if song.file.name.startswith("stars-"):
            return True, 0
        facts = library.facts(song)
        return False, sum(facts.ratings.values()) if facts and facts.ratings else float("inf")

    songs = library.songs
    built_in = list(takewhile(lambda song: song.file.built_in, songs))
    return [*sorted(built_in, key=rank), *songs[len(built_in) :]]


class SongList:
    def __init__(self, app: App, on_choose: Callable[[], object]) -> None:
        self.app = app
        self.on_choose = on_choose
        self.menu = Menu([], 61, self._moved, hover_selects=False)
        self.query = ""
        self.bests: dict[tuple[str, str], Summary] = {}
        self.sought = app.settings.song  # the place to select, as soon as and as long as it is in the list
        self._kept: dict[str, Source] = {}  # guests by the path that they were written to
        self._rows: list[SongRow] = []
        self._songs: list[Listing] = []
        self._seen: tuple[tuple[Listing, ...], int] | None = None
        self._drawn: list[Listing] = []
        self._filter(otherwise=0)

    @property
    def selected(self) -> SongRow | None:
        row = self.menu.selected
        return row if isinstance(row, SongRow) else None

    def search(self, query: str) -> None:
        self.query = query
        self.sought = self.selected.place if self.selected else self.sought
        self._filter(otherwise=0)

    def add_guest(self, source: Source) -> None:
        heading = self.app.library.guests[source] = heading_of(source)
        self.query, self.sought = "", heading.digest
        self._filter(otherwise=0)

    def guest_to_keep(self) -> Source | None:
        song = self.selected.song if self.selected else None
        return song if isinstance(song, Source) and song not in self._kept.values() else None

    def replace_guest(self, guest: Source, path: Path) -> None:
        """The guest has been written to the library, and gives way as soon as that shows it."""
        self._kept[str(path)] = guest
        self.app.library.refresh()

    def update(self) -> None:
        library = self.app.library
        if self._seen == (seen := (library.songs, library.facts_found)):
            return
        self._seen = seen
        if self._songs == (songs := in_order(library)):
            return
        if self.selected and self._songs:
            self.sought = self.selected.place
        self._songs, known = songs, {id(row.song): row for row in self._rows}  # hashing each path would be slow
        self._rows = [known.get(id(song)) or SongRow(song.heading.title, self, song, song.heading) for song in songs]
        for row in self._rows if self._kept else ():
            if (guest := self._kept.pop(row.place, None)) and library.guests.pop(guest).digest == self.sought:
                self.sought = row.place
        self._filter(otherwise=self.menu.index)

    def facts(self, row: SongRow) -> Facts | None:
        settings = self.app.settings
        return None if isinstance(row.song, Source) else self.app.library.facts(row.song, settings.lanes, settings.mode)

    def facts_to_draw(self, row: SongRow) -> Facts | None:
        if not isinstance(row.song, Source):
            self._drawn.append(row.song)
        return self.facts(row)

    def draw(self, canvas: Canvas, area: FRect, now: float) -> None:
        box = area.move_to(height=42)
        canvas.panel(box, theme.INK, theme.ACCENT if self.query else theme.LINE, 10, 1)
        canvas.circle((box.left + 24, box.centery - 1), 7, theme.MUTED, 1.5)
        canvas.line((box.left + 28, box.centery + 4), (box.left + 33, box.centery + 9), theme.MUTED, 1.5)
        words, color = (self.query, theme.TEXT) if self.query else ("Type to search", theme.FAINT)
        typed = canvas.text(words, (box.left + 46, box.centery), 17, color, "regular", "midleft", box.width - 150)
        if self.query:
            canvas.fill((typed.right + 2, box.centery - 10, 2, 20), theme.ACCENT)
        count = counted(len(self.menu.items), "song")
        canvas.text(count, (box.right - 20, box.centery), 13, theme.FAINT, anchor="midright")
        self._drawn = []
        self.menu.draw(canvas, (area.left, box.bottom + 12, area.width, area.height - 54), now)

    def ask_for_facts(self) -> None:
        """First for the rows in view."""
        self.app.library.want(self._drawn, self.app.settings.lanes, self.app.settings.mode)

    def _moved(self) -> None:
        self.app.tick()
        self.sought = self.selected.place if self.selected else ""

    def _filter(self, otherwise: int) -> None:
        guests = reversed(self.app.library.guests.items())
        rows = [SongRow(heading.title, self, source, heading) for source, heading in guests] + self._rows
        for word in _searchable(self.query).split():
            rows = [row for row in rows if word in row.words]
        self.menu.items = rows
        self.menu.index = next((index for index, row in enumerate(rows) if row.place == self.sought), otherwise)
