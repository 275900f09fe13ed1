"""Answering with a file that is written first."""

import os
import tempfile
from collections.abc import Callable
from typing import IO

from flask import Response, send_file


def file_response(
    name: str, write: Callable[[IO[bytes]], None], mimetype: str | None = None
) -> Response:
    """Through a temporary file, so memory stays flat, a failure cuts no file short, and a slow
    reader holds no connection.
    """
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        write(file)
    except BaseException:
        file.close()
        raise
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    response = send_file(file, mimetype, as_attachment=True, download_name=name)
    response.content_length = size
    return response
