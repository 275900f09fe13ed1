"""How far apart places are, by road or in a straight line."""
