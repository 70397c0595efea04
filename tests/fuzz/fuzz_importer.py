"""Fuzzes the importer: any input gives a diagnostic, or definitions that load and validate.

Run from the project's folder, with some printed records in CORPUS:

    python -m tests.fuzz.fuzz_importer CORPUS -max_total_time=300
"""

import io
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tablegen.importer"]):
    from tablegen.importer.reader import read_records
    from tablegen.importer.spell import spell
    from tablegen.importer.translate import translate

import tablegen
from tablegen.diagnostics import TablegenError

FOLDER = tempfile.TemporaryDirectory()


def import_one(data):
    try:
        plan = translate(read_records(io.BufferedReader(io.BytesIO(data)), "records"))
    except TablegenError as failure:
        str(failure)
        return
    if plan.enums or plan.classes:
        for name, text in spell(plan, "fuzzed").items():
            path = Path(FOLDER.name, name)
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        tablegen.load(FOLDER.name).validate()


if __name__ == "__main__":
    atheris.Setup(sys.argv, import_one)
    atheris.Fuzz()
