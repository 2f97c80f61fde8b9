"""The rules, with no I/O, clock or text.

A game waits at a *step* for its *actor*, a seat or chance, to pick an *action*. It then tells what
followed as *events*. Numbers such as R5 and J4 are those of docs/rules.md. Start with `machine.py`,
and then `common.py`, which `game.py` and `table.py` both build on.
"""
