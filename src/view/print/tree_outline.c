/* Turning the tests of a tree, which are on features, back into questions about columns. */
#include "view/print/tree_outline.h"

#include "base/memory.h"
#include "base/numeral.h"
#include "data/recipe.h"
#include "run/model_file.h"
#include "view/print/glyphs.h"

#include <stdio.h>
#include <stdlib.h>

enum { GENERATED_DIGITS = 4, USUAL_DIGITS = 6, MOST_DIGITS = 14 };

bool run_has_tree(const struct run *run)
{
    const struct model *model = run_model(run);
    return model && model->type == &model_tree;
}

/* Returns a new string of `before`, the user's `words` made safe, and `after`. */
static char *safely(const char *before, const char *words, const char *after)
{
    struct text text = {0};
    text_add(&text, before);
    glyphs_add_escaped(&text, words);
    text_add(&text, after);
    return text_take(&text);
}

static double with_digits(double number, int digits)
{
    char written[32];
    snprintf(written, sizeof written, "%.*e", digits - 1, number);
    return strtod(written, NULL);
}

/* Returns the number in `column` whose feature is `cut`. A cut is the feature of some public row,
 * so the shortest number that gives the cut exactly is the one that the file has in that row. */
static double in_file_units(const struct recipe_column *column, double cut)
{
    if ((0 - column->mean) / column->sd == cut) {
        return 0;
    }
    const double number = column->mean + column->sd * cut;
    for (int digits = 1; digits <= MOST_DIGITS; digits++) {
        if ((with_digits(number, digits) - column->mean) / column->sd == cut) {
            return with_digits(number, digits);
        }
    }
    return with_digits(number, USUAL_DIGITS);
}

/* Words `test` as a question about a column of `recipe`. Returns false if it is no such question,
 * as may happen in a model file that somebody has edited. */
static bool ask_of_column(struct outline_node *node, struct tree_node test,
                          const struct recipe *recipe)
{
    size_t place = test.feature;
    for (const struct recipe_column *column = recipe->columns;
         column < recipe->columns + recipe->width; column++) {
        const size_t features = column->use == USE_NUMBER ? 1 : column->value_count;
        if (place >= features) {
            place -= features;
            continue;
        }
        if (column->use == USE_NUMBER) {
            node->rest = text_format("> %s?", format_exact(in_file_units(column, test.cut)).text);
        } else {
            const struct category *category = &column->values[place];
            if (test.cut < 0 - category->share || test.cut >= 1 - category->share) {
                return false;
            }
            node->rest =
                category->value ? safely("= ", category->value, "?") : xstrdup("is missing?");
        }
        node->subject = safely("", column->name, "");
        return true;
    }
    return false;
}

static void put_words(struct outline_node *node, struct tree_node from, const struct recipe *recipe)
{
    if (from.is_leaf) {
        static const char *const signs[] = {"-1", "+1"};
        const size_t side = from.label > 0;
        node->label = from.label;
        node->subject = xstrdup("predict");
        node->rest = safely("", recipe ? recipe->label.classes[side] : signs[side], "");
    } else if (!recipe || !ask_of_column(node, from, recipe)) {
        node->subject = recipe ? safely("", recipe->feature_names[from.feature], "")
                               : text_format("x%zu", from.feature + 1);
        node->rest = text_format("> %s?", format_number(from.cut, GENERATED_DIGITS).text);
    }
}

/* Adds the branch of the run's tree at node `number`. `node` says where the branch hangs, and
 * `margin` is what goes before the leads of its children. */
static void add_branch(struct tree_outline *outline, const struct run *run, size_t number,
                       struct outline_node node, const char *margin)
{
    const struct tree_node from = tree_node_at(run_model(run), number);
    const size_t place = outline->count++;
    put_words(&node, from, run_recipe(run));
    outline->nodes[place] = node;
    for (int side = 0; side < 2 && !from.is_leaf; side++) {
        const bool is_yes = side == 0;
        const struct outline_node child = {
            node.depth + 1, place, is_yes,
            .lead = text_format("%s%s", margin, is_yes ? "├─ yes: " : "└─ no:  ")};
        char *deeper = text_format("%s%s", margin, is_yes ? "│  " : "   ");
        add_branch(outline, run, tree_child(number, is_yes), child, deeper);
        free(deeper);
    }
}

struct tree_outline *tree_outline_of(const struct run *run)
{
    struct tree_outline *outline = xcalloc(1, sizeof *outline);
    add_branch(outline, run, 0, (struct outline_node){.lead = xstrdup("")}, "");
    return outline;
}

void tree_outline_free(struct tree_outline *outline)
{
    for (size_t i = 0; outline && i < outline->count; i++) {
        free(outline->nodes[i].lead);
        free(outline->nodes[i].subject);
        free(outline->nodes[i].rest);
    }
    free(outline);
}

void run_describe_model(const struct run *run, struct text *out)
{
    if (!run_has_tree(run)) {
        model_describe(run_model(run), run_feature_names(run), out);
        return;
    }
    struct tree_outline *outline = tree_outline_of(run);
    for (size_t i = 0; i < outline->count; i++) {
        const struct outline_node *node = &outline->nodes[i];
        text_printf(out, "%s%s%s %s", i > 0 ? "\n" : "", node->lead, node->subject, node->rest);
    }
    tree_outline_free(outline);
}
