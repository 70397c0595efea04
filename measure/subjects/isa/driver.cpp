// LLVM's AMDGPU disassembler and assembler behind a C interface, for driver.py.
// LLVM crashes on some bytes, so each call into it survives a signal.
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <map>
#include <random>
using namespace llvm;

namespace {

// These three are repeated in driver.py.
constexpr int Window = 24;
enum Verdict { Unknown, Flawed, Printed, OtherBytes, RoundTrip };
struct Reply {
  int Verdict, Size, Opcode, AssembledSize;
  unsigned char Assembled[Window];
  char Text[512], Message[256];
};

struct Piece {
  int Low, Width;
};

sigjmp_buf Escape;
volatile bool Guarded;

void onSignal(int Signal) {
  if (Guarded)
    siglongjmp(Escape, 1);
  signal(Signal, SIG_DFL);
  raise(Signal);
}

// Returns what `Call` does, or false if it crashes.
template <class Function> bool guarded(Function Call) {
  if (sigsetjmp(Escape, 0))
    return Guarded = false;
  Guarded = true;
  bool Done = Call();
  Guarded = false;
  return Done;
}

struct Capture : MCStreamer {
  std::vector<MCInst> Emitted;
  explicit Capture(MCContext &Context) : MCStreamer(Context) {}
  void emitInstruction(const MCInst &I, const MCSubtargetInfo &) override { Emitted.push_back(I); }
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
};

// It lives as long as its process, so it frees nothing.
struct Machine {
  Triple Target{"amdgcn-amd-amdhsa"};
  MCTargetOptions Options;
  SourceMgr Sources;
  MCRegisterInfo *Registers;
  MCInstrInfo *Instructions;
  MCSubtargetInfo *Subtarget;
  MCDisassembler *Disassembler;
  MCInstPrinter *Printer;
  MCCodeEmitter *Emitter;
  Capture *Output;
  MCAsmParser *Parser;
  MCTargetAsmParser *TargetParser;
  MCInst Decoded;
  char Line[1024] = {};
  std::string Message, Json;

  Machine(const char *Cpu, const char *Features) {
    auto *T = TargetRegistry::lookupTarget(Target, Message);
    Registers = T->createMCRegInfo(Target);
    auto *Syntax = T->createMCAsmInfo(*Registers, Target, Options);
    Instructions = T->createMCInstrInfo();
    Subtarget = T->createMCSubtargetInfo(Target, Cpu, Features);
    Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer({Line, sizeof Line - 1}), SMLoc());
    Sources.setDiagHandler(
        [](const SMDiagnostic &Said, void *Self) {
          if (auto &First = static_cast<Machine *>(Self)->Message; First.empty())
            First = Said.getMessage().str();
        },
        this);
    auto *Context = new MCContext(Target, Syntax, Registers, Subtarget, &Sources, &Options);
    Context->setObjectFileInfo(T->createMCObjectFileInfo(*Context, false));
    Disassembler = T->createMCDisassembler(*Subtarget, *Context);
    Printer = T->createMCInstPrinter(Target, 0, *Syntax, *Instructions, *Registers);
    Emitter = T->createMCCodeEmitter(*Instructions, *Context);
    Output = new Capture(*Context);
    T->createNullTargetStreamer(*Output);
    Parser = createMCAsmParser(Sources, *Context, *Output, *Syntax);
    TargetParser = T->createMCAsmParser(*Subtarget, *Parser, *Instructions, Options);
    Parser->setTargetParser(*TargetParser);
    TargetParser->onBeginOfFile();
  }

  bool decode(const unsigned char *Bytes, Reply &R) {
    R.Verdict = Unknown;
    R.Size = R.Text[0] = 0;
    return guarded([&] {
      SmallString<256> Text, Comment;
      raw_svector_ostream TextStream(Text), CommentStream(Comment);
      uint64_t Size;
      Decoded = MCInst();
      auto Status = Disassembler->getInstruction(Decoded, Size, {Bytes, Window}, 0, CommentStream);
      if (Status == MCDisassembler::Fail)
        return false;
      Printer->printInst(&Decoded, 0, "", *Subtarget, TextStream);
      snprintf(R.Text, sizeof R.Text, "%s", Text.str().trim().str().c_str());
      R.Size = Size;
      R.Opcode = Decoded.getOpcode();
      bool Clean = Status == MCDisassembler::Success && Comment.empty() && !strstr(R.Text, "/*");
      R.Verdict = Clean ? Printed : Flawed;
      return true;
    });
  }

  bool encode(const MCInst &I, Reply &R) {
    SmallVector<char, 32> Code;
    SmallVector<MCFixup, 2> Fixups;
    Emitter->encodeInstruction(I, Code, Fixups, *Subtarget);
    R.AssembledSize = std::min<size_t>(Code.size(), Window);
    memcpy(R.Assembled, Code.data(), R.AssembledSize);
    return Fixups.empty();
  }

  // One parser serves every line, since making a new one costs more than the parse.
  bool assemble(const char *Text, Reply &R) {
    snprintf(Line, sizeof Line, "%s\n", Text);
    Message.clear();
    Output->Emitted.clear();
    bool Done = guarded([&] {
      auto &Lexer = Parser->getLexer();
      Lexer.setBuffer(Line);
      do
        Lexer.Lex();
      while (Lexer.getTok().getLoc().getPointer() != Line && Lexer.isNot(AsmToken::Eof));
      AsmToken Name = Lexer.getTok();
      Lexer.Lex();
      SmallVector<std::unique_ptr<MCParsedAsmOperand>, 8> Operands;
      ParseInstructionInfo Info;
      unsigned Opcode;
      uint64_t Missing;
      bool Failed = TargetParser->parseInstruction(Info, Name.getString(), Name, Operands) ||
                    Parser->hasPendingError() ||
                    TargetParser->matchAndEmitInstruction(Name.getLoc(), Opcode, Operands, *Output,
                                                          Missing, false);
      Failed |= Parser->printPendingErrors();
      while (Lexer.isNot(AsmToken::Eof))
        Lexer.Lex();
      auto &Emitted = Output->Emitted;
      return !Failed && Message.empty() && Emitted.size() == 1 && encode(Emitted[0], R);
    });
    snprintf(R.Message, sizeof R.Message, "%s", Message.c_str());
    return Done;
  }

  // Raises the verdict on the bytes just decoded, if their text assembles.
  void reassemble(const unsigned char *Bytes, Reply &R) {
    if (R.Verdict == Printed && assemble(R.Text, R)) {
      bool Same = R.AssembledSize == R.Size && !memcmp(R.Assembled, Bytes, R.Size);
      R.Verdict = Same ? RoundTrip : OtherBytes;
    }
  }

  int classOf(const MCOperandInfo &Operand) {
    auto Mode = Subtarget->getHwMode(MCSubtargetInfo::HwMode_RegInfo);
    return Instructions->getOpRegClassID(Operand, Mode);
  }
};

void put(unsigned char *Bytes, Piece P, uint64_t Value) {
  for (int Bit = P.Low; Bit < P.Low + P.Width; ++Bit, Value >>= 1)
    Bytes[Bit / 8] = (Bytes[Bit / 8] & ~(1 << Bit % 8)) | (Value & 1) << Bit % 8;
}

// A value for a field. A wide one is often `off`, a special register or an aligned one.
uint64_t drawn(uint64_t Random, int Width) {
  static const uint64_t Special[] = {~0ULL, 1, 0x7f, 0x7d, 0x7c, 0x7e, 0x80, 0x6a};
  uint64_t Value = Random >> 16;
  switch (Width >= 7 ? Random >> 8 & 3 : 3) {
  case 0:
    return Special[Value % 8];
  case 1:
    return 256 | (Value & 0x78);
  case 2:
    return Value & 0x38;
  }
  return Value;
}

} // namespace

extern "C" {

Machine *isa_open(const char *Cpu, const char *Features) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  LLVMInitializeAMDGPUAsmParser();
  struct sigaction Action = {};
  Action.sa_handler = onSignal;
  Action.sa_flags = SA_NODEFER;
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
  return new Machine(Cpu, Features);
}

int isa_opcodes(Machine *M) { return M->Instructions->getNumOpcodes(); }

const char *isa_name(Machine *M, int Opcode) { return M->Instructions->getName(Opcode).data(); }

// The start of an opcode's text, or null if it has no encoding.
const char *isa_mnemonic(Machine *M, int Opcode) {
  MCInst I;
  I.setOpcode(Opcode);
  return M->Instructions->get(Opcode).isPseudo() ? nullptr : M->Printer->getMnemonic(I).first;
}

void isa_decode(Machine *M, Reply *R, const unsigned char *Bytes) { M->decode(Bytes, *R); }

void isa_reassemble(Machine *M, Reply *R, const unsigned char *Bytes) { M->reassemble(Bytes, *R); }

int isa_assemble(Machine *M, Reply *R, const char *Text) { return M->assemble(Text, *R); }

// Encodes an opcode with the first register of each class, whether or not the machine has it.
// Its last operand is `Last` if that is a number, and the other numbers are 0.
int isa_encode_plainly(Machine *M, Reply *R, int Opcode, int Last) {
  return guarded([&] {
    MCInst I;
    I.setOpcode(Opcode);
    auto Operands = M->Instructions->get(Opcode).operands();
    for (auto &Operand : Operands) {
      int Class = M->classOf(Operand);
      if (Class >= 0)
        I.addOperand(MCOperand::createReg(M->Registers->getRegClass(Class).getRegister(0)));
      else if (Operand.RegClass < 0)
        I.addOperand(MCOperand::createImm(&Operand == &Operands.back() ? Last : 0));
      else
        return false;
    }
    return M->encode(I, *R);
  });
}

// The operands, implicit registers and effects of the instruction just decoded, as JSON.
const char *isa_describe(Machine *M) {
  auto &Description = M->Instructions->get(M->Decoded.getOpcode());
  json::Array Operands, Effects, Reads, Writes;
  for (unsigned At = 0; At < Description.getNumOperands(); ++At) {
    auto &Info = Description.operands()[At];
    // The decoder does not always fill in the old value of a result, tied to it or not.
    int Tied = Description.getOperandConstraint(At, MCOI::TIED_TO);
    MCOperand Operand;
    if (At < M->Decoded.getNumOperands())
      Operand = M->Decoded.getOperand(Tied < 0 ? At : Tied);
    bool Empty = Operand.isReg() ? !Operand.getReg() : !Operand.isValid();
    if (Empty && M->classOf(Info) >= 0 && Description.getNumDefs())
      Operand = M->Decoded.getOperand(0);
    const char *Register = Operand.isReg() ? M->Registers->getName(Operand.getReg()) : "";
    Operands.push_back(json::Array{Info.OperandType, M->classOf(Info),
                                   At < Description.getNumDefs(), Register,
                                   Operand.isImm() ? Operand.getImm() : 0});
  }
  std::pair<const char *, bool> Known[] = {{"branch", Description.isBranch()},
                                           {"call", Description.isCall()},
                                           {"load", Description.mayLoad()},
                                           {"return", Description.isReturn()},
                                           {"store", Description.mayStore()}};
  for (auto [Name, Holds] : Known)
    if (Holds)
      Effects.push_back(Name);
  for (auto Register : Description.implicit_uses())
    Reads.push_back(M->Registers->getName(Register));
  for (auto Register : Description.implicit_defs())
    Writes.push_back(M->Registers->getName(Register));
  M->Json.clear();
  raw_string_ostream(M->Json) << json::Value(
      json::Array{std::move(Operands), std::move(Reads), std::move(Writes), std::move(Effects)});
  return M->Json.c_str();
}

// Fills some `Pieces` of `Start` at random: `Tries` times, or `Deeper` times once anything decodes.
// Those after the first `Usual` are filled only now and then. Writes the best example of each
// opcode to `Found`, and returns how many there are.
int isa_sweep(Machine *M, const unsigned char *Start, const Piece *Pieces, int Count, int Usual,
              int Tries, int Deeper, unsigned char *Found, int Room) {
  struct Best {
    int Verdict = Unknown, Asked = 0;
    unsigned char Bytes[Window];
  };
  std::map<int, Best> Seen;
  std::mt19937_64 Random(1);
  for (int Try = 0; Try < (Seen.empty() ? Tries : Deeper); ++Try) {
    unsigned char Bytes[Window];
    memcpy(Bytes, Start, Window);
    unsigned Eighths = Try ? 1 + Try % 7 : 0;
    for (int At = 0; At < Count; ++At)
      if (uint64_t Drawn = Random(); Drawn % 8 < Eighths && (At < Usual || Try % 4 == 3))
        put(Bytes, Pieces[At], drawn(Drawn, Pieces[At].Width));
    Reply R, Again;
    if (!M->decode(Bytes, R) || Seen[R.Opcode].Verdict == RoundTrip)
      continue;
    Best &Kept = Seen[R.Opcode];
    if (R.Verdict == Printed && Kept.Asked++ < 100)
      M->reassemble(Bytes, R);
    if (R.Verdict == OtherBytes) {
      // Bits were set that the text does not show, so try the assembler's bytes.
      unsigned char Clean[Window] = {};
      memcpy(Clean, R.Assembled, R.AssembledSize);
      M->decode(Clean, Again);
      M->reassemble(Clean, Again);
      if (Again.Verdict == RoundTrip && Again.Opcode == R.Opcode) {
        memcpy(Bytes, Clean, Window);
        R = Again;
      }
    }
    if (R.Verdict > Kept.Verdict) {
      Kept.Verdict = R.Verdict;
      memcpy(Kept.Bytes, Bytes, Window);
    }
  }
  int Written = 0;
  for (auto &[Opcode, Kept] : Seen)
    if (Written < Room)
      memcpy(Found + Window * Written++, Kept.Bytes, Window);
  return Written;
}
}
