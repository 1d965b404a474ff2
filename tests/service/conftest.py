from tests.words.conftest import b, empty_url

__all__ = ["b", "empty_url"]
