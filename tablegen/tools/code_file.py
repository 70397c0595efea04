"""Opens a file of machine code: finds its code objects, and decides what each is read for."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tablegen.binary import elf
from tablegen.binary.abi import CompiledWith, TargetId
from tablegen.binary.containers import ElfFinder, ElfMember, is_container
from tablegen.binary.damage import name_of, reading
from tablegen.binary.foreign import foreign
from tablegen.binary.objects import CodeObject, raw_section
from tablegen.diagnostics import Diagnostic, Mistakes, SourceFile, TablegenError, diagnostic, error
from tablegen.tools.code import Code, Reading
from tablegen.tools.machines import Machines
from tablegen.tools.runnable import runnable
from tablegen.tools.walker import Walker

_MOST_NAMED = 3
# A library's caller has the garbage collector on, and each instruction that is kept slows it down.
_MOST_INSTRUCTIONS = 1 << 14


def read_code(
    source: str | os.PathLike[str],
    file: str | os.PathLike[str] | bytes | bytearray | memoryview,
    parameters: Mapping[str, object] | None = None,
    *,
    on: str | None = None,
    features: str = "",
    address: int | None = None,
    raw: bool = False,
) -> "CodeFile":
    """Open a file, or its bytes, as `tablegen disasm` does. See docs/disasm.md."""
    defines = {name: str(value) for name, value in (parameters or {}).items()}
    loaded = runnable(os.fspath(source), defines).in_one_module()
    if isinstance(file, str | os.PathLike):
        name, data = os.fspath(file), read_file(file)
    else:
        name, data = "<bytes>", bytes(file)
    return CodeFile(Machines(loaded, on, [features]), name, data, address, raw)


def read_file(path: str | os.PathLike[str]) -> bytes:
    """Return all of a file."""
    try:
        with open(path, "rb") as stream:
            return stream.read()
    except OSError as failure:
        raise error(f"cannot read '{path}': {failure.strerror}") from None


def text_file(name: str, data: bytes) -> SourceFile:
    """Return a file of text whose lines are split as an editor does, and not as YAML does."""
    if is_container(memoryview(data)):
        note = "'disasm' lists it without --hex"
        raise error(f"'{name}' is a file of code, and not text", None, note)
    lines = re.split(r"\r\n?|\n", data.decode(json.detect_encoding(data), errors="replace"))
    file = SourceFile(name)
    vars(file)["lines"] = lines if lines[-1] else lines[:-1]
    return file


class _Object:
    """An ELF file with its own revision, which is None if the definitions have none for it."""

    def __init__(self, found: ElfMember, machines: Machines) -> None:
        self.name, self.is_bundled = found.name, found.is_bundled
        with reading(found.name, "an ELF file"):
            self.code = CodeObject(found.elf, found.elf.machine == machines.loaded.elf_machine)
        self.own = machines.own(self.code)
        self.lacked = None if self.own else machines.lacked(self.code)
        self.target = TargetId(self.own or self.lacked or "", self.code.abi.target.settings)


class CodeFile:
    """Iterating over it gives each `Code`. What cannot be read is raised after all that can.

    Attributes:
        warnings: Those about what has been read so far.
    """

    def __init__(
        self,
        machines: Machines,
        name: str,
        data: bytes,
        address: int | None = None,
        raw: bool = False,
    ) -> None:
        self.warnings: list[Diagnostic] = []
        self._machines, self._address = machines, address
        self._name, self._data = name_of(os.fsencode(name)), memoryview(data)
        self._walker = Walker(lambda found, _: found, _MOST_INSTRUCTIONS)
        self._said: set[str] = set()
        self._unmodelled: set[str] = set()
        self.is_raw = raw or not is_container(self._data)
        if self.is_raw and not raw and (what := foreign(self._data)):
            note = "if it is machine code, say so with --raw"
            raise error(f"'{self._name}' is {what}", None, note)
        if address is not None and not self.is_raw:
            raise error(f"--address is for raw bytes, and '{self._name}' has addresses of its own")
        if not 0 <= (address or 0) <= (1 << 64) - len(data):
            raise error(f"{len(data):,} bytes at {address:#x} do not fit an address of 64 bits")

    @property
    def isa(self) -> Any:
        """The generated module."""
        return self._machines.loaded.isa

    def _warn(self, message: str, *notes: str, about: str = "") -> None:
        """Keep a warning, unless there has been one `about` the same."""
        if (about or message) not in self._said:
            self._said.add(about or message)
            self.warnings.append(diagnostic(message, None, *notes, severity="warning"))

    def __iter__(self) -> Iterator[Code]:
        if self.is_raw:
            revision = self._machines.given()
            how = Reading(self._machines, revision, lambda said: said, self._warn, self._walker)
            section = raw_section(self._data, self._address or 0)
            yield Code(self._name, how.revision, "", [section], how)
            return
        search = ElfFinder(self._name, self._data, self._machines.loaded.elf_machine)
        failures, passed_over, count = search.failures, dict[str, None](), 0
        with failures.gather():
            for group in search:
                for code in self._codes(group, failures, passed_over):
                    count += 1
                    yield code
                    del code  # It holds on to its bundle, which may be large.
                del group
        if not count and not failures:
            raise self._nothing_found(search, list(passed_over))
        if search.foreign:
            self._warn(f"not all is listed: {_some(search.foreign)}")
        failures.raise_any()

    def _codes(
        self, group: Sequence[ElfMember], failures: Mistakes, passed_over: dict[str, None]
    ) -> Iterator[Code]:
        objects = []
        for found in group:
            with failures.gather():
                objects.append(_Object(found, self._machines))
        chosen = self._chosen(objects)
        if not chosen:
            passed_over |= dict.fromkeys(str(each.target) for each in objects)
        for each in chosen:
            with failures.gather():
                if code := self._code(each):
                    yield code

    def _chosen(self, objects: list[_Object]) -> list[_Object]:
        """Return the entries of a bundle that come nearest to what `--on` asks for."""
        wanted, base_of = self._machines.wanted, self._machines.base_of
        if wanted is None or not any(each.is_bundled for each in objects):
            return objects
        base = base_of(wanted.processor)
        alike = [each for each in objects if each.own and base_of(each.own) == base]
        same = [each for each in alike if each.own == wanted.processor]
        exact = [each for each in same if each.target.suits(wanted)]
        is_lone_stranger = len(objects) == 1 and not objects[0].own
        return exact or same or alike or (objects if is_lone_stranger else [])

    def _nothing_found(self, search: ElfFinder, passed_over: Sequence[str]) -> TablegenError:
        name = self._name
        if passed_over:
            holds = f"it has code for {', '.join(passed_over)}"
            return error(f"'{name}' has no code for {self._machines.wanted}: {holds}")
        if search.foreign:
            return error(f"'{name}' holds no machine code: {_some(search.foreign)}")
        if search.others:
            kinds = " and ".join(dict.fromkeys(search.others))
            return error(f"'{name}' holds code for {kinds}, which is not this instruction set")
        if self._data[:4] == elf.MAGIC:
            return error(f"'{name}' is an ELF file without an executable section")
        return error(f"'{name}' holds no machine code")

    def _code(self, each: _Object) -> Code | None:
        revision, header = self._revision(each), each.code.elf
        with reading(each.name, "an ELF file"):
            sections = each.code.sections(each.own or revision)
        if not sections:
            return None
        if each.code.may_hide_data:
            self._warn(f"'{each.name}' has no section headers, so its constants are listed as code")
        if each.own:
            lists = {stretch.features.extensions for s in sections for stretch in s.stretches}
            self._tell_of(each.name, self._machines.unmodelled(set().union(*filter(None, lists))))

        def heeded(said: CompiledWith) -> CompiledWith:
            if self._machines.wanted is None and each.own:
                return said
            # What the file does not rule out, a revision that was asked for brings with it.
            return said._replace(
                unused=(), extensions=said.extensions if revision == each.own else None
            )

        how = Reading(self._machines, revision, heeded, self._warn, self._walker)
        target = str(each.target) if each.target.processor else revision
        return Code(each.name, target, f"elf{header.width}-{header.machine_name}", sections, how)

    def _tell_of(self, name: str, unmodelled: set[str]) -> None:
        if new := sorted(unmodelled - self._unmodelled):
            self._unmodelled.update(new)
            self._warn(f"'{name}' has extensions that are not modelled: {', '.join(new)}")

    def _revision(self, each: _Object) -> str:
        machines, wanted = self._machines, self._machines.wanted
        is_for = f"'{each.name}' is for {each.target}"
        if wanted is None:
            if each.lacked:
                note = "to read it as a revision that they have, give --on"
                raise error(f"{is_for}, which the definitions do not have", None, note)
            return each.own or machines.given()
        if each.own and machines.base_of(each.own) != machines.base_of(wanted.processor):
            note = "without --on, the file decides"
            raise error(f"{is_for}, which has other encodings than {wanted.processor}", None, note)
        is_as_wanted = each.own == wanted.processor and each.target.suits(wanted)
        if self._names_its_revision(each) and not is_as_wanted:
            self._warn(f"{is_for}, and is read as {wanted}", about=f"--on {each.target}")
        return wanted.processor

    def _names_its_revision(self, each: _Object) -> bool:
        """Say whether a file tells more than its base, which its class alone may do."""
        if not each.own:
            return bool(each.lacked)
        _, width, flags = self._machines.loaded.revisions[each.own]
        is_listed = each.code.abi.features(each.own).extensions is not None
        return is_listed or flags is not None or width is None


def _some(items: Sequence[str]) -> str:
    more = [f"and {len(items) - _MOST_NAMED:,} more"] if len(items) > _MOST_NAMED else []
    return "; ".join([*items[:_MOST_NAMED], *more])
