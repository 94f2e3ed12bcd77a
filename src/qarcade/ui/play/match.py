"""The rules of playing for points: who has scored what, when it is over, and who has won. No pygame is here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qarcade.formats.scores import YOU
from qarcade.games.game import Game
from qarcade.games.sights import Policy
from qarcade.lanes.shown_step import ShownStep
from qarcade.learning.solver import Solution
from qarcade.wording import brief, counted


class Player(NamedTuple):
    label: str
    policy: Policy | None = None  # a bot's; a person has none

    @property
    def is_human(self) -> bool:
        return self.policy is None


YOURSELF = Player(YOU)


@dataclass
class Tally:
    """One player's game, which may be several episodes."""

    player: Player
    game: Game
    won: int = 0
    lost: int = 0
    moves: int = 0
    total_reward: float = 0.0
    banked: int = 0  # the points of the episodes that have ended
    episode_points: int = 0

    def count_step(self, step: ShownStep) -> None:
        self.moves += 1
        self.total_reward += step.reward
        self.episode_points = self.game.points(step.world, step.episode_return)
        if not step.ended:
            return
        if step.succeeded:
            self.won += 1
        else:
            self.lost += 1
        self.banked += self.episode_points
        self.episode_points = 0

    @property
    def points(self) -> int:
        return self.banked + self.episode_points

    @property
    def lives(self) -> int:
        return self.game.match.losses - self.lost

    @property
    def has_won(self) -> bool:
        return self.won >= self.game.match.wins

    @property
    def is_playing(self) -> bool:
        return self.lives > 0 and not self.has_won


class Result(NamedTuple):
    headline: str
    words: str
    won: bool  # by the person who is playing


@dataclass
class Match:
    """The first player plays alone, beside a second on the same course, or face to face with a `rival`."""

    tallies: Sequence[Tally]
    rival: Player | None = None

    @property
    def first(self) -> Tally:
        return self.tallies[0]

    @property
    def game(self) -> Game:
        return self.first.game

    @property
    def is_puzzle(self) -> bool:
        return self.game.is_puzzle

    def must_wait(self, tally: Tally) -> bool:
        """In a game that waits for each move, a bot makes one for each of yours, until you are out."""
        if self.game.real_time or tally is self.first:
            return False
        return self.first.is_playing and tally.moves >= self.first.moves

    def note_on(self, tally: Tally) -> str:
        """Why a bot's board stands still while you play; empty if that needs no words."""
        if tally is self.first or not self.first.is_playing:
            return ""
        if tally.is_playing:
            return "It makes one move for each of yours" if self.must_wait(tally) and tally.moves == 0 else ""
        if self.first.points > tally.points:
            return "It has finished, and you have passed it!"
        return f"It has finished: {tally.points:,} to beat"

    @property
    def is_decided(self) -> bool:
        """The first player has finished, and nobody who is still playing has yet to pass them."""
        if self.first.is_playing:
            return False
        return not any(other.is_playing and other.points <= self.first.points for other in self.tallies[1:])

    def scores(self) -> list[tuple[Player, float]]:
        """What belongs in the high scores, if play stops here."""
        if self.rival:
            return []  # points won from a bot do not compare with those won from the level's own opponent
        if self.is_puzzle:
            return [(tally.player, tally.total_reward) for tally in self.tallies if tally.has_won]
        return [(tally.player, tally.points) for tally in self.tallies if tally.points or self.is_decided]

    def result(self, is_record: bool, solution: Solution | None) -> Result:
        if self.rival:
            return self._result_against(self.rival)
        if self.is_puzzle and len(self.tallies) == 1:
            return self._result_of_puzzle(solution)
        result = self._result_beside(self.tallies[1]) if len(self.tallies) > 1 else self._result_alone()
        if is_record:
            return result._replace(words=f"{result.words} A new high score!")
        return result

    def _result_against(self, rival: Player) -> Result:
        first = self.first
        winner = first.player if first.has_won else rival
        headline = "You win!" if winner.is_human else f"{winner.label} wins"
        return Result(headline, f"{first.won} to {first.lost}.", won=winner.is_human)

    def _result_beside(self, bot: Tally) -> Result:
        """More points win, and then more lives left."""
        still_going = " and still going" if bot.is_playing else ""
        words = f"You {self.first.points:,}, {bot.player.label} {bot.points:,}{still_going}."
        yours = self.first.points, self.first.lives
        theirs = bot.points, bot.lives
        if yours > theirs:
            return Result("You beat the bot!", words, won=True)
        if yours < theirs:
            return Result("The bot wins", words, won=False)
        return Result("A draw", words, won=False)

    def _result_alone(self) -> Result:
        first = self.first
        words = f"{self.game.match.unit.title()}: {first.points:,}."
        if self.game.match.has_opponent:
            words = f"{first.won} to {first.lost}."
        if self.game.match.plays_on and first.has_won:
            return Result("Well played!", f"{words} You managed to {self.game.goal}.", won=True)
        return Result("You win!" if first.has_won else "Game over", words, first.has_won)

    def _result_of_puzzle(self, solution: Solution | None) -> Result:
        first = self.first
        words = f"Moves: {first.moves:,}. Reward: {brief(first.total_reward)}. {optimum_in_words(solution)}"
        if not first.has_won:
            return Result("Game over", words, won=False)
        if solution and solution.moves == first.moves:
            return Result("Perfect!", words, won=True)
        return Result("You made it!", words, won=True)


def optimum_in_words(solution: Solution | None) -> str:
    if solution is None:
        return ""
    if solution.fewest is None:
        return "There is no way to the goal."
    if solution.transitions.is_certain:
        return f"The shortest route takes {counted(len(solution.fewest) - 1, 'move')}."
    return f"The best play is worth {solution.value:.3g} on average, at γ {solution.gamma:g}."
