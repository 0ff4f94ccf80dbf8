/* Small types and bit tricks, for GCC, Clang and MSVC alike. */
#ifndef NONOSCAN_BITS_H
#define NONOSCAN_BITS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* What a cell may still be: bit 0 is empty, and bit n is the n-th ink, from 1. */
typedef uint32_t Options;
typedef uint64_t Word;

enum {
    WORD_BITS = 64,
    MAX_LENGTH = 255, /* cells in a line */
    MAX_VALUES = 27,  /* empty, black, and 25 colours */
};

#if defined(_MSC_VER)
#include <intrin.h>
#define ALWAYS_INLINE static __forceinline
ALWAYS_INLINE int lowest_value(Options options) {
    unsigned long value;
    _BitScanForward(&value, options);
    return (int)value;
}
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
ALWAYS_INLINE int lowest_value(Options options) { return __builtin_ctz(options); }
#endif

ALWAYS_INLINE Options option_of(int value) { return (Options)1 << value; }
ALWAYS_INLINE bool is_open(Options options) { return (options & (options - 1)) != 0; }

#endif
