import re

from bot.client import DebtBot
from tests.reference import DOCS, pages

MANUAL = [*DOCS.glob("*.md"), DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md"]
TABLES = ("permissions.py", "test_permissions.py")  # the tests whose lists the recipes name


async def test_the_generated_pages_are_current():
    for path, text in (await pages()).items():
        assert path.read_text(encoding="utf-8") == text, "run: python -m tests.reference"


async def test_every_command_that_is_mentioned_exists_and_describes_its_options():
    bot = DebtBot(services=None)
    await bot.add_cogs()
    commands = {command.qualified_name: command for command in bot.tree.walk_commands()}
    for path in [*MANUAL, *(DOCS.parent / "bot").rglob("*.py")]:
        for first, second in re.findall(r"`/([a-z]+)(?: ([a-z]+))?[` ]", path.read_text(encoding="utf-8")):
            named = f"{first} {second}" if second and hasattr(commands.get(first), "commands") else first
            assert named in commands, f"{path.name} mentions /{named}"
    for command in commands.values():
        assert all("…" not in part.description for part in (command, *getattr(command, "parameters", ()))), command.name


def test_links_lead_somewhere():
    for path in MANUAL:
        for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', path.read_text(encoding="utf-8")):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


def test_the_architecture_page_points_at_code_that_exists():
    page, bot = (DOCS / "architecture.md").read_text(encoding="utf-8"), DOCS.parent / "bot"
    files = [*bot.rglob("*.py"), *(DOCS.parent / "tests").rglob("*.py")]
    source = "".join(
        path.read_text(encoding="utf-8") for path in files if path.is_relative_to(bot) or path.name in TABLES
    )
    for path in re.findall(r"`(\w+/[\w/]+\.py)`", page):
        assert (bot / path).exists() or (DOCS.parent / path).exists(), path
    for name in set(re.findall(r"`([A-Z]\w+)`", page)) - {"TEST_POSTGRES_URL"}:
        assert re.search(rf"(?m)^(class )?{name}\b", source), name
    file_names = {path.name for path in files}
    for name in re.findall(r"`(\w+\.py)`", page):
        assert name in file_names, name
