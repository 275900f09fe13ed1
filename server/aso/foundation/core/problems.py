"""Refusals that a caller can understand and act on."""


class Problem(Exception):
    def __init__(
        self, status: int, code: str, message: str, errors: dict[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.errors = errors


def invalid_fields(errors: dict[str, str]) -> Problem:
    listed = ", ".join(f"{field} ({key})" for field, key in list(errors.items())[:10])
    return Problem(422, "INVALID", f"These fields are not valid: {listed}.", errors)


def invalid(field: str, key: str) -> Problem:
    return invalid_fields({field: key})


def conflict(code: str, message: str) -> Problem:
    return Problem(409, code, message)


def invoiced() -> Problem:
    return conflict(
        "INVOICED", "This is on an issued invoice, which never changes. Issue a credit note first."
    )


def unauthorized(code: str = "UNAUTHORIZED", message: str = "Log in first.") -> Problem:
    return Problem(401, code, message)


def forbidden(message: str = "Your role may not do this.") -> Problem:
    return Problem(403, "FORBIDDEN", message)


def not_found() -> Problem:
    return Problem(404, "NOT_FOUND", "There is no such record.")
