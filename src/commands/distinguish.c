/* distinguish: guess which of two users sent each report. */
#include "lang/command/command.h"
#include "study/two_users.h"

static bool distinguish(struct call *call, struct error *err)
{
    const struct randomizer_type *type = randomizers[call_argument(call, 0)->index];
    struct table *reports = two_users_reports(type, &call->settings, &call->key, err);
    if (!reports) {
        return false;
    }
    const struct two_users_score score = two_users_score(reports);
    struct printer out = session_printer(call->session);
    print_text(&out, INK_PLAIN,
               "%s: the sender of %.1f%% of %s reports was guessed; ε allows %.1f%%\n", type->name,
               100 * score.right, format_count(reports->rows).text, 100 * score.limit);
    call->reported = true;
    call_yield(call, value_table(reports));
    return true;
}

const struct command command_distinguish = {
    .name = "distinguish",
    .group = GROUP_PRIVACY,
    .usage = "distinguish RANDOMIZER [OPTION=VALUE]...",
    .summary = "guess which of two users sent each report",
    .manual =
        "Two made-up users, A and B, hold opposite unit vectors along the diagonal, and each sends "
        "n reports. The server guesses the likelier sender of each report. For a randomizer of "
        "your own, it guesses by the side on which the report falls. Under (ε, δ)-privacy, no "
        "guess is right with a chance above (e^ε + δ)/(e^ε + 1). Nothing is charged.\n\n"
        "The table has a row for each report: user, report (its number), along and across (its "
        "components along the diagonal and at right angles to it), mean (of that user's along so "
        "far), right (1 or 0) and limit (the chance above). 'explore RANDOMIZER' draws this table, "
        "and 'audit' turns such guesses into a lower bound on ε.",
    .example = "t = distinguish privunit eps=1\n"
               "print mean(t.right), t.limit[1]",
    .words = {{"RANDOMIZER", WORD_CHOICE, NEED_GIVEN, .choices = randomizer_names}},
    .options = OPTION_TABLE(&option_eps, &option_delta, &two_users_option_n, &two_users_option_d),
    .result = RESULT_STORED,
    .random = true,
    .run = distinguish,
};
