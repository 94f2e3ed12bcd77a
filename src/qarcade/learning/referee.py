"""Decides when a table has converged, and says truthfully how it plays."""

from typing import NamedTuple

import numpy as np

from qarcade.agents.policy import best_value, greedy
from qarcade.games.matrix import MatrixLevel
from qarcade.games.routes import Route, greedy_walk, learned_route
from qarcade.games.table import TableLevel
from qarcade.learning import compiler
from qarcade.learning.run import Run
from qarcade.learning.solver import Solution
from qarcade.rules import ENDS, SUCCESS, Array, constant, draw

PATIENCE = 5_000_000  # the fewest steps after which a policy may be called settled
ANY_TIE, TIE_DRAWS = 0, 100
MOST_STATES_FOR_ANY_TIE = 1000
SLOW_PATIENCE = 100_000  # the same, for a loop that is not compiled


def follow(
    outcomes: Array, q: Array, best_actions: Array, starts: Array, luck: int, seen: Array, pending: Array
) -> tuple[bool, bool, int]:
    """Visit all that greedy play can reach: by any tie, or with `luck` to break ties.

    Gives whether all its moves are best ones, whether it can win, and a number that stands for the policy.
    """
    count, all_best, wins, signature = 0, True, False, 0
    for state in starts:
        pending[count], seen[state] = state, True
        count += 1
    while count:
        count -= 1
        state = pending[count]
        top, chosen = best_value(q, state), greedy(q, state, draw(luck, int(state)))
        for action in range(q.shape[1]):
            if action == chosen or (luck == ANY_TIE and q[state, action] == top):
                all_best = all_best and best_actions[state, action]
                signature ^= draw(int(state), action)
                for outcome in outcomes[state, action]:
                    wins = wins or outcome["status"] & SUCCESS != 0
                    if not outcome["status"] & ENDS and not seen[outcome["after"]]:
                        pending[count], seen[outcome["after"]] = outcome["after"], True
                        count += 1
    return all_best, wins, signature


class Play(NamedTuple):
    optimal: bool
    wins: bool
    signature: int


class Verdict(NamedTuple):
    optimal: bool  # the solver confirms the greedy play; for an R matrix, the whole Q matrix
    route: Route | None
    words: str


class Referee:
    def __init__(self, level: TableLevel, solution: Solution | None) -> None:
        self.level, self.solution = level, solution
        self._best_actions = solution.best_actions if solution else constant(np.zeros(level.shape, bool))
        self.restart()

    def restart(self) -> None:
        self._due, self._signature, self._since = 0, -1, 0

    def steps_to_check(self, steps: int) -> int:
        """Checks fall on fixed steps, so that a seed stops at the same one however its run is sliced."""
        states, actions = self.level.shape
        while self._due <= steps:
            self._due += max(50, states * actions // 2, self._due // 16)
        return self._due - steps

    def check(self, run: Run) -> str | None:
        """`optimal` or `settled`, once a check is due and finds it so."""
        if run.steps < self._due:
            return None
        self.steps_to_check(run.steps)
        play = self.play(run.q, run.steps)
        if play.optimal:
            return "optimal"
        if play.signature != self._signature:
            self._signature, self._since = play.signature, run.steps
        patience = max(PATIENCE if run.compiled else SLOW_PATIENCE, 4 * self._since, 100 * run.q.size)
        # An R matrix's values go on converging long after its policy has.
        filling = isinstance(self.level, MatrixLevel) and run.agent.starts_anywhere
        return "settled" if play.wins and run.steps >= patience and not filling else None

    def _follow(self, q: Array, luck: int) -> Play:
        table, room = self.level.table, (np.zeros(len(q), bool), np.empty(len(q), np.uint32))
        return Play(*compiler.call(follow, table.outcomes, q, self._best_actions, table.starts, luck, *room))

    def play(self, q: Array, steps: int = 0) -> Play:
        level, solution, q = self.level, self.solution, np.require(q, float, ["C", "W"])
        # In a large maze, the outermost of the equally short routes take so many ties that no play meets them.
        # A smaller one can have such routes too, which shows once patience has run out.
        sampled = level.certain and (len(q) > MOST_STATES_FOR_ANY_TIE or steps >= PATIENCE)
        play = self._follow(q, 1 if sampled else ANY_TIE)
        if solution and isinstance(level, MatrixLevel):
            return play._replace(optimal=np.allclose(q, solution.q, rtol=1e-11, atol=0))
        optimal = play.optimal and play.wins
        if optimal and sampled:
            optimal = all(self._follow(q, luck).optimal for luck in range(2, TIE_DRAWS + 1))
        if optimal and solution and level.certain:
            optimal = len(learned_route(level, q) or ()) - 1 == solution.moves
        return play._replace(optimal=optimal)

    def verdict(self, run: Run) -> Verdict:
        play, route = self.play(run.q, run.steps), learned_route(self.level, run.q)
        return Verdict(play.optimal, route, self._words(run, play, route))

    def _words(self, run: Run, play: Play, route: Route | None) -> str:
        fewest = self.solution.fewest if self.solution else None
        if route:
            moves = f"{len(route) - 1:,} move{'s' * (len(route) > 2)}"
            if fewest is None:
                return f"The learned route takes {moves}."
            if len(route) == len(fewest):
                return f"The learned route is a shortest one: {moves}."
            best = " It is the best-paid route." if play.optimal else ""
            return f"The learned route takes {moves}; the shortest takes {len(fewest) - 1:,}.{best}"
        if play.optimal:
            return "The solver confirms that its greedy play is optimal."
        if not self.level.certain:
            if play.wins:
                return "Its greedy play can reach the goal, but is not confirmed to be optimal."
            return "Not learned yet: its greedy play never reaches the goal."
        walk, actions, status = greedy_walk(self.level, run.q)
        tried = run.visits[walk[:-1], actions].all()
        fears_exploring = run.agent.on_policy and run.settings.epsilon > 0
        if status & ENDS and tried and fears_exploring and run.q[walk[-2], actions[-1]] < 0:
            return (
                f"Its greedy play crashes on purpose at {self.level.place(walk[-2])}: with the crashes that exploring "
                "causes, going on looks worse than crashing at once. Lower ε, or let it decay."
            )
        if status & ENDS or not tried or not run.history[: run.rows_used + 1, -1].any():
            return "Not learned yet: there is no route to the goal in its table. Train for longer."
        return (
            f"The greedy policy loops at {self.level.place(walk[-1])}: the bot has reached the goal, but its "
            "best-looking moves go in a circle. Train for longer, or lower α."
        )
