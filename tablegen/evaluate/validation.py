"""Finding every mistake: in parts that no output reaches, in `checks`, and in dead rules."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import itemgetter

from tablegen import limits
from tablegen import model as m
from tablegen.diagnostics import (
    MOST_SHOWN,
    DependencyError,
    Diagnostic,
    Mistakes,
    TablegenError,
    error,
    with_notes,
)
from tablegen.evaluate.axes import local_scope, point_notes, read_axes
from tablegen.evaluate.declarations import Declarations
from tablegen.evaluate.evaluator import Evaluator
from tablegen.evaluate.settings import under_each_setting
from tablegen.evaluate.types import excess_size
from tablegen.expressions.converters import STRING
from tablegen.model.types import enum_of
from tablegen.source.nodes import MapNode, Node, Scalar


def validation_steps(declared: Declarations) -> list[Callable[[], object]]:
    """Return a step for each declaration, which raises its mistakes."""
    evaluator, layouts = declared.evaluator, declared.layouts

    def if_it_exists(body: MapNode, step: Callable[[], object]) -> Callable[[], object]:
        return lambda: evaluator.holds(body) and step()

    def check(name: Scalar, body: MapNode) -> Callable[[], None]:
        run = partial(_run_check, name, body, evaluator)
        return evaluator.once(f"the check '{name.text}'", name.where, run)

    return [
        *declared.constants.values(),
        *(records.validate for records in declared.records.values()),
        *(block.validate for block in declared.blocks),
        *(if_it_exists(enum.declaration, enum.numbers) for enum in declared.enums.values()),
        *(if_it_exists(body, layouts.declared[name.text]) for name, body in layouts.section),
        *(partial(_validate_function, name, declared) for name in declared.functions),
        *(if_it_exists(t.declaration, t.validate) for t in declared.tables.of_classes.values()),
        *(check(name, body) for name, body in declared.document.declarations("checks")),
        partial(_check_total_size, declared),
        partial(_compile_left_out, declared),
    ]


def _run_check(name: Scalar, declaration: MapNode, evaluator: Evaluator) -> None:
    """Raise an error for each point at which the check fails, unless it says the same."""
    axes = read_axes(f"checking '{name.text}'", declaration, evaluator)
    terms = evaluator.terms(local_scope(declaration))
    assertions = terms.conditions(declaration, "assert")
    if not assertions:
        raise error("'assert' is empty", declaration.keys["assert"].where)
    message = terms.term(declaration["message"], STRING) if "message" in declaration else None
    mistakes = Mistakes()
    for point in axes.points():
        env = axes.environment(point)
        evaluator.budget.allow(limits.WORK_OF_A_RECORD)
        try:
            for assertion in assertions:
                if not assertion.at(env):
                    text = message.at(env) if message else f"the check '{name.text}' fails"
                    raise error(text, assertion.node.where)
        except DependencyError:
            raise
        except TablegenError as failure:
            mistakes.keep(with_notes(failure, point_notes(axes.doing, axes.names, point)))
            if len(mistakes) > MOST_SHOWN:
                break
    mistakes.raise_any()


def _validate_function(name: str, declared: Declarations) -> None:
    """Raise a function's own mistakes, then the rules that match under no setting."""
    function, table = declared.functions[name], declared.tables.of_functions[name]
    if not function.exists():
        return
    table.validate()
    if not (function.is_finite() and "rules" in function.declaration):
        return
    dead = table.unmatched_rules()

    def unmatched(other: Declarations) -> list[Node]:
        exists = other.functions[name].exists()
        return other.tables.of_functions[name].unmatched_rules() if exists else dead

    for rules in under_each_setting(declared, unmatched) if dead else ():
        dead = [rule for rule in dead if rule in (rules or ())]
        if not dead:
            return
    if dead:
        message = f"this rule of {name} never matches"
        raise TablegenError(*(Diagnostic(message, rule.where) for rule in dead))


def _check_total_size(declared: Declarations) -> None:
    """Refuse tables whose columns could each be written out, but not all together."""
    size = 0
    for table in declared.tables.of_classes.values():
        for position, field in enumerate(table.table().fields if table.exists() else ()):
            if not (isinstance(field.type, m.IntType | m.BoolType) or enum_of(field.type)):
                size += excess_size(field.type, list(map(itemgetter(position), table.rows())))
        if size > limits.SIZE:
            raise error(f"with {table.name}, the tables have {limits.TOO_LARGE}", table.where)


def _compile_left_out(declared: Declarations) -> None:
    """Compile what a `when` leaves out, as far as it makes sense here, for the check of types."""
    for function in declared.functions.values():
        with suppress(TablegenError):
            function.body()
    for table in declared.tables.of_classes.values():
        with suppress(TablegenError):
            if not table.exists():
                declared.evaluator.terms(table.of.scope()).conditions(table.declaration, "filter")
