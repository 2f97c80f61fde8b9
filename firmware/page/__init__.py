"""The game in a browser: a second renderer of the device's screens.

`static` is the page itself. It knows no rule, and has no sentence of its own. `firmware.hosts`
runs a device for it. Start with `message.py`, and then `news.py`.
"""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
