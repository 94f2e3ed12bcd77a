"""Every level as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from qarcade.checks import SEEDS
from qarcade.errors import InputError
from qarcade.formats.levels import load_level
from qarcade.learning.run import Run
from qarcade.values.base import ILLEGAL, action_values

RENDER_SIDE = 512


class LevelEnv(gymnasium.Env[int, int]):
    """Observations are those of the game's sight that has one table. An illegal action changes and pays nothing."""

    metadata = {"render_modes": ["rgb_array", "human"], "render_fps": 10}  # noqa: RUF012

    def __init__(self, level: str, render_mode: str | None = None, **options: Any) -> None:
        self.level = load_level(level, **options)
        self.render_mode = render_mode
        sights = self.level.game.one_table_sights
        if not sights:
            raise InputError(f"{self.level.name} has no sight that gives each state a number.")
        self._run = Run.playing(self.level, None, 0, sights[0].name, rows=2)
        states, actions = self._run.table.shape
        self.observation_space = gymnasium.spaces.Discrete(states)  # type: ignore[assignment]
        self.action_space = gymnasium.spaces.Discrete(actions)  # type: ignore[assignment]
        self._view: Any = None
        self._illegal_actions = 0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self._run.rewind(int(self.np_random.integers(SEEDS)))
        self._run.begin_episode()
        self._illegal_actions = 0
        return self._run.state, self._info()

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        run = self._run
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not one of the actions 0 to {run.q.action_count() - 1}")
        if not run.steer(int(action)):
            self._illegal_actions += 1
            return run.state, 0.0, False, self._illegal_actions >= self.level.game.max_steps, self._info()
        move = run.last_move
        terminated = bool(move["terminal"])
        return run.state, float(move["reward"]), terminated, run.ended and not terminated, self._info()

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
