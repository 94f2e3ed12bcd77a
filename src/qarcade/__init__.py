"""Q Arcade."""
