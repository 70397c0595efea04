// A line of text that is being assembled, and how it is tidied: lower case, one spelling for each
// number, and a space only between two characters of a word.

enum { TG_LONGEST_LINE = 1000, TG_MOST_TRIES = 100000, TG_SHOWN = 24 };
// What follows the tidy text. It sorts after the NUL of a word, and before all that can be typed.
enum { TG_OVER = 1 };

// What to ask for if nothing matches at `at`.
typedef struct {
  const char *text;
  size_t at;
} tg_Label;

static const tg_Label tg_no_label = {"", SIZE_MAX};

// The bits that are not yet decided, and the values of the others.
typedef struct {
  uint64_t open[isa_WORDS], words[isa_WORDS];
} tg_Bits;

// A test that is settled at the end of the line.
typedef struct {
  size_t field, test, at;
  tg_Label label;
} tg_Waiting;

typedef enum {
  TG_EXPECTED,
  TG_EXPECTED_TEXT,
  TG_EXPECTED_LIKE,
  TG_OUT_OF_RANGE,
  TG_OCTAL,
  TG_NO_FLOAT,
  TG_CLASH,
  TG_BREAKS,
  TG_OTHER_FORM,
  TG_RESTRICTED
} tg_Reason;

// The failure that got furthest, and then the weightiest. It is put into words only at the end.
typedef struct {
  size_t rank, form, at, detail;
  tg_Reason reason;
  const char *what;
} tg_Failure;

typedef struct {
  const isa_Machine *machine;
  const char *typed;
  size_t typed_size, size, form, tries, waiting_count, result_size;
  // Whether to try even what cannot match, to learn what it would have expected.
  bool is_thorough;
  // Whether some word may be a float.
  bool has_float;
  bool tidies_fractions, has_fractions, is_matched, is_mended;
  // A reading counts only if it fits this room, and has other bytes than those taken.
  size_t room, taken_size;
  uint8_t taken[isa_MAX_BYTES];
  // If an instruction is being edited, the values of the bits that the text leaves open.
  const uint64_t *edited;
  tg_Bits bits;
  tg_Failure worst;
  // The instruction and the form that break a restriction, if that is the worst failure.
  uint64_t restricted[isa_WORDS];
  size_t restricted_form;
  tg_Waiting waiting[TG_CHOICES];
  char text[TG_LONGEST_LINE + 32];
  size_t columns[TG_LONGEST_LINE + 32];
} tg_Line;

static bool tg_is_digit(char c) { return c >= '0' && c <= '9'; }

static bool tg_in_word(char c) { return tg_letters[(uint8_t)c] != 0; }

static bool tg_is_one_of(char c, const char *some) { return c && strchr(some, c); }

// Says whether a word that starts with a digit ends at `at`.
static bool tg_ends_number(const tg_Line *line, size_t at) {
  size_t start = at;
  while (start && tg_in_word(line->text[start - 1]))
    start--;
  return start < at && tg_is_digit(line->text[start]);
}

// Says whether the `+` that is typed at `at` is the sign of a number, in a set that prints no `+`.
// The tidy text before it has `size` characters.
static bool tg_is_spare_plus(const tg_Line *line, size_t at, size_t size) {
  if (TG_PRINTS_PLUS != 0 || !size || at + 1 == line->typed_size ||
      !tg_is_digit(line->typed[at + 1]))
    return false;
  if (!tg_in_word(line->text[size - 1]) && !tg_is_one_of(line->text[size - 1], ")]"))
    return true;
  return tg_is_one_of(line->typed[at - 1], " \t") && !tg_ends_number(line, size);
}

// Returns how many characters at `at` are a space or a comment.
static size_t tg_blank(const char *typed, size_t size, size_t at) {
  if (typed[at] == ' ' || (typed[at] >= '\t' && typed[at] <= '\r'))
    return 1;
  if (typed[at] == '/' && at + 1 < size && typed[at + 1] == '*') {
    for (size_t end = at + 3; end < size; end++) {
      if (typed[end - 1] == '*' && typed[end] == '/')
        return end + 1 - at;
    }
  }
  for (size_t row = 0; tg_comments[row]; row++) {
    const char *mark = tg_text_at(tg_comments[row]);
    if (*mark == typed[at] && strlen(mark) <= size - at && !memcmp(mark, typed + at, strlen(mark)))
      return size - at;
  }
  return 0;
}

static size_t tg_digits(const char *text) {
  size_t count = 0;
  while (tg_is_digit(text[count]))
    count++;
  return count;
}

// Gives the word at `start` of the tidy text one digit on each side of its point and no spare 0, if
// it is a fraction.
static bool tg_tidy_fraction(tg_Line *line, size_t start) {
  char *const word = line->text + start;
  size_t size = line->size - start;
  word[size] = '\0';
  const size_t whole = tg_digits(word);
  if (!line->tidies_fractions || size < 2 || word[whole] != '.' ||
      whole + 1 + tg_digits(word + whole + 1) < size)
    return false;
  while (word[size - 1] == '0')
    size--;
  if (word[size - 1] == '.')
    word[size++] = '0';
  if (!whole) {
    memmove(word + 1, word, size++);
    word[0] = '0';
  }
  line->size = start + size;
  line->has_fractions = true;
  return true;
}

// Turns the word at `start` of the tidy text into decimal, if it is a number in another base.
static bool tg_tidy_integer(tg_Line *line, size_t start) {
  char *const word = line->text + start;
  const size_t size = line->size - start;
  const unsigned bits = size < 3 || word[0] != '0' ? 0 : word[1] == 'x' ? 4 : word[1] == 'b';
  uint64_t value = 0;
  if (!bits || (size - 2) * bits > 64)
    return false;
  for (size_t i = 2; i < size; i++) {
    const unsigned digit = tg_is_digit(word[i]) ? word[i] - '0' : word[i] < 'a' ? 99 : word[i] - 87;
    if (digit >> bits)
      return false;
    value = value << bits | digit;
  }
  line->size = (size_t)(tg_format(word, value, false, TG_DECIMAL) - line->text);
  return true;
}

// Returns what is wrong with the line, if anything, and then leaves its column in `*column`.
static const char *tg_tidy(tg_Line *line, size_t *column) {
  const char *const typed = line->typed;
  const size_t typed_size = line->typed_size;
  size_t end = 0, size = 0;
  bool was_word = false;
  for (size_t at = 0; at < typed_size;) {
    const bool is_word = tg_in_word(typed[at]);
    size_t blank = is_word ? 0 : tg_blank(typed, typed_size, at);
    if (typed[at] == '+' && !blank)
      blank = tg_is_spare_plus(line, at, size);
    *column = at;
    at += blank;
    if (blank)
      continue;
    if (typed[at] <= ' ' || typed[at] > '~')
      return "this character cannot be part of an instruction";
    line->columns[size] = at;
    line->text[size] = is_word ? ' ' : typed[at];
    size += was_word | !is_word;
    at += !is_word;
    const size_t start = size;
    for (; is_word && at < typed_size && tg_in_word(typed[at]) && size <= TG_LONGEST_LINE; size++) {
      line->text[size] = (char)tg_letters[(uint8_t)typed[at]];
      line->columns[size] = at++;
    }
    line->size = size;
    if (is_word && line->text[start] <= '9' && size <= TG_LONGEST_LINE &&
        (tg_tidy_integer(line, start) || tg_tidy_fraction(line, start))) {
      for (size = start; size < line->size; size++)
        line->columns[size] = *column;
    }
    for (size_t i = start; i < size && line->text[start] <= '9'; i++)
      line->has_float |= line->text[i] == '.' || line->text[i] == 'e';
    if (size > TG_LONGEST_LINE)
      return "the line is too long";
    end = at;
    was_word = is_word;
  }
  memset(line->text + size, TG_OVER, 8);
  line->columns[size] = end;
  return NULL;
}

// Says whether `at` lies inside a word.
static bool tg_is_joined(const tg_Line *line, size_t at) {
  return at && tg_in_word(line->text[at - 1]) && tg_in_word(line->text[at]);
}

// Says whether `at` lies inside a number that was tidied, whose digits were not typed.
TG_INLINE bool tg_is_in_a_number(const tg_Line *line, size_t at) {
  return at && line->columns[at - 1] == line->columns[at] && tg_is_joined(line, at);
}
