"""Writes one table of any size, as definitions and as TableGen."""

import re
from pathlib import Path

from benchmarks.measure import BenchmarkError

_HERE = Path(__file__).parent
_ROWS_PER_BASE = 100


def write_workload(rows: int, folder: Path) -> tuple[Path, Path]:
    """Write `workload.yaml` and `workload.td` in a new folder, and return their paths."""
    bases = [(f"IMAGE_OP{n}", n, str(n % 3 == 0).lower()) for n in range(rows // _ROWS_PER_BASE)]
    endings = {
        "workload.yaml": [
            "  - class: BaseOpcode\n    columns: [name, number, store]\n    rows:\n",
            *(f"      - [{name}, {number}, {store}]\n" for name, number, store in bases),
        ],
        "workload.td": [
            f"def {name} : BaseOpcode<{number}, {store}>;\ndefm {name} : Images<{name}>;\n"
            for name, number, store in bases
        ],
    }
    folder.mkdir()
    for name, lines in endings.items():
        (folder / name).write_text((_HERE / name).read_text() + "".join(lines))
    return folder / "workload.yaml", folder / "workload.td"


def check_same_rows(ours: Path, theirs: Path, count: int) -> None:
    """Fail unless two `.inc` files have the same `count` numbered rows, letter for letter."""
    rows = [re.findall(r"^  \{.*\}, // \d+$", p.read_text(), re.MULTILINE) for p in (ours, theirs)]
    if rows[0] != rows[1] or len(rows[0]) != count:
        raise BenchmarkError(f"{ours} and {theirs} do not hold the same {count:,} rows")
