"""A game among people: steps, undo that cannot re-roll, whom to ask, and who may see what."""
