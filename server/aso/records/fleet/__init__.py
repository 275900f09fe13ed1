"""Vehicles, depots and drivers' absences. It is also the example to copy for a new entity.

A vehicle is the least that an entity needs: a model, a schema and a resource class, in
`models.py`, `schemas.py` and `api.py`. A depot adds a rule that asks the database (`queries.py`)
and news for other wings (`events.py`). An absence is written by other features too, so its writes
are functions in `actions.py`. "Adding an entity" in the docs has the steps outside this folder.
"""
