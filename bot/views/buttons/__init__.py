"""Buttons that make a request, each declared once with its verb, its label and what it asks for."""
