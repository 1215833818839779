/* The glossary: plain definitions of the terms that screens use. Its text is the bundled file
 * scripts/glossary.txt, whose first lines give the format. */
#ifndef NLDP_HELP_GLOSSARY_H
#define NLDP_HELP_GLOSSARY_H

#include "base/text.h"
#include "help/page.h"

#include <stdbool.h>

/* One term of the glossary. */
struct term {
    char **names; /* the usual name, and then the others */
    size_t name_count;
    char *summary;
    struct text prose; /* the definition, and the place to go next */
};

/* All the terms, in the order of the file. */
struct glossary {
    struct term *terms;
    size_t count;
};

/* Reads the glossary, which is empty if its file is not installed. The caller gives the result to
 * glossary_free. */
struct glossary glossary_open(void);

/* Frees all that `glossary` holds. */
void glossary_free(struct glossary *glossary);

/* The term that has `name` among its names, or NULL. Letter case and a plural's final s do not
 * matter, and a hyphen counts as a space. The term stays the glossary's. */
const struct term *glossary_find(const struct glossary *glossary, const char *name);

/* Writes the usual name and the summary of every term to `page`. */
void glossary_write_index(const struct glossary *glossary, struct page *page);

/* Writes the definition of `term` to `page`. */
void term_write(const struct term *term, struct page *page);

/* The names and the summary of `term`, to be searched, and under `whole` its definition too. The
 * caller frees the text. */
char *term_text(const struct term *term, bool whole);

#endif
