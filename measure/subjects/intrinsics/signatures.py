"""The `llvm.amdgcn.*` intrinsics, from llvm-tblgen's dump of Intrinsics.td."""

import json
import re
from functools import cache

from measure.compare import Row
from measure.llvm import LLVM, expect

_PREFIX = "llvm.amdgcn."
_TYPE_NAMES = {
    "Any": "any",
    "iAny": "anyint",
    "fAny": "anyfloat",
    "vAny": "anyvector",
    "iPTRAny": "anyptr",
    "pAny": "anyptr",
    "MetadataVT": "metadata",
    "isVoid": "vararg",
}


def _type_name(record: Row) -> str:
    classes, value_type = record["!superclasses"], record["VT"]["def"]
    if "LLVMMatchType" in classes:
        expect(classes[-1] == "LLVMMatchType", f"the type {classes[-1]} has no spelling yet")
        return f"match<{record['Number']}>"
    if value_type == "iPTR":
        space = record["AddrSpace"] if "AddrSpace" in record else [*record["Sig"], 0][1]
        return f"ptr<{space}>" if space else "ptr"
    is_plain = re.fullmatch(r"(v\d+)?(i|b?f)\d+", value_type)
    expect(is_plain or value_type in _TYPE_NAMES, f"the type {value_type} has no spelling yet")
    return _TYPE_NAMES.get(value_type, str(value_type))


def _property_name(record: Row) -> str:
    if "ArgNo" not in record:
        return str(record["!name"])
    position = "ret" if record["ArgNo"] == 0 else record["ArgNo"] - 1
    others = [record[field] for field in ("Align", "Lower", "Upper") if field in record]
    return f"{record['!superclasses'][-1]}<{','.join(map(str, [position, *others]))}>"


@cache
def signatures(llvm: LLVM) -> list[Row]:
    """Return a row for each intrinsic, in the order of their names."""
    include = llvm.prefix / "include"
    source = include / "llvm/IR/Intrinsics.td"
    dump = json.loads(llvm.run("llvm-tblgen", "--dump-json", "-I", include, source))
    members = dump["!instanceof"]
    defaults = {name for name in members["IntrinsicProperty"] if dump[name]["IsDefault"]}
    rows = []
    for record in map(dump.get, members["Intrinsic"]):
        short = record["!name"].removeprefix("int_")
        name = record["LLVMName"] or "llvm." + short.replace("_", ".")
        if not name.startswith(_PREFIX):
            continue
        ret, params = (
            [_type_name(dump[type_["def"]]) for type_ in record[field]]
            for field in ("RetTypes", "ParamTypes")
        )
        properties = {_property_name(dump[each["def"]]) for each in record["IntrProperties"]}
        properties |= set() if record["DisableDefaultAttributes"] else defaults
        rows.append(
            {
                "name": name,
                "builtin": record.get("ClangBuiltinName") or None,
                "ret": ret,
                "params": params,
                "properties": sorted(properties),
                "overloaded": any(type_.startswith("any") for type_ in ret + params),
                "Intr": short,
            }
        )
    return sorted(rows, key=lambda row: row["name"])
