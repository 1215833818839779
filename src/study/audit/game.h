/* The distinguishing game. A mechanism runs on one of two neighbours, which are inputs that differ
 * in one user's row. The adversary reduces the mechanism's output to one number, the statistic, and
 * tries to tell from it which neighbour it was. */
#ifndef NLDP_STUDY_AUDIT_GAME_H
#define NLDP_STUDY_AUDIT_GAME_H

#include "base/work.h"
#include "learn/learner.h"

enum { NEIGHBOURS = 2, GAME_MOST_CELLS = 3 };

/* The neighbours of a game against a curator. */
enum curator_pair {
    PAIR_BEST,   /* whichever of the others applies and tells most */
    PAIR_PLAIN,  /* all the private rows are on one point */
    PAIR_PINNED, /* many agreeing rows fix the label of every public row but one */
    PAIR_RIDGE,  /* the row that differs decides into which of two valleys a local search falls */
};

/* Two inputs that the user chose as the neighbours. Their numbers are borrowed, and are NULL if the
 * user chose none. */
struct neighbours {
    const double *numbers[NEIGHBOURS];
    size_t lengths[NEIGHBOURS];
};

/* Anything random that can be run on two neighbours of its own, and claims a guarantee. */
struct mechanism {
    struct guarantee claim;
    size_t width; /* of an output: its finite numbers, and last one that stands for its shape */

    /* Writes to `outputs` those of `count` trials on this `neighbour`, from trial number `first`.
     * `key` and a trial's number decide its draws. Safe on any thread. */
    bool (*run)(const struct mechanism *self, size_t neighbour, const struct random_key *key,
                size_t first, size_t count, double *outputs, struct error *err);
};

/* What a game is set up from. */
struct game_request {
    const struct settings *settings; /* eps= and delta=, and a learner's other options */
    size_t d;
    bool halve_noise; /* plant a flaw: the mechanism runs at twice the ε or μ that it claims */
    struct random_key key;
    size_t trials;                /* or 0 for the usual number */
    struct progress *progress;    /* of a search; may be NULL */
    struct neighbours neighbours; /* against a randomizer or a mechanism only */

    /* Against a curator only. */
    enum task task;
    enum curator_pair pair;
};

/* A game that is ready to play. Each kind of game makes this the first member of its own record.
 * The functions below return a new game, which the caller ends with its `destroy`. They fail if the
 * options do not suit the mechanism, or if the mechanism fails while the game is set up. */
struct game {
    struct spend claimed;      /* by the mechanism without the flaw */
    struct guarantee promised; /* that claim as a guarantee, for the row that differs */
    bool hides_trust;          /* the user chose what a neighbour is, so the claim names no trust */
    bool inexact; /* nothing is claimed, and `claimed` is what an exact oracle would give */
    const char *statistic; /* the adversary's number, as an axis label */
    const char *setting;   /* a sentence on the two neighbours */
    size_t cost;           /* of a trial, in arithmetic operations, roughly */
    size_t usual_trials;   /* as many as take a few seconds at most */

    /* Anything else that the game has measured: further columns for the result, and a sentence
     * about them, or NULL. */
    struct cell cells[GAME_MOST_CELLS];
    size_t cell_count;
    const char *remark;

    /* Plays `count` trials on this `neighbour`, from trial number `first`, and writes the statistic
     * of each to `out`. Safe on any thread. */
    bool (*play)(const struct game *game, size_t neighbour, size_t first, size_t count, double *out,
                 struct error *err);
    void (*destroy)(struct game *game);
};

/* Returns a game against one report of a randomizer of this `type`. */
MUST_CHECK struct game *game_of_randomizer(const struct randomizer_type *type,
                                           const struct game_request *request, struct error *err);

/* Returns a game against one report of a `randomizer` whose likelihood ratio is not known, as a
 * script's is not, or whose neighbours the user chose. A search finds the statistic, and the
 * neighbours if none were chosen. */
MUST_CHECK struct game *game_by_search(const struct randomizer *randomizer,
                                       const struct game_request *request, struct error *err);

/* Returns a game against `mechanism`, which must outlive it. A search finds the statistic. */
MUST_CHECK struct game *game_of_mechanism(const struct mechanism *mechanism,
                                          const struct game_request *request, struct error *err);

/* Returns a game against a learner of this `type`: against a user's whole message if it is local,
 * and against its model if it is a curator. For a script, the game is against whichever `ask` or
 * part tells most. */
MUST_CHECK struct game *game_of_learner(const struct learner_type *type,
                                        const struct game_request *request, struct error *err);

/* Returns a game against the model that a central learner of this `type` outputs. */
MUST_CHECK struct game *game_of_curator(const struct learner_type *type,
                                        const struct game_request *request, struct error *err);

/* Tries each of `count` games on trials from its first half, which no bound is taken from. Returns
 * the game that tells most, and destroys the others. If a trial fails, or if the last games are
 * NULL because one could not be made, it destroys them all. */
MUST_CHECK struct game *game_best_of(struct game *const *games, size_t count,
                                     const struct game_request *request, struct error *err);

#endif
