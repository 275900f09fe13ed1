"""Seconds of Python in the web process would slow every call, so a call has them done elsewhere."""

import pickle
import tempfile
from collections.abc import Callable
from typing import IO, TypeVar

from flask import has_request_context

from aso.foundation.core.problems import Problem
from aso.foundation.jobs.file_making import file_kind, have_made

T = TypeVar("T")


def computed_apart(compute: Callable[[], T]) -> T:
    """In the process that makes files, which only reads. It may end the call's transaction.

    `compute` and its result are pickled, into a file without a name that only the two processes
    have. A job is apart already, and computes for itself.
    """
    if not has_request_context():
        return compute()
    with tempfile.TemporaryFile() as file:
        pickle.dump(compute, file)
        file.flush()
        have_made(_compute, 0, file)
        file.seek(0)
        result: T
        result, refusal = pickle.load(file)
    if refusal:
        raise Problem(*refusal)
    return result


@file_kind
def _compute(file: IO[bytes], _: int) -> None:
    file.seek(0)
    compute = pickle.load(file)
    result = refusal = None
    try:
        result = compute()
    except Problem as problem:
        refusal = problem.status, problem.code, problem.message, problem.errors
    file.seek(0)
    pickle.dump((result, refusal), file)
