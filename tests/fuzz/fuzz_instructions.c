// Fuzzes the generated C of an instruction set: the decoder, the printer, the encoder and the parser.
// fuzz_instructions.py builds and runs it. The compiler is given HEADER, ISA(name), which puts the
// package's prefix before a name, and REVISIONS, a list of their numbers.
//
// An input is a byte that picks the revision, one that changes a feature, one that gives the room in
// short buffers, and then what is read both as code and as a line. Every buffer is allocated at its
// exact size, so that a sanitizer sees any step beyond one.

#include HEADER

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

static void check_lists(const ISA(Instruction) * it, size_t room) {
  ISA(Operand) *registers = (ISA(Operand) *)malloc(room * sizeof *registers);
  ISA(FieldValue) *fields = (ISA(FieldValue) *)malloc(room * sizeof *fields);
  CHECK(ISA(reads)(it, registers, room) <= ISA(MAX_REGISTERS));
  CHECK(ISA(writes)(it, registers, room) <= ISA(MAX_REGISTERS));
  CHECK(ISA(fields)(it, fields, room) <= ISA(MAX_FIELDS));
  CHECK(it->operand_count <= ISA(MAX_OPERANDS));
  for (size_t i = 0; i < it->operand_count; i++)
    CHECK(!it->operands[i].size == !*ISA(operand_name)(&it->operands[i]));
  free(registers);
  free(fields);
}

// The fields encode to an instruction of the same text, and a wild value does no harm.
static void check_encoding(const ISA(Machine) * machine, const ISA(Instruction) * it, const char *text,
                           size_t room) {
  ISA(FieldValue) fields[ISA(MAX_FIELDS)];
  uint8_t bytes[ISA(MAX_BYTES)], *few = (uint8_t *)malloc(room);
  char again[ISA(MAX_TEXT)];
  const size_t count = ISA(fields)(it, fields, ISA(MAX_FIELDS));
  const size_t size = ISA(encode)(machine, it->mnemonic, &it->layout, fields, count, bytes, sizeof bytes);
  CHECK(size && ISA(disassemble)(machine, bytes, size, true, again, sizeof again) == size);
  CHECK(!strcmp(text, again));
  if (count)
    fields[room % count].value = room % 3 ? INT64_MIN : INT64_MAX;
  CHECK(ISA(encode)(machine, it->mnemonic, NULL, fields, count, few, room) <= room);
  free(few);
}

// Returns how many bytes the line gives, which must be one whole instruction.
static size_t check_line(const ISA(Machine) * machine, const char *line, size_t size, size_t room) {
  uint8_t bytes[ISA(MAX_BYTES)], *few = (uint8_t *)malloc(room);
  ISA(Instruction) it;
  ISA(Error) error;
  const size_t made = ISA(assemble)(machine, line, size, bytes, sizeof bytes, &error);
  CHECK(error.column <= size + 1 && !(made && error.column));
  CHECK(!error.column || (*error.reason && memchr(error.reason, 0, sizeof error.reason)));
  CHECK(!made || ISA(decode)(machine, bytes, made, 0, &it) == made);
  CHECK(ISA(assemble)(machine, line, size, few, room, NULL) == (made <= room ? made : 0));
  free(few);
  return made;
}

static void check_code(const ISA(Machine) * machine, const uint8_t *bytes, size_t size, size_t room) {
  char *text = (char *)malloc(ISA(MAX_TEXT)), *again = (char *)malloc(ISA(MAX_TEXT));
  char *start = (char *)malloc(room);
  ISA(Instruction) it;
  const size_t found = ISA(decode)(machine, bytes, size, UINT64_MAX - room, &it);
  const size_t length = ISA(length)(machine, bytes, size);
  CHECK(length <= size && (!found || length == found));
  for (int aliases = 0; aliases < 2; aliases++) {
    CHECK(ISA(disassemble)(machine, bytes, size, aliases, text, ISA(MAX_TEXT)) == found);
    CHECK(ISA(disassemble)(machine, bytes, size, aliases, start, room) == found);
    if (found) {
      CHECK(!room || (strlen(start) < room && !strncmp(start, text, room - 1)));
      CHECK(ISA(print)(&it, aliases, start, room) == strlen(text));
      CHECK(ISA(print)(&it, aliases, again, ISA(MAX_TEXT)) < ISA(MAX_TEXT) && !strcmp(text, again));
      CHECK(check_line(machine, text, strlen(text), room));
    }
  }
  if (found) {
    check_lists(&it, room);
    check_encoding(machine, &it, text, room);
  }
  free(text);
  free(again);
  free(start);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const int revisions[] = {REVISIONS};
  ISA(Machine) machine;
  ISA(Instruction) it;
  if (size < 3)
    return 0;
  CHECK(ISA(machine_init)(&machine, (ISA(Revision))revisions[data[0] % (sizeof revisions / sizeof(int))]));
  ISA(set_feature)(&machine, (ISA(Feature))(data[1] / 2), data[1] % 2);
  const size_t room = data[2] % 24;
  check_code(&machine, data + 3, size - 3, room);
  check_line(&machine, (const char *)data + 3, size - 3, room);
  size_t walked = 0;
  for (ISA(Cursor) cursor = {data + 3, size - 3, 0}; ISA(next)(&machine, &cursor, &it); walked += it.size)
    CHECK(it.size && it.address == walked);
  CHECK(walked == size - 3);
  return 0;
}

#ifdef WITHOUT_LIBFUZZER
// Takes inputs from standard input, each after two bytes of length, and prints how many it took.
int main(void) {
  size_t count = 0;
  for (uint8_t length[2]; fread(length, 1, 2, stdin) == 2; count++) {
    const size_t size = (size_t)length[0] << 8 | length[1];
    uint8_t *data = (uint8_t *)malloc(size);
    CHECK(fread(data, 1, size, stdin) == size);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
  }
  printf("%zu\n", count);
  return 0;
}
#endif
