/* What the learners declare about their options is what the learners do: an option changes a run
 * if, and only if, the rules say that it applies. */
#include "samples.h"

#include "base/memory.h"
#include "learn/registry.h"
#include "run/run.h"

/* What a run gives: its scores on some test rows, its guarantee, its steps and users, and what it
 * says at the end of each stage. That last tells runs apart whose votes or thresholds coincide. */
struct outcome {
    double scores[40], eps, delta, trust, steps, users;
    char story[4096];
};

/* Two values for options that are numbers. Any other is tried at its default and a larger value. */
static const char *const number_values[][3] = {
    {"eps", "1", "2"},      {"delta", "1e-6", "1e-3"}, {"radius", "0.5", "3"},
    {"degree", "1", "3"},   {"batch", "7", "20"},      {"order", "1", "2"},
    {"rho", "0.5", "2"},    {"ridge", "0.01", "1"},    {"rounds", "2", "3"},
    {"gamma", "0.05", "1"}, {"bumps", "0", "4"},       {"k", "1", "3"},
    {"sigma", "0.1", "1"},  {"steps", "50", "60"},     {"stepsize", "0.1", "0.5"},
    {"temp", "0.5", "2"},   {"rate", "0.1", "1"},      {"angle", "0.3", "1"},
    {"queries", "5", "20"}, {"eta", "1", "100"},       {"draws", "1", "3"},
    {"bound", "0.05", "1"}, {"feature", "1", "2"},     {"pieces", "1", "3"},
    {"grid", "1", "3"},     {"n", "200", "300"},       {"cuts", "1", "16"},
};

/* The options are tried under each of these, wherever the learner takes them. */
static const char *const backgrounds[] = {
    "",
    "trust=central",
    "trust=shuffle",
    "protocol=paper",
    "mechanism=gauss",
    "printed=yes",
    "base=hinge",
    "base=logistic protocol=paper",
    "base=moment",
    "base=moment trust=central",
    "class=threshold",
    "class=union",
    "class=halfspace",
    "class=halfspace oracle=sgd",
    "class=linear",
};

static bool takes_all(const struct learner_type *type, const char *options)
{
    char key[32];
    for (int used = 0; sscanf(options, " %31[^=]=%*s%n", key, &used) == 1; options += used) {
        if (!option_find(type->options, key)) {
            return false;
        }
    }
    return true;
}

/* Runs `type` with its rules taken away. Returns false if it refuses to run all the same. */
static bool run_unruled(const struct learner_type *type, const struct settings *settings,
                        struct dataset *data, struct outcome *outcome)
{
    struct error err = {0};
    struct learner_type unruled = *type;
    unruled.rules = NULL;
    struct run *run = run_create(
        &(struct run_request){&unruled, settings, data, random_key_from_seed(2), .unwatched = true},
        &err);
    struct text story = {0};
    bool ran = run != NULL;
    while (ran && !run_done(run)) {
        ran = run_advance(run, (struct run_stop){.stage_end = true}, &err);
        if (ran) {
            learner_describe(run->learner, &story);
        }
    }
    if (ran) {
        const struct spend spent = run_spend(run);
        *outcome = (struct outcome){.eps = spent.eps,
                                    .delta = spent.delta,
                                    spent.trust,
                                    (double)run->steps,
                                    (double)run->users.count};
        snprintf(outcome->story, sizeof outcome->story, "%s", text_string(&story));
        const struct rows test = dataset_test(data);
        for (size_t i = 0; i < COUNT_OF(outcome->scores); i++) {
            outcome->scores[i] = model_score(run_model(run), rows_at(&test, i));
        }
    }
    text_free(&story);
    run_free(run);
    return ran;
}

static bool same_outcome(const struct outcome *a, const struct outcome *b)
{
    for (size_t i = 0; i < COUNT_OF(a->scores); i++) {
        if (a->scores[i] != b->scores[i]) {
            return false;
        }
    }
    return a->eps == b->eps && a->delta == b->delta && a->trust == b->trust &&
           a->steps == b->steps && a->users == b->users && strcmp(a->story, b->story) == 0;
}

/* Returns value number `index` of those that `option` is tried with, or NULL past the last. */
static const char *value_to_try(const struct option_spec *option, size_t index)
{
    if (option->choices) {
        return option->choices[index];
    }
    for (size_t i = 0; i < COUNT_OF(number_values); i++) {
        if (strcmp(number_values[i][0], option->name) == 0) {
            return index < 2 ? number_values[i][index + 1] : NULL;
        }
    }
    static char value[32];
    const double usual = fmax(option->number, option->min);
    const double larger =
        option->max > 0 ? fmin(2 * usual + 1, (usual + option->max) / 2) : usual + 1;
    snprintf(value, sizeof value, "%.17g", index == 0 ? usual : larger);
    return index < 2 ? value : NULL;
}

static size_t idle_seen, active_seen;

/* Values that do not apply must all give the run that leaving the option out gives. Of two or more
 * values that apply, some two must give different runs. */
static void check_option(const struct learner_type *type, const char *background,
                         const struct option_spec *option, struct dataset *data,
                         const struct outcome *without)
{
    struct outcome first, outcome;
    size_t applying = 0;
    bool differs = false;
    for (size_t i = 0; value_to_try(option, i) && !(differs && !option->choices); i++) {
        char options[200];
        snprintf(options, sizeof options, "%s %s=%s", background, option->name,
                 value_to_try(option, i));
        struct settings settings = settings_from(type->options, options);
        const struct option_context context = {type, &settings, data->task, data->d};
        const bool applies = option_applies(&context, option);
        if (!(applies && differs) && run_unruled(type, &settings, data, &outcome)) {
            if (!applies) {
                require(same_outcome(&outcome, without),
                        "%s= changes %s %s on %s, against its rule", option->name, type->name,
                        options, data->title);
                idle_seen++;
            } else if (applying++ == 0) {
                first = outcome;
            } else {
                differs = !same_outcome(&outcome, &first);
            }
        }
        settings_free(&settings);
    }
    require(applying < 2 || differs, "%s= does not change %s %s on %s, and no rule says so",
            option->name, type->name, background, data->title);
    active_seen += differs;
}

static void check_learner(const struct learner_type *type, const char *background,
                          struct dataset *data)
{
    char options[100];
    snprintf(options, sizeof options, "%s%s", background,
             option_find(type->options, "angle") ? " angle=1 batch=2" : "");
    struct settings settings = settings_from(type->options, options);
    struct error err = {0};
    struct outcome without;
    if (option_rules_check(&(struct option_context){type, &settings, data->task, data->d}, &err) &&
        run_unruled(type, &settings, data, &without)) {
        for (const struct option_spec *const *option = type->options; *option; option++) {
            const bool has_values = (*option)->type <= OPTION_COUNT || (*option)->choices;
            /* m= is only a ceiling, which a learner that needs few rows may not reach. */
            const bool exempt = *option == &option_reveal || strcmp((*option)->name, "m") == 0;
            if (has_values && !exempt && !settings_has(&settings, *option)) {
                check_option(type, options, *option, data, &without);
            }
        }
    }
    settings_free(&settings);
}

TEST(an_option_changes_a_run_exactly_where_it_applies)
{
    static const char *const laws[][2] = {{"gaussian", "d=3 flip=0.1 n=400 public=120 test=40"},
                                          {"gaussian", "d=2 flip=0.1 n=400 public=120 test=40"},
                                          {"linear", "d=2 n=400 public=120 test=40"}};
    for (size_t law = 0; law < COUNT_OF(laws); law++) {
        struct dataset *data = sample_data(laws[law][0], laws[law][1]);
        for (const struct learner_type *const *type = learners; *type; type++) {
            /* Only the learners with a class of hypotheses have rules about the data. */
            if (law > 0 && !option_find((*type)->options, "class")) {
                continue;
            }
            for (size_t i = 0; i < COUNT_OF(backgrounds); i++) {
                if (takes_all(*type, backgrounds[i])) {
                    check_learner(*type, backgrounds[i], data);
                }
            }
        }
        dataset_release(data);
    }
    assert_true(idle_seen > 100 && active_seen > 100);
}

TEST(a_refusal_and_the_help_page_give_the_same_condition)
{
    struct error err = {0};
    struct settings settings = settings_from(learner_selftrain.options, "base=moment degree=2");
    assert_false(option_rules_check(
        &(struct option_context){&learner_selftrain, &settings, TASK_CLASSIFY, 3}, &err));
    assert_string_equal(err.option, "degree");
    assert_string_equal(err.message, "degree= has no effect with base=moment; it applies only with "
                                     "base=hinge, logistic, massart or selftrain");
    struct text when = {0};
    option_rules_describe(&learner_selftrain, option_find(learner_selftrain.options, "degree"),
                          &when);
    assert_string_equal(text_string(&when), "only with base=hinge, logistic, massart or selftrain");
    text_free(&when);
    settings_free(&settings);
}

RUN_TESTS(CASE(an_option_changes_a_run_exactly_where_it_applies),
          CASE(a_refusal_and_the_help_page_give_the_same_condition))
