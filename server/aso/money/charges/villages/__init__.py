"""What a village pays beside its lifts: by the inhabitant, by the tonne, and fees by the tonne."""
