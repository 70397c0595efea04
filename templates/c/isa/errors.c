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

// The numbers that a field gives, modulo 2^64, and its bits for the lowest of them.
typedef struct {
  uint64_t lowest, highest, step, first;
} tg_Bounds;

TG_INLINE tg_Bounds tg_bounds(const struct tg_numbers_row *number) {
  const uint64_t ones = tg_ones(number->width), times = (uint64_t)number->times;
  tg_Bounds bounds;
  bounds.step = (times >> 63 ? 0 - times : times) << number->shift;
  bounds.first = (number->is_signed ? ones - ones / 2 : 0) ^ (times >> 63 ? ones : 0);
  bounds.highest = tg_value_of(number, bounds.first ^ ones, false);
  bounds.lowest = bounds.highest - ones * bounds.step;
  return bounds;
}

static void tg_say_range(isa_Error *error, const struct tg_numbers_row *number) {
  const tg_Bounds bounds = tg_bounds(number);
  const bool is_below = number->has_sign && bounds.highest >> 63;
  const bool is_offset = (is_below ? 0 - bounds.highest : bounds.highest) % bounds.step != 0;
  if (bounds.step > 1 && !is_offset)
    tg_say_number(error, "a multiple of ", bounds.step, false);
  else
    tg_say(error, "a number", "");
  if (number->has_sign || bounds.lowest > bounds.highest)
    tg_say_number(error, " from -", 0 - bounds.lowest, false);
  else
    tg_say_number(error, " from ", bounds.lowest, false);
  tg_say_number(error, " to ", bounds.highest, number->has_sign);
  if (is_offset)
    tg_say_number(error, " in steps of ", bounds.step, false);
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
