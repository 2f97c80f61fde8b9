"""The main loop, which is the same on every front end.

It turns the button's *edges* into *gestures*, follows them from screen to screen, and sends frames
and tunes to the parts. Start with `device.py`.
"""
