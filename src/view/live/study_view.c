/* Watching a study (a sweep, a search or an audit): a bar, the figure of its table so far, and a
 * remark. The study is in control, and the view draws when the study reports its progress. */
#include "base/memory.h"
#include "view/figure/table_figure.h"
#include "view/live/live.h"
#include "view/live/panel.h"
#include "view/live/pulse.h"
#include "view/live/screen.h"
#include "view/print/progress_line.h"
#include "view/text/chart.h"

#include <math.h>
#include <stdlib.h>

static const double KEY_PERIOD = 0.05; /* seconds between two looks at the keys */

/* A quick study is spread over this share of the pace, in about so many frames. */
static const double PACE_SHARE = 0.5, PACED_FRAMES = 30;

/* How progress is being shown. The full screen opens only after a short delay. */
enum showing { SHOWING_NOTHING_YET, SHOWING_SCREEN, SHOWING_LINE };

/* The state of the view of one study. Times are those of clock_seconds. */
struct study_view {
    struct progress progress; /* first, so that `show` can find the view from it */
    char *title;
    struct view_mode mode;
    enum showing showing;
    bool explaining; /* the page that explains the screen is shown, and the study waits */
    struct progress_line line;
    double started, next_frame, next_keys;
    double drawn_share; /* the share of the trials that was done at the last frame */
};

static void leave_screen(struct study_view *view)
{
    if (view->showing == SHOWING_SCREEN) {
        screen_close();
    }
    view->showing = SHOWING_LINE;
}

/* Waits up to `patience` seconds for a key, and does what it asks. */
static void read_key(struct study_view *view, double patience)
{
    const int key = screen_key(patience);
    view->next_keys = clock_seconds() + KEY_PERIOD;
    if (key == SCREEN_REDRAW) {
        view->next_frame = 0;
    } else if (key == '?' || (key >= 0 && view->explaining)) {
        view->explaining = !view->explaining;
        view->next_frame = 0;
        panel_skip_rest_of_key(key);
    } else if (key == 'q' && view->mode.at_prompt) {
        cancel_request();
    } else if (key == 'q') {
        leave_screen(view);
    } else if (key == 'f') {
        view->mode.pace = 0;
    }
}

/* Returns the time at which a paced study should have done this `share` of its trials. */
static double paced_until(const struct study_view *view, double share)
{
    return view->started + view->mode.pace * PACE_SHARE * share;
}

static double share_done(const struct progress_state *state)
{
    return state->total > 0 ? fmin(state->done / state->total, 1) : 0;
}

static void draw_progress(struct canvas *canvas, int y, const struct study_view *view,
                          const struct progress_state *state)
{
    const double share = share_done(state);
    struct text words = {0};
    text_printf(&words, "%s/%s trials", format_count((size_t)state->done).text,
                format_count((size_t)state->total).text);
    if (share > 0 && share < 1) {
        const double now = clock_seconds();
        const double left =
            fmax((now - view->started) * (1 - share) / share, paced_until(view, 1) - now);
        text_printf(&words, "  %s left", format_duration(ceil(left)).text);
    }
    const int bar = (int)fmin(canvas->width - 45, 60);
    int x = bar >= 8 ? panel_bar(canvas, 1, y, bar, share) + 2 : 1;
    x = canvas_write(canvas, x, y, canvas->width, PEN_PLAIN, text_string(&words));
    if (state->failed > 0) {
        text_clear(&words);
        text_printf(&words, "  %s failed", format_count(state->failed).text);
        canvas_write(canvas, x, y, canvas->width, (struct pen){HUE_VERMILION, WEIGHT_BOLD},
                     text_string(&words));
    }
    text_free(&words);
}

/* Draws the figure of `table`. A table that cannot be drawn yet is left out, as the bar is
 * enough. */
static void draw_table(struct canvas *canvas, struct box box, const struct table *table)
{
    const struct named_table named = {table, "table"};
    struct figure figure = {0};
    struct error err;
    if (table_figure(&figure, &named, 1, &(struct table_choices){0}, &err) &&
        figure_settle(&figure, &err) && figure_has_points(&figure)) {
        chart_draw(canvas, box, &figure);
    }
    figure_free(&figure);
}

static void draw(struct study_view *view, struct progress_state *state)
{
    struct panel_item keys[] = {
        {"f", "full speed"}, {"?", "explain"}, {"q", "stop, and go back to the prompt"}};
    if (!view->mode.at_prompt) {
        keys[2] = (struct panel_item){"q", "stop watching"};
    }
    struct canvas *canvas = screen_canvas();
    const int width = canvas->width - 2, spacing = canvas->height >= 20;
    const bool done = state->total > 0 && state->done >= state->total;
    panel_title(canvas, view->title, done ? "done" : "running", clock_seconds() - view->started);
    draw_progress(canvas, 1 + spacing, view, state);

    struct text sentence = {0};
    struct table *table = state->describe ? state->describe(state, &sentence) : NULL;
    const int top = 2 + 2 * spacing, remark_lines = sentence.length > 0 ? 1 + spacing : 0;
    const struct box remark = {1, canvas->height - 1 - remark_lines, width, remark_lines};
    if (remark.top >= top) {
        canvas_wrap(canvas, remark, PEN_PLAIN, text_string(&sentence));
    }
    if (canvas->height > top) {
        const bool slowed = clock_seconds() < paced_until(view, share_done(state));
        panel_keys(canvas, slowed ? keys : keys + 1, slowed ? 3 : 2);
    }
    if (table && remark.top - spacing > top) {
        draw_table(canvas, (struct box){1, top, width, remark.top - spacing - top}, table);
    }
    screen_show();
    table_release(table);
    text_free(&sentence);
}

/* Shows the page that explains the screen, until a key is pressed. */
static void explain(struct study_view *view)
{
    static const char explanation[] =
        "the bar\tA trial is one run with fresh noise. The bar counts the trials that are done.\n"
        "a sweep\tEach point is the mean of the trials so far at one setting, and each curve is "
        "one method or variant. The dots above and below a point span its 95% interval, which "
        "narrows "
        "as trials come in.\n"
        "a search\tsolve tries one value after another, and closes in on the value that meets its "
        "target.\n"
        "an audit\tThe two histograms are the outputs on two inputs that differ in one user. "
        "Privacy means that they are hard to tell apart. The audit compares how often each falls "
        "in the shaded event, and the ratio gives a lower bound on ε.\n"
        "keys\tf drops the delay that lets you watch, and q leaves. The study waits while you read "
        "this page.\n";
    while (view->explaining && !cancel_requested()) {
        struct canvas *canvas = screen_canvas();
        panel_title(canvas, view->title, "paused", clock_seconds() - view->started);
        panel_explain(canvas, explanation);
        screen_show();
        const double before = clock_seconds();
        read_key(view, 1);
        view->started += clock_seconds() - before;
    }
}

/* Draws a frame if one is due. If the study is ahead of its pace, it then waits for the pace to
 * catch up, while taking keys. */
static void show_on_screen(struct study_view *view, struct progress_state *state)
{
    explain(view);
    const double started = clock_seconds(), share = share_done(state);
    const bool ahead =
        started < paced_until(view, share) && share >= view->drawn_share + 1 / PACED_FRAMES;
    if (started < view->next_frame && !ahead) {
        return;
    }
    draw(view, state);
    view->drawn_share = share;
    view->next_frame = panel_next_frame(started, true);
    while (view->showing == SHOWING_SCREEN && !cancel_requested() && view->next_frame > 0 &&
           clock_seconds() < paced_until(view, share)) {
        read_key(view, fmin(paced_until(view, share) - clock_seconds(), KEY_PERIOD));
        if (view->explaining) {
            explain(view);
            draw(view, state);
            view->next_frame = clock_seconds();
        }
    }
}

/* Takes a report from the study, and keeps the pulse running between reports. A NULL `state` is a
 * beat, on the pulse's thread. The beats are needed because a study on one thread makes no report
 * during a long step of its learner. */
static void show(struct progress *self, struct progress_state *state)
{
    struct study_view *view = (struct study_view *)self;
    if (state) {
        pulse_stop();
        state->what = view->title;
    }
    if (state && view->showing == SHOWING_NOTHING_YET && clock_seconds() >= view->next_frame) {
        progress_line_wipe(&view->line);
        view->showing = screen_open() ? SHOWING_SCREEN : SHOWING_LINE;
    }
    if (view->showing == SHOWING_SCREEN && clock_seconds() >= view->next_keys) {
        read_key(view, 0); /* which may leave the screen */
    }
    if (view->showing == SHOWING_SCREEN && state) {
        show_on_screen(view, state);
    } else if (view->showing == SHOWING_SCREEN) {
        panel_show_busy(view->title, clock_seconds() - view->started);
    } else if (view->showing == SHOWING_LINE || !state) {
        view->line.progress.show(&view->line.progress, state);
    }
    if (state) {
        pulse_start(self);
    }
}

struct progress *study_view_open(const char *title, struct view_mode mode)
{
    struct study_view *view = xcalloc(1, sizeof *view);
    *view = (struct study_view){
        .progress = {show},
        .title = xstrdup(title),
        .mode = mode,
        .showing = mode.live ? SHOWING_NOTHING_YET : SHOWING_LINE,
        .started = clock_seconds(),
    };
    view->next_frame = view->started + (mode.pace > 0 ? 0 : PANEL_OPENING_DELAY);
    progress_line_open(&view->line);
    view->line.progress.show(&view->line.progress, &(struct progress_state){.what = title});
    pulse_start(&view->progress);
    return &view->progress;
}

void study_view_close(struct progress *progress)
{
    struct study_view *view = (struct study_view *)progress;
    pulse_stop();
    leave_screen(view);
    progress_line_close(&view->line);
    free(view->title);
    free(view);
}
