/* Cutting a cell into the digits of a number and the text on either side of them. */
#include "formats/text/amount.h"

#include "base/ascii.h"
#include "formats/text/number.h"

#include <string.h>

enum { LONGEST_CELL = 120 };

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const spaces[] = {" ", "\t", "\u00a0", "\u202f", "\u2009", NULL};
static const char *const dashes[] = {"-", "\u2212", "\u2013", "\u2014", NULL};
static const char *const currency_signs[] = {"$", "€", "£", "¥", "₹", "₩",  "₽", "₺", "₪",
                                             "₦", "₱", "₫", "₴", "฿", "￥", "৳",   NULL};
static const char *const currency_keys[] = {
    "usd", "eur", "gbp", "jpy", "cny", "rmb", "inr", "chf", "cad", "aud", "nzd", "sek", "nok",
    "dkk", "pln", "czk", "huf", "rub", "brl", "mxn", "zar", "sgd", "hkd", "krw", "try", "aed",
    "sar", "idr", "myr", "php", "thb", "vnd", "ngn", "egp", "pkr", "bdt", "lkr", "ksh", "rs",
    "rp",  "rm",  "kr",  "tk",  "zł",  "kč",  "руб", "円",  "元",  NULL};

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_letter(char byte)
{
    return ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z';
}

/* The length of the one of `words` that the string `at` starts with, or 0. */
static size_t match(const char *at, const char *const *words)
{
    for (; *words; words++) {
        if (*at == **words && strncmp(at, *words, strlen(*words)) == 0) {
            return strlen(*words);
        }
    }
    return 0;
}

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && !ascii_same(word, *words)) {
        words++;
    }
    return *words != NULL;
}

/* Where the number that starts at `at` ends, with its groups, its decimals and its exponent. */
static const char *end_of_digits(const char *at)
{
    for (;;) {
        size_t joint = 0;
        if (*at == 'e' || *at == 'E') {
            joint = at[1] == '-' || at[1] == '+' ? 2 : 1;
        } else if (!is_digit(*at)) {
            joint = match(at, WORDS(".", ",", "'", "\u2019")) + match(at, spaces);
        }
        if (!is_digit(at[joint])) {
            return at;
        }
        at += joint + 1;
    }
}

/* Removes the commas from `digits` if they make Indian groups: twos, and then a last three. */
static void join_lakhs(char *digits)
{
    const char *at = digits + strspn(digits, "0123456789");
    if (at - digits < 1 || at - digits > 2 || *digits == '0') {
        return;
    }
    while (*at == ',' && strspn(at + 1, "0123456789") == 2) {
        at += 3;
    }
    if (*at != ',' || strspn(at + 1, "0123456789") != 3 || strchr(at + 1, ',')) {
        return;
    }
    char *kept = digits;
    for (at = digits; *at; at++) {
        *kept = *at;
        kept += *at != ',';
    }
    *kept = '\0';
}

/* What stands around the digits. */
struct surroundings {
    size_t minuses, opened, closed;
    bool percent, currency_sign;
    size_t length; /* of the unit so far */
    size_t letters_before_sign;
};

/* Sorts the text from `at` up to `end` into signs and the spelling of `unit`. `after` says that the
 * text follows the digits. Returns false if the text cannot stand beside a number. */
static bool read_side(const char *at, const char *end, bool after, struct surroundings *around,
                      struct unit *unit)
{
    const size_t before = around->length;
    while (at < end) {
        size_t step = match(at, spaces);
        if (step > 0) {
            at += step;
            continue;
        }
        step = match(at, dashes);
        if (step > 0 && (!after || at + step == end)) {
            around->minuses++;
            at += step;
            continue;
        }
        const bool power = (*at == '2' || *at == '3') && is_letter(at[-1]); /* as in m2 */
        if (*at == '(' && !after) {
            around->opened++;
        } else if (*at == ')' && around->closed < around->opened) {
            around->closed++;
        } else if (*at == '%' && after && around->length == before && !around->percent) {
            around->percent = true;
        } else if ((is_digit(*at) && !power) || around->length + 1 == sizeof unit->spelling ||
                   strchr(after ? "<>,;:" : "<>,;'\"", *at) || match(at, WORDS("≤", "≥")) > 0) {
            return false;
        } else if (*at != '+' || after) {
            around->currency_sign = around->currency_sign || match(at, currency_signs) > 0;
            if (!around->currency_sign && is_letter(*at)) {
                around->letters_before_sign++;
            }
            unit->spelling[around->length++] = *at;
        }
        at++;
    }
    return true;
}

static void make_key(struct unit *unit, size_t length)
{
    if (length > 1 && unit->spelling[length - 1] == '.') {
        length--;
    }
    if (length > 2 && ascii_lower(unit->spelling[length - 1]) == 's') {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        unit->key[i] = ascii_lower(unit->spelling[i]);
    }
}

/* The kind of `unit`. `prefixed` says that some of the unit stood before the digits, and `tail` is
 * the text after them. */
static enum unit_kind kind_of(const struct unit *unit, bool currency_sign, bool prefixed,
                              const char *tail)
{
    if (*unit->key == '\0') {
        return UNIT_NONE;
    }
    if (is_one_of(tail + match(tail, spaces),
                  WORDS("k", "m", "mn", "b", "bn", "thousand", "million", "billion", "lakh", "lac",
                        "cr", "crore")) &&
        (!prefixed || currency_sign)) {
        return UNIT_MULTIPLIER;
    }
    if (currency_sign || is_one_of(unit->key, currency_keys)) {
        return UNIT_MONEY;
    }
    if (prefixed) {
        return UNIT_PREFIX;
    }
    return match(tail, spaces) > 0 ? UNIT_WORD : UNIT_SUFFIX;
}

/* Fills in `amount`, which starts as {0}, from the string `cell`. */
static bool cut_amount(const char *cell, char point, struct amount *amount)
{
    const char *start = cell + strcspn(cell, "0123456789");
    if (*start && start > cell && start[-1] == point &&
        (start - 1 == cell || !is_letter(start[-2]))) {
        start--; /* the point of .5, but not that of Rs.5 */
    }
    const char *const stop = *start ? end_of_digits(start) : start;
    struct surroundings around = {0};
    if (!read_side(cell, start, false, &around, &amount->unit)) {
        return false;
    }
    const bool prefixed = around.length > 0;
    if (!read_side(stop, stop + strlen(stop), true, &around, &amount->unit) ||
        around.opened != around.closed || around.minuses + around.opened > 1) {
        return false;
    }
    make_key(&amount->unit, around.length);
    amount->kind = kind_of(&amount->unit, around.currency_sign, prefixed, stop);
    amount->worded = around.currency_sign && around.letters_before_sign > strlen("US");
    if (start == stop) {
        return amount->kind == UNIT_MONEY && around.minuses == 1; /* an accountant's zero */
    }
    char digits[LONGEST_CELL + sizeof "%"] = "";
    memcpy(digits, start, (size_t)(stop - start));
    if (point == '.') {
        join_lakhs(digits);
    }
    size_t length = strlen(digits);
    if (around.percent) {
        digits[length++] = '%';
    }
    if (!number_parse(digits, length, point, &amount->number)) {
        return false;
    }
    if (around.minuses + around.opened > 0) {
        amount->number = -amount->number;
    }
    return true;
}

/* Copies the `length` bytes of `text` to `cell`, with the full-width digits and signs of East Asian
 * keyboards made plain. In UTF-8 those are EF BC 81 to EF BC 9F, in the order of ASCII. */
static void copy_plainly(char *cell, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (i + 2 < length && memcmp(text + i, "\xef\xbc", 2) == 0 &&
            (unsigned char)text[i + 2] > 0x80 && (unsigned char)text[i + 2] < 0xa0) {
            i += 2;
            *cell++ = (char)((unsigned char)text[i] - 0x80 + ' ');
        } else {
            *cell++ = text[i];
        }
    }
}

/* Whether `text` is surely no amount. Without a digit it could only be an accountant's zero, which
 * is a dash beside a currency's sign or its few letters. */
static bool is_mere_word(const char *text, size_t length)
{
    size_t letters = 0;
    bool dash = false;
    for (size_t i = 0; i < length; i++) {
        if (is_letter(text[i])) {
            letters++;
        } else if (is_digit(text[i]) || text[i] == '$' || (unsigned char)text[i] >= 0x80) {
            return false;
        } else {
            dash = dash || text[i] == '-';
        }
    }
    return !dash || letters > strlen("usds");
}

static const char *skip_digits(const char *at, const char *end)
{
    while (at < end && is_digit(*at)) {
        at++;
    }
    return at;
}

/* Whether `text` is digits, a point and more digits, perhaps after a minus. It then has no unit. */
static bool is_bare_decimal(const char *text, size_t length)
{
    const char *const end = text + length, *const start = text + (length > 0 && *text == '-');
    const char *const point = skip_digits(start, end);
    return point > start && end - point > 1 && *point == '.' && skip_digits(point + 1, end) == end;
}

bool amount_parse(const char *text, size_t length, char point, struct amount *amount)
{
    *amount = (struct amount){0};
    if (number_scan(text, text + length, point, &amount->number) == text + length) {
        return true;
    }
    if (length > LONGEST_CELL) {
        return false;
    }
    /* Every cell of a sample is tried with both decimal marks, so most come this way. */
    if (is_bare_decimal(text, length) || is_mere_word(text, length)) {
        return number_parse(text, length, point, &amount->number);
    }
    char cell[LONGEST_CELL + 1] = "";
    copy_plainly(cell, text, length);
    amount->number = 0;
    if (cut_amount(cell, point, amount)) {
        /* A point that ends the digits, as in `$5.`, is no unit. */
        if (!strchr(amount->unit.spelling, point) ||
            !number_parse(text, length, point, &amount->number)) {
            return true;
        }
    }
    *amount = (struct amount){0};
    return number_parse(text, length, point, &amount->number);
}

bool is_missing_mark(const char *text, size_t length)
{
    char cell[24] = "";
    if (length == 0 || length >= sizeof cell) {
        return false;
    }
    memcpy(cell, text, length);
    const char *at = cell;
    for (size_t step = 1; step > 0; at += step) {
        step = match(at, dashes) + match(at, WORDS(".", ":", "*", "_", "?", "#", "…"));
    }
    const char last = cell[length - 1];
    const bool spreadsheet_error = *cell == '#' && (last == '!' || last == '?');
    const bool stata = length == 2 && *cell == '.' && is_letter(last);
    const bool bracketed = length == 3 && is_letter(cell[1]) &&
                           ((*cell == '(' && last == ')') || (*cell == '[' && last == ']'));
    return *at == '\0' || spreadsheet_error || stata || bracketed ||
           is_one_of(cell, WORDS("n.a.", "n.a", "(na)", "n.d.", "n/d", "#nv", "missing", "(blank)",
                                 "(null)", "<null>", "undefined", "not available"));
}
