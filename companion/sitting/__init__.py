"""A game as people play it at a table.

A *sitting* keeps a game as a list of steps, each of which is all that one press set off. That list
is what is saved, and what undo goes back along. Its *prompt* says whose press is awaited and what
they may choose. Start with `sitting.py`.
"""
