/* The formulas of `theory`. Each topic has a function here, and an entry in `topics` at the end
 * that states its formulas in words. The numbers of lemmas and theorems are those of Su, Xu and
 * Wang. Sample sizes are worked out as logarithms, since most of them would overflow a double. */
#include "study/theory/theory.h"

#include "base/memory.h"
#include "privacy/accounting/amplification.h"
#include "privacy/accounting/composition.h"
#include "privacy/accounting/gaussian.h"
#include "privacy/randomizers/randomizer.h"
#include "study/queries.h"

#include <gsl/gsl_sf_gamma.h>
#include <math.h>

static const struct option_spec key_alpha = {
    "alpha",
    .type = OPTION_NUMBER,
    .min = 1e-12,
    .max = 1,
    .ends = ENDS_OPEN_MAX,
    .number = 0.1,
    .help = "the error allowed above the best possible",
};
static const struct option_spec key_d = {
    "d",         .type = OPTION_COUNT, .min = 1,
    .max = 1e12, .number = 10,         .help = "the number of features",
};
static const struct option_spec key_n = {
    "n",         .type = OPTION_COUNT, .min = 1,
    .max = 1e15, .number = 100000,     .help = "the number of private rows",
};
static const struct option_spec key_gamma = {
    "gamma",       .type = OPTION_NUMBER, .min = 0, .max = 1, .ends = ENDS_OPEN_MIN,
    .number = 0.1, .help = "the margin",
};
static const struct option_spec key_radius = {
    "radius",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1e6,
    .ends = ENDS_OPEN_MIN,
    .number = 1,
    .help = "R, the largest norm of a row",
};
static const struct option_spec key_rho = {
    "rho",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1e6,
    .ends = ENDS_OPEN_MIN,
    .number = 1,
    .help = "the largest norm of the weights",
};
static const struct option_spec key_mu = {
    "mu",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1e6,
    .ends = ENDS_OPEN_MIN,
    .number = 3,
    .help = "the distance of each cluster from the origin",
};
static const struct option_spec key_k = {
    "k",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 1e9,
    .computed = "32 ln(4/beta), rounded up",
    .help = "the size of the committee",
};
static const struct option_spec key_vc = {
    "vc",        .type = OPTION_COUNT, .min = 1,
    .max = 1e12, .number = 1,          .help = "the VC dimension of the class",
};

static const struct option_spec key_crowd = {
    "n",
    .type = OPTION_COUNT,
    .min = 1,
    .max = AMPLIFICATION_MOST_USERS,
    .number = 100000,
    .help = "the honest users whose messages are shuffled together",
};
static const struct option_spec key_releases = {
    "k",        .type = OPTION_COUNT, .min = 0,
    .max = 1e6, .number = 100,        .help = "the number of pure releases, each of size eps",
};
static const struct option_spec key_gaussian = {
    "mu",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1000,
    .help = "the size, sensitivity over sigma, of one more release that is Gaussian",
};

static void put(struct theory_results *out, const char *name, double value)
{
    out->cells[out->count++] = (struct cell){name, .number = value};
}

/* Returns the nearest whole number if `value` differs from it only by rounding, and else `value`.
 * 32/0.1³ must be 32,000, although doubles make it a little more or less. */
static double snapped(double value)
{
    return fabs(value - round(value)) <= 1e-14 * value ? round(value) : value;
}

static void put_n(struct theory_results *out, double log_n)
{
    put(out, "n", snapped(exp(log_n)));
    put(out, "log10n", log_n / M_LN10);
}

static void put_m(struct theory_results *out, double log_m)
{
    put(out, "m", snapped(exp(log_m)));
    put(out, "log10m", log_m / M_LN10);
}

/* Gives the polynomial's degree p, and the p(p + 1) + 1 noisy copies that each user then sends. */
static void put_degree(struct theory_results *out, double degree)
{
    put(out, "degree", degree);
    put(out, "copies", degree * (degree + 1) + 1);
}

static double log_of(const struct settings *keys, const struct option_spec *key)
{
    return log(settings_number(keys, key));
}

static double privunit_variance(const struct settings *keys)
{
    return randomizer_at(&randomizer_privunit, 1, settings_number(keys, &option_eps), 0).variance;
}

static void gauss(const struct settings *keys, struct theory_results *out)
{
    put(out, "sigma",
        1 / gaussian_mu(settings_number(keys, &option_eps), settings_number(keys, &option_delta)));
}

static void privunit(const struct settings *keys, struct theory_results *out)
{
    put(out, "variance", privunit_variance(keys));
}

static void sq(const struct settings *keys, struct theory_results *out)
{
    put(out, "users",
        query_users(settings_number(keys, &option_eps), settings_number(keys, &option_tau),
                    settings_number(keys, &option_beta)));
}

static void shuffle(const struct settings *keys, struct theory_results *out)
{
    const double eps0 =
        amplification_eps0(settings_count(keys, &key_crowd), settings_number(keys, &option_eps),
                           settings_number(keys, &option_delta));
    put(out, "eps0", eps0);
    put(out, "gain",
        privunit_variance(keys) / randomizer_at(&randomizer_privunit, 1, eps0, 0).variance);
}

static void compose(const struct settings *keys, struct theory_results *out)
{
    const struct pure_releases pure = {settings_number(keys, &option_eps),
                                       settings_count(keys, &key_releases)};
    const struct composition plan = {&pure, 1, .mu = settings_number(keys, &key_gaussian)};
    const double delta = settings_number(keys, &option_delta);
    put(out, "basic", composition_basic(&plan, delta));
    put(out, "advanced", composition_advanced(&plan, delta));
    put(out, "zcdp", composition_zcdp(&plan, delta));
    put(out, "renyi", composition_renyi(&plan, delta));
    put(out, "tight", composition_tight(&plan, delta));
}

static double hinge_degree(double alpha)
{
    return ceil(snapped(32 / (alpha * alpha * alpha)));
}

/* Returns the logarithm of the sample size of Lemma 28, for an excess error of `alpha`. */
static double hinge_log_n(const struct settings *keys, double alpha)
{
    const double p = hinge_degree(alpha);
    return 6 * p * log(p) + log_of(keys, &key_d) - (4 * p + 4) * log_of(keys, &option_eps) -
           log(alpha);
}

static void hinge(const struct settings *keys, struct theory_results *out)
{
    const double alpha = settings_number(keys, &key_alpha);
    put_degree(out, hinge_degree(alpha));
    put_n(out, hinge_log_n(keys, alpha));
}

/* Returns the logarithm of the sample size of Lemma 34, where `scale` is R·ρ. */
static double logistic_log_n(double eps, double alpha, double scale)
{
    const double log_ratio = log(8 * scale / alpha);
    return 4 * scale * log(log_ratio) * log_ratio +
           (2 * scale * log_ratio + 2) * log(4 * scale / eps) - 2 * log(alpha * eps);
}

static void logistic(const struct settings *keys, struct theory_results *out)
{
    const double alpha = settings_number(keys, &key_alpha);
    const double radius = settings_number(keys, &key_radius);
    const double scale = radius * settings_number(keys, &key_rho);
    put_degree(out, fmax(1, ceil(radius * log(scale / alpha))));
    put_n(out, logistic_log_n(settings_number(keys, &option_eps), alpha, scale));
}

static void margin(const struct settings *keys, struct theory_results *out)
{
    const double log_n = 10 * log_of(keys, &key_d) + log(-log_of(keys, &option_beta)) -
                         2 * log_of(keys, &option_eps) - 12 * log_of(keys, &key_gamma) -
                         6 * log_of(keys, &key_alpha);
    put_n(out, log_n);
    put_m(out, log_n);
}

static double committee_size(const struct settings *keys)
{
    return settings_number_or(keys, &key_k, ceil(32 * (log(4) - log_of(keys, &option_beta))));
}

static double massart_log_n(const struct settings *keys)
{
    return log(committee_size(keys)) + hinge_log_n(keys, 1.0 / 32);
}

static void massart(const struct settings *keys, struct theory_results *out)
{
    const double k = committee_size(keys);
    put(out, "k", k);
    put(out, "failure", 2 * exp(-k / 32));
    put(out, "corrected", 2 * exp(-k / 128));
    put_n(out, massart_log_n(keys));
    put_m(out, log_of(keys, &key_d) - 4 * log_of(keys, &key_alpha));
}

static double selftrain_log_n(const struct settings *keys)
{
    return log_of(keys, &key_d) + logistic_log_n(settings_number(keys, &option_eps), M_LN2 / 288,
                                                 settings_number(keys, &key_mu));
}

static void selftrain(const struct settings *keys, struct theory_results *out)
{
    put_n(out, selftrain_log_n(keys));
    put_m(out, log_of(keys, &key_d) + 3 * log(-log_of(keys, &option_beta)) -
                   2 * log_of(keys, &key_alpha));
}

/* Table 1, in its own order. A method without public rows has m = 0. */
static void table1(const struct settings *keys, struct theory_results *out)
{
    const double d = settings_number(keys, &key_d), log_d = log(d);
    const double a = -log_of(keys, &key_alpha),
                 e = -log_of(keys, &option_eps); /* ln(1/α), ln(1/ε) */
    const double with_margin = 10 * log_d + 2 * e - 12 * log_of(keys, &key_gamma) + 6 * a;
    const struct {
        const char *method;
        double log_n, log_m;
    } rows[] = {
        {"Smith 2017, linear", log_d + 2 * e + 2 * a, -INFINITY},
        {"Smith 2017, convex", d * M_LN2 + (d + 1) * a + 2 * e, -INFINITY},
        {"Wang 2018", d * (d + 1) * log(4) + 2 * e + 4 * a, -INFINITY},
        {"Wang 2019, 2020", log_d + exp(3 * a) * (3 * a + e), -INFINITY},
        {"Zheng 2017", log_d + log(fmax(1, a)) * (log(8) + a) + a * (log(4) + e), -INFINITY},
        {"Wang 2021, Gaussian", 3 * log_d + 2 * a + 2 * e, log_d + 2 * a},
        {"Wang 2021, bounded", 2 * log_d + 2 * a + 2 * e, log_d + 2 * a},
        {"Theorem 1", with_margin, with_margin},
        {"Theorem 11", massart_log_n(keys), log_d + 4 * a},
        {"Theorem 21", selftrain_log_n(keys), log_d + 2 * a},
    };
    out->cells[out->count++] = (struct cell){"method", .text = rows[out->row].method};
    put(out, "log10n", rows[out->row].log_n / M_LN10);
    put(out, "m", snapped(exp(rows[out->row].log_m)));
    out->more = out->row + 1 < COUNT_OF(rows);
}

static void ftpl(const struct settings *keys, struct theory_results *out)
{
    put_n(out,
          2 * log_of(keys, &key_vc) - log_of(keys, &option_eps) - 2.5 * log_of(keys, &key_alpha));
    put_m(out, log_of(keys, &key_vc) - log_of(keys, &key_alpha));
}

/* The mean of y·x points along w* with length E|x₁|, and noise turns it by an angle. */
static void moment(const struct settings *keys, struct theory_results *out)
{
    const double d = settings_number(keys, &key_d), n = settings_number(keys, &key_n);
    const double signal = 1 / (sqrt(M_PI) * gsl_sf_poch(d / 2, 0.5));
    const double noise = sqrt((d - 1) * (privunit_variance(keys) + 1 / d) / n);
    put(out, "error", atan(noise / signal) / M_PI);
}

#define EXACT "This is exact: no constant is hidden."
#define UP_TO_CONSTANTS                                                                            \
    "Hidden constants and logarithms are taken as 1, so trust the growth and not the digits."

const struct topic topics[] = {
    {
        "gauss",
        "the least Gaussian noise for (ε, δ)",
        "Gaussian noise hides one person's part in a result. This topic tells you how much "
        "noise is enough.\n\n"
        "The column sigma is the least standard deviation that makes a release of sensitivity "
        "1 (ε, δ)-private. The sensitivity is the most that one person can change the true "
        "value. A user's report has sensitivity 2, and so needs twice as much noise. The "
        "formula is exact, and is by Balle and Wang (2018).",
        "theory gauss eps=0.1,1,10 delta=1e-6",
        OPTION_TABLE(&option_eps, &option_delta),
        "sigma",
        "standard deviation σ at sensitivity 1",
        EXACT,
        gauss,
    },
    {
        "privunit",
        "the variance of a PrivUnit report",
        "PrivUnit turns a user's row into a noisy report. The noisier the reports, the more "
        "users you need for an accurate mean.\n\n"
        "The column variance is the variance of each coordinate of one report. It does not "
        "depend on the row, or on the number of features.",
        "theory privunit eps=0.5,1,2,4",
        OPTION_TABLE(&option_eps),
        "variance",
        "variance of a coordinate",
        EXACT,
        privunit,
    },
    {
        "sq",
        "the users that one statistical query takes (Lemma 26)",
        "A statistical query asks for a mean over the users. This topic tells you how many "
        "users an accurate answer needs:\n\n"
        "  users = 2K² ln(2/beta)/tau², rounded up,\n"
        "  where K = (e^ε + 1)/(e^ε - 1)\n\n"
        "Each user sends one randomized response (rr). The mean of that many reports is within "
        "tau of the truth, with probability 1 - beta.",
        "theory sq tau=0.1,0.05,0.01",
        OPTION_TABLE(&option_eps, &option_tau, &option_beta),
        "users",
        "users for one query",
        "This is what query takes, by Hoeffding's inequality: no constant is hidden.",
        sq,
    },
    {
        "shuffle",
        "the local ε₀ that a shuffler turns into (ε, δ)",
        "A shuffler mixes the users' messages, so that each user hides in the crowd and can "
        "add less noise. This topic tells you how much less.\n\n"
        "The column eps0, or ε₀, is the most that each of n users may spend on one message, if "
        "the shuffled messages are to be (ε, δ)-private. The column gain says how many times "
        "smaller the variance of a PrivUnit report then is. Without a shuffler, you would need "
        "that many times more users.\n\n"
        "The bound is that of Feldman, McMillan and Talwar (2021), summed numerically. It "
        "holds for any randomizer with δ = 0 that all n users share.\n\n"
        "To see why, think of one user as the target, who holds one of two possible rows. With "
        "chance e^(-ε₀), each other user sends a clone: a message that could as well have come "
        "from either of those rows. The target hides among the clones. When ε₀ is near ln n, "
        "clones are rare, and a larger ε gains little more.",
        "theory shuffle n=100,10k,1M eps=0.1,1",
        OPTION_TABLE(&key_crowd, &option_eps, &option_delta),
        "eps0",
        "each user's own ε₀",
        "This is a bound with no hidden constant. A given randomizer may allow a little more.",
        shuffle,
    },
    {
        "compose",
        "the total ε of many releases, by five rules",
        "Every release about a person spends some privacy. Adding up the ε's is safe, but "
        "other rules can prove a smaller total if the kind and size of each release were "
        "planned in advance.\n\n"
        "Suppose that one user is in k pure releases (with δ = 0), each with ε = eps. The user "
        "is also in one Gaussian release of size μ = mu. Each column gives a total ε for all "
        "these releases, at the δ that delta= sets. G(δ) is the exact ε of the Gaussian "
        "release alone.\n\n"
        "The column basic adds the ε's, as 'budget' does:\n\n"
        "  basic = kε + G(δ)\n\n"
        "The column advanced applies Hoeffding's inequality to the privacy loss ('help privacy "
        "loss'). The rule is by Dwork, Rothblum and Vadhan (2010), and δ is halved if there "
        "are both kinds of release:\n\n"
        "  advanced = kε(e^ε - 1) + ε√(2k ln(1/δ)) + G(δ)\n\n"
        "The column zcdp uses a Chernoff bound instead (Bun and Steinke 2016):\n\n"
        "  zcdp = ρ + 2√(ρ ln(1/δ)),  where ρ = (kε² + μ²)/2\n\n"
        "The column renyi uses R(α), the exact Rényi divergence of order α. It measures how "
        "far one row can move the distribution of the results (Mironov 2017; Canonne, Kamath "
        "and Steinke 2020):\n\n"
        "  renyi = the least over α of R(α) + ln(1 - 1/α) - ln(αδ)/(α - 1)\n\n"
        "The column tight treats each pure release as a randomized response, which is the "
        "worst case (Kairouz, Oh and Viswanath 2015). It then sums the distribution of the "
        "privacy loss. No rule that knows only the sizes can give less. Past k = 4095 the "
        "distribution is put on a grid, which can only raise the total.",
        "theory compose k=1,10,100 eps=0.1\ntheory compose k=1 eps=1 mu=0.25",
        OPTION_TABLE(&key_releases, &option_eps, &key_gaussian, &option_delta),
        "basic,advanced,zcdp,renyi,tight",
        "total ε",
        "Each is a valid bound, if the sizes of the releases were planned before any was seen.",
        compose,
    },
    {
        "hinge",
        "the sample size of Algorithm 5 (Lemma 28)",
        "Lemma 28 says how many users n Algorithm 5 needs, to come within alpha of the least "
        "hinge loss. The number is huge even for a large alpha.\n\n"
        "  p = 32/alpha³, rounded up\n"
        "  n = p^(6p) d/(ε^(4p+4) alpha)\n\n"
        "The column degree is p, the degree of the algorithm's polynomial. Each user sends p(p "
        "+ 1) + 1 noisy copies of a row. The lemma is stated for ε below 1.",
        "theory hinge alpha=0.5,0.25,0.1",
        OPTION_TABLE(&key_alpha, &option_eps, &key_d),
        "n",
        "private rows n",
        UP_TO_CONSTANTS,
        hinge,
    },
    {
        "logistic",
        "the sample size of Algorithm 6 (Lemma 34)",
        "Lemma 34 says how many users n Algorithm 6 needs, to come within alpha of the least "
        "logistic loss.\n\n"
        "  p = radius·ln(s/alpha), rounded up,  where s = radius·rho\n"
        "  n = (8s/alpha)^(4s ln L) (4s/ε)^(2sL + 2)/(alpha ε)²,\n"
        "      where L = ln(8s/alpha)\n\n"
        "The column degree is p, the degree of the algorithm's polynomial. Each user sends p(p "
        "+ 1) + 1 noisy copies of a row's features. The lemma is stated for ε up to 1.",
        "theory logistic alpha=0.1,0.01 radius=1,2",
        OPTION_TABLE(&key_alpha, &option_eps, &key_radius, &key_rho),
        "n",
        "private rows n",
        UP_TO_CONSTANTS,
        logistic,
    },
    {
        "margin",
        "the sample sizes of Theorem 1",
        "Theorem 1 says how many private rows n and public rows m are enough to learn a "
        "halfspace with the margin gamma. The error is then at most alpha, except with chance "
        "beta.\n\n"
        "  n = m = d^10 ln(1/beta)/(ε² gamma^12 alpha^6)",
        "theory margin d=2,5,10 gamma=0.2",
        OPTION_TABLE(&key_d, &option_eps, &key_gamma, &key_alpha, &option_beta),
        "n",
        "private rows n",
        UP_TO_CONSTANTS,
        margin,
    },
    {
        "massart",
        "the sample sizes of Algorithm 1 (Theorem 11)",
        "In Algorithm 1, a committee of k private learners labels the public rows by a vote. "
        "Theorem 11 asks for n private and m public rows to reach the error alpha:\n\n"
        "  n = k times the n of 'theory hinge' at alpha = 1/32\n"
        "  m = d/alpha^4\n\n"
        "Two columns bound the chance that the vote errs on too many rows. The column failure "
        "= 2e^(-k/32) is the bound that Lemma 13 prints. The column corrected = 2e^(-k/128) is "
        "what Hoeffding's inequality gives ('help lemma13').",
        "theory massart k=5,23,141",
        OPTION_TABLE(&key_d, &option_eps, &key_alpha, &option_beta, &key_k),
        "n",
        "private rows n",
        UP_TO_CONSTANTS,
        massart,
    },
    {
        "selftrain",
        "the sample sizes of Algorithm 3 (Theorem 21)",
        "Algorithm 3 learns a rough halfspace from n private rows, and improves it on m public "
        "rows. So n does not depend on the error alpha that you ask for, and a smaller alpha "
        "needs only more public rows ('help lemma33').\n\n"
        "  n = d times the n of 'theory logistic'\n"
        "      at alpha = ln 2/288, radius = 1 and rho = mu\n"
        "  m = d ln³(1/beta)/alpha²",
        "theory selftrain alpha=0.1,0.01,0.001",
        OPTION_TABLE(&key_d, &option_eps, &key_alpha, &option_beta, &key_mu),
        "n",
        "private rows n",
        UP_TO_CONSTANTS,
        selftrain,
    },
    {
        "table1",
        "the sample sizes of Table 1, side by side",
        "Table 1 of Su, Xu and Wang compares how many rows ten private methods need. This "
        "topic puts numbers into its formulas, with a row for each method. The column log10n "
        "is the number of digits of n, the number of private rows. The column m counts the "
        "public rows.\n\n"
        "The first five methods use no public rows:\n\n"
        "  Smith 2017, linear regression: n = d/(ε alpha)²\n"
        "  Smith 2017, convex losses: n = 2^d/(alpha^(d+1) ε²)\n"
        "  Wang 2018, smooth losses: n = 4^(d(d+1))/(ε² alpha⁴)\n"
        "  Wang 2019, 2020, convex linear models: n = d (p/ε)^p, p = 1/alpha³\n"
        "  Zheng 2017, smooth ones: n = d (8/alpha)^(ln L) (4/ε)^L, L = ln(1/alpha)\n\n"
        "Wang 2018 has a further factor that depends on d. The table does not spell that "
        "factor out, so nldp takes it as 1. In Zheng 2017, nldp takes ln L as 0 where it is "
        "negative.\n\n"
        "The next two, of Wang 2021, estimate the weights of a smooth linear model, with m = "
        "d/alpha². Sub-Gaussian rows have tails no heavier than a bell curve's.\n\n"
        "  Gaussian rows: n = d³/(ε alpha)²\n"
        "  bounded sub-Gaussian rows: n = d²/(ε alpha)², only for alpha above 1/√d\n\n"
        "Only the last three methods learn halfspaces:\n\n"
        "  Theorem 1 (Daniely and Feldman): n = m = d^10/(ε² gamma^12 alpha^6)\n"
        "  Theorem 11: m = d/alpha⁴\n"
        "  Theorem 21: m = d/alpha²\n\n"
        "For the n of Theorems 11 and 21, the table gives only d times a polynomial in 1/ε and "
        "1/alpha. So nldp takes the n of 'theory massart' and 'theory selftrain', which come "
        "from the paper's appendix.",
        "theory table1 d=100 eps=0.5",
        OPTION_TABLE(&key_d, &option_eps, &key_alpha, &key_gamma),
        "log10n",
        "digits of n, the private rows",
        UP_TO_CONSTANTS " The methods solve different problems, and the last two rows keep "
                        "constants that the others drop.",
        table1,
    },
    {
        "ftpl",
        "the sample sizes of the oracle-efficient classifier",
        "This topic estimates the n private and m public rows that 'ftpl' needs to reach the "
        "error alpha. A richer class, with a larger VC dimension vc, needs more of both.\n\n"
        "  m = vc/alpha\n"
        "  n = vc²/(ε alpha^2.5)\n\n"
        "That many public rows can stand in for the class, up to an error of alpha. Their "
        "noisy weights add up to about m^1.5 √vc/ε. The formula for n makes n·alpha large "
        "enough to outweigh that noise.",
        "theory ftpl vc=1,2,4 alpha=0.05",
        OPTION_TABLE(&key_vc, &option_eps, &key_alpha),
        "n",
        "private rows n",
        UP_TO_CONSTANTS " This is nldp's own estimate: the slides say only about VC².",
        ftpl,
    },
    {
        "moment",
        "the error to expect on sphere data",
        "The learner 'moment' starts from a private mean of y·x, a row's label times its "
        "features. Noise turns that mean by an angle, and on the rows of 'sphere' the error is "
        "that angle over π:\n\n"
        "  error = atan(√((d - 1)(v + 1/d)/n)/E|x1|)/π\n\n"
        "Here v is the variance of a PrivUnit report ('theory privunit'), and E|x1| is the "
        "mean absolute value of one feature.",
        "theory moment d=10 n=1k,10k,100k",
        OPTION_TABLE(&key_d, &option_eps, &key_n),
        "error",
        "test error",
        "This is an estimate, not a bound. It leaves out the error of having few public rows.",
        moment,
    },
    {0},
};
