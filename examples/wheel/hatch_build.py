"""Generates the tables into the wheel, as the package `toy_isa.tables`."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

import tablegen


class GenerateTables(BuildHookInterface):
    def initialize(self, version, build_data):
        root = Path(self.root)
        if version == "editable":
            # `toy_isa` is then imported from here, so here is where its tables must be.
            tablegen.build(root / "tables", root / "toy_isa/tables", emit=["python"], flat=True)
            return
        result = tablegen.build(root / "tables", root / "build", emit=["python"])
        for path in result.outputs:
            build_data["force_include"][str(path)] = f"toy_isa/tables/{path.name}"
