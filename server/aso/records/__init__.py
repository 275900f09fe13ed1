"""Who and what there is: users, customers, places, services and the fleet."""
