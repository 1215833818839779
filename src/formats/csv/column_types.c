/* Deciding the type and the decimal mark of each column.
 * A cell such as 1,234 can be read in two ways. A cell that only one mark explains, such as 1,5, is
 * a vote for that mark. A column goes by its own votes, or else by those of the whole file. Without
 * any, the user is asked. */
#include "formats/csv/column_types.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/csv/evidence.h"
#include "formats/reader/columns.h"
#include "formats/reader/match_columns.h"
#include "formats/text/column_name.h"

#include <stdlib.h>
#include <string.h>

/* The earlier file's column that matches `column`. NULL if there is none, or if it has neither
 * features nor a unit. */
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
    if (found < like->width &&
        (column_gives_features(&like->columns[found]) || like->columns[found].unit)) {
        return &like->columns[found];
    }
    return NULL;
}

/* Whether a column without a number is text. If it has nothing but one mark, numbers may follow.
 * Several marks are categories, as the ratings *, ** and *** are. */
static bool is_text_without_numbers(const struct evidence *evidence, bool verbatim)
{
    if (evidence->words > 0 || evidence->worded) {
        return true;
    }
    return evidence->marks > 0 &&
           (verbatim || evidence->empty > 0 || evidence->mark_kinds.count > 1);
}

/* Whether `column` is text. It warns if a column that is mostly numbers becomes text. */
static bool is_text(struct reader *reader, size_t column, const struct evidence *evidence,
                    bool keeps_codes)
{
    const struct recipe_column *earlier = earlier_column(reader, column);
    if (earlier) {
        return earlier->use == USE_CATEGORY;
    }
    const bool verbatim = reader->request->verbatim, tidy = reader->contents->rules.tidy;
    const struct numeral name = excerpt_of(reader->contents->table->columns[column].name);
    const struct field *one = evidence->mixed[0].field, *other = evidence->mixed[1].field;
    if (one && other) {
        reader_warn(reader, evidence->mixed[1].line,
                    "column '%s' mixes units, as in '%s' and '%s', so it is text; convert its "
                    "cells to one unit",
                    name.text, excerpt(one->text, one->length).text,
                    excerpt(other->text, other->length).text);
        return true;
    }
    if (evidence->numbers == 0) {
        return is_text_without_numbers(evidence, verbatim);
    }
    const struct table *table = reader->contents->table;
    const bool vouched = column_is_listed(
        settings_find(reader->request->settings, read_option_numbers.name), table, column);
    const bool padded =
        tidy && evidence->padded && !is_named_as_measurement(table->columns[column].name);
    if (!vouched && (padded || (evidence->ticks && !verbatim))) {
        return true;
    }
    if (evidence->words == 0) {
        return !vouched && (verbatim || keeps_codes) && evidence->coded;
    }
    const bool standing_in = tidy && evidence->varied && stray_kinds_are_few(&evidence->kinds);
    if (!verbatim && (standing_in || strays_are_few(evidence->words, evidence->numbers))) {
        return false;
    }
    if (evidence->numbers >= evidence->words) {
        const struct field *word = evidence->word.field;
        reader_warn(reader, evidence->word.line, "'%s' is not a number, so column '%s' is text",
                    excerpt(word->text, word->length).text, name.text);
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

/* Warns if the point, which is taken for the decimal mark of `column`, may mark thousands. Every
 * point there has three digits after it, and there is a further sign. One is that 950 stands beside
 * 12.400, since a program that writes no zeros after 950 would have written 12.4. The other is that
 * the file has semicolons, as where the comma marks decimals, and no cell that needs a decimal
 * point. */
static void warn_if_thousands(struct reader *reader, size_t column, const struct evidence *own,
                              const struct votes *all, char separator)
{
    const struct field *dotted = own->dotted.field;
    const bool european = separator == ';' && all->count[MARK_POINT] == 0;
    if (dotted && own->votes.count[MARK_POINT] == 0 &&
        ((own->hundreds && own->round) || european)) {
        reader_warn(reader, own->dotted.line,
                    "the point in '%s' is read as a decimal mark, but in column '%s' it may mark "
                    "thousands; "
                    "decimal=comma reads thousands, and decimal=point confirms decimals",
                    excerpt(dotted->text, dotted->length).text,
                    excerpt_of(reader->contents->table->columns[column].name).text);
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
        if (mark == MARK_POINT) {
            warn_if_thousands(reader, intake->column, own, all, separator);
        }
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
    contents_start_notes(reader->contents);
    bool ok = reader_obey_text_option(reader, err);
    for (size_t i = 0; ok && i < table->width; i++) {
        evidence[i] = evidence_weigh(dialect, body, i, earlier_column(reader, i), reader);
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
        intakes[i].varied = evidence[i].varied || (intakes[i].earlier && evidence[i].numbers > 0);
        intakes[i].note = &reader->contents->notes[i];
        if (table->columns[i].type == COLUMN_NUMBER) {
            intakes[i].note->unit = evidence[i].unit;
            ok = choose_point(reader, &evidence[i], &all, dialect->separator, &intakes[i], err);
        }
    }
    free(evidence);
    return ok;
}
