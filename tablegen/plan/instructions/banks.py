"""Register banks: which part of a syntax lies in which, and what its registers are called there."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.registers import RegisterFile
from tablegen.plan.instructions.arrays import Array, Shared
from tablegen.plan.instructions.printing import BANK_AT, Printing

# The bits of each field that has a bank, and the tree that gives the bank.
_Fields = tuple[tuple[int, s.Syntax], ...]
_REMARK = len(" /**/")


class Banks:
    """Marks syntaxes for `Printing`, which gives each step the program of its bank."""

    def __init__(
        self, printing: Printing, files: Mapping[str, RegisterFile], shared: Shared
    ) -> None:
        self._printing, self._files, self._shared = printing, files, shared
        self._marked, self._registers = cache(self._mark), cache(self._find_registers)
        # Thousands of nodes have the same hundreds of registers under them.
        self._union = cache(lambda sets: frozenset[s.Register]().union(*sets))
        self._highest: defaultdict[s.Register, int] = defaultdict(int)
        # Once the arrays are made: the registers in further banks, and the most text that one adds.
        self.moved, self.longest_remark = set[s.Register](), 0

    def marked(self, form: Form, tree: s.Syntax) -> s.Syntax:
        """Return a syntax of a form, with an `Operand` around each part that is in a bank."""
        fields = tuple((s.mask_of(form.fields[name].bits), bank) for name, bank in form.banks)
        return self._marked(tree, fields) if fields else tree

    def _mark(self, node: s.Syntax, fields: _Fields) -> s.Syntax:
        read, registers = tuple(f for f in fields if f[0] & node.mask), self._registers(node)
        if not read or not registers:
            # Other bits that pick a register are a field without a bank, whatever lies around them.
            picks = len({register.first for register in registers}) > 1
            return self._in_bank(node, s.ILLEGAL) if picks else node
        if type(node) is s.Choice and not node.mask & ~read[0][0]:
            return self._in_bank(node, read[0][1])
        match node:
            case s.Series():
                return replace(node, items=tuple(self._marked(n, read) for n in node.items))
            case s.Spellings():
                return self._marked(node.printed, read)
            case s.Operand():
                return replace(node, item=self._marked(node.item, read))
        assert isinstance(node, s.Choice)
        marked = replace(node, options=tuple(self._marked(n, read) for n in node.options))
        bank = _owner(node, read)
        return self._in_bank(marked, bank) if bank else marked

    def _in_bank(self, node: s.Syntax, bank: s.Syntax) -> s.Syntax:
        highest = max(s.numbers_in(bank), default=0)
        for register in self._registers(node):
            self._highest[register] = max(self._highest[register], highest)
        return s.Operand(node.mask, node, self._printing.program(bank) << BANK_AT, False, "")

    def _find_registers(self, node: s.Syntax) -> frozenset[s.Register]:
        if type(node) is s.Word and isinstance(node.meaning, s.Register):
            return frozenset([node.meaning] if self._files[node.meaning.file].bank else [])
        return self._union(frozenset(map(self._registers, s.shown_under(node))))

    def arrays(self) -> list[Array]:
        """Return the arrays of all that was marked. No meaning may be added after this."""
        moved = self._shared.array(
            "moved", "A register's names in the banks from 1 on, or 0 where its file ends."
        )
        starts = {
            self._printing.meaning(register): moved.add_run(
                (self._name(register, bank),) for bank in range(1, highest + 1)
            )
            for register, highest in sorted(self._highest.items())
        }
        in_banks = Array("in_banks", "For each meaning, where it is in `moved`.")
        if starts:
            meanings = range(1, len(self._printing.meanings.rows))
            in_banks.rows += [(starts.get(meaning, 0),) for meaning in meanings]
        sizes = Array(
            "bank_sizes", "For each file, the registers of a bank. Then 0.", numbered=True
        )
        sizes.rows += zip([*(file.bank for file in self._files.values()), 0])
        return [in_banks, moved, sizes]

    def _name(self, register: s.Register, bank: int) -> int:
        file = self._files[register.file]
        first = register.first + bank * file.bank
        found = file.register(first, register.size, file.suffix_of(register))
        if found is None:
            return 0
        self.moved.add(found)
        self.longest_remark = max(self.longest_remark, len(found.name) + _REMARK)
        return self._shared.texts.add(found.name)


def _owner(choice: s.Choice, fields: _Fields) -> s.Syntax | None:
    """Return the bank of the field of which a choice reads the most bits, if it reads any."""
    own = s.mask_of(choice.bits)
    mask, bank = max(fields, key=lambda field: (field[0] & own).bit_count())
    return bank if mask & own else None
