/* Printing text for people to read: in colour, wrapped to the terminal, or through a pager.
 *
 * All text goes through glyphs_add, so it may safely hold "ε" or a user's own words. An error of
 * the stream is left for whoever closes the stream to report. */
#ifndef NLDP_VIEW_PRINT_PRINT_H
#define NLDP_VIEW_PRINT_PRINT_H

#include "base/error.h"

#include <stdio.h>

/* What a piece of text is for, which decides its colour on a terminal. */
enum ink { INK_PLAIN, INK_BOLD, INK_FAINT, INK_ERROR, INK_WARNING, INK_GOOD, INK_NAME };

/* A stream, and what is known about it. A printer owns nothing, so it needs no freeing. */
struct printer {
    FILE *stream;  /* NULL prints nothing */
    bool terminal; /* whether the stream is a terminal */
    bool colour;
    bool recorded; /* whether the text also goes into the transcript (see transcript.h) */
    size_t width;  /* the terminal's columns, or 80 if the stream is no terminal */
    size_t height; /* the terminal's lines, or 24 */
    size_t column; /* of the cursor, from 0 */
};

/* Returns a printer for `stream`, whose cursor must be at the start of a line. `stream` may be
 * NULL. Only standard output is recorded. */
struct printer printer_for(FILE *stream);

/* While `mute` is set, printer_for gives printers that print nothing, though they still know the
 * size of the terminal. */
void print_mute(bool mute);

/* Whether print_mute is in force. */
bool print_is_muted(void);

struct text;

/* From now on, adds to `copy` what is printed on standard output and standard error, with its
 * colours, until the copy holds a megabyte. NULL ends the copying. Returns the text that was being
 * added to before, or NULL. */
struct text *print_copy_into(struct text *copy);

/* Writes `length` bytes to `stream` as they are, and to the copy that print_copy_into asked for. */
void print_bytes(FILE *stream, const char *bytes, size_t length);

/* Whether NO_COLOR and TERM allow colour on a terminal. */
bool print_colour_allowed(void);

/* Prints as printf does, in `ink`. */
void print_text(struct printer *out, enum ink ink, const char *format, ...) PRINTF_LIKE(3, 4);

/* Prints spaces up to `column`, if the cursor is before that column. */
void print_pad(struct printer *out, size_t column);

/* Prints `prose` from where the cursor is, wrapped onto lines that start at column `indent`, and
 * ends the last line. The newlines of `prose` are kept, so an empty line separates paragraphs. */
void print_wrapped(struct printer *out, enum ink ink, size_t indent, const char *prose);

/* Prints one entry of a list: `term` after two spaces, and then `meaning` wrapped at `indent`. The
 * meaning starts beside the term if there is room, and otherwise below it. */
void print_entry(struct printer *out, enum ink ink, const char *term, size_t indent,
                 const char *meaning);

/* Output that is collected, and then shown through $PAGER or less if it is taller than the
 * terminal. The record must not move between pager_open and pager_close. */
struct pager {
    struct printer printer; /* print here */
    FILE *target; /* where the output goes in the end; NULL if it is not being collected */
    char *bytes;  /* the output so far */
    size_t length;
};

/* Starts collecting output for `stream`, which may be NULL. If a pager is not `wanted`, or the user
 * is not at a terminal, the pager's printer writes straight to `stream` instead. */
void pager_open(struct pager *pager, FILE *stream, bool wanted);

/* Shows what was collected, waits until the user leaves the pager, and frees the output. */
void pager_close(struct pager *pager);

#endif
