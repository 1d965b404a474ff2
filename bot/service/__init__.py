"""Every request passes through here: find its crew, check who is asking, apply it and commit."""
