"""The archives of `ar`, with the long names of GNU and of BSD."""

from collections.abc import Iterator

from tablegen.binary.damage import DamageError, name_of, part, unpack

MAGIC = b"!<arch>\n"
_HEADER = 60
_LONGEST_NAME = 4096


def members(data: memoryview) -> Iterator[tuple[str, memoryview]]:
    """Yield the name and the bytes of each member, but for the archive's own tables."""
    at, long_names = len(MAGIC), b""
    while at < len(data):
        name, size, end = unpack("16s32x10s2s", data, at, "the header of a member")
        if end != b"`\n" or not size.strip().isdigit():
            raise DamageError(f"no member starts at {at:#x}")
        name, body = name.rstrip(), part(data, at + _HEADER, int(size), "a member")
        at += _HEADER + len(body) + len(body) % 2
        if name == b"//":
            long_names = bytes(body)
            continue
        if name.startswith(b"#1/") and name[3:].isdigit():
            padded = part(body, 0, int(name[3:]), "a member's name")
            name, body = bytes(padded).rstrip(b"\0"), body[len(padded) :]
        elif name.startswith(b"/") and name[1:].isdigit():
            name = long_names[int(name[1:]) : int(name[1:]) + _LONGEST_NAME].partition(b"\n")[0]
        if name not in (b"/", b"/SYM64/") and not name.startswith(b"__.SYMDEF"):
            yield name_of(name.removesuffix(b"/")), body
