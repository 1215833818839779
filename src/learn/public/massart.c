/* Algorithm 1 of Su, Xu and Wang: a committee of weak private learners labels the public rows, and
 * a learner that withstands Massart noise fits those labels. */
#include "base/chunks.h"
#include "base/memory.h"
#include "data/models/vote.h"
#include "learn/public/inner.h"
#include "learn/public/lhmn.h"
#include "learn/public/sphere_step.h"
#include "learn/registry.h"

#include <stdlib.h>

enum massart_stage { STAGE_MEMBERS, STAGE_VOTE, STAGE_LHMN };

static const struct option_spec option_base = {
    "base",
    .type = OPTION_CHOICE,
    .choices = base_names,
    .look_up = base_look_up,
    .number = BASE_HINGE,
    .help = "the private learner of each member, which may be your own",
};
static const struct option_spec option_k = {
    "k",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 999,
    .number = 5,
    .help = "the number of members of the committee, which must "
            "be odd",
};

/* The learner's record. */
struct massart {
    struct learner base;
    size_t k;
    struct learner **members;
    size_t speaking;        /* the member that took the last step */
    struct model committee; /* the halfspaces of the members that have finished */
    struct points public;
    double *labels, *votes; /* for each public row: the majority's label, and the votes for +1 */
    size_t unanimous;       /* how many public rows every member gave the same label */
    struct learner *lhmn;
};

static void list(struct listing *out)
{
    const struct massart *last = (const struct massart *)out->last;
    const struct massart *next = (const struct massart *)out->next;
    const bool was_member = last && last->base.last_stage == STAGE_MEMBERS;
    const bool is_member = next && next->base.stage == STAGE_MEMBERS;
    const bool was_lhmn = last && last->base.last_stage >= STAGE_LHMN;
    const bool is_lhmn = next && next->base.stage >= STAGE_LHMN;
    const struct learner_type *base = base_type(out->settings, &option_base);

    list_heading(out, "Algorithm 1: a private committee labels the public rows");
    list_line(out, "1", "for each of k disjoint groups of users:", "k member");
    list_line(out, "2", "  the private learner adds a halfspace to the committee", "members");
    if (base != &learner_hinge) {
        list_note(out, "the paper's is Algorithm 5: see base=hinge");
    }
    list_when(out, STAGE_VOTE, EVERY_STEP);
    list_line(out, "3", "label each public row by the majority", "votes label unanimous");
    list_marks(out, was_lhmn, is_lhmn);
    list_line(out, "4", "return Algorithm 2's halfspace for those labels", "");
    base_list(out, base, was_member ? last->members[last->speaking] : NULL,
              is_member ? next->members[next->committee.members] : NULL);
    list_part(out, learner_lhmn.list, was_lhmn ? last->lhmn : NULL, is_lhmn ? next->lhmn : NULL);
}

/* Takes one step of the member that is in training. Each member learns a halfspace from its own
 * group of users. */
static bool train_member(struct learner *learner, struct error *err)
{
    struct massart *self = (struct massart *)learner;
    struct model *committee = &self->committee;
    struct learner *member = self->members[committee->members];
    if (!learner_step(member, err)) {
        return false;
    }
    self->speaking = committee->members;
    learner->model = member->model;
    if (learner_done(member)) {
        vector_copy(committee->w + committee->members * committee->d, member->model->w,
                    committee->d);
        committee->members++;
    }
    if (committee->members == self->k) {
        learner_end_stage(learner);
    } else {
        /* A scripted member may take more steps than it planned. */
        struct stage *stage = &learner->stages[STAGE_MEMBERS];
        stage->steps = size_max(stage->steps, learner->step + 2);
    }
    return true;
}

struct ballot {
    struct chunk_loop loop;
    const struct massart *massart;
};

static void vote_on_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct massart *self = ((const struct ballot *)loop)->massart;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const size_t votes = model_votes(&self->committee, points_at(&self->public, i));
        self->votes[i] = (double)votes;
        self->labels[i] = 2 * votes > self->k ? 1 : -1;
        chunk->sum[0] += votes == 0 || votes == self->k;
    }
}

/* The majority labels every public row. */
static bool vote(struct learner *learner, struct error *err)
{
    struct massart *self = (struct massart *)learner;
    const struct ballot ballot = {
        {vote_on_rows, self->public.count, chunk_size_for(self->k * self->public.d), 1, 0, NULL,
         NULL},
        self,
    };
    double unanimous = 0;
    if (!chunks_run(&ballot.loop, &unanimous, err)) {
        return false;
    }
    self->unanimous = (size_t)unanimous;
    learner->model = &self->committee;
    learner->public_used = self->public.count;
    return true;
}

/* Algorithm 2 fits a halfspace to those labels. */
static bool fit_votes(struct learner *learner, struct error *err)
{
    struct massart *self = (struct massart *)learner;
    if (!learner_step(self->lhmn, err)) {
        return false;
    }
    learner->model = self->lhmn->model;
    return true;
}

static void describe_member(const struct learner *learner, struct text *out)
{
    const struct massart *self = (const struct massart *)learner;
    text_printf(out, "for member %zu of %zu, ", self->speaking + 1, self->k);
    learner_describe(self->members[self->speaking], out);
}

static void describe_vote(const struct learner *learner, struct text *out)
{
    const struct massart *self = (const struct massart *)learner;
    text_printf(out,
                "the committee of %zu labelled %s public rows by majority, and all agreed on %s",
                self->k, format_count(self->public.count).text, format_count(self->unanimous).text);
}

static void describe_fit(const struct learner *learner, struct text *out)
{
    learner_describe(((const struct massart *)learner)->lhmn, out);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct massart *self = (const struct massart *)learner;
    const size_t m = self->public.count;
    publish_number(out, BY_ALL, "k", (double)self->k, "members of the committee");
    if (self->committee.members > 0) {
        publish_model(out, BY_SERVER, "members", &self->committee, "members");
        publish_uses(out, "members", USE_BOUNDARY | USE_TRAINED);
    }
    if (learner->last_stage == STAGE_MEMBERS) {
        publish_number(out, BY_ALL, "member", (double)self->speaking + 1, "the member in training");
        publish_uses(out, "member", USE_CURVE_OF);
        learner_publish(self->members[self->speaking], out);
        return;
    }
    publish_vector(out, BY_SERVER, "label", self->labels, m, "the majority's, for each public row");
    publish_vector(out, BY_SERVER, "votes", self->votes, m, "how many members said +1");
    publish_number(out, BY_SERVER, "unanimous", (double)self->unanimous, "rows on which all agree");
    publish_uses(out, "label", USE_COLUMN | USE_LABELS);
    publish_uses(out, "votes", USE_COLUMN);
    if (learner->last_stage >= STAGE_LHMN) {
        learner_publish(self->lhmn, out);
    }
}

/* Keeps the state only until the vote. The members that have finished need only their weights
 * kept. */
static bool keep(struct learner *learner, struct kept_state *state)
{
    struct massart *self = (struct massart *)learner;
    if (learner_began(learner, STAGE_VOTE)) {
        return false;
    }
    keep_count(state, &self->speaking);
    keep_count(state, &self->committee.members);
    keep_numbers(state, self->committee.w, self->committee.members * self->committee.d);
    const bool kept = learner_keep(self->members[self->speaking], state);
    learner->model = self->members[self->speaking]->model;
    return kept;
}

static bool foresee_crowd(const struct learner *learner, size_t *crowd, struct error *err)
{
    const struct massart *self = (const struct massart *)learner;
    for (size_t i = 0; i < self->k; i++) {
        if (!learner_foresee_crowd(self->members[i], crowd, err)) {
            return false;
        }
    }
    return true;
}

static void release(struct learner *learner)
{
    struct massart *self = (struct massart *)learner;
    for (size_t i = 0; i < self->k; i++) {
        learner_destroy(self->members[i]);
    }
    free(self->members);
    learner_destroy(self->lhmn);
    model_free(&self->committee);
}

/* `create` adds the stages of lhmn after these two. */
static const struct learner_plan plan = {
    .size = sizeof(struct massart),
    .stages = {{"members", train_member, .describe = describe_member},
               {"vote", vote, describe_vote, 1}},
    .publish = publish_values,
    .keep = keep,
    .release = release,
    .foresee_crowd = foresee_crowd,
};

/* Creates the k members, each on its own group of users. No user is in two groups, so each user
 * spends ε once. The users of a data set stand in a random order (see dataset_private), so blocks
 * of them are the random groups of line 2. */
static bool create_members(struct massart *self, const struct learner_setup *setup,
                           const struct learner_type *base, struct error *err)
{
    struct settings settings = {0};
    settings_merge(&settings, setup->settings);
    bool created = true;
    if (!base->script && option_find(base->options, option_radius.name)) {
        /* The radius is found once here, so that each member need not find it again. */
        double radius = 0;
        created = learner_radius(setup, &radius, err) &&
                  settings_put_number(&settings, &option_radius, radius, err);
    }

    size_t asked = setup->users.count;
    if (settings_yes(setup->settings, &sphere_option_printed)) {
        asked -= asked % self->k; /* the printed groups have ⌊n/k⌋ users each */
    }
    for (size_t i = 0; created && i < self->k; i++) {
        const struct users share = users_share(asked, self->k, i);
        struct learner_setup group = *setup;
        group.settings = &settings;
        group.key = random_key_derive(&setup->key, "member", i);
        group.users = (struct users){setup->users.first + share.first, share.count};
        if (setup->private.count > 0) {
            group.private = rows_slice(&setup->private, share.first, share.count);
        }
        self->members[i] = base_create(base, &group, err);
        created = self->members[i] != NULL;
    }
    settings_free(&settings);
    return created;
}

/* lhmn is handed the public rows and the vote's labels, and nothing private. */
static bool create_lhmn(struct massart *self, const struct learner_setup *setup, struct error *err)
{
    const size_t m = self->public.count;
    if (!learner_numbers(&self->base, &self->labels, 2 * m, "public labels", err)) {
        return false;
    }
    self->votes = self->labels + m;
    const struct learner_setup voted = {
        .settings = setup->settings,
        .key = random_key_derive(&setup->key, "lhmn", 0),
        .d = setup->d,
        .private = {self->public.x, self->labels, m, setup->d},
    };
    self->lhmn = learner_create(&learner_lhmn, &voted, err);
    return self->lhmn != NULL;
}

static bool check_committee(const struct learner_setup *setup, size_t k, struct error *err)
{
    if (k % 2 == 0) {
        return error_blame(err, "k", "k must be odd, so that no vote is tied; try k=%zu", k + 1);
    }
    if (setup->users.count < k) {
        return error_blame(err, "k", "k=%zu members need a private row each, and there %s only %zu",
                           k, setup->users.count == 1 ? "is" : "are", setup->users.count);
    }
    return learner_need_public(setup, "massart", LHMN_LEAST_ROWS, err);
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    const struct learner_type *base = base_type(setup->settings, &option_base);
    const size_t k = settings_count(setup->settings, &option_k);
    if (!check_committee(setup, k, err)) {
        return NULL;
    }
    struct learner *learner = learner_new(&plan);
    struct massart *self = (struct massart *)learner;
    self->k = k;
    self->members = xcalloc(k, sizeof *self->members);
    self->public = setup->public;
    if (!model_init(&self->committee, &model_vote, setup->d, k, err) ||
        !create_members(self, setup, base, err) || !create_lhmn(self, setup, err)) {
        return learner_finish(learner, false);
    }
    self->committee.members = 0;
    learner->stages[STAGE_MEMBERS].steps = 0;
    for (size_t i = 0; i < k; i++) {
        learner->stages[STAGE_MEMBERS].steps += learner_planned_steps(self->members[i]);
    }
    learner_add_stages_of(learner, self->lhmn, (struct stage){.step = fit_votes, describe_fit});
    learner->public_stage = STAGE_LHMN;
    learner->public_risk = "The public stage hurt: it only imitates the vote, on a sample of rows.";
    learner->model = self->members[0]->model;
    learner->loss = self->members[0]->loss;
    return learner;
}

static enum access massart_access(const struct settings *settings)
{
    return base_access(settings, &option_base);
}

static struct audit_plan audit_plan(const struct settings *settings)
{
    return (struct audit_plan){.n = 2 * settings_count(settings, &option_k), .m = LHMN_LEAST_ROWS};
}

const struct learner_type learner_massart = {
    .name = "massart",
    .summary = "a private committee labels the public rows (Theorem 11)",
    .manual =
        "massart is Algorithm 1 of Su, Xu and Wang. It splits the users at random into k groups, "
        "and the private learner base= learns one rough halfspace from each group. These "
        "halfspaces are the members of a committee. No user is in two groups, so eps is spent "
        "only once.\n\n"
        "The committee labels the public rows by majority vote, and 'lhmn' fits one halfspace to "
        "those labels. run.members has each member's error, run.weak has the vote's error, and "
        "run.public has the votes.\n\n"
        "On clustered data the public rows help. On 'generate sphere', no number of them takes "
        "the error to 0. 'help theorem11' says why, and 'help lemma13' says what the vote "
        "achieves.\n\n"
        "To follow the paper more closely, printed=yes makes the groups equal and takes the "
        "paper's steps for Algorithm 2. alpha= also takes its sizes, and protocol=paper runs "
        "Algorithm 5 as printed.",
    .example = "generate mixture d=20 n=10k public=5k\nlearn massart k=5\n"
               "print run.members\nprint run.weak, run.error",
    .options =
        OPTION_TABLE(&option_eps, &option_k, &option_base, &lhmn_option_sigma, &lhmn_option_anneal,
                     &lhmn_option_steps, PRINTED_OPTIONS, &lhmn_option_stepsize, BASE_OPTIONS,
                     &option_n, &option_m, &option_reveal),
    .rules = OPTION_RULES(&lhmn_rule_anneal, &lhmn_rule_stepsize, PRINTED_RULES, BASE_RULES),
    .access = massart_access,
    .list = list,
    .create = create,
    .audit_plan = audit_plan,
};
