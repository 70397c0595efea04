"""The enums that TableGen declares, and those that its other backends would supply."""

from collections import Counter
from collections.abc import Collection, Sequence

from tablegen.importer.draft import DraftEnum
from tablegen.importer.records import CannotImport, LlvmRecord, Records

_LONGEST_MEMBER = 1000  # YAML allows a key little more.


def declared_enum(
    name: str, records: Sequence[LlvmRecord], name_field: str, value_field: str, guard: str = ""
) -> DraftEnum:
    """Return the enum that has a member for each of `records`."""
    names = {r.name: r.text(name_field) if name_field else r.name for r in records}
    if not names:
        raise CannotImport("it has no members")
    if not all(0 < len(member) <= _LONGEST_MEMBER for member in names.values()):
        raise CannotImport(f"a member's name is empty, or over {_LONGEST_MEMBER} characters")
    member, count = Counter(names.values()).most_common(1)[0]
    if count > 1:
        raise CannotImport(f"{count} members are called {member!r}")
    if not value_field:
        return DraftEnum(name, _numbered(sorted(names.values())), names, guard)
    members = {names[record.name]: record.number(value_field) for record in records}
    lowest, highest = min(members.values()), max(members.values())
    if lowest < -(1 << 63) or highest >> (63 if lowest < 0 else 64) > 0:
        raise CannotImport("its values do not fit 64 bits")
    return DraftEnum(name, members, names, guard)


def instruction_enum(records: Records) -> DraftEnum:
    """Return an enum of the instructions, in the order in which searchable tables sort them."""
    found = records.derived_from("Instruction")
    names = [each.name for each in sorted(found, key=lambda r: (not r.flag("isPseudo"), r.name))]
    doc = "The instructions, pseudos first. The numbers are not LLVM's."
    return DraftEnum("Opcode", _numbered(names), {name: name for name in names}, doc=doc)


def intrinsic_enum(records: Records) -> DraftEnum:
    """Return an enum of the intrinsics, in the order in which searchable tables sort them."""
    ordered = sorted(records.derived_from("Intrinsic"), key=_intrinsic_order)
    names = {record.name: record.name.removeprefix("int_") for record in ordered}
    doc = "The intrinsics, in LLVM's order. The numbers are not LLVM's."
    return DraftEnum("Intrinsic", _numbered(list(names.values())), names, doc=doc)


def narrow(enum: DraftEnum, records: Records, used: Collection[object]) -> None:
    """Drop the instructions or intrinsics of each target of which no member is `used`.

    The records hold every target's intrinsics and the generic opcodes, which are mostly noise.
    """
    targets = {member: _target(records.defs[name]) for name, member in enum.member_of.items()}
    wanted = {target for member, target in targets.items() if member in used}
    enum.members = _numbered([member for member in enum.members if targets[member] in wanted])


def _target(record: LlvmRecord) -> str | None:
    found = record.find("Namespace" if "Instruction" in record.ancestors else "TargetPrefix")
    return found.value if found else None


def _intrinsic_order(record: LlvmRecord) -> tuple[str, str]:
    derived = "llvm." + record.name.removeprefix("int_").replace("_", ".")
    return record.optional_text("TargetPrefix"), record.optional_text("LLVMName") or derived


def _numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}
