/* audit: test a privacy claim by playing the distinguishing game. */
#include "study/audit/audit.h"

#include "base/memory.h"
#include "commands/experiment_call.h"
#include "learn/registry.h"
#include "study/sweep/trials.h"
#include "view/print/glyphs.h"
#include "view/print/print_table.h"

#include <math.h>
#include <stdlib.h>

enum flaw { FLAW_NONE, FLAW_HALFNOISE };
enum pair_choice { PAIR_PLAIN, PAIR_PINNED };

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
    .choices = OPTION_CHOICES("plain", "pinned"),
    .help = "for ftpl and cover: pinned fixes the label of every public row but one",
};
static const struct option_spec option_task = {
    "task",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("classify", "regress"),
    .help = "for a central learner: what it is to learn",
};

/* The catalog has the randomizers, and then the learners. */
static size_t count_randomizers(void)
{
    size_t count = 0;
    while (randomizers[count]) {
        count++;
    }
    return count;
}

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

/* The command's own eps= and delta= stand for the learner's. */
static bool pass_on(const struct call *call, const struct learner_type *type,
                    const struct option_spec *option, struct settings *settings, struct error *err)
{
    if (!settings_has(&call->settings, option)) {
        return true;
    }
    const struct option_spec *own = option_find(type->options, option->name);
    return own ? settings_put_number(settings, own, settings_number(&call->settings, option), err)
               : error_blame(err, option->name, "%s takes no %s=", type->name, option->name);
}

static bool refuse_curators_options(const struct game_request *request, struct error *err)
{
    const char *given = request->pinned ? "pair" : request->task == TASK_REGRESS ? "task" : NULL;
    return !given || error_blame(err, given, "%s= is for auditing a central learner", given);
}

static struct game *randomizer_game(const struct randomizer_type *type,
                                    const struct game_request *request, struct error *err)
{
    return refuse_curators_options(request, err) ? game_of_randomizer(type, request, err) : NULL;
}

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
    if (!pass_on(call, type, &option_eps, settings, err) ||
        !pass_on(call, type, &option_delta, settings, err)) {
        return NULL;
    }
    request->settings = settings;
    if (type->access(settings) == ACCESS_CURATOR) {
        return game_of_curator(type, request, err);
    }
    request->d = settings_count_or(&call->settings, &option_d, 2);
    return refuse_curators_options(request, err) ? game_of_message(type, request, err) : NULL;
}

/* Neighbouring rows of the figure, taken together. */
struct band {
    double output, shares[NEIGHBOURS];
    size_t rows;
    bool in_event;
};

static void print_band(struct printer *out, const struct band *band, double tallest)
{
    enum { OUTPUT_WIDTH = 13, SIDE_WIDTH = 31, LONGEST_BAR = 22 };
    print_text(out, INK_PLAIN, "%c%10s", band->in_event ? '*' : ' ',
               format_number(band->output / (double)band->rows, 3).text);
    for (size_t side = 0; side < NEIGHBOURS; side++) {
        print_pad(out, OUTPUT_WIDTH + side * SIDE_WIDTH);
        const double percent = 100 * band->shares[side];
        if (percent > 0 && percent < 0.05) { /* rare is not never */
            print_text(out, INK_PLAIN, " <0.1%%");
        } else {
            print_text(out, INK_PLAIN, "%5.1f%%", percent);
        }
        const long length = lround(LONGEST_BAR * band->shares[side] / tallest);
        for (long i = 0; i < length; i++) {
            print_text(out, INK_NAME, "%s%s", i == 0 ? " " : "", glyphs_either("█", "#"));
        }
    }
    print_text(out, INK_PLAIN, "\n");
}

/* Bands are counted off from the event's edge, so a narrow event has one to itself. */
static void print_distributions(struct printer *out, const struct table *figure)
{
    enum { WHOLE_BANDS = 12 };
    struct band bands[WHOLE_BANDS + 1] = {0};
    const double *outline = figure->columns[1 + NEIGHBOURS].numbers;
    size_t edge = 0;
    while (edge < figure->rows && (outline[edge] > 0) == (outline[0] > 0)) {
        edge++;
    }
    const size_t merged = size_max(1, size_groups(figure->rows, WHOLE_BANDS)),
                 shift = (merged - edge % merged) % merged;
    double tallest = 0;
    for (size_t row = 0; row < figure->rows; row++) {
        struct band *band = &bands[(row + shift) / merged];
        band->output += figure->columns[0].numbers[row];
        band->rows++;
        band->in_event = outline[row] > 0;
        for (size_t side = 0; side < NEIGHBOURS; side++) {
            band->shares[side] += figure->columns[1 + side].numbers[row];
            tallest = fmax(tallest, band->shares[side]);
        }
    }
    char *heading = text_format("The output is %s; * marks the event:", figure->hints.xlabel);
    print_wrapped(out, INK_PLAIN, 0, heading);
    free(heading);
    print_text(out, INK_BOLD, "%11s  %-31s%s\n", "output", " first neighbour", " second neighbour");
    for (size_t i = 0; i < COUNT_OF(bands) && bands[i].rows > 0; i++) {
        print_band(out, &bands[i], tallest);
    }
}

/* The note ends in the verdict, so it goes last. */
static void print_audit(struct printer *out, const struct table *table)
{
    struct table figures = {.rows = table->rows, .width = table->width, .columns = table->columns};
    figures.hints.title = table->hints.title;
    print_table(out, &figures);
    print_distributions(out, table->hints.figure);
    print_wrapped(out, INK_PLAIN, 0, table->hints.note);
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
        .pinned = settings_choice(&call->settings, &option_pair) == PAIR_PINNED,
    };
    struct game *game =
        target->index < count_randomizers()
            ? randomizer_game(randomizers[target->index], &setup, err)
            : learner_game(call, learners[target->index - count_randomizers()], &setup, err);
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
        "it above d=1 too. A learner of your own is audited by its first ask.\n\n"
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
