"""Every level as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from qarcade.formats.levels import load_level
from qarcade.learning.run import Run
from qarcade.rules import ENDS, TERMINAL

RENDER_SIDE = 512


class LevelEnv(gymnasium.Env[int, int]):
    """Observations are what our bots see. An illegal action changes nothing, and pays nothing."""

    metadata = {"render_modes": ["rgb_array", "human"], "render_fps": 10}  # noqa: RUF012

    def __init__(self, level: str, render_mode: str | None = None, **options: Any) -> None:
        self.level, self.render_mode = load_level(level, **options), render_mode
        self._run = Run.playing(self.level, None, 0, rows=2)
        states, actions = self.level.shape
        self.observation_space = gymnasium.spaces.Discrete(states)  # type: ignore[assignment]
        self.action_space = gymnasium.spaces.Discrete(actions)  # type: ignore[assignment]
        self._view: Any = None
        self._wasted = 0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self._run.rewind(int(self.np_random.integers(2**63)))
        self._run.begin_episode()
        self._wasted = 0
        return self._observe()

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not one of the actions 0 to {self.level.shape[1] - 1}")
        now, moved = self._run.now, self._run.steer(int(action))
        self._wasted += not moved
        state, info = self._observe()
        terminated = bool(now.status & TERMINAL)
        truncated = not terminated and bool(now.status & ENDS or self._wasted >= self.level.cap)
        return state, float(now.last_reward) if moved else 0.0, terminated, truncated, info

    def _observe(self) -> tuple[int, dict[str, Any]]:
        run, state = self._run, int(self._run.now.state)
        if self.render_mode == "human":
            self.render()
        score = float(self.level.game.score(run.world, run.now.episode_return))
        return state, {"action_mask": np.isfinite(run.q[state]).astype(np.int8), "score": score}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        from qarcade.lanes.shown_step import ShownStep
        from qarcade.ui.capture import pictures
        from qarcade.ui.views import view_type

        self._view = self._view or view_type(self.level)(self.level)
        self._view.time += 1 / self.metadata["render_fps"]
        state = int(self._run.now.state)
        picture = pictures.drawn(self._view, RENDER_SIDE, ShownStep(self._run.world, self._run.world, state, state))
        return (
            pictures.pixels(picture)
            if self.render_mode == "rgb_array"
            else pictures.present(picture, self.metadata["render_fps"])
        )
