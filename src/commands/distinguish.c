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
        "This game shows what ε means. Two made-up users, A and B, hold opposite unit vectors, "
        "and each sends n noisy reports. The server guesses who is the likelier sender of each "
        "report. Under (ε, δ)-privacy, no guess is right with a chance above (e^ε + δ)/(e^ε + 1). "
        "For a randomizer of your own, the server guesses the user on whose side the report "
        "falls. Nothing is charged to the budget.\n\n"
        "The table has a row for each report, with its user and its number. The users' vectors "
        "lie on the diagonal, and along and across are the report's components along that "
        "diagonal and at right angles to it. mean is the mean of that user's along so far. right "
        "is 1 if the guess was right, and limit is the chance given above.\n\n"
        "'explore RANDOMIZER' draws this table, and 'audit' turns such guesses into a lower bound "
        "on ε.",
    .example = "t = distinguish privunit eps=1\n"
               "print mean(t.right), t.limit[1]",
    .words = {{"RANDOMIZER", WORD_CHOICE, NEED_GIVEN, .choices = randomizer_names}},
    .options = OPTION_TABLE(&option_eps, &option_delta, &two_users_option_n, &two_users_option_d),
    .result = RESULT_STORED,
    .random = true,
    .run = distinguish,
};
