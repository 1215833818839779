/* A scripted learner's listing: the numbered lines that `trace` and `step` show. They are the
 * learner's own source, and then that of the functions that it calls. */
#ifndef NLDP_LANG_SCRIPTED_SCRIPT_LISTING_H
#define NLDP_LANG_SCRIPTED_SCRIPT_LISTING_H

#include "lang/scripted/sources.h"
#include "learn/listing.h"

/* One line of source in a listing. */
struct script_line {
    const struct line *line; /* lines that backslashes join share one of these */
    struct numeral number;
    char *text;
    char *shows; /* the variables to show beside it, separated by spaces */
};

/* The lines of all the routines, in order. */
struct script_listing {
    struct script_line *lines;
    size_t count;
};

/* Makes the listing of `sources`, which must outlive it. The caller frees it with
 * script_listing_free. */
struct script_listing script_listing_of(const struct sources *sources);

/* Frees the lines of `listing`. */
void script_listing_free(struct script_listing *listing);

/* The instructions whose lines are marked: the `ask` or `fit` and the `return` of the last step,
 * and where the next step starts. Each may be NULL. */
struct script_marks {
    const struct instruction *asked, *returned, *next;
};

/* Adds the lines of `listing` to `out`, marked as `marks` says. `out` borrows their text. */
void script_listing_write(const struct script_listing *listing, struct script_marks marks,
                          struct listing *out);

#endif
