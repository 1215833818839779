/* How an experiment shows itself while it runs. The view embeds this in a record of its own. */
#ifndef NLDP_STUDY_WATCHER_H
#define NLDP_STUDY_WATCHER_H

#include "data/table.h"

struct study_state {
    size_t done, total; /* trials; `total` may be an estimate */
    size_t failed;
    const struct table *table; /* the results so far, with hints for drawing them, or NULL */
    const char *remark;        /* a sentence on what is going on, or NULL */
};

/* Called on the main thread only. A watcher stops the experiment through the cancel flag. */
struct study_watcher {
    /* Cheap: whether it is time to build a state and show it. */
    bool (*due)(struct study_watcher *self);
    void (*show)(struct study_watcher *self, const struct study_state *state);
};

#endif
