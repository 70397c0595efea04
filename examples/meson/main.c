#include <stdio.h>

#include "toy.h"

int main(void) {
  printf("mul: %d, div: %d\n", toy_cyclesOf("mul"), toy_cyclesOf("div"));
  return 0;
}
