import json
from importlib.resources import files

from aso.foundation.web.schemas import Data

FACTS: Data = json.loads((files("aso") / "fixtures" / "demo.json").read_bytes())
