"""Large changes, which are stored as steps and carried through a short transaction at a time."""
