"""The search for a day's routes. It knows no database."""
