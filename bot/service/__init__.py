"""The one way in: which crew, who may, apply and commit."""
