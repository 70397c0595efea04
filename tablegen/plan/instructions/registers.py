"""The registers that are parts of others."""

from collections.abc import Iterable, Mapping

from tablegen.model.instructions.registers import RegisterFile, part_of
from tablegen.model.instructions.syntax import READ, WRITE, Register
from tablegen.plan.instructions.arrays import Array, Shared


def parts_array(
    registers: Iterable[Register], files: Mapping[str, RegisterFile], shared: Shared
) -> Array:
    """Return where each of some registers lies, if it is a part."""
    parts = shared.array(
        "parts",
        "Parts of registers, sorted by `name` and `file`. A write has `access` to the whole.",
        "name file whole_name whole_file whole_first low width access",
    )
    numbers, text, rows = {name: at for at, name in enumerate(files)}, shared.texts.add, []
    for register in sorted(registers):
        if part := part_of(register, files):
            whole = text(part.whole.name), numbers[part.whole.file], part.whole.first
            own = text(register.name), numbers[register.file]
            rows.append((*own, *whole, *part.bits, WRITE if part.clears else READ))
    parts.add_run(sorted(set(rows)))
    return parts
