// Puts the reason for a refusal into words.

static void tg_say_some(isa_Error *error, const char *text, size_t size) {
  const size_t used = strlen(error->reason), room = sizeof error->reason - 1 - used;
  size = size < room ? size : room;
  memcpy(error->reason + used, text, size);
  error->reason[used + size] = '\0';
}

static void tg_say(isa_Error *error, const char *first, const char *second) {
  tg_say_some(error, first, strlen(first));
  tg_say_some(error, second, strlen(second));
}

static void tg_say_number(isa_Error *error, const char *before, uint64_t value, bool is_signed) {
  char text[TG_SLACK];
  *tg_format(text, value, is_signed, TG_DECIMAL) = '\0';
  tg_say(error, before, text);
}

// The highest value of a field and, less its sign, the lowest.
static uint64_t tg_highest(const struct tg_numbers_row *number) {
  return tg_ones(number->width - number->is_signed) << number->shift;
}

static uint64_t tg_lowest(const struct tg_numbers_row *number) {
  return (uint64_t)number->is_signed << (number->width - 1 + number->shift);
}

static void tg_say_range(isa_Error *error, const struct tg_numbers_row *number) {
  if (number->shift)
    tg_say_number(error, "a multiple of ", UINT64_C(1) << number->shift, false);
  else
    tg_say(error, "a number", "");
  tg_say_number(error, " from ", (uint64_t)number->plus - tg_lowest(number), true);
  tg_say_number(error, " to ", (uint64_t)number->plus + tg_highest(number), number->plus != 0);
}

// Starts the reason for a refusal that is not about a place in a text. Returns 0, for no bytes.
static size_t tg_refuse(isa_Error *error, const char *first, const char *second) {
  error->column = 1;
  error->reason[0] = '\0';
  tg_say(error, first, second);
  return 0;
}

// Writes the `size` bytes of `words` if there is room, and returns how many it wrote.
static size_t tg_hand_over(const uint64_t *words, size_t size, uint8_t *bytes, size_t capacity,
                           isa_Error *error) {
  if (size > capacity) {
    tg_refuse(error, "", "");
    tg_say_number(error, "there is no room for its bytes, which are ", size, false);
    return 0;
  }
  error->column = 0;
  error->reason[0] = '\0';
  tg_store(words, bytes, size);
  return size;
}
