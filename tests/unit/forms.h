/* Every learner in every one of its forms, for the tests that must hold of them all. */
#ifndef NLDP_TESTS_FORMS_H
#define NLDP_TESTS_FORMS_H

#include "samples.h"

#include "base/memory.h"
#include "data/models/basis.h"
#include "learn/registry.h"
#include "run/run.h"

/* A learner, and options for it. */
struct form {
    const struct learner_type *type;
    char options[128];
};

static struct form forms[200] = {
    {&learner_hinge, "batch=700"},
    {&learner_hinge, "protocol=paper degree=2 order=1.5"},
    {&learner_logistic, "degree=5 order=2"},
    {&learner_logistic, "protocol=paper batch=10"},
    {&learner_massart, "k=3 steps=100 base=moment trust=central"},
};
static size_t form_count = 5;

static struct run *form_start(const struct form *form, struct dataset *data, struct error *err)
{
    const struct learner_type *type = form->type;
    struct settings settings = settings_from(type->options, form->options);
    struct run *run = run_create(
        &(struct run_request){type, &settings, data, .key = random_key_from_seed(2)}, err);
    settings_free(&settings);
    return run;
}

/* Keeps the form if it runs on `data`, with a start where it needs one, and kept short. */
static bool add_form(struct dataset *data, const struct learner_type *type, const char *choice)
{
    struct error err = {0};
    struct form *form = &forms[form_count];
    assert_true(form_count + 1 < COUNT_OF(forms));
    form->type = type;
    snprintf(form->options, sizeof form->options, "%s %s %s %s", choice,
             option_find(type->options, "angle") ? "angle=1" : "",
             option_find(type->options, "steps") ? "steps=100" : "",
             option_find(type->options, "grid") && option_find(type->options, "m") ? "m=100" : "");
    struct run *run = form_start(form, data, &err);
    form_count += run != NULL;
    run_free(run);
    return run != NULL;
}

/* Every learner as it comes, and with each other choice of each option that applies by itself. */
static void find_forms(struct dataset *data)
{
    for (const struct learner_type *const *type = learners; *type; type++) {
        require(add_form(data, *type, ""), "%s does not start", (*type)->name);
        for (const struct option_spec *const *option = (*type)->options; *option; option++) {
            for (size_t i = 0; (*option)->choices && (*option)->choices[i]; i++) {
                char choice[64];
                snprintf(choice, sizeof choice, "%s=%s", (*option)->name, (*option)->choices[i]);
                if ((*option)->computed || (double)i != (*option)->number) {
                    add_form(data, *type, choice);
                }
            }
        }
    }
}

static struct run *start(struct dataset *data, size_t form)
{
    struct error err = {0};
    struct run *run = form_start(&forms[form], data, &err);
    assert_ok(run, err);
    return run;
}

static struct run *finish(struct run *run)
{
    struct error err = {0};
    assert_ok(run_advance(run, (struct run_stop){0}, &err), err);
    return run;
}

/* Releases the second run. */
static void assert_same_model(const struct run *run, struct run *other)
{
    const struct model *a = run_model(run);
    const struct model *b = run_model(other);
    require(a->type == b->type && a->feature == b->feature && a->low == b->low &&
                a->high == b->high && a->reversed == b->reversed && run->steps == other->steps,
            "%s differs", run->name);
    for (size_t j = 0; j < a->members * a->d; j++) {
        require(a->w[j] == b->w[j], "%s differs in weight %zu", run->name, j);
    }
    for (size_t j = 0; j < a->count; j++) {
        require(a->numbers[j] == b->numbers[j], "%s differs in number %zu", run->name, j);
    }
    run_free(other);
}

static struct dataset *usual_data(void)
{
    static bool found;
    struct dataset *data = sample_data("mixture", "d=5 n=3000 public=1500 test=200");
    if (!found) {
        found = true;
        find_forms(data);
    }
    return data;
}

#endif
