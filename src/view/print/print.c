/* Plain output: colour, wrapping and the pager. */
#include "view/print/print.h"

#include "base/memory.h"
#include "base/work.h"
#include "view/print/glyphs.h"
#include "view/print/transcript.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PROSE_WIDTH = 100, /* longer lines are hard to read */
    NARROWEST_PROSE = 16,
    MOST_COPIED = 1 << 20,
    NOT_FOUND = 127, /* the shell's exit status for a command that is not installed */
};

/* The ANSI code that selects each ink. A terminal's own yellow, green and cyan are too pale for a
 * white background, so those inks are the charts' orange, green and teal, which suit black too. */
static const char *const ink_codes[] = {
    [INK_BOLD] = "1",       [INK_FAINT] = "2",
    [INK_ERROR] = "1;31",   [INK_WARNING] = "1;38;5;136",
    [INK_GOOD] = "38;5;29", [INK_NAME] = "38;5;30",
};

bool print_colour_allowed(void)
{
    const char *refusal = getenv("NO_COLOR");
    const char *term = getenv("TERM");
    return !(refusal && *refusal) && term && *term && strcmp(term, "dumb") != 0;
}

static atomic_bool muted;

void print_mute(bool mute)
{
    muted = mute;
}

bool print_is_muted(void)
{
    return muted;
}

static struct text *screen_copy;

struct text *print_copy_into(struct text *copy)
{
    struct text *before = screen_copy;
    screen_copy = copy;
    return before;
}

void print_bytes(FILE *stream, const char *bytes, size_t length)
{
    fwrite(bytes, 1, length, stream);
    if (screen_copy && (stream == stdout || stream == stderr) &&
        screen_copy->length < MOST_COPIED) {
        text_add_bytes(screen_copy, bytes, length);
    }
}

static void put(FILE *stream, const char *string)
{
    print_bytes(stream, string, strlen(string));
}

struct printer printer_for(FILE *stream)
{
    struct printer out = {.stream = muted ? NULL : stream, .width = 80, .height = 24};
    out.recorded = stream == stdout;
    out.terminal = stream && isatty(fileno(stream));
    out.colour = out.terminal && print_colour_allowed();
    struct winsize size;
    if (out.terminal && ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 &&
        size.ws_row > 0) {
        out.width = size.ws_col;
        out.height = size.ws_row;
    }
    return out;
}

/* Writes `length` bytes of `safe`, which has been through glyphs_add, and keeps the printer's
 * column and the transcript up to date. */
static void emit(struct printer *out, enum ink ink, const char *safe, size_t length)
{
    if (!out->stream || length == 0) {
        return;
    }
    if (out->recorded) {
        transcript_add_output(safe, length);
    }
    const bool inked = out->colour && ink != INK_PLAIN;
    if (inked) {
        put(out->stream, "\033[");
        put(out->stream, ink_codes[ink]);
        put(out->stream, "m");
    }
    /* The colour ends before a final newline, so that the next line starts clean. */
    const bool ends_line = safe[length - 1] == '\n';
    print_bytes(out->stream, safe, length - ends_line);
    put(out->stream, inked ? "\033[0m" : "");
    put(out->stream, ends_line ? "\n" : "");
    for (const char *at = safe; at < safe + length;) {
        const uint32_t code = glyphs_next(&at);
        out->column = code == '\n' ? 0 : out->column + glyph_width(code);
    }
}

void print_text(struct printer *out, enum ink ink, const char *format, ...)
{
    struct text raw = {0}, safe = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    glyphs_add(&safe, text_string(&raw));
    emit(out, ink, text_string(&safe), safe.length);
    text_free(&raw);
    text_free(&safe);
}

void print_pad(struct printer *out, size_t column)
{
    while (out->stream && out->column < column) {
        emit(out, INK_PLAIN, " ", 1);
    }
}

void print_wrapped(struct printer *out, enum ink ink, size_t indent, const char *prose)
{
    struct text safe = {0};
    glyphs_add(&safe, prose);
    const size_t margin = size_min(out->width - 1, PROSE_WIDTH);
    const char *rest = text_string(&safe);
    do {
        const char *line = rest;
        const size_t start = size_max(out->column, indent);
        const size_t room = size_max(margin, start + NARROWEST_PROSE) - start;
        const size_t length = glyphs_break(line, room, &rest);
        if (length > 0) {
            print_pad(out, indent);
        }
        emit(out, ink, line, length);
        emit(out, INK_PLAIN, "\n", 1);
    } while (*rest);
    text_free(&safe);
}

void print_entry(struct printer *out, enum ink ink, const char *term, size_t indent,
                 const char *meaning)
{
    print_text(out, ink, "  %s", term);
    if (out->column + 2 > indent && *meaning) {
        print_text(out, INK_PLAIN, "\n");
    }
    print_wrapped(out, INK_PLAIN, indent, meaning);
}

void pager_open(struct pager *pager, FILE *stream, bool wanted)
{
    *pager = (struct pager){.printer = printer_for(stream)};
    if (!wanted || !pager->printer.terminal || !isatty(STDIN_FILENO)) {
        return;
    }
    FILE *memory = open_memstream(&pager->bytes, &pager->length);
    if (memory) {
        pager->target = stream;
        pager->printer.stream = memory;
    }
}

static size_t count_lines(const char *bytes)
{
    size_t lines = 0;
    for (; *bytes; bytes++) {
        lines += *bytes == '\n';
    }
    return lines;
}

/* Writes `bytes` without their colour codes, which the user's own pager might show as rubbish. */
static void put_without_colour(const char *bytes, FILE *stream)
{
    for (bool in_code = false; *bytes; bytes++) {
        if (in_code) {
            in_code = *bytes != 'm';
        } else if (*bytes == '\033') {
            in_code = true;
        } else {
            fputc(*bytes, stream);
        }
    }
}

/* Shows `bytes` in the pager. Returns false if there is no pager, so that nothing was shown. */
static bool run_pager(const char *bytes)
{
    /* The usual prompt of less, a colon, does not tell a beginner how to get out. */
    static const char less[] =
        "exec less -FRX '-Ps[?eThe end:space goes on, b back.; q leaves]' 2>/dev/null";
    const char *chosen = getenv("PAGER");
    const char *term = getenv("TERM");
    const bool turned_off = chosen && !*chosen;
    const bool less_can_run = term && strcmp(term, "dumb") != 0;
    if (turned_off || (!chosen && !less_can_run)) {
        return false;
    }
    FILE *pipe = popen(chosen ? chosen : less, "w");
    if (!pipe) {
        return false;
    }
    /* The user may quit before the end, and the broken pipe must not end this program. */
    struct sigaction before;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    if (chosen) {
        put_without_colour(bytes, pipe);
    } else {
        fputs(bytes, pipe);
    }
    fflush(pipe);
    const int status = pclose(pipe);
    sigaction(SIGPIPE, &before, NULL);
    cancel_clear(); /* a Ctrl-C was meant for the pager */
    return !(WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND);
}

void pager_close(struct pager *pager)
{
    if (!pager->target) {
        return;
    }
    fclose(pager->printer.stream);
    fflush(pager->target);
    bool shown = false;
    if (count_lines(pager->bytes) >= pager->printer.height) {
        shown = run_pager(pager->bytes);
    }
    if (!shown) {
        put(pager->target, pager->bytes);
    }
    free(pager->bytes);
    *pager = (struct pager){0};
}
