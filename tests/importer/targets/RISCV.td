// A few instructions from "The RISC-V Instruction Set Manual", volume I: little-endian words of two
// lengths. Defs, features and processors have the names that llvm-mc knows them by.

// Leaves out the intrinsics, which would be most of the records.
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/Target/Target.td"

def Base : SubtargetFeature<"i", "HasI", "true", "Integers">;
def Narrow : SubtargetFeature<"32bit", "Is32", "true", "Registers of 32 bits">;
def Multiply : SubtargetFeature<"m", "HasM", "true", "Multiplication and division">;
def Compressed : SubtargetFeature<"c", "HasC", "true", "Instructions of 16 bits">;
def HasMultiply : Predicate<"">, AssemblerPredicate<(all_of Multiply)>;
def HasCompressed : Predicate<"">, AssemblerPredicate<(all_of Compressed)>;
def : ProcessorModel<"generic-rv32", NoSchedModel, [Narrow, Base]>;
def : ProcessorModel<"sifive-e31", NoSchedModel, [Narrow, Base, Multiply, Compressed]>;

defvar Roles = ["zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3",
                "a4", "a5", "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11",
                "t3", "t4", "t5", "t6"];
foreach n = 0...31 in
  def X#n : Register<"x"#n, [Roles[n]]> { let HWEncoding = n; }
def Integer : RegisterClass<"RISCV", [i32], 32, (sequence "X%u", 0, 31)>;

def Signed12 : Operand<i32>;
def Distance13 : Operand<OtherVT>;
def Distance12 : Operand<OtherVT>;

class Sized<int size, dag results, dag sources, string text> : Instruction {
  let Size = size;
  let OutOperandList = results;
  let InOperandList = sources;
  let AsmString = text;
  let mayLoad = 0;
  let mayStore = 0;
  let hasSideEffects = 0;
}

class TypeR<string name, bits<7> funct7, bits<3> funct3>
    : Sized<4, (outs Integer:$rd), (ins Integer:$rs1, Integer:$rs2), name#" $rd, $rs1, $rs2"> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  bits<32> Inst = {funct7, rs2, rs1, funct3, rd, 0b0110011};
}

class TypeI<string text, bits<3> funct3, bits<7> opcode>
    : Sized<4, (outs Integer:$rd), (ins Integer:$rs1, Signed12:$imm), text> {
  bits<5> rd;
  bits<5> rs1;
  bits<12> imm;
  bits<32> Inst = {imm, rs1, funct3, rd, opcode};
}

class TypeB<string name, bits<3> funct3>
    : Sized<4, (outs), (ins Integer:$rs1, Integer:$rs2, Distance13:$to), name#" $rs1, $rs2, $to"> {
  bits<5> rs1;
  bits<5> rs2;
  bits<12> to;
  bits<32> Inst = {to{11}, to{9...4}, rs2, rs1, funct3, to{3...0}, to{10}, 0b1100011};
  let isBranch = 1;
}

def SUB : TypeR<"sub", 0x20, 0>;
def XOR : TypeR<"xor", 0x00, 4>;
let Predicates = [HasMultiply] in
  def MUL : TypeR<"mul", 0x01, 0>;
let mayLoad = 1 in
  def LW : TypeI<"lw $rd, ${imm}(${rs1})", 2, 0b0000011>;
def BLTU : TypeB<"bltu", 6>;

def : InstAlias<"neg $rd, $rs", (SUB Integer:$rd, X0, Integer:$rs)>;

def C_JAL : Sized<2, (outs), (ins Distance12:$to), "c.jal $to"> {
  bits<11> to;
  bits<16> Inst = {0b001, to{10}, to{3}, to{8...7}, to{9}, to{5}, to{6}, to{2...0}, to{4}, 0b01};
  let Predicates = [HasCompressed];
  let Defs = [X1];
  let isCall = 1;
}
