"""What is to be done and what was: plans and orders, their pickups, reports and tickets."""
