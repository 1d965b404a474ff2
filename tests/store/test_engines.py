import pytest
from sqlalchemy import URL

from bot.errors import HostError
from bot.store import engines


def test_an_error_with_no_words_is_named_by_its_kind():
    with pytest.raises(HostError, match="Cannot use it: TimeoutError"), engines.errors_explained("Cannot use it"):
        raise TimeoutError


@pytest.mark.parametrize(("options", "seconds"), [({}, "10"), ({"connect_timeout": "3"}, "3")])
def test_postgres_has_ten_seconds_to_answer_unless_its_url_says_otherwise(options, seconds):
    url = engines.engine(URL.create("postgresql", database="books", query=options)).url  # which does not connect
    assert (url.drivername, url.query["connect_timeout"]) == ("postgresql+psycopg", seconds)


def test_an_idle_connection_to_postgres_is_probed_after_a_minute():
    assert engines.engine(URL.create("postgresql", database="books")).url.query["keepalives_idle"] == "60"
