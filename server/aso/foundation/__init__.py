"""What any program needs: the database, the web layer, jobs, the socket, mail, and the company."""
