"""The device: its button, screen, buzzer and saves, on real parts, mock ones or a page's.

A *gesture* is a tap or a hold. A *screen* says what is shown and where each gesture leads. The
*box* holds the game and the settings, and saves every change. Start with `start/startup.py`, and
then `loop/device.py`.
"""

VERSION = "1.6.0"
