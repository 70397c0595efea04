"""What the records say that an instruction does, and where they leave that open."""

from collections.abc import Iterable
from functools import cache

from tablegen.grouping import grouped_by
from tablegen.importer.instructions.dags import dag, listed
from tablegen.importer.records import LlvmRecord, Records
from tablegen.model.instructions.forms import UNSTATED

_FLOW = {
    "isBranch": "branch",
    "isIndirectBranch": "branch",
    "isCall": "call",
    "isReturn": "return",
    "isTrap": "trap",
}
# TableGen works these out from an instruction's pattern, if the record leaves them unset.
_INFERRED = {
    "mayLoad": ("load", "SDNPMayLoad"),
    "mayStore": ("store", "SDNPMayStore"),
    "hasSideEffects": (UNSTATED, "SDNPSideEffect"),
}


def _flow(record: LlvmRecord) -> list[str]:
    return [effect for flag, effect in _FLOW.items() if record.flag(flag)]


class EffectReader:
    """Reads the effects of the instructions of one target."""

    def __init__(self, records: Records) -> None:
        self._defs = records.defs
        self._properties = cache(self._find_properties)
        pseudos = records.derived_from("PseudoInstExpansion")
        self._stand_ins = grouped_by(pseudos, lambda pseudo: dag(pseudo, "ResultInst").head)

    def of(self, record: LlvmRecord, lookalikes: Iterable[LlvmRecord]) -> list[str]:
        """Return its effects. `lookalikes` are the compiler's own records with the same bytes."""
        effects, pattern = _flow(record), dag(record, "Pattern")
        properties = {each for node in pattern.walk() for each in self._properties(node.head)}
        for flag, (effect, property_) in _INFERRED.items():
            if record.flag(flag) if record.find(flag) else property_ in properties:
                effects.append(effect)
            elif not record.find(flag) and (not pattern.args or UNSTATED in properties):
                effects.append(UNSTATED)
        # Often only the pseudo-instructions that become this one say that it jumps.
        others = (*lookalikes, *self._stand_ins.get(record.name, ()))
        if any(effect not in effects for other in others for effect in _flow(other)):
            effects.append(UNSTATED)
        return sorted(dict.fromkeys(effects), key=lambda effect: effect == UNSTATED)

    def _find_properties(self, name: str) -> frozenset[str]:
        record = self._defs.get(name)
        if record and "Intrinsic" in record.ancestors:
            plain = listed(record, "IntrProperties")
            return frozenset(
                [] if "IntrNoMem" in plain and "IntrHasSideEffects" not in plain else [UNSTATED]
            )
        inner = (
            self._properties(node.head) for node in dag(record, "Fragments").walk() if node.head
        )
        return frozenset(listed(record, "Properties")).union(*inner)
