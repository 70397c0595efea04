"""Decodes, prints, parses and encodes instructions. Start with a `Machine`."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple, cast

from . import _isa_data as _data
from . import _isa_decoder as _decoder
from . import _isa_editor as _editor
from . import _isa_encoder as _encoder
from . import _isa_parser as _parser
from ._isa_data import MAX_BYTES, Attributes, Fields
from ._isa_misses import Failure, failure_of
from ._isa_names import Feature, Field, Layout, Mnemonic, RegisterFile, Revision
from ._isa_operands import (
    Access,
    Constant,
    Keyword,
    Operand,
    Register,
    modifier_of,
    operand_of,
    registers_with,
)
from ._isa_parser import AssemblyError
from ._isa_pieces import MODIFIER, OPERATION, Piece, operands_of, pieces_of, rows_of

__all__ = [
    "MAX_BYTES",
    "Access",
    "AssemblyError",
    "Attributes",
    "Constant",
    "Effect",
    "Failure",
    "Feature",
    "Fields",
    "Form",
    "Instruction",
    "Keyword",
    "Layout",
    "Machine",
    "Mnemonic",
    "Operand",
    "Operation",
    "Register",
    "RegisterFile",
    "Revision",
    "Unknown",
]

_Bytes = bytes | bytearray | memoryview
_KEPT_BITS = [(1 << 64 * _data.WORDS) - 1 - later for later in _decoder.LATER_BITS]


class Effect(enum.Flag):
    """What an instruction may do beside changing registers.

    With `UNSTATED` its description does not know them all, so it may have any of the others too.
    """

    LOAD = 1
    STORE = 2
    BRANCH = 4
    CALL = 8
    RETURN = 16
    EXIT = 32
    TRAP = 64
    BARRIER = 128
    UNSTATED = 256


# What `falls_through` says, as further effects.
_STOPS, _GOES_ON = 512, 1024


class Unknown(NamedTuple):
    """Bytes that `Machine.walk` stepped over, since no instruction starts with them."""

    address: int
    data: bytes


class Form(NamedTuple):
    """Which instruction some bytes are, and their fields, without their operands."""

    mnemonic: Mnemonic
    layout: Layout
    size: int
    fields: Fields
    attributes: Attributes


class Operation(NamedTuple):
    """One of the things that an instruction does at once, with its operands."""

    mnemonic: Mnemonic
    operands: tuple[Operand, ...]


class Instruction:
    """A decoded instruction. Only a `Machine` makes one.

    Attributes:
        data: Its bytes.
    """

    __slots__ = (
        "_base",
        "_facts",
        "_form",
        "_listing",
        "_operands",
        "_target_at",
        "_word",
        "address",
        "data",
    )

    def __init__(self, machine: Machine, word: int, found: _decoder.Found, address: int) -> None:
        self._form, size, listing = found
        assert listing
        self._base, self._facts, self._listing = machine._base, machine._facts, listing
        self._operands: tuple[Operand, ...] | None = None
        self.address, self.data = address, (word & _decoder.OWN_BITS[size]).to_bytes(size, "little")
        # What follows it in memory must not become a part of it when an edit makes it longer.
        self._word = word & _KEPT_BITS[size]
        self._target_at = _decoder.target_of(listing, word) if listing.target else None

    # These two, and `_target_at`, let `tablegen disasm` decode repeated bytes only once.

    def _stands_alone(self) -> bool:
        """Say whether its bytes are this instruction whatever follows them, if anything does."""
        return not self._listing.looked_at & _decoder.LATER_BITS[len(self.data)]

    def _at(self, address: int) -> Instruction:
        """Return the same instruction at another address."""
        other = object.__new__(Instruction)
        other._form, other._base, other._facts = self._form, self._base, self._facts
        other._word, other._listing, other._operands = self._word, self._listing, self._operands
        other.address, other.data, other._target_at = address, self.data, self._target_at
        return other

    @property
    def target(self) -> int | None:
        """The address that it may branch to, if its bytes say."""
        return self._target_at(self.address) if self._target_at else None

    @property
    def operands(self) -> tuple[Operand, ...]:
        """Those of its text without aliases, in their order. Modifiers are not among them."""
        if self._operands is None:
            where, listed = (self._form, self._base, self._word), enumerate(self._listing.operands)
            found = [operand_of(*each, partial(_operand_piece, *where, at)) for at, each in listed]
            self._operands = tuple(found)
        return self._operands

    @property
    def modifiers(self) -> tuple[Keyword, ...]:
        """Those that its text shows after or between its operands, such as `offset:16`."""
        pieces = _pieces(self._form, self._base, self._word)
        return tuple(
            modifier_of(each) for each in pieces if each.is_there and each.row.sort == MODIFIER
        )

    def operand(self, role: str) -> Operand | None:
        """Return the first operand or modifier that is called `role`, if its text shows one."""
        return next((each for each in (*self.operands, *self.modifiers) if each.role == role), None)

    @property
    def operations(self) -> tuple[Operation, ...]:
        """What it does at once. Most instructions are one operation, and a bundle is several."""
        further = [
            row for row in rows_of(self._form, self._base, self._word) if row.sort == OPERATION
        ]
        mnemonics = [self.mnemonic, *(Mnemonic(row.name) for row in further)]
        return tuple(
            Operation(name, tuple(each for each in self.operands if each._piece.operation == at))
            for at, name in enumerate(mnemonics)
        )

    def replace(self, operand: str | int, text: str | int) -> bytes:
        """Return its bytes with `text` for one operand or modifier, and every other bit kept.

        `operand` is a role, or a position in `operands`. The bytes are more or fewer if a literal
        comes or goes. Raises `ValueError`, which for a mistake in `text` is an `AssemblyError`.
        """
        where = self._form, self._base, self._word
        if isinstance(operand, str):
            named = [each for each in _pieces(*where) if each.role == operand]
            piece = max(named, key=lambda each: each.is_there, default=None)
        else:
            piece = _operand_piece(*where, operand) if 0 <= operand < len(self.operands) else None
        if piece is None:
            raise ValueError(f"it has no operand {operand}")
        return _editor.replace(*where, self.size, piece, str(text))

    def retarget(self, target: int) -> bytes:
        """Return its bytes with another `target`, and every other bit kept. Raises `ValueError`."""
        return _editor.retarget(self._form, self._base, self._word, self.size, self.address, target)

    @property
    def size(self) -> int:
        """Its length in bytes."""
        return len(self.data)

    @property
    def mnemonic(self) -> Mnemonic:
        """Which instruction it is: its name without a suffix, and never an alias."""
        return Mnemonic(_data.forms[self._form].mnemonic)

    @property
    def attributes(self) -> Attributes:
        """What the definitions say of it on the machine's revision."""
        return _attributes(self._facts, _data.forms[self._form].mnemonic)

    @property
    def effects(self) -> Effect:
        """What it may do beside changing registers."""
        return Effect(self._effects() % _STOPS)

    def _effects(self) -> int:
        flow = _decoder.shape_of(self._form, self._base).flow
        return self._listing.effects | _data.forms[self._form].effects | flow << 8

    @property
    def falls_through(self) -> bool:
        """Whether the next instruction may run after it. After a call, it does."""
        flow = self._effects()
        if flow & (_STOPS | _GOES_ON):
            return bool(flow & _GOES_ON)
        return not self.effects & (Effect.RETURN | Effect.EXIT)

    @property
    def next_context(self) -> int:
        """The context that it leaves for the instruction after it."""
        return _data.CONTEXT_BITS and _decoder.context_after(self._form, self._base, self._word)

    @property
    def layout(self) -> Layout:
        """The layout of its bits."""
        return Layout(_decoder.layout_of(self._form, self._base).name)

    @property
    def fields(self) -> Fields:
        """The value of each field that it has, signed and scaled."""
        return _fields(self._form, self._base, self._word, self.size)

    @property
    def reads(self) -> tuple[Register, ...]:
        """The registers that it reads, each once, implicit ones last."""
        return self._registers(Access.READ)

    @property
    def writes(self) -> tuple[Register, ...]:
        """The registers that it writes, each once, implicit ones last."""
        return self._registers(Access.WRITE)

    def _registers(self, access: Access) -> tuple[Register, ...]:
        in_syntax = [operand_of(*each) for each in self._listing.implicit]
        return registers_with(access, (*self.operands, *in_syntax, *_implicit(self._form)))

    def text(self, aliases: bool = True) -> str:
        """Return its text. With `aliases`, that is the shorter spelling that people prefer."""
        found = self._form, len(self.data), self._listing
        printed = _decoder.print_text(self._base, self._word, found[1], bool(aliases), found)
        assert printed
        return printed[0]

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Instruction at {self.address:#x}: {self}>"


# Each operand of an instruction asks, and real code repeats its instructions.
_pieces = lru_cache(1 << 12)(pieces_of)


@cache
def _implicit(form: int) -> tuple[Operand, ...]:
    return tuple(operand_of(*each) for each in _decoder.implicit_of(form))


def _operand_piece(form: int, base: int, word: int, position: int) -> Piece:
    return operands_of(_pieces(form, base, word))[position]


def _attributes(start: int, mnemonic: int) -> Attributes:
    return _data.attribute_rows[start and _data.attributes[start + mnemonic] - 1]


@cache
def _placed(form: int, base: int) -> list[tuple[str, int, int]]:
    return [(Field(row.name).name, row.number, row.end) for row in _decoder.fields_of(form, base)]


def _fields(form: int, base: int, word: int, size: int) -> Fields:
    placed, read = _placed(form, base), _decoder.read_number
    return cast(Fields, {name: read(word, number) for name, number, end in placed if end <= size})


class Machine:
    """A revision, with features added or dropped. It never changes, so threads can share it.

    Adding a feature adds those that it implies, and dropping one drops those that imply it.

    Raises:
        ValueError: It would have features that exclude each other, which the message names.
    """

    def __init__(
        self, revision: Revision, *, add: Iterable[Feature] = (), drop: Iterable[Feature] = ()
    ) -> None:
        self.revision = _member(revision, Revision)
        rows = (_data.revisions[at] for at in range(len(Revision)))
        row = next(row for row in rows if row.number == int(revision))
        self._base, self._features = row.base, _decoder.read_mask(row.features)
        self._facts = row.attributes
        self._change([*((each, True) for each in add), *((each, False) for each in drop)])

    def _change(self, settings: Iterable[tuple[Feature, bool]]) -> None:
        before, asked = self._features, dict[Feature, int]()
        for given, wanted in settings:
            row = _data.features[int(feature := _member(given, Feature))]
            if wanted:
                asked[feature] = _decoder.read_mask(row.adds)
            else:
                self._features &= ~_decoder.read_mask(row.drops)
                bit = 1 << _decoder.FEATURES_AT + feature
                asked = {each: adds for each, adds in asked.items() if not adds & bit}
            # What was asked for by name stays, though it is a part of what is dropped.
            for adds in asked.values():
                self._features |= adds
        if asked:
            self._check_exclusions(before, asked)

    def _check_exclusions(self, before: int, asked: dict[Feature, int]) -> None:
        at = 0
        while (row := _data.exclusions[at]).message:
            mask, at = _decoder.read_mask(row.features), at + 1
            if row.base == self._base and mask & ~before and not mask & ~self._features:
                unnamed = (f for f in asked if not mask >> _decoder.FEATURES_AT + f & 1)
                causes = ", ".join(f"+{f.name}" for f in unnamed if asked[f] & mask & ~before)
                raise ValueError(_decoder.text_at(row.message) + (causes and f" (from {causes})"))

    def changed(self, feature: Feature, wanted: bool) -> Machine:
        """Return a machine like this one, with a feature added or dropped."""
        return self.with_features([(feature, wanted)])

    def with_features(self, settings: Iterable[tuple[Feature, bool]]) -> Machine:
        """Return the same with several changes, in order. Only the result must be possible."""
        other = Machine(self.revision)
        other._features = self._features
        other._change(settings)
        return other

    @property
    def features(self) -> frozenset[Feature]:
        """Those that it has."""
        return frozenset(f for f in Feature if self._features >> _decoder.FEATURES_AT + f & 1)

    @property
    def only(self) -> str | None:
        """If only some of the revision's instructions are modelled, which."""
        return _decoder.text_at(_data.bases[self._base].only) or None

    def has(self, mnemonic: Mnemonic) -> bool:
        """Say whether the machine has an instruction."""
        return bool(self.layouts(mnemonic))

    def layouts(self, mnemonic: Mnemonic) -> tuple[Layout, ...]:
        """Return the layouts in which the machine has an instruction, the shortest first."""
        layouts = (_decoder.layout_of(form, self._base) for form in self._forms(mnemonic))
        return tuple(dict.fromkeys(Layout(layout.name) for layout in layouts))

    def attributes(self, mnemonic: Mnemonic) -> Attributes | None:
        """Return those of an instruction on this revision, or None if its base does not have it."""
        number = int(_member(mnemonic, Mnemonic))
        found = _data.attributes[self._facts + number] if self._facts else self._on_base(mnemonic)
        return _attributes(self._facts, number) if found else None

    def _on_base(self, mnemonic: Mnemonic) -> list[int]:
        listed = _decoder.forms_at(_data.mnemonics[int(_member(mnemonic, Mnemonic))])
        return [form for form in listed if _decoder.shape_of(form, self._base).size]

    def _forms(self, mnemonic: Mnemonic) -> list[int]:
        on_base = self._on_base(mnemonic)
        return [form for form in on_base if _decoder.is_usable(form, self._base, self._features)]

    def _load(self, data: _Bytes, offset: int) -> tuple[int, int]:
        if offset < 0:
            raise ValueError(f"the offset {offset} is negative")
        window = data[offset : offset + MAX_BYTES]
        return int.from_bytes(window, "little") | self._features, len(window)

    def length(self, data: _Bytes, offset: int = 0) -> int | None:
        """Return the length of the instruction at `offset`, without checking its operands.

        Bytes that are no instruction give None, or the length of an instruction like them.
        """
        return _decoder.length(self._base, *self._load(data, offset)) or None

    def classify(self, data: _Bytes, offset: int = 0) -> Form | None:
        """Return which instruction `decode` would find at `offset`, and its fields."""
        word, room = self._load(data, offset)
        if not (found := _decoder.find(self._base, word, room)):
            return None
        form, size, _ = found
        mnemonic, layout = _data.forms[form].mnemonic, _decoder.layout_of(form, self._base).name
        fields = _fields(form, self._base, word, size)
        attributes = _attributes(self._facts, mnemonic)
        return Form(Mnemonic(mnemonic), Layout(layout), size, fields, attributes)

    def decode(
        self, data: _Bytes, offset: int = 0, address: int = 0, context: int = 0
    ) -> Instruction | None:
        """Return the instruction at `offset`, or None if the bytes are none; see `diagnose`.

        `address` is that of the instruction itself, and `context` what the one before it left.
        """
        word, room = self._load(data, offset)
        if context:
            if context >> _data.CONTEXT_BITS:
                raise ValueError(f"no instruction leaves the context {context}")
            word |= context << _decoder.CONTEXT_AT
        found = _decoder.find(self._base, word, room, lists=True)
        return found and Instruction(self, word, found, address)

    def diagnose(self, data: _Bytes, offset: int = 0) -> Failure | None:
        """Say why the bytes at `offset` are no instruction. Return None if they are one."""
        word, room = self._load(data, offset)
        is_known = _decoder.find(self._base, word, room)
        return None if is_known else failure_of(self._base, word, max(0, len(data) - offset))

    def walk(
        self, data: _Bytes, address: int = 0, context: int = 0
    ) -> Iterator[Instruction | Unknown]:
        """Yield each instruction of `data`, which starts at `address`, and what lies between.

        Each is decoded in the context that those before it have left.
        """
        offset = 0
        while offset < len(data):
            if found := self.decode(data, offset, address + offset, context):
                yield found
                size = len(found.data)
                context = found.next_context
            else:
                size = self._unknown_length(data, offset)
                yield Unknown(address + offset, bytes(data[offset : offset + size]))
            offset += size

    def _unknown_length(self, data: _Bytes, offset: int) -> int:
        return _decoder.unknown_length(self._base, self._load(data, offset)[0])

    def disassemble(
        self, data: _Bytes, offset: int = 0, aliases: bool = True
    ) -> tuple[str, int] | None:
        """Return the text and the length of the instruction at `offset`, or None.

        This is quicker than `decode`, where only the text is wanted.
        """
        word, room = self._load(data, offset)
        return _decoder.print_text(self._base, word, room, bool(aliases))

    def assemble(self, text: str, min_size: int = 0) -> bytes:
        """Return the bytes of one line, which are none if it is blank or only a comment.

        An encoding of fewer bytes than `min_size` is passed over. Raises `AssemblyError`.
        """
        return _parser.assemble(self._base, self._features, text, min_size)

    def encode(
        self,
        mnemonic: Mnemonic,
        fields: Fields,
        layout: Layout | None = None,
        *,
        strict: bool = False,
    ) -> bytes:
        """Return the shortest encoding of an instruction that has these values in its fields.

        Any other field is 0, or what the instruction fixes it at. With `strict`, the field of
        each operand and modifier in its text must be given. Raises `ValueError` if the machine has
        no such encoding.
        """
        values = {
            Field[name]: cast(int, value) for name, value in fields.items() if name in _FIELDS
        }
        if len(values) < len(fields):
            raise ValueError(f"there is no field {min(fields.keys() - _FIELDS)!r}")
        forms = self._forms(mnemonic)
        if layout is not None:
            wanted = int(_member(layout, Layout))
            forms = [form for form in forms if _decoder.layout_of(form, self._base).name == wanted]
        try:
            return _encoder.encode(forms, self._base, self._features, values, strict)
        except ValueError as refusal:
            raise ValueError(f"cannot encode {mnemonic}: {refusal}") from None

    def __repr__(self) -> str:
        return f"<Machine {self.revision}>"


_FIELDS = Fields.__optional_keys__


def _member(value: _decoder.Member, kind: type[_decoder.Member]) -> _decoder.Member:
    if type(value) is not kind:
        raise TypeError(f"expected a member of {kind.__name__}, not {value!r}")
    return value
