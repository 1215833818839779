/* Plays games' trials on all threads, to choose among the games and to report the evidence. */
#include "study/audit/audit.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "study/audit/eps_bound.h"
#include "study/sweep/axes.h"

#include <math.h>
#include <stdlib.h>

/* An audit in progress. Its trials are played in slices, each of which is one loop over the
 * threads. */
struct auditor {
    struct progress relay; /* receives a slice's progress, and passes the total to `progress` */
    const struct audit_request *request;
    struct progress *progress;
    double *outputs[NEIGHBOURS]; /* the adversary's number in each trial, under each neighbour */
    size_t played;               /* trials in the slices before this one */
};

struct trial_loop {
    struct chunk_loop base;
    const struct auditor *auditor;
};

static void play_chunk(const struct chunk_loop *base, const struct chunk *chunk)
{
    const struct trial_loop *loop = (const struct trial_loop *)base;
    const struct game *game = loop->auditor->request->game;
    const size_t first = loop->auditor->played + chunk->first;
    struct error err;
    for (size_t side = 0; side < NEIGHBOURS; side++) {
        double *out = loop->auditor->outputs[side] + first;
        if (!cancel_poll(&err) || !game->play(game, side, first, chunk->count, out, &err)) {
            chunk_fail(chunk, &err);
            return;
        }
    }
}

/* What the trials so far show. */
struct findings {
    struct eps_bound eps, mu; /* `mu` is set only for a Gaussian claim */
    bool gaussian;
    bool constant; /* every trial gave the same output, so nothing was tested */
    bool eps_violated, mu_violated;
};

static bool is_constant(const struct outputs *outputs)
{
    for (size_t side = 0; side < NEIGHBOURS; side++) {
        for (size_t i = 0; i < outputs->count; i++) {
            if (outputs->of[side][i] != outputs->of[0][0]) {
                return false;
            }
        }
    }
    return true;
}

/* Bounds ε, and for a Gaussian claim μ too, from `outputs`, and compares the bounds with the
 * claim. */
static struct findings assess(const struct outputs *outputs, const struct game *game)
{
    const struct spend claimed = game->claimed;
    struct findings found = {eps_bound_from(outputs, claimed.delta),
                             .gaussian = game->promised.mu > 0 && game->promised.eps == 0,
                             .constant = is_constant(outputs)};
    if (found.gaussian) {
        found.mu = mu_bound_from(outputs, game->promised.slack);
        found.mu_violated = found.mu.lower > game->promised.mu;
    }
    const double eps_lower =
        found.gaussian ? eps_bound_strict(&found.eps, claimed.delta) : found.eps.lower;
    found.eps_violated = eps_lower > claimed.eps;
    return found;
}

/* Returns the event that the verdict rests on. For a Gaussian claim that is the event behind the
 * bound on μ, unless only the claim of ε was violated. */
static const struct eps_bound *telling_event(const struct findings *found)
{
    if (found->gaussian && (found->mu_violated || !found->eps_violated)) {
        return &found->mu;
    }
    return &found->eps;
}

static void describe_bound(const char *symbol, double lower, const char *confidence, double claimed,
                           const char *source, struct text *note)
{
    const int digits = fabs(lower / claimed - 1) < 0.001 ? 7 : 4;
    text_printf(note, "%s is at least %s with %s confidence, %s the %s %s", symbol,
                format_number(lower, digits).text, confidence, lower > claimed ? "above" : "within",
                format_number(claimed, digits).text, source);
}

/* Tells how often the chosen event happened, and what follows. */
static void describe_verdict(const struct audit_request *request, const struct findings *found,
                             struct text *note)
{
    const struct game *game = request->game;
    const struct eps_bound *event = telling_event(found);
    const bool violated = found->eps_violated || found->mu_violated;
    const char *source = game->inexact ? "that an exact oracle would give" : "claimed";
    const char *passed = game->inexact ? "No leak found" : "Passed";
    text_printf(note,
                "Half of the trials chose an event: an output %s %s. In the other %s it "
                "happened %s time%s for the first neighbour and %s for the second.\n%s: ",
                event->above ? "above" : "below", format_number(event->threshold, 3).text,
                format_count(event->tries).text, format_count(event->hits[0]).text,
                plural(event->hits[0]), format_count(event->hits[1]).text,
                violated ? "Violated" : passed);
    if (found->gaussian) {
        describe_bound("μ = sensitivity/σ", found->mu.lower, "97.5%", game->promised.mu, source,
                       note);
        text_add(note, ". By an event of its own, ");
    }
    describe_bound("ε", found->eps.lower, "95%", game->claimed.eps, source, note);
    if (found->eps.lower > game->claimed.eps && !found->eps_violated) {
        text_add(note, ", but not with the 97.5% that each of two bounds needs");
    }
    if (!violated && game->inexact) {
        text_add(note,
                 ". The learner still has no guarantee: other neighbours, or more trials, may "
                 "show a leak.");
    } else if (!violated) {
        text_add(note, ". A passed audit is no proof: other neighbours, or more trials, may show "
                       "more.");
    } else if (request->flawed) {
        text_add(note, ".");
    } else {
        if (game->inexact) {
            text_add(note,
                     ". The noise hides one row's effect on the true minimum, but need not hide "
                     "its effect on where a heuristic stops");
        }
        text_add(note,
                 ". By chance, up to one audit in twenty of a sound mechanism says so: repeat "
                 "it with another seed.");
    }
}

/* Gives `table` a note that tells in words what was played, what was seen, and what follows. */
static void add_note(const struct audit_request *request, const struct findings *found,
                     struct table *table)
{
    struct text note = {0};
    if (request->game->remark) {
        text_printf(&note, "%s\n", request->game->remark);
    }
    text_printf(&note, "%s ", request->game->setting);
    if (found->constant) {
        text_add(&note, "Every trial gave the same output, for both neighbours.\nNot tested: this "
                        "pair tells nothing, and would hide a flaw of any size.");
    } else {
        describe_verdict(request, found, &note);
    }
    table_hint(&table->hints.note, text_string(&note));
    text_free(&note);
}

static void describe_claim(const struct game *game, struct text *out)
{
    struct spend claimed = game->claimed;
    claimed.claimed = false; /* the title says so already */
    text_add(out, game->inexact ? "which with an exact oracle would have " : "which claims ");
    if (!game->hides_trust) {
        spend_describe(claimed, out);
        return;
    }
    text_printf(out, "ε=%.4g", claimed.eps);
    if (claimed.delta > 0) {
        text_printf(out, " δ=%.3g", claimed.delta);
    }
}

/* Returns the audit's table for the first `count` trials, and leaves what they show in `found`. */
static struct table *report(const struct auditor *auditor, size_t count, struct findings *found,
                            struct error *err)
{
    enum { GAUSSIAN_CELLS = 2, SHARED_CELLS = 8 };
    const struct audit_request *request = auditor->request;
    const struct spend claimed = request->game->claimed;
    const struct outputs outputs = {{auditor->outputs[0], auditor->outputs[1]}, count};
    *found = assess(&outputs, request->game);
    struct cell cells[SHARED_CELLS + GAME_MOST_CELLS] = {
        {"target", .text = request->target},
        {"claimed", .number = claimed.eps},
        {"delta", .number = claimed.delta},
        {"lower", .number = found->eps.lower},
        {"violated", .number = found->eps_violated || found->mu_violated},
        {"trials", .number = (double)count},
        {"mu", .number = request->game->promised.mu},
        {"mu_lower", .number = found->mu.lower},
    };
    size_t width = SHARED_CELLS - (found->gaussian ? 0 : GAUSSIAN_CELLS);
    for (size_t i = 0; i < request->game->cell_count; i++) {
        cells[width++] = request->game->cells[i];
    }
    struct table *table = table_new();
    struct table *figure = outputs_figure(&outputs, telling_event(found), err);
    table->hints.figure = figure;
    if (figure) {
        struct text title = {0};
        text_printf(&title, "audit of %s%s, ", request->target,
                    request->flawed ? " with half its noise" : "");
        describe_claim(request->game, &title);
        table_hint(&table->hints.title, text_string(&title));
        table_hint(&figure->hints.title, text_string(&title));
        table_hint(&figure->hints.xlabel, request->game->statistic);
        text_free(&title);
        add_note(request, found, table);
    }
    if (!figure || !table_append(table, cells, width, err)) {
        table_release(table);
        return NULL;
    }
    return table;
}

struct audit_state {
    struct progress_state base;
    const struct auditor *auditor;
};

/* Supplies the display of progress with the result of the trials so far. */
static struct table *describe(struct progress_state *self, struct text *remark)
{
    const struct auditor *auditor = ((struct audit_state *)self)->auditor;
    struct error ignored;
    const struct game *game = auditor->request->game;
    struct findings found;
    struct table *table = report(auditor, (size_t)self->done, &found, &ignored);
    const double lower = found.gaussian ? found.mu.lower : found.eps.lower;
    const double claimed = found.gaussian ? game->promised.mu : game->claimed.eps;
    text_printf(remark, "So far the trials show that %s is at least %s; the claim is %s.",
                found.gaussian ? "μ" : "ε", format_number(lower, 3).text,
                format_number(claimed, 3).text);
    return table;
}

/* Reports the trials that are complete: those of the earlier slices, and what is done of this
 * `slice`, which is NULL between two slices. */
static void show_trials(struct progress *relay, struct progress_state *slice)
{
    const struct auditor *auditor = (struct auditor *)relay;
    const double done = (double)auditor->played + (slice ? slice->done : 0);
    struct audit_state state = {{"audit", done, (double)auditor->request->trials, 0, describe},
                                auditor};
    if (auditor->progress && done >= 2) {
        auditor->progress->show(auditor->progress, &state.base);
    }
}

static bool play_slice(struct auditor *auditor, size_t count, struct error *err)
{
    const size_t size = chunk_size_for(auditor->request->game->cost);
    const struct trial_loop loop = {{play_chunk, count, size, .progress = &auditor->relay},
                                    auditor};
    const bool ok = chunks_run(&loop.base, NULL, err);
    auditor->played += count;
    return ok;
}

/* Plays all the trials, in slices, so that the figure of even a quick audit is seen to fill in. */
static bool play_all(struct auditor *auditor, struct error *err)
{
    enum { SLICES = 20 };
    const size_t total = auditor->request->trials, slice = size_groups(total, SLICES);
    while (auditor->played < total) {
        if (!play_slice(auditor, size_min(slice, total - auditor->played), err)) {
            return false;
        }
        show_trials(&auditor->relay, NULL);
    }
    return true;
}

struct table *audit(const struct audit_request *request, struct progress *progress,
                    struct error *err)
{
    if (request->game->claimed.trust == TRUST_NONE) {
        error_set(err, "%s claims no privacy guarantee here, so there is none to audit",
                  request->target);
        return NULL;
    }
    double *outputs =
        memory_alloc(NEIGHBOURS * request->trials, sizeof *outputs, "the trials", err);
    if (!outputs) {
        return NULL;
    }
    struct auditor auditor = {
        {show_trials}, request, progress, .outputs = {outputs, outputs + request->trials}};
    struct findings found;
    struct table *table = NULL;
    if (play_all(&auditor, err)) {
        table = report(&auditor, request->trials, &found, err);
    }
    memory_free(outputs);
    return table;
}

/* Returns how many trials each of the `games` is tried on: at most half of what any of them would
 * play, and fewer where trials are costly. */
static size_t trials_to_compare(struct game *const *games, size_t count,
                                const struct game_request *request)
{
    enum { LEAST = 500, MOST = 10000, OPERATIONS = 1000000000 };
    size_t trials = MOST;
    for (size_t i = 0; i < count; i++) {
        const size_t all = request->trials > 0 ? request->trials : games[i]->usual_trials;
        trials = size_min(trials, size_min(all / 2, size_max(LEAST, OPERATIONS / games[i]->cost)));
    }
    return trials;
}

/* Plays the first `trials` of `game`, and sets `*bound` to the lower bound that they give on ε, or
 * on μ for a Gaussian claim. */
static bool try_game(const struct game *game, size_t trials, double *bound, struct error *err)
{
    double *outputs = xcalloc(NEIGHBOURS * trials, sizeof *outputs);
    const struct audit_request request = {.game = game, .trials = trials};
    struct auditor auditor = {{show_trials}, &request, .outputs = {outputs, outputs + trials}};
    const bool ok = play_slice(&auditor, trials, err);
    if (ok) {
        const struct findings found =
            assess(&(struct outputs){{outputs, outputs + trials}, trials}, game);
        *bound = found.gaussian ? found.mu.lower : found.eps.lower;
    }
    free(outputs);
    return ok;
}

struct game *game_best_of(struct game *const *games, size_t count,
                          const struct game_request *request, struct error *err)
{
    struct game *best = games[count - 1] ? games[0] : NULL;
    const size_t trials = best ? trials_to_compare(games, count, request) : 0;
    double highest = 0;
    for (size_t i = 0; count > 1 && trials >= 2 && i < count; i++) {
        double bound = 0;
        if (!progress_report(request->progress, "choosing the neighbours", (double)i, (double)count,
                             err) ||
            !try_game(games[i], trials, &bound, err)) {
            best = NULL;
            break;
        }
        if (bound > highest) {
            highest = bound;
            best = games[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (games[i] && games[i] != best) {
            games[i]->destroy(games[i]);
        }
    }
    return best;
}
