// Two A32 instructions from Arm's Architecture Reference Manual.
// The defs and the processor have the names that llvm-mc knows them by.

// Leaves out the intrinsics, which would be most of the records.
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/Target/Target.td"

def : ProcessorModel<"cortex-a8", NoSchedModel, []>;

foreach n = 0...15 in
  def R#n : Register<!cond(!eq(n, 13): "sp", !eq(n, 14): "lr", !eq(n, 15): "pc", true: "r"#n)> {
    let HWEncoding = n;
  }
def Core : RegisterClass<"ARM", [i32], 32, (sequence "R%u", 0, 15)>;

def Condition : Operand<i32>;
// A bit for each register: too many values for a table, and no formula.
def RegisterList : Operand<i32>;

class Word<dag results, dag sources, string text> : Instruction {
  let Size = 4;
  let OutOperandList = results;
  let InOperandList = sources;
  let AsmString = text;
}

def CLZ : Word<(outs Core:$Rd), (ins Condition:$cond, Core:$Rm), "clz${cond}\t$Rd, $Rm"> {
  bits<4> cond;
  bits<4> Rd;
  bits<4> Rm;
  bits<32> Inst = {cond, 0b00010110, 0b1111, Rd, 0b1111, 0b0001, Rm};
}

// Only with no condition, the base r1, and lists of r0 and any of r1 to sp. More is slow to import.
def LDMIB : Word<(outs), (ins RegisterList:$chosen), "ldmib\tr1, $chosen"> {
  bits<13> chosen;
  bits<32> Inst = {0b1110, 0b10011001, 0b0001, 0b00, chosen, 0b1};
}
