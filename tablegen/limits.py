"""The sizes beyond which input is refused. docs/language.md lists them."""

from collections.abc import Collection, Hashable

from tablegen.diagnostics import UnplacedError

FILE_BYTES = 32 << 20
NESTING = 64
NODES = 4_000_000
EXPRESSION_LENGTH = 4096
EXPRESSION_DEPTH = 100
INTEGER_BITS = 1024
LENGTH = 1_000_000
ROWS = 2_000_000
COMBINATIONS = 20_000_000
WORK = 150_000_000
# What each record, and each point that is tried, adds to it.
WORK_OF_A_RECORD = 256
WORK_OF_A_POINT = 32
SIZE = 32_000_000
SAME_HASH = 256
LAYOUT_BYTES = 64
FORMS = 250_000
REVISIONS = 65_536
FEATURES = 512
CONTEXT_BITS = 32
BANKS = 256
REGISTER_FILES = 256
REGISTERS = 65_535
TABLE_BITS = 12
# Those that the placeholders of a suffix read. Each value is a form.
SUFFIX_BITS = 8
# The masks that it may take to say which bytes one row of a table's decoder has.
PATTERNS = 4096
SYNTAX_TEXT = 200
SYNTAX_NODES = 200
# The search for ambiguous lines gives up after these, and leaves the rest to the assembler.
STEPS, STEPS_OF_A_COMPARISON = 2_000_000, 50_000
FORMS_COMPARED = 256
# Characters in a line for `asm` or `disasm --hex`.
LINE = 65_536
# The bytes of a section of a program, and the lines that its macros and loops may make.
PROGRAM_BYTES, EXPANDED_LINES = 256 << 20, 4_000_000
# The lines of one use of a macro, with those of the macros that it uses.
MACRO_LINES = 500_000
# How deep macros, loops and included files may be nested, and symbols defined by later ones.
EXPANSIONS = 100
# What one compressed bundle may expand to, and beyond that all of a file's, in times its size.
BUNDLE_BYTES, EXPANSION = 1 << 30, 1000
BUNDLE_ENTRIES = 65_536
# Sections, symbols and the like in one ELF file or bundle, beyond one for each 4 bytes on disk.
TABLE_ENTRIES = 1_000_000
METADATA_BYTES = 16 << 20
# What a dump's `*` may stand for.
REPEATED_BYTES = 1 << 20

TOO_WIDE = f"an integer of more than {INTEGER_BITS:,} bits"
TOO_LARGE = f"more than {SIZE:,} items to write out"
TOO_LONG_A_CHAIN = "too long a chain of values that each need the next"
LOWEST, HUGE = -(1 << INTEGER_BITS), 1 << INTEGER_BITS


def fitting(number: int) -> int:
    """Return `number`, unless it is too wide to compute with."""
    if LOWEST < number < HUGE:
        return number
    raise UnplacedError(TOO_WIDE)


def check_hashes(keys: Collection[Hashable]) -> None:
    """Refuse keys of which so many share a hash that a map of them would take quadratic time."""
    if len(keys) <= SAME_HASH:
        return
    hashes = list(map(hash, keys))
    last = dict(zip(hashes, keys, strict=True))
    if len(keys) - len(last) < SAME_HASH:
        return
    others: dict[int, set[Hashable]] = {}
    for hashed, key in zip(hashes, keys, strict=True):
        if key is not last[hashed] and key != last[hashed]:
            others.setdefault(hashed, set()).add(key)
            if len(others[hashed]) >= SAME_HASH:
                raise UnplacedError(
                    f"more than {SAME_HASH} keys share a hash, as integers do that differ by a"
                    " multiple of 2 ** 61 - 1"
                )
