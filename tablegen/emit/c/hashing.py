"""Perfect hashing by hash and displace. `templates/c/search.jinja` computes the same functions.

A key is a run of 64-bit words. The top bits of its hash pick a bucket, and the bucket's pilot
scatters the low bits over the slots. Pilots are chosen so that no two keys share a slot.
"""

import struct
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

FIRST_MULTIPLIER = 0x9E3779B97F4A7C15
PILOT_MULTIPLIER = 0x9E3779B1

_WORD = (1 << 64) - 1
_HALF = (1 << 32) - 1
_SALTS = [pilot * PILOT_MULTIPLIER & _HALF for pilot in range(256)]

Column = Sequence[int] | Sequence[bytes]


@dataclass(frozen=True, slots=True)
class PerfectHash:
    """Where each key lies.

    Attributes:
        shift: How far to shift a hash down to get its bucket.
        slots: The position of the key in each slot. A free slot holds 0: no key but the one at 0
            compares equal to that, so the lookup needs no other test.
    """

    multiplier: int
    shift: int
    pilots: Sequence[int]
    slots: Sequence[int]


def perfect_hash(columns: Sequence[Column]) -> PerfectHash:
    """Place one or more distinct keys, given as columns of words or of text."""
    multiplier = FIRST_MULTIPLIER
    # Whether two keys collide depends on the multiplier, so nearly every attempt succeeds.
    while not (placed := _place(hashes_of(columns, multiplier), multiplier)):
        multiplier = multiplier * FIRST_MULTIPLIER & _WORD
    return placed


def hashes_of(columns: Sequence[Column], multiplier: int) -> list[int]:
    """Return the hash of each key."""
    hashes = [multiplier] * len(columns[0])
    for column in columns:
        if isinstance(column[0], bytes):
            _mix_texts(hashes, cast(Sequence[bytes], column), multiplier)
        else:
            hashes = _mix(hashes, cast(Sequence[int], column), multiplier)
    return hashes


def _mix(hashes: Sequence[int], words: Sequence[int], multiplier: int) -> list[int]:
    # With one multiplication, a word's top bit could cancel the next word under any multiplier.
    return [
        (before ^ (spread := word * multiplier & _WORD) ^ spread >> 32) * multiplier & _WORD
        for before, word in zip(hashes, words, strict=True)
    ]


def _mix_texts(hashes: list[int], texts: Sequence[bytes], multiplier: int) -> None:
    """Mix in each text's size, then its words. The last word overlaps the one before it."""
    by_size = defaultdict(list)
    for position, text in enumerate(texts):
        by_size[len(text)].append(position)
    for size, positions in by_size.items():
        stride = max(size, 8)
        joined = b"".join([texts[position].ljust(8, b"\0") for position in positions])
        mixed = [(hashes[position] ^ size) * multiplier & _WORD for position in positions]
        for start in (*range(0, stride - 8, 8), stride - 8):
            words = struct.iter_unpack(f"<{start}xQ{stride - start - 8}x", joined)
            mixed = _mix(mixed, [word for (word,) in words], multiplier)
        for position, result in zip(positions, mixed, strict=True):
            hashes[position] = result


def _place(hashes: Sequence[int], multiplier: int) -> PerfectHash | None:
    # With one or two keys to a bucket and a fifth of the slots free, a byte is enough for a pilot.
    bucket_bits = max(1, (len(hashes) - 1).bit_length() - 1)
    shift, size = 64 - bucket_bits, len(hashes) * 5 // 4 | 1
    buckets: list[list[int]] = [[] for _ in range(1 << bucket_bits)]
    for hash_ in hashes:
        buckets[hash_ >> shift].append((hash_ ^ hash_ >> 32) & _HALF)

    pilots, taken = [0] * len(buckets), bytearray(size)
    sizes = list(map(len, buckets))
    for number in sorted(range(len(buckets)), key=sizes.__getitem__, reverse=True):
        bucket = buckets[number]
        for pilot, salt in enumerate(_SALTS):
            chosen = []
            for low in bucket:
                slot = (low ^ salt) % size
                if taken[slot] or slot in chosen:
                    break
                chosen.append(slot)
            else:
                pilots[number] = pilot
                break
        else:
            return None
        for slot in chosen:
            taken[slot] = True

    slots = [0] * size
    for position, hash_ in enumerate(hashes):
        slots[((hash_ ^ hash_ >> 32) & _HALF ^ _SALTS[pilots[hash_ >> shift]]) % size] = position
    return PerfectHash(multiplier, shift, pilots, slots)
