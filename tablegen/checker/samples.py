"""Makes the words on which a form is compared."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from random import Random
from typing import NamedTuple

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.texts import FEATURES, printed
from tablegen.site.instructions.examples import Examples

_RANDOM_VALUES = 2
_RANDOM_WORDS = 4
# A field of so many bits gets every value, once for each syntax. That finds one misspelt register.
_NARROW = 5


class Sample(NamedTuple):
    """Bytes of the set's longest length. Without a `form`, they are random.

    Attributes:
        word: The same as a number, with the bits of the machine's features.
        field: The one field in which it differs from the form's example, if it is just one.
    """

    code: bytes
    form: Form | None = None
    word: int = 0
    field: str = ""

    def own_line(self) -> str | None:
        """Return the text in the form's spelling, which the printer may never choose."""
        if self.form is None or s.refuses(self.form.syntax, -1, self.word):
            return None
        return self.form.mnemonic + printed(self.form.syntax, self.word).text


class Sampler:
    """Makes samples for a machine.

    Attributes:
        forms: The forms and aliases that the machine has.
    """

    def __init__(
        self, described: InstructionSet, base: str, features: Iterable[str], size: int, seed: int
    ) -> None:
        self._features, self._size, self._seed = described.feature_mask({*features}), size, seed
        self._examples, self._random = Examples(described.registers), Random(seed)
        self._swept: set[tuple[s.Syntax, s.Bits]] = set()
        self.forms = [
            form
            for form in described.forms()
            if form.base == base
            and not (form.bits ^ self._features) & form.mask & FEATURES
            and not s.refuses(form.syntax, FEATURES, self._features)
        ]

    def random(self, count: int) -> Iterator[Sample]:
        """Yield uniform words. They depend on the seed alone, so an edit does not change them."""
        random = Random(self._seed)
        return (Sample(random.randbytes(self._size)) for _ in range(count))

    def of(self, form: Form) -> Iterator[Sample]:
        """Yield a legal example of a form, and then variations of it, which may be illegal."""
        whole = form
        if form.slot:
            holders = (f for f in self.forms if not (f.slot or f.of) and f.agrees_with(form))
            whole = next(holders, form)
        mask, bits = form.mask | whole.mask | FEATURES, form.bits | whole.bits | self._features
        example = next(self._examples.of(whole.syntax, mask, bits), bits) | whole.preset
        free = {
            name: places
            for name, field in whole.fields.items()
            if (places := tuple(bit for bit in field.bits if not mask >> bit & 1))
        }
        words = {example: ""}
        for name, places in free.items():
            for value in self._values(whole, places):
                words.setdefault(_with(example, places, value), name)
        for word in self._mixed(example, free, mask):
            words.setdefault(word, "")
        for word, name in words.items():
            code = (word % (1 << 8 * self._size)).to_bytes(self._size, "little")
            yield Sample(code, whole, word, name)

    def _values(self, form: Form, places: s.Bits) -> Iterable[int]:
        top = 1 << len(places)
        if len(places) <= _NARROW and (form.syntax, places) not in self._swept:
            self._swept.add((form.syntax, places))
            return range(top)
        drawn = (self._random.randrange(top) for _ in range(_RANDOM_VALUES))
        return [0, 1, top // 2 - 1, top // 2, top - 1, *drawn]

    def _mixed(self, example: int, free: Mapping[str, s.Bits], mask: int) -> Iterator[int]:
        """Yield words with equal fields, which aliases look for, and with all free bits random."""
        wide = [places for places in free.values() if len(places) > 1]
        pairs = (pair for pair in combinations(wide, 2) if len(pair[0]) == len(pair[1]))
        for equal in (*pairs, wide):
            word, value = example, self._random.getrandbits(min(map(len, equal), default=0))
            for places in equal:
                word = _with(word, places, value)
            yield word
        for _ in range(_RANDOM_WORDS):
            yield example & mask | self._random.getrandbits(8 * self._size) & ~mask


def _with(word: int, places: s.Bits, value: int) -> int:
    return word & ~s.mask_of(places) | s.deposit(value, places)
