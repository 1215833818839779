/* Deciding a label rule, and applying it. */
#include "load/labels.h"

#include "base/memory.h"
#include "formats/reader/columns.h"
#include "formats/text/number.h"
#include "formats/text/record.h"
#include "load/codes.h"
#include "load/distinct.h"
#include "load/label_words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct option_spec load_option_label = {
    .name = "label",
    .type = OPTION_TEXT,
    .computed = "one called label, class, target or y, else the last",
    .help = "the column to predict, by name or by number",
};

const struct option_spec load_option_positive = {
    .name = "positive",
    .type = OPTION_TEXT,
    .computed = "the later of two values",
    .help = "the label that counts as +1; every other is -1",
};

const struct option_spec load_option_above = {
    .name = "above",
    .type = OPTION_NUMBER,
    .computed = "none",
    .help = "a label above this number counts as +1",
};

const struct option_spec load_option_task = {
    .name = "task",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("classify", "regress"),
    .help = "predict a class, or a number within range=",
};

const struct option_spec load_option_range = {
    .name = "range",
    .type = OPTION_NUMBERS,
    .computed = "none",
    .help = "LOW,HIGH: the labels of a regression are clipped to it, and scaled to [-1, 1]",
};

/* The column with a usual name for a label, or the table's width. */
static size_t named_label_column(const struct table *table)
{
    size_t position = table->width;
    for (const char *const *name = label_names; *name && position == table->width; name++) {
        position = column_position(table, *name);
    }
    return position;
}

bool column_is_overflow(const struct contents *contents, size_t position)
{
    const struct table *table = contents->table;
    if (position + contents->unnamed < table->width) {
        return false;
    }
    size_t filled = 0;
    for (size_t row = 0; row < table->rows; row++) {
        filled += !column_is_missing(&table->columns[position], row);
    }
    return filled <= table->rows / 4;
}

/* The column that is guessed to be the label: the last one, leaving aside overflow. */
static size_t last_column(const struct contents *contents)
{
    size_t position = contents->table->width - 1 - contents->after_last;
    while (position > 0 && column_is_overflow(contents, position)) {
        position--;
    }
    return position;
}

/* The number of a column's values, or 0 if there are more than `most`. */
static size_t count_values(const struct table *table, size_t position, size_t most)
{
    struct distinct distinct;
    struct error ignored;
    const bool ok =
        distinct_count(&distinct, &table->columns[position], table->rows, most, &ignored);
    const size_t count = ok && !distinct.more ? distinct.count : 0;
    distinct_free(&distinct);
    return count;
}

/* Lists the other columns that could be the label as they are, and returns how many. */
static size_t list_two_valued(const struct table *table, size_t label, struct text *out)
{
    enum { MOST_LISTED = 8 };
    size_t count = 0;
    for (size_t i = 0; i < table->width && count <= MOST_LISTED && !cancel_requested(); i++) {
        if (i != label && count_values(table, i, 2) == 2) {
            text_printf(out, "%s%s", count > 0 ? ", " : "",
                        count < MOST_LISTED ? excerpt_of(table->columns[i].name).text : "...");
            count++;
        }
    }
    return count;
}

/* Adds to the error the columns other than `label` that could be the label, and returns false. In a
 * file without a header, a likely first column is the only one offered, since other columns with
 * two values are probably pixels or flags. */
static bool offer_columns(const struct contents *contents, size_t label, struct error *err)
{
    enum { MOST_CLASSES = 64 };
    const struct table *table = contents->table;
    const size_t first = label > 0 ? count_values(table, 0, MOST_CLASSES) : 0;
    const bool classes = first >= 2 && first <= table->rows / 4;
    if (classes && (first > 2 || !contents->named)) {
        error_append(err, "; the first column, %s, has %zu values: try label=1%s",
                     excerpt_of(table->columns->name).text, first,
                     first > 2 ? " with positive=" : "");
    }
    struct text others = {0};
    if ((contents->named || !classes) && list_two_valued(table, label, &others) > 0) {
        error_append(err, "; these columns have two values: %s", text_string(&others));
    }
    text_free(&others);
    return false;
}

/* Whether neither label= nor a name such as `class` chose the label column. */
static bool is_guessed(const struct table *table, const struct settings *settings)
{
    return !settings_has(settings, &load_option_label) && named_label_column(table) == table->width;
}

/* Whether `column` looks like a label: it has two values, which answer a question or stand under a
 * name such as `outcome`. */
static bool is_rival(const struct column *column, size_t rows)
{
    struct distinct distinct;
    struct error ignored;
    const bool rival = distinct_count(&distinct, column, rows, 2, &ignored) && !distinct.more &&
                       distinct.count == 2 &&
                       (pair_is_answer(distinct.values) || is_named_as_outcome(column->name));
    distinct_free(&distinct);
    return rival;
}

void labels_warn_of_rivals(const struct recipe *outline, const struct table *table,
                           const struct settings *settings, const char *name, struct text *warnings)
{
    enum { MOST_LISTED = 5 };
    const char *label = table->columns[outline->label_column].name;
    if (!is_guessed(table, settings) || outline->label.kind != LABEL_PAIR ||
        is_named_as_outcome(label)) {
        return;
    }
    /* A file without a header has its label first or last. */
    const size_t width = outline->named ? table->width : 1;
    struct text rivals = {0};
    size_t count = 0;
    for (size_t i = 0; i < width && count <= MOST_LISTED && !cancel_requested(); i++) {
        if (column_gives_features(&outline->columns[i]) &&
            is_rival(&table->columns[i], table->rows)) {
            text_printf(&rivals, count < MOST_LISTED ? "%s'%s'" : "%s%s", count > 0 ? ", " : "",
                        count < MOST_LISTED ? excerpt_of(table->columns[i].name).text : "...");
            count++;
        }
    }
    if (count > 0) {
        text_printf(warnings,
                    "%s: '%s' is taken for the label only because it is the last column, and %s "
                    "could be the label too; say which with label=\n",
                    name, excerpt_of(label).text, text_string(&rivals));
    }
    text_free(&rivals);
}

void labels_describe_guess(const struct recipe *outline, const struct table *table,
                           const struct settings *settings, struct text *out)
{
    if (!is_guessed(table, settings)) {
        return;
    }
    struct text others = {0};
    const size_t count = list_two_valued(table, outline->label_column, &others);
    text_add(out, "guessed: the label, as the last column; label= chooses another");
    if (count > 0) {
        text_printf(out, ", and %s ha%s two values", text_string(&others), count == 1 ? "s" : "ve");
    }
    text_add_char(out, '\n');
    text_free(&others);
}

/* Sets the error for a label column whose values are not two classes, and returns false. */
static bool refuse_values(const struct distinct *distinct, const struct contents *contents,
                          size_t label, struct error *err)
{
    const struct table *table = contents->table;
    const struct column *column = &table->columns[label];
    struct text values = {0};
    distinct_describe(distinct, &values);
    const char *qualifier = "";
    if (distinct->more) {
        qualifier = "more than ";
    } else if (distinct->count == 1) {
        qualifier = "only ";
    }
    error_set(err, "the label column '%s' has %s%zu value%s%s%s; ", excerpt_of(column->name).text,
              qualifier, distinct->count, plural(distinct->count), distinct->count > 0 ? ": " : "",
              text_string(&values));
    text_free(&values);
    if (distinct->count == 3) {
        error_append(err, "if one of them means \"no answer\", name it in missing=; if not, ");
    }
    if (distinct->count > 2 && column->type == COLUMN_NUMBER) {
        error_append(err, "make two classes with above= or positive=, predict the number with "
                          "task=regress range=LOW,HIGH, or ");
    } else if (distinct->count > 2) {
        error_append(err, "pick one class with positive=, or ");
    }
    if (distinct->count == 1 && distinct->values->rows < table->rows) {
        error_append(err, "give missing=\"\" if a word such as N/A is the other class, or ");
    }
    error_append(err, "choose another column with label=");
    return offer_columns(contents, label, err);
}

/* The name of the class of `value`, which the caller frees. A number loses its single quotes. */
static char *class_name(const struct distinct_value *value)
{
    const bool quoted_number = *value->spelling == '\'' && !isnan(value->number);
    return xstrdup(quoted_number ? value->key : value->spelling);
}

/* Fills in the classes of `rule`. The positive class is `wanted`. If that is NULL, positive_of_pair
 * chooses, and is passed `tidy`. */
static bool decide_classes(struct label_rule *rule, const struct distinct *distinct,
                           const char *wanted, bool tidy, struct error *err)
{
    const struct distinct_value *values = distinct->values;
    const struct distinct_value *positive = positive_of_pair(values, tidy);
    if (wanted) {
        double number;
        char *key = spelling_key(wanted, &number);
        positive = distinct_find(distinct, key);
        free(key);
    }
    if (!positive && !distinct->more) {
        struct text listed = {0};
        distinct_describe(distinct, &listed);
        error_blame(err, load_option_positive.name, "no row has the label '%s'; the labels are %s",
                    wanted, text_string(&listed));
        text_free(&listed);
        return false;
    }
    rule->classes[1] = positive ? class_name(positive) : xstrdup(wanted);
    if (distinct->count == 2) {
        rule->kind = LABEL_PAIR;
        rule->classes[0] = class_name(&values[positive == values]);
    } else {
        rule->kind = LABEL_ONE;
        rule->classes[0] = text_format("not %s", rule->classes[1]);
    }
    return true;
}

static bool decide_range(struct label_rule *rule, const struct setting *range, struct error *err)
{
    if (!range) {
        return error_blame(err, load_option_task.name,
                           "task=regress needs range=LOW,HIGH, since a range read off the private "
                           "labels would leak them");
    }
    if (range->count != 2 || !(range->numbers[0] / 2 < range->numbers[1] / 2)) {
        return error_blame(err, load_option_range.name,
                           "range needs two numbers, the lower one first, as in range=0,10");
    }
    *rule = (struct label_rule){
        .kind = LABEL_RANGE, .low = range->numbers[0], .high = range->numbers[1]};
    return true;
}

static bool decide_rule(struct label_rule *rule, const struct contents *contents, size_t label,
                        const struct settings *settings, struct error *err)
{
    const struct table *table = contents->table;
    const struct setting *range = settings_find(settings, load_option_range.name);
    const char *positive = settings_word(settings, &load_option_positive);
    const bool above = settings_has(settings, &load_option_above);
    const bool regress = settings_choice(settings, &load_option_task) == TASK_REGRESS;
    if (range && !regress) {
        return error_blame(err, load_option_range.name, "range= goes with task=regress");
    }
    if ((positive != NULL) + above + regress > 1) {
        return error_set(err, "give only one of positive=, above= and task=regress");
    }
    if (regress) {
        return decide_range(rule, range, err);
    }
    if (above) {
        rule->kind = LABEL_ABOVE;
        rule->low = settings_number(settings, &load_option_above);
        rule->classes[0] = text_format("<=%s", format_exact(rule->low).text);
        rule->classes[1] = text_format(">%s", format_exact(rule->low).text);
        return true;
    }
    struct distinct distinct;
    bool ok = distinct_count(&distinct, &table->columns[label], table->rows, DISTINCT_MOST, err);
    if (ok && (distinct.count < 2 || (distinct.count > 2 && !positive))) {
        ok = refuse_values(&distinct, contents, label, err);
    }
    ok = ok && decide_classes(rule, &distinct, positive, contents->rules.tidy, err);
    distinct_free(&distinct);
    return ok;
}

/* Puts NA back into the label column if it is a class there: if the column has only one other
 * value, or if positive= names it. */
static bool admit_na(struct contents *contents, size_t label, const struct settings *settings,
                     struct error *err)
{
    const char *positive = settings_word(settings, &load_option_positive);
    const bool numeric = settings_has(settings, &load_option_above) ||
                         settings_choice(settings, &load_option_task) == TASK_REGRESS;
    if (!contents->rules.tidy || contents->rules.missing.count > 0 || numeric ||
        contents_note(contents, label)->na_size == 0) {
        return true;
    }
    if ((positive && strcmp(positive, "NA") == 0) || count_values(contents->table, label, 1) == 1) {
        return contents_restore_na(contents, label, err);
    }
    return true;
}

/* Whether the options show that the user knows of the label `value`, and means it. */
static bool is_expected(double value, const struct settings *settings)
{
    const struct setting *range = settings_find(settings, load_option_range.name);
    const char *positive = settings_word(settings, &load_option_positive);
    double number;
    if (range && range->count == 2) {
        return value >= range->numbers[0] && value <= range->numbers[1];
    }
    if (positive) {
        return number_is_plain(positive, &number) && number == value;
    }
    return settings_number_or(settings, &load_option_above, NAN) == value;
}

/* Fails if a label may be a code for a missing one, since its rows would all join one class. */
static bool check_far_labels(const struct contents *contents, size_t label,
                             const struct settings *settings, struct error *err)
{
    const struct table *table = contents->table;
    const bool given = settings_has(settings, &load_option_above) ||
                       settings_has(settings, &load_option_positive) ||
                       settings_has(settings, &load_option_range);
    struct far_value far;
    if (far_values_are_real(&contents->rules) || (!given && count_values(table, label, 5) < 3) ||
        !far_value_find(&table->columns[label], table->rows, true, &far) ||
        is_expected(far.values[0], settings)) {
        return true;
    }
    struct text message = {0};
    far_value_describe(&far, contents, label, true, &message);
    error_set(err, "the label %s; if it is a real value, give %s", text_string(&message),
              contents->rules.missing.count > 0 ? "tidy=no" : "missing=\"\"");
    text_free(&message);
    return false;
}

bool labels_decide(struct recipe *outline, struct contents *contents, const char *name,
                   const struct settings *settings, struct error *err)
{
    const char *chosen = settings_word(settings, &load_option_label);
    const struct table *table = contents->table;
    const size_t named = named_label_column(table);
    size_t *label = &outline->label_column;
    *label = named < table->width ? named : last_column(contents);
    if ((chosen && !column_choose(table, &load_option_label, chosen, label, err)) ||
        !admit_na(contents, *label, settings, err) ||
        !check_far_labels(contents, *label, settings, err) ||
        !decide_rule(&outline->label, contents, *label, settings, err)) {
        return error_prefix(err, "%s: ", name);
    }
    outline->columns[*label].use = USE_LABEL;
    return true;
}

double label_unscale(const struct label_rule *rule, double prediction)
{
    return (rule->low / 2 + rule->high / 2) + prediction * (rule->high / 2 - rule->low / 2);
}

/* A label rule, with the key and the number of each class as spelling_key gives them. */
struct labeller {
    const struct label_rule *rule;
    char *keys[2];
    double numbers[2];
};

/* The label of a number, before it is clipped. */
static double label_number(const struct labeller *labeller, double number)
{
    const struct label_rule *rule = labeller->rule;
    if (isnan(number)) {
        return number;
    }
    if (rule->kind == LABEL_RANGE) {
        return (number - label_unscale(rule, 0)) / (rule->high / 2 - rule->low / 2);
    }
    const bool positive =
        rule->kind == LABEL_ABOVE ? number > rule->low : number == labeller->numbers[1];
    return 2.0 * positive - 1;
}

/* Fills in `y` for a column of text. Each distinct word is labelled once. */
static bool label_words(const struct labeller *labeller, const struct column *column, size_t rows,
                        double *y, struct error *err)
{
    const struct words *words = &column->words;
    const bool numeric = labeller->rule->kind == LABEL_ABOVE || labeller->rule->kind == LABEL_RANGE;
    double *by_code = memory_alloc(words->count + 1, sizeof *by_code, "the labels", err);
    bool ok = by_code != NULL;
    for (uint32_t code = 0; ok && code < words->count; code++) {
        double number;
        char *key = spelling_key(words_at(words, code), &number);
        if (numeric) {
            by_code[code] = label_number(labeller, number);
        } else {
            by_code[code] = strcmp(key, labeller->keys[1]) == 0 ? 1 : -1;
        }
        free(key);
    }
    for (size_t row = 0; ok && row < rows; row++) {
        const uint32_t code = column->codes[row];
        y[row] = code == WORD_MISSING ? NAN : by_code[code];
        if (code != WORD_MISSING && isnan(y[row])) {
            ok = error_set(err, "the label '%s' is not a number, which %s needs",
                           excerpt_of(words_at(words, code)).text,
                           labeller->rule->kind == LABEL_ABOVE ? "above=" : "task=regress");
        }
    }
    memory_free(by_code);
    return ok;
}

/* Fails, listing them, if `column` has values that are not among `earlier`. If `earlier` is NULL,
 * the values must be those of the two classes. */
static bool check_values(const struct labeller *labeller, const struct column *column, size_t rows,
                         const struct distinct *earlier, struct error *err)
{
    enum { MOST_LISTED = 8 };
    struct distinct distinct;
    const bool ok = distinct_count(&distinct, column, rows, DISTINCT_MOST, err);
    size_t unknown = 0;
    for (size_t i = 0; ok && i < distinct.count && unknown < MOST_LISTED; i++) {
        const char *key = distinct.values[i].key;
        const bool in_class =
            strcmp(key, labeller->keys[0]) == 0 || strcmp(key, labeller->keys[1]) == 0;
        const bool expected = earlier ? distinct_find(earlier, key) != NULL : in_class;
        if (expected) {
            continue;
        }
        const struct numeral spelling = excerpt_of(distinct.values[i].spelling);
        if (unknown == 0) {
            error_set(err, "it has labels that the first file lacks: '%s'", spelling.text);
        } else {
            error_append(err, ", '%s'", spelling.text);
        }
        unknown++;
    }
    distinct_free(&distinct);
    if (unknown > 0) {
        return error_append(err, "; the classes are '%s' and '%s'",
                            excerpt_of(labeller->rule->classes[0]).text,
                            excerpt_of(labeller->rule->classes[1]).text);
    }
    return ok;
}

static bool check_labels(const struct labeller *labeller, const struct table *table,
                         const struct table *earlier, size_t label, struct error *err)
{
    if (labeller->rule->kind == LABEL_PAIR) {
        return check_values(labeller, &table->columns[label], table->rows, NULL, err);
    }
    if (labeller->rule->kind != LABEL_ONE || !earlier) {
        return true;
    }
    struct distinct known;
    bool ok = distinct_count(&known, &earlier->columns[label], earlier->rows, DISTINCT_MOST, err);
    if (ok && !known.more) {
        ok = check_values(labeller, &table->columns[label], table->rows, &known, err);
    }
    distinct_free(&known);
    return ok;
}

bool labels_make(struct labels *labels, const struct recipe *recipe, const struct table *table,
                 const struct table *earlier, const char *name, struct error *err)
{
    const struct column *column = &table->columns[recipe->label_column];
    struct labeller labeller = {.rule = &recipe->label};
    for (size_t i = 0; i < 2; i++) {
        const char *class = recipe->label.classes[i];
        labeller.keys[i] = spelling_key(class ? class : "", &labeller.numbers[i]);
    }
    *labels = (struct labels){.y = memory_alloc(table->rows, sizeof(double), "the labels", err)};
    bool ok = labels->y && check_labels(&labeller, table, earlier, recipe->label_column, err);
    if (ok && column->type == COLUMN_TEXT) {
        ok = label_words(&labeller, column, table->rows, labels->y, err);
    }
    const bool numbers = column->type == COLUMN_NUMBER;
    for (size_t row = 0; ok && row < table->rows; row++) {
        double y = numbers ? label_number(&labeller, column->numbers[row]) : labels->y[row];
        if (fabs(y) > 1) {
            labels->clipped += fabs(y) > 1 + 1e-12;
            y = copysign(1, y);
        }
        labels->y[row] = y;
        labels->present += isnan(y) ? 0 : 1;
        labels->positives += y > 0;
    }
    free(labeller.keys[0]);
    free(labeller.keys[1]);
    if (!ok) {
        memory_free(labels->y);
        labels->y = NULL;
        return error_prefix(err, "%s: ", name);
    }
    return true;
}
