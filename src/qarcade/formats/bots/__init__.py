"""Saved bots. One is a policy, which outlives any change to the code, and a checkpoint to go on learning from."""
