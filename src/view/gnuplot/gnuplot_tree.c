/* A tree as labels in boxes, joined by lines.
 *
 * The leaves are spread evenly across the page, and a question stands midway between its two
 * children. So two questions of one level are at least two leaves apart. */
#include "view/gnuplot/gnuplot_tree.h"

#include "view/figure/hue.h"
#include "view/gnuplot/gnuplot_curves.h"

#include <math.h>

/* Sets `across` to the place of each node, counted in leaves, and returns the number of leaves. */
static size_t place_nodes(const struct tree_outline *tree, double across[TREE_MOST_NODES])
{
    size_t leaves = 0;
    for (size_t i = 0; i < tree->count; i++) {
        across[i] = 0;
        if (tree->nodes[i].label != 0) {
            across[i] = (double)leaves++ + 0.5;
        }
    }
    for (size_t i = tree->count - 1; i > 0; i--) {
        across[tree->nodes[i].parent] += across[i] / 2;
    }
    return leaves;
}

/* Adds the line that leads to a node at `x` from its question at `from`, with the answer on it. */
static void add_answer(struct text *script, const struct outline_node *node, double x, double from)
{
    const double y = -(double)node->depth;
    text_printf(script,
                "set arrow from %g, %g to %g, %g nohead back linecolor rgb '#909090'\n"
                "set label '%s' at %g, %g %s, 0.2 font ',10' textcolor rgb '#505050'\n",
                from, y + 1, x, y, node->is_yes ? "yes" : "no", (from + x) / 2, y + 0.5,
                node->is_yes ? "right offset -0.7" : "left offset 0.7");
}

/* Adds the box of a node, whose lines are cut to `room` characters. */
static void add_box(struct text *script, const struct outline_node *node, double x, double room)
{
    const enum hue hue = node->label == 0 ? HUE_INK : hue_of_class(node->label > 0);
    text_add(script, "set label ");
    script_add_quoted(script, node->subject, (size_t)room, false);
    text_add(script, " . \"\\n\" . ");
    script_add_quoted(script, node->rest, (size_t)room, false);
    text_printf(script,
                " at %g, %g center offset 0, 0.35 front boxed font ',10' textcolor rgb '#%06X'\n",
                x, -(double)node->depth, hue_codes[hue].rgb);
}

void script_add_tree(struct text *script, const struct tree_outline *tree, double columns)
{
    double across[TREE_MOST_NODES] = {0};
    const double leaves = (double)place_nodes(tree, across);
    double depth = 0;
    text_add(script, "unset border\nunset tics\nunset key\n"
                     "set style textbox opaque margins 2, 2\n");
    for (size_t i = 0; i < tree->count; i++) {
        const struct outline_node *node = &tree->nodes[i];
        const double share = (node->label == 0 ? 2 : 1) / leaves;
        if (i > 0) {
            add_answer(script, node, across[i], across[node->parent]);
        }
        add_box(script, node, across[i], fmax(8, 1.15 * columns * share));
        depth = fmax(depth, (double)node->depth);
    }
    text_printf(script, "set xrange [0:%g]\nset yrange [%g:0.35]\nplot %g notitle\n", leaves,
                -depth - 0.35, -depth - 2);
}
