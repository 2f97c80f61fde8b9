"""What each screen shows, and where its two gestures lead.

A `Screen` is a plain value. Its *scene* is what to draw, and each gesture holds a function that
returns the next screen. Nothing here draws or reads a clock. Start with `screen.py`, and then
`home.py`.
"""
