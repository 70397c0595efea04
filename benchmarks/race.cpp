// Times two lookups on the same keys. c_lookups.py writes sides.h, which declares them in their own
// translation units and defines OURS and THEIRS: the number of the row that `key` finds, or -1.
//
//   race hits|misses KEYS     KEYS has a line for each key: four numbers and a name.

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

struct Key {
  uint32_t n[4];
  const char *name;
};

template <class Row> long opcode(const Row *row) { return row ? long(row->Opcode) : -1; }

#include "sides.h"

static volatile long sink;

template <class Lookup> double nanoseconds(const std::vector<Key> &keys, Lookup lookup) {
  const std::clock_t start = std::clock();
  double calls = 0;
  do {
    long sum = 0;
    for (const Key &key : keys)
      sum += lookup(key);
    sink = sum;
    calls += keys.size();
  } while (std::clock() - start < CLOCKS_PER_SEC / 25);
  return 1e9 * (std::clock() - start) / CLOCKS_PER_SEC / calls;
}

int main(int, char **argv) {
  const bool hits = !std::strcmp(argv[1], "hits");
  std::ifstream input(argv[2]);
  std::vector<Key> keys;
  std::string names, name;
  for (Key key{}; input >> key.n[0] >> key.n[1] >> key.n[2] >> key.n[3] >> name;) {
    keys.push_back(key);
    names += name + '\0';
  }
  const char *next = names.data();
  for (Key &key : keys) {
    key.name = next;
    next += std::strlen(next) + 1;
  }

  const auto ours = [](const Key &key) -> long { return OURS; };
  const auto theirs = [](const Key &key) -> long { return THEIRS; };
  for (const Key &key : keys)
    if (ours(key) != theirs(key) || (ours(key) >= 0) != hits) {
      std::fprintf(stderr, "key %td: %ld against %ld\n", &key - &keys[0], ours(key), theirs(key));
      return 1;
    }
  for (int round = 0; round < 9; round++) {
    const double first = nanoseconds(keys, ours);
    std::printf("%f %f\n", first, nanoseconds(keys, theirs));
  }
}
