/* Writing the summary of a loaded data set. */
#include "load/summary.h"

#include "data/recipe.h"
#include "formats/text/record.h"

#include <string.h>

enum { MOST_NAMED = 8 };

void load_note_file(struct load_facts *facts, enum part part, const char *name,
                    const struct contents *contents)
{
    static const char *const roles[PART_COUNT] = {"file", "public", "test"};
    const struct table *table = contents->table;
    const char *slash = strrchr(name, '/');
    text_printf(&facts->files, "%s: %s, %s row%s of %s column%s\nread as: %s\n", roles[part],
                excerpt_of(slash ? slash + 1 : name).text, format_count(table->rows).text,
                plural(table->rows), format_count(table->width).text, plural(table->width),
                text_string(&contents->form));
}

static void add_label(const struct dataset *data, const struct load_facts *facts, struct text *out)
{
    const struct recipe *recipe = data->recipe;
    const struct label_rule *rule = &recipe->label;
    text_printf(out, "label: %s, ", excerpt_of(recipe->columns[recipe->label_column].name).text);
    if (rule->kind == LABEL_RANGE) {
        text_printf(out, "a number from %s to %s, scaled to [-1, 1]", format_exact(rule->low).text,
                    format_exact(rule->high).text);
    } else {
        text_printf(out, "'%s' (+1, %s row%s) against '%s' (-1, %s)",
                    excerpt_of(rule->classes[1]).text, format_count(data->positives).text,
                    plural(data->positives), excerpt_of(rule->classes[0]).text,
                    format_count(dataset_labelled(data) - data->positives).text);
    }
    text_printf(out, "\n%s", text_string(&facts->guess));
    if (facts->clipped > 0) {
        text_printf(out, "clipped: %s label%s outside that range\n",
                    format_count(facts->clipped).text, plural(facts->clipped));
    }
    if (facts->unlabelled > 0) {
        text_printf(out,
                    "left out: %s row%s without a label; missing= lists the words that mean none\n",
                    format_count(facts->unlabelled).text, plural(facts->unlabelled));
    }
}

static size_t count_use(const struct recipe *recipe, enum column_use use)
{
    size_t count = 0;
    for (size_t i = 0; i < recipe->width; i++) {
        count += recipe->columns[i].use == use;
    }
    return count;
}

static void add_features(const struct recipe *recipe, struct text *out)
{
    const size_t numbers = count_use(recipe, USE_NUMBER), texts = count_use(recipe, USE_CATEGORY);
    const char *comma = "";
    text_add(out, "features: ");
    if (numbers > 0) {
        text_printf(out, "%s %s number%s", format_count(numbers).text,
                    recipe->as_is ? "unscaled" : "scaled", plural(numbers));
        comma = ", ";
    }
    if (texts > 0) {
        const size_t values = recipe->d - numbers - recipe->constant;
        text_printf(out, "%s%s categor%s from %s text column%s", comma, format_count(values).text,
                    values == 1 ? "y" : "ies", format_count(texts).text, plural(texts));
        comma = ", ";
    }
    if (recipe->constant) {
        text_printf(out, "%sa constant", comma);
    }
    text_add(out, "\n");
}

/* Adds a line that names the columns which give no feature, grouped by the reason. */
static void add_dropped(const struct recipe *recipe, struct text *out)
{
    static const char *const reasons[] = {
        [USE_ROW_NAME] = "row names",
        [USE_EXCLUDED] = "as asked",
        [USE_CONSTANT] = "constant in the public rows",
        [USE_SCATTERED] = "no value is common in the public rows",
        [USE_ROW_NUMBER] = "numbers the rows; name it in numbers= to use it",
        [USE_DATE] = "dates; text= makes categories of them",
    };
    bool any = false;
    for (enum column_use use = USE_ROW_NAME; use <= USE_DATE; use++) {
        size_t count = 0;
        for (size_t i = 0; i < recipe->width; i++) {
            if (recipe->columns[i].use != use) {
                continue;
            }
            count++;
            if (count <= MOST_NAMED) {
                const char *lead = any ? "; " : "dropped: ";
                text_add(out, count > 1 ? ", " : lead);
                text_add(out, excerpt_of(recipe->columns[i].name).text);
                any = true;
            }
        }
        if (count > MOST_NAMED) {
            text_printf(out, " and %s more", format_count(count - MOST_NAMED).text);
        }
        if (count > 0) {
            text_printf(out, " (%s)", reasons[use]);
        }
    }
    text_add(out, any ? "\n" : "");
}

/* Adds a line that names the columns in which spellings such as east and East were joined. */
static void add_merged(const struct recipe *recipe, struct text *out)
{
    size_t count = 0;
    for (size_t i = 0; i < recipe->width && count <= MOST_NAMED; i++) {
        if (recipe->columns[i].merged) {
            text_add(out, count > 0 ? ", " : "joined: values of ");
            text_add(out, count < MOST_NAMED ? excerpt_of(recipe->columns[i].name).text : "...");
            count++;
        }
    }
    text_add(out, count > 0 ? " that differ only in letter case or spacing\n" : "");
}

char *load_summary(const struct dataset *data, const struct load_facts *facts)
{
    struct text summary = {0};
    text_add(&summary, text_string(&facts->files));
    add_label(data, facts, &summary);
    add_features(data->recipe, &summary);
    add_dropped(data->recipe, &summary);
    add_merged(data->recipe, &summary);
    text_add(&summary, text_string(&facts->notes));
    if (data->missing > 0) {
        text_printf(&summary, "missing: %s cell%s\n", format_count(data->missing).text,
                    plural(data->missing));
    }
    if (data->exposure) {
        text_printf(&summary, "privacy: no guarantee, since %s\n", data->exposure);
    }
    text_printf(&summary, "split: %s; the public rows alone decided the features\n",
                data->origin->shuffle ? "shuffled" : "in file order");
    return text_take(&summary);
}
