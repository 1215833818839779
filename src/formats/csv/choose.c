/* Scoring candidate dialects.
 * A candidate is a separator, a quoting and a width. Each one cuts the first rows, and is given the
 * header and the footer that suit it. Its score, from 0 to 1, is the mean worth of the rows, and a
 * row of the table's width is worth the mean of its cells. The earlier candidate wins a tie. */
#include "formats/csv/choose.h"

#include "base/memory.h"
#include "data/recipe.h"
#include "formats/csv/aligned.h"
#include "formats/csv/footer.h"
#include "formats/csv/header.h"

#include <stdlib.h>
#include <string.h>

/* A trial needs fewer rows than the types of the columns do. */
enum { TRIAL_ROWS = 100, MOST_ALIGNED_TITLES = 3 };

/* The worth of a cell. Text that seems to hold several cells is worth less than other text. */
static const double number_worth = 1, text_worth = 0.8, comma_worth = 0.7, uncut_worth = 0.45;

/* The share of its worth that a short row keeps, with a header to show the width and without. */
static const double short_share = 0.9, unheaded_short_share = 0.5;

/* The share of its score that a table keeps if the top lines are no part of it, and it has no
 * header over numbers to prove them titles. A wrong separator does just that to the true header. */
static const double titled_share = 0.7;

/* Any lines make one consistent column, so a row of one cell is worth little. It is worth more
 * below a single word, which can hardly be anything but the name of one column. */
static const double lone_worth = 0.4, named_lone_worth = 0.6;

/* A title or a footer is worth nothing, but counts as only this much of a row. */
static const double outside_weight = 0.25;

static bool has_any(const struct field *field, const char *bytes)
{
    for (; *bytes; bytes++) {
        if (memchr(field->text, *bytes, field->length)) {
            return true;
        }
    }
    return false;
}

/* Whether `field` is nothing but numbers with spaces between them. */
static bool is_run_of_numbers(const struct field *field)
{
    char *const end = field->text + field->length;
    for (char *at = field->text; at;) {
        struct field part;
        at = field_cut(at, end, SEPARATOR_SPACES, QUOTE_NONE, &part);
        if (field_kind(&part) != CELL_NUMBER) {
            return false;
        }
    }
    return true;
}

static double cell_worth(const struct dialect *dialect, const struct field *field)
{
    /* Spaces cut numbers out of phrases such as `36 months`, so numbers are no sign of them. */
    const bool spaces = dialect->separator == SEPARATOR_SPACES;
    if (field_kind(field) == CELL_NUMBER) {
        return spaces && !dialect->aligned ? text_worth : number_worth;
    }
    if (field->quoted) {
        return text_worth;
    }
    if (field->length > 0 && *field->text == '"') {
        return uncut_worth;
    }
    if (spaces) {
        const bool prose = dialect->aligned && field_spaces(field) > 0;
        return has_any(field, prose ? ";|" : ",;|") ? 0 : text_worth;
    }
    if (has_any(field, "\t")) {
        return 0;
    }
    if (has_any(field, ";|") || (field->length > 0 && is_run_of_numbers(field))) {
        return uncut_worth;
    }
    return has_any(field, ",") ? comma_worth : text_worth;
}

/* A candidate, with how well it did. */
struct trial {
    struct dialect dialect;
    double score;
    bool perfect; /* every row between the titles and the footer has the table's width */
};

static bool is_broken(const struct sample_row *row)
{
    for (size_t i = 0; i < row->count; i++) {
        if (row->fields[i].broken) {
            return true;
        }
    }
    return false;
}

static double row_worth(const struct dialect *dialect, const struct header *header,
                        const struct sample_row *row)
{
    if (dialect->width == 1) {
        const struct field *top = dialect->rows->fields;
        const bool named = dialect->rows->count == 1 && !has_any(top, " \t,;|");
        if (!row->fields->quoted && has_any(row->fields, "\t;|")) {
            return 0;
        }
        return named ? named_lone_worth : lone_worth;
    }
    const size_t cells = row->is_short ? row->count : size_min(row->count, dialect->width);
    double sum = 0;
    for (size_t i = 0; i < cells; i++) {
        sum += cell_worth(dialect, &row->fields[i]);
    }
    if (row->is_short) {
        sum *= header->names ? short_share : unheaded_short_share;
    }
    return sum / (double)cells;
}

static void score(struct trial *trial, const struct read_request *request)
{
    const struct dialect *dialect = &trial->dialect;
    const struct header header = header_find(dialect, request);
    const size_t footer = footer_in_sample(dialect, header.body);
    double sum = 0, weight = 0;
    bool titled = false;
    trial->perfect = true;
    for (size_t i = 0; i < dialect->count; i++) {
        const struct sample_row *row = &dialect->rows[i];
        if (row->comment) {
            continue;
        }
        if (i < header.titles || i >= footer) {
            weight += outside_weight;
            titled = titled || (i < header.titles && !row->marked);
            continue;
        }
        const bool fits = (dialect_fits(dialect, row) || row == header.names) && !is_broken(row);
        weight += 1;
        titled = titled || (i == header.titles && !fits);
        sum += fits ? row_worth(dialect, &header, row) : 0;
        trial->perfect = trial->perfect && fits && !row->is_short;
    }
    trial->score = weight > 0 ? sum / weight : 0;
    if (titled && header.body == dialect->count) {
        trial->score = 0;
    }
    if (titled && !header.plain) {
        trial->score *= titled_share;
        trial->perfect = false;
    }
}

/* The search for the best candidate. */
struct contest {
    const struct reader *reader;
    struct trial best;
    struct error *err;
    bool failed;
};

/* The width of the widest row near the top. If most rows are short, that row is the header. */
static size_t widest_top(const struct dialect *dialect)
{
    size_t width = 0;
    for (size_t i = 0; i < size_min(dialect->count, MOST_TITLES); i++) {
        width = size_max(width, dialect->rows[i].comment ? 0 : dialect->rows[i].reach);
    }
    return width;
}

/* What a trial tells about which other candidates are worth one. */
struct outcome {
    bool perfect;
    size_t wider; /* another width to try, or 0 */
};

/* Scores `candidate`, which the contest then owns, and keeps it if it is the best so far. */
static struct outcome enter(struct contest *contest, struct dialect candidate)
{
    const struct reader *reader = contest->reader;
    struct trial trial = {.dialect = candidate};
    struct outcome outcome = {0};
    contest->failed = contest->failed ||
                      !dialect_sample(&trial.dialect, &reader->source, TRIAL_ROWS, contest->err);
    /* A greater width must be borne out by short rows, and single quotes by a cell within them. */
    const bool idle = (candidate.width > 0 && !candidate.aligned && !trial.dialect.ragged) ||
                      (candidate.quoting == QUOTE_SINGLE && !trial.dialect.quotes_cells &&
                       !settings_has(reader->request->settings, &read_option_quote));
    if (!contest->failed && trial.dialect.width > 0 && !idle) {
        score(&trial, reader->request);
        const struct decoder *source = &reader->source;
        const bool stuck = trial.dialect.count < TRIAL_ROWS && source->end > trial.dialect.after.at;
        const size_t widest = widest_top(&trial.dialect);
        outcome =
            (struct outcome){trial.perfect && !stuck, widest > trial.dialect.width ? widest : 0};
    }
    if (trial.score > contest->best.score + 1e-9) {
        dialect_free(&contest->best.dialect);
        contest->best = trial;
    } else {
        dialect_free(&trial.dialect);
    }
    return outcome;
}

/* The quoting that quote= gives, or else that of RFC 4180. */
static enum quoting given_quoting(const struct reader *reader)
{
    return (enum quoting)settings_choice(reader->request->settings, &read_option_quote);
}

static void enter_aligned(struct contest *contest, size_t titles, bool flush_right)
{
    struct dialect candidate = {
        .separator = SEPARATOR_SPACES, .quoting = QUOTE_NONE, .aligned = true};
    if (aligned_find(&candidate, &contest->reader->source, titles, flush_right)) {
        candidate.width = candidate.extent_count;
        enter(contest, candidate);
    }
}

/* Enters the candidates that have `separator`, until one of them gives a perfect table. */
static void enter_separator(struct contest *contest, char separator)
{
    static const struct {
        enum quoting quoting;
        const char *sign; /* without which it reads as the first does */
    } quotings[] = {
        {QUOTE_DOUBLE, ""}, {QUOTE_BACKSLASH, "\\\""}, {QUOTE_LOOSE, "\""}, {QUOTE_SINGLE, "'"}};
    const struct decoder *source = &contest->reader->source;
    const bool given = settings_has(contest->reader->request->settings, &read_option_quote);
    for (size_t i = 0; i < (given ? 1 : COUNT_OF(quotings)); i++) {
        struct dialect candidate = {.separator = separator,
                                    .quoting = given ? given_quoting(contest->reader)
                                                     : quotings[i].quoting};
        if (!strstr(source->next.at, quotings[i].sign)) {
            continue;
        }
        const struct outcome outcome = enter(contest, candidate);
        if (outcome.wider > 0 && separator != SEPARATOR_SPACES) {
            candidate.width = outcome.wider;
            enter(contest, candidate);
        }
        if (outcome.perfect) {
            return;
        }
    }
    for (size_t titles = 0; separator == SEPARATOR_SPACES && titles <= MOST_ALIGNED_TITLES;
         titles++) {
        enter_aligned(contest, titles, false);
        enter_aligned(contest, titles, true);
    }
}

/* If spaces separate columns that are also aligned, gives `dialect` their extents. Those cut a
 * later row that has an empty cell, or a space in a cell. */
static void add_extents(struct dialect *dialect, const struct decoder *source)
{
    for (size_t titles = 0; !dialect->extents && titles <= MOST_ALIGNED_TITLES; titles++) {
        if (aligned_find(dialect, source, titles, false) &&
            dialect->extent_count != dialect->width) {
            free(dialect->extents);
            dialect->extents = NULL;
        }
    }
}

/* Whether `dialect` gives the columns of the earlier file `like`, with or without its label. */
static bool has_width_of(const struct dialect *dialect, const struct recipe *like)
{
    return dialect->width == like->width || dialect->width + 1 == like->width;
}

/* Returns a contest like `contest` whose one candidate cuts at spaces. The caller frees its winner.
 */
static struct contest spaces_alone(struct contest *contest)
{
    struct contest spaces = {
        .reader = contest->reader, .err = contest->err, .failed = contest->failed};
    enter(&spaces, (struct dialect){.separator = SEPARATOR_SPACES,
                                    .quoting = given_quoting(contest->reader)});
    contest->failed = spaces.failed;
    return spaces;
}

/* A model that knows its columns only by position cannot use a table of another width. Releases
 * 1.0.0 and 1.1.0 could cut a file at the spaces in its cells, and so give a model more columns.
 * If the winner does not suit such a model and spaces do, this makes spaces the winner. */
static void suit_earlier_file(struct contest *contest)
{
    const struct recipe *like = contest->reader->request->like;
    if (!like || like->named || has_width_of(&contest->best.dialect, like)) {
        return;
    }
    struct contest spaces = spaces_alone(contest);
    if (spaces.best.dialect.width > contest->best.dialect.width &&
        has_width_of(&spaces.best.dialect, like)) {
        dialect_free(&contest->best.dialect);
        contest->best = spaces.best;
    } else {
        dialect_free(&spaces.best.dialect);
    }
}

/* The score that releases 1.0.0 and 1.1.0 gave `dialect`. A row earned 1 for having the usual
 * number of cells, and up to 1/2 for its share of numbers. */
static double earlier_score(const struct dialect *dialect)
{
    const bool spaces = dialect->separator == SEPARATOR_SPACES;
    size_t rows = 0, agreeing = 0;
    double sum = 0;
    for (size_t i = 0; i < dialect->count; i++) {
        const struct sample_row *row = &dialect->rows[i];
        size_t numbers = 0;
        bool counts = !row->comment && row->count > 1 && !is_broken(row);
        for (const struct field *field = row->fields; field < row->fields + row->count; field++) {
            numbers += field_kind(field) != CELL_WORD;
            if (spaces && !field->quoted && field->length > 0 &&
                strchr(",;|", field->text[field->length - 1])) {
                counts = false;
            }
        }
        rows += !row->comment;
        const bool usual = dialect_fits(dialect, row) && !row->is_short;
        agreeing += !row->comment && usual;
        if (counts) {
            sum += usual + (double)numbers / (double)row->count / 2;
        }
    }
    if (dialect->width < 2 || (spaces && 2 * agreeing <= rows)) {
        return 0;
    }
    return sum / (double)size_max(rows, 1);
}

/* Makes spaces the winner, as sep=space would, where an earlier release preferred them to the
 * winner's separator. A session of that release may name the columns that spaces gave. */
static void suit_earlier_session(struct contest *contest)
{
    const struct dialect *best = &contest->best.dialect;
    if (!contest->reader->request->literal || best->width < 2 ||
        best->separator == SEPARATOR_SPACES) {
        return;
    }
    struct contest spaces = spaces_alone(contest);
    if (earlier_score(&spaces.best.dialect) > earlier_score(best)) {
        dialect_free(&contest->best.dialect);
        contest->best = spaces.best;
    } else {
        dialect_free(&spaces.best.dialect);
    }
}

bool dialect_choose(struct dialect *dialect, const struct reader *reader, char separator,
                    struct error *err)
{
    /* The rarer a separator is in ordinary text, the earlier it stands. */
    static const char separators[] = {'\t', ';', '|', ',', SEPARATOR_SPACES};
    const struct decoder *source = &reader->source;
    struct contest contest = {.reader = reader, .err = err};
    if (separator != SEPARATOR_NONE) {
        enter_separator(&contest, separator);
    }
    for (size_t i = 0; separator == SEPARATOR_NONE && i < COUNT_OF(separators); i++) {
        if (separators[i] == ',' || strchr(source->next.at, separators[i])) {
            enter_separator(&contest, separators[i]);
        }
    }
    if (separator == SEPARATOR_NONE) {
        suit_earlier_session(&contest);
        suit_earlier_file(&contest);
    }
    *dialect = contest.best.dialect;
    if (contest.failed) {
        return false;
    }
    if (dialect->width < 2) {
        dialect_free(dialect);
        *dialect = (struct dialect){.separator = ',', .quoting = given_quoting(reader)};
        if (separator != SEPARATOR_NONE) {
            dialect->separator = separator;
        }
        return dialect_sample(dialect, source, SAMPLE_ROWS, err);
    }
    if (dialect->separator == SEPARATOR_SPACES && !dialect->quotes_cells) {
        add_extents(dialect, source);
    }
    /* Loose quotes have shown the width. Each row now gets the strictest quoting that suits it. */
    if (dialect->quoting == QUOTE_LOOSE) {
        dialect->quoting = QUOTE_DOUBLE;
    }
    dialect->mends_quotes =
        !reader->request->literal && !settings_has(reader->request->settings, &read_option_quote);
    if (!dialect_sample(dialect, source, SAMPLE_ROWS, err)) {
        return false;
    }
    /* A column without a name may be empty in the trial's rows, and have a cell further down. */
    const size_t width = dialect->width;
    dialect->width = size_max(width, dialect_usual_width(dialect));
    return dialect->width == width || dialect_sample(dialect, source, SAMPLE_ROWS, err);
}
