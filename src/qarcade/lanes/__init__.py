"""Runs the lanes of a watch or a race in real time. Nothing here draws, or imports pygame.

A `Lane` is one bot, or a person, and what it is doing. A `Playback` takes a run's steps slowly enough to be seen,
and tells a `Display` of each. Faster than that, the `Worker` learns on a thread of its own. A `Runner` holds all
of these and the `Speed`: a screen calls its `update` once a frame, passes on commands, and draws its lanes.
"""
