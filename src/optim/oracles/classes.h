/* Classes of hypotheses, which ftpl, erm, cover and ftrl choose among with class=.
 *
 * A `struct class_type` is a family of classes, such as the unions of intervals. It is defined
 * beside its oracle, and has a line in classes.def. A `struct hypothesis_class` is one class of the
 * family, such as the unions of up to 3 intervals of feature 2. */
#ifndef NLDP_OPTIM_ORACLES_CLASSES_H
#define NLDP_OPTIM_ORACLES_CLASSES_H

#include "base/settings.h"
#include "data/models/model.h"
#include "optim/oracles/solver.h"

struct oracle_type;

/* One class of hypotheses, and the oracle that searches it. It owns no memory, so it may be copied
 * freely. Nothing in it may depend on the private rows. */
struct hypothesis_class {
    const struct class_type *type;
    size_t d; /* the number of features in a row */

    /* The learner's options, from which any class can read its own. They outlive the class. */
    const struct settings *settings;

    const struct oracle_type *chosen_oracle; /* by oracle=, or NULL for the type's exact oracle */
    struct random_key key;     /* for an oracle that searches, or breaks ties, at random */
    struct solver_use outside; /* for class_outside */

    /* Options that several files need, or that are varied to suggest a class that would fit. */
    size_t feature;       /* that a rule on one feature reads, counted from 0 */
    size_t pieces;        /* the most intervals in a union */
    size_t grid;          /* halfspaces have integer weights up to this, unless d = 2 */
    double bound, radius; /* linear functions are ⟨w, clip(x)⟩ with ‖w‖ ≤ bound */
    size_t depth, cuts;   /* of a tree, and the most places at which trees cut one feature */

    struct points public; /* the learner's public rows, from which trees take their tests */
    size_t most_tests;    /* a bound on the number of those tests */
};

/* A family of classes. */
struct class_type {
    const char *name; /* the word after class= */

    /* Returns the VC dimension of the class, or an upper bound on it. Only class_outside, whose
     * hypotheses are unknown, has no such function. */
    size_t (*vc)(const struct hypothesis_class *class);

    /* Adds the class in words to `out`, as class_describe says. */
    void (*describe)(const struct hypothesis_class *class, struct text *out);

    /* The exact oracle. A type whose oracle depends on the class gives `pick_oracle` instead. */
    const struct oracle_type *oracle;
    const struct oracle_type *(*pick_oracle)(const struct hypothesis_class *class);

    /* All that follows is optional. */

    const struct oracle_type *heuristic; /* what oracle=sgd chooses */

    /* The type's own options. Each needs an OPTION() in classes.def, and is refused with any class
     * that does not list it here. */
    const struct option_spec *const *options;

    /* Checks the type's own options in class->settings against the data, and may copy them into the
     * class. */
    bool (*read)(struct hypothesis_class *class, struct error *err);

    /* Tries the hypotheses on some of the `public` rows, before anybody is charged, and fails if
     * that shows a mistake in them. */
    bool (*rehearse)(const struct hypothesis_class *class, const struct points *public,
                     struct error *err);

    /* Its hypotheses give real values, and are judged by a convex loss in place of the 0-1 loss.
     * Such a class takes loss=, bound= and radius=. */
    bool real_valued;

    /* Of any two hypotheses, one labels +1 every row that the other does. The privacy of ftpl's
     * scale=tight rests on this. */
    bool nested;
};

#define CLASS(name) extern const struct class_type class_##name;
#define OPTION(name) extern const struct option_spec class_option_##name;
#include "optim/oracles/classes.def"
#undef OPTION
#undef CLASS

enum { MOST_OWN_CLASSES = 64 };

/* Every built-in type of class, and the names of the types in the same order. The names go on with
 * those of the user's own classes (own_class.h). Both lists end with NULL. */
extern const struct class_type *const class_types[];
extern const char *class_names[];

/* Returns how many types are built in. */
size_t classes_built_in(void);

/* Returns the built-in type called `name`, or NULL. */
const struct class_type *class_built_in(const char *name);

/* Serves as the `look_up` of class=. */
struct referent class_look_up(const char *name);

/* Makes class= take these `count` borrowed `names`, at most MOST_OWN_CLASSES, in place of those
 * offered before. `finder` may be NULL if there are none. No other thread may be running. */
void classes_offer(struct referent_finder *finder, const char *const *names, size_t count);

/* The own options of all the types, as a table. */
extern const struct option_spec *const class_own_options[];

/* The `read` of a class of rules on one feature. It sets class->feature from feature=, and fails if
 * the data has no such feature. */
MUST_CHECK bool class_read_feature(struct hypothesis_class *class, struct error *err);

/* Returns the VC dimension of the class. For linear functions it is that of their signs. */
size_t class_vc(const struct hypothesis_class *class);

/* Adds the class to `out` as a plural noun, such as "thresholds on feature 1" or "halfspaces with
 * integer weights from -3 to 3". */
void class_describe(const struct hypothesis_class *class, struct text *out);

#endif
