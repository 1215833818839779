/* Parsing JSON with Jansson. */
#include "formats/json.h"

#include "base/memory.h"

#include <string.h>

/* The text that Jansson has not been given yet. */
struct feed {
    const char *at;
    size_t left;
};

/* Jansson's callback, which also lets Ctrl-C end a long parse. */
static size_t feed_parser(void *buffer, size_t size, void *context)
{
    struct feed *feed = context;
    const size_t count = cancel_requested() ? 0 : size_min(size, feed->left);
    memcpy(buffer, feed->at, count);
    *feed = (struct feed){feed->at + count, feed->left - count};
    return count;
}

json_t *json_parse(const struct decoder *source, struct cursor start, const char *end,
                   size_t *length, struct error *err)
{
    json_error_t problem;
    struct feed feed = {start.at, (size_t)(end - start.at)};
    const size_t flags = JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES |
                         (length ? JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY : 0);
    json_t *value = json_load_callback(feed_parser, &feed, flags, &problem);
    if (!value && cancel_poll(err)) {
        const size_t line = start.line + (size_t)(problem.line > 0 ? problem.line - 1 : 0);
        const enum json_error_code code = json_error_code(&problem);
        if (code == json_error_null_character || code == json_error_null_byte_in_key) {
            decoder_fail(source, line, err,
                         "a string has a NUL character, written \\u0000, which text cannot hold; "
                         "take it out");
        } else {
            decoder_fail(source, line, err, "this is not valid JSON: %s", problem.text);
        }
    }
    if (length) {
        *length = (unsigned)problem.position;
    }
    return value;
}

json_t *json_from_source(struct decoder *source, struct error *err)
{
    const size_t line = source->next.line;
    size_t length;
    char *text = decoder_take_all(source, JSON_TREE_BYTES, &length, err);
    if (!text) {
        return NULL;
    }
    json_t *document = json_parse(source, (struct cursor){text, line}, text + length, NULL, err);
    memory_free(text);
    return document;
}
