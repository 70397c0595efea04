// Prints the MIMG tables that are compiled into LLVM, and the answers of its lookups.
// measure.py builds it and reads the output.
#include "llvm/Config/llvm-config.h"
#include "llvm/MC/MCInstrInfo.h"
#if LLVM_VERSION_MAJOR >= 14
#include "llvm/MC/TargetRegistry.h"
#else
#include "llvm/Support/TargetRegistry.h"
#endif
#include <cstdio>
#include <cstring>
#include <iterator>
#include <map>
#include <string>

extern "C" void LLVMInitializeAMDGPUTargetInfo();
extern "C" void LLVMInitializeAMDGPUTargetMC();

// The target's own headers are not installed, so rows are just bytes here.
namespace llvm {
namespace AMDGPU {
struct MIMGBaseOpcodeInfo;
struct MIMGDimInfo;
const void *getMIMGInfo(unsigned);
const MIMGBaseOpcodeInfo *getMIMGBaseOpcodeInfo(unsigned);
const MIMGDimInfo *getMIMGDimInfo(unsigned);
const void *getMIMGLZMappingInfo(unsigned);
const void *getMIMGMIPMappingInfo(unsigned);
const void *getMIMGBiasMappingInfo(unsigned);
const void *getMIMGOffsetMappingInfo(unsigned);
const void *getMIMGG16MappingInfo(unsigned);
int getMIMGOpcode(unsigned, unsigned, unsigned, unsigned);
int getMaskedMIMGOp(unsigned, unsigned);
unsigned getAddrSizeMIMGOp(const MIMGBaseOpcodeInfo *, const MIMGDimInfo *, bool, bool);
} // namespace AMDGPU
} // namespace llvm
using namespace llvm::AMDGPU;

static const unsigned DIMENSIONS = 8;

// The rows of each table, in the order of their addresses, with the key that found each.
static std::map<std::string, std::map<const unsigned char *, unsigned>> tables;

static void note(const char *table, const void *row, unsigned key) {
  if (row)
    tables[table][(const unsigned char *)row] = key;
}

int main() {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  const llvm::MCInstrInfo *instructions = nullptr;
  for (const llvm::Target &target : llvm::TargetRegistry::targets())
    if (!strcmp(target.getName(), "amdgcn"))
      instructions = target.createMCInstrInfo();

  unsigned bases = 0;
  for (unsigned opcode = 0; opcode < instructions->getNumOpcodes(); ++opcode) {
    auto *row = (const unsigned char *)getMIMGInfo(opcode);
    if (!row)
      continue;
    note("Info", row, opcode);
    unsigned base = row[2] | row[3] << 8;
    if (base >= bases)
      bases = base + 1;
    printf("Name %u %s\n", opcode, instructions->getName(opcode).str().c_str());
    printf("Lookup %u %d", opcode, getMIMGOpcode(base, row[4], row[5], row[6]));
    for (unsigned dwords = 0; dwords <= 5; ++dwords)
      printf(" %d", getMaskedMIMGOp(opcode, dwords));
    printf("\n");
  }
  for (unsigned dim = 0; dim < DIMENSIONS; ++dim)
    note("Dim", getMIMGDimInfo(dim), dim);
  for (unsigned base = 0; base < bases; ++base) {
    note("Base", getMIMGBaseOpcodeInfo(base), base);
    note("LZ", getMIMGLZMappingInfo(base), base);
    note("MIP", getMIMGMIPMappingInfo(base), base);
#if LLVM_VERSION_MAJOR >= 15
    note("Bias", getMIMGBiasMappingInfo(base), base);
    note("Offset", getMIMGOffsetMappingInfo(base), base);
    note("G16", getMIMGG16MappingInfo(base), base);
    for (unsigned dim = 0; dim < DIMENSIONS; ++dim) {
      printf("Address %u %u", base, dim);
      for (int flags = 0; flags < 4; ++flags)
        printf(" %u", getAddrSizeMIMGOp(getMIMGBaseOpcodeInfo(base), getMIMGDimInfo(dim), flags & 1,
                                        flags >> 1));
      printf("\n");
    }
#endif
  }

  for (const auto &[table, rows] : tables) {
    // The distance between rows is their size, so a field that a release adds is printed too.
    size_t size = std::next(rows.begin())->first - rows.begin()->first;
    for (const auto &[row, key] : rows) {
      printf("%s %u %zu ", table.c_str(), key, (size_t)(row - rows.begin()->first) / size);
      for (size_t at = 0; at < size; ++at)
        printf("%02x", row[at]);
      if (table == "Dim")
        printf(" %s", *(const char *const *)(row + size - sizeof(char *)));
      printf("\n");
    }
  }
}
