"""What actions are made of, and how one is run."""
