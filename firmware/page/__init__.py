"""The device in a browser.

The real firmware runs on mock pins. A *finger* turns each click into presses of the mock button, so
a click can do nothing that a press could not. Start with `server.py`.
"""
