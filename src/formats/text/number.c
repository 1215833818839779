/* Decimals to doubles, correctly rounded.
 * Up to 19 digits with a modest exponent are converted in integer arithmetic, several times
 * faster than strtod, which takes the rest. */
#include "formats/text/number.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/text/fives.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <emmintrin.h>
#endif

enum { EXACT_DIGITS = 19, LONGEST_WITH_SIGNS = 120 };

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
/* Loads the eight bytes at `at`, with each digit turned into its value. Sets `*count` to the number
 * of digits before the first other byte. */
static inline uint64_t load_eight(const char *at, unsigned *count)
{
    uint64_t eight;
    memcpy(&eight, at, sizeof eight);
    eight ^= 0x3030303030303030U;
    const uint64_t others = (eight | (eight + 0x7676767676767676U)) & 0x8080808080808080U;
    *count = ((unsigned)__builtin_ctzll(others >> 1 | (uint64_t)1 << 63) + 1) / 8;
    return eight;
}

/* Appends the first `count` digits of `eight` to the decimal `value`. It pads them with zeros, and
 * then joins neighbouring digits, pairs and fours, with one multiplication each. */
static inline uint64_t append_digits(uint64_t value, uint64_t eight, unsigned count)
{
    static const uint32_t tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    eight = eight << (32 - 4 * count) << (32 - 4 * count);
    eight = (eight * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ffU;
    eight = (eight * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffffU;
    return value * tens[count] + ((eight * ((uint64_t)10000 << 32 | 1)) >> 32);
}
#endif

#ifdef __x86_64__
/* Appends the sixteen bytes at `at` to the decimal `*value` if all are digits, as they are in most
 * doubles written in full. Otherwise returns false. */
static inline bool append_sixteen(uint64_t *value, const char *at)
{
    __m128i x = _mm_loadu_si128((const __m128i *)at) ^ _mm_set1_epi8('0');
    if (_mm_movemask_epi8(x | _mm_add_epi8(x, _mm_set1_epi8(0x76))) != 0) {
        return false;
    }
    x = _mm_srli_epi16(_mm_mullo_epi16(x, _mm_set1_epi16(10 << 8 | 1)), 8);
    x = _mm_madd_epi16(x, _mm_set1_epi32(1 << 16 | 100));
    x = _mm_madd_epi16(_mm_packs_epi32(x, x), _mm_set1_epi32(1 << 16 | 10000));
    const uint64_t eights = (uint64_t)_mm_cvtsi128_si64(x);
    *value = *value * 10000000000000000U + (eights & UINT32_MAX) * 100000000U + (eights >> 32);
    return true;
}
#endif

/* Appends the digits at `at` to `*digits`, which wraps around if there are too many. */
static inline const char *scan_digits(const char *at, const char *end, uint64_t *digits)
{
    uint64_t value = *digits;
#ifdef __x86_64__
    if (end - at >= 16 && append_sixteen(&value, at)) {
        at += 16;
    }
#endif
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    for (unsigned count = 8; count == 8 && end - at >= 8; at += count) {
        const uint64_t eight = load_eight(at, &count);
        value = append_digits(value, eight, count);
    }
#endif
    for (; at < end && is_digit(*at); at++) {
        value = value * 10 + (uint64_t)(*at - '0');
    }
    *digits = value;
    return at;
}

/* Adds an exponent such as e-7 to `*power`, if one is there. */
static const char *scan_exponent(const char *at, const char *end, long *power)
{
    if (end - at < 2 || (*at != 'e' && *at != 'E')) {
        return at;
    }
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (digit == end || !is_digit(*digit)) {
        return at;
    }
    long exponent = 0;
    for (; digit < end && is_digit(*digit); digit++) {
        if (exponent < 100000000) {
            exponent = exponent * 10 + (*digit - '0');
        }
    }
    *power += at[1] == '-' ? -exponent : exponent;
    return digit;
}

static double power_of_two(long exponent)
{
    const uint64_t bits = (uint64_t)(1023 + exponent) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

#ifdef __SIZEOF_INT128__
/* 2^127 over 5^k shifted up to 64 bits, rounded down. */
#define RECIPROCAL(k)                                                                              \
    (uint64_t)(((__uint128_t)1 << 127) / (FIVE_TO(k) << __builtin_clzll(FIVE_TO(k))))
static const uint64_t reciprocals[EXACT_POWER + 1] = EACH_POWER(RECIPROCAL);
#endif

/* Sets `*number` to digits · 10^power, rounded once and so correctly. Returns false if the power is
 * too large for that. `digits` has at most `count` decimal digits. */
static inline bool convert_exactly(uint64_t digits, size_t count, long power, double *number)
{
    if (labs(power) > EXACT_POWER) {
        return false;
    }
    const uint64_t five = fives[labs(power)];
    if (FLT_EVAL_METHOD == 0 && count < DBL_DIG && five >> DBL_MANT_DIG == 0) {
        const double left = (double)(int64_t)digits, right = (double)(int64_t)five;
        *number = (power < 0 ? left / right : left * right) * power_of_two(power);
        return true;
    }
#ifdef __SIZEOF_INT128__
    if (power >= 0 || digits == 0) {
        *number = (double)((__uint128_t)digits * five) * power_of_two(power);
        return true;
    }
    /* The product falls short of the quotient by more than 0 and less than 2, which changes the
     * rounding only if its last nine bits carry. */
    const int up = __builtin_clzll(digits), down = __builtin_clzll(five);
    const uint64_t product = (uint64_t)((__uint128_t)(digits << up) * reciprocals[-power] >> 64);
    if ((product & 0x1ff) != 0x1ff) {
        *number = (double)(int64_t)(product >> 1 | 1) * power_of_two(power - 62 - up + down);
        return true;
    }
    /* The quotient has 62 or 63 bits. Its last one records a remainder, which breaks ties. */
    const __uint128_t dividend = (__uint128_t)(digits << up) << 62;
    const uint64_t divisor = five << down;
    const uint64_t quotient = (uint64_t)(dividend / divisor);
    const bool inexact = quotient * divisor != (uint64_t)dividend;
    *number = (double)(int64_t)(quotient | inexact) * power_of_two(power - 62 - up + down);
    return true;
#else
    return false;
#endif
}

/* Converts the decimal from `start` up to `end` with strtod. */
static double convert_slowly(const char *start, const char *end, char point)
{
    char *copy = xstrndup(start, (size_t)(end - start));
    char *mark = strchr(copy, point);
    if (mark) {
        *mark = '.';
    }
    const double number = strtod(copy, NULL);
    free(copy);
    return number;
}

static size_t leading_zeros(const char *at, const char *end, char point)
{
    size_t zeros = 0;
    for (; at < end && (*at == '0' || *at == point); at++) {
        zeros += *at == '0';
    }
    return zeros;
}

const char *number_scan(const char *at, const char *end, char point, double *number)
{
    if (at == end) {
        return NULL;
    }
    /* Signs are as good as random, so they are handled without a branch. */
    static const double signs[] = {1, -1};
    const double sign = signs[*at == '-'];
    at += (*at == '-') | (*at == '+');

    const char *const start = at;
    uint64_t digits = 0;
    for (; at < end && is_digit(*at); at++) {
        digits = digits * 10 + (uint64_t)(*at - '0');
    }
    size_t count = (size_t)(at - start);
    long power = 0;
    if (at < end && *at == point) {
        const char *const fraction = at + 1;
        at = scan_digits(fraction, end, &digits);
        count += (size_t)(at - fraction);
        power = fraction - at;
    }
    if (count == 0) {
        return NULL;
    }
    /* Most cells are short and have no exponent. One division of exact doubles rounds those. */
    static const double tens[DBL_DIG] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                         1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    if (FLT_EVAL_METHOD == 0 && count < DBL_DIG && (at == end || (*at != 'e' && *at != 'E'))) {
        *number = sign * (double)(int64_t)digits / tens[-power];
        return at;
    }
    const bool fits =
        count <= EXACT_DIGITS || count <= EXACT_DIGITS + leading_zeros(start, at, point);
    at = scan_exponent(at, end, &power);
    double size;
    if (!fits || !convert_exactly(digits, count, power, &size)) {
        size = convert_slowly(start, at, point);
    }
    *number = sign * size;
    return at;
}

bool number_is_plain(const char *text, double *number)
{
    const char *const end = text + strlen(text);
    return number_scan(text, end, '.', number) == end;
}

/* What is left of a text while the signs around its digits are taken off. */
struct span {
    const char *at, *end;
};

/* If `span` starts with one of the NULL-terminated `signs`, in any letter case, takes that sign off
 * and returns true. The signs are in lower case, and have no digit. */
static bool take_first(struct span *span, const char *const *signs)
{
    if (span->at == span->end || is_digit(*span->at)) {
        return false;
    }
    for (; *signs; signs++) {
        if (ascii_lower(*span->at) != **signs) {
            continue;
        }
        const size_t length = strlen(*signs);
        if ((size_t)(span->end - span->at) >= length && ascii_same_n(span->at, *signs, length)) {
            span->at += length;
            return true;
        }
    }
    return false;
}

/* If `span` ends with one of the NULL-terminated `signs`, in any letter case, takes that sign off
 * and returns true. The signs have no digit. */
static bool take_last(struct span *span, const char *const *signs)
{
    if (span->at == span->end || is_digit(span->end[-1])) {
        return false;
    }
    for (; *signs; signs++) {
        const size_t length = strlen(*signs);
        if ((size_t)(span->end - span->at) >= length &&
            ascii_same_n(span->end - length, *signs, length)) {
            span->end -= length;
            return true;
        }
    }
    return false;
}

#define SIGNS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const spaces[] = {" ", "\u00a0", "\u202f", "\u2009", NULL};
static const char *const minuses[] = {"-", "\u2212", NULL};
static const char *const currencies[] = {"$", "€", "£", "¥", "₹", NULL};

/* Takes off a currency and a sign, and says whether the sign was a minus. */
static bool take_sign_and_currency(struct span *span)
{
    bool negative = take_first(span, minuses);
    if (!negative && span->end - span->at > 2 && *span->at == '(' && span->end[-1] == ')') {
        *span = (struct span){span->at + 1, span->end - 1};
        negative = true;
    }
    if (!negative) {
        take_first(span, SIGNS("+"));
    }
    if (take_first(span, currencies) || take_last(span, currencies)) {
        take_first(span, spaces);
        take_last(span, spaces);
        if (!negative) {
            negative = take_first(span, minuses);
        }
    }
    if (!negative) {
        negative = take_last(span, minuses);
    }
    return negative;
}

static size_t count_digits(const struct span *span)
{
    const char *at = span->at;
    while (at < span->end && is_digit(*at)) {
        at++;
    }
    return (size_t)(at - span->at);
}

/* Copies `span` to `out` without its thousands separators, and returns the length of the copy.
 * Returns 0 if the separators do not mark off groups of three digits. */
static size_t copy_ungrouped(struct span span, char point, char *out)
{
    size_t length = count_digits(&span);
    memcpy(out, span.at, length);
    span.at += length;
    if (length >= 1 && length <= 3 && *out != '0') {
        while (take_first(&span, SIGNS(point == '.' ? "," : ".", "'", "\u2019")) ||
               take_first(&span, spaces)) {
            if (count_digits(&span) != 3) {
                return 0;
            }
            memcpy(out + length, span.at, 3);
            length += 3;
            span.at += 3;
        }
    }
    memcpy(out + length, span.at, (size_t)(span.end - span.at));
    return length + (size_t)(span.end - span.at);
}

/* Whether `byte` is a letter that no number starts with. An i may start `inf`. */
static bool starts_only_words(char byte)
{
    const char letter = ascii_lower(byte);
    return letter >= 'a' && letter <= 'z' && letter != 'i';
}

bool number_parse(const char *text, size_t length, char point, double *number)
{
    struct span span = {text, text + length};
    if (number_scan(span.at, span.end, point, number) == span.end) {
        return true;
    }
    if (length > LONGEST_WITH_SIGNS || (length > 0 && starts_only_words(*text))) {
        return false;
    }
    take_first(&span, spaces);
    take_last(&span, spaces);
    const double sign = take_sign_and_currency(&span) ? -1 : 1;
    if (take_first(&span, SIGNS("infinity", "inf", "∞"))) {
        *number = sign * INFINITY;
        return span.at == span.end;
    }
    const bool percent = take_last(&span, SIGNS("%"));
    if (percent) {
        take_last(&span, spaces);
    }
    char plain[LONGEST_WITH_SIGNS + sizeof "e-2"];
    length = copy_ungrouped(span, point, plain);
    if (length == 0 || *plain == '-' || *plain == '+') {
        return false;
    }
    if (percent) {
        memcpy(plain + length, "e-2", sizeof "e-2");
        length += strlen("e-2");
    }
    if (number_scan(plain, plain + length, point, number) != plain + length) {
        return false;
    }
    *number *= sign;
    return true;
}
