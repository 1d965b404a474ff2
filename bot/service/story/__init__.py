"""Reading a log as a story. Nothing here checks access or commits."""
