"""One driver's day: its stops, their order, and the way to them."""
