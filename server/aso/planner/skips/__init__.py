"""Routes of trucks that carry skips, which count slots instead of adding up a load."""
