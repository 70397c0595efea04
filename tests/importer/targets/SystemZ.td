// A few instructions from IBM's "z/Architecture Principles of Operation": big-endian words of three
// lengths. Defs, features and processors have the names that llvm-mc knows them by.

// Leaves out the intrinsics, which would be most of the records.
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/Target/Target.td"

def Distinct : SubtargetFeature<"distinct-ops", "HasDistinct", "true", "Distinct operands">;
def HasDistinct : Predicate<"">, AssemblerPredicate<(all_of Distinct)>;
def : ProcessorModel<"z10", NoSchedModel, []>;
def : ProcessorModel<"z196", NoSchedModel, [Distinct]>;

foreach n = 0...15 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }
foreach n = !range(0, 16, 2) in
  def Pair#n : Register<"r"#n> { let HWEncoding = n; }
def CC : Register<"cc">;
def General : RegisterClass<"SystemZ", [i32], 32, (sequence "R%u", 0, 15)>;
def EvenOdd : RegisterClass<"SystemZ", [i64], 64, (sequence "Pair%u", 0, 14, 2)>;

def Unsigned8 : Operand<i32>;
def Signed20 : Operand<i32>;
def Halfwords : Operand<OtherVT>;
def Address : Operand<i64> { let MIOperandInfo = (ops General:$base, Signed20:$disp, General:$index); }

// What may load, store or have side effects is left unset.
class Open<int size, dag results, dag sources, string text> : Instruction {
  let Size = size;
  let OutOperandList = results;
  let InOperandList = sources;
  let AsmString = text;
}

let mayLoad = 0, mayStore = 0, hasSideEffects = 0 in
  class Stated<int size, dag results, dag sources, string text> : Open<size, results, sources, text>;

class RR<string name, bits<8> op, RegisterClass first>
    : Stated<2, (outs first:$R1), (ins first:$old, General:$R2), name#"\t$R1, $R2"> {
  bits<4> R1;
  bits<4> R2;
  bits<16> Inst = {op, R1, R2};
  let Constraints = "$R1 = $old";
}

let Defs = [CC] in
  def AR : RR<"ar", 0x1A, General>;
def DR : RR<"dr", 0x1D, EvenOdd>;

def STG : Stated<6, (outs), (ins General:$R1, (Address $B2, $D2, $X2):$at), "stg\t$R1, $at"> {
  bits<4> R1;
  bits<4> X2;
  bits<4> B2;
  bits<20> D2;
  bits<48> Inst = {0b11100011, R1, X2, B2, D2{11...0}, D2{19...12}, 0b00100100};
  let mayStore = 1;
}

def ARK : Stated<4, (outs General:$R1), (ins General:$R2, General:$R3), "ark\t$R1, $R2, $R3"> {
  bits<4> R1;
  bits<4> R2;
  bits<4> R3;
  bits<32> Inst = {0b1011100111111000, R3, 0b0000, R1, R2};
  let Predicates = [HasDistinct];
  let Defs = [CC];
}

def IPM : Stated<4, (outs General:$R1), (ins), "ipm\t$R1"> {
  bits<4> R1;
  bits<32> Inst = {0b1011001000100010, 0b00000000, R1, 0b0000};
  let Uses = [CC];
}

def BRASL : Stated<6, (outs General:$R1), (ins Halfwords:$RI2), "brasl\t$R1, $RI2"> {
  bits<4> R1;
  bits<32> RI2;
  bits<48> Inst = {0b11000000, R1, 0b0101, RI2};
  let isCall = 1;
}

def SVC : Open<2, (outs), (ins Unsigned8:$I), "svc\t$I"> {
  bits<8> I;
  bits<16> Inst = {0b00001010, I};
}
