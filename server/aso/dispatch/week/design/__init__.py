"""Designing the week: which truck takes each plan, in what order, and on which days."""
