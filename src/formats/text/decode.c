/* Decoding a file's bytes to UTF-8, with iconv.
 * A file is taken for UTF-8 if its first character beyond ASCII is valid UTF-8, and for
 * Windows-1252 otherwise, so the choice needs no second pass and works on a pipe. */
#include "formats/text/decode.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/text/file_kind.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A block of raw bytes grows at most this much in UTF-8. */
enum { RAW_BLOCK = 1 << 16, MOST_DECODED = 4 * RAW_BLOCK };

size_t count_line_ends(const char *at, const char *end)
{
    size_t count = 0;
    for (; at < end; at++) {
        count += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return count;
}

bool decoder_fail(const struct decoder *source, size_t line, struct error *err, const char *format,
                  ...)
{
    struct text cause = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&cause, format, arguments);
    va_end(arguments);
    error_set(err, "%s:%zu: %s", source->name, line, text_string(&cause));
    text_free(&cause);
    return false;
}

static size_t line_at(const struct decoder *source, const char *place)
{
    return source->next.line + count_line_ends(source->next.at, place);
}

static bool start_converting(struct decoder *source, const char *encoding, struct error *err)
{
    iconv_t converter = iconv_open("UTF-8", encoding ? encoding : "UTF-8");
    if ((intptr_t)converter == -1) {
        return error_blame(err, "encoding",
                           "unknown encoding '%s'; try utf-8, utf-16, windows-1252 or another name "
                           "that 'iconv -l' lists",
                           encoding);
    }
    if (source->converter) {
        iconv_close(source->converter);
    }
    source->converter = converter;
    source->encoding = encoding;
    return true;
}

/* A block of plain ASCII, as most are, needs no converting from UTF-8. */
static bool is_ascii(const char *bytes, size_t length)
{
    uint64_t any = 0, eight;
    size_t i = 0;
    for (; i + sizeof eight <= length; i += sizeof eight) {
        memcpy(&eight, bytes + i, sizeof eight);
        any |= eight;
    }
    for (; i < length; i++) {
        any |= (unsigned char)bytes[i];
    }
    return (any & 0x8080808080808080U) == 0;
}

/* Moves raw bytes to the window, but for a character that the end of the block has cut in two. */
static bool convert(struct decoder *source, char **rest, size_t *left)
{
    size_t room = MOST_DECODED - (size_t)(*rest - source->raw);
    if (iconv(source->converter, rest, left, &source->end, &room) == (size_t)-1) {
        return errno == EINVAL && !source->ended;
    }
    /* Some encodings hold a letter back, in case an accent follows. */
    return !source->ended ||
           iconv(source->converter, NULL, NULL, &source->end, &room) != (size_t)-1;
}

static bool decode(struct decoder *source, struct error *err)
{
    char *const first = source->end, *rest = source->raw;
    size_t left = source->raw_length;
    bool valid = true;
    if (!source->foreign && is_ascii(rest, left)) {
        memcpy(source->end, rest, left);
        source->end += left;
        left = 0;
    } else {
        valid = convert(source, &rest, &left);
        if (!source->encoding && !is_ascii(source->raw, (size_t)(rest - source->raw))) {
            source->encoding = "UTF-8";
        }
    }
    if (!valid && !source->encoding) {
        if (!start_converting(source, "Windows-1252", err)) {
            return false;
        }
        source->foreign = true;
        source->assumed_line = line_at(source, source->end);
        valid = convert(source, &rest, &left);
    }
    *source->end = '\0';
    const char *zero = memchr(first, 0, (size_t)(source->end - first));
    if (zero) {
        return decoder_fail(source, line_at(source, zero), err,
                            "there is a NUL byte, which text cannot hold; remove it, or give "
                            "encoding= if the file is in UTF-16");
    }
    if (!valid) {
        return decoder_fail(source, line_at(source, source->end), err,
                            "the text is not valid %s; name its encoding, as in "
                            "encoding=windows-1252 or encoding=shift_jis",
                            source->encoding);
    }
    memmove(source->raw, rest, left);
    source->raw_length = left;
    return true;
}

static bool read_raw(struct decoder *source, struct error *err)
{
    const size_t wanted = RAW_BLOCK - source->raw_length;
    size_t count;
    if (!infile_read(source->file, source->raw + source->raw_length, wanted, &count, err)) {
        return false;
    }
    source->raw_length += count;
    source->ended = count < wanted;
    return true;
}

bool decoder_slide(struct decoder *source, struct error *err)
{
    const size_t kept = (size_t)(source->end - source->next.at);
    if (source->pinned) {
        char *const left = source->window;
        source->window = source->spare;
        source->spare = left;
        source->pinned = false;
    }
    memmove(source->window, source->next.at, kept + 1);
    source->next.at = source->window;
    source->end = source->window + kept;
    while (!source->ended && source->end - source->window < DECODER_WINDOW) {
        if (!read_raw(source, err) || !decode(source, err)) {
            return false;
        }
    }
    return cancel_poll(err) &&
           progress_report(source->progress, "reading", infile_position(source->file),
                           infile_size(source->file), err);
}

/* Looks at the first raw block. */
static bool choose_encoding(struct decoder *source, const char *encoding, struct error *err)
{
    const char *refusal = file_kind_refusal(source->raw, source->raw_length);
    if (!encoding) {
        encoding = file_kind_wide_encoding(source->raw, source->raw_length);
    }
    if (!refusal && !encoding) {
        refusal = file_kind_binary(source->raw, source->raw_length);
    }
    if (refusal) {
        return error_set(err, "'%s' is %s", source->name, refusal);
    }
    source->foreign = encoding && !ascii_same(encoding, "utf-8") && !ascii_same(encoding, "utf8");
    return start_converting(source, encoding && !source->foreign ? "UTF-8" : encoding, err);
}

bool decoder_open(struct decoder *source, const char *path, const char *encoding,
                  struct progress *progress, struct error *err)
{
    *source = (struct decoder){.name = infile_name(path), .progress = progress};
    source->window = xrealloc(NULL, DECODER_WINDOW + MOST_DECODED + 2, 1);
    source->spare = xrealloc(NULL, DECODER_WINDOW + MOST_DECODED + 2, 1);
    source->raw = xrealloc(NULL, RAW_BLOCK, 1);
    source->end = source->window;
    source->next = (struct cursor){source->window, 1};
    source->file = infile_open(path, err);
    if (!source->file || !read_raw(source, err) || !choose_encoding(source, encoding, err) ||
        !decode(source, err) || !decoder_slide(source, err)) {
        return false;
    }
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    while (strncmp(source->next.at, byte_order_mark, strlen(byte_order_mark)) == 0) {
        source->next.at += strlen(byte_order_mark);
    }
    if (source->ended && source->next.at[strspn(source->next.at, " \t\r\n")] == '\0') {
        return error_set(err, "'%s' is empty; save or download it again", source->name);
    }
    return true;
}

void decoder_close(struct decoder *source)
{
    if (source->converter) {
        iconv_close(source->converter);
    }
    infile_close(source->file);
    free(source->window);
    free(source->spare);
    free(source->raw);
    *source = (struct decoder){0};
}

char *decoder_take_all(struct decoder *source, double cost, size_t *length, struct error *err)
{
    char *all = NULL;
    size_t capacity = 0;
    *length = 0;
    do {
        const size_t count = (size_t)(source->end - source->next.at);
        if (!memory_admits(cost * (double)(*length + count), source->name, err)) {
            break;
        }
        if (*length + count >= capacity) {
            capacity = 2 * (*length + count) + 1;
            char *larger = memory_resize(all, capacity, 1, source->name, err);
            if (!larger) {
                break;
            }
            all = larger;
        }
        memcpy(all + *length, source->next.at, count + 1);
        *length += count;
        source->next.line = line_at(source, source->end);
        source->next.at = source->end;
        if (source->ended) {
            return all;
        }
    } while (decoder_slide(source, err));
    memory_free(all);
    return NULL;
}
