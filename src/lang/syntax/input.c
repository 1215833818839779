/* Reading lines of commands from a stream or a string. */
#include "lang/syntax/input.h"

#include "base/memory.h"
#include "base/work.h"
#include "lang/syntax/typeset.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

const char *span_end(struct span span)
{
    return span.start + span.length;
}

bool span_is(struct span span, const char *string)
{
    return strlen(string) == span.length &&
           (span.length == 0 || memcmp(span.start, string, span.length) == 0);
}

char *span_copy(struct span span)
{
    return xstrndup(span.start, span.length);
}

int span_quoted(struct span span)
{
    enum { LONGEST = 60 };
    return (int)size_min(span.length, LONGEST);
}

struct line *line_retain(struct line *line)
{
    line->references++;
    return line;
}

void line_release(struct line *line)
{
    if (line && --line->references == 0) {
        free(line->origin);
        free(line->text);
        free(line);
    }
}

static bool is_utf8(const char *text)
{
    while (*text) {
        int32_t code;
        const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &code);
        if (length <= 0) {
            return false;
        }
        text += length;
    }
    return true;
}

/* The most bytes in a line of `input`. A saved session may write a whole list out on one line. */
static size_t longest_line(const struct input *input)
{
    enum { SAVED_LINE_MAX_BYTES = 512 << 20 };
    const bool is_saved =
        input->author == AUTHOR_THIS_RELEASE || input->author == AUTHOR_OTHER_RELEASE;
    return is_saved ? SAVED_LINE_MAX_BYTES : LINE_MAX_BYTES;
}

/* Adds one physical line of `input` to `text`, after checking that it is text and not too long. */
static enum read_result read_piece(struct input *input, size_t depth, struct text *text,
                                   struct error *err)
{
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    struct text piece = {0};
    enum read_result result = input->read(input, depth, &piece, err);
    struct span kept = {text_string(&piece), piece.length};
    if (strlen(kept.start) < kept.length) {
        error_set(err, "this is not a script: it holds a zero byte (save scripts as UTF-8)");
        result = READ_FAILED;
    }
    if (input->lines_read == 0 && strncmp(kept.start, BYTE_ORDER_MARK, 3) == 0) {
        kept = span_between(kept.start + 3, span_end(kept));
    }
    if (kept.length > 0 && kept.start[kept.length - 1] == '\r') {
        kept.length--;
    }
    if (text->length + kept.length > longest_line(input)) {
        error_set(err, "this line is too long: the limit is %zu MB", longest_line(input) >> 20);
        result = READ_FAILED;
    }
    if (result == READ_LINE) {
        text_add_bytes(text, kept.start, kept.length);
        input->lines_read++; /* even if it is refused, since a homework sheet goes on after that */

        /* A saved session repeats whatever bytes its strings had, and must always open. */
        if (!author_may_be_nldp(input->author) && !is_utf8(kept.start)) {
            error_set(err, "this line is not valid UTF-8; %s",
                      input->path ? "save the script as UTF-8" : "give commands in UTF-8");
            result = READ_FAILED;
        }
    }
    text_free(&piece);
    return result;
}

enum read_result input_next(struct input *input, size_t depth, struct line **line,
                            struct error *err)
{
    const size_t number = input->lines_read + 1;
    struct text text = {0};
    enum read_result result = read_piece(input, depth, &text, err);
    enum read_result joined = result;
    while (joined == READ_LINE && text.length > 0 && text.bytes[text.length - 1] == '\\') {
        text_add_char(&text, '\n');
        joined = read_piece(input, depth + 1, &text, err);
    }
    if (joined == READ_FAILED) {
        result = READ_FAILED;
        text_clear(&text);
    }
    if (result == READ_LINE && depth == 0 && !input->typed) {
        saved_mark_read_rules(text_string(&text), input->path, number == 1, &input->earlier_rules);
    }
    if (result == READ_LINE && depth == 0 && !input->typed &&
        !saved_mark_read(text_string(&text), input->path, &input->author, err)) {
        result = READ_FAILED;
        text_clear(&text);
    }
    /* An earlier release took typeset characters as they stood, and its sessions must replay so. */
    if (result == READ_LINE && !input->earlier_rules && input->author != AUTHOR_OTHER_RELEASE) {
        typeset_make_plain(&text);
    }
    if (result != READ_END) {
        *line = xcalloc(1, sizeof **line);
        **line = (struct line){.references = 1,
                               .origin = input->origin ? xstrdup(input->origin) : NULL,
                               .number = number,
                               .text = text_take(&text)};
    }
    text_free(&text);
    return result;
}

static enum read_result read_stream(struct input *self, size_t depth, struct text *out,
                                    struct error *err)
{
    (void)depth;
    enum { MARK_AND_RETURN = 4 }; /* the bytes of a byte order mark and a carriage return */
    FILE *stream = ((struct stream_input *)self)->stream;
    while (out->length <= longest_line(self) + MARK_AND_RETURN) {
        const int byte = getc(stream);
        if (byte == '\n') {
            break;
        }
        if (byte != EOF) {
            text_add_char(out, (char)byte);
        } else if (!ferror(stream)) {
            return out->length > 0 ? READ_LINE : READ_END;
        } else if (errno != EINTR) {
            error_set(err, "cannot read the script: %s", strerror(errno));
            return READ_FAILED;
        } else if (cancel_poll(err)) {
            clearerr(stream);
        } else {
            return READ_FAILED;
        }
    }
    return READ_LINE;
}

static enum read_result read_text(struct input *self, size_t depth, struct text *out,
                                  struct error *err)
{
    (void)depth;
    (void)err;
    struct text_input *input = (struct text_input *)self;
    if (!*input->rest) {
        return READ_END;
    }
    const size_t length = strcspn(input->rest, "\n");
    text_add_bytes(out, input->rest, length);
    input->rest += length + (input->rest[length] == '\n');
    return READ_LINE;
}

struct stream_input stream_input_for(FILE *stream, const char *origin, const char *path)
{
    return (struct stream_input){{.read = read_stream, .origin = origin, .path = path}, stream};
}

struct text_input text_input_for(const char *text, const char *origin)
{
    return (struct text_input){{.read = read_text, .origin = origin}, text};
}
