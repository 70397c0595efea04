// The peer of examples/rv32i/emulator.c: the same emulator, with a decoder that is written out as a
// `switch`. It too refuses reserved opcodes.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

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

static uint32_t compute(uint32_t funct3, int is_other, uint32_t a, uint32_t b) {
  switch (funct3) {
  case 0: return is_other ? a - b : a + b;
  case 1: return a << b % 32;
  case 2: return (int32_t)a < (int32_t)b;
  case 3: return a < b;
  case 4: return a ^ b;
  case 5: return is_other ? (uint32_t)((int32_t)a >> b % 32) : a >> b % 32;
  case 6: return a | b;
  default: return a & b;
  }
}

static uint64_t run(void) {
  uint32_t pc = 0;
  for (uint64_t count = 1;; count++) {
    const uint8_t *const at = &memory[pc % MEMORY];
    const uint32_t word = at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
    const uint32_t funct3 = word >> 12 & 7, funct7 = word >> 25;
    const uint32_t a = x[word >> 15 & 31], b = x[word >> 20 & 31];
    const uint32_t imm = (uint32_t)((int32_t)word >> 20);
    uint32_t *const rd = &x[word >> 7 & 31], next = pc + 4;
    switch (word & 0x7F) {
    case 0x37: *rd = word & ~0xFFFu; break;
    case 0x17: *rd = pc + (word & ~0xFFFu); break;
    case 0x6F:
      *rd = next;
      next = pc + ((imm & 0xFFF007FE) | (word & 0xFF000) | (word >> 9 & 0x800));
      break;
    case 0x67:
      if (funct3)
        return 0;
      *rd = next;
      next = (a + imm) & ~1u;
      break;
    case 0x63: {
      if (funct3 / 2 == 1)
        return 0;
      const uint32_t holds = funct3 < 4 ? a == b : funct3 < 6 ? (int32_t)a < (int32_t)b : a < b;
      if (holds != funct3 % 2)
        next = pc + ((imm & 0xFFFFF7E0) | (word << 4 & 0x800) | (word >> 7 & 0x1E));
      break;
    }
    case 0x03:
      switch (funct3) {
      case 0: *rd = (uint32_t)(int8_t)load(a + imm, 1); break;
      case 1: *rd = (uint32_t)(int16_t)load(a + imm, 2); break;
      case 2: *rd = load(a + imm, 4); break;
      case 4: *rd = load(a + imm, 1); break;
      case 5: *rd = load(a + imm, 2); break;
      default: return 0;
      }
      break;
    case 0x23:
      if (funct3 > 2)
        return 0;
      store(a + ((imm & ~31u) | (word >> 7 & 31)), 1u << funct3, b);
      break;
    case 0x13:
      if (funct3 % 4 == 1 && funct7 && !(funct3 == 5 && funct7 == 0x20))
        return 0;
      *rd = compute(funct3, funct3 == 5 && funct7, a, imm);
      break;
    case 0x33:
      if (funct7 && !(funct7 == 0x20 && (funct3 == 0 || funct3 == 5)))
        return 0;
      *rd = compute(funct3, funct7 != 0, a, b);
      break;
    case 0x0F:
      if (funct3)
        return 0;
      break;
    default: return word == 0x73 ? count : 0;
    }
    x[0] = 0;
    pc = next;
  }
}

int main(int argc, char **argv) {
  FILE *file = argc == 3 ? fopen(argv[1], "rb") : NULL;
  if (!file || !fread(memory, 1, MEMORY, file))
    return 2;
  x[A0] = (uint32_t)strtoul(argv[2], NULL, 0);
  const uint64_t count = run();
  printf("a0 = %" PRIu32 " after %" PRIu64 " instructions\n", x[A0], count);
  return !count;
}
