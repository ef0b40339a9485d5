"""Ways to make a step system smaller before it is searched. `reducer.py` applies them."""
