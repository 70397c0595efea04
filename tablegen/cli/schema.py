"""`tablegen schema`."""

import argparse
import json

from tablegen.source.schema import json_schema


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Print the JSON Schema of a definition file, for editors."
    parser.epilog = """\
example:
  tablegen schema > tablegen.schema.json

Then start each definition file with:
  # yaml-language-server: $schema=tablegen.schema.json"""


def run(args: argparse.Namespace) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0
