"""Brno's import with its eight weeks of pickups: at first, again, and at ten times the size."""

import csv
import tempfile
from pathlib import Path

from benchmarks.measure import BRNO_MAPPING, Cost, cost_of_aso, outside_data


def multiplied(source: Path, target: Path, times: int) -> Path:
    """Each copy has its own ids and lies 200 m further east, so it makes new places and plans."""
    with source.open(encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    with target.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        for copy in range(times):
            for row in rows:
                ids = {name: f"{copy}-{row[name]}" for name in ("tid", "stanoviste_ogc_fid")}
                # At Brno's latitude, 300 units of the file's projection are 200 m.
                writer.writerow(row | ids | {"X": float(row["X"]) + 300 * copy})
    return target


def main() -> None:
    brno = outside_data("sites/brno_containers.csv")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def run(label: str, database: str, file: Path) -> Cost:
            cost = cost_of_aso(folder / database, "import", file, "--mapping", BRNO_MAPPING)
            print(f"{label:<22} {cost.seconds:6.1f} s {cost.megabytes:6.0f} MB", flush=True)
            return cost

        first = run("Brno", "one", brno)
        run("Brno again", "one", brno)
        tenfold = run("Ten times Brno", "ten", multiplied(brno, folder / "ten.csv", 10))
        print(f"Ten times the rows take {tenfold.seconds / first.seconds:.1f} times as long.")


if __name__ == "__main__":
    main()
