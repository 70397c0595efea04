#include <stdio.h>

#include "toy/toy.h"

int main(void) {
  printf("mul: %d, div: %d\n", cyclesOf("mul"), cyclesOf("div"));
  return 0;
}
