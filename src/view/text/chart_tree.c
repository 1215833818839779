/* A tree in character cells, whose leaves have the colours of their classes. */
#include "view/text/chart_tree.h"

#include "view/figure/hue.h"

#include <stdlib.h>

void chart_tree_draw(struct canvas *canvas, struct box box, const struct tree_outline *tree)
{
    const int count = (int)tree->count, right = box.left + box.width;
    const int shown = count <= box.height ? count : box.height - 1;
    for (int i = 0; i < shown; i++) {
        const struct outline_node *node = &tree->nodes[i];
        struct pen pen = PEN_BOLD;
        if (node->label != 0) {
            pen = (struct pen){hue_of_class(node->label > 0), WEIGHT_NORMAL};
        }
        char *words = text_format("%s %s", node->subject, node->rest);
        const int x = canvas_write(canvas, box.left, box.top + i, box.width, PEN_QUIET, node->lead);
        if (x < right) {
            canvas_write(canvas, x, box.top + i, right - x, pen, words);
        }
        free(words);
    }
    if (shown >= 0 && shown < count) {
        char *words =
            text_format("… and %d more lines, which 'print run.model' shows", count - shown);
        canvas_write(canvas, box.left, box.top + shown, box.width, PEN_QUIET, words);
        free(words);
    }
}
