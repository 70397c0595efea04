// Times one way of going through a file of instructions, and prints the nanoseconds for each.
//
// usage: instruction_race SIDE REVISION FILE [TRIPLE CPU FEATURES]
//
// A side whose name ends in "-print" prints its answers instead. The compiler is given HEADER,
// ISA(name), which puts the package's prefix before a name, and CAPSTONE if that is there.

#include HEADER

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifdef CAPSTONE
#include <capstone/capstone.h>
#endif

static ISA(Machine) machine;
static LLVMDisasmContextRef llvm;
static char text[ISA(MAX_TEXT) + 256];
// Every answer goes into this, so that none can be left out.
static volatile size_t used;

// Each side takes what is left of the file, and returns how many bytes it went through.
typedef size_t Side(uint8_t *bytes, size_t size);

static size_t our_text(uint8_t *bytes, size_t size) {
  return ISA(disassemble)(&machine, bytes, size, true, text, sizeof text);
}

static size_t our_decode(uint8_t *bytes, size_t size) {
  ISA(Instruction) instruction;
  const size_t length = ISA(decode)(&machine, bytes, size, 0, &instruction);
  used = instruction.operand_count;
  return length;
}

static size_t our_classify(uint8_t *bytes, size_t size) {
  ISA(Form) form;
  ISA(Fields) fields;
  const size_t length = ISA(classify)(&machine, bytes, size, &form, &fields);
  used = length ? (size_t)form.mnemonic : 0;
  return length;
}

static size_t our_length(uint8_t *bytes, size_t size) { return ISA(length)(&machine, bytes, size); }

static size_t our_assemble(uint8_t *line, size_t size) {
  const size_t length = (size_t)((uint8_t *)memchr(line, '\n', size) - line);
  used = ISA(assemble)(&machine, (const char *)line, length, (uint8_t *)text, sizeof text, NULL);
  return used ? length + 1 : 0;
}

static size_t llvm_text(uint8_t *bytes, size_t size) {
  return LLVMDisasmInstruction(llvm, bytes, size, 0, text, sizeof text);
}

#ifdef CAPSTONE
static csh capstone;
static cs_insn *found;

static size_t capstone_text(uint8_t *bytes, size_t size) {
  const uint8_t *next = bytes;
  uint64_t address = 0;
  return cs_disasm_iter(capstone, &next, &size, &address, found) ? found->size : 0;
}
#endif

static Side *open_side(char **argv) {
  const char *name = argv[1];
  if (!strncmp(name, "llvm", 4)) {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllDisassemblers();
    llvm = LLVMCreateDisasmCPUFeatures(argv[4], argv[5], argv[6], NULL, 0, NULL, NULL);
    return llvm ? llvm_text : NULL;
  }
#ifdef CAPSTONE
  if (!strncmp(name, "capstone", 8)) {
    cs_open(CS_ARCH_RISCV, CS_MODE_RISCV64 | CS_MODE_RISCVC, &capstone);
    found = cs_malloc(capstone);
    return capstone_text;
  }
#endif
  ISA(Revision) revision;
  if (!ISA(Revision_from_name)(argv[2], &revision) || !ISA(machine_init)(&machine, revision))
    return NULL;
  return !strncmp(name, "text", 4)       ? our_text
         : !strncmp(name, "decode", 6)   ? our_decode
         : !strncmp(name, "classify", 8) ? our_classify
         : !strncmp(name, "length", 6)   ? our_length
                                         : our_assemble;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

// Each line of the file holds one instruction in hexadecimal or, for the assembler, as text.
static void print_answers(Side *side, char *lines) {
  for (char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n")) {
    uint8_t bytes[512] = {0};
    size_t size = 0;
    text[0] = '\0';
    if (side == our_assemble) {
      side(bytes, (size_t)snprintf((char *)bytes, sizeof bytes, "%s\n", line));
      for (size_t i = 0; i < used; i++)
        printf("%02x", (uint8_t)text[i]);
      putchar('\n');
      continue;
    }
    while (sscanf(line + 2 * size, "%2hhx", &bytes[size]) == 1)
      size++;
    size = side(bytes, size);
    printf("%zu %s\n", size, text);
  }
}

int main(int argc, char **argv) {
  FILE *file = argc > 3 ? fopen(argv[3], "rb") : NULL;
  Side *side = file ? open_side(argv) : NULL;
  static uint8_t bytes[1 << 26];
  if (!side)
    return 2;
  const size_t size = fread(bytes, 1, sizeof bytes - 1, file);
  if (strstr(argv[1], "-print")) {
    print_answers(side, (char *)bytes);
    return 0;
  }
  double best = 1e18;
  // The first pass fills the caches.
  for (int pass = 0; pass < 3; pass++) {
    const double start = now();
    size_t count = 0;
    for (size_t at = 0, length; at < size; at += length, count++) {
      if (!(length = side(bytes + at, size - at)))
        return 1;
    }
    const double each = (now() - start) / (double)count;
    best = each < best ? each : best;
  }
  printf("%f\n", best);
  return 0;
}
