from typing import Any, Literal

from alembic import context
from sqlalchemy import TypeDecorator


def _is_ours(name: str | None, kind: str, _parents: Any) -> bool:
    # Huey makes its own tables.
    return not (kind == "table" and (name or "").startswith("huey_"))


def _render_stored_type(kind: str, item: Any, _context: Any) -> str | Literal[False]:
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=context.config.attributes["metadata"],
    include_name=_is_ours,
    render_item=_render_stored_type,
    render_as_batch=True,
)
context.run_migrations()
