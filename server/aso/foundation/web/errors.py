"""Every failure leaves as application/problem+json."""

import errno
import sqlite3

from flask import Flask, Response, current_app, jsonify
from flask_jwt_extended.exceptions import JWTExtendedException
from jwt import PyJWTError
from marshmallow import fields
from psycopg.errors import DiskFull
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException

from aso.foundation.core.problems import Problem, unauthorized
from aso.foundation.web.schemas import Schema

NOTHING_CHANGED = " Nothing was changed."


class ProblemSchema(Schema):
    status = fields.Integer(required=True)
    code = fields.String(required=True)
    message = fields.String(required=True)
    errors = fields.Dict(keys=fields.String(), values=fields.String())


def problem_response(problem: Problem) -> Response:
    body = {"status": problem.status, "code": problem.code, "message": problem.message}
    response = jsonify(body | {"errors": problem.errors} if problem.errors else body)
    response.status_code = problem.status
    response.mimetype = "application/problem+json"
    if problem.status in (429, 503):
        response.retry_after = {"TOO_MANY_ATTEMPTS": "900", "TOO_MANY_REQUESTS": "60"}.get(
            problem.code, "2"
        )
    return response


def answer_errors_as_problems(app: Flask) -> None:
    # Flask-JWT-Extended registers handlers of its own, which answer 422 for a malformed token.
    app.error_handler_spec.clear()
    app.register_error_handler(Exception, lambda error: problem_response(as_problem(error)))


def as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, JWTExtendedException | PyJWTError):
        return unauthorized()
    if isinstance(error, HTTPException):
        return Problem(
            error.code or 400, error.name.upper().replace(" ", "_"), error.description or ""
        )
    current_app.logger.error("The request failed", exc_info=error)
    cause = getattr(error, "orig", error)
    if _is_disk_full(cause):
        return Problem(507, "DISK_FULL", f"The server has no space left.{NOTHING_CHANGED}")
    # SQLite calls a missing table or a wrong statement operational too, and no retry would mend
    # those.
    is_wrong_sql = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    if isinstance(error, OperationalError | PoolTimeout) and not is_wrong_sql:
        return Problem(503, "DATABASE_BUSY", "The database is busy or out of reach. Try again.")
    return Problem(500, "SERVER_ERROR", f"Something went wrong on the server.{NOTHING_CHANGED}")


def _is_disk_full(error: object) -> bool:
    is_sqlite_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return (
        is_sqlite_full
        or isinstance(error, DiskFull)
        or getattr(error, "errno", None) == errno.ENOSPC
    )
