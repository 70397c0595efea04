// Rewrites what people type in place of the printed text, where a tidy line has been refused.
//
// Only the operand at the place of the refusal is touched, so no line that assembles as it stands
// can get another meaning.

enum { TG_LONGEST_OCTAL = 22 };

static size_t tg_word_size(const char *text) {
  size_t size = 0;
  while (tg_in_word(text[size]))
    size++;
  return size;
}

// Says whether a name is the `size` characters of tidy text at `text`.
static bool tg_is_named(const char *name, const char *text, size_t size) {
  size_t at = 0;
  while (at < size && (char)tg_letters[(uint8_t)name[at]] == text[at])
    at++;
  return at == size && !name[at];
}

// Says whether a blank was typed before the character at `at`.
static bool tg_is_apart(const tg_Line *line, size_t at) {
  // A `+` there is one that was dropped, after a blank.
  return line->columns[at - 1] != line->columns[at] && line->text[at - 1] != '+' &&
         tg_is_one_of(line->typed[line->columns[at] - 1], " \t+");
}

static bool tg_is_enclosed(const tg_Line *line, size_t at) {
  int depth = 0;
  while (at--)
    depth += tg_is_one_of(line->text[at], "([") - tg_is_one_of(line->text[at], ")]");
  return depth > 0;
}

static size_t tg_end_of_operand(const tg_Line *line, size_t at) {
  while (++at < line->size) {
    if ((line->text[at] == ',' || tg_is_apart(line, at)) && !tg_is_enclosed(line, at))
      return at;
  }
  return line->size;
}

// Replaces some characters, keeps words apart, and returns how many are there now.
static size_t tg_splice(tg_Line *line, size_t start, size_t end, const char *text) {
  const size_t own = strlen(text), column = line->columns[start];
  const bool goes_on = tg_in_word(line->text[end]);
  const size_t before = tg_in_word(line->text[start - 1]) && (own ? tg_in_word(*text) : goes_on);
  const size_t size = before + own + (own && tg_in_word(text[own - 1]) && goes_on);
  const size_t rest = line->size - end;
  if (start + size + rest > TG_LONGEST_LINE)
    return end - start;
  memmove(line->text + start + size, line->text + end, rest + 8);
  memmove(line->columns + start + size, line->columns + end, (rest + 1) * sizeof *line->columns);
  for (size_t i = 0; i < size; i++) {
    const char c = i < before || i >= before + own ? ' ' : text[i - before];
    line->text[start + i] = tg_in_word(c) ? (char)tg_letters[(uint8_t)c] : c;
    line->columns[start + i] = i < before + own ? column : line->columns[start + size];
  }
  line->size = start + size + rest;
  line->is_mended = true;
  return size;
}

// Returns the name of the registers in a list such as `[s0,s1]`, and leaves its length in `*size`.
static const char *tg_joined(const char *list, size_t *size) {
  const isa_Operand *first = NULL, *const end = tg_meanings + TG_LISTED_MEANINGS;
  size_t count = 0, at = 0;
  for (; !at || list[at] == ','; count++) {
    const size_t length = tg_word_size(list + ++at);
    const isa_Operand *one = tg_meanings;
    while (one < end && !(one->size == 1 && tg_is_named(isa_operand_name(one), list + at, length)))
      one++;
    first = first ? first : one;
    if (one == end || one->file != first->file || one->value != first->value + (int64_t)count)
      return NULL;
    at += length;
  }
  for (const isa_Operand *run = count > 1 ? tg_meanings : first; run < end; run++) {
    if (list[at] == ']' && run->size == count && run->file == first->file &&
        run->value == first->value) {
      *size = at + 1;
      return isa_operand_name(run);
    }
  }
  return NULL;
}

// Returns what to put in the place of a word, or NULL. `digits` is room for a number.
static const char *tg_other_word(const char *word, size_t size, char *digits) {
  uint64_t value = 0;
  size_t at = 0;
  for (; at < size && word[at] >= '0' && word[at] <= '7'; at++)
    value = value << 3 | (uint64_t)(word[at] - '0');
  if (at == size && *word == '0' && size > 1 &&
      size <= (size_t)TG_LONGEST_OCTAL + (word[1] == '1')) {
    *tg_format(digits, value, false, TG_DECIMAL) = '\0';
    return digits;
  }
  for (size_t row = 1; row != TG_SYNONYM_COUNT + 1; row++) {
    if (tg_is_named(tg_text_at(tg_synonyms[row].typed), word, size))
      return tg_text_at(tg_synonyms[row].meant);
  }
  return NULL;
}

// Rewrites octal, synonyms and lists of registers. Says whether there were any.
static bool tg_mend_operand(tg_Line *line, size_t at) {
  const size_t rest = line->size - tg_end_of_operand(line, at);
  char digits[TG_SLACK];
  line->is_mended = false;
  while (at + rest < line->size) {
    const char *const text = line->text + at, *other = NULL;
    size_t size = tg_in_word(*text) ? tg_word_size(text) : 1;
    if (tg_in_word(*text))
      other = tg_in_word(text[-1]) ? NULL : tg_other_word(text, size, digits);
    else if (*text == '[')
      other = tg_joined(text, &size);
    at += other ? tg_splice(line, at, at + size, other) : size;
  }
  return line->is_mended;
}

static bool tg_lacks_comma(const tg_Line *line, size_t at) {
  if (at <= tg_word_size(line->text) || at == line->size || !tg_is_apart(line, at) ||
      tg_is_enclosed(line, at))
    return false;
  const char before = line->text[at - 1], after = line->text[at];
  // `4 -1` is more likely a difference than two operands.
  return (tg_in_word(after) || tg_is_one_of(after, tg_ends_number(line, at) ? " [" : " [-|")) &&
         (tg_in_word(before) || tg_is_one_of(before, ")]|"));
}

// Drops a comma at the end, or puts one before or after an operand. Says whether it did.
static bool tg_mend_comma(tg_Line *line, size_t at) {
  const size_t size = line->size, before = at - (line->text[at - 1] == ' ');
  const size_t place = tg_lacks_comma(line, before) ? before : tg_end_of_operand(line, at);
  line->is_mended = false;
  if (TG_OPTIONAL_COMMAS == 0)
    return false;
  if (size > tg_word_size(line->text) + 1 && line->text[size - 1] == ',' &&
      line->text[size - 2] != ',')
    tg_splice(line, size - 1, size, "");
  else if (tg_lacks_comma(line, place))
    tg_splice(line, place, place + (line->text[place] == ' '), ",");
  return line->is_mended;
}
