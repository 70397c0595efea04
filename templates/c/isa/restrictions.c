// The rules that span an instruction's operands.

enum { TG_BOTH_WAYS = 3 };

typedef const struct tg_restrictions_row tg_Restriction;

// A register or, with a `size` of 0, the number in a trailing word; and the piece that shows it.
typedef struct {
  isa_Operand operand;
  tg_Piece *piece;
} tg_Counted;

static bool tg_is_listed(size_t list, size_t wanted) {
  while (tg_restricted[list] && tg_restricted[list] != wanted)
    list++;
  return tg_restricted[list] != 0;
}

static bool tg_is_among(size_t at, const isa_Operand *operand) {
  for (size_t row = at; tg_register_spans[row].size; row++) {
    const int64_t offset = operand->value - (int64_t)tg_register_spans[row].first;
    if (operand->file == tg_register_spans[row].file && offset >= 0 &&
        offset < (int64_t)tg_register_spans[row].size)
      return true;
  }
  return false;
}

// Fills in the registers and the trailing numbers of a text, and returns how many there are.
static size_t tg_list_operands(size_t form, size_t base, const uint64_t *words, tg_Counted *all) {
  size_t count = 0;
  tg_Pieces pieces;
  isa_Instruction listing;
  tg_start(&pieces, form, base, words);
  for (size_t i = 0; i < pieces.count; i++) {
    tg_Piece *piece = &tg_text_pieces[tg_notes[pieces.notes[i]].at];
    if (piece->sort != TG_OPERAND)
      continue;
    const bool is_trailing = tg_run_slowly(piece->program, words, 1, NULL, &listing) > 1;
    for (size_t at = 0; at < listing.operand_count; at++) {
      all[count].operand = listing.operands[at];
      all[count].piece = piece;
      count += listing.operands[at].size || is_trailing;
    }
  }
  return count;
}

// Fills in those of `all` that a restriction counts, and returns how many there are.
static size_t tg_count(tg_Restriction *row, const tg_Counted *all, size_t size,
                       tg_Counted *counted) {
  size_t count = 0;
  for (const tg_Counted *each = all; each < all + size; each++) {
    const isa_Operand *const operand = &each->operand;
    if ((!row->roles || tg_is_listed(row->roles, each->piece->name)) &&
        (operand->size ? operand->access & row->access && tg_is_among(row->among, operand)
                       : row->trailing != 0))
      counted[count++] = *each;
  }
  for (size_t at = row->implicit; tg_restricted[at]; at++) {
    counted[count].operand = tg_meanings[tg_restricted[at]];
    counted[count++].piece = NULL;
  }
  return count;
}

static bool tg_are_same(const isa_Operand *a, const isa_Operand *b) {
  return a->size == b->size && (!a->size || (a->file == b->file && a->value == b->value));
}

static bool tg_clash(tg_Restriction *row, const isa_Operand *a, const isa_Operand *b) {
  const int64_t modulo = row->modulo, ahead = ((b->value - a->value) % modulo + modulo) % modulo;
  return a->file == b->file && !(row->or_same && tg_are_same(a, b)) &&
         (ahead < a->size || modulo - ahead < b->size);
}

static bool tg_breaks(tg_Restriction *row, const tg_Counted *counted, size_t count) {
  size_t distinct = 0;
  for (size_t i = 0; i < count; i++) {
    const isa_Operand *const a = &counted[i].operand;
    bool is_new = true;
    for (size_t j = 0; j < i; j++) {
      const isa_Operand *const b = &counted[j].operand;
      if (row->modulo && a->size && b->size && tg_clash(row, a, b))
        return true;
      is_new = is_new && !tg_are_same(a, b);
    }
    distinct += is_new;
  }
  return row->tally || (!row->modulo && distinct > row->most);
}

// Returns the first restriction from `at` on that an instruction breaks, or 0.
static size_t tg_broken(size_t at, size_t form, size_t base, const uint64_t *words) {
  tg_Counted all[isa_MAX_OPERANDS + 1], counted[isa_MAX_REGISTERS];
  size_t size = SIZE_MAX;
  for (; tg_restrictions[at].message; at++) {
    tg_Restriction *const row = &tg_restrictions[at];
    if ((row->gate && tg_number_from(row->gate, words) < 1) ||
        (row->tally && tg_read_field(words, row->tally) != TG_BOTH_WAYS))
      continue;
    size = size == SIZE_MAX ? tg_list_operands(form, base, words, all) : size;
    if (tg_breaks(row, counted, tg_count(row, all, size, counted)))
      return at;
  }
  return 0;
}

// Says which restriction is broken, and by which operands.
static void tg_say_broken(isa_Error *error, size_t at, size_t form, size_t base,
                          const uint64_t *words) {
  tg_Counted all[isa_MAX_OPERANDS + 1], counted[isa_MAX_REGISTERS];
  isa_Instruction listing;
  char text[isa_MAX_TEXT];
  const size_t size = tg_list_operands(form, base, words, all);
  tg_say(error, tg_text_at(tg_restrictions[at].message), ": ");
  for (size_t i = 0, count = tg_count(&tg_restrictions[at], all, size, counted); i < count; i++) {
    const bool is_register = counted[i].operand.size != 0;
    if (!is_register)
      tg_piece_text(counted[i].piece, words, text, &listing);
    tg_say(error, i ? ", " : "", is_register ? tg_text_at(counted[i].operand.tg_name) : text);
  }
}
