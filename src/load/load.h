/* A data set from a user's files. */
#ifndef NLDP_LOAD_LOAD_H
#define NLDP_LOAD_LOAD_H

#include "data/dataset.h"
#include "load/identity.h"
#include "load/labels.h"

/* The options of `load` that size the parts and choose the columns. */
extern const struct option_spec load_option_public, load_option_test, load_option_drop,
    load_option_keep, load_option_shuffle, load_option_scale;

/* All the options that dataset_load obeys, for a command's table of options. */
#define LOAD_OPTIONS                                                                               \
    &load_option_label, &load_option_positive, &load_option_above, &load_option_task,              \
        &load_option_range, &load_option_public, &load_option_test, &load_option_drop,             \
        &load_option_keep, &load_option_shuffle, &load_option_scale, READ_OPTIONS

/* Which files to load, and how. The request borrows everything that it points to. */
struct load_request {
    const char *title; /* what the data set will be called */

    /* By part: the first file, and then those that public= and test= name, or NULL. */
    const char *paths[PART_COUNT];
    const struct settings *settings; /* LOAD_OPTIONS */
    struct random_key key;           /* for shuffling the rows */
    struct progress *progress;
    bool familiar; /* the file is bundled, so its last column is known to be the label */
    bool literal;  /* load as tidy=no does, whatever the settings say */

    /* Returns the key to shuffle by in place of `key`, once the `files` of all the parts have been
     * read. Whoever sets this embeds the request in a record of its own. May be NULL. */
    struct random_key (*key_for)(const struct load_request *self,
                                 const struct file_identity files[PART_COUNT]);
};

/* Returns the file that `option`, which is public= or test=, names. The string stays in `settings`.
 * Returns NULL if the option is a number or was left out. */
const char *load_file_option(const struct settings *settings, const struct option_spec *option);

/* Reads the files of `request` and splits them into a data set, which the caller releases. Returns
 * NULL on failure. Either way, it may add lines to `warnings`. */
MUST_CHECK struct dataset *dataset_load(const struct load_request *request, struct text *warnings,
                                        struct error *err);

#endif
