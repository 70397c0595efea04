"""`restrictions`: rules that span operands, and the forms that `obeys` gives them to."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import get_args

from tablegen import limits
from tablegen.diagnostics import Mistakes, error, placed_at, suggest
from tablegen.evaluate.instructions.blocks import BASE, Point, points_under
from tablegen.evaluate.instructions.formulas import Environment
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.numbers import PointNumbers
from tablegen.evaluate.instructions.registers import find_registers
from tablegen.expressions.converters import ANY_INTEGER, BOOLEAN, STRING
from tablegen.grouping import grouped
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.operands import Roles
from tablegen.model.instructions.restrictions import Relation, Restriction
from tablegen.source.instruction_grammar import RESTRICTION
from tablegen.source.nodes import MapNode

_CONDITION = "only_if"


class RestrictionReader:
    """Those of one set. `bases` has the `base_names` of each base."""

    def __init__(
        self, section: MapNode, vocabulary: Vocabulary, bases: Mapping[str, Environment]
    ) -> None:
        self._vocabulary = vocabulary
        self._numbers = PointNumbers(vocabulary, are_conditions=True)
        self._read = cache(self._restriction)
        key, evaluator = "restrictions", vocabulary.evaluator
        points = partial(points_under, section, key, "a restriction", RESTRICTION, evaluator, bases)
        self.points = evaluator.once("the restrictions", section.where, points)

    @cached_property
    def _named(self) -> Mapping[str, Mapping[str, Sequence[Point]]]:
        by_name = grouped((point.env["name"], point) for point in self.points())
        return {name: grouped((p.env[BASE], p) for p in each) for name, each in by_name.items()}

    def of(
        self, point: Point, context: Environment, reads: Sequence[s.Register]
    ) -> tuple[Restriction, ...]:
        """Return those that a form obeys. `reads` are the registers that its text does not show."""
        found = []
        for name in point.names("obeys"):
            point.check_known("obeys", "restriction", name, self._named)
            for own in self._named[name].get(point.env[BASE], ()):
                restriction, condition = self._read(own), self._condition(own, context)
                if condition is not s.ILLEGAL:
                    used = tuple(each for each in reads if _lies_in(each, restriction.implicit))
                    found.append(restriction._replace(implicit=used, only_if=condition))
        return tuple(found)

    def _condition(self, point: Point, context: Environment) -> s.Syntax:
        if _CONDITION not in point.row.declaration:
            return s.EMPTY
        node = point.row.declaration.scalar(_CONDITION)
        tree = self._numbers.tree(node, point, context, range(2), f"'{_CONDITION}'")
        if tree.mask >> s.CONTEXT_AT:
            raise error("only 'sets_context' and 'banks' can read the context", node.where)
        return tree if tree.mask else s.EMPTY if any(s.numbers_in(tree)) else s.ILLEGAL

    def _restriction(self, point: Point) -> Restriction:
        most, modulus = (point.value(key, ANY_INTEGER) for key in ("at_most", "modulo"))
        flags = {key: point.value(key, BOOLEAN, False) for key in ("apart", "all_or_none")}
        relations = [key for key in get_args(Relation) if flags.get(key, most is not None)]
        if len(relations) != 1:
            message = "a restriction has one of 'at_most', 'apart' and 'all_or_none'"
            raise error(message, point.where)
        or_same = point.value("or_same", BOOLEAN, False)
        if not flags["apart"] and (or_same or modulus is not None):
            raise error("'modulo' and 'or_same' go with 'apart'", point.where)
        for key, number, least in (("at_most", most, 0), ("modulo", modulus, 2)):
            if number is not None and not least <= number <= limits.REGISTERS:
                raise error(f"'{key}' is from {least} to {limits.REGISTERS:,}", point.place(key))
        if not (message := point.value("message", STRING)):
            raise error("a restriction needs a 'message'", point.where)
        with placed_at(point.place("message")):
            s.check_text(message)
        access = point.value("access", STRING, "rw")
        point.check_known("access", "access", access, s.ACCESSES)
        return Restriction(
            name=str(point.env["name"]),
            message=str(message),
            relation=relations[0],
            number=int(most or modulus or 0),
            or_same=or_same,
            of=point.names("of"),
            access=s.ACCESSES[access],
            among=self._registers(point, "among", self._vocabulary.files),
            trailing=point.value("trailing", BOOLEAN, False),
            implicit=self._registers(point, "implicit", ()),
        )

    def _registers(self, point: Point, key: str, usual: Iterable[str]) -> tuple[s.Register, ...]:
        """Return those under a key, with each whole file as one."""
        found, files = list[s.Register](), self._vocabulary.files
        with placed_at(point.place(key)):
            for name in point.names(key) if key in point.row.declaration else usual:
                if name in files:
                    found.append(s.Register(name, name, 0, len(files[name].file.names)))
                else:
                    found += find_registers(name, files)
        return tuple(found)

    def check_use(self, forms: Iterable[Form], roles: Roles) -> None:
        """Refuse a name that means nothing, and warn of a restriction that nothing obeys."""
        mistakes, warn = Mistakes(), self._vocabulary.evaluator.warnings.add
        obeying = grouped((each.name, form) for form in forms for each in form.restrictions)
        for name, points in grouped((p.env["name"], p) for p in self.points()).items():
            if name not in obeying:
                warn(f"no instruction obeys '{name}'", points[0].where, "name it under 'obeys'")
                continue
            wanted = {role: point for point in points for role in point.names("of")}
            known = {role.name for f in obeying[name] for role in roles.of(f)} if wanted else set()
            for role in (role for role in wanted if role not in known):
                message = f"no instruction that obeys '{name}' has an operand '{role}'"
                mistakes.add(message + suggest(role, sorted(known)), wanted[role].place("of"))
        groups = {p.env["name"] for p in self.points() if p.value("all_or_none", BOOLEAN)}
        for kind in self._vocabulary.kinds.values():
            for node in (node for node in kind.groups if node.text not in groups):
                message = f"there is no restriction '{node.text}' with 'all_or_none'"
                mistakes.add(message + suggest(node.text, sorted(groups)), node.where)
        mistakes.raise_any()


def _lies_in(register: s.Register, others: Iterable[s.Register]) -> bool:
    return any(
        other.file == register.file and 0 <= register.first - other.first < other.size
        for other in others
    )
