/* The block that is being typed at the prompt. Its good lines are kept, so that a mistyped line can
 * be asked for again, and the history gets the whole block as one entry. */
#ifndef NLDP_SHELL_BLOCK_H
#define NLDP_SHELL_BLOCK_H

#include "lang/session/state.h"

/* What has been typed of the present statement. */
struct typed_block {
    struct block_watcher watcher;
    struct session *session;
    const char *history; /* the path of the history file, or NULL */
    struct text good;    /* the lines of the open block that have been parsed without a mistake */
    struct text entry;   /* what has been typed since the history's last entry */
    size_t drafts;       /* the single lines that stand in the history until the entry does */
};

/* An empty block, which borrows `session` and `history`. Give it to block_close afterwards. */
struct typed_block block_open(struct session *session, const char *history);

/* Takes note of `text`, which was typed inside `depth` blocks. Returns the text with the indent
 * that the prompt showed, which the caller frees. */
char *block_add(struct typed_block *block, const char *text, size_t depth);

/* Forgets the line `mistyped`, though Up still recalls it. Returns the lines before it, for
 * the parser to read again. The caller frees them. */
char *block_rewind(struct typed_block *block, const char *mistyped);

/* Writes what has been typed to the history, and empties the block. */
void block_close(struct typed_block *block);

#endif
