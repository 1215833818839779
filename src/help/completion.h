/* Tab completion: what may come next in a half-typed line. */
#ifndef NLDP_HELP_COMPLETION_H
#define NLDP_HELP_COMPLETION_H

#include "lang/session/session.h"
#include "lang/syntax/input.h"

/* One word that could finish a line. */
struct candidate {
    char *text;
    char *meaning; /* a line that says what the word is, or NULL */
};

/* The words that could finish a line. */
struct completions {
    const struct session *session;
    struct span stem;        /* the end of the line, which each item would replace */
    struct span previous;    /* the last positional word before the stem, or empty */
    struct candidate *items; /* in order, and distinct */
    size_t count;
    bool are_files;
    bool unfinished; /* the word may well go on, as `run` does to `run.error` */
};

/* The completions of `line`, the text to the left of the cursor. Nothing is run. The result borrows
 * `line`, and the caller gives it to completions_free. */
struct completions complete(const struct session *session, const char *line);

/* Frees the items of `completions`. */
void completions_free(struct completions *completions);

/* Adds `word` followed by `suffix` to the items, if that text starts with the stem. */
void completions_offer(struct completions *completions, const char *word, const char *suffix);

/* Adds an item as completions_offer does, with a copy of `meaning`, which may be NULL. */
void completions_explain(struct completions *completions, const char *word, const char *suffix,
                         const char *meaning);

/* Adds the name of each of the user's definitions, of whatever kind. */
void completions_offer_definitions(struct completions *completions);

/* Adds the name of each variable whose value is of one of `kinds`. */
void completions_offer_variables(struct completions *completions, unsigned kinds);

#endif
