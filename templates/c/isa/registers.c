// Which registers an instruction reads and writes, and which part of which register each is.

const char *isa_operand_name(const isa_Operand *operand) { return tg_text_at(operand->tg_name); }

// Returns NULL for a whole register.
static const struct tg_parts_row *tg_part_row(const isa_Operand *operand) {
  const uint64_t key = (uint64_t)operand->tg_name << 8 | operand->file;
  const struct tg_parts_row *row = tg_parts;
  for (size_t count = TG_PARTS; count > 1; count -= count / 2)
    row += ((uint64_t)row[count / 2].name << 8 | row[count / 2].file) <= key ? count / 2 : 0;
  return row->width && ((uint64_t)row->name << 8 | row->file) == key ? row : NULL;
}

isa_Part isa_part(const isa_Operand *operand) {
  const struct tg_parts_row *row = tg_part_row(operand);
  isa_Part part = {*operand, 0, 0};
  if (row) {
    part.whole.tg_name = row->whole_name;
    part.whole.file = row->whole_file;
    part.whole.value = row->whole_first;
    part.low = row->low;
    part.width = row->width;
  }
  return part;
}

bool isa_overlaps(const isa_Operand *one, const isa_Operand *other) {
  const isa_Part a = isa_part(one), b = isa_part(other);
  if (!one->size || !other->size || a.whole.file != b.whole.file)
    return false;
  if (a.width && b.width && (a.low >= b.low + b.width || b.low >= a.low + a.width))
    return false;
  return a.whole.value < b.whole.value + b.whole.size &&
         b.whole.value < a.whole.value + a.whole.size;
}

// Adds a register to `list` if it has `access` and is not there yet. Returns the new count.
static size_t tg_list_once(isa_Operand *list, size_t count, isa_Operand operand, unsigned access) {
  for (size_t i = 0; i < count; i++) {
    if (list[i].tg_name == operand.tg_name && list[i].file == operand.file)
      return count;
  }
  if (operand.access & access)
    list[count++] = operand;
  return count;
}

static size_t tg_registers(const isa_Instruction *instruction, unsigned access,
                           isa_Operand *registers, size_t capacity) {
  isa_Operand used[isa_MAX_REGISTERS + 1], found[isa_MAX_REGISTERS];
  size_t total = 0, count = 0;
  for (size_t i = 0; i < instruction->operand_count; i++)
    used[total++] = instruction->operands[i];
  for (size_t i = 0; i < instruction->tg_implicit_count; i++)
    used[total++] = instruction->tg_implicit[i];
  for (size_t at = tg_forms[instruction->tg_form].implicit; tg_implicit[at].access; at++)
    tg_set_operand(&used[total++], tg_implicit[at].meaning, tg_implicit[at].access);
  for (size_t i = 0; i < total; i++)
    count = tg_list_once(found, count, used[i], access);
  for (size_t i = 0; i < total; i++) {
    const struct tg_parts_row *row = used[i].access & isa_WRITE ? tg_part_row(&used[i]) : NULL;
    if (row) {
      isa_Operand whole = isa_part(&used[i]).whole;
      whole.access = (uint8_t)(row->access | (whole.access & isa_ANY));
      count = tg_list_once(found, count, whole, access);
    }
  }
  for (size_t i = 0; i < count && i < capacity; i++)
    registers[i] = found[i];
  return count;
}

size_t isa_reads(const isa_Instruction *instruction, isa_Operand *registers, size_t capacity) {
  return tg_registers(instruction, isa_READ, registers, capacity);
}

size_t isa_writes(const isa_Instruction *instruction, isa_Operand *registers, size_t capacity) {
  return tg_registers(instruction, isa_WRITE, registers, capacity);
}
