// measure.py defines CODES, whose lines each have a processor and an instruction's bytes in hex.
// Prints a line of JSON for each: the instruction that the compiler would hold, as machine IR spells it.

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TargetSelect.h"
#include <map>
#include <sstream>

using namespace llvm;

// LLVM installs no header for this. It gives the encodable opcode of one of the compiler's.
namespace llvm::AMDGPU {
int getMCOpcode(uint16_t Opcode, unsigned Generation);
}
// More than LLVM has. One that it lacks gives no opcode.
constexpr unsigned Generations = 32;

int main() {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  std::string problem, cpu, code, open;
  const Triple triple("amdgcn--");
  const Target *target = TargetRegistry::lookupTarget(triple, problem);
  const MCRegisterInfo *registers = target->createMCRegInfo(triple);
  const MCAsmInfo *assembly = target->createMCAsmInfo(*registers, triple, MCTargetOptions());
  const MCInstrInfo *instructions = target->createMCInstrInfo();

  std::map<int, unsigned> pseudos;
  for (unsigned opcode = 0; opcode < instructions->getNumOpcodes(); opcode++) {
    for (unsigned generation = 0; generation < Generations; generation++)
      pseudos.emplace(AMDGPU::getMCOpcode(opcode, generation), opcode);
  }
  // The disassembler's registers have the generation in their names, and the compiler's do not.
  auto spelt = [&](MCRegister number) {
    std::string name = StringRef(registers->getName(number)).lower();
    for (StringRef ending : {"_gfx11plus", "_gfxpre11", "_gfx9plus", "_vi"}) {
      for (size_t at; (at = name.find(ending)) != name.npos;)
        name.erase(at, ending.size());
    }
    return "$" + name;
  };

  const MCDisassembler *decoder;
  std::istringstream codes(CODES);
  while (codes >> cpu >> code) {
    if (cpu != open) {
      const MCSubtargetInfo *machine = target->createMCSubtargetInfo(triple, open = cpu, "");
      decoder = target->createMCDisassembler(*machine, *new MCContext(triple, assembly, registers, machine));
    }
    MCInst it;
    uint64_t size;
    if (!decoder->getInstruction(it, size, arrayRefFromStringRef(fromHex(code)), 0, nulls()))
      return 1;
    // An image instruction is its own pseudo instruction.
    const auto found = pseudos.find(it.getOpcode());
    const unsigned opcode = found == pseudos.end() ? it.getOpcode() : found->second;
    const MCInstrDesc &about = instructions->get(opcode);
    json::Array results, sources, reads, writes;
    for (unsigned at = 0; at < about.getNumOperands(); at++) {
      // The disassembler leaves out some modifiers that are 0, and some tied operands.
      const int tied = about.getOperandConstraint(at, MCOI::TIED_TO);
      const unsigned from = tied < 0 ? at : tied;
      const MCOperand operand = from < it.getNumOperands() ? it.getOperand(from) : MCOperand();
      (at < about.getNumDefs() ? results : sources)
          .push_back(operand.isReg() ? spelt(operand.getReg()) : itostr(operand.isImm() ? operand.getImm() : 0));
    }
    for (MCPhysReg number : about.implicit_uses())
      reads.push_back(spelt(number));
    for (MCPhysReg number : about.implicit_defs())
      writes.push_back(spelt(number));
    outs() << json::Value(json::Object{{"name", instructions->getName(opcode)},
                                       {"results", std::move(results)}, {"sources", std::move(sources)},
                                       {"reads", std::move(reads)}, {"writes", std::move(writes)}})
           << "\n";
  }
}
