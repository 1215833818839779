/* Finds the message that a local learner asks for, by starting the learner on made-up data.
 *
 * A script's map may ignore the label or the features, and may differ from one `ask` to the next.
 * So every `ask` is tried on many made-up users, and the game is played where the two values are
 * farthest apart. */
#include "study/audit/game_local.h"

#include "data/generate.h"
#include "privacy/population.h"

/* A learner is started on made-up data of this size, to see what message it asks for. Only a
 * scripted learner has to take a step for that. */
enum { SAMPLE_PRIVATE_ROWS = 20000, SAMPLE_PUBLIC_ROWS = 200 };

/* Returns made-up data for a learner to start on, which the caller releases. */
static struct dataset *sample_data(const struct game_request *request, struct error *err)
{
    const struct generator *sphere = generator_find("sphere", err);
    const struct random_key key = random_key_derive(&request->key, "sample", 0);
    struct settings sizes = {0};
    const bool ok =
        sphere &&
        settings_put_number(&sizes, option_find(sphere->options, "d"), (double)request->d, err) &&
        settings_put_number(&sizes, &generator_option_n, SAMPLE_PRIVATE_ROWS, err) &&
        settings_put_number(&sizes, &generator_option_public, SAMPLE_PUBLIC_ROWS, err) &&
        settings_put_number(&sizes, &generator_option_test, 1, err);
    struct dataset *data = ok ? generate(sphere, &sizes, &key, NULL, err) : NULL;
    settings_free(&sizes);
    return data;
}

/* Starts the learner on made-up data, and returns its run after this many `steps`. A built-in
 * learner asks for its message when it is created, and a script asks once in each step. */
static struct run *start_asking(const struct learner_type *type, size_t steps,
                                const struct game_request *request, struct error *err)
{
    struct dataset *data = sample_data(request, err);
    if (!data) {
        return NULL;
    }
    const struct run_request start = {
        .type = type,
        .settings = request->settings,
        .data = data,
        .key = request->key,
        .unwatched = true,
    };
    struct run *run = run_create(&start, err);
    dataset_release(data); /* the run has its own reference */
    if (!run) {
        return NULL;
    }
    if (steps > 0 && !run_advance(run, (struct run_stop){.steps = steps}, err)) {
        run_free(run);
        return NULL;
    }
    if (!population_message(run->population)) {
        error_set(err, "%s asks users for no message", type->name);
        run_free(run);
        return NULL;
    }
    return run;
}

enum { MOST_LENGTHS = 8 };

/* What the asks of a script are like. Asks are numbered from 1. */
struct asks {
    size_t count;
    bool cut_short; /* the script failed after that many */

    /* The ask and the pair whose two values are farthest apart. */
    size_t best;
    struct probe_pair pair;

    size_t blind, first_blind; /* the asks on which every user has the same value */

    /* The randomizer at each length of report that was asked for. If there are too many lengths,
     * the last place goes to the longest of the rest, where too little noise shows most. */
    struct randomizer randomizers[MOST_LENGTHS];
    size_t lengths;
};

/* Adds to `asks` the one whose message this is. A later ask or pair must be clearly better to win.
 */
static void note_ask(struct asks *asks, const struct message *message, size_t d)
{
    const struct probe_pair pair = probes_farthest(message, d);
    const struct randomizer *randomizer = &message->parts[0].randomizer;
    asks->count++;
    if (asks->count == 1 || probes_farther(pair, asks->pair)) {
        asks->best = asks->count;
        asks->pair = pair;
    }
    if (pair.distance == 0 && asks->blind++ == 0) {
        asks->first_blind = asks->count;
    }
    for (size_t i = 0; i < asks->lengths; i++) {
        if (asks->randomizers[i].d == randomizer->d) {
            return;
        }
    }
    if (asks->lengths < MOST_LENGTHS) {
        asks->randomizers[asks->lengths++] = *randomizer;
    } else if (randomizer->d > asks->randomizers[MOST_LENGTHS - 1].d) {
        asks->randomizers[MOST_LENGTHS - 1] = *randomizer;
    }
}

/* Runs a script to its end on made-up data, and fills in `asks`. A script may need more rows than
 * were made up, so a failure after its first ask only ends the list. */
static bool list_asks(const struct learner_type *type, const struct game_request *request,
                      struct asks *asks, struct error *err)
{
    struct run *run = start_asking(type, 1, request, err);
    if (!run) {
        return false;
    }
    *asks = (struct asks){0};
    note_ask(asks, population_message(run->population), request->d);
    while (!asks->cut_short && !learner_done(run->learner)) {
        if (run_advance(run, (struct run_stop){.steps = 1}, err)) {
            note_ask(asks, population_message(run->population), request->d);
        } else {
            asks->cut_short = true;
        }
    }
    run_free(run);
    return !asks->cut_short || err->kind != ERROR_INTERRUPTED;
}

/* Tells which ask was chosen, and which could not be tested. */
static void describe_asks(const struct asks *asks, struct text *out)
{
    text_printf(out, "The learner asked %s time%s", format_count(asks->count).text,
                plural(asks->count));
    if (asks->cut_short) {
        text_add(out, ", and then failed on the made-up data, so no later ask was tried");
    }
    text_printf(
        out,
        ". The audit plays ask %s on users with %s, whose values are %s apart. No ask "
        "and pair that it tried was clearly farther, and the noise is meant to hide a distance of "
        "2.",
        format_count(asks->best).text, probes_describe(asks->pair),
        format_number(asks->pair.distance, 3).text);
    if (asks->blind > 0 && asks->pair.distance > 0) {
        text_printf(out, " On ask %s", format_count(asks->first_blind).text);
        if (asks->blind > 1) {
            text_printf(out, " and %s more", format_count(asks->blind - 1).text);
        }
        text_printf(out,
                    " all %d made-up users have the same value, so there every pair tells nothing.",
                    PROBES);
    }
}

/* Returns the most telling of the games against a scripted randomizer, at each length in `asks`. */
static struct game *search_each_length(const struct asks *asks, const struct game_request *request,
                                       struct error *err)
{
    struct game *games[MOST_LENGTHS] = {0};
    for (size_t i = 0; i < asks->lengths; i++) {
        games[i] = game_by_search(&asks->randomizers[i], request, err);
        if (!games[i]) {
            for (size_t j = 0; j < i; j++) {
                games[j]->destroy(games[j]);
            }
            return NULL;
        }
    }
    return game_best_of(games, asks->lengths, request, err);
}

static struct game *game_of_script(const struct learner_type *type,
                                   const struct game_request *request, struct error *err)
{
    struct asks asks;
    if (!list_asks(type, request, &asks, err)) {
        return NULL;
    }
    if (!asks.randomizers[0].type->log_ratio) {
        return search_each_length(&asks, request, err);
    }
    /* An ask's map lasts only until the next step, so the script is run again as far as the best.
     */
    struct run *run = start_asking(type, asks.best, request, err);
    if (!run) {
        return NULL;
    }
    struct text remark = {0};
    describe_asks(&asks, &remark);
    struct game *game = game_of_run(run, asks.pair, text_string(&remark), request);
    text_free(&remark);
    return game;
}

struct game *game_of_message(const struct learner_type *type, const struct game_request *request,
                             struct error *err)
{
    if (type->has_parts) {
        error_set(err,
                  "%s is built with fit, and its users send the messages of its parts; audit each "
                  "of those methods",
                  type->name);
        return NULL;
    }
    if (type->script) {
        return game_of_script(type, request, err);
    }
    struct run *run = start_asking(type, 0, request, err);
    if (!run) {
        return NULL;
    }
    const struct message *message = population_message(run->population);
    if (!message->parts[0].randomizer.type->log_ratio) {
        struct game *searched = game_by_search(&message->parts[0].randomizer, request, err);
        run_free(run);
        return searched;
    }
    return game_of_run(run, probes_usual(message), NULL, request);
}
