/* The transcript: a record of what standard output has shown, from which a handout is made.
 *
 * It keeps commands, prose, tables and figures apart, so that a page can lay out each in its own
 * way. There is one transcript for the process, and only the main thread may use it. */
#ifndef NLDP_VIEW_PRINT_TRANSCRIPT_H
#define NLDP_VIEW_PRINT_TRANSCRIPT_H

#include "base/text.h"

/* What an entry of the transcript holds. */
enum entry_kind {
    ENTRY_COMMAND,
    ENTRY_OUTPUT, /* plain output; more output is added to the same entry */
    ENTRY_PROSE,
    ENTRY_NOTE, /* under a table */
    ENTRY_WARNING,

    /* The first line has a letter for each column: l to align it left, r to align it right. The
     * next line has the columns' names, and each later line is a row, with tabs between the cells.
     * Spaces after a number line its decimal point up with the others. */
    ENTRY_TABLE,
    ENTRY_FIGURE, /* a gnuplot script, which plot_render turns into SVG */
    ENTRY_PAUSE,  /* a handout folds away what follows */
};

/* One item of the transcript. The transcript owns its strings. */
struct entry {
    enum entry_kind kind;
    struct text text;
    char *caption; /* of a table, a figure or a fold; or NULL */
    bool cut;      /* whether the output was too long, so that its end was dropped */
};

/* Whether a transcript is being kept, and why. */
enum transcript_use {
    TRANSCRIPT_OFF,
    TRANSCRIPT_KEPT,  /* beside output that somebody is reading */
    TRANSCRIPT_ALONE, /* nobody is watching, so plots are recorded but not shown */
};

/* The entries so far, oldest first. */
struct transcript {
    enum transcript_use use;
    struct entry *entries;
    size_t count;
    size_t bytes; /* roughly the memory that the entries take */
    bool full;    /* whether the limit on size was reached, so that later entries were dropped */
};

/* Sets whether, and why, entries are kept from now on. The transcript is off until this is
 * called. */
void transcript_start(enum transcript_use use);

/* Returns the process's transcript, for reading. Adding an entry may move the entries in memory. */
const struct transcript *transcript(void);

/* Whether a new entry would be kept. Ask this before making an entry that is costly. */
bool transcript_has_room(void);

/* Adds an entry with copies of `text` and `caption`, which may be NULL. Does nothing if the
 * transcript is off or full. */
void transcript_add(enum entry_kind kind, const char *text, const char *caption);

/* Copies `length` bytes onto the last entry if that is output, and otherwise into a new entry. An
 * entry that would pass 64 KiB is marked as cut, and takes no more. */
void transcript_add_output(const char *bytes, size_t length);

/* Returns the number of entries, for transcript_shorten. Call it at the start of a statement: if
 * the last entry was cut, it starts a new one, so that the statement's output is kept. */
size_t transcript_mark(void);

/* Forgets all but the first `count` entries. */
void transcript_shorten(size_t count);

#endif
