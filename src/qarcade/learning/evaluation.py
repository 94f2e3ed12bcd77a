"""How well a policy plays, with no exploring and no learning."""

from typing import NamedTuple

from qarcade.arrays import Array
from qarcade.checks import checked_seed, whole
from qarcade.games.level import Level
from qarcade.games.sights import Policy
from qarcade.learning.exact_play import exact_play
from qarcade.learning.log import SCORE, WINS
from qarcade.learning.pacing import SLICE_SECONDS, Pacer, Progress, no_progress
from qarcade.learning.run import ENDLESS, Run
from qarcade.wording import brief, counted, share_in_words, to_digits

EVALUATION_SEEDS = 0x0E8A_3000_0000_0000  # keeps these courses apart from all that a bot has met
MOST_EPISODES = 1_000_000
TRIAL_EPISODES = 200  # on a level that does not say how many
MOST_TRIAL_STEPS = 5_000_000  # a trial starts no episode after this many
MOST_SLOW_TRIAL_STEPS = 10_000
MOST_EXACT_WORK = 300_000_000
WORK_OF_A_STEP = 10


class Performance(NamedTuple):
    """Means over greedy play's episodes."""

    score: float
    success: float | None  # the chance of reaching the goal; None where there is none
    steps: float
    episodes: int = 0  # of the trial that these are from; 0 if they are exact
    cut_off_at: int = 0  # the steps after which that trial was stopped, if that was in the middle of an episode

    @classmethod
    def of_trial(cls, trial: Run) -> "Performance":
        """An episode that is still going counts with its score so far: to leave it out would favour short ones."""
        totals = trial.totals()
        episodes = trial.episodes
        cut_off_at = 0
        if not trial.ended:
            totals[SCORE] += trial.score
            episodes += 1
            cut_off_at = trial.steps
        success = float(totals[WINS] / episodes) if trial.level.game.goal else None
        return cls(float(totals[SCORE] / episodes), success, trial.steps / episodes, episodes, cut_off_at)

    @property
    def brief_score(self) -> str:
        """With a + if the last episode was still going."""
        return f"{brief(self.score)}+" if self.cut_off_at else brief(self.score)

    def in_words(self, level: Level) -> str:
        words = f"a mean score of {to_digits(self.score, 5)}"
        if self.cut_off_at:
            words += " so far"
        if self.success is not None:
            words += f"; {share_in_words(self.success)} of episodes {level.game.goal}"
        if self.cut_off_at:
            ending = f"cut off in mid-play after {counted(self.cut_off_at, 'step')}; evaluate plays to the end"
            return f"{words} (in a trial of {counted(self.episodes, 'episode')}, {ending})"
        if self.episodes:
            return f"{words} (in a trial of {counted(self.episodes, 'episode')})"
        return f"{words} (exact)"


def evaluation_run(level: Level, policy: Policy | None, seed: int, rows: int) -> Run:
    return Run.playing(level, policy, checked_seed(seed) ^ EVALUATION_SEEDS, rows=rows)


def evaluate(
    level: Level,
    policy: Policy | None,
    episodes: int,
    seed: int,
    progress: Progress = no_progress,
    max_steps: int | None = None,
) -> Run:
    """Play `policy`, or at random if there is none. The run's `curves` have a row for each episode."""
    episodes = whole("episodes", episodes, 1, MOST_EPISODES)
    run = evaluation_run(level, policy, seed, rows=episodes)
    run.adjust({"max_steps": max_steps})
    pacer = Pacer()
    while run.episodes < episodes and not progress(run.episodes, episodes):
        pacer.spend(SLICE_SECONDS, lambda effort: run.advance(effort, episodes - run.episodes))
    return run


def last_step_of_trial(level: Level) -> int:
    """Where a trial is cut off, even in the middle of an episode."""
    return level.practice.trial_steps if level.practice and level.practice.trial_steps else ENDLESS


def scores_of(run: Run) -> Array:
    return run.curves()[:, SCORE]


class Examiner:
    """Measures policies on one level: exactly where its transitions allow that, and otherwise by a trial."""

    def __init__(self, level: Level, episodes: int | None = None, most_work: int = MOST_EXACT_WORK) -> None:
        self._level = level
        levels_own = level.practice.trial if level.practice else 0
        self._episodes = episodes or levels_own or TRIAL_EPISODES
        self._most_work = most_work
        self._trial: Run | None = None

    def measure(self, policy: Policy | None, seed: int) -> Performance:
        """With no policy, of random play."""
        level = self._level
        if level.transitions and policy:
            table = policy.weights.reshape(level.transitions.legal.shape)
            if exact := exact_play(level.transitions, table, level.game.max_steps, self._most_work):
                return Performance(*exact)
        return self._by_trial(policy, seed)

    def _by_trial(self, policy: Policy | None, seed: int) -> Performance:
        trial = self._trial
        if policy and trial and trial.sight is policy.sight:
            trial.q = trial.q.with_weights(policy.weights)
            trial.rewind(seed ^ EVALUATION_SEEDS)
        else:
            trial = evaluation_run(self._level, policy, seed, rows=2)
            self._trial = trial if policy else None

        most_steps = MOST_TRIAL_STEPS if trial.program.can_compile else MOST_SLOW_TRIAL_STEPS
        if self._level.transitions:
            most_steps = min(most_steps, self._most_work // WORK_OF_A_STEP)
        last_step = last_step_of_trial(self._level)
        trial.advance(min(most_steps, last_step), self._episodes)
        if not trial.ended:
            trial.advance(last_step - trial.steps, episodes=1)
        return Performance.of_trial(trial)
