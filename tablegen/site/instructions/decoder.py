"""The part of an instruction set's plan that templates/html/decoder.js runs."""

from tablegen.model.instructions.sets import InstructionSet
from tablegen.plan.instructions import instruction_plan
from tablegen.plan.instructions.printing import StepOp
from tablegen.site.sheets import Data

# The arrays that printing reads, and their columns.
_READ = {
    "revisions": "base features",
    "features": "adds drops",
    "exclusions": "base features message",
    "bases": "bare_tree alias_tree unknown",
    "trees": "at low width",
    "leaves": "",
    "forms": "bits mask shapes text",
    "by_base": "",
    "shapes": "size sets",
    "masks": "",
    "programs": "",
    "steps": "op text extent at low mask width low2 mask2",
    "tables": "",
    "pages": "",
    "ranges": "last entry",
    "entries": "text size program",
    "numbers": "field width is_signed shift times plus has_sign value_bits style wrap lead "
    "align_bits",
    "styles": "has_plus has_prefix pad radix is_upper",
    "pieces": "low width",
}
# What it also reads in a set whose instructions leave a context for the next.
_READ_IN_CONTEXT = {
    "sets": "low width program",
    "steps": f"{_READ['steps']} bank",
    "entries": f"{_READ['entries']} meaning",
    "in_banks": "",
    "moved": "",
}
# JavaScript rounds a number beyond this, so it gets the digits.
_EXACT = 1 << 53


def decoder_of(described: InstructionSet) -> Data:
    """Return each array as a list or, if it has columns, as a list for each."""
    plan = instruction_plan(described)
    arrays: Data = {}
    read = _READ | _READ_IN_CONTEXT if described.context else _READ
    for array in (array for array in plan.arrays if array.name in read):
        lists = [
            [n if abs(n) < _EXACT else str(n) for n in c] for c in zip(*array.rows, strict=True)
        ]
        columns = {name: lists[array.columns.index(name)] for name in read[array.name].split()}
        arrays[array.name] = columns or lists[0]
    return {
        "arrays": arrays,
        "text": "".join(f"{part}\0" for part in plan.texts.parts),
        "sizes": plan.sizes,
        "ops": {op.name: op.value for op in StepOp},
        "revisions": list(described.revisions),
        "features": list(described.features),
        "bigEndian": described.big_endian,
        "highParcelFirst": described.high_parcel_first,
    }
