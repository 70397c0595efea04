/* The fixed part of the programs that c_driver.py writes. It comes after the generated header, and
 * does without <stdio.h> and <stdlib.h>, which would take names (`div`, `EOF`) that definitions
 * may use. */
#define t_printf __builtin_printf
#ifdef __cplusplus
extern "C"
#endif
int getchar(void);

/* Prints an integer of any type. `< 1 && != 0` is `< 0` without a warning for unsigned ones. */
#define T_PUT(t_x) \
  (void)((t_x) + 0 < 1 && (t_x) != 0 ? t_printf("%lld", (long long)(t_x)) \
                                     : t_printf("%llu", (unsigned long long)(t_x)))

static inline void t_put(const char *t_json) { t_printf("%s", t_json); }

static inline void t_put_bytes(const void *t_data, size_t t_size) {
  t_put("\"");
  for (size_t t_i = 0; t_i < t_size; t_i++)
    t_printf("%02x", ((const unsigned char *)t_data)[t_i]);
  t_put("\"");
}

static inline void t_put_text(const char *t_string) {
  if (t_string)
    t_put_bytes(t_string, strlen(t_string));
  else
    t_put("null");
}

/* The next word of the input; empty at its end. */
static inline const char *t_token(void) {
  static char t_buffer[1 << 20];
  size_t t_size = 0;
  int t_c;
  while ((t_c = getchar()) == ' ' || t_c == '\n') {
  }
  for (; t_c > ' '; t_c = getchar())
    t_buffer[t_size++] = (char)t_c;
  t_buffer[t_size] = 0;
  return t_buffer;
}

static inline uint64_t t_parse(const char *t_digits) {
  uint64_t t_sum = 0;
  while (*t_digits)
    t_sum = t_sum * 10 + (uint64_t)(*t_digits++ - '0');
  return t_sum;
}

static inline uint64_t t_number(void) { return t_parse(t_token()); }

/* Each argument has a block of its exact size, so that the sanitizer sees a read beyond it. */
static inline uint8_t *t_allocate(size_t t_size) {
  uint8_t *t_block = (uint8_t *)__builtin_malloc(t_size ? t_size : 1);
  return t_size ? t_block : t_block + 1;
}

static inline int t_nibble(char t_digit) { return t_digit - (t_digit > '9' ? 'a' - 10 : '0'); }

static inline uint8_t *t_bytes(size_t *t_size, size_t t_spare) {
  const char *t_hex = t_token();
  if (*t_hex++ != 'x')
    return NULL;
  *t_size = strlen(t_hex) / 2;
  uint8_t *t_data = t_allocate(*t_size + t_spare);
  for (size_t t_i = 0; t_i < *t_size; t_i++)
    t_data[t_i] = (uint8_t)(t_nibble(t_hex[2 * t_i]) * 16 + t_nibble(t_hex[2 * t_i + 1]));
  return t_data;
}

static inline const char *t_text(void) {
  size_t t_size = 0;
  uint8_t *t_data = t_bytes(&t_size, 1);
  if (t_data)
    t_data[t_size] = 0;
  return (const char *)t_data;
}

static void t_answer(uint64_t t_request);

int main(void) {
  for (const char *t_word; *(t_word = t_token()); t_put("\n"))
    t_answer(t_parse(t_word));
  return 0;
}
