import os

import pytest


def need(present, remedy):
    """Skip where a program or server is missing, except in CI, which must have them all."""
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(remedy)
