"""A GeoJSON feature as a row of cells."""

from typing import Any

from aso.work.imports.headers import LEVELS

_DEEPEST_PROPERTY = 5


def cells_of(feature: dict[str, Any]) -> dict[str, object]:
    """Its point becomes the columns `x` and `y`."""
    return _flattened(feature.get("properties") or {}) | _position(feature.get("geometry"))


def _flattened(properties: dict[str, Any], path: tuple[str, ...] = ()) -> dict[str, object]:
    """An object's members are columns of their own, and a list of plain values is one text."""
    cells: dict[str, object] = {}
    for key, value in properties.items():
        if isinstance(value, list) and any(isinstance(each, dict | list) for each in value):
            value = {str(number): each for number, each in enumerate(value, 1)}
        name = LEVELS.join((*path, key))
        if isinstance(value, dict) and len(path) < _DEEPEST_PROPERTY:
            cells |= _flattened(value, (*path, key))
        elif isinstance(value, list):
            cells[name] = ", ".join(str(each) for each in value if each is not None)
        else:
            cells[name] = str(value) if isinstance(value, dict) else value
    return cells


def _position(geometry: Any) -> dict[str, object]:
    if not geometry:
        return {"x": None, "y": None}
    kind = geometry["type"]
    if kind == "Point":
        point = geometry["coordinates"]
    elif kind == "MultiPoint" and len(geometry.get("coordinates", [])) == 1:
        point = geometry["coordinates"][0]
    else:
        # The row is then held, with a message that names the shape.
        return {"x": kind, "y": kind}
    return {"x": point[0], "y": point[1]}
