// From a mnemonic and the values of fields to bytes.

// Returns how many features are not as the form needs them.
static size_t tg_lacking(const isa_Machine *machine, const struct tg_forms_row *form) {
  size_t count = 0;
  for (size_t i = TG_CODE_WORDS; i < isa_WORDS; i++) {
    uint64_t wrong = (machine->tg_features[i] ^ tg_form_bits(form, i)) & tg_masks[form->mask + i];
    for (; wrong; wrong &= wrong - 1)
      count++;
  }
  return count;
}

static bool tg_is_on_base(const isa_Machine *machine, size_t form) {
  return tg_shape(form, machine->tg_base)->size != 0;
}

// Says whether the machine has the features that the syntax of a form asks for.
static bool tg_passes_gate(const isa_Machine *machine, size_t form) {
  const size_t gate = tg_shape(form, machine->tg_base)->gate;
  return !gate || tg_number_from(gate, machine->tg_features) > 0;
}

static bool tg_is_usable(const isa_Machine *machine, size_t form) {
  return tg_is_on_base(machine, form) && !tg_lacking(machine, &tg_forms[form]) &&
         tg_passes_gate(machine, form);
}

// Returns where the list of an instruction's forms starts.
static size_t tg_forms_of(isa_Mnemonic mnemonic) {
  return (uint64_t)mnemonic < TG_COUNT(tg_mnemonics) ? tg_mnemonics[mnemonic] : 0;
}

bool isa_has_instruction(const isa_Machine *machine, isa_Mnemonic mnemonic) {
  for (size_t at = tg_forms_of(mnemonic); tg_form_lists[at]; at++) {
    if (tg_is_usable(machine, tg_form_lists[at]))
      return true;
  }
  return false;
}

// Gives the bits of a field that hold a value, if it fits.
static bool tg_raw_value(const struct tg_numbers_row *number, bool negative, uint64_t magnitude,
                         uint64_t *raw) {
  const tg_Bounds bounds = tg_bounds(number);
  const uint64_t value = negative ? 0 - magnitude : magnitude;
  const uint64_t offset = (value - bounds.lowest) & tg_value_mask(number);
  const bool is_below = negative && magnitude;
  // Beyond these limits, a number would pass for another that is equal to it modulo 2^64.
  if (number->value_bits ? magnitude > tg_value_mask(number)
                         : is_below != (number->has_sign && value >> 63))
    return false;
  *raw = offset / bounds.step ^ bounds.first;
  return offset % bounds.step == 0 && offset <= bounds.highest - bounds.lowest;
}

static void tg_write_field(uint64_t *words, size_t field, uint64_t value) {
  for (const struct tg_pieces_row *piece = &tg_pieces[field]; piece->width; piece++) {
    const uint64_t mask = tg_ones(piece->width) << piece->low % 64;
    words[piece->low / 64] = (words[piece->low / 64] & ~mask) | (value << piece->low % 64 & mask);
    value = value >> (piece->width - 1) >> 1;
  }
}

// Why a form refuses some values. The later, the nearer it came, and the nearest is told.
typedef enum { TG_NO_FORM, TG_NO_FIELD, TG_NO_ROOM, TG_ILLEGAL, TG_NOT_GIVEN } tg_Objection;

typedef struct {
  tg_Objection objection;
  isa_FieldValue about;
  size_t number;
} tg_Refusal;

static const char tg_illegal_values[] = "these values are illegal, or make another instruction";

static size_t tg_object(tg_Refusal *nearest, tg_Objection objection, isa_FieldValue about,
                        size_t number) {
  const tg_Refusal refusal = {objection, about, number};
  if (objection > nearest->objection)
    *nearest = refusal;
  return 0;
}

static size_t tg_encode_form(const isa_Machine *machine, size_t form, const isa_FieldValue *fields,
                             size_t count, uint64_t *words, tg_Refusal *refusal) {
  const struct tg_layouts_row *layout = tg_layout_of(form, machine->tg_base);
  size_t needed = 0, found;
  for (size_t i = 0; i < isa_WORDS; i++) {
    words[i] = tg_form_bits(&tg_forms[form], i) | machine->tg_features[i] |
               tg_masks[tg_forms[form].mask + 2 * isa_WORDS + i];
  }
  for (size_t i = 0; i < count; i++) {
    const struct tg_fields_row *row = tg_field_in(layout, fields[i].field);
    if (!row)
      return tg_object(refusal, TG_NO_FIELD, fields[i], 0);
    const struct tg_numbers_row *number = &tg_numbers[row->number];
    const uint64_t value = (uint64_t)fields[i].value;
    const bool negative =
        fields[i].value < 0 && (number->has_sign || tg_bounds(number).highest <= INT64_MAX);
    uint64_t raw;
    if (!tg_raw_value(number, negative, negative ? 0 - value : value, &raw))
      return tg_object(refusal, TG_NO_ROOM, fields[i], row->number);
    tg_write_field(words, number->field, raw);
    needed = value && row->end > needed ? row->end : needed;
  }
  const size_t size = tg_identify_made(machine->tg_base, words, form, &found);
  return found == form && size >= needed ? size : tg_object(refusal, TG_ILLEGAL, refusal->about, 0);
}

static bool tg_is_given(const isa_FieldValue *fields, size_t count, size_t field) {
  while (count && (size_t)fields[count - 1].field != field)
    count--;
  return count != 0;
}

// Returns the main field of a piece, or a field of a literal, that has got no value, plus 1.
static size_t tg_not_given(size_t form, size_t base, const uint64_t *words, size_t size,
                           const isa_FieldValue *fields, size_t count) {
  const struct tg_layouts_row *layout = tg_layout_of(form, base);
  isa_Description description;
  tg_Pieces pieces;
  size_t trailing = 0;
  tg_start(&pieces, form, base, words);
  while (tg_next_piece(&pieces, &description)) {
    const size_t field = pieces.piece->field;
    if (pieces.is_there && field && !tg_is_given(fields, count, field - 1))
      return field;
  }
  for (size_t i = 0; size > tg_shape(form, base)->size && i < layout->field_count; i++) {
    const struct tg_fields_row *row = &tg_fields[layout->fields + i];
    if (row->end == size && tg_is_given(fields, count, row->name))
      return 0;
    trailing = trailing || row->end != size ? trailing : row->name + 1u;
  }
  return trailing;
}

// Each caller gets its own copy, so that isa_encode needs none of the arrays that describe.
TG_INLINE size_t tg_encode(const isa_Machine *machine, isa_Mnemonic mnemonic,
                           const isa_Layout *layout, const isa_FieldValue *fields, size_t count,
                           bool strict, uint64_t *words, tg_Refusal *refusal) {
  const size_t base = machine->tg_base;
  memset(refusal, 0, sizeof *refusal);
  for (size_t at = tg_forms_of(mnemonic); tg_form_lists[at]; at++) {
    const size_t form = tg_form_lists[at];
    if (!tg_is_usable(machine, form) ||
        (layout && tg_layout_of(form, base)->name != (uint64_t)*layout))
      continue;
    const size_t size = tg_encode_form(machine, form, fields, count, words, refusal);
    const size_t missing =
        size && strict ? tg_not_given(form, base, words, size, fields, count) : 0;
    if (missing) {
      const isa_FieldValue about = {(isa_Field)(missing - 1), 0};
      tg_object(refusal, TG_NOT_GIVEN, about, 0);
    } else if (size) {
      return size;
    }
  }
  return 0;
}

size_t isa_encode(const isa_Machine *machine, isa_Mnemonic mnemonic, const isa_Layout *layout,
                  const isa_FieldValue *fields, size_t count, uint8_t *bytes, size_t capacity) {
  uint64_t words[isa_WORDS];
  tg_Refusal refusal;
  const size_t size = tg_encode(machine, mnemonic, layout, fields, count, false, words, &refusal);
  if (size > capacity)
    return 0;
  tg_store(words, bytes, size);
  return size;
}

size_t isa_encode_strictly(const isa_Machine *machine, isa_Mnemonic mnemonic,
                           const isa_Layout *layout, const isa_FieldValue *fields, size_t count,
                           uint8_t *bytes, size_t capacity, isa_Error *error) {
  uint64_t words[isa_WORDS];
  tg_Refusal refusal;
  isa_Error ignored;
  error = error ? error : &ignored;
  const size_t size = tg_encode(machine, mnemonic, layout, fields, count, true, words, &refusal);
  if (size)
    return tg_hand_over(words, size, bytes, capacity, error);
  const char *const name = isa_Field_name(refusal.about.field), *const field = name ? name : "";
  switch (refusal.objection) {
  case TG_NO_FORM:
    return tg_refuse(error, "this machine has no such instruction", "");
  case TG_NO_FIELD:
    return tg_refuse(error, "it has no field ", field);
  case TG_NO_ROOM:
    tg_refuse(error, field, " must be ");
    tg_say_range(error, &tg_numbers[refusal.number]);
    tg_say_number(error, ", not ", (uint64_t)refusal.about.value, true);
    return 0;
  case TG_ILLEGAL:
    return tg_refuse(error, tg_illegal_values, "");
  case TG_NOT_GIVEN:
    break;
  }
  return tg_refuse(error, field, " is not given");
}
