"""One text in a jam, with no screen: its editor, its file and autosave, and what came of evaluating it."""

import math
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from livebeat.audio.samples.supply import Wants
from livebeat.language.errors import SongError, SongWarning
from livebeat.language.song import Slider
from livebeat.language.source import Source
from livebeat.stage.downloads import Survey, survey
from livebeat.stage.jam import Jam, Outcome
from livebeat.stage.jam_jobs import Outline
from livebeat.stage.studio import Studio
from livebeat.storage.autosave import Autosave
from livebeat.storage.files import Notify
from livebeat.storage.jam_file import JamFile
from livebeat.ui.jam.editor import Editor, spliced
from livebeat.ui.jam.handles import TrackLabel, labels_in, number_at, sliders_in
from livebeat.wording import sentence

_AUTOSAVE_SECONDS = 2.0  # for what is tweaked, or typed and not evaluated
_SETTLING_SECONDS = 0.3  # while a slider moves, the workers are left to its edits
_MOST_ERRORS = 20

_Finder = Callable[[Outline, str], Mapping[int, Slider | TrackLabel]]


class _Edit(NamedTuple):
    outcome: Future[Outcome]
    is_tweak: bool  # of a slider or a label


class Session:
    """Nothing here waits for a worker. Call `update` each frame while it is the text in hand."""

    def __init__(self, studio: Studio, jam: Jam, source: Source, notify: Notify, is_example: bool = False) -> None:
        """An example is autosaved only once it has been changed."""
        self.outline = Outline()
        self.editor = Editor(source.text, lambda text: tuple(each.span[0] for each in self.sliders.values()))
        self.file = JamFile(source, notify)
        self.played = source.text  # the text that plays, or is about to
        self.is_example = is_example
        self.errors: list[SongError] = []
        self.warnings: list[SongWarning] = []
        self.wants = Wants()
        self.landings: deque[int] = deque(maxlen=4)  # the samples from which the latest edits apply
        self.evaluated_at = self.failed_at = -math.inf  # wall times
        self._autosave = Autosave(notify)
        # The jam that is offered back is the scene's to close: here it might be another text of this same jam.
        self._autosave.left_over = None
        self._studio, self._jam, self._notify = studio, jam, notify
        self._first_text = source.text
        self._last_good: str | None = None
        self._kept_at, self._inspect_at = -math.inf, math.inf
        self._edits: deque[_Edit] = deque()
        self._outlining: Future[Outline] | None = None
        self._checking: Future[list[SongWarning]] | None = None
        self._surveying: Future[Survey] | None = None
        self._told: set[str] = set()

    @property
    def sliders(self) -> dict[int, Slider]:
        return sliders_in(self.outline, self.editor.text)

    @property
    def labels(self) -> dict[int, TrackLabel]:
        return labels_in(self.outline, self.editor.text)

    @property
    def is_evaluating(self) -> bool:
        return bool(self._edits)

    @property
    def is_in_its_file(self) -> bool:
        return bool(self.file.path) and self.file.is_saved(self.editor.text)

    def evaluate(self) -> None:
        self._play(self.editor.text, is_tweak=False)
        self.keep()
        self.evaluated_at = time.perf_counter()
        self.editor.end_step()

    def resume(self) -> None:
        """Takes the music back from another text. What was typed and did not play stays unheard."""
        if self._last_good is None:
            self._jam.stop()
            self.evaluate()
        else:
            self._play(self.played, is_tweak=True)

    def play_again(self) -> None:
        """As when samples have arrived. What was typed since stays unheard."""
        if self._jam.running:
            self._play(self.played, is_tweak=True)

    def slide(self, index: int, share: float) -> None:
        if slider := self.sliders.get(index):
            self._tweak(sliders_in, index, number_at(slider, share), "sliding")

    def relabel(self, index: int, change: Callable[[str], str]) -> None:
        if label := self.labels.get(index):
            self._tweak(labels_in, index, change(label.text))

    def label_at_cursor(self) -> int | None:
        """None also in a track that was never evaluated."""
        editor = self.editor
        line_end = editor.line_at(editor.cursor)[1]
        above = [(label.span[1], index) for index, label in self.labels.items() if label.span[0] < line_end]
        end, index = max(above, default=(0, None))
        return None if "label" in editor.kinds.until(editor.text, line_end)[end:line_end] else index

    def save(self) -> None:
        self.keep()
        self.file.save(self.editor.text)

    def keep(self) -> None:
        self.is_example &= self.editor.text == self._first_text
        if not self.is_example:
            self._autosave.keep(self.editor.text)

    def close(self) -> Path | None:
        """Returns where the text stays, if that is in no file of the user's."""
        self.keep()
        path = self._autosave.close()
        return None if self.is_in_its_file else path

    def update(self, now: float) -> None:
        if (outside := self.file.poll(self.editor.text, now)) is not None:
            self.editor.replace_all(outside)
            self.evaluate()
        while self._edits and self._edits[0].outcome.done():
            outcome, is_tweak = self._edits.popleft()
            if not outcome.cancelled():
                self._take(outcome.result(), is_tweak, now)
        while self._jam.faults:
            self._add_errors([self._jam.faults.popleft()], now)
        if now >= self._inspect_at and not self._edits:
            self._inspect_at = math.inf
            if self._jam.running:
                self._inspect(self.file.source(self.played))
        self._take_findings()
        if now - self._kept_at > _AUTOSAVE_SECONDS:
            self._kept_at = now
            self.keep()

    def _tweak(self, find: _Finder, index: int, new: str, run: str | None = None) -> None:
        """Changes the editor's text and the text that plays alike, so that a half-typed line stays unheard."""
        span = find(self.outline, self.editor.text)[index].span
        if self.editor.text[slice(*span)] == new:
            return
        playing = find(self.outline, self.played).get(index)
        self.editor.splice([(*span, new)], run)
        if playing and (self._jam.running or self._edits):
            self._play(spliced(self.played, [(*playing.span, new)]), is_tweak=True)

    def _play(self, text: str, is_tweak: bool) -> None:
        if self._edits and self._edits[-1].is_tweak and is_tweak:
            self._edits[-1].outcome.cancel()
        self.played = text
        self._edits.append(_Edit(self._jam.evaluate(self.file.source(text)), is_tweak))

    def _take(self, outcome: Outcome, is_tweak: bool, now: float) -> None:
        if not is_tweak:
            self.errors = []
        self._add_errors(outcome.errors, now)
        if outcome.from_sample is not None:
            self._last_good = outcome.source.text
            self.landings.append(outcome.from_sample)
        if not self._edits:
            self.played = self._first_text if self._last_good is None else self._last_good
            self._inspect_at = now + _SETTLING_SECONDS * is_tweak

    def _add_errors(self, errors: list[SongError], now: float) -> None:
        known = {(error.message, error.line) for error in self.errors}
        if new := [error for error in errors if (error.message, error.line) not in known]:
            self.errors, self.failed_at = [*self.errors, *new][-_MOST_ERRORS:], now

    def _inspect(self, source: Source) -> None:
        for job in (self._outlining, self._checking, self._surveying):
            if job:
                job.cancel()
        self._outlining = self._jam.outline(source)
        self._surveying = self._studio.background(survey, source, None)
        self._checking = self._jam.warnings(source)

    def _take_findings(self) -> None:
        self.outline = _answer(self._outlining) or self.outline
        found, warnings = _answer(self._surveying), _answer(self._checking)
        self.wants = found.wants if found else self.wants
        if warnings is not None:
            self.warnings, self._checking = warnings, None
            for notice in found.notices if found else ():
                is_underlined = any(each.message.startswith(notice.partition(",")[0]) for each in warnings)
                if not is_underlined and notice not in self._told:
                    self._told.add(notice)
                    self._notify(sentence(notice))


def _answer[T](job: Future[T] | None) -> T | None:
    """A job that fails does so on a fault that the jam itself reports."""
    return job.result() if job and job.done() and not job.cancelled() and not job.exception() else None
