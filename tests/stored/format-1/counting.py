"""The plain Python agent that trained cliff-counting.qbot."""

import numpy as np

import qarcade


class Counting(qarcade.Agent):
    def setup(self):
        self.counts = np.zeros(self.q.shape)

    def learn(self, move):
        self.counts[move.state, move.action] += 1
        ahead = 0.0 if move.terminal else self.q[move.after].max()
        error = move.reward + self.settings.gamma * ahead - self.q[move.state, move.action]
        self.q[move.state, move.action] += error / self.counts[move.state, move.action] ** 0.5
