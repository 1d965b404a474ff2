"""Orders: the bold lines that tell players what to change on a sheet. There is a file for each source of them.

Players write down whatever is in bold, so it must be true for everyone who reads it.
"""
