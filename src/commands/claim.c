/* given and claim: state a result's hypotheses, and judge its conclusions. */
#include "commands/claim.h"

#include "lang/command/command.h"
#include "lang/session/evaluate.h"
#include "lang/value/arithmetic.h"
#include "study/verify/verdict.h"
#include "view/print/print_verdicts.h"

#include <math.h>

struct table *claims_table(const struct session *session, const char *name)
{
    const struct value *value = session_get(session, name);
    return value && value->kind == VALUE_TABLE ? value->table : NULL;
}

const char *claims_hypothesis(const struct session *session, size_t row, bool *met)
{
    const struct table *table = claims_table(session, HYPOTHESES);
    const struct column *words = table ? table_find(table, "hypothesis") : NULL;
    const struct column *truths = table ? table_find(table, "met") : NULL;
    if (!words || !truths || words->type != COLUMN_TEXT || truths->type != COLUMN_NUMBER ||
        row >= table->rows) {
        return NULL;
    }
    *met = number_is_true(truths->numbers[row]);
    return column_text(words, row) ? column_text(words, row) : "";
}

/* The table in the variable `name` to add a row to, or a new table if there is no such
 * variable. The caller releases it. Fails if the variable holds something else. */
static struct table *open_table(const struct call *call, const char *name, struct error *err)
{
    const struct table *table = claims_table(call->session, name);
    if (!table && session_get(call->session, name)) {
        error_set(err, "%s adds a row to the table '%s', but that variable holds %s; delete it",
                  call->command->name, name, value_noun(session_get(call->session, name)).text);
        return NULL;
    }
    return value_table_to_extend(session_get(call->session, name), err);
}

/* Adds a row to the table of hypotheses. A failure leaves that table as it was. */
static bool add_hypothesis(const struct call *call, const char *wording, bool met,
                           struct error *err)
{
    const struct cell cells[] = {{"hypothesis", .text = wording}, {"met", .number = met}};
    struct table *table = open_table(call, HYPOTHESES, err);
    if (!table || !table_append(table, cells, 2, err)) {
        table_release(table);
        return false;
    }
    session_set(call->session, HYPOTHESES, value_table(table));
    return true;
}

static bool given(struct call *call, struct error *err)
{
    static const char USAGE[] = "given takes a condition and its wording, as in 'given n > 100 "
                                "\"n is above 100\"'";
    if (call->argument_count != 2) {
        return error_set(err, "%s", USAGE);
    }
    double condition = 0;
    struct value *truth = evaluate(call->session, call->arguments[0].expression, err);
    const bool is_number = truth && value_need_number(truth, "a condition", &condition, err);
    value_release(truth);
    if (!is_number) {
        return false;
    }
    struct value *words = evaluate(call->session, call->arguments[1].expression, err);
    if (!words) {
        return false;
    }
    if (words->kind != VALUE_TEXTS || words->count != 1) {
        value_release(words);
        return error_set(err, "%s", USAGE);
    }
    const bool ok = add_hypothesis(call, words->texts[0], number_is_true(condition), err);
    value_release(words);
    return ok;
}

const struct command command_given = {
    .name = "given",
    .group = GROUP_THEOREMS,
    .usage = "given CONDITION \"HYPOTHESIS\"",
    .summary = "state a hypothesis of the claims that follow",
    .manual =
        "Records a hypothesis in the table 'hypotheses'. If the condition is false, every later "
        "'claim' gets the verdict vacuous, which means that the claim says nothing here. In the "
        "example, 50 rows are too few. 'delete hypotheses' starts afresh.",
    .example = "n = 50\n"
               "given n >= 1000 \"there are 1,000 rows or more\"\n"
               "claim \"statement\" value=(1 / n) bound=0.001",
    .words = {{"CONDITION", WORD_EXPRESSIONS, .need = NEED_GIVEN}},
    .run = given,
};

#define ANY_NUMBER .type = OPTION_NUMBER, .min = -INFINITY, .max = INFINITY

static const struct option_spec option_bound = {
    "bound", ANY_NUMBER, .computed = "none", .help = "what the quantity is claimed not to exceed"};
static const struct option_spec option_mean = {
    "mean", .type = OPTION_NUMBERS, .computed = "none",
    .help = "the results of independent trials, whose mean is the quantity; it gets Student's "
            "interval"};
static const struct option_spec option_share = {
    "share",
    .type = OPTION_NUMBERS,
    .min = 0,
    .max = 1,
    .computed = "none",
    .help = "a 1 or a 0 for each trial; the chance of a 1 gets a Clopper-Pearson interval"};
static const struct option_spec option_value = {
    "value", ANY_NUMBER, .computed = "none", .help = "the quantity itself, where it is computed"};
static const struct option_spec option_low = {"low", ANY_NUMBER, .computed = "the value",
                                              .help = "the lower end of the value's interval"};
static const struct option_spec option_high = {"high", ANY_NUMBER, .computed = "the value",
                                               .help = "the upper end of the value's interval"};
static const struct option_spec option_hidden = {
    "hidden", .type = OPTION_CHOICE, .choices = option_no_yes,
    .help = "whether the bound hides a constant, so that it cannot fail at one size"};
static const struct option_spec option_chance = {
    "chance", .type = OPTION_CHOICE, .choices = option_no_yes,
    .help = "whether the value is a chance, on which a bound of 1 or more says nothing"};
static const struct option_spec option_refutes = {
    "refutes", .type = OPTION_CHOICE, .choices = OPTION_CHOICES("also", "only"),
    .help = "give 'only' if the measurement is just a lower bound, which can refute the claim but "
            "not confirm it"};
enum refutes { REFUTES_ALSO, REFUTES_ONLY };
static const struct option_spec option_because = {
    "because", .type = OPTION_TEXT, .computed = "none", .help = "the reason to give if it fails"};

/* Measures `claim` as the mean of `trials`, with Student's 95% interval. */
static bool measure_mean(const struct setting *trials, struct claim *claim, struct error *err)
{
    if (trials->count < 2) {
        return error_blame(err, "mean", "an interval for a mean needs two trials or more");
    }
    size_t alike = 1;
    while (alike < trials->count && trials->numbers[alike] == trials->numbers[0]) {
        alike++;
    }
    if (alike == trials->count) { /* all are equal, and rounding must not decide a verdict */
        claim->measured = trials->numbers[0];
        claim->interval = (struct interval){claim->measured, claim->measured};
        return true;
    }
    claim->measured = stats_mean(trials->numbers, trials->count);
    claim->interval = stats_mean_interval(claim->measured, stats_sd(trials->numbers, trials->count),
                                          trials->count);
    return true;
}

/* Measures `claim` as the share of 1s in `trials`, with the Clopper-Pearson 95% interval. */
static bool measure_share(const struct setting *trials, struct claim *claim, struct error *err)
{
    enum { MOST_TRIALS = 1000000 }; /* that the interval can be computed for */
    if (trials->count > MOST_TRIALS) {
        return error_blame(err, "share", "share= takes at most %s trials",
                           format_count(MOST_TRIALS).text);
    }
    size_t ones = 0;
    for (size_t i = 0; i < trials->count; i++) {
        if (trials->numbers[i] != 0 && trials->numbers[i] != 1) {
            return error_blame(err, "share", "share= takes 1s and 0s; for others, use mean=");
        }
        ones += trials->numbers[i] == 1;
    }
    claim->is_chance = true;
    claim->measured = (double)ones / (double)trials->count;
    claim->interval = stats_binomial_interval(ones, trials->count, 0.025);
    return true;
}

/* Fills in the measurement of `claim` and its interval, from whichever of mean=, share= and value=
 * was given. */
static bool measure(const struct settings *settings, struct claim *claim, struct error *err)
{
    const struct setting *mean = settings_find(settings, option_mean.name);
    const struct setting *share = settings_find(settings, option_share.name);
    const bool has_value = settings_has(settings, &option_value);
    const int ways = (mean != NULL) + (share != NULL) + has_value;
    if (ways != 1 || !settings_has(settings, &option_bound)) {
        return error_set(err, "claim needs bound=, and one of mean=, share= and value=");
    }
    if (!has_value) {
        if (settings_has(settings, &option_low) || settings_has(settings, &option_high)) {
            return error_set(err, "low= and high= go with value=; trials give their own interval");
        }
        if (mean) {
            return measure_mean(mean, claim, err);
        }
        return measure_share(share, claim, err);
    }
    claim->measured = settings_number(settings, &option_value);
    claim->interval =
        (struct interval){settings_number_or(settings, &option_low, claim->measured),
                          settings_number_or(settings, &option_high, claim->measured)};
    const bool inside =
        claim->interval.low <= claim->measured && claim->measured <= claim->interval.high;
    if (!inside) {
        return error_blame(err, "value", "value= must lie between low= and high=");
    }
    return true;
}

/* Adds the wording of each hypothesis that is not met, with semicolons between them. */
static void list_unmet(const struct session *session, struct text *out)
{
    const struct table *table = claims_table(session, HYPOTHESES);
    const struct column *truths = table ? table_find(table, "met") : NULL;
    for (size_t row = 0; truths && truths->type == COLUMN_NUMBER && row < table->rows; row++) {
        if (number_is_true(truths->numbers[row])) {
            continue;
        }
        bool met = false;
        const char *words = claims_hypothesis(session, row, &met);
        if (!words) {
            break;
        }
        text_printf(out, "%s%s", out->length > 0 ? "; " : "", *words ? words : "a hypothesis");
    }
}

static bool judge(struct call *call, struct error *err)
{
    const struct settings *settings = &call->settings;
    struct claim claim = {
        .part = call->arguments[0].text,
        .bound = settings_number(settings, &option_bound),
        .is_chance = settings_yes(settings, &option_chance),
        .hidden = settings_yes(settings, &option_hidden),
        .refutes_only = settings_choice(settings, &option_refutes) == REFUTES_ONLY,
        .because = settings_word(settings, &option_because),
    };
    if (!measure(settings, &claim, err)) {
        return false;
    }
    struct table *table = open_table(call, VERDICTS, err);
    if (!table) {
        return false;
    }
    struct text unmet = {0};
    list_unmet(call->session, &unmet);
    claim.unmet = unmet.length > 0 ? text_string(&unmet) : NULL;
    const bool added = verdicts_add(table, &claim, err);
    text_free(&unmet);
    if (!added) {
        table_release(table);
        return false;
    }
    struct printer out = session_printer(call->session);
    print_verdicts_heading(&out);
    print_verdict(&out, table, table->rows - 1, true);
    session_set(call->session, VERDICTS, value_table(table));
    return true;
}

const struct command command_claim = {
    .name = "claim",
    .group = GROUP_THEOREMS,
    .usage = "claim \"PART\" mean=|share=|value=... bound=NUMBER [OPTION=VALUE]...",
    .summary = "judge a measurement against a bound",
    .manual =
        "Claims that a quantity is at most the bound. The example claims that moment's mean error "
        "is at most 0.5. nldp puts a 95% confidence interval around the measurement, and adds one "
        "of four verdicts to the table 'verdicts'. 'verify' judges by the same rule.\n\n"
        "vacuous: the claim says nothing here. Either a hypothesis stated by 'given' is false, or "
        "the bound is useless, as a bound of 1 on a share is. The measurement is still shown.\n\n"
        "holds: the claim is not vacuous, and the whole interval is within the bound. A test with "
        "refutes=only never holds. Use that option for an audit, or when a learner without "
        "privacy stands in for a private one.\n\n"
        "fails: the whole interval is above the bound, and no hidden constant could rescue the "
        "claim.\n\n"
        "undecided: in every other case.",
    .example = "generate sphere d=5 n=2000 public=500 test=1000\n"
               "runs = sweep moment trials=8 raw=yes\n"
               "claim \"better than a coin\" mean=runs.error bound=0.5",
    .words = {{"PART", WORD_TEXT, .need = NEED_GIVEN}},
    .options = OPTION_TABLE(&option_bound, &option_mean, &option_share, &option_value, &option_low,
                            &option_high, &option_chance, &option_hidden, &option_refutes,
                            &option_because),
    .run = judge,
};
