// Prints a line of JSON for each instruction: what LLVM's tables say that it does.
// machine_code.py defines TRIPLE, FEATURES, ADDRESS and CODES.

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

int main() {
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllDisassemblers();
  std::string problem;
  const Triple triple(TRIPLE);
  const Target *target = TargetRegistry::lookupTarget(triple, problem);
  const MCRegisterInfo *registers = target->createMCRegInfo(triple);
  const MCAsmInfo *assembly = target->createMCAsmInfo(*registers, triple, MCTargetOptions());
  const MCSubtargetInfo *machine = target->createMCSubtargetInfo(triple, "", FEATURES);
  const MCInstrInfo *instructions = target->createMCInstrInfo();
  MCContext context(triple, assembly, registers, machine);
  const MCDisassembler *decoder = target->createMCDisassembler(*machine, context);
  MCInstPrinter *printer = target->createMCInstPrinter(triple, 0, *assembly, *instructions, *registers);
  const MCInstrAnalysis *analysis = target->createMCInstrAnalysis(instructions);

  for (const char *code : {CODES}) {
    MCInst it;
    uint64_t size, destination;
    if (!decoder->getInstruction(it, size, arrayRefFromStringRef(fromHex(code)), ADDRESS, nulls()))
      return 1;
    const MCInstrDesc &about = instructions->get(it.getOpcode());
    json::Array reads, writes, effects;
    auto add = [&](json::Array &list, MCRegister number) {
      // An optional operand that is absent is register 0, and a pair prints as its first half.
      if (!number)
        return;
      for (MCPhysReg part : registers->subregs_inclusive(number)) {
        std::string name;
        raw_string_ostream stream(name);
        printer->printRegName(stream, part);
        list.push_back(name);
      }
    };
    for (unsigned at = 0; at < it.getNumOperands(); at++) {
      if (it.getOperand(at).isReg())
        add(at < about.getNumDefs() ? writes : reads, it.getOperand(at).getReg());
    }
    for (MCPhysReg number : about.implicit_uses())
      add(reads, number);
    for (MCPhysReg number : about.implicit_defs())
      add(writes, number);
    const std::pair<const char *, bool> kinds[] = {
        {"load", about.mayLoad()},      {"store", about.mayStore()},        {"branch", analysis->isBranch(it)},
        {"call", analysis->isCall(it)}, {"return", analysis->isReturn(it)},
    };
    for (auto [name, holds] : kinds) {
      if (holds)
        effects.push_back(name);
    }
    json::Object row{{"reads", std::move(reads)}, {"writes", std::move(writes)},
                     {"effects", std::move(effects)}, {"target", nullptr}};
    if (analysis->evaluateBranch(it, ADDRESS, size, destination))
      row["target"] = destination;
    outs() << json::Value(std::move(row)) << "\n";
  }
}
