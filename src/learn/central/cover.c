/* The exponential mechanism over a cover made from public rows.
 *
 * From Beimel, Nissim and Stemmer (2014), and Alon, Bassily and Moran (2019). The cover does not
 * depend on the private rows, and replacing one of them changes a hypothesis's errors by at most 1,
 * so drawing with probability proportional to exp(-ε·errors/2) is ε-private. */
#include "optim/oracles/cover.h"

#include "base/memory.h"
#include "learn/central/cover_tree.h"
#include "learn/central/curator.h"
#include "learn/registry.h"
#include "numeric/noise.h"

#include <stdio.h>

enum cover_stage { STAGE_BUILD, STAGE_COUNT, STAGE_DRAW };
enum { USUAL_M = 1000, MOST_SHOWN = 12 };

static const struct option_spec cover_option_m = CURATOR_OPTION_M("all for trees, else up to 1000");

/* The learner's record. */
struct cover_learner {
    struct curator base;
    double rate; /* one more error divides a hypothesis's chance by e^rate */
    struct cover cover;
    size_t size;    /* of the cover, once it is built */
    double *errors; /* of each hypothesis, on the private rows */
    double uniform; /* the random number, between 0 and 1, that made the draw */
    size_t drawn;   /* the result's place in the cover */

    /* Copies of a few hypotheses, for a picture, since the cover itself is not kept. */
    struct model shown[MOST_SHOWN];
    char shown_text[64];
};

static void list(struct listing *out)
{
    if (class_asks_for_trees(out->settings)) {
        cover_tree_list(out);
        return;
    }
    list_heading(out, "The exponential mechanism over a public cover");
    list_line(out, "1", "keep one h for each way to label the m public rows", "vc m size shown");
    list_when(out, STAGE_COUNT, EVERY_STEP);
    list_line(out, "2", "count each one's errors on the private rows", "errors");
    list_when(out, STAGE_DRAW, EVERY_STEP);
    list_line(out, "3", "give each a chance ∝ exp(-rate·errors), at rate = ε/2", "rate chance");
    list_line(out, "4", "return the first h at which they add up to a uniform u", "u drawn h");
}

static bool build(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    struct cover_learner *self = (struct cover_learner *)learner;
    if (!cover_build(&self->cover, &curator->class, &curator->public, err)) {
        return false;
    }
    self->size = self->cover.size;
    const size_t count = size_min(self->size, MOST_SHOWN);
    for (size_t i = 0; i < count; i++) {
        const size_t place = (2 * i + 1) * self->size / (2 * count);
        if (!model_copy(&self->shown[i], &self->cover.hypotheses[place], err)) {
            cover_free(&self->cover);
            return false;
        }
    }
    snprintf(self->shown_text, sizeof self->shown_text, "%zu of %s candidates", count,
             format_count(self->size).text);
    return true;
}

static bool count_errors(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    struct cover_learner *self = (struct cover_learner *)learner;
    const struct oracle_rows rows = {.sample = curator->private};
    memory_free(self->errors);
    self->errors = memory_alloc(self->cover.size, sizeof(double), "the cover's errors", err);
    if (!self->errors) {
        return false;
    }
    return cover_losses(&self->cover, &rows, &(struct oracle_query){0}, self->errors, err);
}

static void free_cover(struct learner *learner)
{
    struct cover_learner *self = (struct cover_learner *)learner;
    cover_free(&self->cover);
    memory_free(self->errors);
    self->errors = NULL;
}

static bool draw(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    struct cover_learner *self = (struct cover_learner *)learner;
    struct stream stream;
    stream_open(&stream, &curator->key, 0);
    self->uniform = stream_uniform(&stream);
    self->drawn = noise_choose(self->errors, self->cover.size, self->rate, self->uniform, &stream);
    if (!model_copy(&curator->result.model, &self->cover.hypotheses[self->drawn], err)) {
        return false;
    }
    learner->model = &curator->result.model;
    if (!learner->reveal) {
        free_cover(learner); /* a finished run may be kept for long, and a cover is large */
    }
    return true;
}

static void describe_cover(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    const size_t size = ((const struct cover_learner *)learner)->size;
    text_add(out, "the ");
    class_describe(&curator->class, out);
    text_printf(out, " label %s public row%s in %s way%s. Kept one hypothesis for each.",
                format_count(curator->public.count).text, plural(curator->public.count),
                format_count(size).text, plural(size));
}

static void describe_errors(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    text_printf(out,
                "counted the errors of each hypothesis in the cover of %s on %s private row%s.%s",
                format_count(((const struct cover_learner *)learner)->size).text,
                format_count(curator->private.count).text, plural(curator->private.count),
                learner->reveal ? "" : " The counts stay secret.");
}

static void describe_draw(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    text_printf(out, "drew one hypothesis, with probability proportional to exp(-%s·errors).",
                format_number(((const struct cover_learner *)learner)->rate, 4).text);
    curator_describe_result(curator, out);
}

/* Returns each hypothesis's chance of being drawn, in memory that is `out`'s, or NULL if secrets
 * are not being shown. */
static const double *chances(const struct cover_learner *self, struct named_values *out)
{
    double *chance = publish_secret_room(out, self->size), total = 0;
    if (chance) {
        for (size_t i = 0; i < self->size; i++) {
            chance[i] = exp(-self->rate * (self->errors[i] - self->errors[self->drawn]));
            total += chance[i];
        }
        vector_scale(chance, 1 / total, chance, self->size);
    }
    return chance;
}

/* This does not call curator_publish, since cover makes no oracle calls and has no first answer. */
static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct cover_learner *self = (const struct cover_learner *)learner;
    publish_number(out, BY_ALL, "vc", (double)class_vc(&self->base.class),
                   "the VC dimension of the class");
    publish_number(out, BY_ALL, "m", (double)self->base.public.count, "public rows in use");
    publish_uses(out, "m", USE_ROW_COUNT);
    publish_number(out, BY_ALL, "rate", self->rate, "of the exponential mechanism");
    if (learner_began(learner, STAGE_BUILD)) {
        publish_number(out, BY_ALL, "size", (double)self->size, "cover size");
        publish_uses(out, "size", USE_TALLY);
        publish(out, (struct named_value){"shown", "evenly spaced in the cover, for its picture",
                                          BY_ALL, .text = self->shown_text, .models = self->shown,
                                          .model_count = size_min(self->size, MOST_SHOWN),
                                          .uses = USE_CANDIDATES});
    }
    if (learner_began(learner, STAGE_COUNT)) {
        publish_vector(out, ONLY_CURATOR, "errors", self->errors, self->size, "of each hypothesis");
        publish_uses(out, "errors", USE_LOSSES);
    }
    if (learner_began(learner, STAGE_DRAW)) {
        publish_vector(out, ONLY_CURATOR, "chance", chances(self, out), self->size, "of each");
        publish_number(out, ONLY_CURATOR, "u", self->uniform, "the curator's coin");
        publish_number(out, BY_ALL, "drawn", (double)self->drawn + 1, "the result's place");
        publish_uses(out, "drawn", USE_CHOSEN);
        publish_model(out, BY_ALL, "h", learner->model, "the result");
    }
}

static void release(struct learner *learner)
{
    for (size_t i = 0; i < MOST_SHOWN; i++) {
        model_free(&((struct cover_learner *)learner)->shown[i]);
    }
    free_cover(learner);
    curator_release(learner);
}

static const struct learner_plan plan = {
    .size = sizeof(struct cover_learner),
    .stages =
        {
            {"build the cover", build, describe_cover, 1},
            {"count errors", count_errors, describe_errors, 1},
            {"draw", draw, describe_draw, 1},
        },
    .publish = publish_values,
    .release = release,
};

static bool set_up(struct cover_learner *self, const struct learner_setup *setup, struct error *err)
{
    struct curator *curator = &self->base;
    if (!oracle_admits(&curator->class, curator->private.count + curator->public.count, err) ||
        !cover_admits(&curator->class, curator->public.count, err)) {
        return false;
    }
    self->rate = settings_number(setup->settings, &option_eps) / 2;
    curator_charge(curator, "cover: the exponential mechanism",
                   (struct guarantee){.trust = TRUST_CENTRAL, .eps = 2 * self->rate});
    return true;
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    const struct class_type *type = class_type_asked(setup);
    if (type->real_valued) {
        error_blame(err, "class",
                    "linear functions have no finite cover; use class=halfspace, or the learner "
                    "ftrl");
        return NULL;
    }
    if (!learner_need_public(setup, "cover", 1, err)) {
        return NULL;
    }
    if (type == &class_tree) {
        return cover_tree_create(setup, err);
    }
    struct curator *curator = curator_new("cover", &plan, setup, type, USUAL_M, err);
    if (!curator) {
        return NULL;
    }
    return learner_finish(&curator->base, set_up((struct cover_learner *)curator, setup, err));
}

/* The exponential mechanism spends all its ε only on an answer that is unlikely, so the audit needs
 * about 4/ε private rows that speak against that answer. */
static struct audit_plan audit_plan(const struct settings *settings)
{
    return (struct audit_plan){2 + (size_t)(4 / settings_number(settings, &option_eps)), 1, true};
}

static const struct option_spec *const options[] = {
    &option_eps,    &option_n, &cover_option_m, &class_option_class,
#include "optim/oracles/class_options.def"
    &option_reveal, NULL,
};

const struct learner_type learner_cover = {
    .name = "cover",
    .summary = "a private choice from a list that public rows make: accurate, but slow",
    .manual =
        "cover uses the public rows to make a finite list of models, and then picks one of them "
        "privately. A curator sees the private rows, and the guarantee is ε with no δ. This is "
        "the earlier way to use public rows (Beimel, Nissim and Stemmer 2014; Alon, Bassily and "
        "Moran 2019), which ftpl sets out to make efficient.\n\n"
        "The list is called a cover. It has one model for each way in which the class can label m "
        "public rows, where m is at most 1000 by default. The curator counts each model's errors "
        "on the private rows, and draws a model with probability proportional to "
        "exp(-ε·errors/2). That draw is the exponential mechanism. Only the chosen model is "
        "released, and the counts are never shown.\n\n"
        "cover usually beats ftpl, but it must list every model, and an oracle cannot help with "
        "that. The list's size, run.size, grows like m to the power of the VC dimension. A cover "
        "that could pass 4,000,000 models is refused. 'help ftpl' shows how to write a class of "
        "your own.\n\n"
        "class=tree needs no list. Its tests come from all the public rows, and cover draws among "
        "all the trees that they make by adding up the weights branch by branch. That shortcut "
        "uses the shape of a tree, and not an oracle.",
    .example = "generate interval n=10k\n"
               "learn cover class=interval m=200\n"
               "print run.model, run.size",
    .options = options,
    .rules = OPTION_RULES(CLASS_RULES),
    .tasks = TAKES_CLASSES,
    .access = learner_access_curator,
    .list = list,
    .create = create,
    .audit_plan = audit_plan,
};
