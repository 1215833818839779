/* Pages of the manual, printed for the terminal. */
#ifndef NLDP_HELP_SCREEN_PAGE_H
#define NLDP_HELP_SCREEN_PAGE_H

#include "help/page.h"
#include "view/print/print.h"

/* A page that prints itself. Entries are held back until their list ends, so that their meanings
 * line up. */
struct screen_page {
    struct page page; /* write here */
    struct printer *out;
    bool open_line; /* the next part needs no empty line before it */
    char **entries; /* a term, its meaning, a term, … */
    size_t entry_count;
};

/* An empty page that prints to `out`, which it borrows. Call screen_page_close at the end. */
struct screen_page screen_page_for(struct printer *out);

/* Prints and frees the entries that `screen` is still holding back. */
void screen_page_close(struct screen_page *screen);

#endif
