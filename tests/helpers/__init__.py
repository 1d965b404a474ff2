"""What the tests of several folders share. The fixtures that hand it out are in `tests/conftest.py`."""
