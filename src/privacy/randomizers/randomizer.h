/* Local randomizers. Each turns a point z of the unit ball into a report that is private, and
 * unbiased: the report's mean is z.
 *
 * A randomizer draws nothing itself, and is a pure function of z and of the noise that it is
 * handed. It rounds a report that is continuous, since the last bits could give z away
 * (numeric/noise.h). Each kind has one file, which ends in its type record, and one line in
 * randomizers.def. */
#ifndef NLDP_PRIVACY_RANDOMIZERS_RANDOMIZER_H
#define NLDP_PRIVACY_RANDOMIZERS_RANDOMIZER_H

#include "base/settings.h"
#include "numeric/noise.h"
#include "privacy/accounting/guarantee.h"

enum { BALL_DIAMETER = 2, RANDOMIZER_MAX_PARAMETERS = 4 };

/* How many standard normals and how many uniforms one report, or one message, takes. */
struct noise_size {
    size_t normals, uniforms;
};

/* A randomizer that is calibrated to a privacy loss, for points of `d` numbers. It owns no memory,
 * and may be copied. */
struct randomizer {
    const struct randomizer_type *type;
    size_t d;
    double delta; /* the δ at which a Gaussian guarantee is stated */

    /* Set by `calibrate`. */
    double parameters[RANDOMIZER_MAX_PARAMETERS]; /* the type's file says what these mean */
    double variance;                              /* of a coordinate of a report, at most */
    double grid; /* the spacing that reports are rounded to, or 0 */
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
    struct error *failure; /* receives a script's first error; the reports are then 0 */
};

/* A kind of randomizer. */
struct randomizer_type {
    const char *name;
    const char *summary; /* one line */
    const char *script;  /* its source, if a user wrote it. Its ε is then only claimed */
    bool approximate;    /* it is a script that claims a δ as well as an ε */
    bool gaussian;       /* its privacy loss is measured by μ, and not by a pure ε */
    bool one_number;     /* it needs d = 1 */
    bool by_coordinate;  /* its likelihood ratio needs more than the report's projection on z */

    /* Sets the parameters, variance, grid and noise size of `self` for a privacy `loss` of ε, or of
     * μ. */
    void (*calibrate)(struct randomizer *self, double loss);

    /* Tries the randomizer on made-up inputs, to measure its variance and to find mistakes. May be
     * NULL. */
    bool (*rehearse)(struct randomizer *self, struct error *err);

    /* Returns ε or μ, worked out from the noise that is added and not from what was asked for. */
    double (*loss)(const struct randomizer *self);

    /* Clips each input in place, and writes its reports. DEFINE_REPORT_BATCH makes this. */
    void (*report)(const struct randomizer *self, const struct report_batch *batch);

    /* Returns the log of how much likelier `report` is if z is the unit vector along the diagonal
     * (1, …, 1) than if z is its opposite. No pair of inputs is easier to tell apart, so an audit
     * uses this pair. NULL for a script. */
    double (*log_ratio)(const struct randomizer *self, const double *report);
};

#define RANDOMIZER(name) extern const struct randomizer_type randomizer_##name;
#include "privacy/randomizers/randomizers.def"
#undef RANDOMIZER

/* All the randomizers and, in the same order, their names: first the built-in ones, and then those
 * that a user has written. Both lists end in NULL. */
extern const struct randomizer_type *randomizers[];
extern const char *randomizer_names[];

/* How many randomizers a user may add, and how many learners. */
enum { MOST_SCRIPTED = 64 };

/* Adds a scripted `type` to the lists. It is not copied, and must last until it is forgotten. The
 * caller keeps to MOST_SCRIPTED, and calls this only while no other thread is working. */
void randomizers_add(const struct randomizer_type *type);

/* Takes any randomizer called `name` off the lists. No other thread may be working. */
void randomizers_hide(const char *name);

/* Makes the lists hold all the built-in randomizers and no others, without freeing any. No other
 * thread may be working. */
void randomizers_forget_scripted(void);

/* Returns the listed type that is called `name`, or NULL. */
const struct randomizer_type *randomizer_find(const char *name);

/* Returns a randomizer of this `type` for points of `d` numbers. `loss` is its ε, or its μ if the
 * type is Gaussian, and `delta` is the δ at which a Gaussian guarantee is stated. Unlike
 * randomizer_init, this checks nothing and does not rehearse a script. */
struct randomizer randomizer_at(const struct randomizer_type *type, size_t d, double loss,
                                double delta);

/* Sets up `randomizer` to spend the eps= and delta= of `settings`. Fails if `type` cannot report
 * `d` numbers, or is a script that fails its rehearsal. */
MUST_CHECK bool randomizer_init(struct randomizer *randomizer, const struct randomizer_type *type,
                                size_t d, const struct settings *settings, struct error *err);

/* Makes `randomizer` report `d` numbers, at the same privacy loss. Fails as randomizer_init does,
 * and then leaves it unchanged. */
MUST_CHECK bool randomizer_resize(struct randomizer *randomizer, size_t d, struct error *err);

/* Fails if delta= was given for a randomizer that has no use for it. */
MUST_CHECK bool randomizer_check_delta(const struct randomizer_type *type,
                                       const struct settings *settings, struct error *err);

/* Returns the guarantee of one report, worked out from the noise that `randomizer` really adds. */
struct guarantee randomizer_guarantee(const struct randomizer *randomizer);

/* Returns the component of `report` along the unit vector (1, …, 1)/√d. */
double report_along_diagonal(const double *report, size_t d);

/* Clips each of the `count` points in `z` to the unit ball, and sets a point that is not finite to
 * 0. Every guarantee rests on ‖z‖ ≤ 1, so a randomizer calls this itself and does not trust its
 * caller. */
void keep_in_ball(double *z, size_t count, size_t d);

/* The standard normals and the uniforms of one report. The uniforms are noise uniforms, so one that
 * is very near to 1 is negative: see random_noise_uniforms. */
struct noise {
    const double *normals, *uniforms;
};

/* Defines the function `name`, for a type's `report`, from an INLINED function one(self, z, noise,
 * report) that makes a single report. The randomizer and the batch are copied first, so the
 * compiler knows that writing a report cannot change them, and keeps them in registers. */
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
