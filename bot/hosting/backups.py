"""The running bot's daily backup, taken on a thread of its own."""

import asyncio
import logging
import threading
import time
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from pathlib import Path

from bot import formats
from bot.hosting.alerts import Alerts
from bot.settings import Settings
from bot.store import progress
from bot.store.errors import Damaged, Unavailable, Unusable, damage_advice
from bot.store.rotation import Rotation
from bot.store.store import Store

log = logging.getLogger(__name__)

RETRY_SECONDS = 3600  # A backup that fails may have copied the whole database first.


class Backups:
    def __init__(self, settings: Settings, store: Store, alerts: Alerts) -> None:
        self._settings, self._store, self._alerts = settings, store, alerts
        self._stopping = threading.Event()
        self._retry_at = 0.0

    async def tend(self) -> None:
        """Take a backup if one is due, and tell the owner if that fails. Cancelling this abandons the copy."""
        if not self._settings.backup_keep or time.monotonic() < self._retry_at:
            return
        try:
            taken = await asyncio.to_thread(self._rotate)
        except asyncio.CancelledError:
            self._stopping.set()
            raise
        except Damaged as error:
            self._fail(damage_advice(self._settings.database, error))
        except (Unusable, Unavailable) as error:
            self._fail(str(error))
        else:
            if taken:
                log.info("Took a backup: %s", taken)
                await self._store.commits.scrub()  # The write-ahead log could not be emptied while it was being read.

    def _fail(self, why: str) -> None:
        self._retry_at = time.monotonic() + RETRY_SECONDS
        log.warning("The backup failed. %s", why)
        self._alerts.report("backup", f"Today's backup failed. The older ones are kept, and I try every hour. {why}")

    def _rotate(self) -> Path | None:
        settings = self._settings
        progress.watcher.set(self._watch)  # This thread has its own copy of the context.
        rotation = Rotation(settings.database, settings.backup_folder, settings.backup_keep, formats.DOCUMENTS)
        return rotation.tend(datetime.now())

    def _watch(self, what: str, total: int | None) -> AbstractContextManager[progress.Advance]:
        return nullcontext(self._need_running)

    def _need_running(self, _: int) -> None:
        if self._stopping.is_set():
            raise Unavailable("The bot is stopping.")
