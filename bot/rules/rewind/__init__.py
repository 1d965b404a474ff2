"""Undo, redo and take back."""
