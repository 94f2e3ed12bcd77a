"""Every level as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from qarcade.checks import SEEDS
from qarcade.formats.levels import load_level
from qarcade.learning.run import Run
from qarcade.values.base import ILLEGAL, action_values

RENDER_SIDE = 512


class LevelEnv(gymnasium.Env[Any, int]):
    """An illegal action changes nothing, and pays nothing.

    An observation is the state's number, by a sight that has one table. Where the game has no such sight, an
    observation is the row of each table for each action, with zeros for an illegal one.
    """

    metadata = {"render_modes": ["rgb_array", "human"], "render_fps": 10}  # noqa: RUF012

    def __init__(self, level: str, render_mode: str | None = None, **options: Any) -> None:
        self.level = load_level(level, **options)
        self.render_mode = render_mode
        game = self.level.game
        sight = game.gym_sight or (game.one_table_sights or game.sights)[0]
        self._run = Run.playing(self.level, None, 0, rows=2, sight=sight)
        self._has_one_table = sight in game.one_table_sights
        self.action_space = gymnasium.spaces.Discrete(len(game.actions))  # type: ignore[assignment]
        self.observation_space = self._observation_space()
        self._view: Any = None
        self._illegal_actions = 0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._run.rewind(int(self.np_random.integers(SEEDS)))
        self._run.begin_episode()
        self._illegal_actions = 0
        return self._observation(), self._info()

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        run = self._run
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not one of the actions 0 to {run.q.action_count() - 1}")
        if not run.steer(int(action)):
            self._illegal_actions += 1
            return self._observation(), 0.0, False, self._illegal_actions >= self.level.game.max_steps, self._info()
        move = run.last_move
        terminated = bool(move["terminal"])
        return self._observation(), float(move["reward"]), terminated, run.ended and not terminated, self._info()

    def _observation_space(self) -> gymnasium.Space[Any]:
        q: Any = self._run.q
        if self._has_one_table:
            return gymnasium.spaces.Discrete(len(self._run.table))
        return gymnasium.spaces.MultiDiscrete(np.tile(q.row_counts, (q.action_count(), 1)))

    def _observation(self) -> Any:
        q: Any = self._run.q
        state = self._run.state
        if self._has_one_table:
            return state
        rows = q.features[state].astype(np.int64) // q.columns - q.first_rows
        rows[q.known[state] == ILLEGAL] = 0
        return rows

    def _info(self) -> dict[str, Any]:
        if self.render_mode == "human":
            self.render()
        legal = action_values(self._run.q, self._run.state) > ILLEGAL
        return {"action_mask": legal.astype(np.int8), "score": self._run.score}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        from qarcade.lanes.shown_step import ShownStep
        from qarcade.ui.capture import pictures
        from qarcade.ui.views import view_type

        self._view = self._view or view_type(self.level)(self.level)
        self._view.time += 1 / self.metadata["render_fps"]
        run = self._run
        picture = pictures.drawn(self._view, RENDER_SIDE, ShownStep(run.world, run.world, run.state, run.state))
        if self.render_mode == "rgb_array":
            return pictures.pixels(picture)
        return pictures.present(picture, self.metadata["render_fps"])
