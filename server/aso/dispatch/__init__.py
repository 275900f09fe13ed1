"""Who drives where: routes, the dispatcher's board, and roads."""
