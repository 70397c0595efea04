"""Knows files that are plainly not machine code, so that none is listed as if it were."""

import re

_KINDS = {
    rb"!<thin>\n": "a thin archive, which only names its objects; give those",
    rb"BC\xc0\xde|\xde\xc0\x17\x0b": "LLVM bitcode; compile it first, or read it with llvm-dis",
    rb"\x03\x02\x23\x07": "SPIR-V, which is not yet machine code",
    rb"\0asm\x01\0\0\0": "WebAssembly",
    rb"\x1f\x8b\x08": "compressed with gzip; unpack it first",
    rb"\xfd7zXZ\0": "compressed with xz; unpack it first",
    rb"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it first",
    rb"BZh[1-9]1AY&SY": "compressed with bzip2; unpack it first",
    rb"PK\x03\x04": "a zip file, such as a wheel; unpack it first",
    rb".{257}ustar[\0 ]": "a tar file; unpack it first",
    rb"MZ.{62,1022}PE\0\0": "a Windows program; only ELF is read",
    rb"[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe\0\0\0": "a Mach-O or Java file; only ELF is read",
    rb"\x50\xed\x55\xba\x01\0": "a CUDA fat binary",
    rb"\x89PNG\r\n|\xff\xd8\xff[\xe0\xe1]..(?:JFIF|Exif)|GIF8[79]a": "an image",
    rb"%PDF-": "a PDF document",
    rb":[0-9A-Fa-f]{10,}\r?\n": "Intel HEX; convert it with 'objcopy -I ihex -O binary'",
    rb"S0[0-9A-Fa-f]{8,}\r?\n": "S-records; convert it with 'objcopy -I srec -O binary'",
}
_TEXT = "text; read hex or a listing with --hex, and assemble source with 'tablegen asm'"
_START = 4096
# Code has a control character every few bytes. Fewer bytes than this are text only if they read so.
_ENOUGH = 24
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a\x1c-\x1f\x7f]")
_SHORT_TEXT = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:[\s0-9a-fA-Fx,\[\]]{4,}|[a-z0-9_ ,.\t\r\n]{3,}\n|[ -~\t\r\n]{8,}\n)"
)
_UTF16 = re.compile(rb"\xff\xfe(?:[\t-~]\0){3}|\xfe\xff(?:\0[\t-~]){3}")


def foreign(data: memoryview) -> str | None:
    """Return what some bytes are, with what to do about it, if they are plainly no code."""
    start = bytes(data[:_START])
    for magic, what in _KINDS.items():
        if re.match(magic, start, re.DOTALL):
            return what
    if _UTF16.match(start) or _SHORT_TEXT.fullmatch(data):
        return _TEXT
    if len(data) < _ENOUGH or _CONTROL.search(data):
        return None
    is_mostly_ascii = 8 * sum(byte >= 0x80 for byte in start) < len(start)
    # The last character may be cut in two.
    is_utf8 = "\ufffd" not in start.decode(errors="replace")[:-1]
    return _TEXT if is_mostly_ascii or is_utf8 else None
