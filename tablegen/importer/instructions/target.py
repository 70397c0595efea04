"""A target as its records give it, before llvm-mc is asked anything."""

from collections.abc import Container, Mapping

from tablegen.importer.instructions.asking import WordOrder
from tablegen.importer.instructions.dags import listed
from tablegen.importer.instructions.encodings import EncodingReader, LlvmInstruction, alias_patterns
from tablegen.importer.instructions.overlaps import overlapping, rank, shared
from tablegen.importer.instructions.processors import LlvmProcessors
from tablegen.importer.instructions.study import Study
from tablegen.importer.records import LlvmRecord, Records

# With fewer instructions, the records may be a sample that matches llvm-mc by chance.
_FEWEST_OF_A_TARGET = 50
_SAMPLE = 300
_MOST_CROSSED = 12


def names_of(register: LlvmRecord) -> list[str]:
    """Return a register's `AsmName` and its other names, in lower case."""
    names = [register.optional_text("AsmName"), *listed(register, "AltNames")]
    return [name.lower().lstrip("%$") for name in names]


class LlvmTarget:
    """The instructions that a disassembler can meet, with the features and the processors.

    Attributes:
        order: How words lie in memory. The records do not say, so this starts as a guess.
        comment: What starts a comment, if that is known.
        pairs: Each two instructions that match the same bytes.
        notes: What the user should know of what was left out.
    """

    def __init__(self, records: Records) -> None:
        self.records, self.machines = records, LlvmProcessors(records)
        self.encoded = list(EncodingReader(records).instructions())
        self.studies = [
            Study(each, self.machines.needs(each.record), each.should_be)
            for each in self.encoded
            if each.decoded
        ]
        self.by_name = {study.name: study for study in self.studies}
        registers = records.derived_from("Register")
        self.register_names = frozenset(name for each in registers for name in names_of(each))
        self.order, self.comment = self._likely_order(), ""
        self.pairs: list[tuple[Study, Study]] = []
        self.lookalikes: dict[Study, list[LlvmRecord]] = {}
        self.notes: list[str] = []

    def _likely_order(self) -> WordOrder:
        """The bits that tell an instruction's length come first, so fewer collide in that order."""
        patterns = [study.instruction.pattern for study in self.studies]
        if len({pattern.size for pattern in patterns}) < 2:
            return WordOrder(False)
        patterns = patterns[:: len(patterns) // _SAMPLE + 1]
        return min(map(WordOrder, (False, True)), key=lambda each: len(overlapping(each, patterns)))

    def find_overlaps(self) -> None:
        """Find the `pairs`, and the words of each instruction that other records single out."""
        instructions = {name: study.instruction for name, study in self.by_name.items()}
        for name, patterns in alias_patterns(self.records, instructions).items():
            self.by_name[name].hints += dict.fromkeys(patterns)
        for places in overlapping(self.order, [each.pattern for each in self.encoded]):
            both = [self.encoded[place] for place in places]
            for one, other in (both, both[::-1]):
                if study := self.by_name.get(one.record.name):
                    self._note_overlap(study, other)
            if all(each.decoded for each in both):
                first, second = (self.by_name[each.record.name] for each in both)
                self.pairs.append((first, second))

    def _note_overlap(self, study: Study, other: LlvmInstruction) -> None:
        own = study.instruction.pattern
        if (hint := shared(self.order, own, other.pattern)) != own:
            inside = shared(self.order, other.pattern, own) == other.pattern
            if is_narrower := inside and other.pattern.size >= own.size:
                study.narrower.add(other.record.name)
            # In a target with modes, each instruction crosses hundreds that it never meets.
            if hint not in study.hints and (is_narrower or len(study.hints) < _MOST_CROSSED):
                study.hints.append(hint)
        if not other.decoded:
            self.lookalikes.setdefault(study, []).append(other.record)

    def rank(self, wins: Container[tuple[Study, Study]]) -> None:
        rank(self.order, self.pairs, wins)

    def is_numbered_as(self, opcodes: Mapping[str, int]) -> bool:
        """Say whether an llvm-mc with these numbers has no instruction more or less than we do.

        TableGen numbers instructions in the order of their names. Records that hold only some
        instructions of a target pass.
        """
        every = self.records.derived_from("Instruction")
        places = {
            n: at for at, n in enumerate(sorted(r.name for r in every if not r.flag("isPseudo")))
        }
        span = max(opcodes.values()) - min(opcodes.values())
        if len(self.studies) < _FEWEST_OF_A_TARGET or span > 2 * len(places):
            return True
        return (
            len({number - places[name] for name, number in opcodes.items() if name in places}) == 1
        )
