"""The ruin-and-recreate search that Numba compiles. `../hot.py` says what its code may do."""
