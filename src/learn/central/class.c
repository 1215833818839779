/* Reading a class of hypotheses from a learner's options. */
#include "learn/central/class.h"

#include "learn/central/solver_options.h"
#include "optim/oracles/outside.h"

#include "optim/oracles/tree.h"

#include <string.h>

enum oracle_choice { ORACLE_EXACT, ORACLE_SGD };
enum loss_choice { CHOICE_SQUARED, CHOICE_HUBER, CHOICE_LOGISTIC };

#define HUBER_BEND 0.25       /* the miss at which the Huber loss turns from squared to linear */
#define ENOUGH_FOR_TREES 5000 /* the least n·ε at which trees were measured against stumps */

/* At norm 1 the logistic loss is nearly linear, and a regression on loaded rows cannot even predict
 * a constant near the end of the range. */
#define USUAL_BOUND 10

const char *const class_loss_choices[] = {"squared", "huber", "logistic", NULL};

const struct loss class_loss_huber = {.kind = LOSS_HUBER, .scale = HUBER_BEND};

const struct option_spec class_option_class = {
    .name = "class",
    .type = OPTION_CHOICE,
    .choices = class_names,
    .look_up = class_look_up,
    .own_choice = "a function of your own with the parameters (x, p)",
    .computed = "linear for regression and ftrl, union with pieces=, tree with depth= or cuts=, "
                "threshold at d=1, "
                "halfspace at d=2, else stump, or tree for ftpl if n·ε ≥ 5000",
    .help = "the hypotheses to choose among; it may be your own function of x and p, with params=",
};

const struct option_spec class_option_oracle = {
    .name = "oracle",
    .type = OPTION_CHOICE,
    .choices = solver_choices,
    .number = ORACLE_EXACT,
    .more_choices =
        "an outside solver is named when nldp starts, as in 'nldp --oracle NAME=PROGRAM'",
    .help = "sgd searches all halfspaces, with no guarantee; nldp --oracle adds outside solvers",
};

const struct option_spec class_option_bound = {
    .name = "bound",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1e6,
    .computed = "10 for erm, 1 for ftpl",
    .help = "the largest norm of a linear function's weights",
};

const struct option_spec class_option_loss = {
    .name = "loss",
    .type = OPTION_CHOICE,
    .choices = class_loss_choices,
    .computed = "squared for regression, logistic for classification",
    .help = "the loss of a linear function",
};

static bool asks_for_heuristic(const struct settings *settings)
{
    return settings_choice(settings, &class_option_oracle) == ORACLE_SGD;
}

bool class_asks_for_trees(const struct settings *settings)
{
    if (settings_has(settings, &class_option_class)) {
        return strcmp(settings_word(settings, &class_option_class), class_tree.name) == 0;
    }
    return settings_has(settings, &class_option_depth) ||
           settings_has(settings, &class_option_cuts);
}

/* Returns the type of class that class= names, or else the default for the data. */
static const struct class_type *type_in_force(const struct option_context *context)
{
    const struct settings *settings = context->settings;
    const struct class_type *named = settings_referent(settings, &class_option_class).class;
    if (named) {
        return named;
    }
    if (context->task == TASK_REGRESS) {
        return &class_linear;
    }
    if (settings_has(settings, &class_option_pieces)) {
        return &class_union;
    }
    if (class_asks_for_trees(settings)) {
        return &class_tree;
    }
    if (asks_for_heuristic(settings) || context->d == 2) {
        return &class_halfspace;
    }
    return context->d == 1 ? &class_threshold : &class_stump;
}

const struct class_type *class_type_asked(const struct learner_setup *setup)
{
    if (solver_asked(setup->settings)) {
        return &class_outside;
    }
    return type_in_force(
        &(struct option_context){setup->type, setup->settings, setup->task, setup->d});
}

const struct class_type *class_type_for_ftpl(const struct learner_setup *setup)
{
    const struct class_type *type = class_type_asked(setup);
    const size_t n = setup->private.count;
    if (type == &class_stump && !settings_has(setup->settings, &class_option_class) &&
        (double)n * settings_number(setup->settings, &option_eps) >= ENOUGH_FOR_TREES &&
        tree_usual_is_quick(&setup->public, n)) {
        return &class_tree;
    }
    return type;
}

/* Returns the position of the class in force among the choices of class=. All the user's classes
 * take the same options, so the first place after the built-in ones stands for any of them. */
static size_t chosen_class(const struct option_context *context)
{
    const struct class_type *type = type_in_force(context);
    size_t choice = 0;
    while (class_types[choice] && class_types[choice] != type) {
        choice++;
    }
    return choice;
}

/* Returns whether class number `choice` can have a use for `option`. */
static bool takes(size_t choice, const struct option_spec *option)
{
    if (option == &class_option_params) {
        return true; /* class_rule_params decides */
    }
    if (choice >= classes_built_in()) {
        return false;
    }
    const struct class_type *type = class_types[choice];
    if (option == &class_option_oracle) {
        return type->heuristic != NULL;
    }
    if (option == &class_option_bound || option == &class_option_loss || option == &option_radius) {
        return type->real_valued;
    }
    return option_find(type->options, option->name) != NULL;
}

const struct option_rule class_rule_own = {
    class_own_options,
    .with = &class_option_class,
    .takes = takes,
    .chosen = chosen_class,
};

static bool is_users_class(const struct option_context *context)
{
    return chosen_class(context) == classes_built_in();
}

const struct option_rule class_rule_params = {
    OPTION_TABLE(&class_option_params),
    .holds = is_users_class,
    .when = "where class= is a function of your own, of x and p, with no built-in class's name",
    .with = &class_option_class,
    .chosen = chosen_class,
};

const struct option_rule class_rule_real_valued = {
    OPTION_TABLE(&class_option_bound, &class_option_loss, &option_radius),
    .with = &class_option_class,
    .takes = takes,
    .chosen = chosen_class,
};

/* oracle=exact suits every class. */
const struct option_rule class_rule_heuristic = {
    OPTION_TABLE(&class_option_oracle),
    .value = "sgd",
    .with = &class_option_class,
    .takes = takes,
    .chosen = chosen_class,
};

/* In the plane the exact oracle tries every halfspace, and so needs no grid. */
static bool searches_a_grid(const struct option_context *context)
{
    return context->d != 2 && !asks_for_heuristic(context->settings);
}

const struct option_rule class_rule_grid = {
    OPTION_TABLE(&class_option_grid),
    .holds = searches_a_grid,
    .when = "where the oracle is exact and d is not 2",
};

/* Reads loss=, bound= and radius=, for a real-valued class. */
static bool read_real_valued(const struct learner_setup *setup, struct hypothesis_class *class,
                             struct loss *loss, struct error *err)
{
    const struct loss losses[] = {
        [CHOICE_SQUARED] = {.kind = LOSS_SQUARED},
        [CHOICE_HUBER] = class_loss_huber,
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
    class->bound = settings_number_or(setup->settings, &class_option_bound, USUAL_BOUND);
    return learner_radius(setup, &class->radius, err);
}

bool class_read(const struct learner_setup *setup, const struct class_type *type,
                struct hypothesis_class *class, struct loss *loss, struct error *err)
{
    *loss = (struct loss){.kind = LOSS_ZERO_ONE};
    *class = (struct hypothesis_class){.type = type,
                                       .d = setup->d,
                                       .settings = setup->settings,
                                       .public = setup->public,
                                       .key = random_key_derive(&setup->key, "ties", 0)};
    if (type == &class_outside) {
        return solver_read(setup, &class->outside, err);
    }
    if (asks_for_heuristic(setup->settings) && type->heuristic) {
        class->chosen_oracle = type->heuristic;
        class->key = random_key_derive(&setup->key, "sgd", 0);
    }
    if (setup->task == TASK_REGRESS && !type->real_valued) {
        return error_blame(err, "class",
                           "class=%s gives two classes, and these labels are real numbers; use "
                           "class=linear",
                           type->name);
    }
    if (type->real_valued && !read_real_valued(setup, class, loss, err)) {
        return false;
    }
    if (type->read && !type->read(class, err)) {
        return false;
    }
    if (type->rehearse) {
        return oracle_admits(class, setup->private.count, err) &&
               type->rehearse(class, &setup->public, err);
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
