"""`ImageDimIntrinsicTable` and `RsrcIntrinsics`, read through the lookups in LLVM's libraries."""

import struct
import tempfile
from pathlib import Path

from measure.compare import Row
from measure.llvm import LLVM, expect, run
from measure.subjects.mimg import measure as mimg

# The fields of ImageDimIntrinsicInfo in AMDGPUInstrInfo.h, after the intrinsic's number. First come
# enums of four bytes, here with the first release to have each, and then single bytes.
_ENUMS = {"BaseOpcode": 19, "AtomicNoRetBaseOpcode": 22, "Dim": 19}
_BYTES = (
    *("NumOffsetArgs", "NumBiasArgs", "NumZCompareArgs", "NumGradients", "NumDmask", "NumData"),
    *("NumVAddrs", "NumArgs", "DMaskIndex", "VAddrStart", "OffsetIndex", "BiasIndex"),
    *("ZCompareIndex", "GradientStart", "CoordStart", "LodIndex", "MipIndex", "VAddrEnd"),
    *("RsrcIndex", "SampIndex", "UnormIndex", "TexFailCtrlIndex", "CachePolicyIndex"),
    *("BiasTyArg", "GradientTyArg", "CoordTyArg"),
)
_OBJECT = "SIInstrInfo.cpp.o"  # It holds both tables.
_PROGRAM = r"""
#include "llvm/IR/Intrinsics.h"
#include <cstdio>
#include <iterator>
#include <map>

namespace llvm::AMDGPU {
const void *getImageDimIntrinsicInfo(unsigned);
const void *lookupRsrcIntrinsic(unsigned);
}

static void print(const char *table, const void *(*lookup)(unsigned)) {
  std::map<const unsigned char *, unsigned> rows;
  for (unsigned id = 1; id < llvm::Intrinsic::num_intrinsics; ++id)
    if (const void *row = lookup(id))
      rows[(const unsigned char *)row] = id;
  size_t size = std::next(rows.begin())->first - rows.begin()->first;
  for (const auto &[row, id] : rows) {
    printf("%s %s ", table, llvm::Intrinsic::getBaseName(id).str().c_str());
    for (size_t at = 0; at < size; ++at)
      printf("%02x", row[at]);
    printf("\n");
  }
}

int main() {
  print("Dim", llvm::AMDGPU::getImageDimIntrinsicInfo);
  print("Rsrc", llvm::AMDGPU::lookupRsrcIntrinsic);
}
"""


def _dump(llvm: LLVM) -> str:
    with tempfile.TemporaryDirectory() as folder:
        run("ar", "x", f"--output={folder}", llvm.prefix / "lib/libLLVMAMDGPUCodeGen.a", _OBJECT)
        # Its constructors would register options that libLLVM already has.
        run("objcopy", "-R", ".init_array", Path(folder, _OBJECT))
        libraries = llvm.run("llvm-config", "--link-shared", "--libs").split()
        return llvm.run_cpp(_PROGRAM, Path(folder, _OBJECT), *libraries)


def operand_tables(llvm: LLVM) -> tuple[list[Row], list[Row]]:
    """Return the rows of both tables, in their order."""
    members = {enum: list(own) for enum, own in mimg.measure(llvm)["enums.json"].items()}
    enums = [name for name, since in _ENUMS.items() if since <= llvm.release]
    layout = struct.Struct(f"4x{len(enums)}I{len(_BYTES)}B0I")
    images, descriptors = [], []
    for table, name, cells in map(str.split, _dump(llvm).splitlines()):
        row: Row = {"Intr": name.removeprefix("llvm.").replace(".", "_")}
        data = bytes.fromhex(cells)
        if table == "Rsrc":
            expect(len(data) == 8 and not any(data[6:]), "RsrcIntrinsic has other fields now")
            descriptors.append(row | {"RsrcArg": data[4], "IsImage": bool(data[5])})
            continue
        same_layout = len(data) == layout.size and not any(data[4 + 4 * len(enums) + len(_BYTES) :])
        expect(same_layout, "ImageDimIntrinsicInfo has other fields now: see AMDGPUInstrInfo.h")
        row |= zip([*enums, *_BYTES], layout.unpack(data), strict=True)
        row |= {f: members["MIMGDim" if f == "Dim" else "MIMGBaseOpcode"][row[f]] for f in enums}
        images.append(row)
    return images, descriptors
