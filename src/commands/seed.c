/* seed: set or show the seed. */
#include "lang/command/command.h"
#include "lang/session/state.h"

static const struct option_spec option_drawn = {
    .name = "drawn",
    .type = OPTION_COUNT,
    .computed = "none",
    .help = "for saved sessions: normal() and the like go on as if they had made this many draws",
};

static const struct option_spec option_keys = {
    .name = "keys",
    .type = OPTION_COUNT,
    .computed = "none",
    .help = "for saved sessions: commands go on as if this many random commands had run",
};

static bool seed(struct call *call, struct error *err)
{
    struct session *session = call->session;
    const struct argument *given = call_argument(call, 0);
    uint64_t number = 0;
    if (given && !seed_check(given->number, &number, err)) {
        return false;
    }
    if (given && session->seed.locked && !session_at_prompt(session)) {
        /* --seed wins over a script's own seed, so this line is ignored, and is not saved. */
        call_replay(call, "%s", "");
    } else if (given) {
        seed_choose(&session->seed, number);
    }
    if (settings_has(&call->settings, &option_drawn)) {
        session->seed.expressions.drawn = settings_count(&call->settings, &option_drawn);
    }
    if (settings_has(&call->settings, &option_keys)) {
        session->seed.draws = settings_count(&call->settings, &option_keys);
    }
    const bool moves =
        settings_has(&call->settings, &option_drawn) || settings_has(&call->settings, &option_keys);
    if (!given && !moves && !call_result_name(call, VALUE_NUMBERS)) {
        struct printer out = session_printer(session);
        print_text(&out, INK_PLAIN, "%.0f\n", (double)session->seed.number);
    }
    call_yield(call, value_number((double)session->seed.number));
    call->reported = true;
    return true;
}

const struct command command_seed = {
    .name = "seed",
    .group = GROUP_SESSION,
    .usage = "seed [N] [drawn=COUNT] [keys=COUNT]",
    .summary = "set or show the random seed",
    .manual =
        "The seed is the number from which all random draws are computed. After 'seed N', the "
        "same commands give the same numbers. If you set no seed, the system picks one. 'seed' "
        "alone shows the seed, and 's = seed' stores it. If nldp was started with --seed, a "
        "script's 'seed N' is ignored. 'help randomness' has the details.",
    .example = "seed 7\n"
               "generate sphere d=5 n=1000\n"
               "seed",
    .words = {{"N", WORD_NUMBER, .need = NEED_OPTIONAL}},
    .options = OPTION_TABLE(&option_drawn, &option_keys),
    .result = RESULT_PRINTED,
    .run = seed,
};
