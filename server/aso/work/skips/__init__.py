"""Skips on hire. Each job on a hire is a pickup, and the hire follows its jobs."""
