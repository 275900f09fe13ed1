"""Why a map could not be made. The working one stays as it was."""

from aso.foundation.core.problems import Problem, conflict

MAX_BYTES = 6_000_000_000


def too_large() -> Problem:
    message = f"An extract may have {MAX_BYTES / 1e9:g} GB at most. Take that of a smaller region."
    return Problem(413, "MAP_TOO_LARGE", message)


def broken(detail: str) -> Problem:
    message = f"This is not a whole OpenStreetMap extract (.osm.pbf): {detail}"
    return Problem(422, "MAP_BROKEN", message)


def no_roads() -> Problem:
    return Problem(422, "MAP_WITHOUT_ROADS", "The extract has no road that a truck can use.")


def elsewhere() -> Problem:
    message = "The extract has no roads near your yards and places. Is it of another region?"
    return Problem(422, "MAP_ELSEWHERE", message)


def too_many_roads() -> Problem:
    message = (
        "The area has too many roads. Add your yard and places first, so that the map can be "
        "cropped to them, or take the extract of a smaller region."
    )
    return Problem(422, "MAP_AREA_TOO_LARGE", message)


def no_space() -> Problem:
    message = "The data folder's disk is too full. A build needs four times the extract's size."
    return Problem(507, "MAP_NO_SPACE", message)


def build_failed(detail: str) -> Problem:
    message = f"The road graph could not be built, perhaps for lack of memory: {detail}"
    return Problem(500, "MAP_BUILD_FAILED", message)


def download_failed(detail: str) -> Problem:
    return Problem(502, "MAP_DOWNLOAD_FAILED", f"The extract could not be downloaded: {detail}")


def private_address() -> Problem:
    message = (
        "The address leads into the server's own network. ASO_MAP_MIRROR can allow a mirror there."
    )
    return Problem(422, "MAP_ADDRESS_PRIVATE", message)


def no_osrm(detail: str) -> Problem:
    message = (
        f"OSRM could not be installed: {detail} "
        "Give the server access to PyPI, or set ASO_OSRM_DIR or ASO_OSRM_URL."
    )
    return Problem(502, "OSRM_MISSING", message)


def busy() -> Problem:
    return conflict("MAP_BUSY", "A map is being built. Wait for it, or stop it.")


def extract_gone() -> Problem:
    return Problem(404, "MAP_EXTRACT_GONE", "This server does not have the extract. Give it anew.")
