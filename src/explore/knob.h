/* A knob: an option that the user can turn with the arrow keys, and the steps by which it turns. */
#ifndef NLDP_EXPLORE_KNOB_H
#define NLDP_EXPLORE_KNOB_H

#include "base/options.h"
#include "base/text.h"

#include <stdint.h>

enum { MOST_KNOBS = 64, KNOB_WORD_BYTES = 160 };

/* One knob. It owns no memory, and borrows only the choices of its spec. */
struct knob {
    char name[48];  /* as the user types it */
    char help[200]; /* may be empty */

    /* Its type, range and choices. A knob that holds a text, a list or a run cannot be turned, but
     * it can be typed. */
    struct option_spec spec;
    bool unchecked; /* the range only guides the steps, and a typed value may lie outside it */
    bool of_data;   /* it is an option of the generator */
    double reach; /* the curve goes up to this at least, and to ten times the value at the start */
};

/* Where one knob stands. */
struct knob_value {
    double number;              /* or the index of a choice; NaN while the command chooses it */
    char word[KNOB_WORD_BYTES]; /* of a knob that cannot be turned */
    bool given;                 /* the user set it, so the commands must name it */
};

/* Where all the knobs stand, and the seed of the noise. These decide the picture. */
struct position {
    struct knob_value values[MOST_KNOBS];
    uint64_t seed;
};

/* Whether `knob` holds a number. */
bool knob_is_numeric(const struct knob *knob);

/* Whether the arrow keys can turn `knob`. */
bool knob_turns(const struct knob *knob);

/* Returns the name of `knob` on the screen, such as "ε". It lasts as long as the knob. */
const char *knob_label(const struct knob *knob);

/* Returns the round value that follows `number`, upward if `direction` is 1 and downward if it is
 * -1. At the end of the knob's range it returns `number` itself. */
double knob_step(const struct knob *knob, double number, int direction);

/* The values that a slider or a curve covers. */
struct travel {
    double low, high;
    bool logarithmic;
};

/* Returns the travel of `knob` around the value `start`, widened if need be to hold `now`. */
struct travel knob_travel(const struct knob *knob, double start, double now);

/* Returns how far along `travel` the value `number` lies, from 0 to 1. */
double travel_share(struct travel travel, double number);

/* Sets `value` to `number`. Fails, changing nothing, if the number is outside the knob's range. */
MUST_CHECK bool knob_set_number(const struct knob *knob, struct knob_value *value, double number,
                                struct error *err);

/* Sets `value` to what the user has `typed`: a number such as 20k, a choice, or a text. Fails,
 * changing nothing, if the knob cannot take it. */
MUST_CHECK bool knob_set_typed(const struct knob *knob, struct knob_value *value, const char *typed,
                               struct error *err);

/* Adds `value` to `out` for people to read: "20,000", "gauss" or "auto". */
void knob_describe(const struct knob *knob, const struct knob_value *value, struct text *out);

/* Adds " KEY=VALUE" to `out`, as a command would have it. */
void knob_write(const struct knob *knob, const char *key, const struct knob_value *value,
                struct text *out);

/* Whether the first `count` knobs stand alike in `a` and `b`, apart from knob number `except`. */
bool positions_agree(const struct position *a, const struct position *b, size_t count,
                     size_t except);

#endif
