"""Gymnasium environments as levels."""
