/* The exponential mechanism over all the trees whose tests come from the public rows.
 *
 * It is private for the reason that cover.c gives. The trees are far too many to list, but their
 * weights can be added up branch by branch, as optim/oracles/tree.c explains. */
#include "learn/central/cover_tree.h"

#include "base/memory.h"
#include "learn/central/curator.h"
#include "optim/oracles/tree.h"

enum cover_tree_stage { STAGE_TESTS, STAGE_DRAW };

/* The learner's record. */
struct cover_tree {
    struct curator base;
    double rate; /* one more error divides a tree's chance by e^rate */
    struct tree_tests tests;
    double *errors; /* of each test alone, on the private rows; NULL without reveal=yes */
};

void cover_tree_list(struct listing *out)
{
    list_heading(out, "The exponential mechanism over all trees");
    list_line(out, "1", "take the tests from the m public rows", "vc m tests size");
    list_when(out, STAGE_DRAW, EVERY_STEP);
    list_line(out, "2", "weigh each tree by exp(-rate·errors), at rate = ε/2", "rate errors");
    list_line(out, "3", "draw h from the root down, each test by its trees' weight", "h");
}

static bool choose_tests(struct learner *learner, struct error *err)
{
    struct cover_tree *self = (struct cover_tree *)learner;
    memory_free(self->tests.items);
    return tree_tests_choose(&self->tests, &self->base.class, err);
}

/* Counts the errors of the smallest trees, which say +1 where one test passes. The draw does not
 * use these counts. They show a student a sample of the secrets by which it weighs the trees. */
static bool count_errors(struct cover_tree *self, struct error *err)
{
    const struct rows *rows = &self->base.private;
    memory_free(self->errors);
    self->errors = memory_alloc(self->tests.count, sizeof(double), "the tests' errors", err);
    for (size_t i = 0; self->errors && i < rows->count; i++) {
        for (size_t t = 0; t < self->tests.count; t++) {
            const struct tree_test test = self->tests.items[t];
            const bool passes = rows->x[i * rows->d + test.feature] > test.cut;
            self->errors[t] += passes != (rows->y[i] > 0);
        }
        if (!cancel_poll(err)) {
            return false;
        }
    }
    return self->errors != NULL;
}

static bool draw(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    if (learner->reveal && !count_errors((struct cover_tree *)learner, err)) {
        return false;
    }
    struct stream stream;
    stream_open(&stream, &curator->key, 0);
    if (!tree_draw(&curator->class, &curator->private, ((struct cover_tree *)learner)->rate,
                   &stream, &curator->result.model, err)) {
        return false;
    }
    learner->model = &curator->result.model;
    return true;
}

static void describe_tests(const struct learner *learner, struct text *out)
{
    const struct cover_tree *self = (const struct cover_tree *)learner;
    text_printf(out, "took %s test%s from %s public row%s. They make %s trees of depth %zu.",
                format_count(self->tests.count).text, plural(self->tests.count),
                format_count(self->base.public.count).text, plural(self->base.public.count),
                format_number(tree_count(self->base.class.depth, self->tests.count), 3).text,
                self->base.class.depth);
}

static void describe_draw(const struct learner *learner, struct text *out)
{
    const struct cover_tree *self = (const struct cover_tree *)learner;
    text_printf(out,
                "drew one tree, with probability proportional to exp(-%s·errors) on %s private "
                "row%s.",
                format_number(self->rate, 4).text, format_count(self->base.private.count).text,
                plural(self->base.private.count));
    curator_describe_result(&self->base, out);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct cover_tree *self = (const struct cover_tree *)learner;
    publish_number(out, BY_ALL, "vc", (double)class_vc(&self->base.class),
                   "a bound on the VC dimension of the class");
    publish_number(out, BY_ALL, "m", (double)self->base.public.count, "public rows in use");
    publish_uses(out, "m", USE_ROW_COUNT);
    publish_number(out, BY_ALL, "rate", self->rate, "of the exponential mechanism");
    if (learner_began(learner, STAGE_TESTS)) {
        publish_number(out, BY_ALL, "tests", (double)self->tests.count, "tests to choose from");
        publish_uses(out, "tests", USE_TALLY);
        publish_number(out, BY_ALL, "size", tree_count(self->base.class.depth, self->tests.count),
                       "how many trees they make");
    }
    if (learner_began(learner, STAGE_DRAW)) {
        publish_vector(out, ONLY_CURATOR, "errors", self->errors, self->tests.count,
                       "of each tree that has one test");
    }
    publish_model(out, BY_ALL, "h", learner->model, "the result");
}

static void release(struct learner *learner)
{
    struct cover_tree *self = (struct cover_tree *)learner;
    memory_free(self->tests.items);
    memory_free(self->errors);
    curator_release(learner);
}

static const struct learner_plan plan = {
    .size = sizeof(struct cover_tree),
    .stages = {{"choose the tests", choose_tests, describe_tests, 1},
               {"draw", draw, describe_draw, 1}},
    .publish = publish_values,
    .release = release,
};

struct learner *cover_tree_create(const struct learner_setup *setup, struct error *err)
{
    struct curator *curator =
        curator_new("cover", &plan, setup, &class_tree, setup->public.count, err);
    if (!curator) {
        return NULL;
    }
    if (!oracle_admits(&curator->class, curator->private.count, err)) {
        return learner_finish(&curator->base, false);
    }
    struct cover_tree *self = (struct cover_tree *)curator;
    self->rate = settings_number(setup->settings, &option_eps) / 2;
    curator_charge(curator, "cover: the exponential mechanism",
                   (struct guarantee){.trust = TRUST_CENTRAL, .eps = 2 * self->rate});
    return &curator->base;
}
