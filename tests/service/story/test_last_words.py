from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire
from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.jobs import AddJob, EditJob, PayJob
from bot.views.wiki import as_markdown


async def wiki(books):
    return await books.read_log(lambda crew, log: "".join(as_markdown(crew, log)))


async def test_a_finished_job_is_told_with_its_last_brief_in_its_own_lines(books):
    await books.open(debt=9)
    await books.do(AddJob(title="Heist", worth=1, brief="The guard is a clone"))
    await books.play(EditJob(target="Heist", brief="Bring gloves\nAnd boots"), PayJob(target="Heist"))
    page = await wiki(books)
    assert "clone" not in page and page.count("Bring gloves") == 1 and "gloves And" not in page


async def test_a_brief_that_was_removed_is_not_told_and_one_whose_edit_was_undone_is(books):
    await books.open(debt=9)
    for title, edit in (("A", {"remove_brief": True}), ("B", {"brief": "Second"})):
        await books.play(AddJob(title=title, worth=1, brief=f"First of {title}"), EditJob(target=title, **edit))
    await books.undo()
    await books.play(PayJob(target="A"), PayJob(target="B"))
    page = await wiki(books)
    assert [words in page for words in ("First of A", "First of B", "Second")] == [False, True, False]


async def test_a_contractor_who_has_gone_is_told_with_their_last_flaw(books):
    await books.open()
    await books.do(Hire(name="Bo", salary=5, loyalty=5, flaw="Snores"))
    await books.play(EditContractor(target="Bo", flaw="Bites"), DismissContractor(target="Bo", fate="left"))
    page = await wiki(books)
    assert "Bites" in page and "Snores" not in page


async def test_a_respelled_creditor_is_one_creditor_in_the_recap_and_the_wiki(books):
    await books.open(debt=9, creditor="Tethys")
    await books.do(EditCrew(creditor="Halcoyn"))
    await books.answer(EditCrew(creditor="Halcyon"), "Same creditor")
    for told in ("\n".join(await books.story()), await wiki(books)):
        assert "Halcyon took over" in told and told.count("took over") == 1 and "Halcoyn" not in told
