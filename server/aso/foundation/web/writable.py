"""Holding a body to the fields that its sender may write."""

from aso.foundation.core.problems import Problem
from aso.foundation.web.access import grant_on, has_all
from aso.foundation.web.schemas import Data, Schema


def writable_part(resource: str, schema: Schema, body: Data, shown: Data | None) -> Data:
    """A whole record may be sent back, so a closed field passes if it is as it was `shown`.

    A bulk change was shown no record, so none passes there.
    """
    writes = grant_on(resource).writes
    if has_all(writes):
        return body
    keys = {field.data_key for field in schema.load_fields.values() if field.data_key} - {"version"}
    closed = {key for key in keys if key not in writes}
    changed = [key for key in body if shown is None or body[key] != shown.get(key)]
    refused = {key: "forbidden" for key in changed if key in closed}
    if refused:
        raise Problem(403, "FORBIDDEN", f"Your role may not set: {', '.join(refused)}.", refused)
    return {key: value for key, value in body.items() if key not in closed}
