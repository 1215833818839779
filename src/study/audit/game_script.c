/* Finds where a scripted learner tells most about a user, by running it on made-up data.
 *
 * A script's map may ignore the label or the features, and may differ from one `ask` to the next.
 * So every `ask` is tried on many made-up users, and the game is played where the two values are
 * farthest apart. Each part has the game of its own method. No user is heard in two places, so the
 * learner is as private as the place that tells most. */
#include "base/memory.h"
#include "privacy/population.h"
#include "study/audit/game_learner.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LENGTHS = 8, MOST_PARTS = 8 };

/* What the asks of a script are like. Asks are numbered from 1. */
struct asks {
    size_t count;

    /* The ask and the pair whose two values are farthest apart. */
    size_t best, best_step;
    struct probe_pair pair;

    size_t blind, first_blind; /* the asks on which every user has the same value */

    /* The randomizer at each length of report that was asked for. If there are too many lengths,
     * the last place goes to the longest of the rest, where too little noise shows most. */
    struct randomizer randomizers[MOST_LENGTHS];
    size_t lengths;
};

/* Adds to `asks` the one of this `step`, whose message this is. A later ask or pair must be clearly
 * better to win.
 */
static void note_ask(struct asks *asks, const struct message *message, size_t step, size_t d)
{
    const struct probe_pair pair = probes_farthest(message, d);
    const struct randomizer *randomizer = &message->parts[0].randomizer;
    asks->count++;
    if (asks->count == 1 || probes_farther(pair, asks->pair)) {
        asks->best = asks->count;
        asks->best_step = step;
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

/* Where a script hears its users. Steps are numbered from 1. */
struct survey {
    struct asks asks;
    size_t part_count;
    size_t part_steps[MOST_PARTS]; /* the first step of each part that differs from the others */
    char *part_words[MOST_PARTS];  /* its method and options */
    bool more_parts;               /* there was no room for them all */
    bool cut_short;                /* the script failed before its end */
};

static struct hearing last_hearing(const struct run *run)
{
    return run->learner->plan->last_hearing(run->learner);
}

/* The message of the `ask` in the last step of `run`. For a curator it holds only the map. */
static struct message last_message(const struct run *run)
{
    if (run->population) {
        return *population_message(run->population);
    }
    return (struct message){.part_count = 1,
                            .parts = {{QUANTITY_MAPPED, .map = last_hearing(run).map}}};
}

/* Adds the part that took this `step`, unless an earlier one differs from it only in w=. */
static void note_part(struct survey *survey, struct hearing hearing, size_t step)
{
    struct settings settings = {0};
    struct text words = {0};
    settings_merge(&settings, hearing.settings);
    settings_remove(&settings, option_start_w.name);
    text_printf(&words, "%s ", hearing.part->name);
    settings_describe(&settings, &words);
    bool known = false;
    for (size_t i = 0; i < survey->part_count; i++) {
        known = known || strcmp(survey->part_words[i], text_string(&words)) == 0;
    }
    if (!known && survey->part_count == MOST_PARTS) {
        survey->more_parts = true;
    } else if (!known) {
        survey->part_steps[survey->part_count] = step;
        survey->part_words[survey->part_count++] = xstrdup(text_string(&words));
    }
    text_free(&words);
    settings_free(&settings);
}

/* Steps `run` to its end, and fills in `survey`. A script may need more rows than were made up, so
 * a failure after it has heard somebody only ends the survey. */
static bool survey_run(struct run *run, size_t d, struct survey *survey, struct error *err)
{
    for (size_t step = 1; !learner_done(run->learner); step++) {
        if (!run_advance(run, (struct run_stop){.steps = 1}, err)) {
            survey->cut_short = true;
            return survey->asks.count + survey->part_count > 0 && err->kind != ERROR_INTERRUPTED;
        }
        const struct hearing hearing = last_hearing(run);
        if (hearing.part) {
            note_part(survey, hearing, step);
        } else if (hearing.map) {
            const struct message message = last_message(run);
            note_ask(&survey->asks, &message, step, d);
        }
    }
    return true;
}

/* Tells which ask was chosen, and which could not be tested. */
static void describe_asks(const struct asks *asks, struct text *out)
{
    text_printf(out, "The learner asked %s time%s", format_count(asks->count).text,
                plural(asks->count));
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
            break;
        }
    }
    return game_best_of(games, asks->lengths, request, err);
}

/* A game against one place in a script, with the run that holds that place's map or settings. */
struct place_game {
    struct game base;
    struct game *inner;
    struct run *run; /* may be NULL */
    struct text remark;
};

static bool play(const struct game *base, size_t neighbour, size_t first, size_t count, double *out,
                 struct error *err)
{
    const struct game *inner = ((const struct place_game *)base)->inner;
    return inner->play(inner, neighbour, first, count, out, err);
}

static void destroy(struct game *base)
{
    struct place_game *game = (struct place_game *)base;
    game->inner->destroy(game->inner);
    run_free(game->run);
    text_free(&game->remark);
    free(game);
}

/* Takes over `inner` and `run`, and returns a game whose remark starts with `words`. Returns NULL
 * if `inner` is NULL. */
static struct game *with_remark(struct game *inner, struct run *run, const char *words)
{
    if (!inner) {
        run_free(run);
        return NULL;
    }
    struct place_game *game = xcalloc(1, sizeof *game);
    *game = (struct place_game){.base = *inner, .inner = inner, .run = run};
    text_add(&game->remark, words);
    if (inner->remark) {
        text_printf(&game->remark, " %s", inner->remark);
    }
    game->base.remark = text_string(&game->remark);
    game->base.play = play;
    game->base.destroy = destroy;
    return &game->base;
}

/* An ask's map lasts only until the next step, so the script is run again as far as the best. */
static struct game *game_of_asks(const struct learner_type *type, const struct asks *asks,
                                 const struct game_request *request, struct error *err)
{
    const struct randomizer_type *mechanism = asks->randomizers[0].type; /* NULL for a curator */
    if (mechanism && !mechanism->log_ratio) {
        return search_each_length(asks, request, err);
    }
    struct run *run = sample_run(type, asks->best_step, request, err);
    if (!run) {
        return NULL;
    }
    struct text remark = {0};
    describe_asks(asks, &remark);
    struct game *game;
    if (mechanism) {
        game = game_of_run(run, asks->pair, text_string(&remark), request);
    } else {
        const struct message message = last_message(run);
        game = with_remark(game_of_curated_mean(&message, asks->pair, request), run,
                           text_string(&remark));
    }
    text_free(&remark);
    return game;
}

/* Returns the game against the part that takes this `step`. */
static struct game *game_of_part(const struct learner_type *type, size_t step,
                                 const struct game_request *request, struct error *err)
{
    struct run *run = sample_run(type, step, request, err);
    if (!run) {
        return NULL;
    }
    const struct hearing hearing = last_hearing(run);
    struct game_request own = *request;
    own.settings = hearing.settings;
    char *words = text_format("The audit plays the part %s, against that part's own claim%s.",
                              hearing.part->name,
                              run_spend(run).trust == TRUST_SHUFFLE
                                  ? ", which is the ε₀ of a shuffled run on 20,000 users"
                                  : "");
    struct game *game = with_remark(game_of_learner(hearing.part, &own, err), run, words);
    free(words);
    return game;
}

/* Returns the most telling of the games against the asks and each of the parts. */
static struct game *best_place(const struct learner_type *type, const struct survey *survey,
                               const struct game_request *request, struct error *err)
{
    struct game *games[MOST_PARTS + 1] = {0};
    const size_t count = survey->part_count + (survey->asks.count > 0);
    if (count == 0) {
        error_set(err, "%s asks users for no message", type->name);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (i < survey->part_count) {
            games[i] = game_of_part(type, survey->part_steps[i], request, err);
        } else {
            games[i] = game_of_asks(type, &survey->asks, request, err);
        }
        if (!games[i]) {
            break;
        }
    }
    struct game *game = game_best_of(games, count, request, err);
    if (count > 1) {
        game = with_remark(game, NULL,
                           "The places where the learner hears users were compared on the first "
                           "half of the trials, and the one that told most was kept.");
    }
    if (survey->more_parts) {
        game = with_remark(game, NULL, "Only the first 8 different parts were tried.");
    }
    if (survey->cut_short) {
        game = with_remark(game, NULL,
                           "The learner failed on the made-up data, so no later ask or part was "
                           "tried.");
    }
    return game;
}

struct game *game_of_script(const struct learner_type *type, const struct game_request *request,
                            struct error *err)
{
    if (request->pair == PAIR_PINNED) {
        error_blame(err, "pair", "pair=pinned is for ftpl and cover, and not for a script");
        return NULL;
    }
    struct run *run = sample_run(type, 0, request, err);
    if (!run) {
        return NULL;
    }
    struct survey survey = {0};
    struct game *game = NULL;
    if (type->has_parts && run_spend(run).trust == TRUST_NONE) {
        error_set(err, "%s has a part with no guarantee, so there is no claim to audit",
                  type->name);
    } else if (survey_run(run, request->d, &survey, err)) {
        game = best_place(type, &survey, request, err);
    }
    for (size_t i = 0; i < survey.part_count; i++) {
        free(survey.part_words[i]);
    }
    run_free(run);
    return game;
}
