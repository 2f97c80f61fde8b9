"""Records, which are whole games as JSON Lines of events.

The *referee* checks a record by playing it through the rules again. Start with `write.py`, and then
`replay.py`.
"""
