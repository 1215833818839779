/* One line of a LIBSVM file: a label, then INDEX:VALUE for each value that is not 0. */
#ifndef NLDP_FORMATS_LIBSVM_LINE_H
#define NLDP_FORMATS_LIBSVM_LINE_H

#include "formats/text/record.h"

/* A pair with the blank after it takes this many bytes at least: "1:1 ". */
enum { SHORTEST_PAIR = 4 };

/* One INDEX:VALUE. The value is NaN if the file gives a word for missing. */
struct pair {
    uint64_t index;
    double value;
};

/* Returns `pair` as hash= folds it: its index is one of `buckets`, from 0, and its value has the
 * sign that the old index gives. A missing value becomes 0. */
struct pair pair_fold(struct pair pair, size_t buckets);

/* What is wrong with a line. */
enum flaw {
    FLAW_NONE,
    FLAW_PAIR,   /* a word is not INDEX:VALUE */
    FLAW_INDEX,  /* an index does not fit in 64 bits */
    FLAW_VALUE,  /* a value is not a finite number */
    FLAW_COMMA,  /* a value has a decimal comma */
    FLAW_REPEAT, /* an index occurs twice */
};

/* A line, cut into its label and its `count` pairs. */
struct sparse_row {
    struct field label; /* empty if there is none */
    struct pair *pairs; /* in the order of their indices */
    size_t count;
    bool comment;
    enum flaw flaw;
    struct field culprit; /* the word that has the flaw */
    uint64_t highest;     /* of the indices; under FLAW_REPEAT, the one that is repeated */
};

/* Cuts `record` into `row`, and sets `row->flaw` if it is malformed. The row borrows `pairs`, which
 * must have room for all that the record could hold. `point` is the decimal mark. */
void sparse_row_cut(struct sparse_row *row, const struct record *record, char point,
                    struct pair *pairs);

/* Sets the error for the flaw of `row`, which is on `line` of `source`, and returns false. */
bool sparse_row_explain(const struct sparse_row *row, const struct decoder *source, size_t line,
                        struct error *err);

#endif
