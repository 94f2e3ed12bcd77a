"""The rules of each game, with no drawing."""
