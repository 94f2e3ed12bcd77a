"""Pictures and films of the game, for files and for Gymnasium."""
