"""What runs a device for a page.

`host.py` is the part that both hosts share. `server.py` is the laptop's, with mock pins behind a
WebSocket, and `worker.py` is the site's, in the browser itself. Start with `host.py`.
"""
