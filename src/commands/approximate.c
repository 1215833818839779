/* approximate: a loss's derivative beside the polynomials that stand in for it. */
#include "base/memory.h"
#include "lang/command/command.h"
#include "study/theory/approximation.h"

/* The choices of the word LOSS, in order. */
enum approximated { APPROXIMATE_HINGE, APPROXIMATE_LOGISTIC };

static const struct option_spec option_degrees = {
    "degree",
    .type = OPTION_NUMBERS,
    .min = 1,
    .max = POLYNOMIAL_MAX_DEGREE,
    .computed = "1,3,16",
    .help = "the degrees of the polynomials",
};
static const struct option_spec option_clip = {
    "radius",     .type = OPTION_NUMBER,
    .min = 0.001, .max = 1000,
    .number = 2,  .help = "the clipping radius R, which a learner takes from the public rows",
};
static const struct option_spec option_weights = {
    "rho",       .type = OPTION_NUMBER, .min = 0.001,
    .max = 1000, .number = 1,           .help = "for logistic, the norm of the weights",
};
static const struct option_spec option_points = {
    "points",      .type = OPTION_COUNT, .min = 2,
    .max = 100000, .number = 201,        .help = "how many values of u to tabulate",
};

static bool run_approximate(struct call *call, struct error *err)
{
    static const double usual_degrees[] = {1, 3, 16};
    const struct settings *settings = &call->settings;
    const bool hinge = call_argument(call, 0)->index == APPROXIMATE_HINGE;
    if (hinge && settings_has(settings, &option_weights)) {
        return error_blame(err, "rho", "rho= has no effect on the hinge loss");
    }
    const double radius = settings_number(settings, &option_clip);
    const double rho = settings_number(settings, &option_weights);
    const struct surrogate loss = hinge ? hinge_surrogate(radius) : logistic_surrogate(radius, rho);
    const struct setting *given = settings_find(settings, option_degrees.name);
    const double *degrees = given ? given->numbers : usual_degrees;
    const size_t count = given ? given->count : COUNT_OF(usual_degrees);
    const size_t points = settings_count(settings, &option_points);
    return call_yield_table(call, approximation_table(&loss, degrees, count, points, err));
}

const struct command command_approximate = {
    .name = "approximate",
    .group = GROUP_THEOREMS,
    .usage = "approximate hinge|logistic [degree=LIST] [OPTION=VALUE]...",
    .summary = "compare a loss's derivative with its polynomials",
    .manual =
        "Each user sends only one message, and from it the server can estimate only polynomials "
        "of the margin u = y⟨w,x⟩. So the methods hinge and logistic replace the derivative of "
        "their loss by a polynomial. This command shows how close that polynomial is. The table "
        "has u from -1 to 1, the true derivative, and a column such as degree3 for each "
        "polynomial.\n\n"
        "The hinge loss has a corner at min(1, 1/R), so its Bernstein polynomials approach it "
        "slowly. The logistic loss is smooth, so its Chebyshev polynomials approach it fast. The "
        "paper gives Bernstein polynomials on [0, 1], but a margin can be negative, so nldp maps "
        "[-1, 1] onto that interval.",
    .example = "approximate hinge degree=3,16,128",
    .words = {{"LOSS", WORD_CHOICE, NEED_GIVEN, .choices = OPTION_CHOICES("hinge", "logistic")}},
    .options = OPTION_TABLE(&option_degrees, &option_clip, &option_weights, &option_points),
    .result = RESULT_STORED,
    .run = run_approximate,
};
