"""Sums of tables, afterstate values and changing legality, with every agent whose rule has a meaning there."""

from dataclasses import replace

import numpy as np
import pytest
from small_games import PILES, level_of

import qarcade as qa
from qarcade.agents import built_in
from qarcade.learning.bot import Bot
from qarcade.learning.timeline import Timeline
from qarcade.values.base import action_values

AGENTS = ["q-learning", "sarsa", "expected-sarsa", "double-q", "sarsa-lambda"]
SIGHTS = ["table", "sum", "after"]
ALPHA, GAMMA, EPSILON, LAMBDA = 0.2, 0.9, 0.3, 0.7
SETTINGS = {"alpha": ALPHA, "gamma": GAMMA, "epsilon": EPSILON, "trace_decay": LAMBDA}
LEVEL = level_of(PILES)

every_agent = pytest.mark.parametrize("agent", AGENTS)
every_sight = pytest.mark.parametrize("sight", SIGHTS)


def new_bot(agent, sight, level=LEVEL, **settings):
    return Bot.new(level, agent, {**SETTINGS, "sight": sight, **settings}, seed=3, rows=256)


def assert_same(first, second):
    assert np.array_equal(first.run.q.weights, second.run.q.weights)
    assert np.array_equal(first.run.q.visits, second.run.q.visits)
    assert np.array_equal(first.run.curves(), second.run.curves())


class Reference:
    """The textbook's rules for linear values, written with none of the product's."""

    def __init__(self, agent, sight, weights):
        self.agent = agent
        self.sight = sight
        self.pair = [weights.copy(), weights.copy()]  # only Double Q uses the second
        self.traces = np.zeros(len(weights))

    @property
    def weights(self):
        return np.mean(self.pair, axis=0) if self.agent == "double-q" else self.pair[0]

    def legal(self, piles):
        return [action for action, allowed in enumerate([piles[0] < 4, piles[1] < 4, min(piles) > 0]) if allowed]

    def features(self, piles, action):
        """How often each weight counts in Q(s,a), and what is added to them."""
        left, right = piles
        known = 0
        if self.sight == "table":
            places = [(5 * left + right) * 3 + action]
        elif self.sight == "sum":
            places = [left * 3 + action, (5 + right) * 3 + action]
        else:
            known = [-0.25, -0.25, left][action]
            left, right = np.add(piles, [(1, 0), (0, 1), (-1, -1)][action])
            places = [left, right, 5 + 5 * left + right]
        return np.bincount(places, minlength=len(self.traces)), known

    def values(self, weights, piles):
        found = {action: self.features(piles, action) for action in self.legal(piles)}
        return {action: weights @ counts + known for action, (counts, known) in found.items()}

    def ahead(self, own, other, piles, next_action):
        values = self.values(own, piles)
        best = max(values, key=values.get)
        if self.agent == "q-learning":
            return values[best]
        if self.agent == "expected-sarsa":
            return (1 - EPSILON) * values[best] + EPSILON * np.mean(list(values.values()))
        if self.agent == "double-q":
            return self.values(other, piles)[best]
        return values[next_action]

    def learn(self, piles, move, next_piles):
        own, other = self.pair
        if self.agent == "double-q" and qa.randint(int(move.key), 0, 2) == 0:
            own, other = other, own
        ahead = 0 if sum(next_piles) >= 7 else self.ahead(own, other, next_piles, move.next_action)
        error = move.reward + GAMMA * ahead - self.values(own, piles)[move.action]
        counts, _ = self.features(piles, move.action)
        fading = GAMMA * LAMBDA if self.agent == "sarsa-lambda" and not move.first else 0
        own += ALPHA * error * fading * self.traces * (counts == 0) / counts.sum()
        own += ALPHA * error * counts / counts.sum()
        self.traces = np.where(counts > 0, counts, fading * self.traces)


def test_every_learner_is_here_or_needs_more_than_a_sum():
    fitting = [name for name, agent in built_in().items() if agent.learns and not agent.needs_one_table]
    assert set(fitting) == {*AGENTS, "r-matrix"}


@every_agent
@every_sight
def test_it_learns_as_a_plain_reimplementation_does(agent, sight):
    run = new_bot(agent, sight).run
    run.q.weights[:] = np.random.default_rng(0).normal(size=len(run.q.weights))  # so that no values tie
    run.memory = run.agent.memory(run.q)
    reference = Reference(agent, sight, run.q.weights)
    endings = set()
    for _ in range(400):
        run.begin_episode()
        piles = run.world.piles.tolist()
        values = reference.values(reference.weights, piles)
        assert action_values(run.q, run.state) == pytest.approx([values.get(action, -np.inf) for action in range(3)])
        run.advance(1)
        move = run.last_move
        assert move.action in values
        if not (move.explored or run.agent.on_policy):
            assert move.action == max(values, key=values.get)
        reference.learn(piles, move, run.world.piles.tolist())
        endings.add((move.terminal, move.truncated))
    assert run.q.weights == pytest.approx(reference.weights)
    assert endings >= {(True, False), (False, True)}


@every_agent
@every_sight
def test_any_slices_give_the_same_weights(agent, sight):
    whole = new_bot(agent, sight)
    sliced = new_bot(agent, sight)
    whole.run.advance(300)
    for steps in [1] * 40 + [7] * 30 + [50]:
        sliced.run.advance(steps)
        sliced.run.begin_episode()
    assert_same(whole, sliced)


# Each agent and each sight once, since every pair is a loop of its own to compile.
@pytest.mark.parametrize(("agent", "sight"), [*zip(AGENTS, ["table", "sum", "sum", "after", "after"], strict=True)])
def test_compiled_code_gives_the_same_weights(agent, sight):
    plain = new_bot(agent, sight, alpha_decay=50)
    compiled = new_bot(agent, sight, level_of(PILES, compiled=True), alpha_decay=50)
    plain.run.advance(600)
    for steps in (1, 1, 98, 500):
        compiled.run.advance(steps)
    assert compiled.run.program.can_compile and compiled.run.program.is_ready
    assert_same(plain, compiled)


@every_agent
@every_sight
def test_resuming_is_the_same_as_not_stopping(agent, sight):
    whole = qa.resume(new_bot(agent, sight, alpha_decay=50), steps=1100)
    part = qa.resume(new_bot(agent, sight, alpha_decay=50), steps=1003).bot
    while part.run.ended:
        qa.resume(part, steps=1)
    qa.save_bot(part, "part")
    resumed = qa.resume(qa.load_bot("part", LEVEL), steps=1100 - part.run.steps)
    assert_same(whole.bot, resumed.bot)
    assert np.array_equal(whole.bot.best_policy.weights, resumed.bot.best_policy.weights)


@every_agent
@every_sight
def test_the_timeline_goes_back_and_the_same_future_follows(agent, sight):
    bot = new_bot(agent, sight)
    timeline = Timeline(bot, 2**24)
    for _ in range(30):
        bot.run.advance(11)
        timeline.note()
    present = bot.copy()
    timeline.go_to(0.5)
    earlier = new_bot(agent, sight)
    earlier.run.advance(bot.run.steps)
    assert 0 < bot.run.steps < 330
    assert_same(bot, earlier)
    bot.run.advance(330 - bot.run.steps)
    assert_same(bot, present)


@every_agent
@every_sight
def test_a_person_who_makes_the_same_moves_teaches_the_same(agent, sight):
    alone = new_bot(agent, sight, max_steps=10**6).run
    steered = new_bot(agent, sight, max_steps=10**6).run
    while alone.episodes < 2:
        alone.advance(1)
        steered.begin_episode()
        if steered.world.piles.min() == 0:
            assert not steered.steer(PILES.actions.index("sell"))
        assert steered.steer(int(alone.last_move.action))
    assert np.array_equal(alone.q.weights, steered.q.weights)


@every_sight
def test_values_start_at_the_initial_setting(sight):
    run = new_bot("q-learning", sight, initial=6).run
    run.begin_episode()
    known = -0.25 if sight == "after" else 0
    assert run.q.value(run.state, 0) == pytest.approx(6 + known)


@every_sight
def test_it_learns_to_play_far_better_than_chance(sight):
    by_chance = qa.evaluate(qa.train(LEVEL, "random", steps=1, sight="table"), episodes=100).mean()
    assert qa.evaluate(qa.train(LEVEL, steps=4000, sight=sight, **SETTINGS), episodes=100).mean() > 1.5 * by_chance


class Plain(qa.Agent):
    def learn(self, move):
        pass


@pytest.mark.parametrize("agent", ["dyna-q", Plain])
@pytest.mark.parametrize("sight", ["sum", "after"])
def test_an_agent_that_needs_one_table_is_refused_with_advice_that_works(agent, sight):
    with pytest.raises(qa.InputError, match=r"needs one table.* is a sum of tables\. Try --sight table"):
        qa.train(LEVEL, agent, steps=5, sight=sight)
    assert qa.train(LEVEL, agent, steps=5, sight="table").steps == 5


@pytest.mark.parametrize("agent", ["dyna-q", Plain])
def test_such_an_agent_gets_the_games_one_table_where_it_has_one(agent):
    assert qa.train(level_of(PILES, sights=PILES.sights[::-1]), agent, steps=5).q.shape == (25, 3)
    with pytest.raises(qa.InputError, match="Try q-learning"):
        qa.train(level_of(PILES, sights=PILES.sights[1:]), agent, steps=5)


@every_sight
def test_a_state_with_no_legal_action_is_the_games_mistake(sight):
    level = level_of(PILES, is_legal=lambda world, action: world.piles.sum() < 5 and PILES.is_legal(world, action))
    with pytest.raises(qa.InputError, match="no action is legal"):
        qa.train(level, steps=500, sight=sight)


@pytest.mark.parametrize(
    "sight",
    [
        replace(PILES.sights[0], states=7),
        replace(PILES.sights[1], tables=lambda rules: [2, 50]),
        replace(PILES.sights[2], tables=lambda rules: [2, 50]),
    ],
    ids=SIGHTS,
)
def test_a_row_outside_its_table_is_the_games_mistake(sight):
    with pytest.raises(qa.InputError, match="outside"):
        qa.train(level_of(PILES, sights=(sight,)), steps=500)
