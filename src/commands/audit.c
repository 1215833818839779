/* audit: test a privacy claim by playing the distinguishing game.
 *
 * In that game a mechanism runs many times on each of two neighbouring inputs, and the auditor
 * tries to tell from an output which input it came from. This file turns the command's words into a
 * game; study/audit/ plays it. */
#include "study/audit/audit.h"

#include "base/memory.h"
#include "lang/command/command.h"
#include "lang/scripted/scripted_mechanism.h"
#include "lang/scripted/sources.h"
#include "lang/session/state.h"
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
    .computed = "1M for a randomizer, 200k if scripted, 20k if pinned or on the ridge, 2k for a "
                "learner of many "
                "steps, 200 with oracle=sgd or an outside solver, else 100k",
    .help = "how many times to run the mechanism on each of the two inputs",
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
    .choices = OPTION_CHOICES("best", "plain", "pinned", "ridge"), /* as in enum curator_pair */
    .help = "for ftpl and cover: pinned fixes the label of every public row but one, and ridge "
            "misleads a local search; best chooses for you",
};
static const struct option_spec option_task = {
    "task",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("classify", "regress"),
    .help = "for a central learner: what it is to learn",
};
static const struct option_spec option_first = {
    "first", .type = OPTION_NUMBERS, .may_be_empty = true,
    .computed = "for a randomizer, the audit's own choice",
    .help = "for a function or a randomizer: the first of the two inputs"};
static const struct option_spec option_second = {
    "second", .type = OPTION_NUMBERS, .may_be_empty = true,
    .computed = "for a randomizer, the audit's own choice",
    .help = "the second input, which is a neighbour of the first"};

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

/* Fails if `request` has an option that only the audit of a central learner can use. */
static bool refuse_curators_options(const struct game_request *request, struct error *err)
{
    if (request->pair == PAIR_PINNED || request->pair == PAIR_RIDGE) {
        return error_blame(err, "pair", "pair= is for auditing a central learner");
    }
    if (request->task == TASK_REGRESS) {
        return error_blame(err, "task", "task= is for auditing a central learner");
    }
    return true;
}

/* Sets the neighbours of `request` from first= and second=, if they were given. */
static bool read_neighbours(struct game_request *request, struct error *err)
{
    const struct setting *first = settings_find(request->settings, option_first.name);
    const struct setting *second = settings_find(request->settings, option_second.name);
    if (!first && !second) {
        return true;
    }
    if (!first || !second) {
        return error_blame(err, first ? "first" : "second",
                           "an audit needs two inputs, so give both first= and second=");
    }
    bool same = first->count == second->count;
    for (size_t i = 0; same && i < first->count; i++) {
        same = first->numbers[i] == second->numbers[i];
    }
    if (same) {
        return error_blame(err, "second", "the two inputs are equal, so nothing tells them apart");
    }
    request->neighbours =
        (struct neighbours){{first->numbers, second->numbers}, {first->count, second->count}};
    return true;
}

static struct game *randomizer_game(const struct randomizer_type *type,
                                    struct game_request *request, struct error *err)
{
    enum { MOST_NUMBERS = 1000 };
    if (!refuse_curators_options(request, err) || !read_neighbours(request, err)) {
        return NULL;
    }
    const size_t *lengths = request->neighbours.lengths;
    if (request->neighbours.numbers[0] && (lengths[0] == 0 || lengths[1] == 0)) {
        error_blame(err, lengths[0] == 0 ? "first" : "second",
                    "the input of a randomizer cannot be an empty list");
        return NULL;
    }
    if (lengths[0] != lengths[1]) {
        error_blame(err, "second", "the inputs of a randomizer have one length, not %zu and %zu",
                    lengths[0], lengths[1]);
        return NULL;
    }
    if (lengths[0] > (type->one_number ? 1 : MOST_NUMBERS)) {
        error_blame(err, "first", "an audit of %s takes inputs of %s", type->name,
                    type->one_number ? "a single number" : "at most 1,000 numbers");
        return NULL;
    }
    if (lengths[0] > 0 &&
        settings_count_or(request->settings, &option_d, lengths[0]) != lengths[0]) {
        error_blame(err, "d", "first= has %zu number%s, so leave d= out", lengths[0],
                    plural(lengths[0]));
        return NULL;
    }
    if (lengths[0] > 0) {
        request->d = lengths[0];
    }
    return game_of_randomizer(type, request, err);
}

/* The user's plain function that `target` names, or NULL. A function may share its name with a
 * built-in target, and is then meant only if an input was given. */
static const struct routine *find_function(const struct call *call, const struct argument *target)
{
    const struct routine *routine = library_find(call->session->library, name_of(target->text));
    const bool meant = target->is_function || settings_has(&call->settings, &option_first);
    return routine && meant && routine->definition->kind == ROUTINE_FUNCTION ? routine : NULL;
}

/* Makes the game for the function `routine`. It fills in `mechanism`, which must outlive it. */
static struct game *function_game(const struct call *call, const struct routine *routine,
                                  struct scripted_mechanism *mechanism,
                                  struct game_request *request, struct error *err)
{
    if (!refuse_curators_options(request, err) || !read_neighbours(request, err)) {
        return NULL;
    }
    if (!request->neighbours.numbers[0]) {
        error_set(err,
                  "only you know which inputs of a function are neighbours; name two, as in 'audit "
                  "%.60s first=[0,1] second=[1,0]'",
                  routine->name.text);
        return NULL;
    }
    if (settings_has(&call->settings, &option_d) || call->subject_settings.count > 0) {
        const char *option =
            call->subject_settings.count > 0 ? call->subject_settings.entries[0].spec->name : "d";
        error_blame(err, option, "%s= has no effect on a function", option);
        return NULL;
    }
    if (!scripted_mechanism_init(mechanism, call->session->library, routine, request, err)) {
        return NULL;
    }
    return game_of_mechanism(&mechanism->base, request, err);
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
    if (!call_pass_option(call, type, &option_eps, err) ||
        !call_pass_option(call, type, &option_delta, err) ||
        !call_pass_option(call, type, &option_first, err) ||
        !call_pass_option(call, type, &option_second, err)) {
        return NULL;
    }
    request->settings = settings;
    if (type->access(settings) != ACCESS_CURATOR) {
        request->d = settings_count_or(&call->settings, &option_d, 2);
        if (!refuse_curators_options(request, err)) {
            return NULL;
        }
    }
    return game_of_learner(type, request, err);
}

/* Notes in `table` which definitions `target` stood for, since the user may later replace them. */
static void note_audited(struct table *table, struct library *library, const char *target)
{
    const struct routine *routine = library_find(library, name_of(target));
    if (!routine) {
        table_hint(&table->hints.audited, "");
        return;
    }
    struct sources sources = sources_of(library, routine);
    table_hint(&table->hints.audited, sources.text);
    sources_free(&sources);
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
    const struct routine *function = find_function(call, target);
    struct scripted_mechanism mechanism;
    if (function) {
        game = function_game(call, function, &mechanism, &setup, err);
    } else if (target->is_function) {
        error_set(err, "%.60s is no function, randomizer or learner, so it has no ε to audit",
                  target->text);
    } else if (target->index < count_randomizers()) {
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

    if (table && !setup.halve_noise) {
        note_audited(table, call->session->library, target->text);
    }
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
        "An audit runs a mechanism many times on two neighbouring inputs, which differ in one "
        "person's row, and tries to tell the inputs apart. If that is easier than the claimed ε "
        "allows, the claim is false. In the example, rr passes, and laplace is given half the "
        "noise that it needs.\n\n"
        "In the table, lower is a 95% lower bound on the true ε, allowing for delta. violated is "
        "1 if lower is above claimed. The first half of the trials chooses the event that best "
        "tells the inputs apart. The second half bounds that event's two chances, by "
        "Clopper-Pearson intervals. To see the two distributions and the event, write 't = audit "
        "...' and then 'plot t'.\n\n"
        "TARGET is a randomizer, a learner with its usual options, or a function of yours. The "
        "audit runs the same code as 'learn'. It tests a local learner's whole message, and a "
        "central learner's model.\n\n"
        "To audit your own function F(input, eps), choose the two inputs, as in 'audit F "
        "first=[0,1] second=[1,0] eps=1'. nldp cannot check that they are neighbours. F is taken "
        "to claim that ε, and also δ if its third parameter is delta. F may return any list of "
        "numbers, and sees none of your variables.\n\n"
        "For your own randomizer, the first half of the trials also searches for the inputs and "
        "the statistic that tell most, unless first= and second= give the inputs. The table gains "
        "the columns bias, variance and privunit. Try a d above 1 too. For your own learner, the "
        "audit tries every ask on 64 made-up users, and tests the ask and the pair of users whose "
        "values are farthest apart. It also tries each part that the learner fits.\n\n"
        "Gaussian noise spends its ε on events that are too rare to see. So the audit also tests "
        "its μ = sensitivity/σ, where mu is the claim and mu_lower is a lower bound. Both bounds "
        "are then at 97.5%, so violated still accuses a sound mechanism at most one time in "
        "twenty.\n\n"
        "Passing an audit does not prove privacy. Where a guarantee is loose, half the noise may "
        "pass too, as with ftpl on many public rows or in regression. To make the test sharp, "
        "ftrl is audited by default with loss=huber eta=1000, and ftpl's regression with eta=2 "
        "draws=100.\n\n"
        "ftpl oracle=sgd has no guarantee, since its oracle may miss the true minimum. The column "
        "claimed then holds the ε that an exact oracle would give. It is audited on the rows of "
        "pair=ridge, where it leaks more than that ε. 'audit ftpl pair=ridge' gives the same rows "
        "to the exact oracle.",
    .example = "audit rr eps=1 trials=20k\n"
               "audit laplace eps=1 trials=20k flaw=halfnoise",
    .words = {{"TARGET", WORD_SUBJECT, NEED_GIVEN, .catalog = &catalog_targets,
               .or_function = true}},
    .options = OPTION_TABLE(&option_eps, &option_delta, &option_trials, &option_flaw, &option_d,
                            &option_first, &option_second, &option_pair, &option_task),
    .result = RESULT_PRINTED,
    .random = true,
    .run = run_audit,
};
