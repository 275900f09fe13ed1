"""The hauler's own road map: from an OpenStreetMap extract to a running OSRM."""
