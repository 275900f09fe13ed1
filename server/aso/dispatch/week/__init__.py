"""The standing week: showing it, moving its stops, and applying a week that ASO designed.

A move from a date and a design both become a `Rearrangement`, which `rearranging.py` stores.
"""
