from typing import Any

from sqlalchemy import ColumnElement

from aso.records.services.models import term_on


def bare(code: str | None) -> str:
    """The star only marks a code as hazardous."""
    return (code or "").rstrip("*")


def is_of_waste(code: str, service_id: Any, day: Any) -> ColumnElement[bool]:
    """Whether the service has this waste code on that day."""
    return term_on("waste_code", service_id, day).in_([bare(code), f"{bare(code)}*"])
