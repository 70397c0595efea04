"""An installed LLVM, and ways to put questions to it."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
Returned = TypeVar("Returned")

_ERROR_LINES = 12


class MeasureError(Exception):
    """A tool is missing or failed, or printed something that a script cannot read."""


class Assembled(NamedTuple):
    """An instruction as `llvm-mc` prints it, its bytes in hex, and the name of its variant."""

    text: str
    code: str
    variant: str


def attempt(*command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
    """Run a command that may fail."""
    # Some questions crash llc, and naming the frames of its stack takes seconds.
    environment = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    try:
        return subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=environment,
            check=False,
        )
    except OSError as failure:
        raise MeasureError(f"cannot run {command[0]}: {failure.strerror}") from None


def checked(done: subprocess.CompletedProcess[str]) -> subprocess.CompletedProcess[str]:
    """Return a run that succeeded, or raise with the end of its messages."""
    if done.returncode != 0:
        messages = "\n".join(done.stderr.splitlines()[-_ERROR_LINES:])
        raise MeasureError(f"{' '.join(map(str, done.args))} failed:\n{messages}")
    return done


def run(*command: str | Path, stdin: str = "") -> str:
    """Return the output of a command that must succeed."""
    return checked(attempt(*command, stdin=stdin)).stdout


def expect(condition: object, message: str) -> None:
    """Stop, where LLVM's answer is not of the form that a script relies on."""
    if not condition:
        raise MeasureError(message)


def find(pattern: str, text: str, what: str) -> str:
    """Return the first group of a pattern that must match. `.` takes in newlines."""
    found = re.search(pattern, text, re.DOTALL | re.MULTILINE)
    if found is None:
        raise MeasureError(f"cannot find {what}")
    return found[1]


def in_parallel(function: Callable[[Item], Returned], items: Iterable[Item]) -> list[Returned]:
    """Map a function that mostly waits for a tool."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def function_bodies(assembly: str) -> dict[str, str]:
    """Return the text of each function in the output of llc."""
    return dict(re.findall(r"^(\w+):(.*?)^\.Lfunc_end", assembly, re.DOTALL | re.MULTILINE))


def rejected_lines(messages: str) -> dict[int, str]:
    """Return what llvm-mc first said of each line of its input, counted from 0."""
    found = re.findall(r"^<stdin>:(\d+):\d+: (?:error|warning): (.*)", messages, re.MULTILINE)
    return {int(number) - 1: message for number, message in reversed(found)}


@dataclass(frozen=True)
class LLVM:
    """An installation. `source` is the `llvm` folder of its source tree, if the user named one."""

    prefix: Path
    version: str
    source: Path | None = None

    @staticmethod
    def find(name: str, source: Path | None = None) -> LLVM:
        """Return the LLVM in a folder, or the one whose `llvm-config-<name>` is on the path."""
        config = shutil.which(Path(name, "bin", "llvm-config").absolute())
        config = config or shutil.which(f"llvm-config-{name}")
        if config is None:
            raise MeasureError(f"found neither {name}/bin/llvm-config nor llvm-config-{name}")
        if source is not None:
            trees = [tree for tree in (source / "llvm", source) if (tree / "lib/Target").is_dir()]
            expect(trees, f"{source} has no llvm/lib/Target")
            source = trees[0]
        prefix, version = (run(config, option).strip() for option in ("--prefix", "--version"))
        return LLVM(Path(prefix), version, source)

    @property
    def release(self) -> int:
        return int(self.version.partition(".")[0])

    def attempt(
        self, tool: str, *arguments: str | Path, stdin: str = ""
    ) -> subprocess.CompletedProcess[str]:
        """Run one of its tools, which may fail."""
        return attempt(self.prefix / "bin" / tool, *arguments, stdin=stdin)

    def run(self, tool: str, *arguments: str | Path, stdin: str = "") -> str:
        """Return the output of one of its tools, which must succeed."""
        return checked(self.attempt(tool, *arguments, stdin=stdin)).stdout

    def header(self, path: str) -> str:
        """Return the text of a file in its `include` folder."""
        file = self.prefix / "include" / path
        expect(file.is_file(), f"{file} is missing; install LLVM's development files")
        return file.read_text(encoding="utf-8")

    def processors(self) -> list[str]:
        """Return its gfx processors."""
        listing = self.attempt("llc", "-mtriple=amdgcn", "-mcpu=help").stderr
        names = re.findall(r"^ +(gfx\S+) +- Select the", listing, re.MULTILINE)
        expect(names, "llc lists no gfx processor; is it built with the AMDGPU target?")
        return sorted(names)

    def assemble(self, cpu: str, lines: Sequence[str]) -> list[Assembled | str]:
        """Assemble AMDGPU instructions. One that is rejected gives the message instead."""
        options = ["-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", "-show-encoding", "-show-inst"]
        done = self.attempt("llvm-mc", *options, stdin="\n".join(lines) + "\n")
        bad = rejected_lines(done.stderr)
        found = re.findall(r"\t(.*?) *; encoding: \[(.*)\]\s*; <MCInst #\d+ (\w+)", done.stdout)
        expect(len(found) + len(bad) == len(lines), f"llvm-mc lost lines:\n{done.stderr[-500:]}")
        good = (
            Assembled(" ".join(text.split()), re.sub("0x|,", "", code), variant)
            for text, code, variant in found
        )
        return [bad[number] if number in bad else next(good) for number in range(len(lines))]

    def run_cpp(self, source: str, *options: str | Path) -> str:
        """Build a C++ program with its headers and libraries, and return what that prints."""
        libraries = self.prefix / "lib"
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "program")
            flags = ["-std=c++17", "-w", "-fno-rtti", f"-I{self.prefix / 'include'}"]
            flags += [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-Wl,--gc-sections"]
            compiler = os.environ.get("CXX", "c++")
            run(compiler, *flags, "-xc++", "-", "-xnone", *options, "-o", program, stdin=source)
            return run(program)
