// Answers the questions of instructions.py with the generated C, a line for each line.
// The compiler is given HEADER, and ISA(name), which puts the package's prefix before a name.
// Every buffer is allocated at its exact size, so that a sanitizer sees any step beyond one.

#include HEADER

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static ISA(Machine) machine;

static void print_hex(const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    printf("%02x", bytes[i]);
}

static void print_operands(const ISA(Operand) * operands, size_t count) {
  printf(" |");
  for (const ISA(Operand) *it = operands; it < operands + count; it++) {
    if (it->size)
      printf(" %s=%s,%" PRId64 ",%d,%d", ISA(operand_name)(it),
             ISA(RegisterFile_name)((ISA(RegisterFile))it->file), it->value, it->size, it->access);
    else
      printf(" %" PRId64, it->value);
  }
}

static void choose(char *words) {
  ISA(Revision) revision;
  ISA(Feature) feature;
  if (!ISA(Revision_from_name)(strtok(words, " "), &revision) ||
      !ISA(machine_init)(&machine, revision))
    exit(3);
  for (char *word; (word = strtok(NULL, " ")) != NULL;) {
    if (!ISA(Feature_from_name)(word + 1, &feature) ||
        !ISA(set_feature)(&machine, feature, *word == '+'))
      exit(3);
  }
}

static void disassemble(const uint8_t *bytes, size_t size, bool aliases) {
  char *text = (char *)malloc(ISA(MAX_TEXT)), *start = (char *)malloc(5);
  const size_t found = ISA(disassemble)(&machine, bytes, size, aliases, text, ISA(MAX_TEXT));
  if (ISA(disassemble)(&machine, bytes, size, aliases, start, 5) != found ||
      strncmp(start, text, 4))
    exit(4);
  if (found)
    printf("%zu %s", found, text);
  free(text);
  free(start);
}

// Exits unless classifying gives what decoding did. The struct has its members in the enum's order.
static void classify(const uint8_t *bytes, size_t size, const ISA(Instruction) * it) {
  ISA(Form) form;
  ISA(Fields) fields;
  int64_t members[sizeof fields / sizeof(int64_t)];
  memset(&fields, 0xFF, sizeof fields);
  if (ISA(classify)(&machine, bytes, size, &form, &fields) != it->size)
    exit(5);
  if (it->size && (form.mnemonic != it->mnemonic || form.layout != it->layout))
    exit(6);
  memcpy(members, &fields, sizeof fields);
  for (size_t i = 0; it->size && i < sizeof members / sizeof *members; i++) {
    int64_t value = 0;
    ISA(field)(it, (ISA(Field))i, &value);
    if (members[i] != value)
      exit(7);
  }
}

static void describe(const uint8_t *bytes, size_t size) {
  ISA(Instruction) it;
  ISA(Operand) registers[ISA(MAX_REGISTERS)];
  ISA(FieldValue) fields[ISA(MAX_FIELDS)];
  uint8_t again[ISA(MAX_BYTES)];
  char text[ISA(MAX_TEXT)];
  printf("%zu", ISA(length)(&machine, bytes, size));
  const size_t length = ISA(decode)(&machine, bytes, size, 0x1000, &it);
  classify(bytes, size, &it);
  if (!length)
    return;
  ISA(print)(&it, true, text, sizeof text);
  printf(" %d %s %s %d ", it.size, ISA(Mnemonic_name)(it.mnemonic), ISA(Layout_name)(it.layout),
         it.effects);
  if (it.has_target)
    printf("%" PRIu64, it.target);
  print_operands(it.operands, it.operand_count);
  print_operands(registers, ISA(reads)(&it, registers, ISA(MAX_REGISTERS)));
  print_operands(registers, ISA(writes)(&it, registers, ISA(MAX_REGISTERS)));
  const size_t count = ISA(fields)(&it, fields, ISA(MAX_FIELDS));
  printf(" |");
  for (size_t i = 0; i < count; i++)
    printf(" %s=%" PRIx64, ISA(Field_name)(fields[i].field), (uint64_t)fields[i].value);
  printf(" | ");
  print_hex(again,
            ISA(encode)(&machine, it.mnemonic, &it.layout, fields, count, again, sizeof again));
  printf(" | %s", text);
}

static void walk(const uint8_t *bytes, size_t size) {
  ISA(Cursor) cursor = {.bytes = bytes, .size = size, .address = 0x1000};
  ISA(Instruction) it;
  ISA(Operand) registers[ISA(MAX_REGISTERS)];
  char *text = (char *)malloc(ISA(MAX_TEXT));
  while (ISA(next)(&machine, &cursor, &it)) {
    ISA(print)(&it, true, text, ISA(MAX_TEXT));
    printf(";%" PRIu64 " %d %s", it.address, it.size, text);
    if (!it.known)
      continue;
    print_operands(it.operands, it.operand_count);
    print_operands(registers, ISA(reads)(&it, registers, ISA(MAX_REGISTERS)));
    print_operands(registers, ISA(writes)(&it, registers, ISA(MAX_REGISTERS)));
  }
  free(text);
}

static void assemble(const char *text, size_t size) {
  uint8_t *bytes = (uint8_t *)malloc(ISA(MAX_BYTES));
  ISA(Error) error;
  print_hex(bytes, ISA(assemble)(&machine, text, size, bytes, ISA(MAX_BYTES), &error));
  if (error.column)
    printf("%zu: %s", error.column, error.reason);
  free(bytes);
}

int main(void) {
  static char line[1 << 14];
  while (fgets(line, sizeof line, stdin)) {
    line[strcspn(line, "\n")] = '\0';
    const size_t size = strlen(line + 1) / 2;
    uint8_t *bytes = (uint8_t *)malloc(size);
    for (size_t i = 0; i < size && *line != 'm'; i++) {
      const char digits[] = {line[1 + 2 * i], line[2 + 2 * i], '\0'};
      bytes[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    if (*line == 'm')
      choose(line + 1);
    else if (*line == 'a')
      assemble((const char *)bytes, size);
    else if (*line == 'h')
      printf("%d", ISA(has_instruction)(&machine, (ISA(Mnemonic))(bytes[0] << 8 | bytes[1])));
    else if (*line == 'w')
      walk(bytes, size);
    else if (*line == 'd')
      describe(bytes, size);
    else
      disassemble(bytes, size, *line == 'p');
    putchar('\n');
    free(bytes);
  }
  return 0;
}
