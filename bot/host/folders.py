"""The folders that the bot uses. It creates only its own two, since any other that is missing is likely a mistake."""

from pathlib import Path

from bot.errors import HostError
from bot.settings import DEFAULT_DATABASE
from bot.store.files import applications_in

_MARK = "debtbot-application.txt"  # in a backup folder, this file has the id of the application that uses it


def need_database_folder(database: Path, *, create: bool = False) -> None:
    usual = Path(DEFAULT_DATABASE).resolve().parent
    _need_folder(database.parent, usual, "DATABASE_URL", create=create)


def usual_backup_folder(database: Path) -> Path:
    return (database.parent / "backups").resolve()


def need_backup_folder(folder: Path, database: Path, *, create: bool = False) -> None:
    _need_folder(folder, usual_backup_folder(database), "BACKUP_DIR", create=create)


def _need_folder(folder: Path, usual: Path, setting: str, *, create: bool) -> None:
    """Refuses a missing folder that the host chose. The `usual` one may be missing, and with `create` is made."""
    if folder.is_dir():
        return
    if folder == usual:
        if create:
            folder.mkdir()
        return
    problem = (
        f"{setting} leads to the folder {str(folder)!r}, and there is no such folder. "
        "Create it, mount its disk, or correct the setting."
    )
    if not str(folder).isprintable():  # as when .env has read the \t of "D:\tables" as a tab
        problem += " In .env, write a path with backslashes in single quotes."
    raise HostError(problem)


def is_marked(folder: Path) -> bool:
    """Whether some bot has marked the backup folder as its own."""
    return (folder / _MARK).exists()


def need_own_backup_folder(folder: Path, application_id: int, newest_copy: Path | None) -> None:
    """Refuses another bot's folder. Two bots name their copies alike, so each would take the other's for its own."""
    mark = folder / _MARK
    if mark.exists():
        marked_id = mark.read_text(encoding="utf-8-sig", errors="replace").strip()
        is_ours = marked_id == str(application_id)
    elif newest_copy:
        ids_in_copy = applications_in(newest_copy)  # empty if the copy is too old or damaged to say
        is_ours = not ids_in_copy or application_id in ids_in_copy
    else:
        is_ours = True
    if not is_ours:
        raise HostError(
            f"{folder} holds the backups of another Discord application. Give each bot its own BACKUP_DIR. "
            f"If this bot has only changed application, write {application_id} in {mark}."
        )


def mark_backup_folder(folder: Path, application_id: int) -> None:
    if not is_marked(folder):
        (folder / _MARK).write_text(f"{application_id}\n", encoding="utf-8")
