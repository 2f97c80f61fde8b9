"""Turning scenes into pixels.

A *frame* is a scene at one moment of its animation, with the line of hints under it. It is drawn on
a *canvas*. The art is 1-bit PNG in art/, for any paint program. Start with `frame.py`.
"""
