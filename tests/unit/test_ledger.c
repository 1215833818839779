#include "check.h"

#include "numeric/stream.h"
#include "privacy/accounting/gaussian.h"
#include "privacy/accounting/ledger.h"

#include <string.h>

static struct guarantee pure(enum trust trust, double eps)
{
    return (struct guarantee){trust, .eps = eps};
}

TEST(the_total_is_the_worst_users_by_brute_force)
{
    enum { USERS = 30 };
    const struct random_key key = random_key_from_seed(1);
    struct stream stream;
    stream_open(&stream, &key, 0);
    for (size_t trial = 0; trial < 300; trial++) {
        struct ledger *ledger = ledger_new();
        double spent[USERS] = {0};
        double worst = 0;
        for (size_t i = 0; i < trial % 9; i++) {
            const size_t first = stream_below(&stream, USERS);
            const struct users users = {first, 1 + stream_below(&stream, USERS - first)};
            const double eps = stream_uniform(&stream);
            ledger_charge(ledger, "test", users, pure(TRUST_LOCAL, eps));
            for (size_t user = first; user < first + users.count; user++) {
                worst = fmax(worst, spent[user] += eps);
            }
        }
        assert_near(ledger_total(ledger, TRUST_NONE).eps, worst, 1e-9);
        ledger_release(ledger);
    }
}

TEST(four_gaussian_releases_of_one_plan_are_one_with_half_the_noise)
{
    struct ledger *ledger = ledger_new();
    const struct guarantee quarter = {.mu = gaussian_mu(4, 1e-6) / 2, .delta = 1e-6};
    for (int i = 0; i < 4; i++) {
        ledger_charge(ledger, "test", (struct users){0, 10}, quarter);
    }
    assert_near(ledger_total(ledger, TRUST_NONE).eps, 4, 1e-9);
    assert_near(ledger_total(ledger, TRUST_NONE).delta, 1e-6, 0);
    ledger_release(ledger);
}

TEST(kinds_of_trust_are_told_apart)
{
    struct ledger *ledger = ledger_new();
    const struct users all = {0, 10};
    ledger_charge(ledger, "a", all, pure(TRUST_LOCAL, 1));
    ledger_charge(ledger, "b", all, pure(TRUST_CENTRAL, 2));
    ledger_forfeit(ledger, "c", all, "a control");
    assert_near(ledger_total(ledger, TRUST_LOCAL).eps, 1, 0);
    assert_near(ledger_total(ledger, TRUST_CENTRAL).eps, 3, 0);
    assert_int_equal(ledger_total(ledger, TRUST_CENTRAL).trust, TRUST_CENTRAL);
    assert_true(isinf(ledger_total(ledger, TRUST_NONE).eps));
    ledger_release(ledger);
}

TEST(a_limit_admits_its_own_value_and_posting_twice_is_free)
{
    struct error err = {0};
    struct ledger *ledger = ledger_new();
    ledger->limit = 0.3;
    for (int i = 0; i < 4; i++) {
        struct ledger *charges = ledger_new();
        ledger_charge(charges, "test", (struct users){0, 10}, pure(TRUST_LOCAL, 0.1));
        if (i < 3) {
            assert_ok(ledger_admits(ledger, charges, &err), err);
            ledger_post(ledger, charges);
            ledger_post(ledger, charges);
        } else {
            assert_refused(ledger_admits(ledger, charges, &err), err, "eps=0.4");
        }
        ledger_release(charges);
    }
    assert_int_equal(ledger->count, 3);
    ledger_release(ledger);
}

TEST(a_limit_admits_what_brute_force_admits)
{
    enum { USERS = 30 };
    const struct random_key key = random_key_from_seed(2);
    struct stream stream;
    stream_open(&stream, &key, 0);
    for (size_t trial = 0; trial < 100; trial++) {
        struct ledger *ledger = ledger_new();
        ledger->limit = 2;
        double spent[USERS] = {0};
        for (size_t i = 0; i < 20; i++) {
            const size_t first = stream_below(&stream, USERS);
            const struct users users = {first, 1 + stream_below(&stream, USERS - first)};
            const double eps = stream_uniform(&stream);
            bool fits = true;
            for (size_t user = first; user < users_end(users); user++) {
                fits = fits && spent[user] + eps <= 2;
            }
            struct error err = {0};
            struct ledger *charges = ledger_new();
            ledger_charge(charges, "test", users, pure(TRUST_LOCAL, eps));
            assert_int_equal(ledger_admits(ledger, charges, &err), fits);
            for (size_t user = first; fits && user < users_end(users); user++) {
                spent[user] += eps;
                ledger_post(ledger, charges);
            }
            ledger_release(charges);
        }
        ledger_release(ledger);
    }
}

/* Posts a release, and returns the key that its noise must come from. */
static struct random_key post(struct ledger *ledger, uint64_t seed, struct users users,
                              const char *recipe)
{
    static const struct dataset data;
    const struct charge_source source = {&data, random_key_from_seed(seed), "test",
                                         .definition = recipe};
    struct random_key key;
    struct ledger *charges = ledger_new();
    ledger_charge(charges, "test", users, pure(TRUST_LOCAL, 1));
    ledger_choose_key(ledger, charges, &source, &key);
    ledger_post(ledger, charges);
    ledger_release(charges);
    return key;
}

static bool same_key(struct random_key a, struct random_key b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

TEST(only_a_different_release_about_the_same_users_gets_another_key)
{
    struct ledger *ledger = ledger_new();
    for (uint64_t seed = 0; seed < 200; seed++) {
        const struct random_key own = random_key_from_seed(seed);
        assert_true(same_key(post(ledger, seed, (struct users){0, 10}, "a"), own));
        assert_true(same_key(post(ledger, seed, (struct users){0, 10}, "a"), own));
        assert_true(same_key(post(ledger, seed, (struct users){10, 10}, "b"), own));
    }
    for (uint64_t seed = 0; seed < 200; seed++) {
        const struct users last = {9, 1};
        const struct random_key b = post(ledger, seed, last, "b"),
                                c = post(ledger, seed, last, "c");
        assert_false(same_key(b, random_key_from_seed(seed)));
        assert_false(same_key(c, random_key_from_seed(seed)));
        assert_false(same_key(b, c));
        assert_true(same_key(post(ledger, seed, last, "b"), b));
    }
    assert_near(ledger_total(ledger, TRUST_NONE).eps, 1000, 0);
    ledger_release(ledger);
}

RUN_TESTS(CASE(a_limit_admits_what_brute_force_admits),
          CASE(only_a_different_release_about_the_same_users_gets_another_key),
          CASE(the_total_is_the_worst_users_by_brute_force),
          CASE(four_gaussian_releases_of_one_plan_are_one_with_half_the_noise),
          CASE(kinds_of_trust_are_told_apart),
          CASE(a_limit_admits_its_own_value_and_posting_twice_is_free))
