"""The screens that only the site has: an owner's own game, and the files that go in and out.

Whatever replaces something that a family has entered or played asks first, names it, and offers
it as a download. Start with `site.py`, and then `menus.py`.
"""
