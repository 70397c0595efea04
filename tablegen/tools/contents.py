"""What `disasm --list` shows: a code object's target, and its functions with what kernels need."""

from collections.abc import Iterator, Sequence

from tablegen.binary.abi import Kernel
from tablegen.tools.code import Code, Function
from tablegen.tools.listing import as_json

_HEADINGS = ("wave", "sgprs", "vgprs", "agprs", "lds", "scratch")
_PLACE = ("section", "symbol", "address", "size")


def contents_as_text(code: Code, functions: Sequence[Function]) -> Iterator[str]:
    """Yield a title and a table. The name comes last, since it may be very long."""
    yield f"\n{code.name}: {code.target}\n"
    if not functions:
        return
    headings = _HEADINGS if any(each.kernel for each in functions) else ()
    rows = [["address", "size", *headings, "name"]]
    for each in functions:
        needs = ["-" if n is None else str(n) for n in each.kernel or [""] * len(headings)]
        rows.append([f"{each.address:#x}", str(each.size), *needs, each.name])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][:-1]
    for row in rows:
        yield "  " + "  ".join([*map(str.rjust, row, widths), row[-1]]) + "\n"


def contents_as_json(code: Code, functions: Sequence[Function]) -> Iterator[str]:
    """Yield one object for each function, or one without a symbol if there is none."""
    about = {"object": code.name, "target": code.target, "revision": code.revision}
    if not functions:
        yield as_json(about | dict.fromkeys(_PLACE) | {"kernel": False} | Kernel()._asdict())
    for each in functions:
        place = dict(zip(_PLACE, (each.section, each.name, each.address, each.size), strict=True))
        needs = (each.kernel or Kernel())._asdict()
        yield as_json({**about, **place, "kernel": each.kernel is not None, **needs})
