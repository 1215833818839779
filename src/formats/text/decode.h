/* The text of a file, as UTF-8 without a NUL byte.
 * A large file is never held whole. Its readers see about a megabyte at a time, which is called the
 * window, and slide the window forward when they have used what it holds. */
#ifndef NLDP_FORMATS_TEXT_DECODE_H
#define NLDP_FORMATS_TEXT_DECODE_H

#include "base/work.h"
#include "formats/text/infile.h"

#include <iconv.h>

/* The longest line that can be read, and the size of the window, which has room for such a line. */
enum { DECODER_MAX_LINE = 1 << 20, DECODER_WINDOW = DECODER_MAX_LINE + (1 << 16) };

/* A place in the window. */
struct cursor {
    char *at;
    size_t line; /* from 1 */
};

/* An open file, and the window onto its text. */
struct decoder {
    const char *name;   /* what messages call the file */
    struct cursor next; /* the first byte that is not used yet; readers move it */
    char *end;          /* of the text in the window, where there is a NUL */
    bool ended;         /* the window reaches the end of the file */

    const char *encoding; /* as iconv names it */
    bool foreign;         /* the encoding is not UTF-8 */
    bool option_applies;  /* encoding= would change the encoding, so an error may suggest it */
    const char *likely;   /* after such an error, the commonest encoding with bytes like these */

    struct infile *file;
    struct progress *progress;
    char *window, *spare;
    bool pinned; /* the next slide goes to the spare window, and leaves this one as it is */
    char *raw;   /* bytes still to be decoded */
    size_t raw_length;
    iconv_t converter;
};

/* Opens the file at `path` and fills the first window. Fails if the file is empty or is not text.
 * The caller calls decoder_close afterwards, even after a failure.
 * `encoding` applies to a file without a byte order mark. A command that has no encoding= option
 * passes NULL, which means UTF-8. `progress` may be NULL. All three are borrowed. */
MUST_CHECK bool decoder_open(struct decoder *source, const char *path, const char *encoding,
                             struct progress *progress, struct error *err);

/* These are the two halves of decoder_open. After decoder_peek, `raw` has the first bytes of the
 * file, so a caller can see whether it is text. */
MUST_CHECK bool decoder_peek(struct decoder *source, const char *path, struct progress *progress,
                             struct error *err);
MUST_CHECK bool decoder_start(struct decoder *source, const char *encoding, struct error *err);

/* Returns all the bytes of a file that has only been peeked at, and sets `*length`. The caller
 * frees them with memory_free. Returns NULL if they cannot be read, or pass the memory limit. */
MUST_CHECK char *decoder_take_bytes(struct decoder *source, size_t *length, struct error *err);

/* Starts `source`, whose bytes have been taken, on `length` bytes of UTF-8 `text` instead. The
 * source takes over the text, which comes from memory_alloc. */
MUST_CHECK bool decoder_start_on(struct decoder *source, char *text, size_t length,
                                 struct error *err);

/* Closes the file and frees the window. */
void decoder_close(struct decoder *source);

/* Drops the text before `next` and fills the window again. Other pointers into the window become
 * invalid, unless `pinned` was set. Fails on bytes that are not text, or when the user
 * interrupts. */
MUST_CHECK bool decoder_slide(struct decoder *source, struct error *err);

/* Returns all the text from `next` on, and sets `*length`. The caller frees it with memory_free.
 * `cost` is the memory that the caller will need for each byte. Returns NULL if that much is not
 * free, or if decoder_slide fails. */
MUST_CHECK char *decoder_take_all(struct decoder *source, double cost, size_t *length,
                                  struct error *err);

/* Counts the line ends from `at` up to `end`. A CR followed by an LF counts as one. */
size_t count_line_ends(const char *at, const char *end);

/* Sets `err` to a message that starts with the file's name and `line`, and returns false. */
bool decoder_fail(const struct decoder *source, size_t line, struct error *err, const char *format,
                  ...) PRINTF_LIKE(4, 5);

#endif
