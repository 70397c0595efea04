// From an instruction to one that differs in an operand, a modifier or its target.

// Keeps the first `size` bytes of `from`, and the features and the context. What follows an
// instruction in memory must not become a part of it when an edit makes it longer.
static void tg_cut_after(const uint64_t *from, size_t size, uint64_t *words) {
  for (size_t i = 0; i < isa_WORDS; i++) {
    const size_t left = size > 8 * i ? size - 8 * i : 0;
    words[i] = i < TG_CODE_WORDS && left < 8 ? from[i] & tg_ones(8 * (unsigned)left) : from[i];
  }
}

// Says whether `words` are `size` bytes of the instruction's form, in its context.
static bool tg_is_like(const isa_Instruction *instruction, const uint64_t *words, size_t size,
                       isa_Instruction *listing) {
  size_t form;
  listing->address = instruction->address;
  return tg_find_in_context(instruction->tg_base, words, size, false, &form, NULL, listing) == size &&
         form == instruction->tg_form;
}

// Gives the bits that a new text for a piece may change. It may depend on all of another piece's
// field, as a width does, and that field is not its own.
static void tg_free_bits(const isa_Instruction *instruction, tg_Piece *piece, uint64_t *free_bits) {
  const struct tg_layouts_row *layout = tg_layout_of(instruction->tg_form, instruction->tg_base);
  tg_Pieces pieces;
  for (size_t i = 0; i < isa_WORDS; i++)
    free_bits[i] = i < TG_CODE_WORDS ? tg_piece_masks[piece->mask + i] : 0;
  tg_start(&pieces, instruction->tg_form, instruction->tg_base, instruction->tg_words);
  for (size_t at = 0; at < pieces.count; at++) {
    const size_t field = tg_text_pieces[tg_notes[pieces.notes[at]].at].field;
    uint64_t bits[isa_WORDS] = {0}, outside = 0;
    if (!field || field == piece->field)
      continue;
    const size_t number = tg_field_in(layout, (isa_Field)(field - 1))->number;
    tg_write_field(bits, tg_numbers[number].field, UINT64_MAX);
    for (size_t i = 0; i < TG_CODE_WORDS; i++)
      outside |= bits[i] & ~(uint64_t)tg_piece_masks[piece->mask + i];
    for (size_t i = 0; i < TG_CODE_WORDS && !outside; i++)
      free_bits[i] &= ~bits[i];
  }
}

// Goes on to the next operand but `edited`. Those that show the same bits are tied to that.
static bool tg_next_other(tg_Pieces *pieces, tg_Piece *edited, isa_Description *description) {
  while (tg_next_piece(pieces, description)) {
    if (pieces->listed && (edited->sort != TG_OPERAND || pieces->piece->number != edited->number))
      return true;
  }
  return false;
}

// Returns the name of an operand but `edited` that `words` give another text, or NULL.
static const char *tg_also_changed(const isa_Instruction *instruction, tg_Piece *edited,
                                   const uint64_t *words) {
  isa_Description was, is;
  tg_Pieces before, after;
  tg_start(&before, instruction->tg_form, instruction->tg_base, instruction->tg_words);
  tg_start(&after, instruction->tg_form, instruction->tg_base, words);
  for (;;) {
    const bool had = tg_next_other(&before, edited, &was), has = tg_next_other(&after, edited, &is);
    if (!had || !has)
      return had || has ? "another operand" : NULL;
    if (strcmp(was.role, is.role) || strcmp(was.text, is.text))
      return was.role;
  }
}

static size_t tg_replace(const isa_Instruction *instruction, tg_Piece *piece, const char *text,
                         uint8_t *bytes, size_t capacity, isa_Error *error) {
  uint64_t words[isa_WORDS], free_bits[isa_WORDS];
  isa_Instruction listing;
  isa_Machine machine;
  tg_Line line;
  memset(&machine, 0, sizeof machine);
  machine.tg_base = instruction->tg_base;
  tg_cut_after(instruction->tg_words, instruction->size, words);
  tg_free_bits(instruction, piece, free_bits);
  line.machine = &machine;
  line.edited = words;
  line.typed = text;
  line.typed_size = strlen(text);
  if (!tg_prepare(&line, true, error))
    return 0;
  for (int pass = 0; pass < 2 && !line.is_matched; pass++) {
    line.is_thorough = pass != 0;
    line.form = instruction->tg_form;
    line.tries = line.waiting_count = line.worst.rank = 0;
    for (size_t i = 0; i < isa_WORDS; i++) {
      line.bits.open[i] = free_bits[i];
      line.bits.words[i] = words[i] & ~free_bits[i];
    }
    line.is_matched = tg_match(&line, piece->node, 0, tg_no_label, NULL);
  }
  if (!line.is_matched) {
    tg_say_mismatch(error, &line);
    return 0;
  }
  tg_cut_after(line.bits.words, line.result_size, words);
  if (!tg_is_like(instruction, words, line.result_size, &listing))
    return tg_refuse(error, "there is no such register in this bank", "");
  const char *const other = tg_also_changed(instruction, piece, words);
  if (other) {
    tg_refuse(error, "that would change ", other);
    tg_say(error, " too", "");
    return 0;
  }
  return tg_hand_over(words, line.result_size, bytes, capacity, error);
}

size_t isa_replace_operand(const isa_Instruction *instruction, size_t position, const char *text,
                           uint8_t *bytes, size_t capacity, isa_Error *error) {
  isa_Description description;
  isa_Error ignored;
  tg_Piece *piece = tg_piece_at(instruction, TG_OPERAND, position, &description);
  error = error ? error : &ignored;
  if (piece)
    return tg_replace(instruction, piece, text, bytes, capacity, error);
  tg_refuse(error, "", "");
  tg_say_number(error, "it has no operand ", position, false);
  return 0;
}

size_t isa_replace(const isa_Instruction *instruction, const char *role, const char *text,
                   uint8_t *bytes, size_t capacity, isa_Error *error) {
  isa_Description description;
  isa_Error ignored;
  tg_Piece *piece = tg_piece_called(instruction, role, &description);
  error = error ? error : &ignored;
  return piece ? tg_replace(instruction, piece, text, bytes, capacity, error)
               : tg_refuse(error, "it has no operand ", role);
}

size_t isa_retarget(const isa_Instruction *instruction, uint64_t target, uint8_t *bytes,
                    size_t capacity, isa_Error *error) {
  uint64_t words[isa_WORDS], raw;
  isa_Instruction listing;
  isa_Error ignored;
  error = error ? error : &ignored;
  if (!instruction->has_target)
    return tg_refuse(error, "it has no target", "");
  const struct tg_numbers_row *number = &tg_numbers[instruction->tg_target];
  const uint64_t last = tg_ones(number->wrap);
  if (!number->width)
    return tg_refuse(error, "no field holds its target; replace its operand", "");
  if (target > last) {
    tg_refuse(error, "", "");
    tg_say_number(error, "an address has ", number->wrap, false);
    tg_say(error, " bits", "");
    return 0;
  }
  // An address wraps, so a target is ahead by some distance and also behind by another.
  const uint64_t ahead = (instruction->tg_is_relative ? target - instruction->address : target) & last;
  const uint64_t behind = (0 - ahead) & last;
  if (!tg_raw_value(number, false, ahead, &raw) && !(ahead && tg_raw_value(number, true, behind, &raw))) {
    const bool is_behind = instruction->tg_is_relative && ahead > last / 2;
    tg_refuse(error, instruction->tg_is_relative ? "the distance" : "the target", " must be ");
    tg_say_range(error, number);
    tg_say_number(error, ", not ", is_behind ? 0 - behind : ahead, is_behind);
    return 0;
  }
  tg_cut_after(instruction->tg_words, instruction->size, words);
  tg_write_field(words, number->field, raw);
  if (!tg_is_like(instruction, words, instruction->size, &listing) || !listing.has_target ||
      listing.target != target)
    return tg_refuse(error, tg_illegal_values, "");
  return tg_hand_over(words, instruction->size, bytes, capacity, error);
}
