/* Choosing and placing the two charts of a run's live view.
 *
 * The first chart shows the work: the test error by step, or the present stage's own picture for a
 * learner that has one. The second shows the rows and the model. A tree, once there is one, takes
 * the place of the first chart. */
#include "view/live/run_charts.h"

#include "view/figure/stage_figure.h"
#include "view/print/glyphs.h"
#include "view/text/chart.h"
#include "view/text/chart_tree.h"

#include <stdlib.h>

enum {
    GAP = 3,
    NARROWEST_PAIR = 64, /* columns that two charts need side by side */
    LOWEST_STACK = 26,   /* lines that two charts need one above the other */
};

static enum stage_picture picture_of(const struct run_frame *frame)
{
    return frame->scatter ? stage_picture_of(frame->run) : STAGE_PICTURE_NONE;
}

/* Whether there is a first chart. A run of one step has no curve, so its rows get all the room. */
static bool shows_work(const struct run_frame *frame)
{
    if (picture_of(frame) != STAGE_PICTURE_NONE) {
        return true;
    }
    return frame->run->data->parts[PART_TEST].count > 0 &&
           (!frame->scatter || run_planned_steps(frame->run) > 1);
}

/* Returns how many rows to draw in `box`: fewer where each takes a whole cell and not just a dot.
 */
static size_t rows_for(const struct canvas *canvas, struct box box)
{
    const size_t cells = (size_t)box.width * (size_t)box.height;
    return canvas->colour && glyphs_utf8() ? cells : cells / 3;
}

static void draw_work(struct canvas *canvas, struct box box, const struct run_frame *frame)
{
    const enum stage_picture picture = picture_of(frame);
    struct figure figure = {0};
    struct error err;
    bool made = true;
    if (picture == STAGE_PICTURE_NONE) {
        run_figure_so_far(&figure, frame->run);
    } else {
        made = stage_figure(&figure, frame->scatter, frame->run, rows_for(canvas, box), &err);
    }
    if (picture == STAGE_PICTURE_NONE && !run_model(frame->run)) {
        axis_set_label(&figure.y, "test error: no model to show yet");
    } else if (picture == STAGE_PICTURE_ROWS) {
        axis_set_label(&figure.y, figure.title);
    }
    if (made && figure_settle(&figure, &err)) {
        chart_draw(canvas, box, &figure);
    }
    figure_free(&figure);
}

/* Draws a sample of the rows with the model over them. */
static void draw_rows(struct canvas *canvas, struct box box, const struct run_frame *frame)
{
    const struct named_run named = {frame->run, "model"};
    struct figure figure = {0};
    struct error err;
    if (scatter_figure(frame->scatter, &figure, rows_for(canvas, box), &named, 1, &err) &&
        figure_settle(&figure, &err)) {
        const bool classes = frame->run->task == TASK_CLASSIFY;
        char *heading = text_format("%s rows, and the %s", scatter_part_name(frame->scatter),
                                    classes ? "boundary" : "predictions");
        axis_set_label(&figure.y, heading);
        free(heading);
        chart_draw(canvas, box, &figure);
    }
    figure_free(&figure);
}

/* Draws the run's tree. The rows go beside it only if a picture can hold all their features. */
static void draw_tree(struct canvas *canvas, struct box box, const struct run_frame *frame)
{
    if (frame->scatter && frame->run->data->d <= 2 && box.width >= NARROWEST_PAIR) {
        const int width = (box.width - GAP) / 2;
        draw_rows(canvas, (struct box){box.left + box.width - width, box.top, width, box.height},
                  frame);
        box.width -= width + GAP;
    }
    struct tree_outline *tree = tree_outline_of(frame->run);
    if (box.height > (int)tree->count) {
        box.top++;
        box.height--;
    }
    chart_tree_draw(canvas, box, tree);
    tree_outline_free(tree);
}

/* If there is room for only one chart, the work gets it. But a pane already shows the work, so
 * beside a pane the rows get it. */
void run_charts_draw(struct canvas *canvas, struct box box, const struct run_frame *frame)
{
    if (run_has_tree(frame->run)) {
        draw_tree(canvas, box, frame);
        return;
    }
    const bool beside_pane = frame->pane != PANE_CHARTS;
    bool work = shows_work(frame), rows = frame->scatter != NULL;
    struct box second = box;
    if (work && rows && beside_pane && box.height >= LOWEST_STACK) {
        box.height = box.height * 9 / 20;
        second.top += box.height + 1;
        second.height -= box.height + 1;
    } else if (work && rows && box.width >= NARROWEST_PAIR) {
        second.width = (box.width - GAP) / 2;
        second.left = box.left + box.width - second.width;
        box.width -= second.width + GAP;
    } else if (work && rows) {
        work = !beside_pane;
        rows = beside_pane;
    }
    if (rows) {
        draw_rows(canvas, second, frame); /* first, since a stage's picture takes its axes */
    }
    if (work) {
        draw_work(canvas, box, frame);
    }
}

void run_charts_explain(struct text *out, const struct run_frame *frame)
{
    static const char *const work[] = {
        [STAGE_PICTURE_NONE] =
            "test error\tThe model's error on rows that it never trains on, step by step. A dotted "
            "line starts each stage, and the dashed line is the error to compare with.",
        [STAGE_PICTURE_ROWS] =
            "rows in use\tThe public rows that the method works with, coloured by any label that "
            "it has given them. Green lines are some of the candidates that it chooses among.",
        [STAGE_PICTURE_NUMBERS] =
            "the noise\tEach point is a public row, at the height of the noisy number that is "
            "released for it. Only reveal=yes shows the numbers before the noise.",
        [STAGE_PICTURE_LOSSES] =
            "candidates\tEach candidate's errors on the private rows, which "
            "only reveal=yes shows. Fewer errors make it likelier to be drawn.",
        [STAGE_PICTURE_CURVES] = "objective\tWhat the oracle minimises, with and without its "
                                 "noise. Only reveal=yes shows it.",
    };
    if (run_has_tree(frame->run)) {
        text_add(out, "the tree\tThe model. To label a row, start at the top question, and follow "
                      "the answers until you reach a prediction.\n");
        if (frame->run->data->d > 2) {
            return;
        }
    } else if (shows_work(frame)) {
        text_printf(out, "%s\n", work[picture_of(frame)]);
    }
    if (frame->scatter && frame->run->task == TASK_CLASSIFY) {
        text_printf(
            out,
            "the rows\tEach point is a row, coloured by its true class. The solid line is the "
            "model's boundary, and the model says %s in the shade. A dashed line is the true rule. "
            "Any × is a public row to which the method itself gave a wrong label along the way.\n",
            scatter_class_name(frame->scatter, true));
    } else if (frame->scatter) {
        text_add(out, "the rows\tEach row is drawn twice: at the height of its true label, and at "
                      "the height of the model's prediction.\n");
    }
}
