"""The `debtbot` command."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.host import backups
from bot.host.account import application, invite_link
from bot.host.doctor import examine
from bot.host.logs import start_logging
from bot.host.serve import serve
from bot.settings import DEFAULT_DATABASE, load_settings
from bot.trouble import Trouble

# Typer's own tracebacks can print local variables, and one of those is the token.
app = typer.Typer(
    help="Keeps Debt and Outlaw for Mothership crews on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@contextmanager
def _one_line_on_trouble() -> Iterator[None]:
    try:
        yield
    except Trouble as trouble:
        typer.echo(trouble, err=True)
        raise typer.Exit(1) from None


@app.command()
@_one_line_on_trouble()
def demo(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="A free one if left out.")] = None,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the page in a browser.")] = True,
) -> None:
    """Try the bot in your browser, with no Discord account."""
    if find_spec("simcord") is None:
        raise Trouble('The demo needs the demo extra. In the project folder, run: pip install ".[demo]"')
    from bot.host.demo import demo

    asyncio.run(demo(port, open_browser))


@app.command()
@_one_line_on_trouble()
def run() -> None:
    """Connect to Discord and keep the books."""
    settings = load_settings()
    start_logging(settings)
    asyncio.run(serve(settings))


@app.command()
@_one_line_on_trouble()
def invite() -> None:
    """Print the link that adds the bot to a server."""
    typer.echo(invite_link(asyncio.run(application(load_settings())).id))


@app.command()
def doctor() -> None:
    """Check the settings, database, schema and token, and say how to fix them."""

    async def report() -> bool:
        all_well = True
        async for subject, well, text in examine():
            typer.echo(f"{'ok' if well else 'FAIL':4} {subject}: {text}")
            all_well &= well
        return all_well

    raise typer.Exit(0 if asyncio.run(report()) else 1)


@app.command()
@_one_line_on_trouble()
def backup(file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Copy the SQLite database, also while the bot runs."""
    typer.echo(backups.backup(load_settings().database_url, file))


@app.command()
@_one_line_on_trouble()
def restore(file: Annotated[Path, typer.Argument(help="A file made by backup.")]) -> None:
    """Put a backup in place, keeping the database it replaces. Stop the bot first."""
    typer.echo(backups.restore(load_settings().database_url, file))


@app.command()
@_one_line_on_trouble()
def move(file: Annotated[Path, typer.Argument(help="The SQLite database.")] = Path(DEFAULT_DATABASE)) -> None:
    """Copy a SQLite database into the empty PostgreSQL one at DATABASE_URL. Stop the bot first."""
    typer.echo(asyncio.run(backups.move(file, load_settings().database_url)))
