"""The jam's screen: which text is in hand, and what each key and click does."""

import gc
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from livebeat.errors import UserError
from livebeat.language.errors import printable
from livebeat.language.source import Source, is_link, read_source, source_from_link
from livebeat.stage.jam import Jam
from livebeat.storage.autosave import Autosave
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Event, Kind
from livebeat.ui.jam import lesson
from livebeat.ui.jam.code_view import CodeView
from livebeat.ui.jam.completer import Completer
from livebeat.ui.jam.handles import with_mute_switched, with_solo_switched
from livebeat.ui.jam.keys import chord_of, edit_by_key
from livebeat.ui.jam.offers import Offers
from livebeat.ui.jam.players import Players
from livebeat.ui.jam.remarks import remarks_of
from livebeat.ui.jam.screen import JamScreen
from livebeat.ui.jam.session import Session
from livebeat.ui.menus.labels import message_of
from livebeat.ui.menus.page import Page, Shortcut
from livebeat.ui.overlays import Toasts
from livebeat.ui.theme import Color
from livebeat.wording import sentence


class JamScene(Page):
    """The jam and each step of the lesson are texts of their own, so that none is ever written over another."""

    session: Session  # the text in hand
    view: CodeView

    def __init__(self, app: App, source: Source | None = None, tell: Callable[[str], object] | None = None) -> None:
        """`tell` hears where the jam is kept when it ends; by default that is a toast."""
        super().__init__(app)
        self.jam = Jam(app.studio, app.settings)
        self.players = Players(app, self.jam)
        self.completer = Completer()
        self.toasts = Toasts()  # the app's own would lie over the lanes
        self.offers = Offers(app, lambda: self.session.play_again())
        self.step: int | None = None  # of the lesson, while that is on
        self.shows_keys = False
        self.began_at = time.perf_counter()
        self._tell = tell or app.toast
        self._texts: dict[int | None, tuple[Session, CodeView]] = {}  # by step
        self._last_step = 0
        self._screen: JamScreen | None = None
        self._shift = self._command = False
        self._has_typed = False  # in this frame
        self._recording_problem: str | None = None
        self._commands = self._command_table()
        self._earlier = Autosave(self._notify)
        self._open(source or Source(lesson.groove()), is_example=source is None)
        if (left_over := self._earlier.left_over) and left_over.text != self.session.editor.text:
            self.offers.offer_back(left_over, partial(self._open, Source(left_over.text)))

    def _command_table(self) -> dict[str, Callable[[], object]]:
        """These work whether the keys type or play."""
        switches = {"Ctrl": with_mute_switched, "Ctrl+Shift": with_solo_switched}
        return {
            "Ctrl+Enter": self._evaluate,
            "Ctrl+Shift+Enter": self._evaluate,
            "Ctrl+.": self._stop,
            "Ctrl+S": lambda: self.session.save(),
            "F2": self._switch_keys,
            "F3": lambda: self._show(self._last_step if self.step is None else self.step + 1),
            "Shift+F3": lambda: self._show(self.step - 1) if self.step else None,
            "F4": self.players.step_difficulty,
            "F5": lambda: setattr(self.jam, "on_next_cycle", not self.jam.on_next_cycle),
            "F7": self._go_to_problem,
            "F8": partial(self.offers.answer, 0),
            "F9": partial(self.offers.answer, 1),
            "Esc": self._back,
            **{f"{keys}+M": partial(self._relabel, None, change) for keys, change in switches.items()},
            **{
                f"{keys}+{number}": partial(self._relabel, number, change)
                for keys, change in switches.items()
                for number in range(1, 10)
            },
        }

    def enter(self) -> None:
        self.takes_text = True
        if path := self.app.studio.output.recording:
            self._notify(f"Recording to {path}")
        gc.freeze()  # or the collector would now and then stop a frame to walk through the whole vocabulary

    def leave(self) -> None:
        gc.unfreeze()

    def close(self) -> None:
        for session, _ in self._texts.values():
            self._close(session)
        self._earlier.close()
        self.offers.close()
        self.jam.close()

    def _close(self, session: Session) -> None:
        if path := session.close():
            self._tell(f"This jam is kept in {path}")

    def _notify(self, message: str) -> None:
        self.toasts.add(printable(message), theme.ACCENT)

    def _open(self, source: Source, is_example: bool = False, step: int | None = None) -> None:
        if step in self._texts:
            self._close(self._texts[step][0])
        session = Session(self.app.studio, self.jam, source, self._notify, is_example)
        self._texts[step] = session, CodeView(session)
        self._take_in_hand(step)
        session.evaluate()

    def _show(self, step: int | None) -> None:
        if step in self._texts:
            self._take_in_hand(step)
            self.session.resume()
        elif step is not None and step < len(lesson.steps()):
            self._open(Source(lesson.steps()[step].code), True, step)

    def _take_in_hand(self, step: int | None) -> None:
        for session, _ in self._texts.values():
            session.keep()
        self.step, (self.session, self.view) = step, self._texts[step]
        self._last_step = self._last_step if step is None else step
        self.completer.close()

    def shortcuts(self) -> list[Shortcut]:
        return []

    def hints(self) -> list[tuple[str, str]]:
        if self.shows_keys:
            return [("Esc", "Close")]
        if self.app.uses_pad and not self.players.shows_lanes:
            return [("Start", "Play along"), ("Back", "Leave")]
        music = [("Ctrl+Enter", "Play"), ("Ctrl+.", "Stop"), ("Ctrl+S", "Save")]
        if self.players.shows_lanes:
            return [*music, ("F2", "Back to typing" if self.players.keys_play else "Play too"), ("F1", "All keys")]
        return [*music, *([("F3", "Lesson")] if self.step is None else []), ("F1", "All keys")]

    def advice(self) -> tuple[str, Color]:
        """For when there is nothing more particular to say."""
        if self.players.keys_play:
            return f"{' '.join(self.players.names)} play the lanes now. F2 goes back to typing.", theme.PINK
        if self.session.editor.text != self.session.played:
            return "Ctrl+Enter plays your change.", theme.ACCENT
        if self.session.is_example and self.step is None:
            return "This code is what you hear. Change it and press Ctrl+Enter, or press F3 for a lesson.", theme.ACCENT
        return "Put the cursor on a word to see what it does. Ctrl+Space suggests more.", theme.FAINT

    def link(self, area: FRect, chord: str) -> None:
        self.clickable(area, partial(self.press, chord))

    def click_track(self, index: int) -> None:
        self.session.relabel(index, with_solo_switched if self._shift else with_mute_switched)
        self.view.stay()

    def handle(self, event: Event) -> bool:
        try:
            super().handle(event)
        except UserError as error:
            self.toasts.add(sentence(message_of(error)), theme.BAD)
        return True

    def use(self, event: Event) -> bool:
        if event.kind in (Kind.KEY, Kind.FOCUS_LOST) and not event.repeat:
            self._shift, self._command = bool(event.mod & pygame.KMOD_SHIFT), event.command
        if self.players.handle(event):
            return True
        if event.kind is Kind.KEY and event.down:
            self.press(chord_of(event), event.repeat)
        elif event.kind is Kind.PAD:
            self._back()
        elif event.kind is Kind.TEXT:
            # Some systems send text with a shortcut too, and for a lane's key that is still held.
            if not (self.players.keys_play or self.players.held_keys or self._command):
                self.shows_keys = False
                self.session.editor.type(event.text)
                self.completer.typed(self.session.editor, event.text)
                self._has_typed = True
        elif event.kind is Kind.DROP:
            self._open(read_source(Path(event.text)))
        elif event.kind is Kind.FOCUS_LOST:
            self.view.let_go()
        elif self.shows_keys:
            self.shows_keys = not (event.kind is Kind.CLICK and event.down)
        elif event.kind in (Kind.CLICK, Kind.POINT, Kind.WHEEL):
            self.view.handle(event, self._shift, self._command)
        return True

    def press(self, chord: str, repeat: bool = False) -> None:
        editor, is_typing = self.session.editor, not self.players.keys_play
        if chord == "F1" or (self.shows_keys and chord == "Esc"):
            self.shows_keys ^= not repeat
        elif is_typing and self.completer.handle(editor, chord):
            pass
        elif command := self._commands.get(chord):
            if not repeat:
                self.shows_keys = False
                command()
        elif is_typing and (self._use_clipboard(chord) or edit_by_key(editor, chord)):
            self.shows_keys = False
        elif is_typing and chord == "Ctrl+Space":
            self.completer.open(editor, on_request=True)

    def _use_clipboard(self, chord: str) -> bool:
        editor = self.session.editor
        if chord in ("Ctrl+C", "Ctrl+X", "Ctrl+Insert"):
            self.app.copy(editor.copied())
            if chord == "Ctrl+X":
                editor.cut()
        elif chord in ("Ctrl+V", "Shift+Insert"):
            if text := self.app.paste():
                is_song = is_link(text) and "strudel.cc/#" in text
                editor.insert(source_from_link(text).text if is_song else text)
        else:
            return False
        return True

    def _evaluate(self) -> None:
        self.completer.close()
        self.session.evaluate()

    def _stop(self) -> None:
        self.jam.stop()
        self.session.landings.clear()

    def _switch_keys(self) -> None:
        self.completer.close()
        self.players.switch_keys()
        self.takes_text = not self.players.keys_play

    def _relabel(self, number: int | None, change: Callable[[str], str]) -> None:
        """The track with this number, or else the one at the cursor."""
        session = self.session
        index = session.label_at_cursor() if number is None else dict(enumerate(session.labels, 1)).get(number)
        if index is None:
            self._notify("There is no such track. A track starts with a label, such as drums:, and has been played.")
        else:
            session.relabel(index, change)
            self.view.stay()

    def _go_to_problem(self) -> None:
        editor = self.session.editor
        if offsets := sorted(remark.offset for remark in remarks_of(self.session)):
            editor.move_to(next((offset for offset in offsets if offset > editor.cursor), offsets[0]))

    def _back(self) -> None:
        editor = self.session.editor
        if self.players.keys_play:
            self._switch_keys()
        elif editor.anchor != editor.cursor:
            editor.move_to(editor.cursor)
        elif self.step is not None:
            self._show(None)
        else:
            detail = "Your code is autosaved. Ctrl+S, before you go, puts it in the song list."
            if self.session.is_in_its_file:
                detail = "Your code is saved."
            self.app.ask("Leave the jam?", self.app.pop, detail=detail, yes="Leave", no="Stay")

    def update(self, now: float) -> None:
        self.view.follow_pointer()
        self.players.update(now)
        self.jam.update(now)
        self.session.update(now)
        self.offers.update(self.session.wants)
        if not self._has_typed:
            self.completer.follow(self.session.editor)
        self._has_typed = False
        if (problem := self.app.studio.output.recording_problem) != self._recording_problem:
            self._recording_problem = problem
            if problem:
                self.toasts.add(printable(problem), theme.BAD)

    def paint(self, canvas: Canvas, now: float) -> None:
        if self._screen is None or self._screen.size != canvas.surface.size:
            self._screen = JamScreen(canvas, self)
        self._screen.draw(canvas, now)
