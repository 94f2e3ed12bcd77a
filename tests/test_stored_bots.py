"""Bots of each game, agent and kind of level, as release 1.0.0 saved them, with what that release did with them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import qarcade as qa
from qarcade.formats.scores import high_scores

FOLDER = Path(__file__).parent / "stored" / "format-1"
ANSWERS = json.loads((FOLDER / "answers.json").read_text())
SEED = 5  # of every bot, and so of the random maze


def opened(name):
    answer = ANSWERS[name]
    agent = str(FOLDER / answer["agent"]) if ".py" in answer["agent"] else None
    return qa.load_bot(FOLDER / name, qa.load_level(answer["level"], seed=SEED), agent)


def checksum(q):
    weights = np.cos(np.arange(q.size)).reshape(q.shape)
    return (q * weights)[np.isfinite(q)].sum()


@pytest.mark.parametrize("name", ANSWERS)
def test_it_plays_and_resumes_as_it_did(name):
    answer = ANSWERS[name]
    bot = opened(name)
    assert qa.evaluate(bot, episodes=12, seed=1) == pytest.approx(answer["scores"])
    resumed = qa.resume(bot, steps=900)
    assert resumed.steps == answer["steps"] + 900
    assert resumed.episodes == answer["resumed"]["episodes"]
    assert checksum(resumed.q) == pytest.approx(answer["resumed"]["checksum"])


def test_the_scores_are_still_found(home):
    home.mkdir()
    shutil.copy(FOLDER / "scores.json", home)
    for answer in ANSWERS.values():
        level = qa.load_level(answer["level"], seed=SEED)
        assert high_scores(level) == {"You": len(answer["level"])}
