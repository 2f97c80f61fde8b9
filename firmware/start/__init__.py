"""From flags and the owner's files to a running device. Only start-up chooses the parts.

Start with `startup.py`, which every front end goes through. `appliance.py` is the Pi's front end.
"""
