"""Envelopes and sweeps as (seconds, value) points, for straight lines to join."""

from bisect import bisect
from collections.abc import Iterator

import numpy as np

from livebeat.audio.server import Samples
from livebeat.sounds.controls import Envelope, Sweep

Points = list[tuple[float, float]]

_NEARLY_ZERO = 0.001  # an exponential curve cannot start or end at zero


def loudness(envelope: Envelope, gate: float, peak: float = 1.0) -> Points:
    """Starts and ends at zero. It ends before the gate does if it has died away by then."""
    attack, decay, sustain, _ = envelope
    if sustain == 0 and attack + decay <= gate:
        return [(0.0, 0.0), (attack, peak), (attack + decay, 0.0)]
    return _corners(Sweep(envelope, 0.0, peak, False), gate)


def shaped(chunks: Iterator[Samples], points: Points, rate: int) -> Iterator[Samples]:
    """The chunks times the lines through the points. Where they are level, this costs next to nothing."""
    frames, levels = [seconds * rate for seconds, _ in points], [level for _, level in points]
    first, level_until = 0, 0.0
    gain: Samples
    for chunk in chunks:
        end = first + len(chunk)
        if end > level_until:
            after = bisect(frames, end)
            near = levels[bisect(frames, first) - 1 : after + 1]
            if min(near) == max(near):
                gain, level_until = np.asarray(near[0], np.float32), frames[min(after, len(frames) - 1)]
            else:
                gain = np.interp(np.arange(first, end), frames, levels).astype(np.float32)
        yield chunk * gain
        first = end


def swept(sweep: Sweep, gate: float) -> Points:
    corners = _corners(sweep, gate)
    return curved(corners) if sweep.exponential else corners


def _corners(sweep: Sweep, gate: float) -> Points:
    (attack, decay, sustain, release), rest, peak, _ = sweep
    held = rest + sustain * (peak - rest)
    if attack >= gate:
        points = [(gate, rest + (peak - rest) * gate / attack if attack else peak)]
    elif attack + decay >= gate:
        points = [(attack, peak), (gate, peak + (held - peak) * (gate - attack) / decay)]
    else:
        points = [(attack, peak), (attack + decay, held), (gate, held)]
    return [(0.0, rest), *points, (gate + release, rest)]


def curved(corners: Points, steps: int = 16) -> Points:
    """Joins the corners by exponential curves, each of `steps` lines. Where the sign changes, it jumps instead."""
    points = [corners[0]]
    for end, last in corners[1:]:
        start, first = points[-1]
        ratio = (last or _NEARLY_ZERO) / (first or _NEARLY_ZERO)
        if ratio <= 0 or ratio == 1:
            points += [(end, first), (end, last)]
        else:
            first, seconds, ratio = first or _NEARLY_ZERO, (end - start) / steps, ratio ** (1 / steps)
            points += [(start + seconds * step, first * ratio**step) for step in range(1, steps + 1)]
    return points


def pitch_ratios(sweep: Sweep, gate: float) -> Points:
    """A sweep in semitones, as factors of the note's frequency."""
    cents = swept(sweep._replace(rest=sweep.rest * 100, peak=sweep.peak * 100), gate)
    ratios = [(seconds, 2 ** (value / 1200)) for seconds, value in cents]
    return ratios if sweep.exponential else curved(ratios)
