/* What a format of handouts must be able to write. */
#ifndef NLDP_VIEW_HANDOUT_MARKUP_H
#define NLDP_VIEW_HANDOUT_MARKUP_H

#include "view/print/transcript.h"

/* A format of handouts. Each function adds one piece to `page`. The words that a function is given
 * are plain text, which it must escape. */
struct markup {
    const char *extension;
    bool links_figures; /* whether figures are files of their own, and not inside the page */
    void (*head)(struct text *page, const char *title);
    void (*foot)(struct text *page, const char *footer);

    /* Adds `count` entries in a row that are commands and their output. */
    void (*session)(struct text *page, const struct entry *entries, size_t count);

    /* Adds prose, a note or a warning, as `kind` says. */
    void (*paragraph)(struct text *page, enum entry_kind kind, const char *words);

    /* Adds a table, which is laid out as ENTRY_TABLE describes. */
    void (*table)(struct text *page, const struct entry *table);

    /* Adds a figure. `picture` is the name of its file if `links_figures` is set, and otherwise the
     * SVG itself. */
    void (*figure)(struct text *page, const char *picture, const char *caption);
};

extern const struct markup markup_html, markup_markdown;

/* Adds `length` bytes to `page` as valid UTF-8. A broken byte, or a control character other than
 * newline and tab, becomes U+FFFD. If `escape` is not NULL and returns a string for an ASCII
 * character, that string is written in the character's place. */
void markup_add(struct text *page, const char *bytes, size_t length,
                const char *(*escape)(char byte));

/* Returns the text of `output` without the newlines at its two ends, and sets `*length` to the
 * length of what is left. The result points into `output`. */
const char *markup_trim(const struct text *output, size_t *length);

#endif
