"""Perfect hashing by hash and displace. `templates/c/search.jinja` computes the same functions.

A key is hashed as a run of 64-bit words. The top bits of its hash pick a bucket, and the bucket's
pilot scatters the middle bits over the slots. Pilots are chosen so that no two keys share a slot.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple, cast

FIRST_MULTIPLIER = 0x9E3779B97F4A7C15
PILOT_MULTIPLIER = 0x9E3779B1
# Thirty bits are one digit of a Python integer, which makes the search for pilots quicker.
MIDDLE_SHIFT, MIDDLE_MASK = 12, (1 << 30) - 1

_ATTEMPTS = 100
_WORD = (1 << 64) - 1
_SALTS = [pilot * PILOT_MULTIPLIER & MIDDLE_MASK for pilot in range(256)]

Column = Sequence[int] | Sequence[bytes]


class PerfectHash(NamedTuple):
    """Where each key lies.

    Attributes:
        windows: For each column of text, how far before its end each word that is hashed starts.
        shift: How far to shift a hash down to get its bucket.
        slots: The position of the key in each slot. A free slot holds 0: no key but the one at 0
            compares equal to that, so the lookup needs no other test.
    """

    multiplier: int
    windows: Sequence[Sequence[int]]
    shift: int
    pilots: Sequence[int]
    slots: Sequence[int]


def perfect_hash(columns: Sequence[Column]) -> PerfectHash:
    """Place one or more distinct keys, given as columns of words or of text."""
    multiplier = FIRST_MULTIPLIER
    for _ in range(_ATTEMPTS):
        every = _Hashes(len(columns[0]), multiplier)
        hashes, windows = every.repeated(multiplier), []
        for column in columns:
            if isinstance(column[0], bytes):
                hashes, used = every.mix_texts(hashes, cast(Sequence[bytes], column))
                windows.append(used)
            else:
                hashes = every.mix(hashes, every.lanes(cast(Sequence[int], column)))
        if placed := _place(every.words(hashes)):
            return PerfectHash(multiplier, windows, *placed)
        # Whether two keys collide depends on the multiplier, so nearly every attempt succeeds.
        multiplier = multiplier * FIRST_MULTIPLIER & _WORD
    raise ValueError("the keys of a perfect hash are not distinct")


class _Hashes:
    """The hashes of all keys at once, as the 128-bit lanes of one integer.

    A lane has room for the product of two words, so one multiplication does the work of a loop.
    """

    def __init__(self, count: int, multiplier: int) -> None:
        self._count, self._multiplier = count, multiplier
        self._low = self.repeated(_WORD)

    def repeated(self, word: int) -> int:
        return int.from_bytes(word.to_bytes(16, "little") * self._count, "little")

    def lanes(self, words: Sequence[int]) -> int:
        return self._spaced(struct.pack(f"<{self._count}Q", *words))

    def _spaced(self, packed: bytes) -> int:
        spaced = bytearray(2 * len(packed))
        memoryview(spaced).cast("Q")[::2] = memoryview(packed).cast("Q")
        return int.from_bytes(spaced, "little")

    def words(self, lanes: int) -> Sequence[int]:
        spaced = memoryview(lanes.to_bytes(16 * self._count, "little")).cast("Q")
        return struct.unpack(f"<{self._count}Q", spaced[::2].tobytes())

    def _scramble(self, lanes: int) -> int:
        return (lanes & self._low) * self._multiplier & self._low

    def mix(self, hashes: int, words: int) -> int:
        # With one multiplication, a word's top bit could cancel the next word under any multiplier.
        spread = self._scramble(words)
        return self._scramble(hashes ^ spread ^ spread >> 32)

    def mix_texts(self, hashes: int, texts: Sequence[bytes]) -> tuple[int, list[int]]:
        """Mix in each text's size and then, from its end, only the words that tell keys apart."""
        sizes = list(map(len, texts))
        hashes = self._scramble(hashes ^ self.lanes(sizes))
        padded = [text.ljust(8, b"\0") for text in texts] if min(sizes) < 8 else texts
        distinct, windows = len(set(self.words(hashes))), []
        for back in range(8, max(sizes) + 8, 8):
            if distinct == len(texts):
                break
            window = b"".join([text[-back:][:8] for text in padded])
            mixed = self.mix(hashes, self._spaced(window))
            if (finer := len(set(self.words(mixed)))) > distinct:
                hashes, distinct = mixed, finer
                windows.append(back)
        return hashes, windows


def _place(hashes: Sequence[int]) -> tuple[int, list[int], list[int]] | None:
    """Return the shift, the pilots and the slots, unless some bucket fits nowhere."""
    # With one or two keys to a bucket and a third of the slots free, a byte is enough for a pilot.
    bucket_bits = max(1, (len(hashes) - 1).bit_length() - 1)
    shift, size = 64 - bucket_bits, len(hashes) * 3 // 2 | 1
    middles = [hash_ >> MIDDLE_SHIFT & MIDDLE_MASK for hash_ in hashes]
    buckets: list[tuple[int, ...]] = [()] * (1 << bucket_bits)
    for position, hash_ in enumerate(hashes):
        buckets[hash_ >> shift] += (position,)

    pilots, slots, taken = [0] * len(buckets), [0] * size, bytearray(size)
    lengths = list(map(len, buckets))
    for number in sorted(range(len(buckets)), key=lengths.__getitem__, reverse=True):
        bucket = buckets[number]
        for salt in _SALTS:
            for position in bucket:
                slot = (middles[position] ^ salt) % size
                if taken[slot]:
                    break
                taken[slot], slots[slot] = True, position
            else:
                break
            for placed in bucket:
                if placed == position:
                    break
                slot = (middles[placed] ^ salt) % size
                taken[slot], slots[slot] = False, 0
            pilots[number] += 1
        else:
            return None
    return shift, pilots, slots
