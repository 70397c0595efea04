"""Every 32-bit memory access that IR can state, and a function that makes one."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

# A release has those of these that it can compile.
LEVELS = ("singlethread", "wavefront", "workgroup", "cluster", "agent", "system")
_SPACE_NUMBERS = {None: 1, "flat": 0, "global": 1, "region": 2, "local": 3, "private": 5}
_FENCE_ORDERINGS = ("acquire", "release", "acq_rel", "seq_cst")
_UPDATE_ORDERINGS = ("monotonic", *_FENCE_ORDERINGS)
_FAILURE_ORDERINGS = ("monotonic", "acquire", "seq_cst")


class Access(NamedTuple):
    """The arguments of `MemoryModel` after the processor and its modes."""

    op: str
    addrspace: str | None
    ordering: str
    failure_ordering: str | None = None
    scope: str | None = None
    returns: bool | None = None
    volatile: bool = False
    nontemporal: bool = False


ACCESS = Access._fields


def _scopes(levels: Sequence[str]) -> list[str]:
    return [*levels, *(f"{level}-one-as" for level in levels)]


def fences(levels: Sequence[str]) -> Iterator[Access]:
    for ordering, scope in product(_FENCE_ORDERINGS, _scopes(levels)):
        yield Access("fence", None, ordering, scope=scope)


def accesses_to(space: str, levels: Sequence[str]) -> Iterator[Access]:
    scopes = _scopes(levels)
    for op, one_way in (("load", "acquire"), ("store", "release")):
        for volatile, nontemporal in product((False, True), repeat=2):
            yield Access(op, space, "not_atomic", volatile=volatile, nontemporal=nontemporal)
        for ordering, scope in product(("unordered", "monotonic", one_way, "seq_cst"), scopes):
            yield Access(op, space, ordering, scope=scope)
    # A private update is turned into other accesses long before the legalizer.
    if space == "private":
        return
    for op, failures in (("atomicrmw", [None]), ("cmpxchg", _FAILURE_ORDERINGS)):
        for returns, ordering in product((True, False), _UPDATE_ORDERINGS):
            for failure, scope in product(failures, scopes):
                yield Access(op, space, ordering, failure, scope, returns)


def function(name: str, access: Access) -> str:
    """Return IR that makes the access and nothing else."""
    pointer = f"ptr addrspace({_SPACE_NUMBERS[access.addrspace]}) %p"
    kind, order = "volatile" * access.volatile, ""
    if access.scope is not None:
        scope = access.scope.removeprefix("system").removeprefix("-")
        kind, order = "atomic", f'syncscope("{scope}") ' * bool(scope) + access.ordering
    tail = ", align 4" + ", !nontemporal !{i32 1}" * access.nontemporal
    body = {
        "load": f"%r = load {kind} i32, {pointer} {order}{tail}",
        "store": f"store {kind} i32 %v, {pointer} {order}{tail}",
        "atomicrmw": f"%r = atomicrmw add {pointer}, i32 %v {order}{tail}",
        "cmpxchg": f"%c = cmpxchg {pointer}, i32 %v, i32 %w {order} {access.failure_ordering}\n"
        "%r = extractvalue {i32, i1} %c, 0",
        "fence": f"fence {order}",
    }[access.op]
    type_, result = ("i32", "%r") if access.op == "load" or access.returns else ("void", "")
    head = f"define {type_} @{name}({pointer}, i32 %v, i32 %w) nounwind"
    return f"{head} {{\n{body}\nret {type_} {result}\n}}\n"
