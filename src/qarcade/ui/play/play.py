"""Playing for points: alone, beside a bot on the same course, or across Paddle's court."""

import secrets
from typing import NamedTuple

import pygame

from qarcade.errors import InputError
from qarcade.formats.scores import YOU, add_score, high_scores
from qarcade.games import paddle
from qarcade.games.level import Level
from qarcade.lanes import jobs
from qarcade.learning.diagnosis import examine
from qarcade.rules import SUCCESS, Array
from qarcade.ui.drawing.canvas import WIDTH, Box, Canvas
from qarcade.ui.drawing.palette import CYAN, GOLD, LIME, MIST, PINK, RED, WHITE
from qarcade.ui.drawing.widgets import draw_banner, draw_title
from qarcade.ui.play.lane import YOUR_COLOUR, Lane, playing
from qarcade.ui.views.grid import GridView
from qarcade.ui.window.scene import ENTER, Host, Key, Scene, clicked
from qarcade.wording import brief

COUNT_IN, RETRY_COUNT_IN, BEAT = 1.8, 0.6, 0.6
HURRY = 4  # how much faster a bot plays once you are out
RESULT_DELAY = 0.5  # so that the tap which was meant to save you does not start another game


class Player(NamedTuple):
    label: str
    table: Array | None = None  # None is you


YOURSELF = Player(YOU)


class GameLane(Lane):
    """Keeps the tally of a game, which may be several episodes."""

    def __init__(self, level: Level, player: Player, seed: int, rival: Player | None = None) -> None:
        run = playing(level, player.table, seed, human=player.table is None)
        if rival and rival.table is not None:
            run.world = paddle.facing(run.world, rival.table)
        self.won = self.lost = self.banked = 0
        super().__init__(run, player.label, YOUR_COLOUR if run.human else "cyan")
        if isinstance(self.view, GridView):
            self.view.follows = True

    @property
    def can_step(self) -> bool:
        return self.won < self.view.match[0] and self.lost < self.view.match[1]

    @property
    def points(self) -> int:
        return self.banked + (0 if self.run.ended else self.view.points(self.run.world))

    def stepped(self) -> None:
        if self.run.ended:
            won = bool(self.moment.status & SUCCESS)
            self.won, self.lost = self.won + won, self.lost + (not won)
            self.banked += self.view.points(self.run.world)


class Play(Scene):
    def __init__(
        self, app: Host, level: Level, players: tuple[Player, ...] = (YOURSELF,), *,
        rival: Player | None = None, seed: int | None = None,
    ) -> None:  # fmt: skip
        """With a `rival`, it is Paddle and the one player faces that bot. With no `seed`, each game differs."""
        super().__init__(app)
        self.level, self.players, self.rival, self.seed = level, players, rival, seed
        self.solved = jobs.start(lambda: examine(level, level.gamma(), anyway=True))
        self.scores = high_scores(level)
        self.start(COUNT_IN)

    def start(self, count_in: float = RETRY_COUNT_IN) -> None:
        seed = secrets.randbits(62) if self.seed is None else self.seed
        self.lanes = [GameLane(self.level, player, seed, self.rival) for player in self.players]
        self.first = self.lanes[0]
        self.count = count_in * self.first.view.real_time
        self.paused, self.is_record, self.over_at = False, False, -1.0

    @property
    def is_over(self) -> bool:
        return self.over_at >= 0

    @property
    def is_still(self) -> bool:
        return self.paused

    def keys(self) -> list[Key]:
        view, again = self.first.view, self.is_over and self.app.time > self.over_at + RESULT_DELAY
        keys = [Key(*view.hint)] if self.first.steered else []
        if isinstance(view, GridView) and view.level.rules.moves == 8:
            keys.append(Key("QEZC", "Diagonals, or two arrows"))
        retry = (*ENTER, pygame.K_SPACE) if again else ()
        return [*keys, Key("P", "Pause", self.toggle_pause, lit=self.paused), Key("R", "Retry", self.start, retry)]

    def toggle_pause(self) -> None:
        self.paused = not self.paused and not self.is_over
        self.count = max(self.count, RETRY_COUNT_IN * self.first.view.real_time)

    def handle(self, event: pygame.event.Event) -> None:
        lane = self.first
        if event.type == pygame.WINDOWFOCUSLOST and lane.steered and lane.view.real_time and not self.paused:
            self.toggle_pause()
        lane.pad.handle(event, lane.view.one_button)
        if isinstance(lane.view, GridView):
            lane.view.camera.handle(event, self.app.pointer, self.app.canvas.scale)
        if clicked(event) and self.is_over and self.app.time > self.over_at + RESULT_DELAY:
            self.start()
        elif clicked(event):
            lane.view.click(lane.pad, lane.moment, self.app.pointer)
        if self.paused or (self.count > 0.2 and lane.view.one_button):
            lane.pad.taps.clear()

    def update(self, seconds: float) -> None:
        if self.paused:
            return
        if self.count > 0:
            beats, self.count = self.count // BEAT, self.count - seconds
            if self.count // BEAT != beats:
                self.app.speaker.play("count" if self.count > 0 else "go")
        out = not self.first.can_step
        for lane in self.lanes:
            (lane.animate if self.count > 0 or self.is_over else lane.play)(seconds, lane.pace * (HURRY if out else 1))
        for sound in self.first.take_sounds():
            self.app.speaker.play(sound)
        decided = all(not lane.can_step or lane.points > self.first.points for lane in self.lanes[1:])
        if out and decided and self.first.moment.blend >= 1 and not self.is_over:
            self._finish()

    def _finish(self) -> None:
        self.over_at = self.app.time
        try:
            for lane in self.lanes if not self.rival else ():
                if lane.view.real_time or lane.won:
                    score = lane.points if lane.view.real_time else lane.run.now["episode_return"]
                    self.is_record |= add_score(self.level, lane.label, score) and lane.steered and bool(score)
        except InputError as error:
            self.app.say(str(error))
        self.scores = high_scores(self.level)
        if self.is_record or self.first.won >= self.first.view.match[0]:
            self.app.speaker.play("win")

    def result(self) -> tuple[str, str]:
        first, view = self.first, self.first.view
        record = " A new high score!" * self.is_record
        if self.rival:
            winner = first.label if first.won > first.lost else self.rival.label
            return "You win!" if winner == YOU else f"{winner} wins", f"{first.won} to {first.lost}."
        if len(self.lanes) > 1:
            bot = self.lanes[1]
            lead = first.points - bot.points or bot.lost - first.lost
            headline = "You beat the bot!" if lead > 0 else "The bot wins" if lead else "A draw"
            going = " and still going" * bot.can_step
            return headline, f"You {first.points:,}, {bot.label} {bot.points:,}{going}.{record}"
        if view.real_time:
            tally = (
                f"{first.won} to {first.lost}"
                if view.match[0] == view.match[1] > 1
                else f"{view.unit.title()}: {first.points:,}"
            )
            return "You win!" if first.won >= view.match[0] else "Game over", f"{tally}.{record}"
        moves, best = first.run.steps, self.solved.result() if self.solved.done() else None
        words = f"Moves: {moves:,}. Reward: {brief(first.run.now['episode_return'])}. {self.optimum()}"
        if best and best.moves == moves and first.won:
            return "Perfect!", words
        return "You made it!" if first.won else "Game over", words

    def optimum(self) -> str:
        best = self.solved.result() if self.solved.done() else None
        if best is None or best.fewest is None:
            return "There is no way to the goal." if best else ""
        if best.level.certain:
            return f"The shortest route takes {len(best.fewest) - 1:,} moves."
        return f"The best play is worth {best.value:.3g} on average, at γ {best.gamma:g}."

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, self.level.label, self.level.about)
        alone = len(self.lanes) == 1 and self.first.view.real_time and not self.rival
        stage = Box(250, 104, 780, 576) if alone else Box(24, 104, WIDTH - 48, 576)
        for lane, box in zip(self.lanes, stage.columns(len(self.lanes), 24), strict=True):
            lane.view.draw(canvas, box, lane.moment)
            self._draw_tally(canvas, lane, box._replace(y=60, h=40))
        if alone:
            self._draw_scores(canvas, Box(1046, 104, 218, 300))
            self._draw_help(canvas, Box(16, 104, 218, 300))
        if self.paused:
            draw_banner(canvas, Box(440, 300, 400, 120), "Paused", "Press P to go on")
        elif self.count > 0:
            draw_banner(canvas, Box(590, 150, 100, 80), str(int(min(self.count, COUNT_IN - 0.01) // BEAT) + 1))
        elif self.is_over:
            headline, words = self.result()
            colour = LIME if "!" in headline or self.is_record else RED
            draw_banner(canvas, Box(320, 270, 640, 190), headline, f"{words}\n\nEnter: play again   Esc: menu", colour)

    def _draw_tally(self, canvas: Canvas, lane: GameLane, box: Box) -> None:
        (wins, losses), (x, y) = lane.view.match, box.centre
        if not lane.view.real_time:
            reward = brief(lane.run.now["episode_return"])
            canvas.text(f"Moves {lane.run.steps:,}    Reward {reward}    {self.optimum()}", (x, y), 20, WHITE, "center")
        elif wins == losses > 1:
            canvas.headline(f"{lane.won} : {lane.lost}", (x, y), 32, WHITE, "center")
            canvas.text(lane.label, (x - 110, y), 18, CYAN, "midright", True, box.w / 2 - 110)
            canvas.text(self.rival.label if self.rival else "House", (x + 110, y), 18, PINK, "midleft", True)
        else:
            canvas.text(lane.label, (x - 14, y), 20, lane.colour, "midright", True, box.w / 2 - 20)
            taken = canvas.headline(f"{lane.points:,}", (x + 6, y + 2), 32)
            for life in range((losses - lane.lost) * (losses > 1)):
                canvas.sprite("heart", (x + taken + 40 + 30 * life, y), 27)

    def _draw_scores(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        canvas.headline("High scores", (box.centre[0], box.y + 26), 16, GOLD, "center")
        draw_scores(canvas, box.inset(12, top=40), self.scores, 14)

    def _draw_help(self, canvas: Canvas, box: Box) -> None:
        view = self.first.view
        canvas.panel(box)
        canvas.sprite(view.icon, (box.centre[0], box.y + 60), 80)
        canvas.text(f"{view.hint[0]}  {view.hint[1]}", (box.centre[0], box.y + 130), 20, GOLD, "center", True)
        canvas.paragraph(self.level.about, box.inset(14, top=145), 16, MIST, centred=True)


def draw_scores(canvas: Canvas, box: Box, scores: dict[str, float], size: float) -> None:
    if not scores:
        canvas.paragraph("None yet. Be the first!", box, size, MIST, centred=True)
    for row, (player, score) in enumerate(list(scores.items())[: int(box.h / size / 1.7)]):
        y, colour = box.y + (row + 0.5) * size * 1.7, GOLD if player == YOU else MIST
        taken = canvas.text(f"{score:,.6g}", (box.right, y), size, colour, "midright", True)
        canvas.text(player, (box.x, y), size, colour, width=box.w - taken - 6)
