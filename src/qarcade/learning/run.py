"""One agent learning one level from one seed: all the arrays of the loop, and the way into it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from qarcade.agents import default_settings, random_play
from qarcade.agents.spec import AgentSpec
from qarcade.arrays import Array, changing
from qarcade.checks import checked_seed
from qarcade.errors import InputError
from qarcade.games import transitions
from qarcade.games.level import Level
from qarcade.games.sights import NO_STATE, Policy, Sight
from qarcade.learning.head_start import moves_left
from qarcade.learning.log import UNDECIDED, begin_episode, new_log
from qarcade.learning.loop import Stop
from qarcade.learning.program import Program
from qarcade.learning.steering import finish_waiting_update
from qarcade.settings import Settings
from qarcade.values.base import ILLEGAL

ENDLESS = 2**62
HISTORY_ROWS = 2**20
REHEARSAL_STEPS = 500


class Run:
    def __init__(
        self,
        level: Level,
        agent: AgentSpec,
        settings: Settings,
        seed: int,
        *,
        rows: int = HISTORY_ROWS,
        human: bool = False,
        defer_compile: bool = False,
        sight: Sight | None = None,
    ) -> None:
        """`rows` bounds the history: once it is full, neighbouring episodes are summed in pairs.

        With `defer_compile` it plays in plain Python, to the same result, until someone calls `compile`.
        It sees by `sight`, or else by the one that its settings name.
        """
        self.level = level
        self.agent = agent
        self.sight = sight or level.game.sight(settings.sight)
        self.settings = settings.changed(agent.fixed).changed({"sight": self.sight.name})
        self.human = human
        self._check_agent_fits()
        self.program = Program(level.game, self.sight, agent)
        self._defer_compile = defer_compile
        self.world = self._new_world()
        self.log = new_log(rows)
        self.forget(checked_seed(seed))

    @classmethod
    def playing(cls, level: Level, policy: Policy | None, seed: int, **options: Any) -> "Run":
        """A run that plays `policy` with no exploring and no learning; with none, at random."""
        settings = default_settings().changed({"max_steps": level.game.max_steps})
        if policy is None:
            return cls(level, random_play.AGENT, settings, seed, **options)
        greedy_play = replace(random_play.AGENT, fixed={"epsilon": 0.0})
        run = cls(level, greedy_play, settings, seed, sight=policy.sight, **options)
        run.q = run.q.with_weights(policy.weights)
        return run

    def _check_agent_fits(self) -> None:
        name = self.agent.name
        if self.agent.starts_anywhere and not self.level.transitions:
            problem = f"{name} starts in any state, so it needs a map or an R matrix. Try q-learning."
            raise InputError(problem, fields=("agent",))
        if self.agent.needs_one_table and not self.sight.is_one_table:
            game = self.level.game
            remedies = [f"--sight {sight.name}" for sight in game.one_table_sights] or ["q-learning"]
            problem = f"{name} needs one table, and this game's {self.sight.name} sight is a sum of tables."
            raise InputError(f"{problem} Try {remedies[0]}.", fields=("agent", "sight"))

    def _new_world(self) -> Any:
        anywhere = self.agent.starts_anywhere or (self.agent.learns and self.level.learns_from_anywhere)
        if anywhere and self.level.transitions:
            return transitions.new_world(self.level.transitions, anywhere=True)
        return self.level.new_world(self.human)

    def forget(self, seed: int) -> None:
        """Start again, knowing nothing."""
        self.q = self.level.new_values(self.sight, self.settings.initial)
        if self.settings.initial_per_move:
            self.table[...] += self.settings.initial_per_move * moves_left(self.level)
        self.memory = self.agent.memory(self.q)
        self.rewind(seed)

    def rewind(self, seed: int) -> None:
        """Start again from the first episode, with what has been learned."""
        self.history[: self.rows_used + 1] = 0
        self.log.progress.fill(0)
        self.log.last_move.fill(0)
        self.progress["seed"] = seed
        self.progress["ended"] = True

    def adjust(self, changes: Mapping[str, Any]) -> None:
        """Change settings while it learns."""
        settings = self.settings.changed(changes).changed(self.agent.fixed)
        if settings.sight != self.sight.name:
            raise InputError(f"This bot learned with {self.sight.name} sight, and keeps it.", fields=("sight",))
        self.settings = settings

    def abandon_episode(self) -> None:
        self.progress["ended"] = True
        self.progress["waiting"] = False

    def enter_episode(self, first_step: int, episode_return: float) -> None:
        """Take up the episode that `world` has been set to."""
        is_legal = self.level.game.is_legal
        state = self.sight.look(is_legal)(self.q, self.world, self.sight.observe, is_legal, NO_STATE)
        begin_episode(self.progress, state)
        self.progress["episode_start"] = first_step
        self.progress["episode_return"] = episode_return

    def move_to(self, level: Level) -> None:
        """Carry on in an edited level that has the same states and legal actions."""
        old_world = changing(self.world)
        self.level = level
        self.sight = level.game.sight(self.sight.name)
        self.world = self._new_world()
        for name, array in changing(self.world).items():
            array[...] = old_world[name]

    @property
    def progress(self) -> Any:
        return self.log.progress[0]

    @property
    def last_move(self) -> Any:
        """A copy of the move on which `advance` last reached its steps, and of that move's update."""
        return self.log.last_move.copy()[0]

    @property
    def seed(self) -> int:
        return int(self.progress["seed"])

    @property
    def steps(self) -> int:
        return int(self.log.progress["steps"][0])

    @property
    def episodes(self) -> int:
        return int(self.log.progress["episodes"][0])

    @property
    def state(self) -> int:
        return int(self.progress["state"])

    @property
    def ended(self) -> bool:
        return bool(self.progress["ended"])

    @property
    def succeeded(self) -> bool:
        return self.ended and bool(self.level.game.succeeded(self.world))

    @property
    def episode_return(self) -> float:
        return float(self.progress["episode_return"])

    @property
    def score(self) -> float:
        """Of the episode so far."""
        return float(self.level.game.score(self.world, self.episode_return))

    @property
    def committed(self) -> bool:
        """Whether the agent has learned from its next move already, and so must make it."""
        return self.progress["action"] != UNDECIDED and not self.ended

    @property
    def policy(self) -> Policy:
        """It shares the run's weights, and so changes as the run learns."""
        return Policy(self.sight, self.q.weights)

    @property
    def table(self) -> Array:
        """The weights in rows. For one table, such as any map's, that is Q by state and action."""
        return self.q.as_rows(self.q.weights)

    @property
    def visits(self) -> Array:
        return self.q.as_rows(self.q.visits)

    def is_legal(self, action: int) -> bool:
        return 0 <= action < self.q.action_count() and self.q.value(self.state, action) > ILLEGAL

    @property
    def history(self) -> Array:
        return self.log.history

    @property
    def span(self) -> int:
        """How many episodes a row of the history sums."""
        return 1 << int(self.log.progress["shift"][0])

    @property
    def rows_used(self) -> int:
        return (self.episodes + self.span - 1) // self.span

    def totals(self) -> Array:
        """Return, steps, score and wins, each summed over all finished episodes."""
        return np.asarray(self.history[: self.rows_used].sum(axis=0))

    def curves(self) -> Array:
        """Mean return, steps, score and wins, for each `span` episodes."""
        # Each is read once, since another thread may be learning.
        span = self.span
        episodes = self.episodes
        first_episodes = np.arange(0, episodes, span)[: len(self.history)]
        episodes_in_row = np.minimum(span, episodes - first_episodes)
        return self.history[: len(first_episodes)] / episodes_in_row[:, None]

    def take_history(self, history: Array) -> None:
        """Take over the rows that belong to the present `progress`, summing pairs until they fit."""
        while len(history) > len(self.history):
            history = _summed_in_pairs(history)
            self.progress["shift"] += 1
        rows = np.zeros(self.history.shape)
        rows[: len(history)] = history
        self.log = self.log._replace(history=rows)

    def arrays(self) -> dict[str, Array]:
        """All that changes in a run, but its history."""
        arrays = {"progress": self.log.progress, "last_move": self.log.last_move}
        for prefix, parts in (("q", self.q), ("world", self.world), ("memory", self.memory)):
            arrays |= {f"{prefix}.{name}": part for name, part in changing(parts).items()}
        return arrays

    def compile(self) -> None:
        """Compile the loop, or load it from the cache. Unless that is deferred, the first step does this."""
        if self.program.is_ready:
            return
        if self.program.users_files:
            # Plain Python checks every index, and can point at the line of a mistake.
            rehearsal = Run(
                self.level, self.agent, self.settings, self.seed, rows=2, defer_compile=True, sight=self.sight
            )
            rehearsal.advance(REHEARSAL_STEPS)
        self.program.compile(self.world, self.q, self.memory, self.settings, self.log)

    def advance(self, steps: int = ENDLESS, episodes: int = ENDLESS) -> int:
        """Play `steps` more steps or `episodes` more episodes, whichever ends first. Gives the steps played."""
        before = self.steps
        last_step = before + steps
        last_episode = self.episodes + episodes
        while self.steps < last_step and self.episodes < last_episode:
            if self.progress["waiting"]:
                finish_waiting_update(self.agent, self.q, self.memory, self.settings, self.log)
            self._play(self.program, last_step, last_episode)
        return self.steps - before

    def begin_episode(self) -> None:
        """If an episode has just ended, set up the next so that it can be seen before its first move."""
        self._play(self.program, self.steps, ENDLESS)

    def steer(self, action: int) -> bool:
        """Make a person's move, or the agent's if it is `committed`. False if the move is illegal."""
        self.begin_episode()
        if not self.committed:
            if not self.is_legal(action):
                return False
            self.progress["action"] = action
        if not self.agent.on_policy:
            self._play(self.program, self.steps + 1, ENDLESS)
            return True
        # An on-policy update needs the move after this one, so it waits for the person to choose that too.
        parts = self.agent, self.q, self.memory, self.settings, self.log
        if self.progress["waiting"]:
            finish_waiting_update(*parts)
        self._play(Program(self.level.game, self.sight, random_play.AGENT), self.steps + 1, ENDLESS)
        self.progress["waiting"] = True
        if self.ended:
            finish_waiting_update(*parts)
        return True

    def _play(self, program: Program, last_step: int, last_episode: int) -> None:
        if not self._defer_compile:
            self.compile()
        if self.episodes >= len(self.history) * self.span:
            self._halve_history()
        history_is_full_at = len(self.history) * self.span
        stop = Stop(last_step, min(last_episode, history_is_full_at))
        program.run(self.world, self.q, self.memory, self.settings, self.log, stop)

    def _halve_history(self) -> None:
        """In place, since fresh memory of this size would cost as much as a million steps."""
        summed = _summed_in_pairs(self.history)
        self.history[: len(summed)] = summed
        self.history[len(summed) :] = 0
        self.progress["shift"] += 1


def _summed_in_pairs(rows: Array) -> Array:
    summed = rows[0::2].copy()
    summed[: len(rows) // 2] += rows[1::2]
    return summed
