"""The lanes of a jam: the game's own, with a small score and the edits that are on their way."""

from collections.abc import Iterable

from pygame import FRect
from pygame.typing import Point

from livebeat.rules.lanes import LaneRules
from livebeat.schedule.cue import RATE
from livebeat.stage.jam import Jam
from livebeat.ui import hud, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.hints import draw_key, draw_tag
from livebeat.ui.jam.players import Players
from livebeat.ui.motion import fade
from livebeat.ui.views.lanes import LanesView
from livebeat.ui.views.view import Moment, recent_verdicts

_ARRIVAL_SECONDS = 0.6


class JamLanes(LanesView):
    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        hud.paint_error_bar(canvas, self.anchors.error_bar, LaneRules().windows)
        hud.prepare_words(canvas)

    def covers(self, point: Point) -> bool:
        return super().covers(point) or -20 < point[1] - self._score_top < 80

    @property
    def _score_top(self) -> float:
        return self.area.bottom - 96 if self.settings.scroll_up else self.area.top + 26

    def draw_jam(self, canvas: Canvas, jam: Jam, players: Players, landings: Iterable[int], ahead_ms: float) -> None:
        """`ahead_ms` is the visual offset: notes are drawn ahead by it, and what answers a press is not."""
        along, still = jam.along, self.settings.reduced_motion
        rules, keys_down = (along.rules, along.performer.keys_down) if along else (LaneRules(), set())
        recent = recent_verdicts(rules, jam.sample - ahead_ms * rules.samples_per_ms)
        cues = along.cues if along else ()
        moment = Moment(jam.sample, jam.timeline, cues, rules, keys_down, players.names, recent)
        if jam.running:
            for landing in dict.fromkeys(landings):
                self._draw_landing(canvas, (landing - jam.sample) / RATE, jam.visible_seconds)
        self.draw(canvas, moment)
        hud.draw_errors(canvas, self.anchors.error_bar, moment)
        hud.draw_judgement(canvas, self.anchors.judgement, moment, still)
        if not (jam.running and along):
            advice = "Press a lane's key to go on" if jam.running else "Ctrl+Enter starts the music"
            canvas.text(advice, self.anchors.judgement, 18, theme.TEXT, "bold", "center")

    def draw_score(self, canvas: Canvas, players: Players) -> FRect:
        """In the corners beside the far end. Returns where the difficulty is, for clicks."""
        area, score, top = self.area, players.score, self._score_top
        right, left = area.right - 20, area.left + 10
        canvas.text("SCORE", (right, top), 11, theme.MUTED, "bold", "topright")
        canvas.text(str(score.points), (right, top + 14), 26, theme.TEXT, "mono_bold", "topright")
        canvas.text(f"{score.accuracy:.1%}", (right, top + 48), 15, theme.ACCENT, "mono", "topright")
        tag = draw_tag(canvas, players.difficulty.upper(), (left, top + 12), theme.DIFFICULTIES[players.difficulty])
        key = draw_key(canvas, "F4" if players.keys_play else "Back", (left, top + 42), 11, "midleft")
        return tag.union(canvas.text("change", (key.right + 7, key.centery), 13, theme.FAINT, anchor="midleft"))

    def _draw_landing(self, canvas: Canvas, seconds: float, visible_seconds: float) -> None:
        """A gate across the road, which waits at the far end until its notes come into view."""
        road = self._road
        if seconds <= 0:
            canvas.glow(road.point(self.keys / 2), (road.width * 0.7, 60), theme.GOOD, fade(-seconds, _ARRIVAL_SECONDS))
            return
        depth = min(seconds / visible_seconds, 0.96)
        (left, y), (right, _) = road.point(-0.12, depth), road.point(self.keys + 0.12, depth)
        for share in (0.2, 0.5, 0.8):  # of one size at any depth, as each size has to be made
            canvas.glow((left + (right - left) * share, y), (road.width * 0.36, 26), theme.GOOD, 0.4)
        canvas.fill((left, y - 1.5, right - left, 3), theme.GOOD)
        for x in (left, right):
            canvas.circle((x, y), 4, theme.TEXT)
        words = f"NEW CODE IN {seconds:.0f}" if seconds > visible_seconds else "NEW CODE"
        draw_tag(canvas, words, ((left + right) / 2, y + 24 * road.toward), theme.GOOD, 12, "center")
