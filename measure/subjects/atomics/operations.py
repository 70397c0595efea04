"""The operations of `atomicrmw`, as LLVM's headers list them, and IR that uses one."""

import re

from measure.compare import Row
from measure.llvm import LLVM, find


def _members(llvm: LLVM, header: str, pattern: str) -> list[str]:
    text = re.sub(r"//.*|/\*[\s\S]*?\*/", "", llvm.header(header))
    return re.findall(r"\w+", find(pattern, text, f"the atomic operations in {header}"))


def operations(llvm: LLVM) -> dict[str, Row]:
    """Return the names and numbers of each operation by its keyword, in the order of the C API."""
    cpp = _members(llvm, "llvm/IR/Instructions.h", r"enum BinOp : unsigned \{([^}]*?)FIRST_BINOP")
    c = _members(llvm, "llvm-c/Core.h", r"enum \{([^}]*)\} LLVMAtomicRMWBinOp;")
    found = {}
    for number, c_name in enumerate(c):
        name = c_name.removeprefix("LLVMAtomicRMWBinOp")
        # UIncWrap is uinc_wrap, but a keyword may also join its words.
        keyword = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
        if llvm.attempt("llvm-as", "-disable-output", stdin=function("f", keyword)).returncode:
            keyword = name.lower()
        found[keyword] = {"enum_name": name, "enum_value": cpp.index(name)}
        found[keyword] |= {"c_api_name": c_name, "c_api_value": number}
    return found


def type_of(op: str) -> str:
    return "float" if op.startswith("f") else "i32"


def function(
    name: str,
    op: str,
    operand: str = "%v",
    space: int = 0,
    ordering: str = "monotonic",
    attributes: str = "",
    uniform_pointer: bool = False,
) -> str:
    """Return a function that is one 32-bit `atomicrmw`, and returns its result."""
    type_, pointer = type_of(op), f"ptr addrspace({space})"
    convention, in_register = ("amdgpu_gfx", "inreg") if uniform_pointer else ("", "")
    parameters = f"{pointer} {in_register} %p, {type_} %v"
    return f"""
define {convention} {type_} @{name}({parameters}) nounwind {attributes} {{
  %old = atomicrmw {op} {pointer} %p, {type_} {operand} {ordering}
  ret {type_} %old
}}"""
