"""The device: its button, screen, buzzer and saves, on real parts or mock ones.

A *gesture* is a tap or a hold. A *screen* says what is shown and where each gesture leads. The
*box* holds the game and the settings, and saves every change. Start with `startup.py`, and then
`device.py`, which is the main loop.
"""

VERSION = "1.2.0"
