/* Following the result of a command through the later lines of a saved session.
 * A saved session has one statement on each line, and indents the lines inside a block. */
#include "lang/interp/later_use.h"

#include "base/memory.h"
#include "lang/command/command.h"
#include "lang/session/state.h"
#include "lang/syntax/simple_statement.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* What is known at one line about the result that is being followed. */
struct pursuit {
    const char *const *columns;
    const char *const *makers; /* the commands that make another result of its kind */
    const char *default_name;  /* of such a result */
    bool is_newest;            /* a command that names no object would take it */
    char **holders;            /* the variables that hold it or a part of it */
    size_t holder_count;
};

static bool is_among(struct span name, const char *const *names)
{
    while (*names && !span_is(name, *names)) {
        names++;
    }
    return *names != NULL;
}

/* The position of `name` among the holders, or their count if it is none of them. */
static size_t find_holder(const struct pursuit *pursuit, struct span name)
{
    size_t i = 0;
    while (i < pursuit->holder_count && !span_is(name, pursuit->holders[i])) {
        i++;
    }
    return i;
}

static bool holds(const struct pursuit *pursuit, struct span name)
{
    return find_holder(pursuit, name) < pursuit->holder_count;
}

static void set_holder(struct pursuit *pursuit, struct span name, bool held)
{
    const size_t i = find_holder(pursuit, name);
    if (held && i == pursuit->holder_count) {
        pursuit->holders = xrealloc(pursuit->holders, i + 1, sizeof *pursuit->holders);
        pursuit->holders[pursuit->holder_count++] = span_copy(name);
    } else if (!held && i < pursuit->holder_count) {
        free(pursuit->holders[i]);
        pursuit->holders[i] = pursuit->holders[--pursuit->holder_count];
    }
}

/* Whether `name` is one of the columns. A number in it may be written as {expression}. */
static bool is_column(const struct pursuit *pursuit, struct span name)
{
    for (const char *const *column = pursuit->columns; *column; column++) {
        const size_t stem = strcspn(*column, "#");
        if ((*column)[stem] == '#' && strncmp(name.start, *column, stem) == 0) {
            const size_t digits = strspn(name.start + stem, "0123456789");
            if (stem + digits == name.length && (digits > 0 || *span_end(name) == '{')) {
                return true;
            }
        }
    }
    return is_among(name, pursuit->columns);
}

/* Whether the statement that `scanner` is at takes columns as bare words, from the result. */
static bool takes_bare_columns(const struct pursuit *pursuit, struct scanner scanner)
{
    if (!is_among(scanner_name(&scanner),
                  OPTION_CHOICES("inspect", "plot", "filter", "sort", "save"))) {
        return false;
    }
    const struct span first = scanner_find_name(&scanner);
    const bool names_no_object =
        first.length > 0 && (*span_end(first) == '=' || is_column(pursuit, first));
    return holds(pursuit, first) || (names_no_object && pursuit->is_newest);
}

/* Returns whether `line` reads one of the columns, and otherwise notes what the line assigns. */
static bool follow_line(struct pursuit *pursuit, const char *line)
{
    struct scanner scanner = scanner_over(span_of(line));
    struct span target = {0};
    if (simple_at_assignment(scanner)) {
        target = scanner_name(&scanner);
        simple_take_equals(&scanner);
    }
    const bool bare = takes_bare_columns(pursuit, scanner);
    struct scanner ahead = scanner;
    const bool makes_another = is_among(scanner_name(&ahead), pursuit->makers);
    bool mentioned = false, of_holder = false; /* whether the latest `x.` or `x[` was a holder's */
    for (struct span name = scanner_find_name(&scanner); name.length > 0;
         name = scanner_find_name(&scanner)) {
        const size_t at = (size_t)(name.start - line);
        const bool is_field = (at > 0 && line[at - 1] == '.') ||
                              (at > 1 && line[at - 2] == '[' && is_quote(line[at - 1]));
        if (is_column(pursuit, name) && (is_field ? of_holder : bare)) {
            return true;
        }
        if (!is_field && (*span_end(name) == '.' || *span_end(name) == '[')) {
            of_holder = holds(pursuit, name);
        }
        mentioned = mentioned || (!is_field && holds(pursuit, name));
    }
    if (makes_another && target.length == 0) {
        target = span_of(pursuit->default_name);
    }
    const bool held = mentioned && !makes_another;
    const bool surely_runs = line[0] != ' ';
    if (target.length > 0 && (held || surely_runs)) {
        set_holder(pursuit, target, held);
    }
    pursuit->is_newest = pursuit->is_newest && !(makes_another && surely_runs);
    return false;
}

bool later_line_reads(const struct call *call, enum value_kind kind, const char *const *columns)
{
    const char *path = call->session->input->path;
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        return false;
    }
    struct pursuit pursuit = {
        .columns = columns,
        .makers = kind == VALUE_RUN ? OPTION_CHOICES("learn", "start", "restore")
                                    : OPTION_CHOICES(call->command->name),
        .default_name = value_default_name(kind),
        .is_newest = true,
    };
    set_holder(&pursuit, span_of(call_result_name(call, kind)), true);
    struct stream_input script = stream_input_for(stream, NULL, path);
    bool found = false, more = true;
    while (more && !found) {
        struct line *line = NULL;
        struct error ignored;
        more = input_next(&script.input, 0, &line, &ignored) == READ_LINE;
        if (more && line->number > call->statement->line->number) {
            more = script.input.earlier_rules && pursuit.holder_count > 0;
            found = more && follow_line(&pursuit, line->text);
        }
        line_release(line);
    }
    fclose(stream);
    while (pursuit.holder_count > 0) {
        free(pursuit.holders[--pursuit.holder_count]);
    }
    free(pursuit.holders);
    return found;
}
