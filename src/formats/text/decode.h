/* The text of a file, as UTF-8 without a NUL, seen through a window that slides over it. */
#ifndef NLDP_FORMATS_TEXT_DECODE_H
#define NLDP_FORMATS_TEXT_DECODE_H

#include "base/work.h"
#include "formats/text/infile.h"

#include <iconv.h>

/* The window always has room for a whole line. */
enum { DECODER_MAX_LINE = 1 << 20, DECODER_WINDOW = DECODER_MAX_LINE + (1 << 16) };

/* A place in the window. */
struct cursor {
    char *at;
    size_t line; /* from 1 */
};

/* In the order of the choices of quote=. */
enum quoting {
    QUOTE_DOUBLE,    /* "a ""b""", as in RFC 4180 */
    QUOTE_SINGLE,    /* 'a ''b''' */
    QUOTE_BACKSLASH, /* "a \"b\"" */
    QUOTE_NONE,
};

struct decoder {
    const char *name;
    struct cursor next;   /* what comes before it has been used; readers move it */
    char *end;            /* of the text in the window, where there is a NUL */
    bool ended;           /* nothing follows `end` */
    enum quoting quoting; /* for whoever cuts the text into records */

    /* NULL while the text is ASCII, which UTF-8 and Windows-1252 share. */
    const char *encoding;
    bool foreign;        /* it is not UTF-8 */
    size_t assumed_line; /* where Windows-1252 was assumed, or 0 */

    struct infile *file;
    struct progress *progress;
    char *window, *spare;
    bool pinned; /* the next slide goes to the spare window, and leaves this one as it is */
    char *raw;   /* bytes still to be decoded */
    size_t raw_length;
    iconv_t converter;
};

/* Fills the first window. `encoding` is NULL to find it. An empty or a binary file is refused.
 * decoder_close follows, whether or not this succeeds. */
MUST_CHECK bool decoder_open(struct decoder *source, const char *path, const char *encoding,
                             struct progress *progress, struct error *err);
void decoder_close(struct decoder *source);

/* Slides the window up to `next`, which leaves other pointers into it invalid, unless it is pinned.
 */
MUST_CHECK bool decoder_slide(struct decoder *source, struct error *err);

/* All the text from `next` on, for memory_free. It is refused unless `cost` times its length fits
 * in memory. */
MUST_CHECK char *decoder_take_all(struct decoder *source, double cost, size_t *length,
                                  struct error *err);

/* The line ends in [at, end), where CRLF is one. */
size_t count_line_ends(const char *at, const char *end);

/* Sets an error that starts with "file:line: ", and returns false. */
bool decoder_fail(const struct decoder *source, size_t line, struct error *err, const char *format,
                  ...) PRINTF_LIKE(4, 5);

#endif
