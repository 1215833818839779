/* Reading a class of hypotheses from a learner's options. */
#include "learn/central/class.h"

#include "base/memory.h"

#include <stdlib.h>

enum oracle_choice { ORACLE_EXACT, ORACLE_SGD };
enum loss_choice { CHOICE_SQUARED, CHOICE_HUBER, CHOICE_LOGISTIC };

#define HUBER_BEND 0.25   /* the miss at which the Huber loss turns from squared to linear */
#define LOGISTIC_BOUND 10 /* at norm 1 the logistic loss is nearly linear, and fits badly */

const struct option_spec class_option_class = {
    .name = "class",
    .type = OPTION_CHOICE,
    .choices = class_names,
    .computed = "linear for regression and ftrl, union with pieces=, threshold at d=1, "
                "halfspace at d=2, else stump",
    .help = "the hypotheses to choose among",
};

const struct option_spec class_option_oracle = {
    .name = "oracle",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("exact", "sgd"),
    .number = ORACLE_EXACT,
    .help = "sgd searches all halfspaces in any dimension, and gives no guarantee",
};

const struct option_spec class_option_bound = {
    .name = "bound",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1e6,
    .computed = "10 under the logistic loss, else 1",
    .help = "the largest norm of a linear function's weights",
};

const struct option_spec class_option_loss = {
    .name = "loss",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("squared", "huber", "logistic"),
    .computed = "squared for regression, logistic for classification",
    .help = "the loss of a linear function",
};

static bool asks_for_heuristic(const struct learner_setup *setup)
{
    return settings_choice(setup->settings, &class_option_oracle) == ORACLE_SGD;
}

const struct class_type *class_type_asked(const struct learner_setup *setup)
{
    if (settings_has(setup->settings, &class_option_class)) {
        return class_types[settings_choice(setup->settings, &class_option_class)];
    }
    if (setup->task == TASK_REGRESS) {
        return &class_linear;
    }
    if (settings_has(setup->settings, &class_option_pieces)) {
        return &class_union;
    }
    if (asks_for_heuristic(setup) || setup->d == 2) {
        return &class_halfspace;
    }
    return setup->d == 1 ? &class_threshold : &class_stump;
}

/* Says whether classes of this `type` can have a use for `option`. */
static bool takes(const struct class_type *type, const struct option_spec *option)
{
    if (option == &class_option_oracle) {
        return type->heuristic != NULL;
    }
    if (option == &class_option_bound || option == &class_option_loss || option == &option_radius) {
        return type->real_valued;
    }
    return class_type_takes(type, option);
}

/* Adds to `out` the classes that take `option`, as in "without class=threshold or interval". */
static void name_classes_that_take(const struct option_spec *option, struct text *out)
{
    size_t count = 0;
    while (class_types[count]) {
        count++;
    }
    const char **names = xcalloc(count + 1, sizeof *names);
    for (size_t i = 0, named = 0; i < count; i++) {
        if (takes(class_types[i], option)) {
            names[named++] = class_names[i];
        }
    }
    text_add(out, "without class=");
    text_add_list(out, names, "or");
    free(names);
}

/* Fails if `option` was given, and has no effect on `class`. */
static bool refuse_if_unused(const struct learner_setup *setup,
                             const struct hypothesis_class *class, const struct option_spec *option,
                             struct error *err)
{
    const struct class_type *type = class->type;
    if (!takes(type, option)) {
        struct text because = {0};
        name_classes_that_take(option, &because);
        const bool ok = learner_refuse_unused(setup, option, text_string(&because), err);
        text_free(&because);
        return ok;
    }
    if (type->why_unused && class_type_takes(type, option)) {
        const char *because = type->why_unused(class, option);
        if (because) {
            return learner_refuse_unused(setup, option, because, err);
        }
    }
    return true;
}

static bool refuse_unused(const struct learner_setup *setup, const struct hypothesis_class *class,
                          struct error *err)
{
    for (size_t i = 0; class_own_options[i]; i++) {
        if (!refuse_if_unused(setup, class, class_own_options[i], err)) {
            return false;
        }
    }
    /* oracle=exact suits every class. */
    if (asks_for_heuristic(setup) && !refuse_if_unused(setup, class, &class_option_oracle, err)) {
        return false;
    }
    const struct option_spec *const for_real_values[] = {&class_option_bound, &class_option_loss,
                                                         &option_radius};
    for (size_t i = 0; i < COUNT_OF(for_real_values); i++) {
        if (!refuse_if_unused(setup, class, for_real_values[i], err)) {
            return false;
        }
    }
    return true;
}

/* Reads loss=, bound= and radius=, for a real-valued class. */
static bool read_real_valued(const struct learner_setup *setup, struct hypothesis_class *class,
                             struct loss *loss, struct error *err)
{
    static const struct loss losses[] = {
        [CHOICE_SQUARED] = {.kind = LOSS_SQUARED},
        [CHOICE_HUBER] = {.kind = LOSS_HUBER, .scale = HUBER_BEND},
        [CHOICE_LOGISTIC] = {.kind = LOSS_LOGISTIC, .scale = 1},
    };
    const bool regress = setup->task == TASK_REGRESS;
    *loss = losses[regress ? CHOICE_SQUARED : CHOICE_LOGISTIC];
    if (settings_has(setup->settings, &class_option_loss)) {
        *loss = losses[settings_choice(setup->settings, &class_option_loss)];
    }
    if (regress && loss->kind == LOSS_LOGISTIC) {
        return error_blame(err, "loss",
                           "loss=logistic needs two classes, and these labels are real numbers; "
                           "use loss=squared or loss=huber");
    }
    class->bound = settings_number_or(setup->settings, &class_option_bound,
                                      loss->kind == LOSS_LOGISTIC ? LOGISTIC_BOUND : 1);
    return learner_radius(setup, &class->radius, err);
}

bool class_read(const struct learner_setup *setup, const struct class_type *type,
                struct hypothesis_class *class, struct loss *loss, struct error *err)
{
    *loss = (struct loss){.kind = LOSS_ZERO_ONE};
    *class = (struct hypothesis_class){.type = type, .d = setup->d, .settings = setup->settings};
    if (asks_for_heuristic(setup) && type->heuristic) {
        class->chosen_oracle = type->heuristic;
        class->key = random_key_derive(&setup->key, "sgd", 0);
    }
    if (setup->task == TASK_REGRESS && !type->real_valued) {
        return error_blame(err, "class",
                           "class=%s gives two classes, and these labels are real numbers; use "
                           "class=linear",
                           type->name);
    }
    if (!refuse_unused(setup, class, err)) {
        return false;
    }
    if (type->real_valued && !read_real_valued(setup, class, loss, err)) {
        return false;
    }
    if (type->read) {
        return type->read(class, err);
    }
    return true;
}

const char *class_loss_name(const struct loss *loss)
{
    static const char *const names[] = {
        [LOSS_ZERO_ONE] = "0-1",    [LOSS_HINGE] = "hinge", [LOSS_LOGISTIC] = "logistic",
        [LOSS_SQUARED] = "squared", [LOSS_HUBER] = "Huber",
    };
    return names[loss->kind];
}
