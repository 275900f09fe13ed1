"""Files that are slow to make, kept in the data folder. No backup has them, and any may go."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from aso.foundation.core.process_locks import try_holding_file
from aso.foundation.core.settings import settings

_LOOK_SECONDS = 0.02


@dataclass(frozen=True)
class FileCache:
    """A key must be a digest of all that its file is made from, so that none is ever outdated."""

    name: str
    most_bytes: int
    # Since it was last asked for.
    kept_for: timedelta

    def get(self, key: str) -> bytes | None:
        path = self._folder / key
        try:
            content = path.read_bytes()
            os.utime(path)
        except OSError:
            return None
        return content

    def get_or_make(self, key: str, make: Callable[[], bytes]) -> bytes:
        """Of several threads or processes that ask at once, one makes it."""
        self._folder.mkdir(parents=True, exist_ok=True)
        while (content := self.get(key)) is None:
            with try_holding_file(self._folder / f"{key}.lock") as is_mine:
                if is_mine:
                    return self.get(key) or self._keep(key, make())
            time.sleep(_LOOK_SECONDS)
        return content

    def trim(self) -> None:
        """Removes what is too old, and past the size those that were asked for least recently."""
        files = []
        for path in self._folder.glob("*"):
            with suppress(FileNotFoundError):
                facts = path.stat()
                files.append((facts.st_mtime, facts.st_size, path))
        oldest_kept = time.time() - self.kept_for.total_seconds()
        total = 0
        for used_at, size, path in sorted(files, reverse=True):
            total += size
            if total > self.most_bytes or used_at < oldest_kept:
                path.unlink(missing_ok=True)

    def _keep(self, key: str, content: bytes) -> bytes:
        partial = self._folder / f"{key}.partial"
        # A full disk is no reason to withhold the file.
        with suppress(OSError):
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self._folder / key)
        partial.unlink(missing_ok=True)
        return content

    @property
    def _folder(self) -> Path:
        return settings().data_dir / "cache" / self.name
