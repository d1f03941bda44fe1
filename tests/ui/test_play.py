"""The play scene on a clock that the test turns, with events as SDL gives them."""

from dataclasses import replace
from unittest.mock import Mock

import pygame
import pytest

from livebeat.audio.output import AudioOutput, State
from livebeat.chart.notes import Difficulty
from livebeat.language.source import source_from_text
from livebeat.rules.judging import Judgement
from livebeat.schedule.cue import RATE
from livebeat.stage.level import load_level
from livebeat.stage.play import Practice, Setup
from livebeat.ui.app import App
from livebeat.ui.menus.results import ResultsScene
from livebeat.ui.play import PlayScene
from livebeat.ui.practice import PracticeScene
from livebeat.ui.scene import Scene

SONG = '// @beats 4\nnote("c4 e4 g4 b4 c5@4").s("sawtooth")'
ARROWS = (pygame.KSCAN_LEFT, pygame.KSCAN_DOWN, pygame.KSCAN_UP, pygame.KSCAN_RIGHT)


class Blank(Scene):
    def draw(self, canvas, now):
        canvas.fill(canvas.rect, (0, 0, 0))


class Game:
    """The app, with an output whose timeline follows `now`."""

    def __init__(self, monkeypatch):
        self.now, self.origin = 0.0, (0.0, 0, 1.0)
        self.output = Mock(AudioOutput, state=State.PLAYING, latency_ms=0, device=None, problem="No device was found.")
        self.output.misses_device = False
        self.output.start = lambda sample, speed=1.0, cues=(): setattr(self, "origin", (self.now, sample, speed))
        self.output.position = lambda time: self.origin[1] + (time - self.origin[0]) * RATE * self.origin[2]
        monkeypatch.setattr("livebeat.ui.app.Studio", lambda *_: Mock(output=self.output, previewing=None))
        self.app = App()
        self.app.window.size = (480, 270)
        self.events = []
        self.app.window.take_events = lambda: [self.events.pop(0) for _ in range(len(self.events))]
        self.app.push(Blank(self.app))

    @property
    def scene(self):
        return self.app.scenes[-1]

    def start(self, lanes=4, song=SONG, on_end=None, **options):
        level = load_level(source_from_text(song), 2, lanes)
        self.app.push(PlayScene(self.app, Setup(level, Difficulty.EXPERT, **options), on_end))
        self.wait(0)
        return self.scene.play.chart.notes

    def wait(self, seconds):
        end = self.now + seconds
        while self.now + 0.25 < end:
            self.now += 0.25
            self.app.frame(self.now)
        self.now = end
        return pygame.image.tobytes(self.app.frame(end).surface, "RGB")

    def reach(self, sample):
        return self.wait((sample - self.output.position(self.now)) / RATE / self.origin[2])

    def send(self, kind, **attributes):
        self.events.append((self.now, pygame.event.Event(kind, **attributes)))

    def key(self, scancode=0, down=True, key=1):
        self.send(pygame.KEYDOWN if down else pygame.KEYUP, scancode=scancode, key=key, mod=0)

    def tap(self, *keys):
        for key in keys:
            self.key(key=key)
            self.key(down=False, key=key)
            self.wait(0.01)

    def lane(self, lane, down):
        self.key(self.app.settings.keys[self.scene.play.chart.lanes][lane], down)

    def play_all(self, press):
        for each in self.scene.play.rules.solution(0, 10**9):
            self.reach(each.sample)
            press(each.key, each.down)
        self.wait(0.2)
        return self.scene.play.result()


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    game = Game(monkeypatch)
    yield game
    game.app.quit()
    game.app.close()


@pytest.mark.parametrize("lanes", [1, 4, 7])
def test_the_keys_of_each_number_of_lanes_play_it(game, lanes):
    notes = game.start(lanes)
    assert game.play_all(game.lane).counts[Judgement.PERFECT] == len(notes) > 0


def test_the_arrows_play_four_lanes(game):
    game.start()
    assert game.play_all(lambda lane, down: game.key(ARROWS[lane], down)).full_combo


def test_a_gamepad_plays_and_its_b_button_does_not_pause(game):
    names = {"left": "DPAD_LEFT", "up": "DPAD_UP", "y": "Y", "b": "B"}

    def press(lane, down):
        button = getattr(pygame, "CONTROLLER_BUTTON_" + names[game.app.settings.buttons[4][lane]])
        game.send(pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP, button=button)

    assert 3 in {note.lane for note in game.start()}
    assert game.play_all(press).full_combo


def test_a_press_is_judged_at_its_stamp_and_not_at_its_frame(game):
    note = game.start()[0]
    game.reach(note.sample + RATE // 100)
    game.lane(note.lane, True)
    game.wait(0.2)
    assert game.scene.play.rules.verdicts[0].error_ms == pytest.approx(10, abs=0.05)


def test_a_hold_survives_lost_focus(game):
    hold = next(note for note in game.start() if note.end_sample)
    game.reach(hold.sample)
    game.lane(hold.lane, True)
    game.wait(0.1)
    game.lane(hold.lane, False)
    game.send(pygame.WINDOWFOCUSLOST)
    game.wait(5)
    assert game.scene.pause_card
    game.tap(pygame.K_RETURN)
    assert game.scene.play.sample < hold.sample - RATE  # the lead-in
    game.lane(hold.lane, True)
    game.reach(hold.end_sample + RATE // 10)
    assert game.scene.play.rules.score.counts[Judgement.HELD] == 1


def test_lost_sound_pauses_reconnects_and_resumes(game):
    game.start()
    game.reach(RATE)
    game.output.state = State.LOST
    game.output.reconnect.side_effect = lambda: setattr(game.output, "state", State.BOOTING)
    game.wait(1)
    assert game.scene.play.paused
    game.output.reconnect.assert_called_once()
    game.output.state = State.PLAYING
    game.wait(0.1)
    assert not (game.scene.play.paused or game.scene.pause_card)


def test_a_level_waits_for_a_device_that_has_gone(game):
    game.start()
    game.output.state = State.LOST
    game.wait(0.3)
    game.output.state, game.output.misses_device = State.SILENT, True
    game.wait(0.3)
    assert game.scene.play.paused
    game.output.state, game.output.misses_device = State.PLAYING, False
    game.wait(0.3)
    assert not game.scene.play.paused


def test_a_pause_of_the_players_outlasts_a_reconnection(game):
    game.start()
    game.tap(pygame.K_ESCAPE)
    for game.output.state in (State.LOST, State.PLAYING):
        game.wait(0.3)
    assert game.scene.play.paused


def test_with_no_sound_device_it_says_so_and_plays_on(game):
    game.output.state = State.SILENT
    game.start()
    assert "No device was found." in game.app.toasts.messages[0]
    assert game.play_all(game.lane).full_combo


def test_a_retry_starts_afresh_at_once(game):
    game.start()
    game.reach(RATE)
    assert game.scene.play.result().notes
    game.tap(pygame.K_BACKSPACE)
    assert game.scene.play.sample < 0
    assert game.play_all(game.lane).full_combo


def test_a_replay_is_watched_to_the_same_result_whatever_is_pressed(game):
    game.start()
    played = game.play_all(lambda lane, down: lane and game.lane(lane, down))
    first, ends = game.scene.play, []
    game.app.replace(PlayScene(game.app, replace(first.setup, watching=first.replay), ends.append))
    game.reach(0)
    game.lane(0, True)
    game.wait(6)
    assert ends[0].play.result() == played


def test_practice_from_the_pause_loops_a_section_slowly_and_comes_back(game):
    game.start()
    game.tap(pygame.K_ESCAPE, pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN)
    assert isinstance(game.scene, PracticeScene)
    game.tap(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_DOWN, *[pygame.K_LEFT] * 12)
    game.tap(pygame.K_HOME, pygame.K_RETURN)
    play = game.scene.play
    assert (play.start_sample, play.end_sample, play.practice.speed) == (2 * RATE, 4 * RATE, 0.5)
    game.reach(4.3 * RATE)
    assert play.laps == 1
    game.tap(pygame.K_ESCAPE, pygame.K_UP, pygame.K_RETURN)
    assert isinstance(game.scene, PracticeScene)


def test_a_whole_song_at_another_speed_ends_on_its_results(game):
    game.start(practice=Practice(speed=1.5))
    game.reach(game.scene.play.end_sample + 3 * RATE)
    assert isinstance(game.scene, ResultsScene)


def test_a_frame_depends_on_song_time_and_not_on_the_frames_before(game):
    game.start()
    jumped = game.reach(RATE // 10)
    game.tap(pygame.K_BACKSPACE)
    game.reach(-RATE // 10)
    others = [game.wait(0.013) for _ in range(5)]
    assert game.reach(RATE // 10) == jumped not in others


@pytest.mark.parametrize("size", [(480, 270), (300, 900), (1700, 300), (1, 1)])
@pytest.mark.parametrize("unusual", [False, True])
def test_any_window_and_any_title_is_drawn(game, size, unusual):
    game.app.settings.scroll_up = game.app.settings.reduced_motion = unusual
    game.app.settings.scroll_speed = 0.5 if unusual else 3
    notes = game.start(song=f"// @title \x1b\0{'W' * 5000}\n{SONG}")
    game.app.window.size = size
    game.reach(notes[0].sample)
    game.lane(notes[0].lane, True)
    assert len(game.wait(0.05)) == 3 * size[0] * size[1]
    assert game.scene.play.rules.score.combo == 1


def test_a_dialog_takes_the_presses_but_does_not_stop_the_level(game):
    game.start()
    answers = []
    game.app.ask("Sure?", lambda: answers.append("yes"), lambda: answers.append("no"))
    game.reach(RATE)
    assert game.scene.play.sample == pytest.approx(RATE)
    game.tap(pygame.K_ESCAPE)
    assert (answers, game.scene.play.paused) == (["no"], False)


def test_a_key_is_judged_without_waiting_for_a_frame(game, monkeypatch):
    note = game.start()[0]
    game.reach(note.sample)
    monkeypatch.setattr(type(game.app.window), "has_events", True)
    game.lane(note.lane, True)
    game.app.listen(game.now)
    assert game.scene.play.rules.score.combo == 1
