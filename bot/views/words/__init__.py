"""The words for stored facts."""
