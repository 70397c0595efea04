// Functions that need no relocation, for any target: loops, branches, selects and wide constants.
typedef unsigned long long u64;

unsigned checksum(const unsigned char *data, int size) {
  unsigned sum = 0xFFFFFFFF;
  for (int i = 0; i < size; i++) {
    sum ^= data[i];
    for (int bit = 0; bit < 8; bit++)
      sum = sum & 1 ? (sum >> 1 ^ 0xEDB88320) + size : sum >> 1;
  }
  return ~sum;
}

void sort(volatile int *items, int count) {
  for (int i = 1; i < count; i++) {
    int item = items[i], at = i;
    for (; at > 0 && items[at - 1] > item; at--)
      items[at] = items[at - 1];
    items[at] = item;
  }
}

// These two are named like words of an instruction's text.
int abs(int x) { return x < 0 ? -x : x; }
int time(short *p, signed char *q) { return *p * 3 + *q - 70000; }

u64 mix(u64 state, u64 *out, int rounds) {
  while (rounds-- > 0) {
    state = (state ^ state >> 30) + 0x9E3779B9;
    *out++ = state << 7 | state >> 57;
  }
  return state;
}

float blend(const float *a, const double *b, int count, float weight) {
  float sum = weight;
  for (int i = 0; i < count; i++)
    sum += a[i] > (float)b[i] ? a[i] * weight : -a[i] / weight;
  return sum;
}

int count_up(int *counter, int limit) {
  int seen = __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST);
  while (seen < limit && !__atomic_compare_exchange_n(counter, &seen, limit, 0, 5, 5))
    ;
  return seen;
}

// Its first branch is too far to be compressed.
void long_body(volatile int *p, int n) {
  if (n) {
#pragma clang loop unroll(full)
    for (int i = 0; i < 100; i++)
      p[i] = p[i + 1] * n + i;
  }
}
