"""Runs the lanes of a watch or a race in real time. Nothing here draws, or imports pygame."""
