"""Watching and racing: lanes that learn, and the instruments around them."""
