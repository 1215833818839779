/* PATE: teachers' noisy votes label public rows, and a student learns from those (Papernot and
 * others 2017, 2018).
 *
 * The private rows are cut into K "shards", one for each teacher, and the teachers vote on Q public
 * rows. A private row is in one teacher's shard, and so moves each of the Q counts by 1 at most,
 * whatever the teachers do. The counts have sensitivity √Q, and noise of σ = √Q/μ makes them one
 * Gaussian release of size μ. The labels and the student are computed from that release alone. The
 * teachers, and the counts before their noise, are secret. */
#include "base/chunks.h"
#include "base/memory.h"
#include "learn/registry.h"
#include "learn/shown_newton.h"
#include "numeric/noise.h"
#include "numeric/sides.h"
#include "optim/newton.h"
#include "privacy/accounting/gaussian.h"

enum pate_stage { STAGE_TEACH, STAGE_VOTE, STAGE_STUDENT };
enum {
    USUAL_SHARD = 10, /* rows for each teacher */
    TEACHING_STEPS = 50,
};

/* The usual Q keeps a unanimous vote this many standard deviations from a tie. */
static const double SAFE_MARGIN = 3;

static const struct option_spec option_k = {
    "k",
    .type = OPTION_COUNT,
    .min = 1,
    .max = INFINITY,
    .computed = "one for every 10 private rows",
    .help = "K: the number of teachers",
};
static const struct option_spec option_queries = {
    "queries",
    .type = OPTION_COUNT,
    .min = 1,
    .max = INFINITY,
    .computed = "(Kμ/6)², or all the public rows if that is fewer",
    .help = "Q: how many public rows the teachers label",
};

/* The learner's record. */
struct pate {
    struct learner base;
    struct rows rows;
    struct points asked; /* the first Q public rows */
    size_t K;
    double sigma;
    struct random_key key;
    double *counts;         /* for each of the Q rows, how many teachers have said +1 */
    double *incoming;       /* the counts of the step under way, which a cancel throws away */
    double *votes, *labels; /* the noisy counts, and the labels that they give */
    double *panel;          /* the teachers of the step under way */
    float *packed;          /* the Q rows, as numeric/sides.h keeps them */

    struct newton_problem problem;
    struct newton_outcome outcome;
    struct model student;
};

/* Returns the logistic regression on `rows` that the learner `baseline` would solve. */
static struct newton_problem logistic_on(struct rows rows)
{
    return (struct newton_problem){.loss = NEWTON_LOGISTIC, .rows = rows, .weight = 1, .ridge = 1};
}

/* Puts into `w` the logistic regression on `rows`. An error that some row caused, such as an
 * overflow, would reveal that row and break the guarantee. So after such an error the teacher
 * quietly keeps the weights that it has reached. Only a cancel or a lack of memory is a failure. */
static bool fit_logistic(struct rows rows, double *w, struct error *err)
{
    const struct newton_problem problem = logistic_on(rows);
    struct newton_outcome outcome = {0};
    vector_zero(w, rows.d);
    struct error failure = {0};
    bool going = true;
    for (size_t step = 0; going && step < NEWTON_MOST_STEPS && !outcome.converged; step++) {
        going = newton_step(&problem, w, &outcome, &failure);
    }
    newton_release(&outcome);
    if (going || failure.kind == ERROR_FAILED) {
        return true;
    }
    *err = failure;
    return false;
}

/* Puts into `basis` an orthonormal vector for each row, by Gram-Schmidt, or 0 for a row that lies
 * in the span of the earlier ones. `coordinates` gets each row's coordinates in that basis. */
static void find_span(const struct rows *rows, double *basis, double *coordinates)
{
    const size_t d = rows->d;
    for (size_t i = 0; i < rows->count; i++) {
        double *v = basis + i * d, *along = coordinates + i * rows->count;
        vector_copy(v, rows_at(rows, i), d);
        const double length = vector_norm(v, d);
        for (size_t j = 0; j < i; j++) {
            along[j] = vector_dot(v, basis + j * d, d);
            vector_add(v, -along[j], basis + j * d, d);
        }
        const double left = vector_norm(v, d);
        along[i] = left > 1e-8 * length ? left : 0;
        vector_scale(v, along[i] > 1e-300 ? 1 / left : 0, v, d);
    }
}

/* Puts into `w` the teacher of `shard`. The best weights lie in the span of the rows, so a shard
 * with fewer rows than features is fitted within that span, which is much quicker. */
static bool fit_teacher(struct rows shard, double *w, struct error *err)
{
    const size_t count = shard.count, d = shard.d;
    if (count >= d) {
        return fit_logistic(shard, w, err);
    }
    double *basis = memory_alloc(count * (d + count + 1), sizeof *basis, "a teacher", err);
    if (!basis) {
        return false;
    }
    double *coordinates = basis + count * d, *weights = coordinates + count * count;
    find_span(&shard, basis, coordinates);
    const bool fitted =
        fit_logistic((struct rows){coordinates, shard.y, count, count}, weights, err);
    vector_zero(w, d);
    for (size_t j = 0; j < count; j++) {
        vector_add(w, weights[j], basis + j * d, d);
    }
    memory_free(basis);
    return fitted;
}

/* The training of one step's teachers, shared among threads. */
struct training {
    struct chunk_loop loop;
    const struct pate *self;
    size_t first; /* the number of the step's first teacher */
};

/* Trains a chunk of teachers, into their places in `panel`. */
static void train_teachers(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct training *training = (const struct training *)loop;
    const struct pate *self = training->self;
    for (size_t j = chunk->first; j < chunk->first + chunk->count; j++) {
        const struct users shard = users_share(self->rows.count, self->K, training->first + j);
        struct error err;
        if (!fit_teacher(rows_slice(&self->rows, shard.first, shard.count),
                         self->panel + j * self->rows.d, &err)) {
            chunk_fail(chunk, &err);
            return;
        }
    }
}

/* Puts the `teachers` into `panel`. A large shard's fit is shared among threads by itself, so such
 * teachers are trained one after another. */
static bool train_panel(const struct pate *self, struct users teachers, struct error *err)
{
    enum { CHUNK_ROWS = 100, LARGE_SHARD = 2000 };
    const size_t shard = self->rows.count / self->K;
    const size_t threads = shard >= LARGE_SHARD ? 1 : threads_available();
    const struct training training = {
        {train_teachers, teachers.count, size_groups(CHUNK_ROWS, shard), .threads = threads},
        self,
        teachers.first};
    return chunks_run(&training.loop, NULL, err);
}

/* Returns the range of the teachers who are trained in this `step` of the first stage. */
static struct users teachers_of_step(const struct pate *self, size_t step)
{
    return users_share(self->K, self->base.stages[STAGE_TEACH].steps, step);
}

static bool teach(struct learner *learner, struct error *err)
{
    struct pate *self = (struct pate *)learner;
    const struct users teachers = teachers_of_step(self, learner->step);
    const struct points panel = {self->panel, teachers.count, self->rows.d};
    if (!train_panel(self, teachers, err) ||
        !sides_count(self->packed, self->asked.count, &panel, self->incoming, err)) {
        return false;
    }
    vector_add(self->counts, 1, self->incoming, self->asked.count);
    return true;
}

static bool vote(struct learner *learner, struct error *err)
{
    (void)err;
    struct pate *self = (struct pate *)learner;
    const size_t Q = self->asked.count;
    vector_copy(self->votes, self->counts, Q);
    noise_add_normal(&self->key, 0, 0, self->sigma, self->votes, Q);
    for (size_t q = 0; q < Q; q++) {
        self->labels[q] = 2 * self->votes[q] >= (double)self->K ? 1 : -1;
    }
    learner->public_used = Q;
    return true;
}

static bool train_student(struct learner *learner, struct error *err)
{
    struct pate *self = (struct pate *)learner;
    if (!newton_step(&self->problem, self->student.w, &self->outcome, err)) {
        return false;
    }
    learner->model = &self->student;
    if (self->outcome.converged) {
        learner_end_stage(learner);
    }
    return true;
}

static size_t teachers_heard(const struct pate *self)
{
    const struct users last = teachers_of_step(self, self->base.last_step);
    return self->base.last_stage == STAGE_TEACH ? last.first + last.count : self->K;
}

static void describe_teaching(const struct learner *learner, struct text *out)
{
    const struct pate *self = (const struct pate *)learner;
    const size_t shard = self->rows.count / self->K;
    text_printf(out,
                "%s of %s teachers learned from a shard of about %s row%s, and voted on %s public "
                "row%s. The teachers and their counts are secret",
                format_count(teachers_heard(self)).text, format_count(self->K).text,
                format_count(shard).text, plural(shard), format_count(self->asked.count).text,
                plural(self->asked.count));
}

static void describe_vote(const struct learner *learner, struct text *out)
{
    const struct pate *self = (const struct pate *)learner;
    size_t positives = 0;
    for (size_t q = 0; q < self->asked.count; q++) {
        positives += self->labels[q] > 0;
    }
    text_printf(out,
                "the curator added noise of σ = %.3g to each count of %s vote%s, and the noisy "
                "majority labelled %s of the %s rows +1",
                self->sigma, format_count(self->K).text, plural(self->K),
                format_count(positives).text, format_count(self->asked.count).text);
}

static void describe_student(const struct learner *learner, struct text *out)
{
    text_add(out, "for the student, who sees only those labels, ");
    newton_describe(&((const struct pate *)learner)->outcome, out);
}

static void list(struct listing *out)
{
    list_heading(out, "PATE: a private vote of teachers labels the public rows");
    list_line(out, "1", "for each of K shards of the private rows:", "K teachers");
    list_line(out, "2", "  fit a teacher by logistic regression", "");
    list_line(out, "3", "  for each of Q public rows, count 1 if it says +1", "Q true_votes");
    list_when(out, STAGE_VOTE, EVERY_STEP);
    list_line(out, "4", "σ = √Q/μ, for the μ that is (ε, δ)-private", "sigma");
    list_line(out, "5", "votes = the counts + N(0, σ²I)", "votes");
    list_line(out, "6", "label a row +1 if its votes are K/2 or more, else -1", "label");
    list_when(out, STAGE_STUDENT, EVERY_STEP);
    list_line(out, "7", "the student minimises F = Σ log(1 + e^(-label·⟨w,x⟩)) + ‖w‖²/2", "");
    list_newton(out, (const char *const[]){"8", "9", "10"});
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct pate *self = (const struct pate *)learner;
    const size_t Q = self->asked.count;
    publish_number(out, BY_ALL, "K", (double)self->K, "the number of teachers");
    publish_number(out, BY_ALL, "Q", (double)Q, "the public rows that they label");
    publish_uses(out, "Q", USE_ROW_COUNT);
    publish_number(out, BY_ALL, "sigma", self->sigma, "the noise in each count");
    if (learner_began(learner, STAGE_TEACH)) {
        publish_number(out, BY_ALL, "teachers", (double)teachers_heard(self),
                       "how many have voted");
        publish_vector(out, ONLY_CURATOR, "true_votes", self->counts, Q, "how many said +1");
        publish_uses(out, "true_votes", USE_NOISELESS);
    }
    if (learner_began(learner, STAGE_VOTE)) {
        publish_vector(out, BY_ALL, "votes", self->votes, Q, "the votes for +1, with noise");
        publish_vector(out, BY_ALL, "label", self->labels, Q, "the noisy majority's labels");
        publish_uses(out, "votes", USE_COLUMN | USE_NOISY);
        publish_uses(out, "label", USE_COLUMN | USE_LABELS);
    }
    if (learner->model) {
        publish_newton(out, &self->outcome, self->student.w, self->student.d);
    }
}

static void release(struct learner *learner)
{
    newton_release(&((struct pate *)learner)->outcome);
    memory_free(((struct pate *)learner)->packed);
}

static const struct learner_plan plan = {
    .size = sizeof(struct pate),
    .stages =
        {
            {"teachers", teach, describe_teaching, 1},
            {"noisy vote", vote, describe_vote, 1},
            {"student", train_student, describe_student, NEWTON_MOST_STEPS},
        },
    .publish = publish_values,
    .release = release,
};

/* Sets K and Q from the options or their defaults. Fails if there are too few rows for them. */
static bool choose_sizes(struct pate *self, const struct learner_setup *setup, double mu,
                         struct error *err)
{
    const size_t n = setup->private.count, m = setup->public.count;
    self->K = settings_count_or(setup->settings, &option_k, size_max(1, n / USUAL_SHARD));
    if (self->K > n) {
        return error_blame(err, "k", "%s teachers need a private row each, and there %s only %s",
                           format_count(self->K).text, n == 1 ? "is" : "are", format_count(n).text);
    }
    const double root = (double)self->K * mu / (2 * SAFE_MARGIN);
    const size_t Q = settings_count_or(setup->settings, &option_queries,
                                       (size_t)fmin((double)m, ceil(root * root)));
    if (Q > m) {
        return error_blame(err, "queries", "queries=%zu is more than the %s public row%s", Q,
                           format_count(m).text, plural(m));
    }
    self->rows = setup->private;
    self->asked = (struct points){setup->public.x, Q, setup->d};
    self->base.stages[STAGE_TEACH].steps = size_min(TEACHING_STEPS, self->K);
    return true;
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    const double delta = settings_number(setup->settings, &option_delta);
    const double mu = gaussian_mu(settings_number(setup->settings, &option_eps), delta);
    struct learner *learner = learner_new(&plan);
    struct pate *self = (struct pate *)learner;
    if (!learner_need_public(setup, "pate", 1, err) || !choose_sizes(self, setup, mu, err)) {
        return learner_finish(learner, false);
    }
    const size_t Q = self->asked.count, d = setup->d;
    const size_t panel = size_groups(self->K, learner->stages[STAGE_TEACH].steps);
    self->packed = sides_pack(&self->asked, err);
    if (!self->packed || !learner_numbers(learner, &self->counts, 4 * Q, "the votes", err) ||
        !learner_numbers(learner, &self->panel, panel * d, "the teachers", err) ||
        !learner_halfspace(learner, &self->student, d, err)) {
        return learner_finish(learner, false);
    }
    self->incoming = self->counts + Q;
    self->votes = self->incoming + Q;
    self->labels = self->votes + Q;
    self->problem = logistic_on((struct rows){self->asked.x, self->labels, Q, d});
    self->key = random_key_derive(&setup->key, "votes", 0);

    const double sensitivity = sqrt((double)Q);
    self->sigma = sensitivity / mu;
    ledger_charge(
        setup->ledger, "pate: noisy votes", setup->users,
        (struct guarantee){TRUST_CENTRAL, .mu = sensitivity / self->sigma, .delta = delta});
    learner->loss = (struct loss){LOSS_LOGISTIC, .scale = 1};
    return learner;
}

static struct audit_plan audit_plan(const struct settings *settings)
{
    return (struct audit_plan){.n = 2 * settings_count_or(settings, &option_k, 1),
                               .m = settings_count_or(settings, &option_queries, 1)};
}

const struct learner_type learner_pate = {
    .name = "pate",
    .summary = "teachers' noisy votes label the public rows",
    .manual =
        "PATE (Papernot and others 2017, 2018) is the usual way for a curator to use public "
        "unlabeled rows. The curator cuts the private rows, in their order, into k groups, and "
        "trains a model on each with 'baseline'. These models are the teachers, and they vote on "
        "the labels of Q public rows. The curator adds Gaussian noise to each count of votes, and "
        "labels the row by the noisy majority. The result is the student, a model that baseline "
        "fits to those labels. run.public has the noisy votes.\n\n"
        "One private row can change only one teacher's votes. So the Q counts together have "
        "sensitivity √Q, and make one Gaussian release. A larger Q gives the student more rows, "
        "but makes each label noisier. The papers also give a smaller ε that depends on the data. "
        "nldp leaves it out, since that number is itself private.\n\n"
        "pate is like massart, but adds its noise to the vote and not to each member. It has the "
        "same limit: the student learns the teachers' bias, so the error stops falling as eps "
        "grows. Fewer teachers, with more rows each, then help.",
    .example = "generate mixture d=10 n=5k public=2k\nlearn pate eps=1\nlearn pate eps=4 k=100",
    .options = OPTION_TABLE(&option_eps, &option_delta, &option_k, &option_queries, &option_n,
                            &option_m, &option_reveal),
    .access = learner_access_curator,
    .list = list,
    .create = create,
    .audit_plan = audit_plan,
};
