"""Everything a crew can do or suffer, a file for each family."""
