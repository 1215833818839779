/* One part of a sweep as an ordinary table, and the whole sweep from all of its parts.
 * The table is a stored format, laid out in docs/experiments.md: a change to it needs a new
 * SHARD_FORMAT. */
#ifndef NLDP_STUDY_SWEEP_SHARD_H
#define NLDP_STUDY_SWEEP_SHARD_H

#include "study/sweep/sweep.h"

enum { SHARD_FORMAT = 1 };

/* Reads `text`, which must be "I/N" with I from 1 to N, into `shard`. */
MUST_CHECK bool shard_parse(const char *text, struct shard *shard, struct error *err);

/* Makes the table of a sweep that ran `shard`, with a row for each finished trial. `plan` is from
 * manifest_write. The caller releases the table, which is NULL on failure. */
MUST_CHECK struct table *shard_table(const struct sweep *sweep, struct shard shard,
                                     const char *plan, struct error *err);

/* A sweep that is being put together from its shards. Starts as {0}. */
struct merger {
    struct sweep sweep;
    char *plan;    /* as manifest_write wrote it */
    char *first;   /* the name of the file that the plan came from */
    char **names;  /* of the file that held each shard, or NULL */
    size_t shards; /* how many the sweep was split into */
};

/* Takes in the shard in `table`, which was read from the file `name` and stays the caller's. Fails
 * if it is no shard, is damaged or partial, is of another sweep or release, or was added before.
 * After a failure the merger can only be freed. */
MUST_CHECK bool merger_add(struct merger *merger, const char *name, const struct table *table,
                           struct error *err);

/* Makes exactly the table that the whole sweep would have given. The caller releases it. Fails if a
 * shard is missing. */
MUST_CHECK struct table *merger_table(const struct merger *merger, struct error *err);

/* Frees what `merger` holds. */
void merger_free(struct merger *merger);

#endif
