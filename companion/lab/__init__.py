"""Headless play: one game, many games, and what they add up to."""
