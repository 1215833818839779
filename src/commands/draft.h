/* Drafts: the temporary files in which `edit` hands a definition to the user's editor.
 *
 * A draft that the user has changed stays on the disk until it is discarded, even after the program
 * ends. The drafts belong to the process. */
#ifndef NLDP_COMMANDS_DRAFT_H
#define NLDP_COMMANDS_DRAFT_H

#include "base/error.h"

/* The file in which one definition is edited. */
struct draft {
    char *path;
    char *original; /* what the file held at first */
    struct draft *next;
};

/* The draft that was made from `source`, with any changes that it has had; or else a new one, named
 * after `name`. Returns NULL if the file cannot be written. */
MUST_CHECK struct draft *draft_open(const char *name, const char *source, struct error *err);

/* Runs the user's editor on `draft`, and waits for it. Fails unless the editor ends well. */
MUST_CHECK bool draft_edit(const struct draft *draft, struct error *err);

/* Whether the file of `draft` exists, and holds anything but its original text. */
bool draft_is_changed(const struct draft *draft);

/* Removes the file of `draft`, and frees the draft. */
void draft_discard(struct draft *draft);

#endif
