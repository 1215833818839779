/* What the first rows of a file show about one column: its numbers, units, marks and words. */
#ifndef NLDP_FORMATS_CSV_EVIDENCE_H
#define NLDP_FORMATS_CSV_EVIDENCE_H

#include "formats/csv/dialect.h"

/* A cell and its line, for quoting in a message. */
struct witness {
    const struct field *field;
    size_t line;
};

/* A decimal mark. */
enum mark { MARK_POINT, MARK_COMMA, MARK_UNSETTLED };

/* For each decimal mark, how many cells only that mark explains, and the first of them. */
struct votes {
    size_t count[2];
    struct witness first[2];
};

/* Adds `count` votes for `mark`, of which `first` is the earliest. */
void votes_add(struct votes *votes, enum mark mark, size_t count, struct witness first);

/* The evidence about a column. It points into the sample. */
struct evidence {
    size_t numbers, words; /* a number with any unit but `unit` counts as a word */
    size_t marks;          /* cells such as `..`, which are missing among numbers */
    size_t empty;          /* other missing cells */
    struct votes votes;
    size_t unclear; /* numbers that either decimal mark explains, with different values */
    bool hundreds;  /* a number is whole and has three digits */
    bool round;     /* a number is like 12.400, with a point and a final zero */
    bool coded;     /* a number is like 007, or has more digits than a double */
    bool padded;    /* all are runs of digits, filled up with leading zeros to one length */
    bool varied;    /* the numbers have too many values to be categories */
    bool worded;    /* a cell such as `none` is missing only if the column holds numbers */
    bool ticks;     /* it has only 1 and one mark, such as a dash, which stand for yes and no */
    struct stray_kinds kinds, mark_kinds; /* of the words, and of the marks */
    struct unit unit;                     /* the one that the numbers share, or empty */
    struct witness mixed[2]; /* two cells with different units, if the column mixes units */
    struct witness word;     /* the first word */
    struct witness either;   /* the first cell like 1,234 */
    struct witness dotted;   /* the first cell like 1.234 */
};

/* Returns the evidence about `column` in the sample's rows from `body` on. `earlier` is that column
 * in an earlier file, whose unit then holds for this one too, or is NULL. */
struct evidence evidence_weigh(const struct dialect *dialect, size_t body, size_t column,
                               const struct recipe_column *earlier, const struct reader *reader);

#endif
