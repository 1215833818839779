/* Loading: read the files, decide the label and the columns, size the parts, and split. */
#include "load/load.h"

#include "base/memory.h"
#include "data/split.h"
#include "formats/reader/columns.h"
#include "formats/reader/match_columns.h"
#include "formats/text/column_name.h"
#include "formats/text/number.h"
#include "formats/text/record.h"
#include "load/bookkeeping.h"
#include "load/doubts.h"
#include "load/provenance.h"
#include "load/repeats.h"
#include "load/summary.h"

#include <math.h>
#include <string.h>

/* Features are fitted on the public rows, and no column varies in fewer rows than this. */
enum { LEAST_PUBLIC_ROWS = 2 };

const struct option_spec load_option_public = {
    .name = "public",
    .alias = "m",
    .type = OPTION_FILE,
    .computed = "0.1",
    .help = "the public rows: a fraction below 1, a count, or another file",
};

const struct option_spec load_option_test = {
    .name = "test",
    .type = OPTION_FILE,
    .computed = "0.2",
    .help = "the test rows: a fraction below 1, a count, or another file",
};

const struct option_spec load_option_drop = {
    .name = "drop",
    .type = OPTION_WORDS,
    .computed = "none",
    .help = "columns to leave out",
};

const struct option_spec load_option_keep = {
    .name = "keep",
    .type = OPTION_WORDS,
    .computed = "all",
    .help = "the only columns to make features of",
};

const struct option_spec load_option_shuffle = {
    .name = "shuffle",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .number = 1,
    .help = "shuffle before splitting; otherwise private rows come first, then public, then test",
};

const struct option_spec load_option_scale = {
    .name = "scale",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .number = 1,
    .help = "centre and scale the features, and add a constant; otherwise numbers stay as they are",
};

/* The state of a load. It builds `origin`, which holds the raw rows until they are split. */
struct loader {
    const struct load_request *request;
    struct origin *origin;
    struct text *warnings;
    struct load_facts facts;
    struct provenance provenance;
    struct file_identity files[PART_COUNT];
    size_t regular_width; /* the columns of the first file, but for any overflow at the right */
};

/* Reads `word` into `*number` if it is a number such as 0.1 or 5k, a percentage, or a ratio such as
 * 1/3. Otherwise returns false. */
static bool parse_share(const char *word, double *number)
{
    const char *const end = word + strlen(word);
    const char *rest = number_scan(word, end, '.', number);
    double divisor;
    if (rest && *rest == '/' && number_is_plain(rest + 1, &divisor) && divisor > 0) {
        *number /= divisor;
        return true;
    }
    if (!rest || end - rest > 1) {
        return false;
    }
    if (*rest == 'k') {
        *number *= 1e3;
    } else if (*rest == 'M') {
        *number *= 1e6;
    } else if (*rest == '%') {
        *number /= 100;
    }
    return strchr("kM%", *rest) != NULL;
}

const char *load_file_option(const struct settings *settings, const struct option_spec *option)
{
    const char *word = settings_word(settings, option);
    double number;
    return word && !parse_share(word, &number) ? word : NULL;
}

/* The use of a column that gives features. */
static enum column_use feature_use(const struct column *column)
{
    return column->type == COLUMN_NUMBER ? USE_NUMBER : USE_CATEGORY;
}

/* Marks the columns that `listed` names as giving features if `kept` is set, and otherwise as left
 * out. `listed` is NULL if the option was not given. */
static bool mark_columns(struct recipe *outline, const struct table *table,
                         const struct setting *listed, bool kept, struct error *err)
{
    for (size_t i = 0; listed && i < listed->count; i++) {
        size_t position;
        if (!column_choose(table, listed->spec, listed->words[i], &position, err)) {
            return false;
        }
        if (position != outline->label_column) {
            outline->columns[position].use =
                kept ? feature_use(&table->columns[position]) : USE_EXCLUDED;
        } else if (!kept) {
            return error_blame(err, listed->spec->name,
                               "'%s' is the label column; choose another with label= to drop it",
                               listed->words[i]);
        }
    }
    return true;
}

/* Whether the `rows` cells of `column` are not all the same. */
static bool varies(const struct column *column, size_t rows)
{
    const size_t size =
        column->type == COLUMN_TEXT ? sizeof *column->codes : sizeof *column->numbers;
    const char *cells =
        column->type == COLUMN_TEXT ? (const char *)column->codes : (const char *)column->numbers;
    return rows > 1 && memcmp(cells, cells + size, (rows - 1) * size) != 0;
}

/* Leaves out the columns that number the rows, and those of dates, unless text= or numbers= names
 * them. A column that numbers the rows stays if it is the only one to learn from, as in a hand-made
 * example. So it does with scale=no, unless its name gives it away. */
static void leave_out_bookkeeping(struct recipe *outline, const struct contents *contents,
                                  const struct setting *text)
{
    const struct table *table = contents->table;
    size_t left = 0;
    for (size_t i = 0; i < table->width; i++) {
        struct recipe_column *column = &outline->columns[i];
        if (column_gives_features(column) && column_holds_dates(&table->columns[i], table->rows) &&
            !column_is_listed(text, table, i) && !contents_note(contents, i)->vouched) {
            column->use = USE_DATE;
        }
        left += column_gives_features(column) && varies(&table->columns[i], table->rows);
    }
    for (size_t i = 0; i < table->width && left > 1; i++) {
        struct recipe_column *column = &outline->columns[i];
        if (column->use == USE_NUMBER && !column->unit && !contents_note(contents, i)->vouched &&
            (!outline->as_is || is_named_as_id(column->name)) &&
            column_numbers_rows(&table->columns[i], table->rows)) {
            column->use = USE_ROW_NUMBER;
            left--;
        }
    }
}

/* Makes the origin's outline from the first file. An outline is a recipe with nothing fitted yet:
 * it has the columns, their uses and the label rule. */
static bool make_outline(struct loader *loader, struct contents *contents, const char *name,
                         struct error *err)
{
    const struct table *table = contents->table;
    const struct settings *settings = loader->request->settings;
    const struct setting *keep = settings_find(settings, load_option_keep.name);
    const struct setting *drop = settings_find(settings, load_option_drop.name);
    if (table->width < 2) {
        return error_set(err,
                         "'%s' has one column, and a label and a feature take two; give sep= "
                         "if its separator was missed",
                         name);
    }
    struct recipe *outline = recipe_new(table->width);
    loader->origin->outline = outline;
    loader->origin->sparse = contents->sparse;
    outline->named = contents->named;
    outline->as_is = !settings_yes(loader->request->settings, &load_option_scale);
    for (size_t i = 0; i < table->width; i++) {
        struct recipe_column *column = &outline->columns[i];
        column->name = xstrdup(table->columns[i].name);
        const char *unit = contents_note(contents, i)->unit.key;
        column->unit = *unit ? xstrdup(unit) : NULL;
        if (i == 0 && contents->row_names) {
            column->use = USE_ROW_NAME;
        } else {
            column->use = keep ? USE_EXCLUDED : feature_use(&table->columns[i]);
        }
    }
    if (!read_rules_copy(&outline->rules, &contents->rules, err) ||
        !labels_decide(outline, contents, name, settings, err) ||
        !mark_columns(outline, table, drop, false, err)) {
        return false;
    }
    if (outline->rules.tidy && !contents->sparse) {
        leave_out_bookkeeping(outline, contents, settings_find(settings, read_option_text.name));
    }
    /* A column that keep= names is wanted, whatever it looks like, unless drop= names it too. */
    return mark_columns(outline, table, keep, true, err) &&
           mark_columns(outline, table, drop, false, err);
}

/* Counts the missing cells in the columns that give features, leaving out rows that lack their
 * label. `complete` says that no column of numbers has any. */
static size_t count_missing(const struct recipe *outline, const struct raw_rows *file,
                            bool complete)
{
    const size_t rows = file->table->rows;
    size_t missing = 0;
    for (size_t i = 0; i < outline->width && !cancel_requested(); i++) {
        const struct column *column = &file->table->columns[i];
        if (!column_gives_features(&outline->columns[i]) ||
            (complete && column->type == COLUMN_NUMBER)) {
            continue;
        }
        for (size_t row = 0; row < rows; row++) {
            if (column_is_missing(column, row)) {
                missing += file->y && isnan(file->y[row]) ? 0 : 1;
            }
        }
    }
    return missing;
}

/* Warns if the file of `part` repeats rows of the first file. Public rows that are copies of
 * private ones give those away, whatever a learner does, so the data set then has no guarantee. */
static bool check_repeats(struct loader *loader, enum part part, const char *name,
                          struct error *err)
{
    struct origin *origin = loader->origin;
    struct repeats repeats;
    if (!repeats_find(origin, part, &repeats, err)) {
        return false;
    }
    const bool copies = repeats.verdict == REPEATS_COPIES;
    if (part == PART_PRIVATE && copies) {
        text_printf(
            loader->warnings,
            "%s: about %.0f%% of the rows repeat others, so public and test rows will repeat "
            "private ones; a guarantee covers one row and not its copies, so remove them\n",
            name, 100 * repeats.share);
    } else if (repeats.verdict != REPEATS_BY_CHANCE) {
        text_printf(loader->warnings, "%s: %s of its rows (%.0f%%) repeat%s rows of '%s', %s%s\n",
                    name, format_count(repeats.rows).text, 100 * repeats.share,
                    repeats.rows == 1 ? "s" : "", origin->title,
                    copies ? "so " : "which chance hardly explains; if they are copies, ",
                    part == PART_PUBLIC ? "private rows are public, and there is no guarantee"
                                        : "the test error is measured on rows that were learned");
    }
    if (part == PART_PUBLIC && copies) {
        origin->exposure = "the public rows repeat the private ones";
    }
    return true;
}

/* Makes the labels of the file of `part`. Fails if no row has one, or if the first file has only
 * one class. */
static bool label_file(struct loader *loader, enum part part, const char *name, struct error *err)
{
    struct origin *origin = loader->origin;
    struct raw_rows *file = &origin->files[part];
    const struct table *earlier = part == PART_TEST ? origin->files[PART_PRIVATE].table : NULL;
    struct labels labels;
    if (!labels_make(&labels, origin->outline, file->table, earlier, name, err)) {
        return false;
    }
    file->y = labels.y;
    origin->counts[part] = labels.present;
    origin->positives += labels.positives;
    loader->facts.unlabelled += file->table->rows - labels.present;
    loader->facts.clipped += labels.clipped;
    if (labels.present == 0 && part == PART_TEST) {
        return error_set(err, "%s: no row has a label; %s", name, unlabelled_advice);
    }
    if (labels.present == 0) {
        return error_set(err, "%s: no row has a label", name);
    }
    const struct label_rule *rule = &origin->outline->label;
    if (part == PART_PRIVATE && rule->kind != LABEL_RANGE &&
        labels.positives % labels.present == 0) {
        return error_blame(err, rule->kind == LABEL_ABOVE ? "above" : "positive",
                           "%s: every label is '%s', and learning takes two classes", name,
                           rule->classes[labels.positives > 0]);
    }
    return true;
}

/* Notes the first file's overflow and any guess at its label, and adds the warnings about it. */
static bool examine_first_file(struct loader *loader, const struct contents *contents,
                               const char *name, struct error *err)
{
    const struct recipe *outline = loader->origin->outline;
    loader->regular_width = outline->width;
    while (loader->regular_width > 0 && column_is_overflow(contents, loader->regular_width - 1)) {
        loader->regular_width--;
    }
    if (!loader->request->familiar && !contents->sparse) {
        labels_describe_guess(outline, contents->table, loader->request->settings,
                              &loader->facts.guess);
        labels_warn_of_rivals(outline, contents->table, loader->request->settings, name,
                              loader->warnings);
    }
    /* The far values of the bundled files are known to be real, so they call for no warning. */
    if (loader->request->familiar) {
        doubts_about_far_values(outline, contents, "note", false, &loader->facts.notes);
    } else {
        doubts_about_far_values(outline, contents, name, true, loader->warnings);
    }
    return doubts_about_file(loader->origin, contents, name, loader->warnings, err);
}

/* Reads and checks the file of `part`, and adds it to the origin. The first file, which is that of
 * PART_PRIVATE, settles the outline, and later files are matched to it. */
static bool take_file(struct loader *loader, enum part part, const struct settings *settings,
                      struct error *err)
{
    struct origin *origin = loader->origin;
    struct raw_rows *file = &origin->files[part];
    const struct read_request request = {.path = loader->request->paths[part],
                                         .settings = settings,
                                         .progress = loader->request->progress,
                                         .literal = loader->request->literal,
                                         .like = origin->outline,
                                         .keep = settings_find(settings, load_option_keep.name),
                                         .drop = settings_find(settings, load_option_drop.name),
                                         .label = settings_find(settings, load_option_label.name)};
    const char *name = infile_name(request.path);
    struct contents contents;
    bool ok = file_read(&request, &contents, err);
    if (ok && contents.table->rows == 0) {
        ok = error_set(err, "'%s' has no rows of data%s", name,
                       contents.named ? ", only the names of its columns" : "");
        if (contents.form.length > 0) { /* It names a workbook's other sheets, for one thing. */
            error_append(err, "; it was read as: %s", text_string(&contents.form));
        }
    }
    if (ok && part == PART_PRIVATE) {
        file->table = table_retain(contents.table);
        ok = make_outline(loader, &contents, name, err);
    } else if (ok) {
        file->table = match_columns(origin->outline, &contents, name, part == PART_TEST, err);
        ok = file->table != NULL;
    }
    text_add(loader->warnings, text_string(&contents.warnings));
    if (ok) {
        load_note_file(&loader->facts, part, name, &contents);
        origin->counts[part] = file->table->rows;
        loader->provenance.files[part] = contents.fingerprint;
    }
    if (ok && part != PART_TEST) {
        ok = identity_take(contents.table, contents.fingerprint, &loader->files[part], err);
    }
    if (ok && part != PART_PUBLIC) {
        ok = label_file(loader, part, name, err);
    }
    if (ok && part == PART_PRIVATE) {
        ok = examine_first_file(loader, &contents, name, err);
    }
    ok = ok && check_repeats(loader, part, name, err);
    if (ok) {
        origin->missing +=
            count_missing(origin->outline, file, contents.complete && part == PART_PRIVATE);
        ok = cancel_poll(err);
    }
    contents_free(&contents);
    return ok;
}

/* Sets `*count` to the rows that `option`, which is public= or test=, takes out of the first file's
 * `rows`. A fraction above 0 takes at least `least` rows. */
static bool size_part(const struct settings *settings, const struct option_spec *option,
                      size_t rows, size_t least, size_t *count, struct error *err)
{
    const char *word = settings_word(settings, option);
    double share = NAN;
    if (!parse_share(word ? word : option->computed, &share) || share < 0 ||
        (share > 1 && fabs(share - round(share)) > 1e-6)) {
        return error_blame(
            err, option->name,
            "%s must be a fraction below 1, a whole number of rows or a file, not '%s'",
            option->name, word);
    }
    if (share >= (double)rows) {
        return error_blame(err, option->name,
                           "%s=%s leaves no private row: the file has %s with a label",
                           option->name, word, format_count(rows).text);
    }
    *count = (size_t)round(share < 1 ? share * (double)rows : share);
    if (share > 0 && share < 1) {
        *count = size_max(*count, least);
    }
    return true;
}

/* Moves rows from the private part's count to each part that has no file of its own. */
static bool size_parts(struct origin *origin, const struct settings *settings, struct error *err)
{
    size_t *counts = origin->counts;
    const size_t rows = counts[PART_PRIVATE];
    size_t public = 0, test = 0;
    if ((!origin->files[PART_PUBLIC].table &&
         !size_part(settings, &load_option_public, rows, LEAST_PUBLIC_ROWS, &public, err)) ||
        (!origin->files[PART_TEST].table &&
         !size_part(settings, &load_option_test, rows, 1, &test, err))) {
        return false;
    }
    if (public + test >= rows) {
        return error_set(err,
                         "%s public and %s test rows leave no private row of the %s that have "
                         "a label; lower public= or test=",
                         format_count(public).text, format_count(test).text,
                         format_count(rows).text);
    }
    counts[PART_PRIVATE] -= public + test;
    counts[PART_PUBLIC] += public;
    counts[PART_TEST] += test;
    if (counts[PART_PUBLIC] >= LEAST_PUBLIC_ROWS) {
        return true;
    }
    return error_blame(err, load_option_public.name,
                       "features are fitted on the public rows, so public= must give at least %d",
                       LEAST_PUBLIC_ROWS);
}

static bool take_files(struct loader *loader, struct error *err)
{
    const struct load_request *request = loader->request;

    /* skip= is for the first file only, since each file has its own lines above the table. */
    struct settings later = {0};
    settings_merge(&later, request->settings);
    settings_remove(&later, read_option_skip.name);
    bool ok = take_file(loader, PART_PRIVATE, request->settings, err);
    for (enum part part = PART_PUBLIC; ok && part < PART_COUNT; part++) {
        if (request->paths[part]) {
            ok = take_file(loader, part, &later, err);
        }
    }
    settings_free(&later);
    return ok;
}

/* Whether any column of `recipe` gives a feature. A column of overflow counts only if keep= was
 * given. */
static bool has_features(const struct loader *loader, const struct recipe *recipe)
{
    const bool kept = settings_has(loader->request->settings, &load_option_keep);
    for (size_t i = 0; i < (kept ? recipe->width : loader->regular_width); i++) {
        if (column_gives_features(&recipe->columns[i])) {
            return true;
        }
    }
    return false;
}

struct dataset *dataset_load(const struct load_request *request, struct text *warnings,
                             struct error *err)
{
    struct origin *origin = origin_new();
    origin->title = xstrdup(request->title);
    origin->shuffle = settings_yes(request->settings, &load_option_shuffle);
    struct loader loader = {.request = request, .origin = origin, .warnings = warnings};
    struct dataset *data = NULL;
    if (take_files(&loader, err) && size_parts(origin, request->settings, err)) {
        loader.provenance.key = request->key;
        if (request->key_for) {
            loader.provenance.key = request->key_for(request, loader.files);
        }
        data = origin_split(origin, &loader.provenance.key, request->progress, err);
    }
    if (data && !has_features(&loader, data->recipe)) {
        error_set(err,
                  "no column gives a feature: each is dropped, a date, unnamed and nearly empty, "
                  "constant in the %s public rows, or without a common value there; raise public=, "
                  "or check "
                  "drop=, keep= and decimal=",
                  format_count(origin->counts[PART_PUBLIC]).text);
        dataset_release(data);
        data = NULL;
    }
    if (data) {
        doubts_about_features(data, infile_name(request->paths[PART_PRIVATE]), warnings);
        data->summary = load_summary(data, &loader.facts);
        data->provenance = loader.provenance;
        provenance_complete(data, request->settings);
    }
    text_free(&loader.facts.files);
    text_free(&loader.facts.guess);
    text_free(&loader.facts.notes);
    origin_release(origin);
    return data;
}
