"""The device in a browser."""
