"""The mistakes that types show: names that nothing has, and values that can never be equal."""

import ast
from collections.abc import Collection, Iterable, Iterator
from typing import Literal

from tablegen.diagnostics import MOST_SHOWN, Diagnostic, diagnostic, lacks, suggest
from tablegen.expressions.checking import cases
from tablegen.expressions.checking.cases import NAMED, Case, Type, Written, describe, sorts
from tablegen.expressions.comparisons import unrelated
from tablegen.expressions.trees import place_of
from tablegen.source.nodes import Scalar

# Values of two of these groups are never equal.
_GROUPS = (cases.NUMBERS, cases.TEXTS | {"flags"}, cases.LISTS, {"map"})


def written_parts(part: ast.expr | None) -> Iterator[ast.expr]:
    """Yield the literals that `part` may give or hold, where they are written out in it."""
    match part:
        case ast.Constant():
            yield part
        case ast.IfExp(_, body, otherwise):
            yield from (*written_parts(body), *written_parts(otherwise))
        case ast.List(items) | ast.Tuple(items) | ast.Dict(items):
            for item in items:
                yield from written_parts(item)


class Judge:
    """Judges the uses in the scalar `node`, and adds to `found` unless that is None."""

    def __init__(self, node: Scalar, found: list[Diagnostic] | None) -> None:
        self.node, self._found = node, found
        self.wanted = found is not None

    def warn(self, message: str, part: ast.expr | None) -> None:
        self._add("warning", message, self.node, part)

    def _add(
        self,
        severity: Literal["error", "warning"],
        message: str,
        node: Scalar,
        part: ast.expr | None,
    ) -> None:
        if self._found is not None:
            where, used = place_of(node, part) if part else node.where, self.node.where
            notes = [] if node is self.node else [f"it is used at {used}"]
            self._found.append(diagnostic(message, where, *notes, severity=severity, within=used))

    def need(self, type_: Type, wanted: Iterable[str], what: str, part: ast.expr) -> None:
        """Warn if a value is of none of the `wanted` sorts. `what` says who wants what."""
        if self.wanted and cases.is_never(type_, wanted):
            self.warn(f"{what}, not {describe(type_)}", part)

    def compare(
        self, one: Type, other: Type, part: ast.expr, written: Iterable[ast.expr | None]
    ) -> None:
        """Judge the test of two values for equality. `written` are its operands."""
        if not self.wanted:
            return
        literals = [literal for operand in written for literal in written_parts(operand)]
        for left, right in ((one, other), (other, one)):
            self.names(left, right, literals)
            if self.numbers(left, right, part, literals):
                return
        kins = [
            {c.family.kin if c.family else "" for c in t if c.sort in NAMED} for t in (one, other)
        ]
        if sorts(one | other) <= NAMED and all(kins) and all(kins[0] | kins[1]):
            if kins[0].isdisjoint(kins[1]):
                self.warn(unrelated(min(kins[0]), min(kins[1])), part)
        elif sorts(one) == sorts(other) == {"list"}:
            for left, right in _item_pairs(one, other):
                self.compare(left, right, part, ())
        elif sorts(one) == sorts(other) == {"map"}:
            left, right = (frozenset().union(*(case.keys for case in t)) for t in (one, other))
            if not self.numbers(left, right, part):
                self.numbers(right, left, part)
        elif _never_equal(one, other) or _never_equal(other, one):
            self.warn(f"{describe(one)} never equals {describe(other)}", part)

    def numbers(
        self, names: Type, other: Type, part: ast.expr, literals: Collection[ast.expr] = ()
    ) -> bool:
        """Report a member or a record that meets a number, and say whether it does."""
        if self._found is None or sorts(names) not in ({"member"}, {"record"}, {"flags"}):
            return False
        if "int" not in sorts(other):
            return False
        is_written = any(type(getattr(literal, "value", None)) is int for literal in literals)
        is_sure = is_written or sorts(other) == {"int"}
        if not is_sure and not _is_list_item(part):
            return False
        message = f"{describe(names)} cannot be compared with a number; use number()"
        is_error = is_sure and sorts(names) != {"record"}
        self._add("error" if is_error else "warning", message, self.node, part)
        return True

    def names(self, holder: Type, given: Type, literals: Collection[ast.expr | None]) -> None:
        """Report the text of `given` that names nothing which `holder` can be.

        Text that is one of the `literals` was written for this use. Any other came from a list or
        a call that may serve other uses too, so it counts only if it looks like a slip.
        """
        families = sorted({c.family for c in holder if c.family}, key=lambda family: family.name)
        if self._found is None or not families or not all(map(_is_closed, holder)):
            return
        own = {case.written.text for case in holder if case.written}
        is_all_text = all(case.written or case.sort == "null" for case in given)
        texts = [t for case in given if (t := case.written) and (is_all_text or t.part in literals)]
        missing = [
            t for t in texts if t.text not in own and not any(f.has(t.text) for f in families)
        ]
        if not missing:
            return
        known = [*sorted(own), *(name for family in families for name in family.names())]
        for text in sorted(missing, key=_in_file_order):
            is_here = text.node is self.node and text.part in literals
            if is_here or len(missing) == len(texts) or self._is_slip(text, missing, known):
                owners = " or ".join(family.name for family in families)
                message = lacks(owners, families[0].noun, text.text, known)
                self._add("warning", message, text.node, text.part)

    def _is_slip(self, text: Written, missing: Collection[Written], known: list[str]) -> bool:
        few = max(len(missing), len(self._found or ())) <= MOST_SHOWN
        return few and bool(suggest(text.text, known, listing=0))


def _in_file_order(text: Written) -> tuple[str, int, int, str]:
    return text.node.file.path, text.node.line, text.node.column, text.text


def _is_closed(case: Case) -> bool:
    """Say whether all the names that a case equals can be listed."""
    return bool(case.written or case.sort == "null" or (case.family and case.sort != "list"))


def _is_list_item(part: ast.expr) -> bool:
    return not isinstance(part, ast.Compare) or isinstance(part.ops[-1], ast.In | ast.NotIn)


def _item_pairs(one: Type, other: Type) -> Iterator[tuple[Type, Type]]:
    """Yield what is compared when two lists are."""
    rows = [next(iter(type_)).parts if len(type_) == 1 else None for type_ in (one, other)]
    if rows[0] and rows[1]:
        yield from ((left, right) for (_, left), (_, right) in zip(*rows, strict=False))
    else:
        yield cases.items_of(one), cases.items_of(other)


def _never_equal(declared: Type, other: Type) -> bool:
    if not sorts(declared) or not all(case.declared or case.sort == "null" for case in declared):
        return False
    near = (sort for group in _GROUPS if not sorts(declared).isdisjoint(group) for sort in group)
    return cases.is_never(other, near)
