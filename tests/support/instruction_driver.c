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
    const ISA(Part) part = ISA(part)(it);
    if (it->size)
      printf(" %s=%s,%" PRId64 ",%d,%d", ISA(operand_name)(it),
             ISA(RegisterFile_name)((ISA(RegisterFile))it->file), it->value, it->size, it->access);
    else if (it->access & ISA(KEYWORD))
      printf(" keyword");
    else
      printf(" %" PRId64, it->value);
    if (part.width)
      printf("<%s,%s,%" PRId64 ",%u,%u>", ISA(operand_name)(&part.whole),
             ISA(RegisterFile_name)((ISA(RegisterFile))part.whole.file), part.whole.value, part.low,
             part.width);
  }
}

static void print_description(const ISA(Description) * it, bool has_value) {
  uint64_t bits;
  printf("%s;%s;%s;", it->role, it->text, it->type ? it->type : "");
  for (size_t i = 0; i < it->modifier_count; i++)
    printf("%s%s", i ? " " : "", it->modifiers[i]);
  putchar(';');
  if (has_value)
    printf("%" PRIu64, (uint64_t)it->value);
  putchar(';');
  memcpy(&bits, &it->as_float, sizeof bits);
  if (it->is_float && it->as_float != it->as_float)
    printf("nan");
  else if (it->is_float)
    printf("%016" PRIx64, bits);
  putchar(';');
}

static void pieces(const uint8_t *bytes, size_t size) {
  ISA(Instruction) it;
  ISA(Operand) registers[ISA(MAX_OPERANDS) + ISA(MAX_REGISTERS)];
  ISA(Mnemonic) operations[8];
  ISA(Description) *about = (ISA(Description) *)malloc(sizeof *about), named;
  size_t count = 0, at = 0;
  ISA(decode)(&machine, bytes, size, 0x1000, &it);
  for (; ISA(describe_operand)(&it, at, about); at++) {
    print_description(about, !it.operands[at].size);
    printf("%zu|", about->operation);
    if (it.operands[at].size)
      registers[count++] = it.operands[at];
    if (*about->text && !ISA(describe)(&it, about->role, &named))
      exit(8);
  }
  if (at != it.operand_count)
    exit(9);
  for (at = 0; ISA(describe_modifier)(&it, at, about); at++) {
    ISA(Description) plain = *about;
    plain.is_float = false;
    print_description(&plain, true);
    putchar('|');
  }
  count += ISA(reads)(&it, registers + count, ISA(MAX_REGISTERS));
  for (at = 0; at < count; at++)
    printf("%d", ISA(overlaps)(&registers[at], registers));
  for (at = 0, count = ISA(operations)(&it, operations, 8); at < count; at++)
    printf(" %s", ISA(Mnemonic_name)(operations[at]));
  free(about);
}

// Reads a mnemonic, and then the name and the value of each field.
static size_t encode(char *words, uint8_t *bytes, ISA(Error) * error) {
  ISA(Mnemonic) mnemonic;
  ISA(FieldValue) fields[ISA(MAX_FIELDS) + 1];
  size_t count = 0;
  if (!ISA(Mnemonic_from_name)(strtok(words, " "), &mnemonic))
    exit(3);
  for (char *word; (word = strtok(NULL, " ")) != NULL; count++) {
    if (!ISA(Field_from_name)(word, &fields[count].field))
      exit(3);
    fields[count].value = strtoll(strtok(NULL, " "), NULL, 10);
  }
  return ISA(encode_strictly)(&machine, mnemonic, NULL, fields, count, bytes, ISA(MAX_BYTES), error);
}

// Reads the size of some bytes, the bytes, and then a target, or a role or position and a text.
static size_t edit(char command, const uint8_t *question, uint8_t *bytes, ISA(Error) * error) {
  ISA(Instruction) it;
  const uint8_t *const rest = question + 1 + *question;
  uint64_t target = 0;
  ISA(decode)(&machine, question + 1, *question, 0x1000, &it);
  for (size_t i = 0; command == 't' && i < 8; i++)
    target = target << 8 | rest[i];
  if (command == 't')
    return ISA(retarget)(&it, target, bytes, ISA(MAX_BYTES), error);
  const char *const which = (const char *)rest, *const text = which + strlen(which) + 1;
  if (strspn(which, "0123456789") == strlen(which))
    return ISA(replace_operand)(&it, strtoul(which, NULL, 10), text, bytes, ISA(MAX_BYTES), error);
  return ISA(replace)(&it, which, text, bytes, ISA(MAX_BYTES), error);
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
  printf(" %d %s %s %d %d ", it.size, ISA(Mnemonic_name)(it.mnemonic), ISA(Layout_name)(it.layout),
         it.effects, it.falls_through);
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

static void make_bytes(char command, uint8_t *question, size_t size) {
  uint8_t *bytes = (uint8_t *)malloc(ISA(MAX_BYTES));
  ISA(Error) error;
  if (command == 'a')
    size = ISA(assemble)(&machine, (const char *)question, size, bytes, ISA(MAX_BYTES), &error);
  else if (command == 'e')
    size = encode((char *)question, bytes, &error);
  else
    size = edit(command, question, bytes, &error);
  print_hex(bytes, size);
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
    else if (strchr("aert", *line))
      make_bytes(*line, bytes, size);
    else if (*line == 'f')
      printf("%d", (int)ISA(diagnose)(&machine, bytes, size));
    else if (*line == 'o')
      pieces(bytes, size);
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
