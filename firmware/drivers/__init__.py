"""The real parts: the button, the buzzer and the OLED, and systemd.

An *edge* is a change of level at a pin. An OLED's *page* is a band of eight rows of pixels. Start
with `parts.py`.
"""
