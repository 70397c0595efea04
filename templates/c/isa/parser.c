// From a tidy line to bytes.
//
// Each form of its mnemonic is tried in turn, by backtracking through its grammar. The first that
// matches is taken, unless one of its `rivals` reads the line as other bytes. If none matches, the
// operand at which they failed is mended, and they are tried again.

enum { TG_TEXT, TG_INTEGER, TG_FRACTION, TG_SERIES, TG_ANY_ORDER, TG_CHOICE, TG_LABEL, TG_OBEYS };
// In `tg_starts`, that a node may match no text at all, or start with a float.
enum { TG_NOTHING = 1, TG_A_FLOAT = 1 << 11 };

// What is left to match: the rest of a series, or the modifiers in `left`, and then `next`.
enum { TG_REST, TG_MORE_MODIFIERS, TG_MORE_ABSENT };
typedef struct tg_Then {
  int kind;
  size_t list, from;
  uint32_t left;
  tg_Label label;
  const struct tg_Then *next;
} tg_Then;

// Notes a failure at `at`, which counts as having got to `reach` if that is not 0.
static bool tg_fail(tg_Line *line, size_t reach, size_t weight, size_t at, tg_Reason reason,
                    const char *what, size_t detail) {
  // Inside a word, the trouble is more likely the whole word than its rest.
  const size_t rank = reach ? 4 * reach + weight : tg_is_joined(line, at) ? 0 : 4 * at + weight;
  const tg_Failure failure = {rank + 1, line->form, at, detail, reason, what};
  if (failure.rank > line->worst.rank)
    line->worst = failure;
  return false;
}

static bool tg_miss(tg_Line *line, size_t at, tg_Label label, tg_Reason reason, const char *what) {
  if (label.at == at)
    return tg_fail(line, 0, 1, at, TG_EXPECTED, label.text, 0);
  return tg_fail(line, 0, 0, at, reason, what, 0);
}

static size_t tg_after_space(const tg_Line *line, size_t at) {
  return at + (line->text[at] == ' ');
}

// Returns how many characters a word and the tidy text start with alike.
TG_INLINE size_t tg_common(const char *word, const char *text) {
  for (size_t size = 0;; size += 8) {
    const uint64_t differences =
        tg_load_word((const uint8_t *)word + size) ^ tg_load_word((const uint8_t *)text + size);
    if (differences)
      return size + tg_low_zeros(differences);
  }
}

// Returns the eight characters at `text` as a number that sorts as they do.
TG_INLINE uint64_t tg_eight(const char *text) {
  const uint8_t *b = (const uint8_t *)text;
  return (uint64_t)b[0] << 56 | (uint64_t)b[1] << 48 | (uint64_t)b[2] << 40 | (uint64_t)b[3] << 32 |
         (uint64_t)b[4] << 24 | (uint64_t)b[5] << 16 | (uint64_t)b[6] << 8 | (uint64_t)b[7];
}

// Says whether a word sorts before the tidy `text`, whose first eight characters are `key`.
TG_INLINE size_t tg_is_before(size_t word, const char *text, uint64_t key) {
  const char *const own = tg_text_at(tg_words[word].text);
  size_t at = 0;
  for (; tg_eight(own + at) == key; key = tg_eight(text + at))
    at += 8;
  return tg_eight(own + at) < key;
}

// Returns the last of some sorted words that does not come after `text`, or 0.
static size_t tg_search(size_t first, size_t count, const char *text) {
  const uint64_t key = tg_eight(text);
  size_t found = first - 1;
  // Three words at a time, since their cache misses then overlap.
  for (count++; count > 3; count -= 3 * (count / 4)) {
    const size_t step = count / 4;
    found +=
        step * (tg_is_before(found + step, text, key) + tg_is_before(found + 2 * step, text, key) +
                tg_is_before(found + 3 * step, text, key));
  }
  for (; count > 1 && tg_is_before(found + 1, text, key); count--)
    found++;
  return found + 1 == first ? 0 : found;
}

// Returns the bits of `tg_starts` of which a text must have one to be worth trying at `at`.
TG_INLINE uint64_t tg_wanted(const tg_Line *line, size_t at) {
  const uint8_t *const next = (const uint8_t *)line->text + tg_after_space(line, at);
  const bool are_letters = (next[0] - 97u < 26) & (next[1] - 97u < 26);
  const uint64_t own = UINT64_C(1) << (tg_initials[next[0]] + are_letters);
  return line->is_thorough ? UINT64_MAX : own | (line->has_float ? TG_A_FLOAT : 0);
}

static size_t tg_shorter(size_t word) {
  return tg_words[word].back ? word - tg_words[word].back : 0;
}

// Returns `word`, or the longest word that it starts with, that stands at `at`; or 0.
static size_t tg_standing(const tg_Line *line, size_t word, size_t at) {
  const size_t same =
      tg_common(tg_text_at(tg_words[word].text), line->text + tg_after_space(line, at));
  while (word && (tg_words[word].size > same || (tg_words[word].apart && tg_is_joined(line, at))))
    word = tg_shorter(word);
  return word;
}

// Sets the bits of a field that are in `mask`, unless some are known to be otherwise.
TG_INLINE bool tg_set(tg_Bits *bits, size_t field, uint64_t mask, uint64_t value) {
  for (const struct tg_pieces_row *piece = &tg_pieces[field]; piece->width; piece++) {
    const size_t i = piece->low / 64;
    const uint64_t placed_mask = (mask & UINT64_MAX >> (64 - piece->width)) << piece->low % 64;
    const uint64_t placed = value << piece->low % 64 & placed_mask;
    if ((bits->words[i] ^ placed) & placed_mask & ~bits->open[i])
      return false;
    bits->open[i] &= ~placed_mask;
    bits->words[i] |= placed;
    mask = mask >> (piece->width - 1) >> 1;
    value = value >> (piece->width - 1) >> 1;
  }
  return true;
}

static bool tg_in_spans(size_t test, uint64_t value) {
  size_t first = tg_tests[test].spans;
  for (size_t count = tg_tests[test].span_count; count > 1; count -= count / 2)
    first += tg_spans[first + count / 2 - 1].last < value ? count / 2 : 0;
  return tg_spans[first].first <= value && value <= tg_spans[first].last;
}

// Takes in what a test says of a field, unless that is known to be otherwise.
TG_INLINE bool tg_pass(tg_Line *line, size_t field, size_t test, size_t at, tg_Label label) {
  if (!tg_set(&line->bits, field, tg_tests[test].mask, tg_tests[test].bits))
    return false;
  if (!tg_tests[test].span_count)
    return true;
  if (!tg_read_field(line->bits.open, field))
    return tg_in_spans(test, tg_read_field(line->bits.words, field));
  const tg_Waiting waiting = {field, test, at, label};
  line->waiting[line->waiting_count++] = waiting;
  return true;
}

// Decodes the bytes again, so that they are never some other instruction.
static bool tg_verify(tg_Line *line) {
  const struct tg_forms_row *form = &tg_forms[line->form];
  tg_Bits *const bits = &line->bits;
  const size_t real = form->alias_of ? form->alias_of : line->form, base = line->machine->tg_base;
  size_t found;
  for (size_t i = 0; i < isa_WORDS; i++) {
    const uint64_t preset = tg_masks[form->mask + 2 * isa_WORDS + i];
    bits->words[i] |= (line->edited ? line->edited[i] : preset) & bits->open[i];
  }
  line->result_size = tg_identify_made(base, bits->words, real, &found);
  const size_t reach = line->size + 1 + TG_CHOICES, rank = line->worst.rank;
  if (found != real)
    return tg_fail(line, reach, 0, 0, TG_OTHER_FORM, "", found);
  const struct tg_nodes_row *root = &tg_nodes[tg_shape(real, base)->node];
  const size_t broken = root->op == TG_OBEYS ? tg_broken(root->arg, real, base, bits->words) : 0;
  if (broken && !tg_fail(line, reach, 1, 0, TG_RESTRICTED, "", broken) && line->worst.rank > rank) {
    memcpy(line->restricted, bits->words, sizeof line->restricted);
    line->restricted_form = real;
  }
  return !broken;
}

// The bits of the tallies lie among the features, but it is the text that sets them.
static void tg_open_tallies(tg_Bits *bits) {
  for (size_t bit = TG_TALLIES_AT; bit < (size_t)TG_TALLIES_AT + TG_TALLY_BITS; bit++)
    bits->open[bit / 64] |= UINT64_C(1) << bit % 64;
}

// Says whether the bytes that were just found fit the room, and are not those taken.
static bool tg_is_new(const tg_Line *line) {
  uint8_t bytes[isa_MAX_BYTES];
  if (line->result_size != line->taken_size || line->result_size > line->room)
    return line->result_size <= line->room;
  tg_store(line->bits.words, bytes, line->result_size);
  return memcmp(bytes, line->taken, line->result_size) != 0;
}

// Gives the bits that are still open values that pass the waiting tests.
static bool tg_settle(tg_Line *line, size_t done) {
  if (done == line->waiting_count)
    return tg_verify(line);
  const tg_Waiting *waiting = &line->waiting[done];
  const tg_Bits before = line->bits;
  const uint64_t value = tg_read_field(before.words, waiting->field);
  const uint64_t open = tg_read_field(before.open, waiting->field);
  uint64_t tried = 0;
  while (line->tries++ <= TG_MOST_TRIES) {
    if (tg_in_spans(waiting->test, value | tried)) {
      tg_set(&line->bits, waiting->field, UINT64_MAX, value | tried);
      if (tg_settle(line, done + 1))
        return true;
      line->bits = before;
    }
    if (!(tried = (tried - open) & open))
      break;
  }
  const tg_Reason reason = waiting->label.at == waiting->at ? TG_BREAKS : TG_CLASH;
  return tg_fail(line, line->size + 1 + done, 3, waiting->at, reason, waiting->label.text, 0);
}

static bool tg_match(tg_Line *line, size_t node, size_t at, tg_Label label, const tg_Then *then);

static bool tg_series(tg_Line *line, size_t list, size_t at, tg_Label label, const tg_Then *then) {
  const tg_Then rest = {TG_REST, list + 1, 0, 0, label, then};
  return tg_match(line, tg_lists[list], at, label, tg_lists[list + 1] ? &rest : then);
}

static bool tg_go_on(tg_Line *line, size_t at, const tg_Then *then);

// Matches the modifiers in `left` against nothing.
static bool tg_absent(tg_Line *line, size_t list, uint32_t left, size_t at, const tg_Then *then) {
  if (!left)
    return tg_go_on(line, at, then);
  for (; !(left & 1); left >>= 1)
    list++;
  const tg_Then rest = {TG_MORE_ABSENT, list + 1, at, left >> 1, tg_no_label, then};
  return tg_match(line, tg_lists[list], at, tg_no_label, &rest);
}

// Matches some of the modifiers in `left` in turn, each after a comma or not, and the rest to
// nothing.
static bool tg_any_order(tg_Line *line, size_t list, uint32_t left, size_t at,
                         const tg_Then *then) {
  const size_t waiting_count = line->waiting_count,
               end = at + (at < line->size) + (line->text[at] == ',');
  const tg_Bits before = line->bits;
  for (size_t start = at; start < end; start++) {
    const tg_Label label = {"a modifier", start};
    const uint64_t wanted = tg_wanted(line, start);
    for (size_t i = 0; tg_lists[list + i]; i++) {
      const uint32_t bit = UINT32_C(1) << i;
      const tg_Then rest = {TG_MORE_MODIFIERS, list, start, left & ~bit, label, then};
      if (!(left & bit) || !(tg_starts[tg_nodes[tg_lists[list + i]].starts] & wanted))
        continue;
      if (tg_match(line, tg_lists[list + i], start, label, &rest))
        return true;
      line->bits = before;
      line->waiting_count = waiting_count;
    }
  }
  return tg_absent(line, list, left, at, then);
}

static bool tg_go_on(tg_Line *line, size_t at, const tg_Then *then) {
  if (!then && at < line->size)
    return tg_fail(line, 0, 0, at, TG_EXPECTED, "the end of the line", 0);
  if (!then)
    return tg_settle(line, 0) && tg_is_new(line);
  if (then->kind == TG_REST)
    return tg_series(line, then->list, at, then->label, then->next);
  if (then->kind == TG_MORE_MODIFIERS)
    return at > then->from && tg_any_order(line, then->list, then->left, at, then->next);
  return at == then->from && tg_absent(line, then->list, then->left, at, then->next);
}

static bool tg_choice(tg_Line *line, size_t field, const struct tg_menus_row *menu, size_t at,
                      tg_Label label, const tg_Then *then) {
  const size_t start = tg_after_space(line, at), waiting_count = line->waiting_count;
  const tg_Bits before = line->bits;
  bool fits = false;
  const uint64_t wanted = tg_wanted(line, at) | TG_NOTHING;
  size_t word = 0;
  if (tg_starts[menu->starts] & wanted)
    word = tg_search(menu->words, menu->word_count, line->text + start);
  for (; word && (word = tg_standing(line, word, at)) != 0; word = tg_shorter(word)) {
    if (tg_pass(line, field, tg_words[word].test, at, label)) {
      const size_t end = tg_words[word].size ? start + tg_words[word].size : at;
      if (tg_go_on(line, end, then))
        return true;
      fits = fits || !tg_is_joined(line, end);
    }
    line->bits = before;
    line->waiting_count = waiting_count;
  }
  for (size_t i = 0; i < menu->other_count; i++) {
    const struct tg_others_row *other = &tg_others[menu->others + i];
    if (!(tg_starts[other->starts] & wanted))
      continue;
    if (tg_pass(line, field, other->test, at, label)) {
      fits = true;
      if (tg_match(line, other->node, at, label, then))
        return true;
    }
    line->bits = before;
    line->waiting_count = waiting_count;
  }
  if (fits || !line->is_thorough)
    return false;
  const char *last =
      tg_text_at(menu->word_count ? tg_words[menu->words + menu->word_count - 1].text : 0);
  return tg_miss(line, at, label, *last ? TG_EXPECTED_LIKE : TG_EXPECTED,
                 *last ? last : "another operand");
}

// Gives the bits of the nearest smaller float, unless that is out of its range.
static bool tg_narrowed(double value, const struct tg_numbers_row *number, uint64_t *raw) {
  const unsigned places = number->width - 1u - number->exponent;
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  int exponent = (int)(bits >> 52 & 0x7FF);
  *raw = bits >> 63 << (number->width - 1);
  if (exponent == 0 || exponent == 0x7FF)
    return !(bits << 1);
  exponent += (int)(tg_ones(number->exponent) / 2) - 1023;
  const unsigned shift = 52 - places + (unsigned)(exponent < 1 ? 1 - exponent : 0);
  if (shift > 52)
    return false;
  const uint64_t digits = (bits & tg_ones(52)) | UINT64_C(1) << 52, rest = digits & tg_ones(shift);
  uint64_t magnitude = digits >> shift;
  if (rest && (number->exact || exponent < 1))
    return false;
  magnitude += 2 * rest + magnitude % 2 > UINT64_C(1) << shift;
  magnitude += (uint64_t)(exponent < 1 ? 0 : exponent - 1) << places;
  *raw |= magnitude;
  return magnitude >> places < tg_ones(number->exponent);
}

// Reads a number with a point or an exponent. Returns its length, or 0 if there is none.
static size_t tg_read_fraction(const char *text, double *value) {
  // strtod gets no point, since which one it takes depends on the locale.
  char plain[TG_LONGEST_LINE + 64];
  const size_t sign = *text == '-' || *text == '+', whole = tg_digits(text + sign);
  const bool has_point = text[sign + whole] == '.';
  const size_t places = has_point ? tg_digits(text + sign + whole + 1) : 0;
  size_t size = sign + whole + has_point + places;
  int64_t exponent = 0;
  if (!whole && !places)
    return 0;
  const size_t signs = text[size] == 'e' && (text[size + 1] == '-' || text[size + 1] == '+');
  const size_t digits = text[size] == 'e' ? tg_digits(text + size + 1 + signs) : 0;
  if (!has_point && !digits)
    return 0;
  for (size_t i = 0; i < digits; i++)
    exponent = exponent > 99999 ? exponent : exponent * 10 + (text[size + 1 + signs + i] - '0');
  exponent = (signs && text[size + 1] == '-' ? -exponent : exponent) - (int64_t)places;
  memcpy(plain, text, sign + whole);
  memcpy(plain + sign + whole, text + sign + whole + has_point, places);
  plain[sign + whole + places] = 'e';
  *tg_format(plain + sign + whole + places + 1, (uint64_t)exponent, true, TG_DECIMAL) = '\0';
  *value = strtod(plain, NULL);
  return digits ? size + 1 + signs + digits : size;
}

// Returns the character that was typed at `column`, in lower case, if it may be in a word; or 0.
static char tg_typed_letter(const tg_Line *line, size_t column) {
  return column < line->typed_size ? (char)tg_letters[(uint8_t)line->typed[column]] : '\0';
}

// Says whether the digits at `at` were typed with a radix of their own.
static bool tg_has_prefix(const tg_Line *line, size_t at, unsigned radix) {
  const char letter = tg_typed_letter(line, line->columns[at] + 1);
  return tg_typed_letter(line, line->columns[at]) == '0' && line->text[at + 1] != letter &&
         (letter == 'x' || (letter == 'b' && radix != 16));
}

// Reads the digits at `first` as they were typed, since tidying takes `0b1` and `017` for others.
static size_t tg_read_bare(tg_Line *line, size_t number, size_t at, size_t first, tg_Label label,
                           uint64_t *raw) {
  const struct tg_styles_row *style = &tg_styles[tg_numbers[number].style];
  const size_t column = line->columns[first];
  size_t size = 0, end = first;
  uint64_t magnitude = 0;
  bool fits = true;
  for (; tg_in_word(line->text[first]); size++) {
    const char c = tg_typed_letter(line, column + size);
    const unsigned digit = (unsigned)(tg_is_digit(c) ? c - '0' : c < 'a' ? 99 : c - 'a' + 10);
    if (digit >= style->radix)
      break;
    fits = fits && magnitude <= (UINT64_MAX - digit) / style->radix;
    magnitude = magnitude * style->radix + digit;
  }
  while (line->columns[end] < column + size)
    end++;
  // A word that tidying has rewritten can be taken only as a whole.
  if (!size || (tg_typed_letter(line, column + size) && !tg_is_joined(line, end)))
    return tg_miss(line, at, label, TG_EXPECTED, "a number");
  if (style->pad && size > style->pad && line->typed[column] == '0')
    return tg_fail(line, 0, 2, at, TG_EXPECTED, "fewer leading zeros", 0);
  const bool negative = line->text[tg_after_space(line, at)] == '-';
  if (!fits || !tg_raw_value(&tg_numbers[number], negative, magnitude, raw))
    return tg_fail(line, 0, 2, at, TG_OUT_OF_RANGE, "", number);
  return end;
}

// Reads a number for a field, and returns where it ends, or 0 after noting why it is none. It
// leaves the last `spared` digits of an integer unread.
static size_t tg_read_typed(tg_Line *line, const struct tg_nodes_row *node, size_t at,
                            size_t spared, tg_Label label, uint64_t *raw) {
  const struct tg_numbers_row *number = &tg_numbers[node->at];
  const size_t start = tg_after_space(line, at);
  const char *const text = line->text + start;
  const size_t sign = *text == '-' || *text == '+';
  const struct tg_styles_row *style = &tg_styles[number->style];
  if (TG_BARE_NUMBERS != 0 && style->is_bare && !tg_has_prefix(line, start + sign, style->radix))
    return spared ? 0 : tg_read_bare(line, node->at, at, start + sign, label, raw);
  double fraction = 0;
  const size_t size =
      node->op == TG_FRACTION ? tg_read_fraction(text, &fraction) : tg_digits(text + sign) - spared;
  if (!size)
    return tg_miss(line, at, label, TG_EXPECTED, "a number");
  if (node->op == TG_FRACTION) {
    const bool fits = tg_narrowed(fraction, number, raw);
    if (node->arg && !(fits && *raw == tg_tests[node->arg].bits))
      return tg_miss(line, at, label, TG_EXPECTED, "a number");
    return fits ? start + size : tg_fail(line, 0, 2, at, TG_NO_FLOAT, "", 0);
  }
  if (size > 1 && text[sign] == '0')
    return tg_fail(line, 0, 2, at, TG_OCTAL, "", 0);
  uint64_t magnitude = 0;
  bool fits = true;
  for (size_t i = 0; i < size; i++) {
    const unsigned digit = (unsigned)(text[sign + i] - '0');
    fits = fits && magnitude <= (UINT64_MAX - digit) / 10;
    magnitude = magnitude * 10 + digit;
  }
  if (!fits || !tg_raw_value(number, *text == '-', magnitude, raw))
    return tg_fail(line, 0, 2, at, TG_OUT_OF_RANGE, "", node->at);
  return start + sign + size;
}

static bool tg_take(tg_Line *line, const struct tg_nodes_row *node, size_t at, size_t spared,
                    tg_Label label, const tg_Then *then) {
  uint64_t raw = 0;
  const size_t end = tg_read_typed(line, node, at, spared, label, &raw);
  if (end && !tg_set(&line->bits, tg_numbers[node->at].field, UINT64_MAX, raw))
    return tg_fail(line, 0, 3, at, TG_CLASH, "", 0);
  return end && (tg_go_on(line, end, then) ||
                 (tg_is_joined(line, end) && tg_miss(line, at, label, TG_EXPECTED, "a number")));
}

// A form with rivals may print digits right after an integer, so it tries with fewer.
static bool tg_take_some(tg_Line *line, const struct tg_nodes_row *node, size_t at, tg_Label label,
                         const tg_Then *then) {
  const char *const text = line->text + tg_after_space(line, at);
  const size_t digits = tg_digits(text + (*text == '-' || *text == '+'));
  const size_t waiting_count = line->waiting_count;
  const tg_Bits before = line->bits;
  for (size_t spared = 0; !spared || spared < digits; spared++) {
    if (tg_take(line, node, at, spared, label, then))
      return true;
    line->bits = before;
    line->waiting_count = waiting_count;
  }
  return false;
}

// Says whether `node` matches at `at`, and `then` matches the rest. If not, the caller puts back
// the bits and the waiting tests.
static bool tg_match(tg_Line *line, size_t node, size_t at, tg_Label label, const tg_Then *then) {
  const struct tg_nodes_row *row = &tg_nodes[node];
  row = row->op == TG_OBEYS ? &tg_nodes[row->at] : row;
  while (row->op == TG_LABEL) {
    const tg_Label own = {tg_text_at(row->arg), at};
    label = label.at == at ? label : own;
    row = &tg_nodes[row->at];
  }
  if (++line->tries > TG_MOST_TRIES || tg_is_in_a_number(line, at))
    return false;
  if (row->op == TG_CHOICE)
    return tg_choice(line, row->at, &tg_menus[row->arg], at, label, then);
  if (row->op == TG_SERIES)
    return tg_series(line, row->at, at, label, then);
  if (row->op == TG_ANY_ORDER)
    return tg_any_order(line, row->at, (uint32_t)tg_ones(row->arg), at, then);
  if (row->op == TG_TEXT) {
    const char *const text = tg_text_at(row->at);
    const size_t start = tg_after_space(line, at), size = tg_common(text, line->text + start);
    if (text[size] || (row->arg && tg_is_joined(line, at)))
      return tg_miss(line, at, label, *text ? TG_EXPECTED_TEXT : TG_EXPECTED,
                     *text ? text : "a space");
    const size_t end = size ? start + size : at;
    return tg_go_on(line, end, then) ||
           (tg_is_joined(line, end) && tg_miss(line, at, label, TG_EXPECTED_TEXT, text));
  }
  if (row->op == TG_INTEGER && tg_forms[line->form].rivals)
    return tg_take_some(line, row, at, label, then);
  return tg_take(line, row, at, 0, label, then);
}

static size_t tg_size_of(const tg_Line *line, size_t form) {
  return tg_shape(form, line->machine->tg_base)->size;
}

// Matches a form. Unless `flipped` is 0, the bit below it is the opposite of that taken.
static bool tg_try(tg_Line *line, size_t form, size_t at, size_t flipped) {
  for (size_t i = 0; i < isa_WORDS; i++) {
    line->bits.open[i] = i < TG_CODE_WORDS ? ~(uint64_t)tg_masks[tg_forms[form].mask + i] : 0;
    line->bits.words[i] = tg_form_bits(&tg_forms[form], i) | line->machine->tg_features[i];
  }
  tg_open_tallies(&line->bits);
  if (flipped--) {
    const size_t byte = flipped / 8;
    const bool is_set = byte < line->taken_size && line->taken[byte] >> flipped % 8 & 1;
    line->bits.open[flipped / 64] &= ~(UINT64_C(1) << flipped % 64);
    line->bits.words[flipped / 64] |= (uint64_t)!is_set << flipped % 64;
  }
  line->form = form;
  line->waiting_count = 0;
  return tg_match(line, tg_shape(form, line->machine->tg_base)->node, at, tg_no_label, NULL);
}

// Lets a longer form's failure replace that of an alias, which takes fewer operands.
static void tg_give_way(tg_Line *line, size_t form) {
  tg_Failure *const worst = &line->worst;
  if (tg_forms[worst->form].alias_of && worst->rank > 1 &&
      tg_size_of(line, worst->form) < tg_size_of(line, form)) {
    worst->rank = (worst->rank - 1) / 4 * 4;
    worst->form = 0;
  }
}

// Returns `name` or the longest that it starts with, that does not end inside a word; or 0.
static size_t tg_whole_name(const tg_Line *line, size_t name) {
  while (name && tg_is_joined(line, tg_words[name].size))
    name = tg_shorter(name);
  return name;
}

// Tries each form of `name`, and of the shorter names, that the machine has; or just the form of a
// `rival`. Returns where the name that matched ends, or 0.
static size_t tg_try_each(tg_Line *line, size_t name, const struct tg_rivals_row *rival) {
  for (; name; name = tg_whole_name(line, tg_shorter(name))) {
    for (size_t at = tg_words[name].test; tg_form_lists[at]; at++) {
      const size_t form = tg_form_lists[at];
      if ((rival && rival->form != form) || !tg_is_usable(line->machine, form))
        continue;
      tg_give_way(line, form);
      if (tg_try(line, form, tg_words[name].size, rival ? rival->flipped : 0))
        return tg_words[name].size;
    }
  }
  return 0;
}

// Looks for the first form that matches. `line->form` stays 0 if the machine has none to try.
static size_t tg_find_form(tg_Line *line, size_t name, bool is_thorough) {
  line->is_thorough = is_thorough;
  line->form = line->tries = line->worst.rank = line->worst.form = 0;
  return tg_try_each(line, name, NULL);
}

// Takes the bytes of the form that has matched at `at`, and says whether they are the only meaning
// of the line. Rivals are compared with its shortest bytes, which the order of options may miss.
static bool tg_take_bytes(tg_Line *line, size_t name, size_t at) {
  const size_t form = line->form;
  do {
    line->taken_size = line->result_size;
    line->room = line->taken_size - 1;
    tg_store(line->bits.words, line->taken, line->taken_size);
  } while (tg_forms[form].rivals && line->taken_size > tg_size_of(line, form) &&
           tg_try(line, form, at, 0));
  for (size_t row = tg_forms[form].rivals; tg_rivals[row].form; row++) {
    line->tries = 0;
    line->room = tg_rivals[row].form == form ? line->taken_size : (size_t)isa_MAX_BYTES;
    if (tg_try_each(line, name, &tg_rivals[row]) || line->tries > TG_MOST_TRIES)
      return false;
  }
  return true;
}

// Returns the longest name that the line starts with, or 0. Nearly always that is its first word,
// which a hash finds with a fraction of the cache misses that a search has.
static size_t tg_find_name(const tg_Line *line) {
  size_t size = 0, name;
  uint32_t slot = 0;
  for (; tg_in_word(line->text[size]); size++)
    slot = slot * 33 + (uint8_t)line->text[size];
  slot = (uint32_t)(slot * UINT32_C(0x9E3779B1)) >> 12;
  for (; (name = tg_name_slots[slot % TG_COUNT(tg_name_slots)]) != 0; slot++) {
    if (tg_words[name].size == size &&
        tg_common(tg_text_at(tg_words[name].text), line->text) == size)
      return name;
  }
  name = tg_search(TG_NAMES, TG_NAME_COUNT, line->text);
  return tg_whole_name(line, tg_standing(line, name, 0));
}

// Quotes what is typed from `at` up to the next space or comma, between two other texts.
static void tg_say_found(isa_Error *error, const char *before, const tg_Line *line, size_t at,
                         const char *after) {
  const size_t column = line->columns[at];
  size_t size = 1;
  if (at == line->size) {
    tg_say(error, before, "the end of the line");
  } else {
    while (size < TG_SHOWN && column + size < line->typed_size &&
           line->typed[column + size] > ' ' && line->typed[column + size] <= '~' &&
           line->typed[column + size] != ',')
      size++;
    tg_say(error, before, "'");
    tg_say_some(error, line->typed + column, size);
  }
  tg_say(error, at == line->size ? "" : "'", after);
}

static void tg_say_failure(isa_Error *error, const tg_Line *line) {
  const tg_Failure *worst = &line->worst;
  const char *before = "", *after = "";
  switch (worst->reason) {
  case TG_EXPECTED:
    tg_say(error, "expected ", worst->what);
    before = ", not ";
    break;
  case TG_EXPECTED_TEXT:
  case TG_EXPECTED_LIKE:
    tg_say(error, worst->reason == TG_EXPECTED_TEXT ? "expected '" : "expected something like '",
           worst->what);
    before = "', not ";
    break;
  case TG_OUT_OF_RANGE:
    tg_say(error, "expected ", "");
    tg_say_range(error, &tg_numbers[worst->detail]);
    before = ", not ";
    break;
  case TG_OCTAL:
    after = " starts with 0, but is no octal number";
    break;
  case TG_NO_FLOAT:
    after = " does not fit this float";
    break;
  case TG_CLASH:
    after = " does not go with the rest of the instruction";
    break;
  case TG_BREAKS:
    tg_say(error, "expected ", worst->what);
    return;
  case TG_RESTRICTED:
    tg_say_broken(error, worst->detail, line->restricted_form, line->machine->tg_base,
                  line->restricted);
    return;
  case TG_OTHER_FORM: {
    const char *other = tg_text_at(tg_forms[worst->detail].text);
    tg_say(error, "these operands ", worst->detail ? "would make it " : "are illegal");
    tg_say_some(error, other, strcspn(other, " "));
    return;
  }
  }
  tg_say_found(error, before, line, worst->at, after);
}

static bool tg_is_wanted(const isa_Machine *machine, size_t form, const struct tg_wants_row *row) {
  return row->gate == tg_shape(form, machine->tg_base)->gate &&
         tg_number_from(row->test, machine->tg_features) < 1;
}

// Counts the features, and the choices among features, that keep the machine from having a form.
static size_t tg_count_lacked(const isa_Machine *machine, size_t form) {
  size_t count = tg_lacking(machine, &tg_forms[form]);
  for (const struct tg_wants_row *row = tg_wants; row->gate; row++)
    count += tg_is_wanted(machine, form, row);
  return count;
}

// Says why the machine has none of the forms in `list`.
static void tg_say_unknown(isa_Error *error, const tg_Line *line, size_t list) {
  const isa_Machine *machine = line->machine;
  size_t end = 0, best = 0;
  for (size_t at = list; tg_form_lists[at]; at++) {
    const size_t form = tg_form_lists[at];
    if (tg_is_on_base(machine, form) &&
        (!best || tg_count_lacked(machine, form) < tg_count_lacked(machine, best)))
      best = form;
  }
  while (tg_in_word(line->text[end]))
    end++;
  if (best) {
    const struct tg_forms_row *nearest = &tg_forms[best];
    const char *separator = tg_count_lacked(machine, best) > 1 ? "s " : " ";
    tg_say_found(error, "", line, 0, " needs the feature");
    for (size_t row = 0; tg_features[row].name; row++) {
      const size_t bit = 64 * TG_CODE_WORDS + row, i = bit / 64;
      const uint64_t wrong = machine->tg_features[i] ^ tg_form_bits(nearest, i);
      if ((wrong & tg_masks[nearest->mask + i]) >> bit % 64 & 1) {
        tg_say(error, separator, machine->tg_features[i] >> bit % 64 & 1 ? "-" : "+");
        tg_say(error, tg_text_at(tg_features[row].name), "");
        separator = ",";
      }
    }
    for (const struct tg_wants_row *row = tg_wants; row->gate; row++) {
      if (tg_is_wanted(machine, best, row)) {
        tg_say(error, separator, tg_text_at(row->text));
        separator = ",";
      }
    }
  } else if (line->text[0] == '.' || (end && line->text[end] == ':')) {
    tg_say(error, "labels and directives are not supported", "");
  } else if (isa_only(machine)) {
    tg_say_found(error, "", line, 0, " is not modelled on this revision, where only ");
    tg_say(error, isa_only(machine), " are");
  } else {
    tg_say_found(error, list ? "" : "unknown instruction ", line, 0,
                 list ? " is not on this revision" : "");
  }
}

// Tidies a line, and gets it ready to be matched. Returns false if it fills in `error`.
static bool tg_prepare(tg_Line *line, bool tidies_fractions, isa_Error *error) {
  size_t column = 0;
  error->column = 0;
  error->reason[0] = '\0';
  line->size = line->taken_size = 0;
  line->room = isa_MAX_BYTES;
  line->tidies_fractions = tidies_fractions;
  line->has_fractions = line->has_float = line->is_matched = false;
  const char *const untidy = tg_tidy(line, &column);
  if (untidy) {
    line->has_fractions = false;
    error->column = column + 1;
    tg_say(error, untidy, "");
  }
  return !untidy;
}

// Says why nothing has matched.
static void tg_say_mismatch(isa_Error *error, const tg_Line *line) {
  if (line->tries > TG_MOST_TRIES) {
    error->column = line->columns[0] + 1;
    tg_say(error, "the line can be read in too many ways", "");
  } else {
    error->column = line->columns[line->worst.at] + 1;
    tg_say_failure(error, line);
  }
}

// Leaves the bytes of a line in `line->taken` and returns their size, or 0 and fills in `error`.
static size_t tg_assemble(tg_Line *line, bool tidies_fractions, isa_Error *error) {
  if (!tg_prepare(line, tidies_fractions, error) || !line->size)
    return 0;
  const size_t name = tg_find_name(line);
  // A comma that was put in counts only if the line then gets further.
  size_t at, must_pass = 0;
  while (!(at = tg_find_form(line, name, false)) && !(at = tg_find_form(line, name, true))) {
    const size_t place = line->form && line->tries <= TG_MOST_TRIES ? line->worst.at : 0;
    if (!place || line->columns[place] >= must_pass) {
      tg_refuse(error, "", "");
      error->column = line->columns[0] + 1;
      if (line->form)
        tg_say_mismatch(error, line);
      else
        tg_say_unknown(error, line, tg_words[name].test);
    }
    const bool is_comma = place && line->worst.reason == TG_EXPECTED_TEXT &&
                          !strcmp(line->worst.what, ",") && tg_mend_comma(line, place);
    if (!is_comma && place && tg_mend_operand(line, place))
      must_pass = 0;
    else if (is_comma || (place && tg_mend_comma(line, place)))
      must_pass = error->column;
    else
      return 0;
  }
  line->is_matched = true;
  error->column = 0;
  error->reason[0] = '\0';
  if (tg_take_bytes(line, name, at))
    return line->taken_size;
  error->column = line->columns[0] + 1;
  if (line->tries <= TG_MOST_TRIES)
    tg_say(error, "the line is ambiguous: the definitions give it two meanings", "");
  else
    tg_say_mismatch(error, line);
  return 0;
}

size_t isa_assemble(const isa_Machine *machine, const char *text, size_t size, uint8_t *bytes,
                    size_t capacity, isa_Error *error) {
  isa_Error ignored, second;
  tg_Line line;
  error = error ? error : &ignored;
  line.machine = machine;
  line.edited = NULL;
  line.typed = text;
  line.typed_size = size;
  size_t found = tg_assemble(&line, true, error);
  if (!found && line.has_fractions && !line.is_matched) {
    // `3.10` is no way to write 3.1 then, but it may be two numbers with a point between them.
    found = tg_assemble(&line, false, &second);
    if (found || line.is_matched || second.column > error->column)
      *error = second;
  }
  if (found > capacity) {
    error->column = line.columns[0] + 1;
    tg_say_number(error, "there is no room for its bytes, which are ", found, false);
    return 0;
  }
  if (found)
    memcpy(bytes, line.taken, found);
  return found;
}
