// Names the variant and the registers of AMDGPU image instructions, one in hexadecimal per line.
//
//   cc -I generated/c examples/mimg_decode.c generated/c/amdgpu/*.c -o mimg_decode
//   echo 0502d6f0916f0618772f0000 | ./mimg_decode gfx1100

#include <stdio.h>

#include "amdgpu/encodings.h" // The declarations of encodings.inc, and of those that it needs.

int main(int argc, char **argv) {
  const ProcessorInfo *cpu = argc == 2 ? getProcessorByName(argv[1]) : NULL;
  if (!cpu) {
    fputs("usage: mimg_decode CPU, such as gfx1100\n", stderr);
    return 2;
  }
  char line[256];
  while (fgets(line, sizeof line, stdin)) {
    uint8_t bytes[sizeof line];
    size_t size = 0, length;
    for (int at = 0, used; sscanf(line + at, "%2hhx%n", &bytes[size], &used) == 1; at += used)
      size++;

    ImageOperands operands;
    ImageReading reading;
    const ImageOpcodeInfo *row = decodeImage(cpu->cpu, bytes, size, &operands, &length);
    if (!row || !getImageReading(row, &operands, 0, &reading)) {
      puts("cannot decode");
      continue;
    }
    printf("%s, %zu bytes, data from %d, address from", MIMGOpcode_name(reading.variant->Opcode),
           length, (int)operands.vdata);
    for (int i = 0; i < reading.address.count; i++)
      printf(" %d", reading.address.items[i].first);
    putchar('\n');
  }
  return 0;
}
