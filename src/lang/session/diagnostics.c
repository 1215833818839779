/* Telling the user about errors, warnings and results. */
#include "lang/session/diagnostics.h"

#include "base/memory.h"
#include "lang/machine/backtrace.h"
#include "lang/syntax/place.h"
#include "view/print/print_table.h"
#include "view/print/summary.h"
#include "view/print/transcript.h"

#include <stdlib.h>
#include <string.h>

static void print_caret(struct printer *out, const struct place *place)
{
    struct text source = {0}, caret = {0};
    place_draw(place, &source, &caret);
    const size_t indent = strspn(text_string(&caret), " ");
    print_text(out, INK_PLAIN, "%s\n", text_string(&source));
    print_pad(out, indent);
    print_text(out, INK_ERROR, "%s", text_string(&caret) + indent);
    print_text(out, INK_PLAIN, "\n");
    text_free(&caret);
    text_free(&source);
}

/* A printer for standard error. The progress line is wiped and standard output is flushed first, so
 * that the report appears in its place among the other output. */
static struct printer open_report(struct session *session)
{
    progress_line_close(&session->progress);
    fflush(stdout);
    return printer_for(stderr);
}

/* A terminal gets the message wrapped; a file gets it on one line, for the sake of other tools. */
static void print_message(struct printer *out, const char *message)
{
    if (out->terminal) {
        print_wrapped(out, INK_PLAIN, 2, message);
    } else {
        print_text(out, INK_PLAIN, "%s\n", message);
    }
}

static void print_example(struct printer *out, const char *example)
{
    print_text(out, INK_PLAIN, "For example:\n");
    while (*example) {
        const size_t length = strcspn(example, "\n");
        print_text(out, INK_NAME, "    %.*s", (int)length, example);
        print_text(out, INK_PLAIN, "\n");
        example += length + (example[length] == '\n');
    }
}

/* Reports an error from inside a user's definition. The first line of its trace is the place inside
 * the definition, and the other lines show the calls that led there. */
static void report_traced(struct session *session, struct error err)
{
    struct printer out = open_report(session);
    const struct fault *fault = &session->fault;
    if (fault->line && fault->span.start) {
        backtrace_add_caller(fault->line, fault->span, &err);
    }
    const int length = (int)strcspn(err.trace, "\n");
    print_text(&out, INK_BOLD, "%.*s%s", length, err.trace, length > 0 ? ": " : "");
    print_text(&out, INK_ERROR, "error: ");
    print_message(&out, err.message);
    print_text(&out, INK_PLAIN, "%s\n", err.trace + length + 1);
    session_clear_fault(session);
}

void report_error(struct session *session, const struct error *err)
{
    if (*err->trace && err->kind != ERROR_INTERRUPTED) {
        report_traced(session, *err);
        return;
    }
    struct printer out = open_report(session);
    const struct fault *fault = &session->fault;
    const bool interrupted = err->kind == ERROR_INTERRUPTED;
    const bool placed = fault->line && fault->span.start && !interrupted;
    const struct place place = placed ? place_of(fault->line, fault->span) : (struct place){0};
    if (placed && fault->line->origin) {
        print_text(&out, INK_BOLD, "%s:%zu:%zu: ", fault->line->origin, place.number, place.column);
    } else if (fault->line && fault->line->origin) {
        print_text(&out, INK_BOLD, "%s:%zu: ", fault->line->origin, fault->line->number);
    } else if (!fault->line && !interrupted) {
        print_text(&out, INK_BOLD, "nldp: ");
    }
    if (interrupted) {
        print_text(&out, INK_PLAIN, "%s\n", err->message);
    } else {
        print_text(&out, INK_ERROR, "error: ");
        print_message(&out, err->message);
    }
    if (placed) {
        print_caret(&out, &place);
    }
    if (fault->example) {
        print_example(&out, fault->example);
    }
    session_clear_fault(session);
}

void report_warning(struct session *session, const struct statement *statement, const char *message)
{
    struct printer out = open_report(session);
    if (statement->line->origin) {
        print_text(&out, INK_BOLD, "%s:%zu: ", statement->line->origin, statement->line->number);
    }
    char *noted = text_format("Warning: %s", message);
    transcript_add(ENTRY_WARNING, noted, NULL);
    free(noted);
    print_text(&out, INK_WARNING, "warning: ");
    print_message(&out, message);
}

static void print_list(struct printer *out, const struct value *list)
{
    enum { MOST_ITEMS = 100 };
    struct text text = {0};
    for (size_t i = 0; i < size_min(list->count, MOST_ITEMS); i++) {
        text_add(&text, i > 0 ? " " : "");
        value_write_item(list, i, &text);
    }
    if (list->count == 0 || list->count > MOST_ITEMS) {
        text_printf(&text, "%s(%s)", list->count > 0 ? " … " : "", value_noun(list).text);
    }
    print_wrapped(out, INK_PLAIN, 0, text_string(&text));
    text_free(&text);
}

static void print_matrix(struct printer *out, const struct value *matrix)
{
    enum { MOST_ROWS = 6, MOST_COLUMNS = 6 };
    const size_t rows = value_length(matrix);
    for (size_t i = 0; i < size_min(rows, MOST_ROWS); i++) {
        for (size_t j = 0; j < size_min(matrix->width, MOST_COLUMNS); j++) {
            print_text(out, INK_PLAIN, " %10s",
                       format_whole(matrix->numbers[i * matrix->width + j], 4).text);
        }
        print_text(out, INK_PLAIN, "%s\n", matrix->width > MOST_COLUMNS ? " …" : "");
    }
    print_text(out, INK_PLAIN, "%s(%s)\n", rows > MOST_ROWS ? "… " : "", value_noun(matrix).text);
}

void report_open_pager(const struct session *session, struct pager *pager)
{
    pager_open(pager, session_printer(session).stream,
               session_at_prompt(session) && session->loops == 0);
}

void report_value(const struct session *session, const char *name, const struct value *value)
{
    if (!session_printer(session).stream) {
        return; /* a summary takes measurements, which nobody would see */
    }
    struct pager pager;
    report_open_pager(session, &pager);
    struct printer *out = &pager.printer;
    if (value->kind == VALUE_DATA && value->data->summary) {
        summary_print_dataset_fully(out, name, value->data); /* with what `load` decided */
    } else if (value->kind == VALUE_DATA) {
        summary_print_dataset(out, name, value->data);
    } else if (value->kind == VALUE_RUN) {
        summary_print_run(out, name, value->run);
    } else if (value->kind == VALUE_TABLE) {
        print_table(out, value->table);
    } else if (value->kind == VALUE_FUNCTION) {
        print_text(out, INK_PLAIN, "%s\n", value_noun(value).text);
    } else if (value->kind == VALUE_MATRIX) {
        print_matrix(out, value);
    } else {
        print_list(out, value);
    }
    pager_close(&pager);
}

void report_statement(const struct session *session, const struct statement *statement,
                      bool (*shown)(const struct statement *statement))
{
    struct printer out = printer_for(session->flags.quiet ? stderr : stdout);
    out.recorded = false; /* the transcript has the statement itself */
    struct text text = {0};
    statement_write(statement, 0, shown, &text);
    const char *prompt = "nldp> ";
    for (const char *line = text_string(&text); *line; prompt = "  ... ") {
        const size_t length = strcspn(line, "\n");
        print_text(&out, INK_FAINT, "%s", prompt);
        print_text(&out, INK_BOLD, "%.*s", (int)length, line);
        print_text(&out, INK_PLAIN, "\n");
        line += length + 1;
    }
    fflush(out.stream);
    text_free(&text);
}
