"""The `debtbot` command. Each subcommand imports what it needs, because worker processes import this file too."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import HostError
from bot.host.event_loop import run_with_database
from bot.settings import DEFAULT_DATABASE, load_settings

# Typer's own tracebacks can print local variables, and one of those is the token.
app = typer.Typer(
    help="Keeps Debt and Outlaw for Mothership crews on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # the rich help shows a flag as "--help <bool>", as if it took a value
)


@app.callback()
def _before_any_command() -> None:
    # On Windows, redirected output is in the local code page, which may lack a letter of a folder's or a crew's name.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def _errors_in_one_line() -> Iterator[None]:
    """Prints a `HostError` with no traceback, and exits with status 1."""
    try:
        yield
    except HostError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


@app.command()
@_errors_in_one_line()
def demo(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="A free one if left out.")] = None,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the page in a browser.")] = True,
) -> None:
    """Try the bot in your browser, with no Discord account."""
    if find_spec("simcord") is None:
        raise HostError('The demo needs the demo extra. Install the bot again with ".[demo]".')
    from bot.host.demo.run import demo

    asyncio.run(demo(port, open_browser))


@app.command()
@_errors_in_one_line()
def run(
    fresh: Annotated[
        bool, typer.Option("--fresh", help="If there are no books, make new ones even though the bot has run before.")
    ] = False,
) -> None:
    """Connect to Discord and keep the books."""
    from bot.host.first_run import with_a_working_token
    from bot.host.logs import start_logging
    from bot.host.serve import serve

    settings = load_settings()
    if sys.stdin and sys.stdin.isatty():
        settings = with_a_working_token(settings)
    start_logging(settings)
    run_with_database(settings.database_url, serve(settings, fresh=fresh))


@app.command()
@_errors_in_one_line()
def invite() -> None:
    """Print the link that adds the bot to a server, and to a person if the application allows that."""
    from bot.host.account import CODE_GRANT_HELP, invitations, log_in_for_app_info

    account = asyncio.run(log_in_for_app_info(load_settings()))
    typer.echo(invitations(account))
    if account.bot_require_code_grant:
        typer.echo(CODE_GRANT_HELP, err=True)


@app.command()
def doctor() -> None:
    """Check the settings, decks, database, backups, token and portal, and say how to fix them."""
    from bot.host.doctor import examine

    all_well = True
    for finding in examine():
        text = finding.text.replace("\n", "\n     ")  # further lines start under the subject
        typer.echo(f"{finding.verdict:4} {finding.subject}: {text}")
        if finding.verdict == "FAIL":
            all_well = False
    raise typer.Exit(0 if all_well else 1)


@app.command()
@_errors_in_one_line()
def backup(file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Copy the SQLite database, also while the bot runs."""
    from bot.host import backups

    typer.echo(backups.backup(load_settings().database_url, file))


@app.command()
@_errors_in_one_line()
def restore(file: Annotated[Path | None, typer.Argument(help="A backup. Leave it out to list them.")] = None) -> None:
    """Put a backup in place, keeping the database it replaces. Stop the bot first."""
    from bot.host import backups

    settings = load_settings()
    if file:
        typer.echo(backups.restore(settings.database_url, file))
    else:
        typer.echo(asyncio.run(backups.listing(settings)))


@app.command()
@_errors_in_one_line()
def move(file: Annotated[Path, typer.Argument(help="The SQLite database.")] = Path(DEFAULT_DATABASE)) -> None:
    """Copy a SQLite database into the empty PostgreSQL one at DATABASE_URL. Stop the bot first."""
    from bot.host import backups

    url = load_settings().database_url
    typer.echo(run_with_database(url, backups.move(file, url)))
