/* Telling titles, a header and data apart.
 * A header gives itself away by names above columns of numbers, or else by cells that never
 * occur again in their columns. A name is a word, or one of a series such as 2019, 2020, 2021. */
#include "formats/csv/header.h"

#include "base/memory.h"
#include "data/recipe.h"
#include "formats/reader/columns.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ROWS_COMPARED = 100, MOST_SUBHEADERS = 4, ENOUGH_BELOW = 10 };

/* A row of data hardly ever has this many numbers in equal steps. */
enum { LONG_SERIES = 6 };

/* The sample, with what is known about its columns. */
struct survey {
    const struct dialect *dialect;
    const struct recipe *like; /* the columns of an earlier file, or NULL */
    bool literal; /* as in the request: a row of numbers is data, as it was for earlier releases */
};

/* What one row holds. */
struct row_tally {
    size_t filled;         /* cells that are not empty */
    size_t numbers, words; /* in the numeric columns */
    size_t distinct;       /* words that differ from their left neighbour */
    size_t label_names;    /* cells such as `label` and `class` */
};

static bool is_data_shaped(const struct dialect *dialect, const struct sample_row *row)
{
    return !row->comment && dialect_fits(dialect, row);
}

static bool same_text(const struct field *a, const struct field *b)
{
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

/* Counts what `row` holds. Its field i is taken to belong to column i + `shift`. */
static struct row_tally tally_row(const struct survey *survey, const struct sample_row *row,
                                  size_t shift)
{
    struct row_tally tally = {0};
    for (size_t i = 0; i < row->count; i++) {
        const struct field *field = &row->fields[i];
        const enum cell_kind kind = field_kind(field);
        const bool numeric = dialect_is_numeric(survey->dialect, i + shift);
        tally.filled += field->length > 0;
        tally.label_names += is_label_name(field->text, field->length);
        tally.numbers += numeric && kind == CELL_NUMBER;
        tally.words += numeric && kind == CELL_WORD;
        tally.distinct += kind == CELL_WORD && (i == 0 || !same_text(field, field - 1));
    }
    return tally;
}

/* Whether the cell in row `index` and `column` occurs again further down its column. */
static bool recurs(const struct dialect *dialect, size_t index, size_t column)
{
    for (size_t i = index + 1; i < dialect->count; i++) {
        if (is_data_shaped(dialect, &dialect->rows[i]) &&
            same_text(&dialect->rows[i].fields[column], &dialect->rows[index].fields[column])) {
            return true;
        }
    }
    return false;
}

/* Whether row `index` is a header as R writes it, with no name for the first column. The rows below
 * must mostly fill the last column, and their first fields must all differ. */
static bool is_short_header(const struct survey *survey, size_t index)
{
    const struct dialect *dialect = survey->dialect;
    const struct sample_row *row = &dialect->rows[index];
    if (row->marked || row->count + 1 != dialect->width || row->reach != row->count ||
        (row->count == 1 && !row->fields->quoted) || tally_row(survey, row, 1).numbers > 0) {
        return false;
    }
    size_t below = 0, full = 0;
    for (size_t i = index + 1; i < size_min(dialect->count, index + ROWS_COMPARED); i++) {
        if (is_data_shaped(dialect, &dialect->rows[i])) {
            if (recurs(dialect, i, 0)) {
                return false;
            }
            below++;
            full += dialect->rows[i].reach == dialect->width;
        }
    }
    return 2 * full > below;
}

/* Whether row `index` is the header 0, 1, 2, … that pandas gives to columns without names. A short
 * row of that kind could be data, so it counts only above a row that has a decimal point. */
static bool counts_columns(const struct dialect *dialect, size_t index)
{
    const struct sample_row *row = &dialect->rows[index];
    const size_t first = row->fields->length == 0;
    size_t counted = 0;
    for (char digits[24]; first + counted < dialect->width; counted++) {
        snprintf(digits, sizeof digits, "%zu", counted);
        if (!field_is(&row->fields[first + counted], digits)) {
            break;
        }
    }
    if (first + counted < 3 || first + counted + 1 < dialect->width ||
        index + 1 == dialect->count) {
        return false;
    }
    const struct record *next = &row[1].record;
    return counted >= LONG_SERIES || (memchr(next->start, '.', (size_t)(next->end - next->start)) &&
                                      !recurs(dialect, index, first + counted - 1));
}

/* Whether the numbers of row `index` rise or fall as the names of columns do: by equal steps, or as
 * years. Sets `*count` to how many there are, and `*years` to whether all could be years. */
static bool is_series(const struct dialect *dialect, size_t index, size_t *count, bool *years)
{
    double last = 0, step = 0, number;
    bool even = true;
    *count = 0;
    *years = true;
    for (size_t column = 0; column < dialect->width; column++) {
        if (!field_number(&dialect->rows[index].fields[column], &number)) {
            continue;
        }
        *years = *years && number >= 1800 && number <= 2100 && number == floor(number);
        if (++*count == 2) {
            step = number - last;
        }
        if (*count >= 2 && !((number - last) * step > 0)) {
            return false;
        }
        even = even && (*count < 2 || fabs(number - last - step) <= 1e-9 * fabs(step));
        last = number;
    }
    return *years ? *count > 0 && (even || *count >= 4) && fabs(step) <= 50 : even && *count >= 3;
}

/* Whether the number in row `index` and `column` is unlike those below it: it lies further from
 * their range than that range is wide, or it is whole and nearly none of them is. */
static bool stands_out(const struct dialect *dialect, size_t index, size_t column, double top)
{
    double low = INFINITY, high = -INFINITY, number;
    size_t count = 0, whole = 0;
    for (size_t i = index + 1; i < size_min(dialect->count, index + ROWS_COMPARED); i++) {
        if (is_data_shaped(dialect, &dialect->rows[i]) &&
            field_number(&dialect->rows[i].fields[column], &number)) {
            low = fmin(low, number);
            high = fmax(high, number);
            whole += number == floor(number);
            count++;
        }
    }
    const double margin = count < ENOUGH_BELOW ? fmax(high - low, 100) : high - low;
    return count > 0 && (top > high + margin || top < low - margin ||
                         (count >= ENOUGH_BELOW && top == floor(top) && 4 * whole < count));
}

/* What a row of numbers at the top of a table is, from surely data to surely names. */
enum series { SERIES_DATA, SERIES_LIKELY_DATA, SERIES_LIKELY_NAMES, SERIES_NAMES };

/* Judges row `index`, which has the table's width. Its numbers are names if they form a series, as
 * the rows below do not, and are unlike their columns, while its words occur nowhere below. */
static enum series judge_series(const struct dialect *dialect, size_t index)
{
    size_t count, outstanding = 0, words = 0, below = 0;
    bool years;
    if (!is_series(dialect, index, &count, &years)) {
        return SERIES_DATA;
    }
    for (size_t i = index + 1; i < size_min(dialect->count, index + ROWS_COMPARED); i++) {
        size_t other_count;
        bool other_years;
        if (!is_data_shaped(dialect, &dialect->rows[i])) {
            continue;
        }
        below++;
        if (is_series(dialect, i, &other_count, &other_years) && other_years == years &&
            below <= ENOUGH_BELOW) {
            return SERIES_DATA;
        }
    }
    for (size_t column = 0; column < dialect->width; column++) {
        const struct field *field = &dialect->rows[index].fields[column];
        double number;
        if (field_number(field, &number)) {
            outstanding += stands_out(dialect, index, column, number);
        } else if (field_kind(field) == CELL_WORD && recurs(dialect, index, column)) {
            return SERIES_DATA;
        } else {
            words += field->length > 0;
        }
    }
    if (years && ((count >= 3 && below >= ENOUGH_BELOW) || (count >= 2 && outstanding > 0))) {
        return SERIES_NAMES;
    }
    if (below < ENOUGH_BELOW) {
        return SERIES_DATA;
    }
    if (count >= 3 && 2 * outstanding > count) {
        if (count >= LONG_SERIES) {
            return SERIES_NAMES;
        }
        return words > 0 ? SERIES_LIKELY_NAMES : SERIES_LIKELY_DATA;
    }
    return count >= 4 || (words > 0 && count + outstanding > 1) ? SERIES_LIKELY_DATA : SERIES_DATA;
}

/* Whether a cell of `row` is the name of a column of the earlier file. */
static bool names_a_known_column(const struct recipe *like, const struct sample_row *row)
{
    for (size_t i = 0; i < size_min(row->count, ROWS_COMPARED); i++) {
        const bool word = row->fields[i].length > 1 && field_kind(&row->fields[i]) == CELL_WORD;
        for (size_t j = 0; word && j < like->width; j++) {
            if (field_is(&row->fields[i], like->columns[j].name)) {
                return true;
            }
        }
    }
    return false;
}

/* Whether row `index`, which has the table's width, is a header. A word is `familiar` if it occurs
 * again in a column of text, as data would, and `novel` if it never occurs again. */
static bool is_header(const struct survey *survey, size_t index)
{
    const struct dialect *dialect = survey->dialect;
    const struct sample_row *row = &dialect->rows[index];
    const struct row_tally tally = tally_row(survey, row, 0);
    size_t familiar = 0, novel = 0;
    bool names_label = false;
    for (size_t column = 0; column < dialect->width; column++) {
        const struct field *field = &row->fields[column];
        if (field_kind(field) == CELL_WORD) {
            const bool again = recurs(dialect, index, column);
            familiar += again && !dialect_is_numeric(dialect, column);
            novel += !again;
            names_label =
                names_label || (!again && is_label_name(field->text, field->length) &&
                                (field->length > 1 || dialect_is_numeric(dialect, column)));
        }
    }
    if (names_label || counts_columns(dialect, index) ||
        (!survey->literal && judge_series(dialect, index) >= SERIES_LIKELY_NAMES) ||
        (survey->like && survey->like->named && names_a_known_column(survey->like, row))) {
        return true;
    }
    if (tally.numbers > 0) {
        return tally.words > tally.numbers && familiar == 0;
    }
    if (tally.words > 0) {
        return tally.words > 1 || familiar == 0 || novel > 1;
    }
    /* A second file with no known name in it, or a row whose numbers are all missing, is data. */
    return !survey->like && dialect->numeric_count == 0 && novel > 0 && 2 * familiar < novel;
}

/* Whether row `index`, which passes for a header, could be data. It could if it is a short series,
 * if it has one word throughout, or if its words occur again below, as all those in columns of text
 * must. One such word is no sign, since a column `spam` may well hold spam and ham. A header that
 * is repeated whole, or names the label, is certain. */
static bool may_be_data(const struct survey *survey, size_t index)
{
    const struct dialect *dialect = survey->dialect;
    const struct sample_row *row = &dialect->rows[index];
    const struct row_tally tally = tally_row(survey, row, 0);
    if (!dialect_fits(dialect, row) || tally.label_names > 0 || dialect->numeric_count == 0) {
        return false;
    }
    const size_t length = (size_t)(row->record.end - row->record.start);
    for (const struct sample_row *later = row + 1; later < dialect->rows + dialect->count;
         later++) {
        if (later->record.start + length == later->record.end &&
            memcmp(later->record.start, row->record.start, length) == 0) {
            return false;
        }
    }
    size_t texts = 0, familiar = 0, stand_ins = 0;
    for (size_t column = 0; column < dialect->width; column++) {
        const struct field *field = &row->fields[column];
        if (field_kind(field) == CELL_WORD) {
            const bool numeric = dialect_is_numeric(dialect, column);
            const bool again = field->length > 1 && recurs(dialect, index, column);
            texts += !numeric;
            familiar += again && !numeric;
            stand_ins += again && numeric;
        }
    }
    return (familiar == texts && (familiar > 1 || stand_ins > 0)) ||
           (tally.words > 1 && tally.distinct == 1) ||
           judge_series(dialect, index) == SERIES_LIKELY_NAMES;
}

/* Finds a header that stands over columns of numbers. Of the rows above the first numbers, it
 * returns the one with most distinct names, or `dialect->count` if none qualifies. Whatever stands
 * above such a header is a title. */
static size_t find_plain_header(const struct survey *survey)
{
    const struct dialect *dialect = survey->dialect;
    size_t best = dialect->count, best_merit = 0;
    for (size_t i = 0; i < size_min(dialect->count, MOST_TITLES); i++) {
        const struct sample_row *row = &dialect->rows[i];
        const bool fits = dialect_fits(dialect, row);
        if (!fits && !is_short_header(survey, i)) {
            continue;
        }
        const struct row_tally tally = tally_row(survey, row, !fits);
        if (fits && !row->comment && tally.numbers > 0 && 2 * tally.filled > dialect->width) {
            if (best == dialect->count && !survey->literal &&
                judge_series(dialect, i) >= SERIES_LIKELY_NAMES) {
                best = i;
            }
            break;
        }
        const size_t merit =
            4 * tally.distinct + 3 * tally.label_names + (row->marked ? 0 : 2) + fits;
        if (tally.numbers == 0 && 2 * tally.words >= dialect->numeric_count && tally.words > 0 &&
            2 * tally.filled >= dialect->width && merit > best_merit &&
            (!fits || is_header(survey, i)) &&
            (best == dialect->count || !may_be_data(survey, i))) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

/* Whether row `index` is a title or a comment above the table. */
static bool is_title(const struct survey *survey, size_t index)
{
    const struct dialect *dialect = survey->dialect;
    const struct sample_row *row = &dialect->rows[index];
    const bool fits = dialect_fits(dialect, row);
    if (row->comment || (row->marked && !fits)) {
        return true;
    }
    if (field_kind(row->fields) != CELL_WORD || is_short_header(survey, index)) {
        return false;
    }
    if (!fits) {
        const struct row_tally tally = tally_row(survey, row, 0);
        return row->reach == 1 || (dialect->separator == SEPARATOR_SPACES && tally.numbers == 0 &&
                                   row->count != dialect->width + 1);
    }
    return row->reach == 1 && dialect->width > 2 && !recurs(dialect, index, 0);
}

/* Whether `column` holds categories: its cells in the rows just below the header all occur again.
 */
static bool holds_categories(const struct dialect *dialect, size_t index, size_t column)
{
    const size_t first = index + MOST_SUBHEADERS, end = first + 2 * (size_t)ENOUGH_BELOW;
    for (size_t i = first; i < end; i++) {
        if (i >= dialect->count || !is_data_shaped(dialect, &dialect->rows[i]) ||
            !recurs(dialect, i, column)) {
            return false;
        }
    }
    return true;
}

/* Whether `field` is a question, or a {code} such as a survey's header has. */
static bool is_question(const struct field *field)
{
    return field_kind(field) == CELL_WORD &&
           (memchr(field->text, '?', field->length) || *field->text == '{');
}

/* Whether row `index` of a table without numbers has nothing in common with the rows below,
 * although two columns or more hold categories. A row of rare values is like that too, so the row
 * must also be worded as a survey's header is: with a question, a {code} or one word repeated. */
static bool is_alien(const struct dialect *dialect, size_t index)
{
    size_t categories = 0;
    bool worded = false;
    for (size_t column = 0; column < dialect->width; column++) {
        if (recurs(dialect, index, column)) {
            return false;
        }
        const struct field *field = &dialect->rows[index].fields[column];
        if (holds_categories(dialect, index, column)) {
            categories++;
            worded = worded || is_question(field) ||
                     (field_kind(field) == CELL_WORD && column > 0 && same_text(field, field - 1));
        }
    }
    return categories >= 2 && worded;
}

/* Whether row `index` fills every gap in the header above it, lacks the first number, and has
 * few others. A survey lists the choices below each question so, and those recur as answers. */
static bool fills_header(const struct survey *survey, size_t index)
{
    const struct dialect *dialect = survey->dialect;
    const struct sample_row *row = &dialect->rows[index];
    if (index + 1 >= dialect->count || !is_data_shaped(dialect, row) ||
        !dialect_fits(dialect, row - 1) || row->fields->length > 0 ||
        !dialect_is_numeric(dialect, 0)) {
        return false;
    }
    size_t gaps = 0;
    for (size_t column = 1; column < dialect->width; column++) {
        if (row[-1].fields[column].length == 0) {
            if (row->fields[column].length == 0) {
                return false;
            }
            gaps++;
        }
    }
    return gaps >= 2 && 2 * tally_row(survey, row, 0).numbers < gaps;
}

/* Whether row `index` could be a further line of the header, with units or a survey's questions. It
 * has words and no numbers in the columns of numbers, and no word that occurs again below it.
 * `*certain` is set if it is worded as no row of data would be. */
static bool is_subheader(const struct survey *survey, size_t index, bool *certain)
{
    const struct dialect *dialect = survey->dialect;
    const struct sample_row *row = &dialect->rows[index];
    if (index + 1 >= dialect->count || !is_data_shaped(dialect, row)) {
        return false;
    }
    if (dialect->numeric_count == 0) {
        *certain = true;
        return is_alien(dialect, index);
    }
    const struct row_tally tally = tally_row(survey, row, 0);
    if (tally.numbers > 0 || tally.words == 0) {
        return false;
    }
    bool worded = false;
    size_t novel = 0; /* among categories, whose cells do occur again in the next rows */
    for (size_t column = 0; column < dialect->width; column++) {
        if (field_kind(&row->fields[column]) != CELL_WORD) {
            continue;
        }
        const bool numeric = dialect_is_numeric(dialect, column);
        if (recurs(dialect, index, column)) {
            return false;
        }
        worded = worded || is_question(&row->fields[column]);
        const struct sample_row *later = &dialect->rows[(index + dialect->count) / 2];
        novel += !numeric && is_data_shaped(dialect, later) &&
                 recurs(dialect, (size_t)(later - dialect->rows), column);
    }
    *certain = *certain || worded;
    return tally.words > 1 || novel > 0;
}

/* Moves `header->body` past the further lines of the header. A row of numbers must follow them.
 * If header= was `given`, lines that could be data are data. */
static void pass_subheaders(const struct survey *survey, bool given, struct header *header)
{
    const struct dialect *dialect = survey->dialect;
    size_t body = header->body;
    bool certain = body < dialect->count && fills_header(survey, body);
    body += certain;
    while (body < header->body + MOST_SUBHEADERS && body < dialect->count &&
           is_subheader(survey, body, &certain)) {
        body++;
    }
    if (body > header->body && (certain || !given)) {
        const struct row_tally next = tally_row(survey, &dialect->rows[body], 0);
        if (next.words == 0 || next.numbers > 0) {
            header->subheaders = body - header->body;
            header->body = body;
            header->doubt = certain ? header->doubt : DOUBT_SUBHEADER;
        }
    }
}

struct header header_find(const struct dialect *dialect, const struct read_request *request)
{
    const struct survey survey = {dialect, request->like, request->literal};
    const bool given = settings_has(request->settings, &read_option_header);
    const bool wanted = !given || settings_yes(request->settings, &read_option_header);

    size_t first = wanted ? find_plain_header(&survey) : dialect->count;
    const bool plain = first < dialect->count;
    bool headed = plain;
    if (!headed) {
        first = 0;
        while (first + 1 < dialect->count && is_title(&survey, first)) {
            first++;
        }
        if (wanted && dialect_fits(dialect, &dialect->rows[first])) {
            headed = given || is_header(&survey, first);
        } else if (wanted) {
            headed = is_short_header(&survey, first);
        }
    }
    struct header header = {.titles = first, .body = first + headed, .plain = plain};
    if (headed) {
        header.names = &dialect->rows[first];
        header.one_short = !dialect_fits(dialect, header.names);
        if (!given && !request->like && may_be_data(&survey, first)) {
            header.doubt = DOUBT_NAMES;
        }
        if (!request->literal) {
            pass_subheaders(&survey, given, &header);
        }
    } else if (!given && !request->like && dialect_fits(dialect, &dialect->rows[first]) &&
               judge_series(dialect, first) == SERIES_LIKELY_DATA) {
        header.doubt = DOUBT_FIRST_ROW;
    }
    return header;
}
