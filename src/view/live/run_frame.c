/* The layout of a run's live view.
 * From the top: the title, the stages, two charts or another pane, the facts, the sentence on the
 * last step, and the keys. A small terminal loses the charts first. */
#include "view/live/run_frame.h"

#include "base/memory.h"
#include "run/measure.h"
#include "run/variables.h"
#include "view/live/panel.h"
#include "view/live/run_charts.h"
#include "view/live/run_panes.h"
#include "view/print/progress_line.h"
#include "view/print/summary.h"

#include <math.h>

enum {
    GAP = 3,
    SHORTEST_BAR = 8,
    LONGEST_BAR = 40,
    LOWEST_WITH_CHARTS = 14, /* a screen of fewer lines than this gets no charts */
    WIDEST_PANE = 112,
    MOST_FACTS = 10
};

/* Draws the mark of stage `i`, and its name if `named` is set. Returns the column for the next
 * stage. */
static int draw_stage(struct canvas *canvas, int x, int y, const struct learner *learner, size_t i,
                      bool named)
{
    struct pen pen = PEN_QUIET;
    if (i < learner->stage) {
        pen = PEN_PLAIN;
        canvas_repeat(canvas, x, y, 1, (struct pen){HUE_GREEN, WEIGHT_BOLD}, L'✓', '*');
    } else if (i == learner->stage) {
        pen = PEN_BOLD;
        canvas_repeat(canvas, x, y, 1, (struct pen){HUE_BLUE, WEIGHT_BOLD}, L'▶', '>');
    } else {
        canvas_repeat(canvas, x, y, 1, PEN_QUIET, L'○', 'o');
    }
    if (!named) {
        return x + 2;
    }
    return canvas_write(canvas, x + 2, y, canvas->width, pen, learner->stages[i].name) + GAP;
}

/* Draws the line of stages, and returns the column after it. If there is no room for all the names,
 * only the present stage is named. */
static int draw_stages(struct canvas *canvas, int y, const struct learner *learner)
{
    int width = 1 - GAP;
    for (size_t i = 0; i < learner->stage_count; i++) {
        width += 2 + canvas_measure(learner->stages[i].name) + GAP;
    }
    int x = 1;
    for (size_t i = 0; i < learner->stage_count; i++) {
        x = draw_stage(canvas, x, y, learner, i, width <= canvas->width || i == learner->stage);
    }
    return x;
}

/* Draws the bar of the present stage, with its steps and the time left. */
static void draw_progress(struct canvas *canvas, int x, int y, const struct run_frame *frame)
{
    enum { ROOM_FOR_WORDS = 28 };
    const struct learner *learner = frame->run->learner;
    const bool done = run_done(frame->run);
    const size_t steps = done ? frame->run->steps : learner->stages[learner->stage].steps;
    const size_t taken = done || frame->resting > 0 ? steps : learner->step;
    struct text words = {0};
    if (frame->resting > 0) {
        text_printf(&words, "next stage in %s", format_duration(ceil(frame->resting)).text);
    } else {
        text_printf(&words, "%s/%s", format_count(taken).text, format_count(steps).text);
    }
    if (!done && frame->resting == 0 && !isnan(frame->stage_left)) {
        text_printf(&words, "  %s left", format_duration(ceil(frame->stage_left)).text);
    }
    const int bar = (int)fmin(canvas->width - x - ROOM_FOR_WORDS, LONGEST_BAR);
    if (bar >= SHORTEST_BAR) {
        x = panel_bar(canvas, x, y, bar, (double)taken / (double)steps) + 2;
    }
    canvas_write(canvas, x, y, canvas->width, PEN_PLAIN, text_string(&words));
    text_free(&words);
}

/* The facts, such as the test error, that go on the line under the charts. */
struct facts {
    struct panel_item items[MOST_FACTS];
    size_t count;
};

PRINTF_LIKE(3, 4)
static void add_fact(struct facts *facts, const char *name, const char *format, ...)
{
    struct panel_item *item = &facts->items[facts->count++];
    item->name = name;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item->value, sizeof item->value, format, arguments);
    va_end(arguments);
}

static void gather_facts(struct facts *facts, const struct run_frame *frame)
{
    struct run *run = frame->run;
    const struct model *committee = run_committee(run);
    if (!isnan(run_error(run))) {
        add_fact(facts, "error", "%-6s", format_error(run_error(run)).text);
    }
    const struct spend spend = run_spend(run);
    if (spend.trust == TRUST_NONE) {
        add_fact(facts, "privacy", "no guarantee");
    } else {
        add_fact(facts, "ε spent", "%s", format_number(spend.eps, 4).text);
    }
    struct named_values values = {0};
    learner_publish(run->learner, &values);
    for (size_t i = 0; i < values.count; i++) {
        const struct named_value *value = &values.items[i];
        if ((value->uses & USE_TALLY) && facts->count + 3 < MOST_FACTS) {
            add_fact(facts, value->meaning, "%s", format_count((size_t)value->number).text);
        }
    }
    if (run->weak.model.d > 0) {
        add_fact(facts, committee ? "the vote" : summary_weak_name(run), "%s",
                 format_error(run_weak_error(run)).text);
    }
    if (committee) {
        add_fact(facts, "members", "%zu", committee->members);
    }
    if (!isnan(run_angle(run))) {
        add_fact(facts, "angle to w*", "%.1f°", run_angle(run) * 180 / M_PI);
    }
}

static void draw_keys(struct canvas *canvas, const struct run_frame *frame)
{
    static const struct panel_item waiting[] = {
        {"b", "back"}, {"?", "explain"}, {"any other key", "leave the view"}};
    struct panel_item closing[] = {
        {"space", "stay"}, {"b", "back"}, {"?", "explain"}, {"closing in", ""}};
    struct panel_item keys[] = {{"space", "pause"},  {"s", "step"},    {"b", "back"},
                                {"n", "next stage"}, {"+ −", "speed"}, {"f", "finish"},
                                {"q", "leave"}};
    if (frame->paused) {
        keys[0] = (struct panel_item){"space", "go on"};
    }
    if (!run_done(frame->run)) {
        panel_keys(canvas, keys, COUNT_OF(keys));
    } else if (isnan(frame->closing)) {
        panel_keys(canvas, waiting, COUNT_OF(waiting));
    } else {
        snprintf(closing[3].value, sizeof closing[3].value, "%s",
                 format_duration(ceil(frame->closing)).text);
        panel_keys(canvas, closing, COUNT_OF(closing));
    }
}

static void draw_explanation(struct canvas *canvas, const struct run_frame *frame)
{
    struct text words = {0};
    text_add(&words,
             "top line\tThe method, the data, and the privacy spent. A smaller ε hides each "
             "user better. Under it are the method's stages.\n");
    run_charts_explain(&words, frame);
    text_add(&words,
             "listing\tl shows the algorithm, with the lines of the last step lit. v shows its "
             "variables, and who knows each of them.\n"
             "bottom\tThe figures so far, and a sentence on what the last step did. On generated "
             "data, w* is the true rule.\n"
             "keys\tSpace pauses, s takes one step, b goes back one, and n ends the stage. + and − "
             "set the speed, f finishes, and q leaves. No key changes the result.\n");
    panel_explain(canvas, text_string(&words));
    text_free(&words);
}

/* Draws the keys that open the panes at the right of line `y`, and highlights the open pane. */
static void draw_tabs(struct canvas *canvas, int y, const struct run_frame *frame, int pages)
{
    char variables[48] = "variables";
    if (frame->pane == PANE_VARIABLES && pages > 1) {
        snprintf(variables, sizeof variables, "variables %d/%d", frame->page + 1, pages);
    }
    const struct pen open = {HUE_BLUE, WEIGHT_BOLD};
    int x = canvas->width - 1 - canvas_measure("? explain   l listing   v ") -
            canvas_measure(variables);
    if (x < 1 || !canvas_is_blank(canvas, x - 1, y)) {
        return;
    }
    x = canvas_write(canvas, x, y, canvas->width, PEN_BOLD, "? ");
    x = canvas_write(canvas, x, y, canvas->width, PEN_QUIET, "explain");
    x = canvas_write(canvas, x + GAP, y, canvas->width, PEN_BOLD, "l ");
    x = canvas_write(canvas, x, y, canvas->width, frame->pane == PANE_LISTING ? open : PEN_QUIET,
                     "listing");
    x = canvas_write(canvas, x + GAP, y, canvas->width, PEN_BOLD, "v ");
    canvas_write(canvas, x, y, canvas->width, frame->pane == PANE_VARIABLES ? open : PEN_QUIET,
                 variables);
}

/* Draws the open pane, and the charts beside it on a wide screen. Returns the pane's pages. */
static int draw_middle(struct canvas *canvas, struct box box, const struct run_frame *frame)
{
    if (frame->pane == PANE_CHARTS) {
        run_charts_draw(canvas, box, frame);
        return 1;
    }
    if (canvas->width >= WIDE_SCREEN) {
        struct box charts = box;
        box.width = (int)fmin(box.width * 0.56, WIDEST_PANE);
        charts.left += box.width + GAP;
        charts.width -= box.width + GAP;
        for (int y = box.top; y < box.top + box.height; y++) {
            canvas_repeat(canvas, charts.left - 2, y, 1, PEN_QUIET, L'│', '|');
        }
        run_charts_draw(canvas, charts, frame);
    }
    struct named_values values;
    run_variables(frame->run, &values);
    int pages = 1;
    if (frame->pane == PANE_LISTING) {
        pane_draw_listing(canvas, box, frame->run, &values);
    } else {
        pages = pane_draw_variables(canvas, box, frame->run, &values, frame->page);
    }
    named_values_free(&values);
    return pages;
}

/* Returns the lines that are set aside for the sentence on the last step. The number does not
 * depend on the sentence, so that the charts do not jump. On a low screen an open pane gets these
 * lines, since it says more than the sentence does. */
static int sentence_lines(const struct canvas *canvas, int top, const struct run_frame *frame)
{
    if (frame->pane != PANE_CHARTS && canvas->height < 30) {
        return 0;
    }
    if (canvas->height < LOWEST_WITH_CHARTS) {
        return canvas->height - top > 2 ? canvas->height - top - 2 : 1;
    }
    return canvas->height < 22 || canvas->width > 122 ? 2 : 3;
}

int run_frame_draw(struct canvas *canvas, const struct run_frame *frame)
{
    const int width = canvas->width - 2, height = canvas->height;
    const int spacing = height >= 30; /* empty lines between the parts */
    panel_title(canvas, frame->title, frame->state, frame->elapsed);
    if (frame->explaining) {
        draw_explanation(canvas, frame);
        return frame->page + 1;
    }
    int top = 1 + spacing;
    const int end = draw_stages(canvas, top++, frame->run->learner);
    if (height >= 12) {
        draw_progress(canvas, 1, top++, frame);
    } else {
        draw_progress(canvas, end, top - 1, frame);
    }

    const int lines = sentence_lines(canvas, top, frame);
    const struct box sentence = {1, height - 1 - spacing - lines, width, lines};
    const int fact_lines = height >= 20 && width < 72 ? 2 : 1;
    const struct box fact_box = {1, sentence.top - spacing - fact_lines, width, fact_lines};
    if (fact_box.top >= top) {
        struct facts facts = {0};
        gather_facts(&facts, frame);
        panel_facts(canvas, fact_box, facts.items, facts.count);
    }
    if (lines > 0 && sentence.top >= top) {
        struct text words = {0};
        run_describe_step(frame->run, &words);
        canvas_wrap(canvas, sentence, PEN_PLAIN, text_string(&words));
        text_free(&words);
    }
    if (height > top) {
        draw_keys(canvas, frame);
    }
    const int gap = height >= 22;
    const struct box middle = {1, top + gap, width, fact_box.top - spacing - top - gap};
    int pages = 1;
    if (middle.height > 0) {
        pages = draw_middle(canvas, middle, frame);
    }
    if (gap) {
        draw_tabs(canvas, top, frame, pages);
    }
    return pages;
}
