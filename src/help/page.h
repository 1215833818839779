/* A page of the manual, as a sequence of parts. The terminal, the search of `apropos` and the man
 * page each supply a struct page, and the same code writes to all three, so they agree. */
#ifndef NLDP_HELP_PAGE_H
#define NLDP_HELP_PAGE_H

/* The kinds of text on a page. */
enum page_part {
    PAGE_HEADING,
    PAGE_PROSE,   /* paragraphs, separated by an empty line */
    PAGE_USAGE,   /* lines that are shown as they are, without wrapping */
    PAGE_EXAMPLE, /* such lines, which are commands that work in a new session */
};

/* Where a page is written to: first its title, and then parts and entries in any order. An entry is
 * one item of a list of terms. */
struct page {
    void (*title)(struct page *self, const char *name, const char *summary);
    void (*part)(struct page *self, enum page_part part, const char *text);
    void (*entry)(struct page *self, const char *term, const char *meaning);
};

#endif
