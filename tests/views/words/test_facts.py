from tests.helpers.written_logs import WHEN


async def test_what_the_first_release_dismissed_is_quoted_by_its_label(books):
    dismissed = {"title": "Dismissed", "events": [{"type": "removed", "label": "Fine of 500cr"}]}
    await books.bring_in([dismissed])
    assert await books.story() == ["The Warden struck off “Fine of 500cr”."]


async def test_a_job_with_no_name_is_called_by_its_label(books):
    job = {"shelf": "format_1", "id": "1", "words": "The *big* heist", "was": "jobs"}
    await books.bring_in([{"at": WHEN, "action": {"key": "add_job"}, "events": [{"type": "added", "thing": job}]}])
    (line,) = await books.story()
    assert r"The \*big\* heist" in line
