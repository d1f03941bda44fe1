"""The shared clock, with a simulated device."""

import mmap

import numpy as np

from livebeat.audio import clock
from livebeat.schedule.cue import RATE

BLOCK = np.zeros((2, 256), np.float32)
PERIOD = 256 / RATE


def follow(callback_times):
    """The times of a 240 Hz game's frames, and what the clock says at each."""
    shared = clock.Shared(mmap.mmap(-1, clock.SHARED_BYTES))
    publisher, waiting, follower = clock.Publisher(shared, RATE), list(callback_times[::-1]), None
    times, seconds = np.arange(callback_times[0], callback_times[-1], 1 / 240), []
    for now in times:
        while waiting[-1] <= now:
            publisher.publish(BLOCK, waiting.pop())
        follower = follower or clock.Follower(shared.fields[clock.ORIGIN], now)
        follower.update(shared.fields[clock.ORIGIN], shared.fields[clock.FRAMES] / RATE, now)
        seconds.append(follower.seconds(now))
    return times, np.array(seconds)


def test_late_callbacks_and_a_drifting_device_give_a_smooth_true_clock():
    due = 100 + np.arange(4000) * PERIOD * 1.0001
    times, seconds = follow(np.maximum.accumulate(due + np.random.default_rng(0).exponential(0.003, len(due))))
    assert np.abs(seconds - (times - 100) / 1.0001)[720:].max() < 0.0005
    assert np.abs(np.diff(seconds)[720:] * 240 - 1).max() < 0.002


def test_the_clock_waits_for_a_device_that_stalls_and_never_runs_back():
    for stall in (0.05, 0.2, 3):
        due = 100 + np.arange(2000) * PERIOD
        times, seconds = follow(due + stall * (due > 103))
        assert np.diff(seconds).min() >= 0
        assert seconds[times < 103 + stall].max() < 3.3
        assert abs(seconds[-1] - (times[-1] - 100 - stall)) < 0.0005


def test_a_busy_stretch_does_not_move_the_clock():
    due = 100 + np.arange(2000) * PERIOD
    times, seconds = follow(due + 0.0008 * (abs(due - 105) < 1.5))
    assert np.abs(seconds - (times - 100)).max() < 1e-6


def test_time_that_the_device_loses_is_followed_within_three_seconds():
    due = 100 + np.arange(2000) * PERIOD
    times, seconds = follow(due + 0.005 * (due > 105))
    assert np.abs(seconds - (times - 100.005))[times > 108].max() < 0.0002


def in_bursts(asked, work_seconds):
    """Callbacks of a device that asks for blocks at these times, and gets one after the other."""
    times = [asked[0]]
    for each, work in zip(asked[1:], work_seconds, strict=False):
        times.append(max(each, times[-1] + work))
    return np.array(times)


def test_the_time_that_our_own_blocks_take_does_not_move_the_clock():
    asked = 100 + np.arange(4500) // 3 * 3 * PERIOD
    times, seconds = follow(in_bursts(asked, np.where(asked < 110, 0.0002, 0.0009)))
    assert np.ptp((seconds - times)[times > 106]) < 1e-6


def test_catching_up_after_a_stall_does_not_put_the_clock_ahead():
    asked = 100 + np.arange(1800) // 3 * 3 * PERIOD
    for stall in np.arange(0.01, 0.05, 0.001):
        stalled = np.where((asked > 107) & (asked < 107 + stall), 107 + stall, asked)
        times, seconds = follow(in_bursts(stalled, np.full(len(asked), 0.0004)))
        assert np.ptp((seconds - times)[times > 106.5]) < 1e-6


def test_the_scope_has_the_latest_frames_after_a_year_too():
    shared = clock.Shared(mmap.mmap(-1, clock.SHARED_BYTES))
    publisher, ramp = clock.Publisher(shared, RATE), np.arange(clock.SCOPE_FRAMES, dtype=np.float32)
    publisher.frames = 2**41 - 512
    for block in np.split(np.array([ramp, -ramp]), 8, axis=1):
        publisher.publish(block, 0)
    np.testing.assert_array_equal(shared.scope().T, [ramp, -ramp])
