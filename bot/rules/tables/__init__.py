"""The Debt and Outlaw tables: their rows, what each does, and how likely it is."""
