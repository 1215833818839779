/* Deciding the type and the decimal mark of each column.
 * A cell such as 1,234 can be read in two ways. A cell that only one mark explains, such as 1,5, is
 * a vote for that mark. A column goes by its own votes, or else by those of the whole file. Without
 * any, the user is asked. */
#include "formats/csv/column_types.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/reader/columns.h"
#include "formats/reader/match_columns.h"
#include "formats/text/number.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* A cell and its line, for quoting in a message. */
struct witness {
    const struct field *field;
    size_t line;
};

/* A decimal mark. */
enum mark { MARK_POINT, MARK_COMMA, MARK_UNSETTLED };

/* For each mark, how many cells only that mark explains, and the first of them. */
struct votes {
    size_t count[2];
    struct witness first[2];
};

static void votes_add(struct votes *votes, enum mark mark, size_t count, struct witness first)
{
    votes->first[mark] = votes->count[mark] == 0 ? first : votes->first[mark];
    votes->count[mark] += count;
}

/* What the sample shows about one column. */
struct evidence {
    size_t numbers, words;
    struct votes votes;
    size_t unclear;        /* numbers that either mark explains, with different values */
    bool coded;            /* a number is like 007, or has more digits than a double */
    bool worded;           /* a cell such as `none` is missing only if the column holds numbers */
    struct witness word;   /* the first word */
    struct witness either; /* the first cell like 1,234 */
};

/* Adds `field` to the evidence about its column. */
static void weigh_cell(struct evidence *evidence, const struct field *field, size_t line,
                       const struct reader *reader)
{
    const bool verbatim = reader->request->verbatim;
    if (!field->text) {
        evidence->numbers++;
        return;
    }
    if (reader_is_missing(reader, field, !verbatim)) {
        evidence->worded = evidence->worded || !reader_is_missing(reader, field, false) ||
                           (verbatim && field->quoted && field->length > 0);
        return;
    }
    double by_point, by_comma;
    const bool point = number_parse(field->text, field->length, '.', &by_point);
    const bool comma = number_parse(field->text, field->length, ',', &by_comma);
    if (!point && !comma) {
        evidence->words++;
        if (evidence->words == 1) {
            evidence->word = (struct witness){field, line};
        }
        return;
    }
    evidence->numbers++;
    if (point != comma) {
        votes_add(&evidence->votes, comma ? MARK_COMMA : MARK_POINT, 1,
                  (struct witness){field, line});
    }
    evidence->unclear += point && comma && by_point != by_comma;
    if (point && comma && !evidence->either.field && memchr(field->text, ',', field->length)) {
        evidence->either = (struct witness){field, line};
    }
    const size_t digits = strspn(field->text, "0123456789");
    evidence->coded = evidence->coded || (digits > 1 && *field->text == '0') ||
                      (digits == field->length && digits > DBL_DECIMAL_DIG);
}

static struct evidence weigh_column(const struct dialect *dialect, size_t body, size_t column,
                                    const struct reader *reader)
{
    struct evidence evidence = {0};
    for (size_t i = body; i < dialect->count; i++) {
        const struct sample_row *row = &dialect->rows[i];
        if (!row->comment && dialect_fits(dialect, row)) {
            weigh_cell(&evidence, &row->fields[column], row->record.line, reader);
        }
    }
    return evidence;
}

/* The earlier file's column that matches `column`. NULL if there is none, or if it gives no
 * feature. */
static const struct recipe_column *earlier_column(const struct reader *reader, size_t column)
{
    const struct recipe *like = reader->request->like;
    const struct table *table = reader->contents->table;
    if (!like) {
        return NULL;
    }
    size_t found = match_position(like, reader->contents, column);
    if (like->named && reader->contents->named) {
        /* The search starts at the same position, where the name usually is. */
        found = like->width;
        for (size_t i = 0; i < like->width && found == like->width; i++) {
            const size_t position = (column + i) % like->width;
            if (ascii_same(like->columns[position].name, table->columns[column].name)) {
                found = position;
            }
        }
    }
    if (found < like->width && column_gives_features(&like->columns[found])) {
        return &like->columns[found];
    }
    return NULL;
}

/* Whether `column` is text. It warns if a column that is mostly numbers becomes text. */
static bool is_text(struct reader *reader, size_t column, const struct evidence *evidence,
                    bool keeps_codes)
{
    const struct recipe_column *earlier = earlier_column(reader, column);
    if (earlier) {
        return earlier->use == USE_CATEGORY;
    }
    const bool verbatim = reader->request->verbatim;
    if (evidence->words == 0 && evidence->numbers == 0) {
        return evidence->worded;
    }
    if (evidence->words == 0) {
        return (verbatim || keeps_codes) && evidence->coded;
    }
    if (!verbatim && strays_are_few(evidence->words, evidence->numbers)) {
        return false;
    }
    if (evidence->numbers >= evidence->words) {
        const struct field *word = evidence->word.field;
        reader_warn(reader, evidence->word.line, "'%s' is not a number, so column '%s' is text",
                    excerpt(word->text, word->length).text,
                    excerpt_of(reader->contents->table->columns[column].name).text);
    }
    return true;
}

/* The decimal mark of a column, by its `own` votes or else by `all` the file's. First, `fewer`
 * votes are taken from the mark `doubted`, so that a caller can ask whether the result was
 * close. */
static enum mark count_votes(const struct evidence *own, const struct votes *all, char separator,
                             enum mark doubted, size_t fewer)
{
    struct votes column = own->votes, file = *all;
    column.count[doubted] -= size_min(fewer, column.count[doubted]);
    file.count[doubted] -= size_min(fewer, file.count[doubted]);
    if (column.count[MARK_POINT] + column.count[MARK_COMMA] > 0) {
        return column.count[MARK_COMMA] > column.count[MARK_POINT] ? MARK_COMMA : MARK_POINT;
    }
    const bool points = file.count[MARK_POINT] > 0, commas = file.count[MARK_COMMA] > 0;
    if (commas && !points) {
        return MARK_COMMA;
    }
    if (!own->either.field || (!commas && (points || separator == ','))) {
        return MARK_POINT;
    }
    return MARK_UNSETTLED;
}

/* Warns if only a few cells made `mark` the decimal mark of `column`. Those cells may be typing
 * slips, and may be private rows, and they must not change a whole column in silence. */
static void warn_if_close(struct reader *reader, size_t column, const struct evidence *own,
                          const struct votes *all, char separator, enum mark mark)
{
    const size_t few = size_min(2 + own->unclear / 50, own->unclear / 2);
    const struct votes *votes = own->votes.count[mark] > 0 ? &own->votes : all;
    const struct witness *decider = &votes->first[mark];
    if (decider->field && count_votes(own, all, separator, mark, few) != mark) {
        reader_warn(reader, decider->line,
                    "'%s' is %s that make%s the %s the decimal mark of column '%s', where %s "
                    "cells read either way; decimal=point or decimal=comma settles it",
                    excerpt(decider->field->text, decider->field->length).text,
                    votes->count[mark] == 1 ? "the one cell" : "among the few cells",
                    votes->count[mark] == 1 ? "s" : "", mark == MARK_COMMA ? "comma" : "point",
                    excerpt_of(reader->contents->table->columns[column].name).text,
                    format_count(own->unclear).text);
    }
}

/* Sets the decimal mark of `intake`, from decimal= or from the votes. Fails if neither settles
 * it. */
static bool choose_point(struct reader *reader, const struct evidence *own, const struct votes *all,
                         char separator, struct intake *intake, struct error *err)
{
    if (settings_has(reader->request->settings, &read_option_decimal)) {
        return reader_given_point(reader, &intake->point, err);
    }
    const enum mark mark = count_votes(own, all, separator, MARK_POINT, 0);
    const struct field *either = own->either.field;
    if (mark != MARK_UNSETTLED || !either) {
        intake->point = mark == MARK_COMMA ? ',' : '.';
        warn_if_close(reader, intake->column, own, all, separator, mark);
        return true;
    }
    return decoder_fail(&reader->source, own->either.line, err,
                        "the comma in '%s' may mark decimals or thousands; say which with "
                        "decimal=comma or decimal=point",
                        excerpt(either->text, either->length).text);
}

bool column_types_decide(struct reader *reader, const struct dialect *dialect, size_t body,
                         struct intake *intakes, struct error *err)
{
    struct table *table = reader->contents->table;
    struct evidence *evidence = xcalloc(table->width, sizeof *evidence);
    struct votes all = {0};
    bool ok = reader_obey_text_option(reader, err);
    for (size_t i = 0; ok && i < table->width; i++) {
        evidence[i] = weigh_column(dialect, body, i, reader);
        if (table->columns[i].type == COLUMN_TEXT ||
            is_text(reader, i, &evidence[i], dialect->keeps_codes)) {
            ok = column_make_text(table, &table->columns[i], err);
        } else {
            const struct votes *own = &evidence[i].votes;
            votes_add(&all, MARK_POINT, own->count[MARK_POINT], own->first[MARK_POINT]);
            votes_add(&all, MARK_COMMA, own->count[MARK_COMMA], own->first[MARK_COMMA]);
        }
    }
    for (size_t i = 0; ok && i < table->width; i++) {
        intakes[i] =
            (struct intake){.column = i, .point = '.', .earlier = earlier_column(reader, i)};
        intakes[i].undecided = evidence[i].numbers == 0 && !intakes[i].earlier;
        if (table->columns[i].type == COLUMN_NUMBER) {
            ok = choose_point(reader, &evidence[i], &all, dialect->separator, &intakes[i], err);
        }
    }
    free(evidence);
    return ok;
}
