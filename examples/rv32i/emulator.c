// Runs a flat RV32I program from address 0 until `ecall`, with a number in a0. It prints a0, and
// how many instructions it ran.
//
//   cc -O2 -I generated/c examples/rv32i/emulator.c generated/c/riscv/isa.c -o emulator
//   tablegen asm riscv examples/rv32i/primes.s --on rv32 -o primes.bin
//   ./emulator primes.bin 1000000

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "riscv/isa.h"

// Addresses wrap at the end of the memory. An access that starts just before it has room to end.
enum { MEMORY = 1 << 24, A0 = 10 };
static uint8_t memory[MEMORY + 3];
static uint32_t x[32];

static uint32_t load(uint32_t address, unsigned size) {
  uint32_t value = 0;
  for (unsigned i = 0; i < size; i++)
    value |= (uint32_t)memory[address % MEMORY + i] << 8 * i;
  return value;
}

static void store(uint32_t address, unsigned size, uint32_t value) {
  for (unsigned i = 0; i < size; i++)
    memory[address % MEMORY + i] = (uint8_t)(value >> 8 * i);
}

// Returns how many instructions ran, or 0 after one that is not RV32I's.
static uint64_t run(void) {
  riscv_Machine machine;
  riscv_machine_init(&machine, riscv_REVISION_rv32);
  uint32_t pc = 0;
  for (uint64_t count = 1;; count++) {
    riscv_Form form;
    riscv_Fields it;
    if (!riscv_classify(&machine, &memory[pc % MEMORY], 4, &form, &it))
      return 0;
    // A field that the instruction lacks is 0, so all can be read before the `switch`.
    const uint32_t a = x[it.rs1], b = x[it.rs2], imm = (uint32_t)it.imm;
    uint32_t *const rd = &x[it.rd], next = pc + 4;
    switch (form.mnemonic) {
    case riscv_MNEMONIC_lui:   *rd = imm << 12; break;
    case riscv_MNEMONIC_auipc: *rd = pc + (imm << 12); break;
    case riscv_MNEMONIC_jal:   *rd = next; next = pc + imm; break;
    case riscv_MNEMONIC_jalr:  *rd = next; next = (a + imm) & ~1u; break;

    case riscv_MNEMONIC_beq:   if (a == b) next = pc + imm; break;
    case riscv_MNEMONIC_bne:   if (a != b) next = pc + imm; break;
    case riscv_MNEMONIC_blt:   if ((int32_t)a < (int32_t)b) next = pc + imm; break;
    case riscv_MNEMONIC_bge:   if ((int32_t)a >= (int32_t)b) next = pc + imm; break;
    case riscv_MNEMONIC_bltu:  if (a < b) next = pc + imm; break;
    case riscv_MNEMONIC_bgeu:  if (a >= b) next = pc + imm; break;

    case riscv_MNEMONIC_lb:    *rd = (uint32_t)(int8_t)load(a + imm, 1); break;
    case riscv_MNEMONIC_lh:    *rd = (uint32_t)(int16_t)load(a + imm, 2); break;
    case riscv_MNEMONIC_lw:    *rd = load(a + imm, 4); break;
    case riscv_MNEMONIC_lbu:   *rd = load(a + imm, 1); break;
    case riscv_MNEMONIC_lhu:   *rd = load(a + imm, 2); break;
    case riscv_MNEMONIC_sb:    store(a + imm, 1, b); break;
    case riscv_MNEMONIC_sh:    store(a + imm, 2, b); break;
    case riscv_MNEMONIC_sw:    store(a + imm, 4, b); break;

    case riscv_MNEMONIC_addi:  *rd = a + imm; break;
    case riscv_MNEMONIC_slti:  *rd = (int32_t)a < (int32_t)imm; break;
    case riscv_MNEMONIC_sltiu: *rd = a < imm; break;
    case riscv_MNEMONIC_xori:  *rd = a ^ imm; break;
    case riscv_MNEMONIC_ori:   *rd = a | imm; break;
    case riscv_MNEMONIC_andi:  *rd = a & imm; break;
    case riscv_MNEMONIC_slli:  *rd = a << it.shamt; break;
    case riscv_MNEMONIC_srli:  *rd = a >> it.shamt; break;
    case riscv_MNEMONIC_srai:  *rd = (uint32_t)((int32_t)a >> it.shamt); break;

    case riscv_MNEMONIC_add:   *rd = a + b; break;
    case riscv_MNEMONIC_sub:   *rd = a - b; break;
    case riscv_MNEMONIC_slt:   *rd = (int32_t)a < (int32_t)b; break;
    case riscv_MNEMONIC_sltu:  *rd = a < b; break;
    case riscv_MNEMONIC_xor:   *rd = a ^ b; break;
    case riscv_MNEMONIC_or:    *rd = a | b; break;
    case riscv_MNEMONIC_and:   *rd = a & b; break;
    case riscv_MNEMONIC_sll:   *rd = a << b % 32; break;
    case riscv_MNEMONIC_srl:   *rd = a >> b % 32; break;
    case riscv_MNEMONIC_sra:   *rd = (uint32_t)((int32_t)a >> b % 32); break;

    case riscv_MNEMONIC_fence: break;
    case riscv_MNEMONIC_ecall: return count;
    default:                   return 0;
    }
    x[0] = 0;
    pc = next;
  }
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: emulator FILE NUMBER\n", stderr);
    return 2;
  }
  FILE *file = fopen(argv[1], "rb");
  if (!file || (!fread(memory, 1, MEMORY, file) && ferror(file))) {
    perror(argv[1]);
    return 2;
  }
  fclose(file);
  x[A0] = (uint32_t)strtoul(argv[2], NULL, 0);
  const uint64_t count = run();
  if (!count) {
    fputs("stopped at an instruction that is not RV32I's\n", stderr);
    return 1;
  }
  printf("a0 = %" PRIu32 " after %" PRIu64 " instructions\n", x[A0], count);
  return 0;
}
