"""Standing rounds: who drives which plans on a weekday, with which truck and in what order.

A round knows its plans only by their ids. Plans ask `lookup.py` for their drivers, and
`dispatch/routes` makes each day's routes from the rounds.
"""
