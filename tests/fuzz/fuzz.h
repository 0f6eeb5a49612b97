/* libFuzzer calls this with each input. A fault is a crash, a sanitizer's report or an abort. */
#ifndef THUD_TESTS_FUZZ_H
#define THUD_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
