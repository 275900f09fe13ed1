"""What villages are billed by: their population, and the fees that they pay by the tonne."""
