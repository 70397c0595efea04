// From bytes to a form, and to its text or its operands.
//
// An instruction is held as isa_WORDS words: its bytes, little-endian, and then the features. The
// context is the top of the last word.

#if defined(__GNUC__) && defined(__OPTIMIZE__)
// One function lists operands and prints, and each caller gets a copy that does only its half.
#define TG_INLINE static inline __attribute__((always_inline))
#define TG_APART static __attribute__((noinline))
#define TG_EACH_WORD _Pragma("GCC unroll 8")
#else
#define TG_INLINE static inline
#define TG_APART static
#define TG_EACH_WORD
#endif

#define TG_COUNT(array) (sizeof(array) / sizeof(array)[0])

enum { TG_END, TG_TABLE, TG_RANGES, TG_NUMBER, TG_RELATIVE, TG_ABSOLUTE, TG_EFFECT, TG_FAIL };
enum { TG_CONSTANTS = 4, TG_SIGNED = 8, TG_IMPLICIT = 16 };
// What `falls_through` says, as further effects.
enum { TG_STOPS = 512, TG_GOES_ON = 1024 };
enum { TG_DECIMAL, TG_WITH_SIGN, TG_HEXADECIMAL, TG_QUICK_STYLES };

static const char *tg_text_at(size_t at) { return (const char *)&tg_text + at; }

static uint64_t tg_ones(unsigned width) {
  return width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}

static int64_t tg_signed(uint64_t value) {
  return value <= INT64_MAX ? (int64_t)value : -(int64_t)~value - 1;
}

// How many bytes are loaded at once. An emulator often has just the four of one instruction.
enum { TG_LOADED = isa_MAX_BYTES <= 4 ? 4 : 8 * TG_CODE_WORDS };

TG_INLINE uint64_t tg_load_half(const uint8_t *b) {
  return (uint32_t)b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

TG_INLINE uint64_t tg_load_word(const uint8_t *b) {
  return tg_load_half(b) | tg_load_half(b + 4) << 32;
}

// The same, but it needs no more than TG_LOADED bytes.
TG_INLINE uint64_t tg_load_code_word(const uint8_t *b) {
  return TG_LOADED < 8 ? tg_load_half(b) : tg_load_word(b);
}

TG_INLINE void tg_load_code(const uint8_t *bytes, uint64_t *words) {
  TG_EACH_WORD
  for (size_t i = 0; i < TG_CODE_WORDS; i++)
    words[i] = tg_load_code_word(bytes + 8 * i);
}

TG_INLINE void tg_load(const isa_Machine *machine, const uint8_t *bytes, size_t size,
                       uint64_t *words) {
  uint8_t padded[TG_LOADED];
  if (size < sizeof padded) {
    memset(padded, 0, sizeof padded);
    if (size)
      memcpy(padded, bytes, size);
    bytes = padded;
  }
  tg_load_code(bytes, words);
  for (size_t i = TG_CODE_WORDS; i < isa_WORDS; i++)
    words[i] = machine->tg_features[i];
}

// Returns the bits of `words[at]` that are among the first `size` bytes, or are no code at all.
static uint64_t tg_bits_within(size_t size, size_t at) {
  const size_t left = size > 8 * at ? size - 8 * at : 0;
  return at < TG_CODE_WORDS && left < 8 ? tg_ones(8 * (unsigned)left) : UINT64_MAX;
}

static void tg_store(const uint64_t *words, uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    bytes[i] = (uint8_t)(words[i / 8] >> i % 8 * 8);
}

TG_INLINE uint64_t tg_bits_from(const uint64_t *words, size_t low) {
  return words[low / 64] >> low % 64;
}

TG_INLINE uint64_t tg_read_field(const uint64_t *words, size_t field) {
  uint64_t value = 0;
  unsigned place = 0;
  for (const struct tg_pieces_row *piece = &tg_pieces[field]; piece->width; piece++) {
    value |= (tg_bits_from(words, piece->low) & UINT64_MAX >> (64 - piece->width)) << place;
    place += piece->width;
  }
  return value;
}

TG_INLINE uint64_t tg_value_mask(const struct tg_numbers_row *number) {
  return UINT64_MAX >> (64u - number->value_bits) % 64;
}

// Returns the number for a value of its field, modulo 2^64. `as_signed` gives it a sign that its
// text does not show.
TG_INLINE uint64_t tg_value_of(const struct tg_numbers_row *number, uint64_t raw, bool as_signed) {
  const uint64_t sign = (uint64_t)(number->is_signed | as_signed) << ((number->width - 1u) % 64);
  const uint64_t scaled = (((raw ^ sign) - sign) << number->shift) * (uint64_t)number->times;
  return (scaled + (uint64_t)number->plus) & (as_signed ? UINT64_MAX : tg_value_mask(number));
}

TG_INLINE uint64_t tg_read_number(const uint64_t *words, const struct tg_numbers_row *number) {
  return tg_value_of(number, tg_read_field(words, number->field), false);
}

// Copying a fixed number of bytes takes no branch, so this copies `usual` even if there are fewer.
// Texts and buffers have TG_SLACK to spare.
TG_INLINE char *tg_copy(char *out, size_t at, size_t size, size_t usual) {
  const char *const text = tg_text_at(at);
  memcpy(out, text, usual);
  // In halves, or GCC makes a call of this loop, and keeps fewer of the caller's values in registers.
  for (size_t done = usual; done < size; done += 16) {
    memcpy(out + done, text + done, 8);
    memcpy(out + done + 8, text + done + 8, 8);
  }
  return out + size;
}

// Writes eight characters, the lowest byte first, less the first `skipped`.
TG_INLINE char *tg_put_digits(char *out, uint64_t digits, unsigned skipped) {
  digits >>= 8 * skipped;
  out[0] = (char)digits, out[1] = (char)(digits >> 8), out[2] = (char)(digits >> 16);
  out[3] = (char)(digits >> 24), out[4] = (char)(digits >> 32), out[5] = (char)(digits >> 40);
  out[6] = (char)(digits >> 48), out[7] = (char)(digits >> 56);
  return out + 8 - skipped;
}

// The next two spread a number of up to eight digits over the bytes of a word, the most significant
// in the lowest. Each halves every lane at once: a loop over the digits would be mispredicted.
TG_INLINE uint64_t tg_decimal_lanes(uint64_t value) {
  const uint64_t fours = value / 10000 | value % 10000 << 32;
  const uint64_t hundreds = fours * 10486 >> 20 & 0x7F0000007F;
  const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
  return tens | (twos - 10 * tens) << 8;
}

TG_INLINE uint64_t tg_hexadecimal_lanes(uint64_t value) {
  value = (value >> 16 | value << 32) & 0x0000FFFF0000FFFF;
  value = (value >> 8 | value << 16) & 0x00FF00FF00FF00FF;
  return (value >> 4 | value << 8) & 0x0F0F0F0F0F0F0F0F;
}

// Counts the bytes that are 0 below the lowest that is not.
TG_INLINE unsigned tg_low_zeros(uint64_t word) {
  const uint64_t ones = 0x0101010101010101;
  return (unsigned)((((word - 1) & ~word) >> 7 & ones) * ones >> 56);
}

// Writes up to eight digits. Unless `all` are wanted, those before the first that is not 0 are left
// out.
TG_INLINE char *tg_put_lanes(char *out, uint64_t value, bool is_hexadecimal, bool all) {
  const uint64_t lanes = is_hexadecimal ? tg_hexadecimal_lanes(value) : tg_decimal_lanes(value);
  const uint64_t ones = 0x0101010101010101, marked = lanes | UINT64_C(1) << 56 | all;
  const uint64_t letters = is_hexadecimal ? (lanes + 6 * ones) >> 4 & ones : 0;
  const uint64_t digits = lanes + '0' * ones + ('a' - '0' - 10) * letters;
  return tg_put_digits(out, digits, tg_low_zeros(marked));
}

static char *tg_put_long(char *out, uint64_t value, bool is_hexadecimal) {
  const uint64_t base = is_hexadecimal ? UINT64_C(1) << 32 : 100000000, low = value % base;
  if (value >= base)
    out = tg_put_long(out, value / base, is_hexadecimal);
  return tg_put_lanes(out, low, is_hexadecimal, value >= base);
}

// Writes a number, and may spoil the eight characters after it.
TG_INLINE char *tg_format(char *out, uint64_t value, bool is_signed, unsigned style) {
  const uint64_t negative = is_signed & value >> 63;
  *out = (char)('+' + negative * ('-' - '+'));
  out += negative | (style == TG_WITH_SIGN);
  value = (value ^ (0 - negative)) + negative;
  if (style != TG_HEXADECIMAL)
    return value < 100000000 ? tg_put_lanes(out, value, false, false)
                             : tg_put_long(out, value, false);
  *out++ = '0';
  *out++ = 'x';
  return value >> 32 ? tg_put_long(out, value, true) : tg_put_lanes(out, value, true, false);
}

// The same for any row of tg_styles.
static char *tg_format_slowly(char *out, uint64_t value, bool is_signed, size_t row) {
  const struct tg_styles_row *style = &tg_styles[row];
  const char *const start = out;
  const char *const letters = style->is_upper ? "0123456789ABCDEFX" : "0123456789abcdefx";
  const bool negative = is_signed && value >> 63;
  char digits[64];
  size_t count = 0;
  if (negative || style->has_plus)
    *out++ = negative ? '-' : '+';
  if (style->has_prefix) {
    *out++ = '0';
    *out++ = style->radix == 2 ? 'b' : letters[16];
  }
  for (value = negative ? 0 - value : value; value || !count; value /= style->radix)
    digits[count++] = letters[value % style->radix];
  while ((size_t)(out - start) + count < style->pad)
    *out++ = '0';
  while (count)
    *out++ = digits[--count];
  return out;
}

// Returns the address from which a relative target of an instruction at `address` counts.
TG_INLINE uint64_t tg_origin(const struct tg_numbers_row *number, uint64_t address) {
  return (address + (uint64_t)number->lead) >> number->align_bits << number->align_bits;
}

TG_INLINE size_t tg_in_ranges(const uint64_t *words, size_t at) {
  const uint64_t value = tg_read_field(words, (size_t)tg_ranges[at].last);
  size_t first = at + 1;
  for (size_t count = tg_ranges[at].entry; count > 1; count -= count / 2)
    first += tg_ranges[first + count / 2 - 1].last < value ? count / 2 : 0;
  return tg_ranges[first].entry;
}

TG_INLINE void tg_set_operand(isa_Operand *operand, size_t meaning, unsigned access) {
  *operand = tg_meanings[meaning];
  operand->access |= (uint8_t)(access & (isa_READ | isa_WRITE));
}

// Returns the number that a program gives, or -1 if it gives none.
static int64_t tg_number_from(size_t program, const uint64_t *words);

// Puts the register of an entry in its bank, and returns false if there is no such register.
static bool tg_move(const struct tg_entries_row *entry, size_t program, const uint64_t *words,
                    char **text, isa_Operand *operand) {
  const size_t at = tg_in_banks[entry->meaning];
  const int64_t bank = at ? tg_number_from(program, words) : 0;
  if (bank <= 0)
    return true;
  const uint32_t name = tg_moved[at + (size_t)bank - 1];
  if (text && entry->size) {
    const size_t size = strlen(tg_text_at(name));
    memcpy(*text, " /*", 3);
    memcpy(*text + 3, tg_text_at(name), size);
    memcpy(*text + 3 + size, "*/", 2);
    *text += size + 5;
  }
  if (operand) {
    operand->value += bank * tg_bank_sizes[operand->file];
    operand->tg_name = name;
  }
  return name != 0;
}

// Runs a program, and returns the instruction's size, or 0 if it is illegal. It goes on with the
// text at `*text` if that is not NULL, and lists the operands in `listing` if that is not NULL.
// After illegal bits, the listing's `size` is how many bytes it took to find them.
// Without `in_context`, every register is in bank 0.
TG_INLINE size_t tg_run(size_t program, const uint64_t *words, size_t size, char **text,
                        isa_Instruction *listing, bool in_context) {
  size_t returns[TG_DEPTH], depth = 0, count = 0;
  char *out = text ? *text : NULL;
  if (listing) {
    listing->has_target = false;
    listing->tg_effects = listing->tg_implicit_count = 0;
  }
  for (;;) {
    const size_t next = tg_programs[program++];
    // Step 0 ends a program, and does nothing else.
    if (!next && !depth)
      break;
    const struct tg_steps_row *step = &tg_steps[next];
    size_t found;
    if (text)
      out = tg_copy(out, step->text, step->size, 16);
    size = step->extent > size ? step->extent : size;
    if (step->op == TG_TABLE) {
      const size_t index = (size_t)((tg_bits_from(words, step->low) & step->mask) |
                                    (tg_bits_from(words, step->low2) & step->mask2) << step->width);
      found = tg_pages[tg_tables[step->at + (index >> TG_PAGE_BITS)] + index % (1 << TG_PAGE_BITS)];
    } else if (step->op == TG_END) {
      if (!depth)
        break;
      program = returns[--depth];
      continue;
    } else if (step->op == TG_RANGES) {
      found = tg_in_ranges(words, step->at);
    } else if (step->op == TG_FAIL) {
      if (listing)
        listing->size = (uint8_t)size;
      return 0;
    } else if (step->op == TG_EFFECT) {
      if (listing)
        listing->tg_effects |= (uint16_t)step->at;
      continue;
    } else {
      const struct tg_numbers_row *number = &tg_numbers[step->at];
      if (text && step->op == TG_NUMBER) {
        const uint64_t value = tg_read_number(words, number);
        out = TG_COUNT(tg_styles) > TG_QUICK_STYLES && number->style >= TG_QUICK_STYLES
                  ? tg_format_slowly(out, value, number->has_sign, number->style)
                  : tg_format(out, value, number->has_sign, number->style);
      }
      if (listing && step->op == TG_NUMBER) {
        const uint64_t raw = tg_read_field(words, number->field);
        const bool as_signed = (step->access & TG_SIGNED) != 0;
        tg_set_operand(&listing->operands[count], 0, 0);
        listing->operands[count].value = tg_signed(tg_value_of(number, raw, as_signed));
        count += (step->access & TG_CONSTANTS) != 0;
      } else if (listing) {
        listing->has_target = true;
        listing->tg_target = (uint32_t)step->at;
        listing->tg_is_relative = step->op == TG_RELATIVE;
        listing->target = tg_read_number(words, number);
        listing->target += step->op == TG_RELATIVE ? tg_origin(number, listing->address) : 0;
        listing->target &= tg_ones(number->wrap);
      }
      continue;
    }
    const struct tg_entries_row *entry = &tg_entries[found];
    if (text)
      out = tg_copy(out, entry->text, entry->size, 16);
    if (listing) {
      // There is room for one too many, so that this needs no branch.
      tg_set_operand(&listing->operands[count], entry->meaning, step->access & entry->kind);
      count += (step->access & entry->kind) != 0;
    }
    if (in_context && step->bank && entry->kind & isa_READ &&
        !tg_move(entry, step->bank, words, text ? &out : NULL,
                 listing ? &listing->operands[count - 1] : NULL))
      return 0;
    if (listing && entry->kind & TG_IMPLICIT)
      listing->tg_implicit[listing->tg_implicit_count++] = listing->operands[--count];
    if (entry->program) {
      returns[depth++] = program;
      program = entry->program;
    }
  }
  if (text)
    *text = out;
  if (listing)
    listing->operand_count = count;
  return size;
}

// The same, for callers that are in no hurry.
static size_t tg_run_slowly(size_t program, const uint64_t *words, size_t size, char **text,
                            isa_Instruction *listing) {
  listing->address = 0;
  return tg_run(program, words, size, text, listing, false);
}

static int64_t tg_number_from(size_t program, const uint64_t *words) {
  isa_Instruction listing;
  listing.address = 0;
  listing.operands[0].value = -1;
  return tg_run(program, words, 1, NULL, &listing, false) ? listing.operands[0].value : -1;
}

// The shift is in two steps, since C cannot shift by 64.
TG_INLINE uint64_t tg_context(const uint64_t *words) {
  return words[isa_WORDS - 1] >> 1 >> (63 - TG_CONTEXT_BITS);
}

// Returns the row with no size if the form is not on that base.
TG_INLINE const struct tg_shapes_row *tg_shape(size_t form, size_t base) {
  return &tg_shapes[tg_by_base[tg_forms[form].shapes + base]];
}

// Returns word `i` of the bits of a form. Its mask is at `form->mask`.
TG_INLINE uint64_t tg_form_bits(const struct tg_forms_row *form, size_t i) {
  return tg_masks[form->mask + isa_WORDS + i] | (i ? 0 : (uint64_t)form->bits);
}

// The words of `code` and of `features` are each at their place among isa_WORDS.
TG_INLINE bool tg_matches(const struct tg_forms_row *form, const uint64_t *code,
                          const uint64_t *features) {
  uint64_t differences = 0;
  TG_EACH_WORD
  for (size_t i = 0; i < TG_CODE_WORDS; i++)
    differences |= (code[i] & tg_masks[form->mask + i]) ^ tg_form_bits(form, i);
  if (differences)
    return false;
  TG_EACH_WORD
  for (size_t i = TG_CODE_WORDS; i < isa_WORDS; i++)
    differences |= (features[i] & tg_masks[form->mask + i]) ^ tg_form_bits(form, i);
  return !differences;
}

// Says whether a form that is too long for `room` is meant, since all that it fixes is there.
static bool tg_is_cut_short(const struct tg_forms_row *form, size_t room) {
  for (size_t byte = room; byte < isa_MAX_BYTES; byte++) {
    if ((uint64_t)tg_masks[form->mask + byte / 8] >> byte % 8 * 8 & 0xFF)
      return false;
  }
  return true;
}

// Returns the size of the instruction in `words`, or 0, and says which form under `root` it is.
// `text` and `listing` are as for tg_run, but the text starts anew.
TG_INLINE size_t tg_try_leaf(size_t base, const uint64_t *words, size_t room, size_t root,
                             size_t *number, char **text, isa_Instruction *listing,
                             bool in_context) {
  char *const start = text ? *text : NULL;
  size_t at = tg_leaf(root, words);
  for (; (*number = tg_leaves[at]) != 0; at += 2) {
    const struct tg_forms_row *form = &tg_forms[*number];
    if (!tg_matches(form, words, words))
      continue;
    const struct tg_shapes_row *shape = tg_shape(*number, base);
    if (text)
      *text = tg_copy(start, form->text, form->size, TG_SLACK);
    size_t size = shape->size;
    if (text || listing || !shape->plain)
      size = tg_run(tg_leaves[at + 1], words, size, text, listing, in_context);
    if (size && size <= room)
      return size;
    if (size && tg_is_cut_short(form, room))
      break;
  }
  *number = 0;
  return 0;
}

static size_t tg_find_in_context(size_t base, const uint64_t *words, size_t room, size_t root,
                                 size_t *number, char **text, isa_Instruction *listing) {
  return tg_try_leaf(base, words, room, root, number, text, listing, true);
}

// Nearly all code has a context of 0, and gets a copy of the search that never looks for a bank.
TG_INLINE size_t tg_find(size_t base, const uint64_t *words, size_t room, size_t root,
                         size_t *number, char **text, isa_Instruction *listing) {
  if (tg_context(words))
    return tg_find_in_context(base, words, room, root, number, text, listing);
  return tg_try_leaf(base, words, room, root, number, text, listing, false);
}

static size_t tg_identify(size_t base, const uint64_t *words, size_t room, size_t *form) {
  return tg_try_leaf(base, words, room, tg_bases[base].tree, form, NULL, NULL, false);
}

// The same for words that were made for a form. Zeros after its end do not make it a longer one.
static size_t tg_identify_made(size_t base, const uint64_t *words, size_t made, size_t *form) {
  const size_t size = tg_identify(base, words, isa_MAX_BYTES, form);
  size_t alone = 0;
  if (*form == made)
    return size;
  const size_t own = tg_identify(base, words, tg_shape(made, base)->size, &alone);
  if (alone != made)
    return size;
  *form = made;
  return own;
}

// Returns the instruction's size, and gives the whole length of its text.
TG_INLINE size_t tg_write(size_t base, const uint64_t *words, size_t room, bool aliases, char *text,
                          size_t capacity, size_t *length) {
  char spare[isa_MAX_TEXT];
  char *const start = capacity < isa_MAX_TEXT ? spare : text;
  char *end = start;
  size_t form;
  const size_t root = aliases ? tg_bases[base].alias_tree : tg_bases[base].bare_tree;
  const size_t size = tg_find(base, words, room, root, &form, &end, NULL);
  *length = size ? (size_t)(end - start) : 0;
  start[*length] = '\0';
  if (start == spare && capacity) {
    const size_t kept = *length < capacity ? *length : capacity - 1;
    memcpy(text, spare, kept);
    text[kept] = '\0';
  }
  return size;
}

bool isa_machine_init(isa_Machine *machine, isa_Revision revision) {
  for (size_t at = 0; at < TG_COUNT(tg_revisions); at++) {
    if (tg_revisions[at].number == (uint64_t)revision) {
      machine->revision = revision;
      machine->tg_base = tg_revisions[at].base;
      machine->tg_attributes = tg_revisions[at].attributes;
      for (size_t i = 0; i < isa_WORDS; i++)
        machine->tg_features[i] = tg_masks[tg_revisions[at].features + i];
      return true;
    }
  }
  return false;
}

static bool tg_is_feature(isa_Feature feature) {
  return (uint64_t)feature < TG_COUNT(tg_features) && tg_features[feature].name;
}

static bool tg_is_excluded(const isa_Machine *machine, const struct tg_exclusions_row *exclusion) {
  uint64_t lacked = 0;
  for (size_t i = 0; i < isa_WORDS; i++)
    lacked |= tg_masks[exclusion->features + i] & ~machine->tg_features[i];
  return !lacked && exclusion->base == machine->tg_base;
}

bool isa_set_feature(isa_Machine *machine, isa_Feature feature, bool wanted) {
  if (!tg_is_feature(feature))
    return false;
  const struct tg_features_row *row = &tg_features[feature];
  isa_Machine changed = *machine;
  for (size_t i = 0; i < isa_WORDS; i++) {
    if (wanted)
      changed.tg_features[i] |= tg_masks[row->adds + i];
    else
      changed.tg_features[i] &= ~(uint64_t)tg_masks[row->drops + i];
  }
  for (const struct tg_exclusions_row *each = tg_exclusions; each->message; each++) {
    if (tg_is_excluded(&changed, each) && !tg_is_excluded(machine, each))
      return false;
  }
  *machine = changed;
  return true;
}

bool isa_has_feature(const isa_Machine *machine, isa_Feature feature) {
  return tg_is_feature(feature) &&
         tg_bits_from(machine->tg_features, 64 * TG_CODE_WORDS + (size_t)feature) & 1;
}

const char *isa_only(const isa_Machine *machine) {
  const size_t at = tg_bases[machine->tg_base].only;
  return at ? tg_text_at(at) : NULL;
}

#if isa_HAS_ATTRIBUTES
TG_INLINE const isa_Attributes *tg_attributes_of(const isa_Machine *machine, size_t mnemonic) {
  const size_t row = tg_attributes[machine->tg_attributes + mnemonic];
  return row ? &isa_attribute_rows[row - 1] : NULL;
}

const isa_Attributes *isa_attributes(const isa_Machine *machine, isa_Mnemonic mnemonic) {
  const bool is_known = (uint64_t)mnemonic < TG_COUNT(tg_mnemonics) - 1;
  return is_known ? tg_attributes_of(machine, (size_t)mnemonic) : NULL;
}
#endif

TG_INLINE size_t tg_length_step(size_t node, uint64_t first_word) {
  const struct tg_lengths_row *row = &tg_lengths[node];
  return tg_length_children[row->at + (first_word >> row->low & row->mask)];
}

// Returns 0 where it takes decoding the instruction.
TG_INLINE size_t tg_length(size_t base, uint64_t first_word) {
  size_t node = tg_bases[base].lengths;
  // A leaf leads to itself, and a step too many is quicker than a mispredicted branch.
  for (size_t left = tg_bases[base].length_steps; left; left--)
    node = tg_length_step(node, first_word);
  // Where all instructions are equally long, there are only leaves.
  while (TG_COUNT(tg_lengths) > isa_MAX_BYTES + 1 && node > isa_MAX_BYTES)
    node = tg_length_step(node, first_word);
  return node;
}

static size_t tg_length_slowly(const isa_Machine *machine, const uint8_t *bytes, size_t size) {
  uint64_t words[isa_WORDS];
  size_t form;
  tg_load(machine, bytes, size, words);
  const size_t length = tg_length(machine->tg_base, words[0]);
  return length ? length <= size ? length : 0 : tg_identify(machine->tg_base, words, size, &form);
}

size_t isa_length(const isa_Machine *machine, const uint8_t *bytes, size_t size) {
  const bool has_word = size >= (TG_LOADED < 8 ? TG_LOADED : 8);
  const size_t length = has_word ? tg_length(machine->tg_base, tg_load_code_word(bytes)) : 0;
  return length && length <= size ? length : tg_length_slowly(machine, bytes, size);
}

static size_t tg_decode(const isa_Machine *machine, const uint8_t *bytes, size_t size,
                        uint64_t address, uint64_t context, isa_Instruction *instruction) {
  const size_t base = machine->tg_base;
  uint64_t words[isa_WORDS];
  size_t form;
  tg_load(machine, bytes, size, words);
  words[isa_WORDS - 1] |= context << 1 << (63 - TG_CONTEXT_BITS);
  instruction->address = address;
  size = tg_find(base, words, size, tg_bases[base].tree, &form, NULL, instruction);
  instruction->known = size != 0;
  instruction->size = (uint8_t)size;
  instruction->mnemonic = (isa_Mnemonic)tg_forms[form].mnemonic;
  const struct tg_shapes_row *shape = tg_shape(form, base);
  instruction->layout = (isa_Layout)tg_layouts[shape->layout].name;
#if isa_HAS_ATTRIBUTES
  instruction->attributes = size ? isa_attributes(machine, instruction->mnemonic) : NULL;
#endif
  const unsigned sure = tg_forms[form].effects | (unsigned)shape->flow << 8;
  const unsigned effects = size ? instruction->tg_effects | sure : 0;
  instruction->effects = (uint16_t)(effects % TG_STOPS);
  instruction->falls_through =
      (effects & TG_GOES_ON) || !(effects & (TG_STOPS | isa_RETURN | isa_EXIT));
  instruction->tg_base = base;
  instruction->tg_form = form;
  memcpy(instruction->tg_words, words, sizeof words);
  if (!size) {
    instruction->has_target = false;
    instruction->operand_count = instruction->tg_implicit_count = 0;
  }
  return size;
}

size_t isa_decode(const isa_Machine *machine, const uint8_t *bytes, size_t size, uint64_t address,
                  isa_Instruction *instruction) {
  return tg_decode(machine, bytes, size, address, 0, instruction);
}

size_t isa_disassemble(const isa_Machine *machine, const uint8_t *bytes, size_t size, bool aliases,
                       char *text, size_t capacity) {
  uint64_t words[isa_WORDS];
  size_t length;
  tg_load(machine, bytes, size, words);
  return tg_write(machine->tg_base, words, size, aliases, text, capacity, &length);
}

#if isa_CONTEXT_BITS
static uint32_t tg_context_after(const isa_Instruction *instruction) {
  uint64_t context = tg_context(instruction->tg_words);
  const size_t first = tg_shape(instruction->tg_form, instruction->tg_base)->sets;
  for (const struct tg_sets_row *row = &tg_sets[first]; row->width; row++) {
    const int64_t value = tg_number_from(row->program, instruction->tg_words);
    if (value >= 0)
      context = (context & ~(tg_ones(row->width) << row->low)) | (uint64_t)value << row->low;
  }
  return (uint32_t)context;
}
#endif

// Returns how long the bytes in `words` are, given that they are no instruction.
static size_t tg_unknown_length(size_t base, const uint64_t *words) {
  const int64_t rule = tg_number_from(tg_bases[base].unknown, words);
  return rule > 0 ? (size_t)rule : (size_t)TG_PARCEL;
}

bool isa_next(const isa_Machine *machine, isa_Cursor *cursor, isa_Instruction *instruction) {
  if (!cursor->size)
    return false;
#if isa_CONTEXT_BITS
  tg_decode(machine, cursor->bytes, cursor->size, cursor->address, cursor->context, instruction);
  cursor->context = tg_context_after(instruction);
#else
  (void)tg_sets;
  tg_decode(machine, cursor->bytes, cursor->size, cursor->address, 0, instruction);
#endif
  if (!instruction->known) {
    const size_t size = tg_unknown_length(machine->tg_base, instruction->tg_words);
    instruction->size = (uint8_t)(size < cursor->size ? size : cursor->size);
  }
  cursor->bytes += instruction->size;
  cursor->size -= instruction->size;
  cursor->address += instruction->size;
  return true;
}

size_t isa_print(const isa_Instruction *instruction, bool aliases, char *text, size_t capacity) {
  const size_t room = instruction->known ? instruction->size : 0;
  size_t length;
  tg_write(instruction->tg_base, instruction->tg_words, room, aliases, text, capacity, &length);
  return length;
}

static const struct tg_layouts_row *tg_layout_of(size_t form, size_t base) {
  return &tg_layouts[form ? tg_shape(form, base)->layout : 0];
}

static const struct tg_fields_row *tg_field_in(const struct tg_layouts_row *layout,
                                               isa_Field field) {
  for (size_t i = 0; i < layout->field_count; i++) {
    if (tg_fields[layout->fields + i].name == (uint64_t)field)
      return &tg_fields[layout->fields + i];
  }
  return NULL;
}

bool isa_field(const isa_Instruction *instruction, isa_Field field, int64_t *value) {
  const struct tg_fields_row *row =
      tg_field_in(tg_layout_of(instruction->tg_form, instruction->tg_base), field);
  if (!row || row->end > instruction->size)
    return false;
  *value = tg_signed(tg_read_number(instruction->tg_words, &tg_numbers[row->number]));
  return true;
}

size_t isa_fields(const isa_Instruction *instruction, isa_FieldValue *fields, size_t capacity) {
  const struct tg_layouts_row *layout = tg_layout_of(instruction->tg_form, instruction->tg_base);
  size_t count = 0;
  for (size_t i = 0; i < layout->field_count; i++) {
    isa_FieldValue found;
    found.field = (isa_Field)tg_fields[layout->fields + i].name;
    if (isa_field(instruction, found.field, &found.value) && count++ < capacity)
      fields[count - 1] = found;
  }
  return count;
}
