"""The layout of a jam: the editor on the left; on the right the piano roll and the scope, or else the lanes."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from livebeat.language.completion import Suggestion
from livebeat.language.labels import is_muted, is_solo
from livebeat.schedule.cue import Cue
from livebeat.ui import theme
from livebeat.ui.backdrop import SkyLights, still_sky
from livebeat.ui.canvas import Canvas
from livebeat.ui.code_drawing import Location, Sounding, TrackColors
from livebeat.ui.hints import draw_key, draw_tag
from livebeat.ui.jam import cards
from livebeat.ui.jam.code_view import GROUND, Light
from livebeat.ui.jam.completer import word_help
from livebeat.ui.jam.drift import drift
from livebeat.ui.jam.handles import plain_name
from livebeat.ui.jam.lanes import JamLanes
from livebeat.ui.jam.remarks import Remark, remarks_of
from livebeat.ui.jam.roll import PianoRoll, draw_scope
from livebeat.ui.menus.page import Still
from livebeat.ui.motion import fade, pulse
from livebeat.ui.theme import Color
from livebeat.wording import clock

if TYPE_CHECKING:
    from livebeat.ui.jam.scene import JamScene

_MARGIN, _GAP = 20, 14
_HEAD, _FOOT = 56, 60
_SIDE_WIDTHS = (490, 640)
_SCOPE_HEIGHT, _INVITATION_HEIGHT = 84, 60
_CHIP_ROWS = 2
_HELP_DELAY_SECONDS = 0.15  # so that the help does not flicker under a cursor on the move
_FLASH_SECONDS = 0.5
_MOST_BEAT_DOTS = 8

_Lit = dict[Location, tuple[float, Cue]]


class JamScreen:
    """For one size of window. All that stands still is painted once for each side, so a frame starts with a copy."""

    def __init__(self, canvas: Canvas, scene: JamScene) -> None:
        self.size = canvas.surface.size
        self._scene, self._jam, self._settings = scene, scene.jam, scene.app.settings
        width = min(max(canvas.width * 0.38, _SIDE_WIDTHS[0]), _SIDE_WIDTHS[1])
        self._card = FRect(_MARGIN, _MARGIN, canvas.width - width - _MARGIN, canvas.height - _MARGIN - 52)
        side = FRect(self._card.right + _GAP, _MARGIN, width - _GAP - _MARGIN, canvas.height - 2 * _MARGIN)
        self._invitation = side.move_to(height=_INVITATION_HEIGHT, bottom=side.bottom)
        self._monitor = side.move_to(height=side.height - _INVITATION_HEIGHT - _GAP)
        road = FRect(self._card.right + 6, 0, width - 6, canvas.height)
        self._lanes = JamLanes(canvas, road, scene.players.lanes, self._settings)
        self._sky = SkyLights(canvas, self._lanes.anchors.sky, lambda at: at[0] < road.left or self._lanes.covers(at))
        self._colors = TrackColors()
        self._roll = PianoRoll(self._color_of)
        self._sounding = Sounding()
        self._word: Suggestion | None = None
        self._keys, self._lesson = Still(), Still()
        cards.rehearse(canvas)
        self._stills = {shows_lanes: self._paint(shows_lanes) for shows_lanes in (False, True)}

    def _color_of(self, track: str) -> Color:
        return self._colors[plain_name(track)]

    def _paint(self, shows_lanes: bool) -> Canvas:
        canvas, card, button = Canvas(self.size), self._card, self._invitation
        canvas.surface.blit(still_sky(self.size, self._lanes.anchors.sky))
        if shows_lanes:
            self._lanes.paint(canvas)
        else:
            canvas.panel(self._monitor, radius=16, opacity=1)
            canvas.fill(
                (self._monitor.left + 1, self._monitor.bottom - _SCOPE_HEIGHT, button.width - 2, 1), theme.RAISED
            )
            canvas.halo(button, theme.PINK, 0.2, 18, 16)
            canvas.panel(button, theme.mix(theme.PANEL, theme.PINK, 0.12), theme.PINK, 16, 1)
            key = draw_key(canvas, "F2", (button.left + 18, button.centery), 15, "midleft", theme.PINK)
            canvas.text("Play along", (key.right + 16, button.top + 21), 18, theme.TEXT, "black", "midleft")
            words = "Hit the notes you wrote. A friend can join on a gamepad."
            canvas.text(words, (key.right + 16, button.top + 42), 13, theme.MUTED, anchor="midleft")
        canvas.halo(card, theme.VIOLET, 0.1, 20, 16)
        canvas.panel(card, GROUND, theme.LINE, 16, 1)
        for y in card.top + _HEAD, card.bottom - _FOOT:
            canvas.fill((card.left + 1, y, card.width - 2, 1), theme.RAISED)
        return canvas

    def draw(self, canvas: Canvas, now: float) -> None:
        scene, jam = self._scene, self._jam
        self._clear(canvas, scene.players.shows_lanes)
        for track in [label.name for label in scene.session.outline.labels] or jam.tracks:
            self._color_of(track)  # so that colours go in the order of the text
        lit = self._sounding.at(jam.cues, jam.sample) if jam.running else {}
        if scene.players.shows_lanes:
            self._draw_lanes(canvas)
        else:
            self._draw_monitor(canvas, lit)
        if scene.shows_keys:
            self._keys.draw(canvas, self._card, None, cards.draw_keys)
        else:
            self._draw_head(canvas, now)
            self._draw_editor(canvas, now, lit)
        cards.draw_links(canvas, scene.hints(), (self._card.centerx, self._card.bottom + 26), scene.link)
        under = self._card if scene.players.shows_lanes else self._monitor  # clear of the code, if the lanes allow
        with canvas.clipped(under.inflate(-2, -2)):
            corner = under.right, under.bottom - 8
            scene.toasts.draw(canvas, now, under.width - 74, self._settings.reduced_motion, corner)

    def _clear(self, canvas: Canvas, shows_lanes: bool) -> None:
        """The plain middle of a card is filled, which takes half as long as copying it."""
        card, monitor = self._card.inflate(-4, 0), self._monitor.inflate(-4, 0)
        top, height = (
            card.top + _HEAD + 2,
            min(card.bottom - _FOOT, monitor.bottom - _SCOPE_HEIGHT) - card.top - _HEAD - 4,
        )
        plain = [(card, GROUND)] if shows_lanes else [(card, GROUND), (monitor, theme.PANEL)]
        band = canvas.area((0, top, canvas.width, height))
        copied, left = [(0, 0, band.width, band.top), (0, band.bottom, *self.size)], 0
        for rect, color in plain:
            middle = canvas.area(rect.move_to(top=top, height=height))
            canvas.surface.fill(color, middle)
            copied.append((left, band.top, middle.left - left, band.height))
            left = middle.right
        for part in (*copied, (left, band.top, band.width - left, band.height)):
            canvas.surface.blit(self._stills[shows_lanes].surface, part, part)

    def _draw_lanes(self, canvas: Canvas) -> None:
        scene, jam = self._scene, self._jam
        if not self._settings.reduced_motion:
            self._sky.draw(canvas, jam.timeline.beat_at(jam.sample), jam.timeline.grid.beats_per_bar, 0.6)
        ahead_ms = self._settings.offsets_for(scene.app.studio.output.device).visual_ms
        self._lanes.draw_jam(canvas, jam, scene.players, scene.session.landings, ahead_ms)
        scene.link(self._lanes.draw_score(canvas, scene.players), "F4")

    def _draw_monitor(self, canvas: Canvas, lit: _Lit) -> None:
        scene, jam, area = self._scene, self._jam, self._monitor
        top = area.top
        if scene.step is not None:
            card = area.move_to(height=cards.LESSON_HEIGHT)
            self._lesson.draw(canvas, card, scene.step, cards.draw_lesson, scene.step)
            cards.draw_links(canvas, cards.lesson_hints(scene.step), (card.centerx, card.bottom - 28), scene.link)
            top = card.bottom
        top = self._draw_chips(canvas, FRect(area.left + 14, top + 14, area.width - 28, 0), lit)
        roll = FRect(area.left + 8, top, area.width - 10, area.bottom - _SCOPE_HEIGHT - top - 6)
        self._roll.draw(canvas, roll, jam, lit.values())
        if not jam.running:
            words = "Tuning the instruments…" if scene.session.is_evaluating else "Ctrl+Enter starts the music"
            canvas.text(words, (roll.right - roll.width * 0.33, roll.centery), 16, theme.MUTED, anchor="center")
        scope = FRect(area.left + 16, area.bottom - _SCOPE_HEIGHT + 8, area.width - 32, _SCOPE_HEIGHT - 16)
        draw_scope(canvas, scope, scene.app.studio.output.scope())
        scene.link(self._invitation, "F2")

    def _draw_chips(self, canvas: Canvas, area: FRect, lit: _Lit) -> float:
        """A switch for each track. Returns the y under them."""
        labels = self._scene.session.labels
        has_solo = any(is_solo(label.text) for label in labels.values())
        sounding = {cue.track for brightness, cue in lit.values() if brightness > 0.55}
        x, y = area.topleft
        for number, (index, label) in enumerate(labels.items(), 1):
            name = plain_name(label.text)[:12] + "  solo" * is_solo(label.text)
            chip = FRect(x, y, canvas.text_width(name, 13, "bold") + 40, 26)
            if chip.right > area.right:
                if y >= area.top + 32 * (_CHIP_ROWS - 1):
                    break
                chip.topleft = x, y = area.left, y + 32
            plays = is_solo(label.text) or not (has_solo or is_muted(label.text))
            color = self._color_of(label.track) if plays else theme.FAINT
            fill = theme.mix(theme.PANEL, color, 0.3 if label.track in sounding else 0.12 * plays)
            canvas.panel(chip, fill, color if plays else theme.LINE, 8, 1)
            canvas.text(str(number), (chip.left + 15, chip.centery), 11, theme.MUTED, "mono", "center")
            words = canvas.text(name, (chip.left + 28, chip.centery), 13, color, "bold", "midleft")
            if is_muted(label.text):
                canvas.fill((words.left, chip.centery, words.width, 1), color)
            self._scene.clickable(chip, partial(self._scene.click_track, index))
            x = chip.right + 6
        return y + 36 if labels else area.top

    def _draw_head(self, canvas: Canvas, now: float) -> None:
        scene, jam, card = self._scene, self._jam, self._card
        y, right = card.top + _HEAD / 2, card.right - 18
        per_bar, beat = min(jam.timeline.grid.beats_per_bar, _MOST_BEAT_DOTS), jam.timeline.beat_at(jam.sample)
        for dot in range(per_bar):
            center = right - 5 - (per_bar - 1 - dot) * 14, y
            is_now = jam.running and int(beat // 1) % per_bar == dot
            canvas.circle(center, 4, theme.ACCENT if is_now else theme.LINE)
            canvas.glow(center, 16, theme.ACCENT, 0.7 * pulse(beat) * (is_now and not self._settings.reduced_motion))
        tempo = f"{jam.bpm:.0f} BPM" if jam.running else "Stopped"
        right = canvas.text(tempo, (right - per_bar * 14 - 8, y), 13, theme.MUTED, "bold", "midright").left - 14
        timing = "EDITS: NEXT CYCLE" if jam.on_next_cycle or jam.along else "EDITS: AT ONCE"
        tag = draw_tag(canvas, timing, (right, y), theme.GOLD if jam.on_next_cycle else theme.MUTED, 11, "midright")
        scene.link(tag, "F5")
        if scene.app.studio.output.recording:
            words = f"● REC {clock(now - scene.began_at)}"
            tag = draw_tag(canvas, words, (tag.left - 8, y), theme.BAD, 11, "midright")
        session = scene.session
        name = session.outline.title or "Jam" if scene.step is None else "Lesson"
        room = tag.left - card.left - 100
        title = canvas.text(name, (card.left + 20, y), 22, theme.TEXT, "black", "midleft", room)
        is_saved = session.file.is_saved(session.editor.text)
        if (session.file.path and session.editor.text) or not is_saved:  # an empty song may have no file yet
            state = "saved" if is_saved else "not saved"
            canvas.text(state, (title.right + 12, y + 2), 13, theme.FAINT, anchor="midleft")

    def _draw_editor(self, canvas: Canvas, now: float, lit: _Lit) -> None:
        scene, card, still = self._scene, self._card, self._settings.reduced_motion
        area = FRect(card.left + 12, card.top + _HEAD + 10, card.width - 24, card.height - _HEAD - _FOOT - 14)
        if offer := scene.offers.dialog:
            area.height -= (height := cards.offer_height(canvas, offer, area.width)) + 14
            cards.draw_offer(canvas, FRect(area.left, area.bottom + 6, area.width, height), offer, scene.link)
        elif scene.offers.is_downloading:
            area.height -= 72
            scene.offers.draw_progress(canvas, FRect(area.centerx - 240, area.bottom + 10, 480, 56))
        remarks = remarks_of(scene.session)
        scene.view.draw(canvas, area, now, self._lights(lit), remarks, still)
        if not scene.players.keys_play:
            scene.view.draw_cursor(canvas, now, still)
        self._draw_foot(canvas, FRect(card.left + 20, card.bottom - _FOOT, card.width - 40, _FOOT), now, remarks)
        if (completer := scene.completer).suggestions:
            word, room = scene.view.cell_at(completer.start), card.inflate(-12, -12)
            for index, row in cards.draw_suggestions(
                canvas, completer.suggestions, completer.index, word, room
            ).items():
                scene.clickable(row, partial(completer.accept, scene.session.editor, index))

    def _lights(self, lit: _Lit) -> Iterator[Light]:
        text = self._scene.session.editor.text
        moves = {}
        for location, (brightness, cue) in lit.items():
            if (key := (cue.track, cue.sample)) not in moves:
                source = self._jam.source_of(cue)
                moves[key] = drift(source.text, text) if source else None
            if (moved := moves[key]) and (span := moved.span(*location)):
                yield span, brightness, self._color_of(cue.track)

    def _draw_foot(self, canvas: Canvas, area: FRect, now: float, remarks: list[Remark]) -> None:
        """An error, else a warning on the cursor's line, else help on the word there, else any warning."""
        session, editor = self._scene.session, self._scene.session.editor
        start, end = editor.line_at(editor.cursor)
        urgent = [each for each in remarks if start <= each.offset < end] + [each for each in remarks if each.is_error]
        if self._scene.view.rest_seconds(now) > _HELP_DELAY_SECONDS:
            self._word = word_help(editor)
        urgent.sort(key=lambda each: not each.is_error)
        if not urgent and not self._scene.players.keys_play and self._word:
            cards.draw_word_help(canvas, area, self._word)
        elif remark := next(iter(urgent or remarks), None):
            if strength := fade(now - session.failed_at, _FLASH_SECONDS):
                canvas.glow(area.center, (area.width / 2, 30), theme.BAD, 0.6 * strength)
            cards.draw_remark(canvas, area, remark, editor.text.count("\n", 0, remark.offset) + 1, len(remarks))
            self._scene.link(area, "F7")
        else:
            advice, color = self._scene.advice()
            canvas.text(advice, area.midleft, 15, color, anchor="midleft", max_width=area.width)
