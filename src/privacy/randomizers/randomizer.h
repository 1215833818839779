/* Local randomizers: each gives a private, unbiased report of a point z of the unit ball.
 *
 * A randomizer is a pure function of z and of the noise handed to it. Its file holds all that is
 * known about it, in one type record. */
#ifndef NLDP_PRIVACY_RANDOMIZERS_RANDOMIZER_H
#define NLDP_PRIVACY_RANDOMIZERS_RANDOMIZER_H

#include "base/settings.h"
#include "numeric/vector.h"
#include "privacy/accounting/guarantee.h"

enum { BALL_DIAMETER = 2, RANDOMIZER_MAX_PARAMETERS = 4 };

/* Standard normals and uniforms: how many a report takes. */
struct noise_size {
    size_t normals, uniforms;
};

struct randomizer {
    const struct randomizer_type *type;
    size_t d;
    double delta; /* where a Gaussian guarantee is stated */

    /* Set by `calibrate`. */
    double parameters[RANDOMIZER_MAX_PARAMETERS]; /* the type's own */
    double variance;                              /* of a coordinate of a report, at most */
    struct noise_size noise;
};

/* Several inputs to be reported at once. Each has its noise and its reports at a fixed step from
 * the one before, which may leave room between them for other parts of a message. */
struct report_batch {
    double *z; /* one input after another */
    size_t count;
    size_t copies; /* independent reports of each input */
    const double *normals, *uniforms;
    struct noise_size noise_step;
    double *reports;
    size_t report_step;
    struct error *failure; /* where a script leaves its first; the reports are then 0 */
};

struct randomizer_type {
    const char *name;
    const char *summary; /* one line */
    const char *script;  /* its source, if a user wrote it. Its ε is then only claimed */
    bool approximate;    /* such a one that claims a δ too */
    bool gaussian;       /* its privacy loss is measured by μ, and not by a pure ε */
    bool discrete;       /* its reports take a few fixed values */
    bool one_number;     /* it needs d = 1 */
    bool by_coordinate;  /* its likelihood ratio needs more than the report's projection on z */

    void (*calibrate)(struct randomizer *self, double loss);

    /* May be NULL. Tries it on made-up inputs, to measure the variance and to find mistakes. */
    bool (*rehearse)(struct randomizer *self, struct error *err);

    /* ε or μ, from the noise that is added and not from what was asked for. */
    double (*loss)(const struct randomizer *self);

    /* Clips each input in place, and writes its reports. DEFINE_REPORT_BATCH makes this. */
    void (*report)(const struct randomizer *self, const struct report_batch *batch);

    /* The log of how much likelier this report is from the unit vector along the diagonal than from
     * its opposite. No pair of inputs is easier to tell apart. NULL for a script. */
    double (*log_ratio)(const struct randomizer *self, const double *report);
};

#define RANDOMIZER(name) extern const struct randomizer_type randomizer_##name;
#include "privacy/randomizers/randomizers.def"
#undef RANDOMIZER

/* In the same order, NULL-terminated: the built-in ones, and then those that a user has written. */
extern const struct randomizer_type *randomizers[];
extern const char *randomizer_names[];

/* How many randomizers a user may add, and how many learners. */
enum { MOST_SCRIPTED = 64 };

/* Only while no other thread runs. The type is borrowed. */
void randomizers_add(const struct randomizer_type *type);
void randomizers_forget_scripted(void);

/* The one of that name, or NULL. */
const struct randomizer_type *randomizer_find(const char *name);

/* A randomizer with a privacy loss of ε, or of μ if it is Gaussian. */
struct randomizer randomizer_at(const struct randomizer_type *type, size_t d, double loss,
                                double delta);

/* One that spends the eps= and delta= of `settings`. Fails if it cannot report d numbers. */
MUST_CHECK bool randomizer_init(struct randomizer *randomizer, const struct randomizer_type *type,
                                size_t d, const struct settings *settings, struct error *err);

/* Makes it report d numbers, at the same privacy loss. */
MUST_CHECK bool randomizer_resize(struct randomizer *randomizer, size_t d, struct error *err);

/* Fails if delta= was given for a randomizer that has no use for it. */
MUST_CHECK bool randomizer_check_delta(const struct randomizer_type *type,
                                       const struct settings *settings, struct error *err);

struct guarantee randomizer_guarantee(const struct randomizer *randomizer);

/* Rounds `count` numbers of reports that are to be shown or saved, to a grid of about 1e-5 standard
 * deviations. Below that, their bits tell which way they were computed, and so hint at the row. */
void randomizer_round(const struct randomizer *randomizer, double *reports, size_t count);

/* A report's component along the diagonal. */
double report_along_diagonal(const double *report, size_t d);

/* Every guarantee rests on ‖z‖ ≤ 1, so that is not left to the caller. `z` is `count` points. */
void keep_in_ball(double *z, size_t count, size_t d);

/* The standard normals and the uniforms of one report. */
struct noise {
    const double *normals, *uniforms;
};

/* Defines a type's `report` as `name`, from a KERNEL one(self, z, noise, report). The records are
 * copied, so that writing a report cannot be thought to change them. */
#define DEFINE_REPORT_BATCH(name, one)                                                             \
    VECTORISED(name, (const struct randomizer *randomizer, const struct report_batch *inputs),     \
               (randomizer, inputs))                                                               \
    {                                                                                              \
        const struct randomizer self = *randomizer;                                                \
        const struct report_batch batch = *inputs;                                                 \
        keep_in_ball(batch.z, batch.count, self.d);                                                \
        for (size_t i = 0; i < batch.count; i++) {                                                 \
            struct noise noise = {batch.normals + i * batch.noise_step.normals,                    \
                                  batch.uniforms + i * batch.noise_step.uniforms};                 \
            for (size_t copy = 0; copy < batch.copies; copy++) {                                   \
                one(&self, batch.z + i * self.d, noise,                                            \
                    batch.reports + i * batch.report_step + copy * self.d);                        \
                noise.normals += self.noise.normals;                                               \
                noise.uniforms += self.noise.uniforms;                                             \
            }                                                                                      \
        }                                                                                          \
    }

#endif
