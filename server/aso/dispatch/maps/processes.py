"""Running other programs so that none outlives this process, however it ends."""

import os
import select
import subprocess
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

# The shell becomes the program, and leaves behind a watcher of a pipe from this process. When the
# pipe closes, as it does after kill -9 too, the watcher kills their process group.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&- </dev/null'
_TICK_SECONDS = 0.5

Command = Sequence[str | Path]


class ProgramFailed(Exception):
    """Its text is the end of what the program wrote."""


@contextmanager
def tethered(
    command: Command, stdout: int | None = None, environment: Mapping[str, str] | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        ["/bin/sh", "-c", _TETHER, "sh", *command],
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.STDOUT if stdout else None,
        env={**os.environ, **(environment or {})},
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def run_program(
    command: Command, tick: Callable[[str], None], environment: Mapping[str, str] | None = None
) -> None:
    """`tick` gets its latest line, at least twice a second, and stops it by raising."""
    lines = deque([""], maxlen=5)
    # Calls and plans come first.
    with tethered(["nice", *command], subprocess.PIPE, environment) as process:
        assert process.stdout
        while True:
            if select.select([process.stdout], [], [], _TICK_SECONDS)[0]:
                written = os.read(process.stdout.fileno(), 65_536)
                if not written:
                    break
                lines.extend(written.decode(errors="replace").strip().splitlines())
            tick(lines[-1])
        if process.wait():
            raise ProgramFailed(f"{' '.join(lines).strip()} (exit status {process.returncode})")
