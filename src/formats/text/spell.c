/* Spelling a double with 15, 16 or 17 digits, the fewest that read back as it.
 * From about 4e-9 to 5e14, the number times a power of ten fits in 128 bits, so both the digits
 * and whether they read back are found exactly. printf takes the rest. */
#include "formats/text/spell.h"

#include "formats/text/fives.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#if defined __SIZEOF_INT128__ && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define SPELL_IN_INTEGERS
enum { DIGITS = 17 };

/* A positive double, as `whole` + `rest` / 2^shift, times 10^(exponent - 16). */
struct scaled {
    uint64_t whole; /* 17 digits */
    uint64_t rest;
    int shift; /* 56 at most */
    int exponent;
    uint64_t gap; /* to the next double above, in the units of `rest` */
    bool narrow;  /* the gap below is half of that */
};

/* Fills in `scaled` for the positive double `size`. Returns false if `size` is outside the range
 * where 128 bits are enough. */
static bool scale(double size, struct scaled *scaled)
{
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    const uint64_t top = (uint64_t)1 << 52, mantissa = (bits & (top - 1)) | top;
    const int binary = (int)(bits >> 52) - 1023;
    if (binary < -28 || binary > 48) {
        return false;
    }
    /* The logarithm of 2^binary, rounded down, is the exponent or one short of it. A double that
     * stands for a power of ten and is just below it gets that power's digits, as it should. */
    static const double tens[] = {1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1,
                                  1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const unsigned next = (unsigned)(binary * 78913 + (9 << 18)) >> 18;
    const int exponent = (int)next - 9 + (size >= tens[next]);
    const int power = DIGITS - 1 - exponent, shift = (52 - binary - power) & 63;
    const __uint128_t product = (__uint128_t)mantissa * fives[power];
    *scaled = (struct scaled){(uint64_t)(product >> shift),
                              (uint64_t)product & (((uint64_t)1 << shift) - 1),
                              shift,
                              exponent,
                              fives[power],
                              mantissa == top};
    return true;
}

/* Rounds `scaled` to a multiple of `unit`, with ties to even. Returns that multiple if it reads
 * back as the same double, and `digits` otherwise. `scaled->gap` is a power of five and so is odd,
 * which means that the multiple never lies halfway between two doubles. Masks replace branches,
 * which the processor could not predict here. */
static inline uint64_t round_to(const struct scaled *scaled, uint64_t unit, uint64_t digits)
{
    const uint64_t units = scaled->whole / unit;
    const uint64_t below = (scaled->whole % unit) << scaled->shift | scaled->rest;
    const uint64_t above = (unit << scaled->shift) - below;
    const uint64_t up = below + (units & 1) > above;
    const uint64_t near =
        (up & (above <= scaled->gap >> 1)) | (~up & (below <= scaled->gap >> (1 + scaled->narrow)));
    return ((units + up) * unit & (0 - near)) | (digits & (near - 1));
}

/* Spreads the eight decimal digits of `number` over eight bytes, with the first digit in the
 * lowest. It splits them into fours, then pairs, then single digits. */
static inline uint64_t spread_eight(uint64_t number)
{
    const uint64_t fours = number / 10000 | number % 10000 << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007fU;
    const uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = pairs * 103 >> 10 & 0x000f000f000f000fU;
    return tens | (pairs - 10 * tens) << 8;
}

/* Writes all 17 digits, and returns how many there are without the zeros at the end. */
static int put_digits(char *out, uint64_t digits)
{
    const uint64_t high = spread_eight(digits / 100000000 % 100000000);
    const uint64_t low = spread_eight(digits % 100000000), zeros = 0x3030303030303030U;
    *out = (char)('0' + digits / 10000000000000000U);
    memcpy(out + 1, &(uint64_t){high | zeros}, 8);
    memcpy(out + 9, &(uint64_t){low | zeros}, 8);
    if (low) {
        return DIGITS - __builtin_clzll(low) / 8;
    }
    return high ? 9 - __builtin_clzll(high) / 8 : 1;
}

/* Lays out the digits as %g does, for an exponent from -9 to 14. */
static char *lay_out(char *out, uint64_t digits, int exponent)
{
    const bool fraction = exponent < 0 && exponent >= -4;
    memcpy(out, "0.00000", 8);
    char *const first = out + 1 - (fraction ? exponent : 0);
    const int count = put_digits(first, digits);
    if (fraction) {
        return first + count;
    }
    const int before = exponent < 0 ? 1 : exponent + 1;
    for (int i = 0; i < before; i++) {
        out[i] = first[i];
    }
    out[before] = '.';
    out += count > before ? count + 1 : before;
    if (exponent < 0) {
        memcpy(out, (char[]){'e', '-', '0', (char)('0' - exponent)}, 4);
        out += 4;
    }
    return out;
}
#endif

/* Writes `number` at `out`, in fewer bytes than a struct numeral has, and returns the end. */
static char *spell(char *out, double number)
{
    if (number == 0) {
        *out = '0';
        return out + 1;
    }
#ifdef SPELL_IN_INTEGERS
    struct scaled scaled;
    if (scale(fabs(number), &scaled)) {
        const uint64_t half = (uint64_t)1 << (scaled.shift - 1);
        const uint64_t seventeen = scaled.whole + (scaled.rest + (scaled.whole & 1) > half);
        const uint64_t digits = round_to(&scaled, 100, round_to(&scaled, 10, seventeen));
        const bool carried = digits == 100000000000000000U;
        *out = '-';
        return lay_out(out + (number < 0), carried ? digits / 10 : digits,
                       scaled.exponent + carried);
    }
#endif
    return stpcpy(out, format_exact(number).text);
}

void number_spell(struct text *out, double number)
{
    static const struct numeral room;
    const size_t start = out->length;
    if (start + sizeof room >= out->capacity) {
        text_add_bytes(out, room.text, sizeof room);
    }
    char *end = spell(out->bytes + start, number);
    *end = '\0';
    out->length = (size_t)(end - out->bytes);
}
