"""Perfect hashing by hash and displace: each of a known set of keys gets a slot of its own.

A key's parts are 64-bit words and texts. All arithmetic is modulo 2^64. A lookup computes:

    def spread(word):
        return word * multiplier ^ word * multiplier >> 32

    hash = multiplier
    for word in words:
        hash = (hash ^ spread(word)) * multiplier
    for text, backs in zip(texts, windows):
        hash = (hash ^ len(text)) * multiplier
        for back in backs:
            hash = (hash ^ spread(int.from_bytes(text[-back:][:8], "little"))) * multiplier
    salt = pilots[hash >> shift] * PILOT_MULTIPLIER
    slot = ((hash >> MIDDLE_SHIFT ^ salt) & MIDDLE_MASK) % len(slots)

So the top bits of a hash pick a bucket, and the bucket's pilot scatters its keys over the slots.
Pilots are chosen so that no two keys meet.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

FIRST_MULTIPLIER = 0x9E3779B97F4A7C15
PILOT_MULTIPLIER = 0x9E3779B1
MIDDLE_SHIFT, MIDDLE_MASK = 12, (1 << 30) - 1

_ATTEMPTS = 100
_WORD = (1 << 64) - 1
_SALTS = [pilot * PILOT_MULTIPLIER & MIDDLE_MASK for pilot in range(256)]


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


def perfect_hash(columns: Sequence[Sequence[int] | Sequence[bytes]]) -> PerfectHash:
    """Place one or more distinct keys, given as columns of words or of text."""
    multiplier = FIRST_MULTIPLIER
    for _ in range(_ATTEMPTS):
        hashes, windows = [multiplier] * len(columns[0]), []
        for column in columns:
            if isinstance(column[0], bytes):
                hashes, backs = _mix_texts(hashes, cast(Sequence[bytes], column), multiplier)
                windows.append(backs)
            else:
                spreads = [_spread(word, multiplier) for word in cast(Sequence[int], column)]
                hashes = _mix(hashes, spreads, multiplier)
        if placed := _place(hashes):
            return PerfectHash(multiplier, windows, *placed)
        # Whether two keys collide depends on the multiplier, so nearly every attempt succeeds.
        multiplier = multiplier * FIRST_MULTIPLIER & _WORD
    raise ValueError("the keys of a perfect hash are not distinct")


def _spread(word: int, multiplier: int) -> int:
    # With one multiplication, a word's top bit could cancel the next word under any multiplier.
    product = word * multiplier & _WORD
    return product ^ product >> 32


def _mix(hashes: Iterable[int], words: Iterable[int], multiplier: int) -> list[int]:
    return [(hash_ ^ word) * multiplier & _WORD for hash_, word in zip(hashes, words, strict=True)]


def _mix_texts(
    hashes: Sequence[int], texts: Sequence[bytes], multiplier: int
) -> tuple[list[int], list[int]]:
    """Mix in each text's size and then, from its end, only the windows that tell keys apart."""
    kept = _mix(hashes, map(len, texts), multiplier)
    distinct, backs = len(set(kept)), []
    for back in range(8, max(map(len, texts)) + 8, 8):
        if distinct == len(texts):
            break
        windows = [text[-back:][:8] for text in texts]
        spreads = {w: _spread(int.from_bytes(w, "little"), multiplier) for w in set(windows)}
        mixed = _mix(kept, map(spreads.__getitem__, windows), multiplier)
        if (finer := len(set(mixed))) > distinct:
            kept, distinct = mixed, finer
            backs.append(back)
    return kept, backs


def _place(hashes: Sequence[int]) -> tuple[int, list[int], list[int]] | None:
    """Return the shift, the pilots and the slots, unless some bucket fits nowhere."""
    # With one or two keys to a bucket and a third of the slots free, a byte is enough for a pilot.
    bucket_bits = max(1, (len(hashes) - 1).bit_length() - 1)
    shift, size = 64 - bucket_bits, len(hashes) * 3 // 2 | 1
    middles = [hash_ >> MIDDLE_SHIFT & MIDDLE_MASK for hash_ in hashes]
    buckets: list[list[int]] = [[] for _ in range(1 << bucket_bits)]
    for key, hash_ in enumerate(hashes):
        buckets[hash_ >> shift].append(key)

    pilots, slots, taken = [0] * len(buckets), [0] * size, bytearray(size)
    # The fullest buckets go first, while most slots are free.
    for bucket in sorted(filter(None, buckets), key=len, reverse=True):
        for pilot, salt in enumerate(_SALTS):
            for key in bucket:
                slot = (middles[key] ^ salt) % size
                if taken[slot]:
                    break
                taken[slot], slots[slot] = True, key
            else:
                pilots[hashes[key] >> shift] = pilot
                break
            # This pilot fails, so give back the slots that it took.
            for earlier in bucket:
                if earlier == key:
                    break
                slot = (middles[earlier] ^ salt) % size
                taken[slot], slots[slot] = False, 0
        else:
            return None
    return shift, pilots, slots
