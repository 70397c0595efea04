"""Offload bundles, which hold a code object for each target, by Clang's manual of the bundler."""

import re
import zlib
from typing import NamedTuple

from tablegen import limits
from tablegen.binary.damage import DamageError, name_of, part, unpack
from tablegen.diagnostics import error

PLAIN, COMPRESSED = b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB"
# What Clang's newer driver wraps one image in.
IMAGE = b"\x10\xff\x10\xad"
_START = re.compile(rb"[^\0]")
_SIZES = {2: "<2I8s", 3: "<2Q8s"}
_ZLIB, _ZSTD = 0, 1
_CHUNK = 32 << 20


class BundleEntry(NamedTuple):
    """One target's part of a bundle. `target` is what the bundle calls it."""

    target: str
    data: memoryview


class InflationBudget:
    """What the bundles of one file may still expand to: each, and all together."""

    def __init__(self, name: str, size: int) -> None:
        self._name, self._left = name, limits.BUNDLE_BYTES + limits.EXPANSION * size

    def spend(self, size: int) -> None:
        if size > limits.BUNDLE_BYTES:
            most = f"at most {limits.BUNDLE_BYTES:,} are read"
            raise error(f"'{self._name}' has a bundle that expands to {size:,} bytes, and {most}")
        self._left -= size
        if self._left < 0:
            raise error(f"'{self._name}' expands to over {limits.EXPANSION:,} times its size")


def is_bundle(data: memoryview) -> bool:
    return data[: len(PLAIN)] == PLAIN or data[:4] in (COMPRESSED, IMAGE)


def read_bundle(
    data: memoryview, at: int, expansion: InflationBudget
) -> tuple[list[BundleEntry], int]:
    """Return the entries of the bundle at `at`, and where the next starts or the data ends."""
    rest = data[at:]
    if rest[:4] == COMPRESSED:
        plain, size = _expanded(rest, expansion)
        entries = _entries(plain)[0]
    elif rest[:4] == IMAGE:
        entries, size = _image(rest)
    else:
        entries, size = _entries(rest)
    # A linker joins the bundles of several source files, and aligns each with zeros.
    following = _START.search(data, at + size)
    return entries, following.start() if following else len(data)


def _entries(data: memoryview) -> tuple[list[BundleEntry], int]:
    magic, count = unpack(f"<{len(PLAIN)}sQ", data, 0, "the header of a bundle")
    if magic != PLAIN:
        raise DamageError("there are other bytes where a bundle should start")
    if count > limits.BUNDLE_ENTRIES:
        raise DamageError(f"a bundle cannot have {count:,} entries")
    at, end, entries = len(PLAIN) + 8, 0, []
    for _ in range(count):
        start, size, length = unpack("<3Q", data, at, "an entry")
        name = name_of(part(data, at + 24, length, "the name of an entry")[:200])
        entries.append(BundleEntry(name, part(data, start, size, f"the entry {name}")))
        at, end = at + 24 + length, max(end, start + size)
    if sum(len(entry.data) for entry in entries) > end:
        raise DamageError("the entries of a bundle overlap")
    return [entry for entry in entries if entry.data], max(at, end)


def _image(data: memoryview) -> tuple[list[BundleEntry], int]:
    version, size, entry = unpack("<4xI2Q", data, 0, "the header of an offloading image")
    if version != 1 or size < 32:
        raise DamageError(f"an offloading image has the version {version} and {size:,} bytes")
    whole = part(data, 0, size, "an offloading image")
    start, length = unpack("<24x2Q", whole, entry, "the entry of an offloading image")
    return [BundleEntry("image", part(whole, start, length, "an offloading image"))], size


def _expanded(data: memoryview, expansion: InflationBudget) -> tuple[memoryview, int]:
    import hashlib  # Slow to import, and `asm` and `disasm` always load this file.

    what = "the header of a compressed bundle"
    version, method = unpack("<4x2H", data, 0, what)
    if version not in _SIZES or method not in (_ZLIB, _ZSTD):
        found = f"a bundle has the version {version} and the method {method}"
        raise DamageError(f"{found}, and only versions 2 and 3 are read, with zlib (0) or zstd (1)")
    total, size, digest = unpack(_SIZES[version], data, 8, what)
    packed = part(data, 0, total, "a compressed bundle")[8 + 8 * version :]
    expansion.spend(size)
    plain = _inflated(packed, size) if method == _ZLIB else _from_zstd(packed, size)
    if len(plain) != size:
        raise DamageError(f"a bundle does not expand to the {size:,} bytes that it states")
    # Zstandard's frames have no checksum here, so only this shows damage.
    if any(digest) and hashlib.md5(plain, usedforsecurity=False).digest()[:8] != digest:
        raise DamageError("a bundle does not have the hash that it states")
    return memoryview(plain), total


def _inflated(packed: memoryview, size: int) -> bytearray:
    # In one call, the result would be in memory twice.
    stream, plain, rest = zlib.decompressobj(), bytearray(), bytes(packed)
    try:
        while len(plain) <= size and (chunk := stream.decompress(rest, _CHUNK)):
            plain += chunk
            rest = stream.unconsumed_tail
    except zlib.error as failure:
        raise DamageError(f"zlib says: {failure}") from None
    return plain


def _from_zstd(packed: memoryview, size: int) -> bytes:
    import zstandard

    try:
        # The library would make room for whatever the frame states.
        if zstandard.frame_content_size(packed) not in (-1, size):
            return b""
        return zstandard.ZstdDecompressor().decompress(packed, max_output_size=size + 1)
    except zstandard.ZstdError as failure:
        raise DamageError(f"zstd says: {failure}") from None


def next_in(segment: memoryview, at: int) -> int:
    """Return where the next bundle may start among the other data of a segment, or else its end."""
    magic = re.compile(PLAIN + rb"..\0{6}|" + COMPRESSED + rb"[\2\3]\0[\0\1]\0", re.DOTALL)
    return found.start() if (found := magic.search(segment, at)) else len(segment)
