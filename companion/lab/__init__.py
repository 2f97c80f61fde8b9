"""The laboratory: games between bots, and what they add up to.

An *experiment* plays the same seeds on one or more editions. A *tally* counts what happens in one
game, and *totals* add the games up. Start with `play.py`, and then `simulate.py`.
"""
