"""Building the static site, on which the firmware runs in the browser.

All but the page's own address is in a folder named for its content, so no visit mixes two versions.
Start with `__main__.py`.
"""
