/* The generator interface: what one kind of synthetic data provides, and the parts to build it
 * from.
 *
 * A generator is a constant record, such as the one in generators/sphere.c. A "law" is a generator
 * with values for its options and with its random directions drawn: one distribution of rows.
 * generate.c makes the law, and asks the generator for one block of rows at a time. It then adds
 * the flaws that the user asked for (flip=, stretch= and shift=), so no generator has to. */
#ifndef NLDP_DATA_GENERATOR_H
#define NLDP_DATA_GENERATOR_H

#include "data/dataset.h"
#include "numeric/stream.h"
#include "numeric/vector.h"

/* Which labels flip= may flip, in the order of the choices of where=. */
enum flip_place { FLIP_ALL, FLIP_BOUNDARY, FLIP_SECTOR };

/* One distribution of rows. A generator that has options of its own keeps their values in a record
 * whose first member is a `struct law`. Nothing in a law changes while rows are drawn. */
struct law {
    /* generate.c sets these before it calls `prepare`. */
    const struct generator *generator;
    double flip, stretch, shift;
    enum flip_place where;

    /* These have defaults, which `prepare` may change. */
    size_t d;       /* the number of features; by default the option d= */
    enum task task; /* by default TASK_CLASSIFY */
    double gamma;   /* no row is nearer than this to the boundary; by default 0 */
    double band;    /* where=boundary flips labels this near to the boundary; see law_set_spread */

    /* data.bayes is worked out from these, which `prepare` may change too. If a number that
     * is needed is NaN, the error of the true rule is measured on the test rows instead, and is
     * shown as an estimate. */
    double overlap;      /* the best error before any label is flipped; by default 0 */
    double band_share;   /* the share of rows that where=boundary may flip; by default NaN */
    double band_overlap; /* the share in that band and on the wrong side; by default NaN */
    double sector_share; /* the share of rows that where=sector may flip; by default NaN */

    /* generate.c sets these after `prepare`. Each vector has d numbers. */
    const double *truth;        /* w*, a random unit vector, before any stretch */
    const double *across;       /* v, a random unit vector at right angles to w* */
    const double *scales;       /* stretch= multiplies each feature by its scale */
    const double *public_shift; /* shift= then adds this vector to each public row */
    double shift_along;         /* how far that moves a row along w*, before the stretch */
    const struct model *rule;   /* the true rule, once `state_rule` has made it */
};

/* A few consecutive rows of one part of a data set, for a generator to fill in. */
struct row_block {
    double *x; /* count·d features, one row after another */
    double *y; /* count labels */
    size_t first, count, d;
    enum part part;
    bool shifted;  /* shift= will move these rows, and their labels must allow for that */
    size_t thread; /* which thread is drawing, from 0, for choosing scratch space */

    /* The block's randomness. Read each stream in the order of the rows, and in one loop only, so
     * that a row does not depend on how many rows follow it in the block. */
    struct stream *stream, *label_stream;
    const struct random_key *rows_key; /* for block_fill_normal and block_fill_uniform */

    struct error *err; /* a `draw` that fails fills this in, and returns */
};

/* One kind of synthetic data. Each function reaches this record through law->generator, so a
 * generator that is made at run time can be the first member of a larger record. */
struct generator {
    const char *name;
    const char *summary; /* one line */
    const char *manual;  /* paragraphs, separated by an empty line */
    const char *example; /* commands, one a line, that work in a new session */
    const char *script;  /* the source of a user's generator; NULL for a built-in one */
    const struct option_spec *const *options;
    size_t size; /* of its record of a law; 0 if a plain `struct law` is enough */

    /* Checks the generator's own options in `settings`, and stores their values in `law`. */
    bool (*prepare)(struct law *law, const struct settings *settings, struct error *err);

    /* Finishes `law` once its random directions are drawn. May be NULL. */
    bool (*aim)(struct law *law, struct error *err);

    /* Makes `rule` the true rule, for rows as a learner sees them, which is after the stretch. It
     * leaves `rule` empty if the rule is not known. */
    bool (*state_rule)(const struct law *law, struct model *rule, struct error *err);

    /* Fills in the features and labels of `block`. Several threads call it at once. */
    void (*draw)(const struct law *law, const struct row_block *block);

    /* Returns how far on the positive side of the boundary the row `x` of `block` will lie after
     * the shift. May be NULL. where=boundary is refused unless the generator has this function and
     * its `prepare` calls law_set_spread. */
    double (*distance)(const struct law *law, const struct row_block *block, const double *x);

    /* Frees what `prepare` allocated, even if `prepare` failed. May be NULL. */
    void (*release)(struct law *law);

    /* A generator that is made at run time must outlive the data sets that it drew, so each of them
     * holds a reference to it. Both functions are NULL in a built-in generator. */
    void (*hold)(const struct generator *self);
    void (*let_go)(const struct generator *self);

    /* Whether no ball holds all the rows of the law with these options; or NULL, if that is never
     * so, or is not known. */
    bool (*is_unbounded)(const struct settings *settings);
};

/* The sizes of the parts, which every generator takes: n=, public= (also m=) and test=. */
extern const struct option_spec generator_option_n, generator_option_public, generator_option_test;
#define GENERATOR_SIZES &generator_option_n, &generator_option_public, &generator_option_test

/* The flaws that a user can add to generated data: flipped labels (flip= and where=), features of
 * unequal scale (stretch=) and public rows that are moved (shift=). generate.c applies them for a
 * generator that lists these options. */
extern const struct option_spec generator_option_flip, generator_option_where,
    generator_option_stretch, generator_option_shift;
#define GENERATOR_FLAWS                                                                            \
    &generator_option_flip, &generator_option_where, &generator_option_stretch,                    \
        &generator_option_shift

/* d= is the number of features, for a generator that works in any dimension. */
extern const struct option_spec generator_option_d;

/* Tells `law` the standard deviation `sd` of the coordinate that decides the label. The band of
 * where=boundary reaches half of `sd` to each side of the boundary. */
void law_set_spread(struct law *law, double sd);

/* A `state_rule` for data that the halfspace w* labels. The caller frees `rule` with model_free.
 * Fails for lack of memory. */
MUST_CHECK bool law_state_halfspace(const struct law *law, struct model *rule, struct error *err);

/* A `distance` for such data: returns ⟨w*,x⟩, allowing for the shift of `block`. */
double law_halfspace_distance(const struct law *law, const struct row_block *block,
                              const double *x);

/* Draws from `stream` the length of a point that is uniform in the ball of radius √(d + 2). That
 * radius gives each of the point's `d` coordinates variance 1. */
double ball_draw_length(size_t d, struct stream *stream);

/* Returns the chance that one coordinate of such a point is above `t`. */
double ball_share_above(size_t d, double t);

/* Fills the features of `block` with standard normal numbers, faster than a stream can. */
void block_fill_normal(const struct row_block *block);

/* Fills the features of `block` with numbers that are uniform between 0 and 1. A block takes either
 * this or block_fill_normal, and only once, since a second call repeats the same randomness. */
void block_fill_uniform(const struct row_block *block);

/* Scales each row of `block` to length 1. It uses the labels as scratch space. */
void block_normalise(const struct row_block *block);

/* Sets each label of `block` to its row's law_halfspace_distance. */
void block_measure_along_truth(const struct law *law, const struct row_block *block);

/* Sets each label of `block` to -1 or +1, by the side of the halfspace w* that its row is on. */
void block_label_by_halfspace(const struct law *law, const struct row_block *block);

#endif
