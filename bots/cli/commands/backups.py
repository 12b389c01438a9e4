"""`jigu backup` and `jigu restore`."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from bots.cli import wording
from bots.cli.meanwhile import write_off_passed
from bots.cli.output import print_text, spinner
from bots.wechat.presence import running_door
from jigu.assistant import Assistant
from jigu.data import archive, backups
from jigu.data.database import FILE_NAME
from jigu.errors import JiguError
from jigu.settings import Settings


def backup(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="存到哪里；默认在数据目录的 backups 里")
    ] = None,
) -> None:
    """现在备份一份。有改动的日子叽咕也会自动备份，留最近 14 份。

    \b
    jigu backup
    jigu backup ~/U盘/jigu.db
    """
    with Assistant() as assistant, spinner(wording.WORKING):
        context = assistant.context()
        target = (file or assistant.settings.home / backups.FOLDER).expanduser()
        if file is None or target.is_dir():
            target = backups.unused_path(target, f"jigu-{context.now:%Y%m%d-%H%M}")
        if target.exists():
            raise JiguError(wording.FILE_EXISTS.format(path=target))
        context.store.database.copy_to(target)
    print_text(wording.BACKED_UP.format(path=target))


def restore(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="备份，或导出的 JSON；不写就列出备份")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="不再询问")] = False,
) -> None:
    """用一份备份或 JSON 导出换掉现在的数据；现在的数据会先另存一份。

    \b
    jigu restore
    jigu restore daily-2026-10-14.db
    jigu restore jigu.json --yes
    """
    settings = Settings.load()
    if file is None:
        _list_backups(settings)
        return
    if running_door(settings.home):
        raise JiguError(wording.STOP_THE_BOT_FIRST)
    source = file.expanduser()
    if not source.exists() and (settings.home / backups.FOLDER / file).exists():
        source = settings.home / backups.FOLDER / file
    can_ask = sys.stdin.isatty() and not yes and (settings.home / FILE_NAME).exists()
    if can_ask and not typer.confirm(wording.CONFIRM_RESTORE.format(path=source)):
        raise JiguError(wording.NOT_RESTORED)
    with spinner(wording.WORKING):
        kept = archive.restore(settings.home, source, settings.now())
    print_text(wording.RESTORED.format(path=source) + (wording.FORMER_DATA.format(path=kept) if kept else ""))
    with Assistant(settings) as assistant:
        if passed := write_off_passed(assistant):
            print_text("\n".join([wording.PASSED_REMINDERS, *passed]))


def _list_backups(settings: Settings) -> None:
    lines = [
        f"{datetime.fromtimestamp(path.stat().st_mtime, settings.zone):%Y-%m-%d %H:%M}  {path.name}"
        for path in backups.newest_first(settings.home)
    ]
    print_text("\n".join([*lines, wording.HOW_TO_RESTORE]) if lines else wording.NO_BACKUPS)
