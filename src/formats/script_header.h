/* The header of a script: the comment lines with which it opens. Lessons, the papers' results and
 * handouts all take their titles from it. */
#ifndef NLDP_FORMATS_SCRIPT_HEADER_H
#define NLDP_FORMATS_SCRIPT_HEADER_H

#include <stdio.h>

/* The lines of a header, each with its `#` and without its line end. */
struct script_header {
    char **lines;
    size_t count;
};

/* Reads the header at the start of `stream`, and leaves the stream at the next line. A byte order
 * mark and a `#!` line are skipped. The caller gives the result to script_header_free. */
struct script_header script_header_read(FILE *stream);

/* Frees the lines of `header`. */
void script_header_free(struct script_header *header);

/* Matches line `index` of `header` against `prefix` and a whole number, as "# Week " matches
 * "# Week 3: Noise". On a match it sets `number` and returns the rest of the line, which stays the
 * header's. Returns NULL if the line does not match, or does not exist. */
const char *script_header_numbered(const struct script_header *header, size_t index,
                                   const char *prefix, unsigned long *number);

#endif
