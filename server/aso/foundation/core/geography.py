import math

# Latitude and longitude, in WGS 84.
Point = tuple[float, float]

EARTH_RADIUS_M = 6_371_000


def metres_between(start: Point, end: Point) -> float:
    lat1, lon1, lat2, lon2 = map(math.radians, (*start, *end))
    haversine = (
        math.sin((lat2 - lat1) / 2) ** 2
        + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    )
    return 2 * EARTH_RADIUS_M * math.asin(math.sqrt(min(haversine, 1)))
