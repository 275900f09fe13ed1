"""What only reads across the other wings, or erases across them."""
