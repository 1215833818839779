/* A place in a script, as a message shows it. */
#ifndef NLDP_LANG_SYNTAX_PLACE_H
#define NLDP_LANG_SYNTAX_PLACE_H

#include "lang/syntax/input.h"

/* Where a span lies, and the three parts into which it cuts its physical line. Of a span that runs
 * over several joined lines, only the part on the first line is `marked`. */
struct place {
    size_t number, column; /* from 1 */
    struct span before, marked, after;
};

/* The place of `span`, which must lie in `line`. The result borrows the line's text. */
struct place place_of(const struct line *line, struct span span);

/* Adds the line of `place` to `source`, cut short if it is long, and adds to `caret` the ^~~ that
 * goes under the marked part. Neither gets a newline. */
void place_draw(const struct place *place, struct text *source, struct text *caret);

#endif
