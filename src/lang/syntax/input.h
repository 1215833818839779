/* Lines of commands, where they come from, and places in them. */
#ifndef NLDP_LANG_SYNTAX_INPUT_H
#define NLDP_LANG_SYNTAX_INPUT_H

#include "lang/syntax/saved_mark.h"

#include <stdio.h>

enum { LINE_MAX_BYTES = 1 << 20, NESTING_LIMIT = 200 };

/* A stretch of text that belongs to something else, usually a line. {0} stands for no place. */
struct span {
    const char *start;
    size_t length;
};

/* The span from `start` up to `end`, which is not included. */
struct span span_between(const char *start, const char *end);

/* The span of all of `string`, which it borrows. */
struct span span_of(const char *string);

/* The address just past the last byte of `span`. */
const char *span_end(struct span span);

/* Whether `span` holds exactly the text `string`. */
bool span_is(struct span span, const char *string);

/* The text of `span` as a new string. The caller frees it. */
char *span_copy(struct span span);

/* The precision with which "%.*s" quotes `span` in a message: its length, but at most 60. */
int span_quoted(struct span span);

/* One line of a script, together with the lines that a final backslash joined to it. Statements
 * point into their lines, so a line is reference-counted. */
struct line {
    size_t references;
    char *origin;  /* the script's name for messages, or NULL at the prompt */
    size_t number; /* from 1 */
    char *text;    /* where two lines were joined, the backslash and the newline remain */
};

/* Takes another reference to `line`, and returns the line. */
struct line *line_retain(struct line *line);

/* Drops one reference to `line`, which may be NULL, and frees it with the last. */
void line_release(struct line *line);

/* How an attempt to read ended: with something read, at the end of the input, or with an error. */
enum read_result { READ_LINE, READ_END, READ_FAILED };

struct statement;

/* Follows the parser through a block, for a prompt that asks again for a mistyped line. */
struct block_watcher {
    /* `line` has been parsed, and leaves a block open. The first line starts at its keyword. */
    void (*keep)(struct block_watcher *self, const char *line);

    /* Checks a statement inside a block as soon as it is parsed. A failure sets `fault`. */
    bool (*vet)(struct block_watcher *self, const struct statement *statement, struct span *fault,
                struct error *err);

    /* A whole statement has been parsed, and is about to run. */
    void (*finish)(struct block_watcher *self);
};

/* A source of lines. Each kind of source has this as the first member of a struct of its own. */
struct input {
    /* Adds the next line to `out` without its newline, and may stop once past the longest line.
     * `depth` counts the open blocks, plus one if the line continues another, so that a prompt can
     * indent. */
    enum read_result (*read)(struct input *self, size_t depth, struct text *out, struct error *err);
    const char *origin;            /* as in struct line */
    const char *path;              /* of the script, or NULL */
    bool typed;                    /* a person types the lines at the prompt */
    struct block_watcher *watcher; /* or NULL */
    size_t lines_read;
    enum script_author author;
    bool earlier_rules; /* the lines being read were first run by 1.0.0 or 1.1.0 */
};

/* Reads the next line of `input` into `*line`, without a byte order mark or a carriage return.
 * `depth` counts the open blocks. Unless the result is READ_END, the caller releases the line.
 * After READ_FAILED the line is empty, and serves only to say where the failure was. */
MUST_CHECK enum read_result input_next(struct input *input, size_t depth, struct line **line,
                                       struct error *err);

/* An input that reads from a file or a pipe. */
struct stream_input {
    struct input input;
    FILE *stream;
};

/* An input that reads from a string, of which `rest` is still unread. */
struct text_input {
    struct input input;
    const char *rest;
};

/* An input that reads `stream`. `origin` and `path` are as in struct input. All three are
 * borrowed. */
struct stream_input stream_input_for(FILE *stream, const char *origin, const char *path);

/* An input that reads the lines of `text`. `origin` is as in struct input. Both are borrowed. */
struct text_input text_input_for(const char *text, const char *origin);

#endif
