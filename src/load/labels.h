/* Labels: which values are one class, which class is positive, and the range of a regression. */
#ifndef NLDP_LOAD_LABELS_H
#define NLDP_LOAD_LABELS_H

#include "data/recipe.h"
#include "formats/read.h"

/* The options of `load` that choose the label column and say what its values mean. */
extern const struct option_spec load_option_label, load_option_positive, load_option_above,
    load_option_task, load_option_range;

/* Sets the label column and the label rule of `outline`, which is a recipe with nothing fitted yet.
 * It goes by `settings` and by the `contents` of the file `name`. Fails if the options conflict, or
 * if they and the column make neither two classes nor a range, or if a label may be a code for a
 * missing one. Where NA is one of the classes, it is put back into the label column. */
MUST_CHECK bool labels_decide(struct recipe *outline, struct contents *contents, const char *name,
                              const struct settings *settings, struct error *err);

/* Adds a line to `out` if the label column was only guessed, because neither label= nor a name such
 * as `class` chose it. */
void labels_describe_guess(const struct recipe *outline, const struct table *table,
                           const struct settings *settings, struct text *out);

/* Adds a line to `warnings` if the label column of the file `name` was only guessed, and other
 * columns look as much like a label. */
void labels_warn_of_rivals(const struct recipe *outline, const struct table *table,
                           const struct settings *settings, const char *name,
                           struct text *warnings);

/* Whether the column at `position` is overflow: unnamed, nearly empty and at the right. Such
 * columns arise where a few rows have a separator in their text. One is never guessed to be the
 * label. */
bool column_is_overflow(const struct contents *contents, size_t position);

/* The labels of a table's rows: -1 or +1, or in a regression a number between them. */
struct labels {
    double *y;      /* one for each row, or NaN for a row that has no label */
    size_t present; /* the rows that have a label */
    size_t positives;
    size_t clipped; /* the labels that lay outside range= */
};

/* Fills in `labels` for `table`, which has the columns of `recipe` and came from the file `name`.
 * The caller frees `labels->y` with memory_free; after a failure it is NULL.
 * With two classes, any third value is an error. With one class against the rest, a value that the
 * table `earlier` lacks is an error, unless `earlier` is NULL. */
MUST_CHECK bool labels_make(struct labels *labels, const struct recipe *recipe,
                            const struct table *table, const struct table *earlier,
                            const char *name, struct error *err);

/* Maps a regression's `prediction` from [-1, 1] back to the units of its file. */
double label_unscale(const struct label_rule *rule, double prediction);

#endif
