"""Mock parts, and the commands that run on them.

The *wire* is the real drivers on mock pins, and the *panel* is a mock OLED. A *rig* is a whole
device on those, with a virtual clock. Start with `rig.py`.
"""
