"""What can be done to a crew or a server, a file for each family."""
