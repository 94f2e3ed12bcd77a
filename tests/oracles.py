"""Independent answers: none of this uses the product's tables, solver or rules."""

from collections import deque

import numpy as np

from qarcade.formats.options import LevelOptions
from qarcade.formats.readers import read_level

STRAIGHT = [(-1, 0), (0, 1), (1, 0), (0, -1)]
ALL_WAYS = [*STRAIGHT, (-1, 1), (1, 1), (1, -1), (-1, -1)]


def fewest_moves(walls, start, goal, ways=STRAIGHT):
    queue, distances = deque([start]), {start: 0}
    while queue:
        row, column = here = queue.popleft()
        for down, right in ways:
            to = row + down, column + right
            if (
                0 <= to[0] < len(walls)
                and 0 <= to[1] < len(walls[0])
                and not walls[to[0]][to[1]]
                and to not in distances
            ):
                distances[to] = distances[here] + 1
                queue.append(to)
    return distances.get(goal)


def policy_value(model, policy, gamma):
    """Each state's exact value under a policy, from one of Gymnasium's published tables."""
    steps, rewards = np.zeros((len(model), len(model))), np.zeros(len(model))
    for state, action in enumerate(policy):
        for odds, after, reward, ended in model[state][action]:
            rewards[state] += odds * reward
            steps[state, after] += odds * (not ended)
    return np.linalg.solve(np.eye(len(model)) - gamma * steps, rewards)


def level_from(text, **options):
    return read_level(text, "test", LevelOptions(**options))


def grid(drawing, extra="", **options):
    return level_from(f'game = "grid"\nmap = """\n{drawing.replace(" ", chr(10))}\n"""\n{extra}', **options)
