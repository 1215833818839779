/* audit: test a privacy claim by playing the distinguishing game.
 *
 * In that game a mechanism runs many times on each of two neighbouring inputs, and the auditor
 * tries to tell from an output which input it came from. This file turns the command's words into a
 * game; study/audit/ plays it. */
#include "study/audit/audit.h"

#include "base/memory.h"
#include "commands/experiment_call.h"
#include "learn/registry.h"
#include "study/sweep/trials.h"
#include "view/print/print_audit.h"

#include <stdlib.h>

/* The choices of flaw=, in the order of their words below. */
enum flaw { FLAW_NONE, FLAW_HALFNOISE };

static const struct option_spec option_trials = {
    "trials",
    .type = OPTION_COUNT,
    .min = 2,
    .max = MAX_RUNS,
    .computed = "1M for a randomizer, 200k if scripted, 20k if pinned, 2k for a learner of many "
                "steps, else 100k",
    .help = "how often to run the mechanism on each neighbour",
};
static const struct option_spec option_flaw = {
    "flaw",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("none", "halfnoise"),
    .help = "plant a bug: half the noise, or twice the ε where there is no noise scale",
};
static const struct option_spec option_d = {
    "d",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 100,
    .computed = "2 for a learner's message, else 1",
    .help = "the number of features",
};
static const struct option_spec option_pair = {
    "pair",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("best", "plain", "pinned"), /* as in enum curator_pair */
    .help = "for ftpl and cover: pinned fixes the label of every public row but one; best tries "
            "both pairs",
};
static const struct option_spec option_task = {
    "task",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("classify", "regress"),
    .help = "for a central learner: what it is to learn",
};

/* Counts the built-in randomizers. */
static size_t count_randomizers(void)
{
    size_t count = 0;
    while (randomizers[count]) {
        count++;
    }
    return count;
}

/* Fills in target number `index`, or returns false past the last. The catalog of targets lists the
 * randomizers first, and then the learners. */
static bool get_target(size_t index, struct subject *subject)
{
    if (index >= count_randomizers()) {
        return catalog_learners.get(index - count_randomizers(), subject);
    }
    *subject = (struct subject){randomizers[index]->name, .summary = randomizers[index]->summary,
                                .example = randomizers[index]->script};
    return true;
}

static const struct catalog catalog_targets = {"target", get_target};

/* Copies the command's own eps= or delta=, if it was given, into the learner's `settings`. Fails if
 * the learner has no such option. */
static bool pass_to_learner(const struct call *call, const struct learner_type *type,
                            const struct option_spec *option, struct settings *settings,
                            struct error *err)
{
    if (!settings_has(&call->settings, option)) {
        return true;
    }
    const struct option_spec *own = option_find(type->options, option->name);
    if (!own) {
        return error_blame(err, option->name, "%s takes no %s=", type->name, option->name);
    }
    return settings_put_number(settings, own, settings_number(&call->settings, option), err);
}

/* Fails if `request` has an option that only the audit of a central learner can use. */
static bool refuse_curators_options(const struct game_request *request, struct error *err)
{
    if (request->pair == PAIR_PINNED) {
        return error_blame(err, "pair", "pair= is for auditing a central learner");
    }
    if (request->task == TASK_REGRESS) {
        return error_blame(err, "task", "task= is for auditing a central learner");
    }
    return true;
}

static struct game *randomizer_game(const struct randomizer_type *type,
                                    const struct game_request *request, struct error *err)
{
    if (!refuse_curators_options(request, err)) {
        return NULL;
    }
    return game_of_randomizer(type, request, err);
}

/* Makes the game for a learner: on its model if it is central, and on one user's message if it is
 * local. The caller destroys the game. Returns NULL if the learner cannot be audited. */
static struct game *learner_game(struct call *call, const struct learner_type *type,
                                 struct game_request *request, struct error *err)
{
    struct settings *settings = &call->subject_settings;
    if (!option_find(type->options, option_eps.name)) {
        error_set(err, "%s makes no private release, so there is nothing to audit", type->name);
        return NULL;
    }
    if (settings_has(settings, &option_n)) {
        error_blame(err, "n", "an audit makes its own data, so n= has no effect; see trials=");
        return NULL;
    }
    if (!pass_to_learner(call, type, &option_eps, settings, err) ||
        !pass_to_learner(call, type, &option_delta, settings, err)) {
        return NULL;
    }
    request->settings = settings;
    if (type->access(settings) == ACCESS_CURATOR) {
        return game_of_curator(type, request, err);
    }
    request->d = settings_count_or(&call->settings, &option_d, 2);
    if (!refuse_curators_options(request, err)) {
        return NULL;
    }
    return game_of_message(type, request, err);
}

static bool run_audit(struct call *call, struct error *err)
{
    const struct argument *target = call_argument(call, 0);
    struct game_request setup = {
        .settings = &call->settings,
        .d = settings_count_or(&call->settings, &option_d, 1),
        .halve_noise = settings_choice(&call->settings, &option_flaw) == FLAW_HALFNOISE,
        .key = call->key,
        .trials = settings_count_or(&call->settings, &option_trials, 0),
        .progress = session_progress(call->session),
        .task = settings_choice(&call->settings, &option_task) ? TASK_REGRESS : TASK_CLASSIFY,
        .pair = (enum curator_pair)settings_choice(&call->settings, &option_pair),
    };
    struct game *game = NULL;
    if (target->index < count_randomizers()) {
        game = randomizer_game(randomizers[target->index], &setup, err);
    } else {
        game = learner_game(call, learners[target->index - count_randomizers()], &setup, err);
    }
    if (!game) {
        return false;
    }
    const struct audit_request request = {
        target->text, game, settings_count_or(&call->settings, &option_trials, game->usual_trials),
        setup.halve_noise};
    char *title = text_format("audit %s", target->text);
    struct progress *progress = study_view_open(title, session_view_mode(call->session));
    struct table *table = audit(&request, progress, err);
    study_view_close(progress);
    free(title);
    game->destroy(game);

    if (table) {
        struct printer out = session_printer(call->session);
        print_audit(&out, table);
        call->reported = true;
    }
    return call_yield_table(call, table);
}

const struct command command_audit = {
    .name = "audit",
    .group = GROUP_PRIVACY,
    .usage = "audit TARGET [OPTION=VALUE]...",
    .summary = "test a privacy claim by trying to break it",
    .manual =
        "Runs a mechanism many times on two neighbouring inputs, and tries to tell them apart. The "
        "target is a randomizer, a local learner, whose whole message is audited, or a central "
        "one, whose model is. A learner takes its usual options. The code is the very code that "
        "learn runs.\n\n"
        "Half of the trials choose the most telling event, and the other half bound its two "
        "chances (Clopper-Pearson). In the table, lower is a 95% lower bound on ε that allows for "
        "delta, and violated is 1 if it is above claimed. Name the table and plot it to see the "
        "two distributions and the event.\n\n"
        "Gaussian noise spends its ε on events too rare to see, so it is also audited by its μ = "
        "sensitivity/σ: mu_lower is a lower bound on it, and mu the claim. violated then covers "
        "both bounds, each at 97.5%, and so still accuses a sound mechanism at most one time in "
        "twenty.\n\n"
        "For a randomizer of your own it searches, on the first half of the trials, for the inputs "
        "and the statistic that tell most, and adds the columns bias, variance and privunit. Try "
        "it above d=1 too. For a learner of your own it tries every ask on 64 made-up users, "
        "and plays the ask and the pair whose values are farthest apart.\n\n"
        "A passed audit is no proof. Where a bound is loose, as ftpl's is with many public rows "
        "and in regression, half the noise may pass too. Unless told otherwise, ftrl is played "
        "with loss=huber eta=1000, where one row can reach its bound, and ftpl's regression with "
        "eta=2 draws=100.",
    .example = "audit rr eps=1 trials=20k\n"
               "audit laplace eps=1 trials=20k flaw=halfnoise",
    .words = {{"TARGET", WORD_SUBJECT, NEED_GIVEN, .catalog = &catalog_targets}},
    .options = OPTION_TABLE(&option_eps, &option_delta, &option_trials, &option_flaw, &option_d,
                            &option_pair, &option_task),
    .result = RESULT_PRINTED,
    .random = true,
    .run = run_audit,
};
