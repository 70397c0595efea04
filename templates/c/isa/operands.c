// The pieces of an instruction's text: its operands, modifiers and further operations.

enum { TG_OPERAND, TG_MODIFIER, TG_OPERATION };
enum { TG_NO_NOTE, TG_PICK, TG_PIECE, TG_NAME, TG_TYPE, TG_APPLIES, TG_FLOAT, TG_DOUBLE };

typedef const struct tg_text_pieces_row tg_Piece;

// Adds to `found` the notes of a list that hold for `words`, and returns how many there are then.
static size_t tg_gather(size_t at, const uint64_t *words, size_t *found, size_t count) {
  for (; tg_notes[at].op != TG_NO_NOTE; at++) {
    if (tg_notes[at].op == TG_PICK) {
      const uint64_t value = tg_read_field(words, tg_notes[at].arg);
      size_t pick = tg_notes[at].at;
      while (tg_picks[pick].last < value)
        pick++;
      count = tg_gather(tg_picks[pick].notes, words, found, count);
    } else {
      found[count++] = at;
    }
  }
  return count;
}

static double tg_double(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// Returns the float that has the lowest `width` of `bits`.
static double tg_widened(uint64_t bits, unsigned width, unsigned exponent_bits) {
  const unsigned places = width - 1 - exponent_bits;
  const uint64_t top = tg_ones(exponent_bits), exponent = bits >> places & top;
  const uint64_t fraction = bits & tg_ones(places);
  double magnitude = (double)(fraction | (uint64_t)(exponent != 0) << places);
  int power = (int)(exponent ? exponent : 1) - (int)(top / 2) - (int)places;
  // ldexp would need the math library.
  for (; power > 0; power--)
    magnitude *= 2;
  for (; power < 0; power++)
    magnitude /= 2;
  if (exponent == top)
    magnitude = tg_double((fraction ? UINT64_C(0xFFF) : UINT64_C(0xFFE)) << 51);
  return bits >> (width - 1) & 1 ? -magnitude : magnitude;
}

// Writes the text of a piece, which names a register within its bank.
static void tg_piece_text(tg_Piece *piece, const uint64_t *words, char *text,
                          isa_Instruction *listing) {
  char *end = text;
  listing->operand_count = 0;
  tg_run_slowly(piece->program, words, 1, &end, listing);
  while (end > text && end[-1] == ' ')
    end--;
  *end = '\0';
  const size_t spaces = strspn(text, " ");
  memmove(text, text + spaces, (size_t)(end - text) - spaces + 1);
}

// Fills in all but the `operation`, and returns how many registers and numbers it holds.
static size_t tg_describe_piece(tg_Piece *piece, const uint64_t *words, isa_Description *it) {
  isa_Instruction listing;
  tg_piece_text(piece, words, it->text, &listing);
  const isa_Operand *only = listing.operand_count == 1 ? listing.operands : NULL;
  const bool has_value = only && !(only->access & isa_KEYWORD);
  it->value =
      has_value ? only->value : tg_signed(tg_read_number(words, &tg_numbers[piece->number]));
  it->role = it->type = NULL;
  it->modifier_count = 0;
  size_t notes[TG_NOTES], format = 0, exact = 0;
  // Of two notes that say the same thing, the first is the outer one, and holds.
  for (size_t i = 0, count = tg_gather(piece->notes, words, notes, 0); i < count; i++) {
    const struct tg_notes_row *note = &tg_notes[notes[i]];
    if (note->op == TG_NAME && !it->role)
      it->role = tg_text_at(note->at);
    else if (note->op == TG_TYPE && !it->type)
      it->type = tg_text_at(note->at);
    else if (note->op == TG_APPLIES)
      it->modifiers[it->modifier_count++] = tg_text_at(note->at);
    else if (note->op == TG_FLOAT && !format)
      format = notes[i];
    else if (note->op == TG_DOUBLE && !exact)
      exact = notes[i];
  }
  it->role = it->role ? it->role : tg_text_at(piece->name);
  it->is_float = has_value && !only->size && (format || exact);
  it->as_float = 0;
  if (it->is_float && format)
    it->as_float = tg_widened((uint64_t)it->value, tg_notes[format].at, tg_notes[format].arg);
  else if (it->is_float)
    it->as_float = tg_double(tg_piece_masks[tg_notes[exact].at]);
  return listing.operand_count;
}

// Goes through the operands and modifiers of an instruction, also those that its text leaves out.
typedef struct {
  const uint64_t *words;
  size_t notes[TG_NOTES], count, done, operation;
  // The piece that it is at, and how many of the instruction's operands that is.
  tg_Piece *piece;
  size_t listed;
  // Whether it has text or, like a counter within a number, at least a value.
  bool is_there;
} tg_Pieces;

static void tg_start(tg_Pieces *pieces, size_t form, size_t base, const uint64_t *words) {
  pieces->words = words;
  pieces->count = form ? tg_gather(tg_shape(form, base)->notes, words, pieces->notes, 0) : 0;
  pieces->done = pieces->operation = pieces->listed = 0;
}

static bool tg_next_piece(tg_Pieces *pieces, isa_Description *description) {
  while (pieces->done < pieces->count) {
    pieces->piece = &tg_text_pieces[tg_notes[pieces->notes[pieces->done++]].at];
    if (pieces->piece->sort != TG_OPERATION) {
      const size_t held = tg_describe_piece(pieces->piece, pieces->words, description);
      pieces->listed = pieces->piece->sort == TG_OPERAND ? held : 0;
      pieces->is_there = held || *description->text;
      description->operation = pieces->operation;
      return true;
    }
    pieces->operation++;
  }
  return false;
}

// Returns the piece of an operand or a modifier by its position, or NULL.
static tg_Piece *tg_piece_at(const isa_Instruction *instruction, unsigned sort, size_t position,
                             isa_Description *description) {
  tg_Pieces pieces;
  tg_start(&pieces, instruction->tg_form, instruction->tg_base, instruction->tg_words);
  while (tg_next_piece(&pieces, description)) {
    const bool is_modifier = pieces.piece->sort == TG_MODIFIER && pieces.is_there;
    const size_t count = sort == TG_OPERAND ? pieces.listed : is_modifier;
    if (position < count)
      return pieces.piece;
    position -= count;
  }
  return NULL;
}

// Returns the first piece that is called `role` and is there. If there is none, it returns another
// of that name if there is one, and leaves no `role` in the description.
static tg_Piece *tg_piece_called(const isa_Instruction *instruction, const char *role,
                                 isa_Description *description) {
  tg_Pieces pieces;
  tg_Piece *absent = NULL;
  tg_start(&pieces, instruction->tg_form, instruction->tg_base, instruction->tg_words);
  while (tg_next_piece(&pieces, description)) {
    if (strcmp(description->role, role))
      continue;
    if (pieces.is_there)
      return pieces.piece;
    absent = absent ? absent : pieces.piece;
  }
  description->role = NULL;
  return absent;
}

bool isa_describe_operand(const isa_Instruction *instruction, size_t position,
                          isa_Description *description) {
  return tg_piece_at(instruction, TG_OPERAND, position, description) != NULL;
}

bool isa_describe_modifier(const isa_Instruction *instruction, size_t position,
                           isa_Description *description) {
  return tg_piece_at(instruction, TG_MODIFIER, position, description) != NULL;
}

bool isa_describe(const isa_Instruction *instruction, const char *role,
                  isa_Description *description) {
  return tg_piece_called(instruction, role, description) && description->role;
}

size_t isa_operations(const isa_Instruction *instruction, isa_Mnemonic *mnemonics,
                      size_t capacity) {
  tg_Pieces pieces;
  size_t count = instruction->known;
  if (count && capacity)
    mnemonics[0] = instruction->mnemonic;
  tg_start(&pieces, instruction->tg_form, instruction->tg_base, instruction->tg_words);
  for (size_t i = 0; i < pieces.count; i++) {
    tg_Piece *piece = &tg_text_pieces[tg_notes[pieces.notes[i]].at];
    if (piece->sort == TG_OPERATION && count++ < capacity)
      mnemonics[count - 1] = (isa_Mnemonic)piece->name;
  }
  return count;
}
