"""The one folder in which a machine builds, and the turn to use it."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aso.dispatch.maps import problems
from aso.dispatch.maps.extracts import require_space
from aso.dispatch.maps.processes import ProgramFailed
from aso.dispatch.roads.own_server import roads_folder
from aso.foundation.core.process_locks import try_holding_file


@contextmanager
def try_workshop() -> Iterator[Path | None]:
    """An empty folder, or None if another build has it. A failure in it leaves as a `Problem`."""
    roads_folder().mkdir(exist_ok=True)
    folder = roads_folder() / "work"
    with try_holding_file(roads_folder() / "work.lock") as is_mine:
        if not is_mine:
            yield None
            return
        # A build that was killed has left its files.
        shutil.rmtree(folder, ignore_errors=True)
        try:
            folder.mkdir()
            yield folder
        except ProgramFailed as error:
            # A program that runs out of disk seldom says so.
            require_space(0)
            raise problems.build_failed(str(error)) from error
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise problems.no_space() from error
            raise
        finally:
            shutil.rmtree(folder, ignore_errors=True)
