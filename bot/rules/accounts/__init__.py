"""What a take back leaves as it is, and what it means for sheets that the books cannot see."""
