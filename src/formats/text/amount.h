/* Cells that hold more than a number, such as US$5 or 72 kg, and marks that stand in for one. */
#ifndef NLDP_FORMATS_TEXT_AMOUNT_H
#define NLDP_FORMATS_TEXT_AMOUNT_H

#include <stdbool.h>
#include <stddef.h>

/* A unit is what stands before and after a number, apart from its sign, spaces and a percent sign.
 * The unit of `-$5 /hr` is `$/hr`. Both strings are empty for a bare number. */
struct unit {
    char spelling[24];
    char key[24]; /* in lower case, without a plural s or a final dot: the same for kg and Kgs. */
};

/* What kind of unit a cell has. */
enum unit_kind {
    UNIT_NONE,
    UNIT_MONEY,      /* a currency, by its sign or its letters */
    UNIT_WORD,       /* other text after a space, as in `72 kg` */
    UNIT_SUFFIX,     /* other text right after the number, as in `72kg` or `12B` */
    UNIT_MULTIPLIER, /* k, m, bn or the like, so the number may not be mixed with bare ones */
    UNIT_PREFIX,     /* other text before the number, as in `pH 7.2` or `A11` */
};

/* A number with its unit. */
struct amount {
    double number;
    enum unit_kind kind;
    struct unit unit;
    bool worded; /* a word stands before the currency's sign, as in the heading `sales $ 2019` */
};

/* Whether the `length` bytes of `text` are one number, with a unit or without. If so, it fills in
 * `amount`. It takes all that number_parse takes, and also Indian groups such as 1,23,456 and an
 * accountant's $(5.00) and $-, which is 0. `point` is the decimal mark. */
bool amount_parse(const char *text, size_t length, char point, struct amount *amount);

/* Whether `text` is a mark that publishers and programs put in place of a number, such as `..`,
 * `:`, `#NULL!`, Stata's `.a` or `n.a.`. */
bool is_missing_mark(const char *text, size_t length);

#endif
