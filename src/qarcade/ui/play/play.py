"""Playing for points: alone, beside a bot on the same course, or face to face with one."""

import math
import secrets

import pygame

from qarcade.errors import InputError
from qarcade.formats.scores import add_score, high_scores
from qarcade.games.level import Level
from qarcade.lanes import jobs
from qarcade.lanes.runs import playing
from qarcade.learning.diagnosis import examine
from qarcade.learning.solver import Solution
from qarcade.learning.tuning import usual_gamma
from qarcade.ui.drawing.canvas import WIDTH, Box, Canvas
from qarcade.ui.drawing.palette import GOLD, LIME, MIST, RED
from qarcade.ui.drawing.widgets import draw_banner, draw_title
from qarcade.ui.play.lane import YOUR_COLOUR, Lane
from qarcade.ui.play.match import YOURSELF, Match, Player, Result, Tally
from qarcade.ui.play.scoreboard import draw_duel, draw_moves, draw_note, draw_points, draw_scores
from qarcade.ui.views.grid import GridView
from qarcade.ui.window.scene import ENTER, Host, Key, Scene, clicked

# In seconds.
BEAT = 0.6
COUNT_IN = 1.8
RETRY_COUNT_IN = BEAT
EARLIEST_TAP = 0.2  # before the start, in a game with one button
RESULT_DELAY = 0.5  # so that the tap which was meant to save you does not start another game

HURRY = 4  # how much faster a bot plays once you are out, and a move is shown once the next is waiting
SEED_BITS = 62

WIDE_STAGE = Box(24, 104, WIDTH - 48, 576)
NARROW_STAGE = Box(250, 104, 780, 576)  # between the help and the high scores
HELP_BOX = Box(16, 104, 218, 300)
SCORES_BOX = Box(1046, 104, 218, 300)
PAUSE_BOX = Box(440, 300, 400, 120)
COUNT_BOX = Box(590, 150, 100, 80)
RESULT_BOX = Box(320, 270, 640, 190)


class GameLane(Lane):
    """A lane that counts its steps in a tally, and stops when that player's game is over."""

    def __init__(self, level: Level, match: Match, tally: Tally, seed: int) -> None:
        self.match = match
        self.tally = tally
        rival = match.rival
        player = tally.player
        run = playing(level, player.policy, seed, human=player.is_human)
        if rival and rival.policy and level.game.with_rival:
            run.world = level.game.with_rival(run.world, rival.policy)
        super().__init__(run, player.label, YOUR_COLOUR if player.is_human else "cyan")
        if isinstance(self.view, GridView):
            self.view.follows = True

    @property
    def can_step(self) -> bool:
        return self.tally.is_playing and not self.match.must_wait(self.tally)

    @property
    def is_behind(self) -> bool:
        """In a game that waits for each move, whether the next is known already."""
        if self.match.game.real_time or self.match.is_puzzle:
            return False
        return bool(self.pad.taps) or self.tally.moves < self.match.first.moves

    def stepped(self) -> None:
        self.tally.count_step(self.shown_step)


class Play(Scene):
    def __init__(
        self,
        app: Host,
        level: Level,
        players: tuple[Player, ...] = (YOURSELF,),
        *,
        rival: Player | None = None,
        seed: int | None = None,
    ) -> None:
        """With a `rival`, the one player faces that bot. With no `seed`, each game differs."""
        super().__init__(app)
        self.level = level
        self.players = players
        self.rival = rival
        self.seed = seed
        self.game = level.game
        self.solved = jobs.start(lambda: examine(level, usual_gamma(level), anyway=True))
        self.scores = high_scores(level)
        self._start(COUNT_IN)

    def _start(self, count_in: float) -> None:
        seed = secrets.randbits(SEED_BITS) if self.seed is None else self.seed
        self.match = Match([Tally(player, self.game) for player in self.players], self.rival)
        self.lanes = [GameLane(self.level, self.match, tally, seed) for tally in self.match.tallies]
        self.first = self.lanes[0]
        self.countdown = count_in if self.game.real_time else 0.0
        self.paused = False
        self.is_record = False
        self._over_at: float | None = None

    @property
    def is_over(self) -> bool:
        return self._over_at is not None

    @property
    def is_still(self) -> bool:
        return self.paused

    @property
    def _result_was_seen(self) -> bool:
        return self._over_at is not None and self.app.time > self._over_at + RESULT_DELAY

    @property
    def _solution(self) -> Solution | None:
        return self.solved.result() if self.solved.done() else None

    def result(self) -> Result:
        return self.match.result(self.is_record, self._solution)

    def keys(self) -> list[Key]:
        view = self.first.view
        keys = []
        if self.first.steered:
            keys.append(Key(*view.hint))
        if isinstance(view, GridView) and view.has_diagonals:
            keys.append(Key("QEZC", "Diagonals, or two arrows"))
        keys.append(Key("P", "Pause", self.toggle_pause, lit=self.paused))
        # Someone who is hammering a game's own Space key would never see the result.
        confirming_keys = ENTER if pygame.K_SPACE in view.buttons else (*ENTER, pygame.K_SPACE)
        other_retry_keys = confirming_keys if self._result_was_seen else ()
        keys.append(Key("R", "Retry", self.retry, other_retry_keys))
        return keys

    def toggle_pause(self) -> None:
        if self.is_over:
            return
        self.paused = not self.paused
        if self.game.real_time:
            self.countdown = max(self.countdown, RETRY_COUNT_IN)

    def retry(self) -> None:
        self.leave()
        self._start(RETRY_COUNT_IN)

    def leave(self) -> None:
        """However a game is cut short, what has been scored in it still counts."""
        if not self.is_over and self._keep_scores():
            self.app.say("Your new high score is kept.")

    def handle(self, event: pygame.event.Event) -> None:
        lane = self.first
        if event.type == pygame.WINDOWFOCUSLOST and lane.steered and self.game.real_time and not self.paused:
            self.toggle_pause()
        lane.pad.handle(event, lane.view.one_button)
        if isinstance(lane.view, GridView):
            lane.view.camera.handle(event, self.app.pointer, self.app.canvas.scale)
        if clicked(event) and self._result_was_seen:
            self.retry()
        elif clicked(event):
            lane.view.click(lane.pad, lane.shown_step, self.app.pointer)
        too_early = lane.view.one_button and self.countdown > EARLIEST_TAP
        if self.paused or too_early:
            lane.pad.taps.clear()

    def update(self, seconds: float) -> None:
        if self.paused:
            return
        if self.countdown > 0:
            self._count_down(seconds)
        for lane in self.lanes:
            hurry = HURRY if lane.is_behind or not self.match.first.is_playing else 1
            if self.countdown > 0 or self.is_over:
                lane.animate(seconds, lane.pace * hurry)
            else:
                lane.play(seconds, lane.pace * hurry)
        for sound in self.first.take_sounds():
            self.app.speaker.play(sound)
        last_step_is_shown = self.first.shown_step.blend >= 1
        if self.match.is_decided and last_step_is_shown and not self.is_over:
            self._finish()

    def _count_down(self, seconds: float) -> None:
        beats = self.countdown // BEAT
        self.countdown -= seconds
        if self.countdown // BEAT != beats:
            self.app.speaker.play("count" if self.countdown > 0 else "go")

    def _finish(self) -> None:
        self._over_at = self.app.time
        self._keep_scores()
        if self.is_record or self.result().won:
            self.app.speaker.play("win")

    def _keep_scores(self) -> bool:
        """Add the match's scores so far to the high scores. True if that raised the person's record."""
        raised = False
        try:
            for player, score in self.match.scores():
                is_best = add_score(self.level, player.label, score)
                if is_best and player.is_human and score != 0:
                    raised = True
                    self.is_record = True
        except InputError as error:
            self.app.say(str(error))
        self.scores = high_scores(self.level)
        return raised

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, self.level.label, self.level.about)
        has_panels = len(self.lanes) == 1 and not self.match.is_puzzle and not self.rival
        stage = NARROW_STAGE if has_panels else WIDE_STAGE
        for lane, box in zip(self.lanes, stage.columns(len(self.lanes), gap=24), strict=True):
            lane.view.draw(canvas, box, lane.shown_step)
            self._draw_tally(canvas, lane, box._replace(y=60, h=40))
            if note := self.match.note_on(lane.tally):
                draw_note(canvas, lane.view.box, note)
        if has_panels:
            self._draw_scores(canvas, SCORES_BOX)
            self._draw_help(canvas, HELP_BOX)
        self._draw_banner(canvas)

    def _draw_tally(self, canvas: Canvas, lane: GameLane, box: Box) -> None:
        if self.match.is_puzzle:
            draw_moves(canvas, box, lane.tally, self._solution)
        elif self.game.match.has_opponent:
            draw_duel(canvas, box, lane.tally, self.rival)
        else:
            draw_points(canvas, box, lane.tally, lane.colour)

    def _draw_scores(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        canvas.headline("High scores", (box.centre[0], box.y + 26), 16, GOLD, "center")
        draw_scores(canvas, box.inset(12, top=40), self.scores, 14)

    def _draw_help(self, canvas: Canvas, box: Box) -> None:
        view = self.first.view
        keys, purpose = view.hint
        canvas.panel(box)
        canvas.sprite(view.icon, (box.centre[0], box.y + 60), 80)
        canvas.text(f"{keys}  {purpose}", (box.centre[0], box.y + 130), 20, GOLD, "center", bold=True)
        canvas.paragraph(self.level.about, box.inset(14, top=145), 16, MIST, centred=True)

    def _draw_banner(self, canvas: Canvas) -> None:
        if self.paused:
            draw_banner(canvas, PAUSE_BOX, "Paused", "Press P to go on")
        elif self.countdown > 0:
            draw_banner(canvas, COUNT_BOX, str(math.ceil(self.countdown / BEAT)))
        elif self.is_over:
            result = self.result()
            words = f"{result.words}\n\nEnter: play again   Esc: menu"
            draw_banner(canvas, RESULT_BOX, result.headline, words, LIME if result.won or self.is_record else RED)
