/* Decoding a file's bytes to UTF-8, with iconv.
 * The encoding is the one that the file's byte order mark names, or else the one that the user
 * gave, or else UTF-8. Nothing is guessed: bytes that are not valid in that encoding are an
 * error. */
#include "formats/text/decode.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/text/file_kind.h"

#include <ctype.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The file is decoded in blocks of RAW_BLOCK bytes. As UTF-8, a block takes at most
 * MOST_DECODED. */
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

/* The number of the line that holds `place`, which is in the window at or after `next`. */
static size_t line_at(const struct decoder *source, const char *place)
{
    return source->next.line + count_line_ends(source->next.at, place);
}

/* Whether all the bytes are ASCII. Most blocks of UTF-8 are, and then iconv can be skipped. */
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

/* Converts the `*left` raw bytes at `*rest` and adds them to the window. A character that the end
 * of the block has cut in two is left in `*rest`. Returns false at the first invalid byte. */
static bool convert(struct decoder *source, char **rest, size_t *left)
{
    size_t room = MOST_DECODED - (size_t)(*rest - source->raw);
    if (iconv(source->converter, rest, left, &source->end, &room) == (size_t)-1) {
        return errno == EINVAL && !source->ended;
    }
    /* Some encodings hold a letter back, in case an accent follows. */
    if (source->ended) {
        return iconv(source->converter, NULL, NULL, &source->end, &room) != (size_t)-1;
    }
    return true;
}

/* Finds the first NUL in `text`, or the first code point above U+10FFFF if that comes sooner.
 * Unicode ends there, but glibc's iconv lets the higher numbers pass. */
static const char *find_nul_or_too_high(const char *text)
{
    for (;; text++) {
        text += strcspn(text, "\xf4\xf5\xf6\xf7\xf8\xf9\xfa\xfb\xfc\xfd");
        if (*text != '\xf4' || (unsigned char)text[1] >= 0x90) {
            return text;
        }
    }
}

/* Sets the error for the byte at `place`, which is a NUL or is not valid in the encoding. A NUL
 * anywhere in the raw block rules out encodings such as Windows-1252, so they are not suggested. */
static bool refuse_byte(struct decoder *source, const char *place, struct error *err)
{
    const bool at_nul = place < source->end && *place == '\0';
    const bool has_nul = at_nul || memchr(source->raw, 0, source->raw_length) != NULL;
    if (at_nul) {
        decoder_fail(source, line_at(source, place), err,
                     "there is a NUL byte, so this is a binary file, or is not %s text",
                     source->encoding);
    } else if (has_nul && !source->foreign) {
        decoder_fail(source, line_at(source, place), err,
                     "this is a binary file, or is not %s text", source->encoding);
    } else {
        decoder_fail(source, line_at(source, place), err, "the text is not valid %s",
                     source->encoding);
    }
    if (source->option_applies) {
        const char *wide = *source->raw == '\0' ? "utf-16be" : "utf-16le";
        source->likely = has_nul ? wide : "windows-1252";
        const char *advice = has_nul ? "encoding=utf-16le or encoding=utf-16be"
                                     : "encoding=windows-1252, encoding=windows-1251 or "
                                       "encoding=macintosh";
        return error_append(err, "; name the file's encoding, as in %s", advice);
    }
    return error_append(err, "; save the file as UTF-8");
}

/* Decodes the raw block onto the end of the window. */
static bool decode(struct decoder *source, struct error *err)
{
    char *const first = source->end, *rest = source->raw;
    size_t left = source->raw_length;
    bool valid = true;
    const bool ascii = !source->foreign && is_ascii(rest, left);
    if (ascii) {
        memcpy(source->end, rest, left);
        source->end += left;
        left = 0;
    } else {
        valid = convert(source, &rest, &left);
    }
    *source->end = '\0';
    const char *stop = ascii ? first + strlen(first) : find_nul_or_too_high(first);
    if (!valid || stop < source->end) {
        return refuse_byte(source, stop, err);
    }
    memmove(source->raw, rest, left);
    source->raw_length = left;
    return true;
}

/* Fills up the raw block from the file. */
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
    if (!cancel_poll(err)) {
        return false;
    }
    return progress_report(source->progress, "reading", infile_position(source->file),
                           infile_size(source->file), err);
}

static bool is_utf8(const char *name)
{
    return ascii_same(name, "utf-8") || ascii_same(name, "utf8");
}

/* Fails unless iconv knows the encoding `name`. An empty name, or one of mere punctuation, would
 * stand for the locale's encoding, and so would read a file differently on each machine. */
static bool check_encoding(const char *name, struct error *err)
{
    if (isalnum((unsigned char)*name)) {
        iconv_t converter = iconv_open("UTF-8", name);
        if ((intptr_t)converter != -1) {
            iconv_close(converter);
            return true;
        }
    }
    return error_blame(err, "encoding",
                       "unknown encoding '%.60s'; try windows-1252, utf-16le or another name that "
                       "'iconv -l' lists",
                       name);
}

/* Looks at the first raw block, to refuse what is known not to be text and to settle the encoding.
 * `given` is the `encoding` of decoder_open. */
static bool start_decoding(struct decoder *source, const char *given, struct error *err)
{
    const char *refusal = file_kind_refusal(source->raw, source->raw_length);
    if (refusal) {
        return error_set(err, "'%s' is %s", source->name, refusal);
    }
    const char *marked = file_kind_marked_encoding(source->raw, source->raw_length);
    const char *encoding = marked ? marked : given;
    source->option_applies = given && !marked;
    source->foreign = encoding && !is_utf8(encoding);
    source->encoding = source->foreign ? encoding : "UTF-8";
    iconv_t converter = iconv_open("UTF-8", source->encoding);
    if ((intptr_t)converter == -1) {
        return error_set(err, "cannot convert '%s' from %s: %s", source->name, source->encoding,
                         strerror(errno));
    }
    source->converter = converter;
    return true;
}

bool decoder_peek(struct decoder *source, const char *path, struct progress *progress,
                  struct error *err)
{
    *source = (struct decoder){.name = infile_name(path), .progress = progress};
    source->window = xrealloc(NULL, DECODER_WINDOW + MOST_DECODED + 2, 1);
    source->spare = xrealloc(NULL, DECODER_WINDOW + MOST_DECODED + 2, 1);
    source->raw = xrealloc(NULL, RAW_BLOCK, 1);
    source->end = source->window;
    source->next = (struct cursor){source->window, 1};
    source->file = infile_open(path, err);
    if (!source->file) {
        return false;
    }
    return read_raw(source, err);
}

bool decoder_start(struct decoder *source, const char *encoding, struct error *err)
{
    if (encoding && !is_utf8(encoding) && !check_encoding(encoding, err)) {
        return false;
    }
    if (!start_decoding(source, encoding, err) || !decode(source, err) ||
        !decoder_slide(source, err)) {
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

bool decoder_open(struct decoder *source, const char *path, const char *encoding,
                  struct progress *progress, struct error *err)
{
    return decoder_peek(source, path, progress, err) && decoder_start(source, encoding, err);
}

char *decoder_take_bytes(struct decoder *source, size_t *length, struct error *err)
{
    char *all = NULL;
    size_t capacity = 0;
    *length = 0;
    do {
        if (*length + source->raw_length >= capacity) {
            capacity = size_max(capacity + capacity / 2, *length + source->raw_length + 1);
            char *larger = memory_resize(all, capacity, 1, source->name, err);
            if (!larger) {
                break;
            }
            all = larger;
        }
        memcpy(all + *length, source->raw, source->raw_length);
        *length += source->raw_length;
        source->raw_length = 0;
        if (source->ended) {
            return all;
        }
    } while (read_raw(source, err));
    memory_free(all);
    return NULL;
}

bool decoder_start_on(struct decoder *source, char *text, size_t length, struct error *err)
{
    infile_replace(source->file, text, length);
    return read_raw(source, err) && decoder_start(source, NULL, err);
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
