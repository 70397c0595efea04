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

static bool tg_is_usable(const isa_Machine *machine, size_t form) {
  return tg_is_on_base(machine, form) && !tg_lacking(machine, &tg_forms[form]);
}

// Returns where the list of an instruction's forms starts.
static size_t tg_forms_of(isa_Mnemonic mnemonic) {
  return (uint64_t)mnemonic < TG_COUNT(tg_mnemonics) ? tg_mnemonics[mnemonic] : 0;
}

bool isa_has_instruction(const isa_Machine *machine, isa_Mnemonic mnemonic) {
  for (size_t at = tg_forms_of(mnemonic); tg_form_lists[at]; at++) {
    const size_t form = tg_form_lists[at], gate = tg_shape(form, machine->tg_base)->gate;
    if (tg_is_usable(machine, form) && (!gate || tg_number_from(gate, machine->tg_features) > 0))
      return true;
  }
  return false;
}

// The highest value of a field and, less its sign, the lowest.
static uint64_t tg_highest(const struct tg_numbers_row *number) {
  return tg_ones(number->width - number->is_signed) << number->shift;
}

static uint64_t tg_lowest(const struct tg_numbers_row *number) {
  return (uint64_t)number->is_signed << (number->width - 1 + number->shift);
}

// Gives the bits of a field that hold a value, if it fits.
static bool tg_raw_value(const struct tg_numbers_row *number, bool negative, uint64_t magnitude,
                         uint64_t *raw) {
  if (number->plus) {
    // Such a field is narrow enough that none of this overflows.
    const int64_t typed = magnitude >> 63 ? INT64_MAX : (int64_t)magnitude;
    const uint64_t value = (uint64_t)(negative ? -typed : typed) - (uint64_t)number->plus;
    negative = value >> 63;
    magnitude = negative ? 0 - value : value;
  }
  *raw = (negative ? 0 - magnitude : magnitude) >> number->shift;
  return magnitude <= (negative ? tg_lowest(number) : tg_highest(number)) &&
         !(magnitude & tg_ones(number->shift));
}

static void tg_write_field(uint64_t *words, size_t field, uint64_t value) {
  for (const struct tg_pieces_row *piece = &tg_pieces[field]; piece->width; piece++) {
    const uint64_t mask = tg_ones(piece->width) << piece->low % 64;
    words[piece->low / 64] = (words[piece->low / 64] & ~mask) | (value << piece->low % 64 & mask);
    value = value >> (piece->width - 1) >> 1;
  }
}

static size_t tg_encode_form(const isa_Machine *machine, size_t form, const isa_FieldValue *fields,
                             size_t count, uint64_t *words) {
  const struct tg_layouts_row *layout = tg_layout_of(form, machine->tg_base);
  size_t needed = 0, found;
  for (size_t i = 0; i < isa_WORDS; i++) {
    words[i] = tg_form_bits(&tg_forms[form], i) | machine->tg_features[i] |
               tg_masks[tg_forms[form].mask + 2 * isa_WORDS + i];
  }
  for (size_t i = 0; i < count; i++) {
    const struct tg_fields_row *row = tg_field_in(layout, fields[i].field);
    if (!row)
      return 0;
    const struct tg_numbers_row *number = &tg_numbers[row->number];
    const uint64_t value = (uint64_t)fields[i].value;
    const bool negative = fields[i].value < 0 && tg_highest(number) <= INT64_MAX;
    uint64_t raw;
    if (!tg_raw_value(number, negative, negative ? 0 - value : value, &raw))
      return 0;
    tg_write_field(words, number->field, raw);
    needed = value && row->end > needed ? row->end : needed;
  }
  const size_t size = tg_identify_made(machine->tg_base, words, form, &found);
  return found == form && size >= needed ? size : 0;
}

size_t isa_encode(const isa_Machine *machine, isa_Mnemonic mnemonic, const isa_Layout *layout,
                  const isa_FieldValue *fields, size_t count, uint8_t *bytes, size_t capacity) {
  for (size_t at = tg_forms_of(mnemonic); tg_form_lists[at]; at++) {
    const size_t form = tg_form_lists[at];
    uint64_t words[isa_WORDS];
    if (!tg_is_usable(machine, form) ||
        (layout && tg_layout_of(form, machine->tg_base)->name != (uint64_t)*layout))
      continue;
    const size_t size = tg_encode_form(machine, form, fields, count, words);
    if (size > capacity)
      return 0;
    if (size) {
      tg_store(words, bytes, size);
      return size;
    }
  }
  return 0;
}
