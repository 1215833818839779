/* Decision trees as a kind of model. A tree keeps two of the model's `numbers` for each node: the
 * feature, counted from 1, and the cut; or, for a leaf, 0 and the label. */
#include "data/models/tree.h"

#include "data/models/common.h"

#include <float.h>

struct tree_node tree_node_at(const struct model *tree, size_t number)
{
    const double *pair = tree->numbers + 2 * number;
    if (pair[0] == 0) {
        return (struct tree_node){.is_leaf = true, .label = pair[1]};
    }
    return (struct tree_node){.feature = (size_t)pair[0] - 1, .cut = pair[1]};
}

static void put_node(struct model *tree, size_t number, struct tree_node node)
{
    tree->numbers[2 * number] = node.is_leaf ? 0 : (double)node.feature + 1;
    tree->numbers[2 * number + 1] = node.is_leaf ? node.label : node.cut;
}

size_t tree_leaves(const struct model *tree, size_t number)
{
    if (tree_node_at(tree, number).is_leaf) {
        return 1;
    }
    return tree_leaves(tree, tree_child(number, true)) +
           tree_leaves(tree, tree_child(number, false));
}

/* Says whether every row that reaches node `number` gives `test` the same answer, and if so puts
 * that answer in `passes`. */
static bool is_settled(const struct model *tree, size_t number, struct tree_node test, bool *passes)
{
    *passes = true;
    if (test.cut < -DBL_MAX) {
        return true;
    }
    for (; number > 0; number = (number - 1) / 2) {
        const size_t parent = (number - 1) / 2;
        const struct tree_node above = tree_node_at(tree, parent);
        *passes = number == tree_child(parent, true);
        if (above.feature == test.feature &&
            (*passes ? above.cut >= test.cut : above.cut <= test.cut)) {
            return true;
        }
    }
    return false;
}

static bool same_branches(const struct model *tree, size_t left, size_t right)
{
    const struct tree_node a = tree_node_at(tree, left), b = tree_node_at(tree, right);
    if (a.is_leaf || b.is_leaf) {
        return a.is_leaf && b.is_leaf && a.label == b.label;
    }
    return a.feature == b.feature && a.cut == b.cut &&
           same_branches(tree, tree_child(left, true), tree_child(right, true)) &&
           same_branches(tree, tree_child(left, false), tree_child(right, false));
}

/* Replaces the branch at node `to` by the branch at `from`, which may lie inside it. */
static void lift_branch(struct model *tree, size_t to, size_t from)
{
    for (size_t width = 1; from < TREE_MOST_NODES; width *= 2) {
        for (size_t i = 0; i < width; i++) {
            put_node(tree, to + i, tree_node_at(tree, from + i));
        }
        to = tree_child(to, true);
        from = tree_child(from, true);
    }
}

/* Copies the branch of `nodes` at `from` to node `to` of `tree`, without its needless tests. */
static void copy_branch(struct model *tree, size_t to, const struct tree_node *nodes, size_t from)
{
    bool passes;
    while (!nodes[from].is_leaf && is_settled(tree, to, nodes[from], &passes)) {
        from = tree_child(from, passes);
    }
    put_node(tree, to, nodes[from]);
    if (nodes[from].is_leaf) {
        return;
    }
    copy_branch(tree, tree_child(to, true), nodes, tree_child(from, true));
    copy_branch(tree, tree_child(to, false), nodes, tree_child(from, false));
    if (same_branches(tree, tree_child(to, true), tree_child(to, false))) {
        lift_branch(tree, to, tree_child(to, true));
    }
}

bool tree_set(struct model *tree, const struct tree_node *nodes, struct error *err)
{
    if (!model_make_numbers(tree, 2 * (size_t)TREE_MOST_NODES, err)) {
        return false;
    }
    copy_branch(tree, 0, nodes, 0);
    return true;
}

static double score(const struct model *model, const double *x)
{
    size_t number = 0;
    struct tree_node node = tree_node_at(model, 0);
    while (!node.is_leaf) {
        number = tree_child(number, x[node.feature] > node.cut);
        node = tree_node_at(model, number);
    }
    return node.label;
}

static void describe_branch(const struct model *model, size_t number, const char *const *names,
                            struct text *out)
{
    const struct tree_node node = tree_node_at(model, number);
    if (node.is_leaf) {
        text_printf(out, "%+.0f", node.label);
        return;
    }
    text_add(out, number > 0 ? "(if " : "if ");
    describe_feature(node.feature, names, out);
    text_printf(out, " > %.4g then ", node.cut);
    describe_branch(model, tree_child(number, true), names, out);
    text_add(out, " else ");
    describe_branch(model, tree_child(number, false), names, out);
    text_add(out, number > 0 ? ")" : "");
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    text_add(out, "tree: ");
    describe_branch(model, 0, names, out);
}

static json_t *branch_to_json(const struct model *model, size_t number)
{
    const struct tree_node node = tree_node_at(model, number);
    if (node.is_leaf) {
        return json_integer((json_int_t)node.label);
    }
    return json_pack("{sI sf so so}", "feature", (json_int_t)node.feature + 1, "low", node.cut,
                     "yes", branch_to_json(model, tree_child(number, true)), "no",
                     branch_to_json(model, tree_child(number, false)));
}

static void save(const struct model *model, json_t *json)
{
    json_object_set_new(json, "root", branch_to_json(model, 0));
}

/* Reads the member `key` of `parent` as the branch at node `number`. */
static bool restore_branch(struct model *model, size_t number, const json_t *parent,
                           const char *key, struct error *err)
{
    const json_t *json = json_object_get(parent, key);
    const double label = json_number_value(json);
    if (label == 1 || label == -1) {
        put_node(model, number, (struct tree_node){.is_leaf = true, .label = label});
        return true;
    }
    if (!json_is_object(json)) {
        return member_refuse(key, "a test, 1 or -1", err);
    }
    if (tree_child(number, false) >= TREE_MOST_NODES) {
        return error_set(err, "its tree is more than %d tests deep", TREE_MOST_DEPTH);
    }
    struct tree_node node = {0};
    if (!member_count(json, "feature", model->d, &node.feature, err) ||
        !member_number(json, "low", -DBL_MAX, DBL_MAX, &node.cut, err)) {
        return false;
    }
    node.feature--;
    put_node(model, number, node);
    return restore_branch(model, tree_child(number, true), json, "yes", err) &&
           restore_branch(model, tree_child(number, false), json, "no", err);
}

static bool restore(struct model *model, const json_t *json, struct error *err)
{
    return model_make_numbers(model, 2 * (size_t)TREE_MOST_NODES, err) &&
           restore_branch(model, 0, json, "root", err);
}

const struct model_type model_tree = {
    .name = "tree",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
};
