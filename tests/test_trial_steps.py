"""Where one episode can take too long, a trial is cut off, and says so."""

import pytest

from qarcade.formats.levels import load_level
from qarcade.games.level import Practice
from qarcade.lanes.race_result import Finisher, race_result
from qarcade.learning.bot import TRIALS, Bot
from qarcade.learning.contenders import contenders
from qarcade.learning.evaluation import Examiner, evaluate, scores_of
from qarcade.learning.tournament import Tournament
from qarcade.learning.training import learn


def blocks(trial_steps):
    return load_level("blocks").edited(practice=Practice(trial=5, trial_steps=trial_steps))


@pytest.fixture(scope="module")
def good_policy():
    bot = Bot.new(blocks(16), "q-learning", {}, 0)
    learn(bot, steps=200_000)
    return bot.run.policy


def test_an_episode_that_is_still_going_counts_with_its_score_so_far(good_policy):
    level = blocks(300)
    performance = Examiner(level).measure(good_policy, 4)
    assert performance.score == scores_of(evaluate(level, good_policy, 1, 4, max_steps=300))[0]
    assert (performance.episodes, performance.cut_off_at) == (1, 300)
    assert "so far" in performance.in_words(level)
    assert "cut off in mid-play after 300 steps" in performance.in_words(level)
    assert performance.brief_score.endswith("+")


def test_a_trial_that_ends_in_time_is_not_said_to_be_cut_off():
    level = blocks(10_000)
    performance = Examiner(level).measure(None, 4)
    assert performance.score == scores_of(evaluate(level, None, 5, 4)).mean()
    assert (performance.episodes, performance.cut_off_at) == (5, 0)
    assert "cut off" not in performance.in_words(level)


def test_a_bots_own_trials_are_short_and_keep_the_latest_policy_that_outlasts_one():
    bot = Bot.new(blocks(TRIALS * 20), "q-learning", {}, 0)
    for _ in range(4):
        bot.work(10**9)
        assert bot.on_trial
        assert bot.work(10**9) == 20  # too few pieces to fill the well
        assert bot.trials.best_at == bot.run.steps


def test_a_race_does_not_separate_bots_that_were_both_cut_off(good_policy):
    level = blocks(300)
    other = good_policy._replace(weights=good_policy.weights * 0.9)
    field = contenders(level, ["q-learning", "sarsa"], {})
    finishers = [
        Finisher(each, policy, 1, None, None, 0) for each, policy in zip(field, (good_policy, other), strict=True)
    ]
    result = race_result(level, finishers)
    assert result.is_level
    assert "in 300 steps" in result.lesson


def test_a_bot_that_was_cut_off_leads_one_that_kept_losing(good_policy):
    level = blocks(2000)
    untrained = good_policy._replace(weights=good_policy.weights * 0)
    good, bad = contenders(level, ["q-learning", "sarsa"], {})
    finishers = [Finisher(good, good_policy, 1, None, None, 0), Finisher(bad, untrained, 1, None, None, 0)]
    lesson = race_result(level, finishers).lesson
    assert "Q-Learning ends ahead" in lesson
    assert "+, against" in lesson


def test_a_comparison_says_how_many_runs_were_cut_off():
    level = blocks(60)
    comparison = Tournament(level, contenders(level, ["q-learning", "sarsa"], {}), 3, 0, steps=5000).play()
    assert "In 6 runs it was cut off after 60 steps" in comparison.final.words
