"""The person at the keys: takes their presses to the judge in song time, and lets the music answer."""

from livebeat.audio.output import AudioOutput
from livebeat.rules.base import Rules
from livebeat.rules.judging import HITS, Input, Judgement
from livebeat.rules.replay import Replay
from livebeat.schedule.ticks import tick_voice
from livebeat.storage.settings import Settings

DUCKED_GAIN = 0.25
# The judge runs this far behind the clock, so that a press that is still on its way to us is in time.
_JUDGE_LAG_MS = 30
_HIT_NOTE = 96


def heard_sample(output: AudioOutput, settings: Settings, wall_time: float) -> int:
    """The song sample that a tap at this time is meant for."""
    return round(output.position(wall_time - _delay_seconds(output, settings)))


def drawn_sample(output: AudioOutput, settings: Settings, wall_time: float) -> float:
    """The song sample to draw at this time, so that eye and ear ask for the same tap."""
    visual_seconds = settings.offsets_for(output.device).visual_ms / 1000
    return output.position(wall_time - _delay_seconds(output, settings) + visual_seconds)


def _delay_seconds(output: AudioOutput, settings: Settings) -> float:
    return (output.latency_ms + settings.offsets_for(output.device).audio_ms) / 1000


class Performer:
    def __init__(self, output: AudioOutput, settings: Settings, rules: Rules, from_sample: int) -> None:
        self.rules = rules
        self.replay = Replay()
        self.keys_down: set[int] = set()
        self.judged_until = from_sample
        self._output = output
        self._settings = settings
        self._judged_keys: set[int] = set()
        self._leading_in = True
        self._ducked: set[str] = set()
        self._verdicts_seen = 0

    def key(self, key: int, down: bool, wall_time: float | None) -> None:
        """With no time, as during a pause, only the key's state is noted."""
        if down == (key in self.keys_down):
            return
        self.keys_down ^= {key}
        if wall_time is None:
            return
        if down and self._settings.hit_sounds:
            self._output.play_now(tick_voice(_HIT_NOTE, self._settings.effects_volume))
        sample = heard_sample(self._output, self._settings, wall_time)
        # In a lead-in the player may play along with what is already judged; only a press for a coming note counts.
        if self._leading_in and sample < self.judged_until:
            early_ms = (self.judged_until - sample) / self.rules.samples_per_ms
            if not (down and early_ms <= self.rules.windows.good_ms and self.rules.expects(self.judged_until, key)):
                return
        self._feed(Input(max(sample, self.judged_until), key, down))

    def repeat(self, key_input: Input) -> None:
        """Takes a replay's input in place of a key."""
        self._feed(key_input)
        self.keys_down = set(self._judged_keys)

    def lead_in(self) -> None:
        """The music has gone back to before `judged_until`."""
        self._leading_in = True
        self.unduck()

    def judge(self, now_sample: int, last_sample: int | None = None) -> None:
        sample = now_sample - round(_JUDGE_LAG_MS * self.rules.samples_per_ms)
        if last_sample is not None:
            sample = min(sample, last_sample)
        if sample > self.judged_until:
            if self._leading_in:
                self._leading_in = False
                for key in self._judged_keys - self.keys_down:  # let go during the pause, and not taken up again
                    self._feed(Input(self.judged_until, key, False))
            self.judged_until = sample
            self.rules.advance(sample)
        for verdict in self.rules.verdicts_since(self._verdicts_seen):
            if verdict.judgement in HITS:
                self.unduck()
            elif verdict.judgement is Judgement.MISS and verdict.note and verdict.note.track not in self._ducked:
                self._ducked.add(verdict.note.track)
                self._output.set_track_gain(verdict.note.track, DUCKED_GAIN)
        self._verdicts_seen = self.rules.verdict_count

    def unduck(self) -> None:
        while self._ducked:
            self._output.set_track_gain(self._ducked.pop(), 1.0)

    def _feed(self, key_input: Input) -> None:
        if key_input.down != (key_input.key in self._judged_keys):
            self._judged_keys ^= {key_input.key}
            self.judged_until = key_input.sample
            self.replay.append(key_input)
            self.rules.feed(key_input)
