/* The powers of five that fit in 64 bits, for reading and writing decimals exactly. */
#ifndef NLDP_FORMATS_TEXT_FIVES_H
#define NLDP_FORMATS_TEXT_FIVES_H

#include <stdint.h>

enum { EXACT_POWER = 27 };

/* 5^k as a constant expression, for k up to EXACT_POWER. */
#define FIVE_TO(k)                                                                                 \
    ((uint64_t)((k)&1 ? 5 : 1) * ((k)&2 ? 25 : 1) * ((k)&4 ? 625 : 1) * ((k)&8 ? 390625 : 1) *     \
     ((k)&16 ? 152587890625U : 1))

/* An initialiser with F(0) to F(EXACT_POWER). */
#define FOUR_POWERS(F, k) F(k), F((k) + 1), F((k) + 2), F((k) + 3)
#define EACH_POWER(F)                                                                              \
    {                                                                                              \
        FOUR_POWERS(F, 0), FOUR_POWERS(F, 4), FOUR_POWERS(F, 8), FOUR_POWERS(F, 12),               \
            FOUR_POWERS(F, 16), FOUR_POWERS(F, 20), FOUR_POWERS(F, 24)                             \
    }

static const uint64_t fives[EXACT_POWER + 1] = EACH_POWER(FIVE_TO);

#endif
