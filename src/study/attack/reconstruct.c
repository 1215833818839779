/* The reconstruction attack of an informed adversary (after Balle, Cherubin and Hayes 2022).
 *
 * A model often gives away a sum Σᵢ cᵢ·xᵢ over the private rows: see struct row_sum. Whoever knows
 * every row but one takes their terms off, and is left with r = c·x for the last, plus any noise. A
 * loaded row's last feature is 1, so c is r's last coordinate, x = r/c, and c tells the label. */
#include "study/attack/attack.h"

#include "base/memory.h"
#include "data/recipe.h"
#include "numeric/stream.h"
#include "numeric/vector.h"
#include "results/results.h"
#include "study/attack/person.h"

#include <stdio.h>

static const double NEAR_ENOUGH = 0.01;
enum { FEATURES_SHOWN = 10 };

/* What the attacker knows, and the present guess. */
struct attacker {
    const struct run *run;
    struct rows rows;
    struct row_sum sum;
    bool has_constant; /* every row's last feature is 1 */
    double *rest;      /* the sum less every row's term: noise and rounding */
    double *r, *x, y;  /* what is left for the present target, and the guess at its row */
};

/* Sums over the targets: of the cosine between guess and truth, of right labels, and of rows that
 * are wholly right. */
struct marks {
    double cosine, label, exact;
};

/* Returns cᵢ, the factor of row `i` in the sum. */
static double coefficient(const struct attacker *self, size_t i)
{
    const double *x = rows_at(&self->rows, i), y = self->rows.y[i];
    if (self->sum.terms == TERMS_YX) {
        return y * vector_clip_factor(x, self->rows.d, self->sum.radius);
    }
    const double f = model_score(run_model(self->run), x);
    return self->run->task == TASK_REGRESS ? y - f : y * sigmoid(-y * f);
}

static bool take_off_all_rows(struct attacker *self, struct error *err)
{
    vector_scale(self->rest, self->sum.factor, self->sum.total, self->rows.d);
    for (size_t i = 0; i < self->rows.count; i++) {
        vector_add(self->rest, -coefficient(self, i), rows_at(&self->rows, i), self->rows.d);
        if (!cancel_poll(err)) {
            return false;
        }
    }
    return true;
}

/* Guesses row `target`, into self->x and self->y. Adding the target's own term back to `rest` gives
 * the same r as taking all the other terms off the sum, and is much quicker. */
static void guess(struct attacker *self, size_t target)
{
    const size_t d = self->rows.d;
    vector_mix(self->r, 1, self->rest, coefficient(self, target), rows_at(&self->rows, target), d);
    if (!self->has_constant) {
        vector_clip(self->x, self->r, d, 0);
        return;
    }
    const double c = self->r[d - 1];
    vector_scale(self->x, c != 0 ? 1 / c : 0, self->r, d);
    if (self->run->task == TASK_REGRESS) {
        self->y = c + model_score(run_model(self->run), self->x);
    } else {
        self->y = copysign(1, c);
    }
}

/* Returns the factor that turns the target's true x into what the attack tries to find. Without a
 * constant feature, (x, y) and (-x, -y) give the same term, so only ±x/‖x‖ is sought. */
static double sought_factor(const struct attacker *self, size_t target)
{
    if (self->has_constant) {
        return 1;
    }
    const double to_unit = vector_clip_factor(rows_at(&self->rows, target), self->rows.d, 0);
    return copysign(to_unit, coefficient(self, target));
}

static void mark_guess(const struct attacker *self, size_t target, struct marks *marks)
{
    const double *x = rows_at(&self->rows, target), factor = sought_factor(self, target);
    const bool label_right = fabs(self->y - self->rows.y[target]) <= NEAR_ENOUGH;
    bool exact = label_right || !self->has_constant;
    for (size_t j = 0; j < self->rows.d; j++) {
        exact = exact && fabs(self->x[j] - factor * x[j]) <= NEAR_ENOUGH;
    }
    marks->cosine +=
        copysign(1, coefficient(self, target)) * cos(vector_angle(self->r, x, self->rows.d));
    marks->label += label_right;
    marks->exact += exact;
}

static struct table *direction_table(const struct attacker *self, size_t target, struct error *err)
{
    const double *x = rows_at(&self->rows, target), factor = sought_factor(self, target);
    struct table *table = table_new();
    bool ok = true;
    for (size_t j = 0; ok && j < size_min(self->rows.d, FEATURES_SHOWN); j++) {
        char name[32];
        snprintf(name, sizeof name, "x%zu", j + 1);
        const struct cell cells[] = {
            {"column", .text = name},
            {"recovered", .number = self->x[j]},
            {"truth", .number = factor * x[j]},
        };
        ok = table_append(table, cells, COUNT_OF(cells), err);
    }
    return table_or_null(table, ok);
}

static struct table *example_table(struct attacker *self, size_t target, struct error *err)
{
    guess(self, target);
    struct table *table;
    if (self->has_constant) {
        table = person_table(self->run->data, target, self->x, self->y, err);
    } else {
        table = direction_table(self, target, err);
    }
    if (table) {
        char title[160];
        snprintf(title, sizeof title, "%sprivate row %s, from the model and the other %s",
                 self->has_constant ? "" : "the direction of ",
                 format_count(dataset_row_of_user(self->run->data, target) + 1).text,
                 format_count(self->rows.count - 1).text);
        table_hint(&table->hints.title, title);
        const bool cut =
            self->has_constant ? table->rows > PERSON_MOST_COLUMNS : self->rows.d > FEATURES_SHOWN;
        table_hint(&table->hints.note, cut ? "Any later features are left out here." : NULL);
    }
    return table;
}

/* Writes up to `trials` different random rows to `targets`, which has room for all the rows, and
 * returns their number. In classification, half are taken from each class. The reason is that a
 * model has only one draw of noise, which may give every target the same label. With equal classes
 * that scores a half, as any blind guess does. */
static size_t choose_targets(const struct attacker *self, size_t trials,
                             const struct random_key *key, size_t *targets)
{
    const size_t n = self->rows.count;
    struct stream stream;
    stream_open(&stream, key, 0);
    size_t positives = 0;
    for (size_t i = 0; i < n; i++) {
        targets[i] = i;
        positives += self->rows.y[i] > 0;
    }
    stream_shuffle(&stream, targets, n);
    if (self->run->task == TASK_REGRESS || positives == 0 || positives == n) {
        return size_min(trials, n);
    }
    const size_t count = size_min(trials, 2 * size_min(positives, n - positives));
    size_t wanted[2] = {count / 2, count / 2};
    wanted[self->rows.y[targets[0]] > 0] += count % 2;
    for (size_t i = 0, chosen = 0; chosen < count; i++) {
        size_t *left = &wanted[self->rows.y[targets[i]] > 0];
        if (*left > 0) {
            --*left;
            targets[chosen++] = targets[i];
        }
    }
    return count;
}

static void explain(struct table *table, const struct attacker *self)
{
    struct text note = {0};
    text_add(&note, "In an exact row every feature is right to 0.01. ");
    if (!self->has_constant) {
        text_add(&note, "These rows have no constant feature, so (x, y) and (-x, -y) look alike: "
                        "no label is sought, but only a direction.");
    } else if (self->run->task == TASK_CLASSIFY) {
        /* Both classes are targeted equally. */
        text_add(&note, "Guessing gets 0.5 of labels.");
    }
    if (!self->run->learner->sum.total) {
        text_printf(&note,
                    " nldp knows no way to invert %s, and attacked it as if it were baseline. A "
                    "failure therefore says little.",
                    self->run->name);
    }
    attack_title(table, "reconstruction from", self->run);
    table_hint(&table->hints.note, text_string(&note));
    table_hint(&table->hints.x, "targets");
    table_hint(&table->hints.y, "cosine,label,exact");
    table_hint(&table->hints.style, "points");
    text_free(&note);
}

static struct table *marks_table(struct attacker *self, const size_t *targets, size_t count,
                                 struct error *err)
{
    struct marks marks = {0};
    for (size_t i = 0; i < count; i++) {
        guess(self, targets[i]);
        mark_guess(self, targets[i], &marks);
        if (!cancel_poll(err)) {
            return NULL;
        }
    }
    const struct cell cells[] = {
        {"targets", .number = (double)count},
        {"cosine", .number = marks.cosine / (double)count},
        {"label", .number = self->has_constant ? marks.label / (double)count : NAN},
        {"exact", .number = marks.exact / (double)count},
    };
    struct table *table = table_new();
    explain(table, self);
    return table_or_null(table, table_append(table, cells, COUNT_OF(cells), err));
}

/* Sets `sum` to the sum that the run's learner gives away. If the learner names none, its weights
 * are attacked as if they were baseline's. */
static bool find_sum(const struct run *run, struct row_sum *sum, struct error *err)
{
    if (run->learner->sum.total) {
        *sum = run->learner->sum;
        return true;
    }
    const struct model *model = run_model(run);
    *sum = (struct row_sum){TERMS_SLOPES, model->w, .factor = 1};
    if (!model_is_one_vector(model)) {
        return error_set(err,
                         "reconstruction needs a model with one weight for each feature, and this "
                         "%s run's is of another kind; try 'attack member'",
                         run->name);
    }
    return true;
}

struct table *attack_reconstruct(const struct run *run, size_t trials, const struct random_key *key,
                                 struct table **example, struct error *err)
{
    struct attacker self = {.run = run};
    *example = NULL;
    if (!attack_check(run, err) || !find_sum(run, &self.sum, err)) {
        return NULL;
    }
    const struct rows all = dataset_private(run->data);
    self.rows = rows_slice(&all, 0, run->users.count);
    self.has_constant = run->data->recipe && run->data->recipe->constant;
    self.rest = memory_alloc(3 * all.d, sizeof *self.rest, "the attack", err);
    if (!self.rest) {
        return NULL;
    }
    size_t *targets = memory_alloc(self.rows.count, sizeof *targets, "the targets", err);
    struct table *table = NULL;
    if (targets && take_off_all_rows(&self, err)) {
        self.r = self.rest + all.d;
        self.x = self.r + all.d;
        const size_t count = choose_targets(&self, trials, key, targets);
        table = marks_table(&self, targets, count, err);
        if (table) {
            *example = example_table(&self, targets[0], err);
        }
    }
    memory_free(targets);
    memory_free(self.rest);
    return table_or_null(table, *example != NULL);
}
