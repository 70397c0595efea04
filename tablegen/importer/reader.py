"""Reads the output of `llvm-tblgen --print-records` in one pass.

A target's millions of lines are mostly repeats, so each distinct one is parsed and stored once.
"""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from tablegen import limits
from tablegen.diagnostics import SourceFile, Span, TablegenError, error
from tablegen.importer.records import UNDECODED, LlvmRecord, PrintedField, Records

_GZIP = b"\x1f\x8b"
_LONGEST_LINE = limits.LENGTH
_CLASSES = "------------- Classes -----------------\n"
_DEFS = "------------- Defs -----------------\n"
_HEADER_END = re.compile(r" \{(?:\t//([^{\n]*))?\n\Z")
_FIELD = re.compile(r"  (field )?([\w<>{}]+(?:, [\w<>{}]+)*) (\w+) = ", re.ASCII)
# Within one line: a string, a list of bits, code, or else the start of what goes on.
_QUOTED = re.compile(r'".*?"(?=[,:;)\]> ])|\[\{ [^{}]* \}, |\[\{.*?\}\]|(\[\{|(?<=[ (\[<])")')
_ADVICE = "make it with: llvm-tblgen --print-records -I INCLUDES FILE.td -o RECORDS"


def read_records(stream: io.BufferedReader, name: str) -> Records:
    """Read printed records, gzipped or not. `name` stands for them in messages."""
    try:
        data = gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(_GZIP) else stream
        # Bytes that are not UTF-8 matter only if a table holds them.
        text = io.TextIOWrapper(data, json.detect_encoding(data.peek(4)[:4]), "surrogateescape")
        return _RecordParser(text, name).parse()
    except (OSError, EOFError, zlib.error, UnicodeError) as failure:
        reason = getattr(failure, "strerror", None) or failure
        raise error(f"cannot read '{name}': {reason}") from None


class _RecordParser:
    def __init__(self, text: TextIO, name: str) -> None:
        self._file = SourceFile(name)
        self._line_number = 0
        self._text, self._lines = text, self._count_lines(text)
        self._seen: dict[str, PrintedField] = {}

    def _count_lines(self, text: TextIO) -> Iterator[str]:
        for line in iter(partial(text.readline, _LONGEST_LINE), ""):
            self._line_number += 1
            if line[-1] == "\n":
                yield line
            elif len(line) < _LONGEST_LINE:
                yield line + "\n"
            elif head := _FIELD.match(line):
                # A class's unresolved expression can fill 70 MB. No table can use such a value.
                while line and line[-1] != "\n":
                    line = text.readline(_LONGEST_LINE)
                yield f"{head[0]}...;\n"
            else:
                raise self._mistake(f"a line is longer than {_LONGEST_LINE:,} characters")

    def _mistake(self, message: str, *notes: str, line: int = 0) -> TablegenError:
        return error(message, Span(self._file, line or self._line_number or 1), *notes)

    def parse(self) -> Records:
        self._line_number, first = 1, self._text.readline(len(_CLASSES))
        if first.lstrip().startswith("{"):
            message = "this is JSON, as from --dump-json; give llvm-tblgen --print-records instead"
            raise self._mistake(message, _ADVICE)
        if first.rstrip() != _CLASSES.rstrip():
            raise self._mistake("this is not the output of llvm-tblgen --print-records", _ADVICE)
        records = Records()
        for line in self._lines:
            if line == _DEFS:
                break
            record = self._record(line, "class")
            records.classes[record.name] = record
        else:
            raise self._mistake("the file ends before its defs")
        for line in filter(str.strip, self._lines):
            start, record = self._line_number, self._record(line, "def")
            if record.name in records.defs:
                raise self._mistake(f"{record.name!r} is defined twice", line=start)
            records.add_def(record)
        return records

    def _record(self, header: str, kind: str) -> LlvmRecord:
        start = self._line_number
        if not header.startswith(f"{kind} "):
            raise self._mistake(f"expected a {kind}")
        name = header.removeprefix(f"{kind} ")
        # The default of a template argument may span lines.
        while kind == "class":
            header = self._past_quotes(header, start)
            if _HEADER_END.search(header):
                break
            header = self._next_line(start)
        end = _HEADER_END.search(header)
        if not end:
            raise self._mistake("expected '{' after the name of a def")
        name = re.split(r"[< ]", name)[0] if kind == "class" else name.removesuffix(end[0])
        if not name or UNDECODED.search(name):
            raise self._mistake("this name is empty, or is not UTF-8")
        ancestors = tuple(dict.fromkeys(map(sys.intern, (end[1] or "").split())))
        return LlvmRecord(name, ancestors, self._fields(start))

    def _fields(self, start: int) -> tuple[PrintedField, ...]:
        fields: list[PrintedField] = []
        for line in self._lines:
            if seen := self._seen.get(line):
                fields.append(seen)
            elif line == "}\n":
                return tuple(fields)
            elif head := _FIELD.match(line):
                type_, name = sys.intern(head[2]), sys.intern(head[3])
                value = self._value(type_, line[head.end() :])
                fields.append(PrintedField(type_, name, value, hoisted=bool(head[1])))
                if "\n" not in value:
                    self._seen[line] = fields[-1]
            elif fields and (closing := _closing(fields[-1].type, fields[-1].value)):
                # Strings are not escaped: what looked like the end of the last was part of it.
                rest = self._until(closing + ";\n", line, shortest=0)
                fields[-1] = fields[-1]._replace(value=f"{fields[-1].value};\n{rest}")
            else:
                raise self._mistake("expected a field or '}'")
        raise self._truncated(start)

    def _value(self, type_: str, first_line: str) -> str:
        closing = _closing(type_, first_line)
        if closing in ('"', "}]"):
            return self._until(closing + ";\n", first_line, shortest=2 * len(closing) + 2)
        # A dag, a list or an expression, whose code and strings may hold anything.
        start = self._line_number
        value = self._past_quotes(first_line, start)
        while not value.endswith(closing + ";\n"):
            value += self._past_quotes(self._next_line(start), start)
        return value.removesuffix(";\n")

    def _past_quotes(self, line: str, start: int) -> str:
        """Return `line`, and as many more as it takes to close the code or string that it opens."""
        lines, rest = [line], line
        while closing := _left_open(rest):
            lines.append(self._next_line(start))
            while closing not in lines[-1]:
                lines.append(self._next_line(start))
            rest = lines[-1].partition(closing)[2]
        return "".join(lines)

    def _until(self, ending: str, first_line: str, shortest: int) -> str:
        """Return the text from `first_line` to the line with `ending`, less its semicolon."""
        start, lines = self._line_number, [first_line]
        if len(first_line) < shortest:
            lines.append(self._next_line(start))
        while not lines[-1].endswith(ending):
            lines.append(self._next_line(start))
        return "".join(lines).removesuffix(";\n")

    def _next_line(self, start: int) -> str:
        if line := next(self._lines, ""):
            return line
        raise self._truncated(start)

    def _truncated(self, start: int) -> TablegenError:
        return self._mistake("the file ends before this is closed", line=start)


def _left_open(line: str) -> str:
    """Return what closes the code or the string in which `line` ends, if it ends in one."""
    # Quotes are not escaped. If they pair up, one that seems to open a string is part of another.
    odd = line.count('"') % 2
    if odd or "[{" in line:
        for found in _QUOTED.finditer(line):
            if found[1] == "[{" or (found[1] and odd):
                return '"' if found[1] == '"' else "}]"
    return ""


def _closing(type_: str, value: str) -> str:
    """Return what must end a value that can hold text, and so can span lines."""
    if type_ == "code" and value.startswith("[{"):
        return "}]"
    return {'"': '"', "[": "]", "(": ")"}.get(value[:1], "")
