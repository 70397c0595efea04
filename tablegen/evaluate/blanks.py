"""Keys that were left blank where that changes the tables in silence."""

from tablegen.diagnostics import Warnings
from tablegen.source.nodes import Blank, MapNode, Scalar, listed

_NOT_SECTIONS = ("format", "package", "doc", "include")


def declares_nothing(document: MapNode) -> bool:
    """Say whether no section of a document has an entry."""
    sections = (node for key, node in document.entries.items() if key not in _NOT_SECTIONS)
    return not any(node.entries if isinstance(node, MapNode) else listed(node) for node in sections)


def warn_of_blanks(document: MapNode, warnings: Warnings) -> None:
    """Warn of each. A blank condition is found when it is compiled."""

    def warn(declaration: MapNode, key: str, effect: str) -> None:
        message = f"'{key}' is empty, so {effect}; fill it in, or remove it"
        warnings.add(message, declaration.keys[key].where)

    def check(section: str, key: str, effect: str) -> None:
        for _, body in document.declarations(section):
            if isinstance(body.entries.get(key), Blank):
                warn(body, key, effect)

    check("parameters", "values", "any value is taken")
    check("tables", "order", "the first index does not order the rows")
    check("tables", "identity", "no column tells the rows apart")
    for section in ("expand", "checks"):
        for _, body in document.declarations(section):
            for name, axis in body.map("for").entries.items():
                if _is_blank(axis):
                    warn(body.map("for"), name, "there are no points")
    for _, body in document.declarations("functions"):
        if isinstance(body.entries.get("args"), MapNode):
            for _, argument in body.declarations("args"):
                if _is_blank(argument.entries.get("in")):
                    warn(argument, "in", "no call has a result")


def _is_blank(node: object) -> bool:
    return isinstance(node, Scalar) and node.plain and not node.text
