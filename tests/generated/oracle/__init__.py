"""An explicit-state interpreter of generated designs, written from UML 2.5.1 and the manual.

It imports nothing of hanrei's, and shares none of its ideas for speed: it keeps every attribute, every order
and every state.
"""
