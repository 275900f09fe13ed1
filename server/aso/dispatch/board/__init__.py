"""The dispatcher's board: who gets which pickups, planning the whole fleet, and undo."""
