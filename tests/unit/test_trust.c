/* sgd, pate and the shuffler, against their formulas and against brute force. */
#include "samples.h"

#include "base/memory.h"
#include "learn/registry.h"
#include "learn/trust.h"
#include "privacy/accounting/amplification.h"
#include "privacy/accounting/gaussian.h"
#include "privacy/population.h"
#include "privacy/shuffler.h"
#include "run/measure.h"

static struct run *start(const struct learner_type *type, struct dataset *data, const char *options)
{
    struct error err = {0};
    struct settings settings = settings_from(type->options, options);
    struct run *run = run_create(
        &(struct run_request){type, &settings, data, .key = random_key_from_seed(3)}, &err);
    settings_free(&settings);
    assert_ok(run, err);
    return run;
}

static void advance(struct run *run, struct run_stop stop)
{
    struct error err = {0};
    assert_ok(run_advance(run, stop, &err), err);
}

static void look(const struct run *run, struct named_values *values)
{
    named_values_free(values);
    *values = (struct named_values){.workings = true};
    learner_publish(run->learner, values);
}

static const double *shown(const struct named_values *values, const char *name)
{
    const struct named_value *value = named_values_find(values, name);
    require(value && !value->withheld, "%s is not shown", name);
    return named_value_rows(value).x;
}

enum { D = 4 };

static void add_pull(double *sum, double share, const double *w, const struct rows *rows, size_t i)
{
    double z[D];
    vector_scale(z, rows->y[i] / vector_norm(rows_at(rows, i), D), rows_at(rows, i), D);
    vector_add(sum, share * fmin(1, 2 / (1 + exp(vector_dot(w, z, D)))), z, D);
}

/* Lines 4 to 6. A round of one user has that user's report as its G. */
static void check_pull(const struct named_values *values, const struct rows *rows, const double *w,
                       bool *answered)
{
    double g[D] = {0};
    if (answered) {
        const size_t user = (size_t)*shown(values, "user") - 1;
        assert_false(answered[user]);
        answered[user] = true;
        add_pull(g, 1, w, rows, user);
        for (size_t j = 0; j < D; j++) {
            assert_near(shown(values, "report")[j], shown(values, "G")[j], 1e-12);
        }
    }
    for (size_t i = 0; !answered && i < rows->count; i++) {
        add_pull(g, 1 / (double)rows->count, w, rows, i);
    }
    for (size_t j = 0; j < D; j++) {
        assert_near(shown(values, "true_G")[j], g[j], 1e-12);
    }
}

TEST(sgd_follows_its_listing_and_each_user_answers_once)
{
    enum { N = 60 };
    struct dataset *data = sample_data("mixture", "d=4 n=60 public=0 test=1");
    const struct rows rows = dataset_private(data);
    for (int local = 0; local < 2; local++) {
        struct run *run = start(&learner_sgd, data,
                                local ? "rounds=60 eps=4 reveal=yes"
                                      : "rounds=60 eps=4 reveal=yes trust=central");
        struct named_values values = {0};
        double w[D] = {0}, u[D] = {0}, mean[D] = {0};
        bool answered[N] = {0};
        for (size_t t = 1; t <= N; t++) {
            advance(run, (struct run_stop){.steps = 1});
            look(run, &values);
            const double H = 1.5 / sqrt(*shown(&values, "e") + 1.0 / (N * D));
            check_pull(&values, &rows, w, local ? answered : NULL);
            vector_mix(u, 1 - 1 / sqrt(N), u, fmin(4, H / pow(N, 1.5)), shown(&values, "G"), D);
            vector_add(w, 1, u, D);
            vector_add(mean, t > N / 2 ? 2.0 / N : 0, w, D);
            for (size_t j = 0; j < D; j++) {
                assert_near(shown(&values, "w")[j], w[j], 1e-12);
            }
        }
        for (size_t j = 0; j < D; j++) {
            assert_near(run_model(run)->w[j], mean[j], 1e-12);
        }
        named_values_free(&values);
        run_free(run);
    }
    dataset_release(data);
}

/* With rows of 0 there is no pull, so G is the noise that was really added. */
TEST(a_curators_rounds_have_the_noise_that_they_are_charged_for)
{
    enum { N = 50, T = 2000 };
    struct dataset *data = sample_data("mixture", "d=4 n=50 public=0 test=1");
    vector_zero(data->parts[PART_PRIVATE].x, (size_t)N * D);
    struct run *run = start(&learner_sgd, data, "rounds=2000 trust=central");
    struct named_values values = {0};
    struct moments squares = {0}, products = {0};
    for (double before = 0; !run_done(run); before = *shown(&values, "G")) {
        advance(run, (struct run_stop){.steps = 1});
        look(run, &values);
        moments_add(&squares, vector_dot(shown(&values, "G"), shown(&values, "G"), D) / D);
        moments_add(&products, before * *shown(&values, "G"));
    }
    assert_mean(squares, T * pow(2 / (N * gaussian_mu(1, 1e-6)), 2));
    assert_mean(products, 0);
    assert_true(run_spend(run).eps == 1 && run_spend(run).delta == 1e-6);
    named_values_free(&values);
    run_free(run);
    dataset_release(data);
}

/* Adds the votes of `baseline`, fitted to the rows that the data now begins with. */
static void add_teacher(struct dataset *data, double *counts)
{
    struct run *teacher = start(&learner_baseline, data, "n=10");
    advance(teacher, (struct run_stop){0});
    const struct points public = dataset_public(data);
    for (size_t q = 0; q < public.count; q++) {
        counts[q] += model_label(run_model(teacher), points_at(&public, q)) > 0;
    }
    run_free(teacher);
}

/* With 30 features the teachers are fitted in the span of their rows, and with 3 they are not. */
TEST(pate_counts_the_votes_of_baselines_and_adds_the_noise_that_it_is_charged_for)
{
    enum { K = 70, Q = 400 };
    static const char *const sizes[] = {"d=3 n=700 public=400 test=1 mu=1",
                                        "d=30 n=700 public=400 test=1 mu=1"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct dataset *data = sample_data("mixture", sizes[i]);
        struct dataset_part *private = &data->parts[PART_PRIVATE];
        vector_copy(private->x, private->x + data->d, data->d); /* a shard without full rank */
        struct run *run = start(&learner_pate, data, "queries=400 eps=8 reveal=yes");
        advance(run, (struct run_stop){0});
        double counts[Q] = {0};
        for (size_t k = 0; k < K; k++) {
            memmove(private->x, private->x + 10 * k * data->d, 10 * data->d * sizeof(double));
            memmove(private->y, private->y + 10 * k, 10 * sizeof(double));
            add_teacher(data, counts);
        }
        struct named_values values = {0};
        struct moments squares = {0};
        look(run, &values);
        for (size_t q = 0; q < Q; q++) {
            const double votes = shown(&values, "votes")[q];
            assert_near(shown(&values, "true_votes")[q], counts[q], 0);
            assert_near(shown(&values, "label")[q], votes >= K / 2.0 ? 1 : -1, 0);
            moments_add(&squares, pow(votes - counts[q], 2));
        }
        assert_mean(squares, Q / pow(gaussian_mu(8, 1e-6), 2));

        /* The student is at the minimum of line 7. */
        const struct points public = dataset_public(data);
        double gradient[30];
        vector_copy(gradient, run_model(run)->w, data->d);
        for (size_t q = 0; q < Q; q++) {
            const double y = shown(&values, "label")[q], *x = points_at(&public, q);
            vector_add(gradient, -y * sigmoid(-y * model_score(run_model(run), x)), x, data->d);
        }
        assert_near(vector_norm(gradient, data->d), 0, 1e-4);
        named_values_free(&values);
        run_free(run);
        dataset_release(data);
    }
}

enum { CROWD = 300 };

static void read_all(const struct release *release, double *reports)
{
    struct error err = {0};
    struct mailbox *mailbox = release_mailboxes(release, 1, &err);
    assert_ok(mailbox, err);
    release_read(release, 0, CROWD, mailbox);
    vector_copy(reports, mailbox->messages, CROWD);
    release_mailboxes_free(mailbox, 1);
}

TEST(the_shuffler_permutes_the_messages_of_each_round_and_hides_their_senders)
{
    struct error err = {0};
    struct dataset *data = sample_data("sphere", "d=1 n=300 public=0 test=1");
    const struct rows rows = dataset_private(data);
    const struct random_key key = random_key_from_seed(1), secret = random_key_from_seed(2);
    for (size_t rounds = 1; rounds <= 3; rounds += 2) {
        const size_t size = CROWD / rounds;
        const struct shuffler shuffler = shuffler_for(size, &(struct settings){0});
        /* Twice the planned ε₀, which the charge must follow. */
        const struct message message = {
            .part_count = 1,
            .parts = {{QUANTITY_YX, randomizer_at(&randomizer_laplace, 1, shuffler.eps0 * 2, 0), 1,
                       NULL}},
        };
        struct ledger *ledger = ledger_new();
        struct population *population = population_new(&rows, ledger);
        struct release *release =
            release_open(population, "test", (struct users){0, CROWD}, &message, &key);
        double before[CROWD], after[CROWD];
        assert_ok(release_deal_rounds(release, rounds, &err), err);
        read_all(release, before);
        assert_ok(shuffler_apply(&shuffler, population, &secret, &err), err);
        read_all(release, after);

        size_t unmoved = 0;
        for (size_t i = 0; i < CROWD; i++) {
            size_t found = 0, sent = 0; /* reports are rounded, so two can be equal */
            for (size_t j = i - i % size; j < i - i % size + size; j++) {
                found += after[j] == before[i];
                sent += before[j] == before[i];
            }
            assert_true(found == sent && release_sender(release, i) == 0);
            unmoved += after[i] == before[i];
        }
        assert_true(unmoved < 16); /* Poisson, with a mean of one a round */
        assert_near(ledger_total(ledger, TRUST_NONE).eps,
                    amplification_eps(size, shuffler.eps0 * 2, 1e-6), 1e-6);
        assert_near(ledger_total(ledger, TRUST_LOCAL).eps, shuffler.eps0 * 2, 1e-9);

        struct release *again =
            release_open(population, "test", (struct users){10, 5}, &message, &key);
        assert_refused(shuffler_apply(&shuffler, population, &secret, &err), err, "one message");
        release_close(again);
        release_close(release);
        population_free(population);
        ledger_release(ledger);
    }
    dataset_release(data);
}

TEST(every_local_learner_can_be_shuffled)
{
    struct dataset *data = sample_data("mixture", "d=4 n=2000 public=500 test=1");
    for (const struct learner_type *const *type = learners; *type; type++) {
        if ((*type)->access(&(struct settings){0}) == ACCESS_LOCAL) {
            struct run *run = start(*type, data, "trust=shuffle eps=0.5 delta=1e-5");
            const struct spend spend = run_spend(run);
            require(spend.trust == TRUST_SHUFFLE && spend.eps == 0.5 && spend.delta == 1e-5 &&
                        spend.eps0 > 0.5,
                    "%s is not shuffled", run->name);
            assert_near(message_guarantee(population_message(run->population)).eps, spend.eps0,
                        1e-9);
            run_free(run);
        }
    }
    dataset_release(data);
}

RUN_TESTS(CASE(sgd_follows_its_listing_and_each_user_answers_once),
          CASE(a_curators_rounds_have_the_noise_that_they_are_charged_for),
          CASE(pate_counts_the_votes_of_baselines_and_adds_the_noise_that_it_is_charged_for),
          CASE(the_shuffler_permutes_the_messages_of_each_round_and_hides_their_senders),
          CASE(every_local_learner_can_be_shuffled))
