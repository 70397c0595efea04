// From an instruction to one that differs in an operand, a modifier or its target.

// Keeps the first `size` bytes of `from`, and the features and the context. What follows an
// instruction in memory must not become a part of it when an edit makes it longer.
static void tg_cut_after(const uint64_t *from, size_t size, uint64_t *words) {
  for (size_t i = 0; i < isa_WORDS; i++)
    words[i] = from[i] & tg_bits_within(size, i);
}

// Says whether `words` are `size` bytes of the instruction's form, in its context.
static bool tg_is_like(const isa_Instruction *instruction, const uint64_t *words, size_t size,
                       isa_Instruction *listing) {
  size_t form;
  listing->address = instruction->address;
  const size_t base = instruction->tg_base;
  const size_t root = tg_bases[base].tree;
  return tg_find_in_context(base, words, size, root, &form, NULL, listing) == size &&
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

// An instruction, one of its pieces, and the bits and the size that a new text has led to.
typedef struct {
  const isa_Instruction *instruction;
  tg_Piece *piece;
  uint64_t old[isa_WORDS], words[isa_WORDS];
  size_t size;
} tg_Edit;

// Writes the text of a piece or, for NULL, all that follows the mnemonic. Both name no bank.
static void tg_shown(const tg_Edit *edit, tg_Piece *piece, const uint64_t *words, char *text) {
  const size_t skipped = tg_forms[edit->instruction->tg_form].size;
  isa_Instruction listing;
  size_t form;
  char *end = text;
  if (piece) {
    tg_piece_text(piece, words, text, &listing);
  } else {
    const size_t base = edit->instruction->tg_base;
    tg_try_leaf(base, words, isa_MAX_BYTES, tg_bases[base].tree, &form, &end, NULL, false);
    *end = '\0';
    memmove(text, text + skipped, form ? (size_t)(end - text) - skipped + 1 : 0);
  }
}

// Parses the text of a piece or, for NULL, of the whole, and changes no bit that need not be.
static bool tg_parse_edit(tg_Edit *edit, tg_Piece *piece, const uint64_t *free_bits,
                          const char *text, isa_Error *error) {
  const isa_Instruction *const instruction = edit->instruction;
  const size_t form = instruction->tg_form, base = instruction->tg_base;
  uint64_t unread[isa_WORDS] = {0};
  isa_Machine machine;
  tg_Line line;
  // What the text leaves open of the piece's own field is as the assembler would have it.
  tg_write_field(unread, tg_numbers[edit->piece->number].field, UINT64_MAX);
  for (size_t i = 0; i < isa_WORDS; i++) {
    const uint64_t preset = tg_masks[tg_forms[form].mask + 2 * isa_WORDS + i];
    unread[i] = (edit->old[i] & ~unread[i]) | (preset & unread[i]);
  }
  memset(&machine, 0, sizeof machine);
  machine.tg_base = base;
  line.machine = &machine;
  line.edited = unread;
  line.typed = text;
  line.typed_size = strlen(text);
  if (!tg_prepare(&line, true, error))
    return false;
  for (int pass = 0; pass < 2 && !line.is_matched; pass++) {
    line.is_thorough = pass != 0;
    line.form = form;
    line.tries = line.waiting_count = line.worst.rank = 0;
    for (size_t i = 0; i < isa_WORDS; i++) {
      line.bits.open[i] = free_bits[i];
      line.bits.words[i] = edit->old[i] & ~free_bits[i];
    }
    tg_open_tallies(&line.bits);
    const size_t node = piece ? (size_t)piece->node : (size_t)tg_shape(form, base)->node;
    line.is_matched = tg_match(&line, node, 0, tg_no_label, NULL);
  }
  if (!line.is_matched) {
    tg_say_mismatch(error, &line);
    return false;
  }
  edit->size = line.result_size;
  tg_cut_after(line.bits.words, edit->size, edit->words);

  char wanted[isa_MAX_TEXT], found[isa_MAX_TEXT];
  isa_Instruction listing;
  tg_shown(edit, piece, edit->words, wanted);
  tg_shown(edit, piece, edit->old, found);
  if (!strcmp(found, wanted)) {
    memcpy(edit->words, edit->old, sizeof edit->old);
    edit->size = instruction->size;
  }
  // A bit may only choose an access or an effect. The parser then takes any value for it.
  for (size_t bit = 0; bit < 8 * edit->size && bit < 8u * instruction->size; bit++) {
    const uint64_t flip = (edit->words[bit / 64] ^ edit->old[bit / 64]) & UINT64_C(1) << bit % 64;
    edit->words[bit / 64] ^= flip;
    const bool is_legal = flip && tg_is_like(instruction, edit->words, edit->size, &listing);
    if (is_legal)
      tg_shown(edit, piece, edit->words, found);
    edit->words[bit / 64] ^= is_legal && !strcmp(found, wanted) ? 0 : flip;
  }
  return true;
}

// Goes on to the next operand that must stay as it is. Those on the same bits are tied.
static bool tg_next_other(tg_Pieces *pieces, tg_Piece *edited, isa_Description *description) {
  while (tg_next_piece(pieces, description)) {
    if (pieces->listed && (edited->sort != TG_OPERAND || pieces->piece->number != edited->number))
      return true;
  }
  return false;
}

// Says whether the other operands are as they were.
static bool tg_check_edit(const tg_Edit *edit, isa_Error *error) {
  const isa_Instruction *const instruction = edit->instruction;
  isa_Instruction listing;
  isa_Description was, is;
  tg_Pieces before, after;
  if (!tg_is_like(instruction, edit->words, edit->size, &listing))
    return tg_refuse(error, "there is no such register in this bank", "");
  tg_start(&before, instruction->tg_form, instruction->tg_base, edit->old);
  tg_start(&after, instruction->tg_form, instruction->tg_base, edit->words);
  while (tg_next_other(&before, edit->piece, &was)) {
    bool is_kept = false;
    while (!is_kept && tg_next_piece(&after, &is))
      is_kept = !strcmp(was.role, is.role) && !strcmp(was.text, is.text);
    if (!is_kept) {
      tg_refuse(error, "that would change ", was.role);
      tg_say(error, " too", "");
      return false;
    }
  }
  return true;
}

// Parses the whole text of the instruction, with `text` in the place of the piece.
static bool tg_edit_in_line(tg_Edit *edit, const char *text) {
  const isa_Instruction *const instruction = edit->instruction;
  char old[isa_MAX_TEXT], line[isa_MAX_TEXT + TG_LONGEST_LINE + 2] = "";
  const char *start = old, *end = old;
  uint64_t free_bits[isa_WORDS];
  isa_Description description;
  isa_Error ignored;
  tg_Pieces pieces;
  if (strlen(text) > TG_LONGEST_LINE)
    return false;
  tg_shown(edit, NULL, edit->old, old);
  tg_start(&pieces, instruction->tg_form, instruction->tg_base, edit->old);
  for (bool is_past = false; !is_past && tg_next_piece(&pieces, &description);) {
    if ((start = strstr(end, description.text)) == NULL)
      return false;
    end = start + strlen(description.text);
    is_past = pieces.piece == edit->piece;
  }
  memcpy(line, old, (size_t)(start - old));
  strcat(strcat(strcat(line, start == end ? " " : ""), text), end);
  for (size_t i = 0; i < isa_WORDS; i++) {
    const uint64_t fixed = tg_masks[tg_forms[instruction->tg_form].mask + i];
    free_bits[i] = i < TG_CODE_WORDS ? ~fixed : 0;
  }
  if (!tg_parse_edit(edit, NULL, free_bits, line, &ignored))
    return false;
  // Another operand may have a second encoding, which the parser would not choose.
  tg_start(&pieces, instruction->tg_form, instruction->tg_base, edit->old);
  while (tg_next_other(&pieces, edit->piece, &description)) {
    const size_t field = tg_numbers[pieces.piece->number].field;
    if (tg_read_field(edit->words, field) != tg_read_field(edit->old, field))
      return false;
  }
  return tg_check_edit(edit, &ignored);
}

static size_t tg_replace(const isa_Instruction *instruction, tg_Piece *piece, const char *text,
                         uint8_t *bytes, size_t capacity, isa_Error *error) {
  uint64_t free_bits[isa_WORDS];
  tg_Edit edit;
  edit.instruction = instruction;
  edit.piece = piece;
  tg_cut_after(instruction->tg_words, instruction->size, edit.old);
  tg_free_bits(instruction, piece, free_bits);
  // The bits that choose between two kinds of operand may lie outside of both.
  if ((tg_parse_edit(&edit, piece, free_bits, text, error) && tg_check_edit(&edit, error)) ||
      tg_edit_in_line(&edit, text))
    return tg_hand_over(edit.words, edit.size, bytes, capacity, error);
  return 0;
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
  const uint64_t from = instruction->tg_is_relative ? tg_origin(number, instruction->address) : 0;
  const uint64_t ahead = (target - from) & last, behind = (from - target) & last;
  if (!tg_raw_value(number, false, ahead, &raw) &&
      !(ahead && tg_raw_value(number, true, behind, &raw))) {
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
