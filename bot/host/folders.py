"""The folders that the bot uses. It creates only its own two, since any other that is missing is likely a mistake."""

from pathlib import Path

from bot.errors import HostError
from bot.settings import DEFAULT_DATABASE
from bot.store.files import applications_in

_MARK = "debtbot-application.txt"


def need_database_folder(database: Path, *, create: bool = False) -> None:
    _need(database.parent, Path(DEFAULT_DATABASE).resolve().parent, "DATABASE_URL", create)


def usual_backup_folder(database: Path) -> Path:
    return (database.parent / "backups").resolve()


def need_backup_folder(folder: Path, database: Path, *, create: bool = False) -> None:
    _need(folder, usual_backup_folder(database), "BACKUP_DIR", create)


def _need(folder: Path, own: Path, setting: str, create: bool) -> None:
    if folder.is_dir():
        return
    if folder != own:
        escaped = "" if str(folder).isprintable() else " In .env, write a path with backslashes in single quotes."
        raise HostError(
            f"{setting} leads to the folder {str(folder)!r}, and there is no such folder. "
            f"Create it, mount its disk, or correct the setting.{escaped}"
        )
    if create:
        folder.mkdir()


def is_marked(backups: Path) -> bool:
    return (backups / _MARK).exists()


def need_own_backup_folder(folder: Path, application_id: int, newest_copy: Path | None) -> None:
    """Two bots' copies have the same names, so each would take the other's for its own."""
    mark = folder / _MARK
    if mark.exists():
        is_ours = mark.read_text(encoding="utf-8-sig", errors="replace").strip() == str(application_id)
    else:
        seen = applications_in(newest_copy) if newest_copy else set()
        is_ours = application_id in seen or not seen
    if not is_ours:
        raise HostError(
            f"{folder} holds the backups of another Discord application. Give each bot its own BACKUP_DIR. "
            f"If this bot has only changed application, write {application_id} in {mark}."
        )


def mark_backup_folder(folder: Path, application_id: int) -> None:
    if not is_marked(folder):
        (folder / _MARK).write_text(f"{application_id}\n", encoding="utf-8")
