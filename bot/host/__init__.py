"""What `debtbot` does for whoever hosts it."""
