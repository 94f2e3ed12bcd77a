"""The learning loop, the exact solver, and what is built on them."""
