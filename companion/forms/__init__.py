"""Reading the files that people type: editions and the device's config.

A *schema* says what each key wants. A *slip* is a typing mistake with only one possible meaning,
and is accepted. A *fault* is any other mistake, and is reported. Start with `toml.py`, which turns
text into tables, and then `form.py`, which checks them.
"""
