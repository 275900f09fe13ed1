"""What is owed and what is billed."""
