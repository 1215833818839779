/* A survey is a release that is made without a learner: the raw reports of users (reports.h), or a
 * statistical query (queries.h). Users answer through a population, as they do for learners. Each
 * release respects the ledger's limit, and is charged to the ledger before any user reports. */
#ifndef NLDP_STUDY_SURVEY_H
#define NLDP_STUDY_SURVEY_H

#include "data/dataset.h"
#include "privacy/accounting/ledger.h"
#include "privacy/population.h"

/* Whom to ask, with which options and noise, and where to charge it. The caller owns all of it. */
struct survey {
    const struct dataset *data;
    struct ledger *ledger;
    const struct settings *settings;
    struct random_key key;
    struct progress *progress;

    /* Whether a release that the ledger's limit refuses is to be made, and charged, all the same.
     * Whoever sets this embeds the survey in a record of its own. */
    bool (*limit_is_waived)(const struct survey *self);
};

/* Returns whether the survey was given reveal=yes. */
bool survey_reveals(const struct survey *survey);

/* Fails if `charges` would pass a limit of the survey's ledger, unless the limit is waived. */
MUST_CHECK bool survey_admits(const struct survey *survey, const struct ledger *charges,
                              struct error *err);

/* Appends to `title` the reason, if there is one, why the survey has no guarantee. */
void survey_describe_exposure(const struct survey *survey, struct text *title);

/* Records in `charges` the reason, if there is one, why the data set has no guarantee. */
void survey_charge_exposure(const struct survey *survey, struct ledger *charges);

/* A release, and its charge. It starts as {.key = the survey's key}. */
struct collection {
    struct random_key key; /* from which its noise is derived */
    struct ledger *charges;
    struct population *population;
    struct release *release;
};

/* Opens a release in which the `users` among `rows` each send `message`. `owner` names the release
 * in the ledger. The caller ends it with collection_close. */
void collection_open(struct collection *collection, const struct survey *survey, const char *owner,
                     const struct rows *rows, struct users users, const struct message *message);

/* Frees whatever `collection` holds. */
void collection_close(struct collection *collection);

/* Returns the charges of `collection`, with their fingerprints, for the caller to release. If its
 * key would repeat the noise of a different release, the collection is closed and given another
 * key, and must be opened again. `question` is as in struct charge_source. */
struct ledger *collection_charges(struct collection *collection, const struct survey *survey,
                                  const char *owner, const char *definition, const char *question);

#endif
