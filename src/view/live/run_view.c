/* Watching a run: its pace, its keys, and when to draw it.
 *
 * One loop takes turns at drawing a frame, reading a key and advancing the run. A quick run is
 * paced, which means slowed down to last about `pace` seconds. Each step costs a share of those
 * seconds, which is taken from a credit that the clock refills. The next step waits until the
 * credit is back at 0, so the time to read about a step comes after that step. */
#include "run/measure.h"
#include "view/live/live.h"
#include "view/live/panel.h"
#include "view/live/pulse.h"
#include "view/live/run_frame.h"
#include "view/live/screen.h"
#include "view/print/glyphs.h"
#include "view/print/progress_line.h"

#include <math.h>
#include <stdlib.h>

/* In seconds. */
static const double SLICE = 0.05;      /* how long the run works between two looks at the keys */
static const double MEASURING = 0.01;  /* how long a frame may spend on measuring checkpoints */
static const double IDLE = 0.2;        /* the wait between frames while nothing moves */
static const double LONGEST_LAG = 0.2; /* the longest delay that the run catches up on */

/* The limits of the speed that + and - set. */
static const double SLOWEST = 1.0 / 64, FASTEST = 64;

/* What a key has asked the run to do at once, whatever the pace. */
enum hurry { HURRY_NOT, HURRY_ONE_STEP, HURRY_TO_STAGE_END, HURRY_TO_END, HURRY_BACK };

/* The state of the view of one run. */
struct run_view {
    struct progress pulse; /* first, so that a beat can find the view from it */
    struct run *run;
    struct view_mode mode;
    struct scatter scatter;
    bool has_scatter;
    struct text title; /* of the last frame */

    bool paused, leaving;
    bool explaining; /* the run stands still while the screen is explained */
    enum run_pane pane;
    int page, pages;
    enum hurry hurry;
    double speed;
    double credit;                     /* paced seconds in hand; below 0, the run waits */
    double elapsed;                    /* seconds not paused */
    double ticked, next_frame;         /* when `tick` last ran, and when to draw next */
    double stage_seconds, stage_steps; /* of work in this stage, for the time left */
};

/* Returns the weight of `stage` in sharing out the pace. A stage of a few steps has little to show,
 * so it gets less time than the others. */
static double stage_weight(const struct stage *stage)
{
    return stage->steps < 10 ? 0.15 : 1;
}

/* Returns the paced seconds that the first `steps` steps of a stage cost together. Half of a
 * stage's time is spread evenly, and half favours its first steps, where the model changes most. */
static double paced_time(const struct run_view *view, size_t stage_index, size_t steps)
{
    enum { EARLINESS = 100 };
    const struct learner *learner = view->run->learner;
    const struct stage *stage = &learner->stages[stage_index];
    double total = 0;
    for (size_t i = 0; i < learner->stage_count; i++) {
        total += stage_weight(&learner->stages[i]);
    }
    const double share = (double)steps / (double)stage->steps;
    return view->mode.pace * stage_weight(stage) / total *
           (share + log1p(EARLINESS * share) / log1p(EARLINESS)) / 2;
}

/* Estimates the seconds until the stage ends, by the pace or by the speed of the work, whichever is
 * slower. Returns NaN if there is no estimate. */
static double stage_left(const struct run_view *view)
{
    if (run_done(view->run) || view->paused || view->stage_steps == 0) {
        return NAN;
    }
    const struct learner *learner = view->run->learner;
    const size_t steps = learner->stages[learner->stage].steps;
    const double paced =
        paced_time(view, learner->stage, steps) - paced_time(view, learner->stage, learner->step);
    return fmax(view->hurry == HURRY_NOT ? paced / view->speed : 0,
                (double)(steps - learner->step) * view->stage_seconds / view->stage_steps);
}

/* Returns the seconds left of the rest between two stages, in which the user can read the last
 * sentence of the stage that has ended. Returns 0 at any other time. */
static double resting(const struct run_view *view)
{
    const struct run *run = view->run;
    const bool between = !run_done(run) && run->steps > 0 && run->learner->step == 0;
    if (!between || view->paused || view->hurry != HURRY_NOT) {
        return 0;
    }
    return fmax(0, -view->credit / view->speed);
}

/* Whether the run should take a step now. */
static bool work_waits(const struct run_view *view)
{
    return !run_done(view->run) && !view->explaining && view->hurry != HURRY_BACK &&
           (view->hurry != HURRY_NOT || (!view->paused && view->credit >= 0));
}

/* Measures the test error of checkpoints until the clock reaches `until`. It takes every 64th
 * first, then every 32nd, and so on, so that the whole curve appears before its detail does. */
static void measure_checkpoints(struct run *run, double until)
{
    for (size_t stride = 64; stride > 0; stride /= 2) {
        for (size_t i = 0; i < run->checkpoint_count; i += stride) {
            if (isnan(run->checkpoints[i].error)) {
                run_checkpoint_error(run, i);
                if (clock_seconds() > until) {
                    return;
                }
            }
        }
    }
}

/* Whether the view of a finished run waits for a key. It does so at the prompt, where nothing else
 * is waiting to run, unless the user has asked for no delay. */
static bool waits_at_end(const struct run_view *view)
{
    return view->paused || (view->mode.at_prompt && view->mode.pace > 0 &&
                            view->hurry != HURRY_TO_END && screen_takes_keys());
}

static void draw(struct run_view *view)
{
    const double started = clock_seconds();
    measure_checkpoints(view->run, started + (work_waits(view) ? MEASURING / 4 : MEASURING));
    const struct run *run = view->run;
    text_clear(&view->title);
    text_printf(&view->title, "%s on %s %s ", run->name, run->data->title, glyphs_either("·", "|"));
    spend_describe(run_spend(run), &view->title);
    struct text state = {0};
    if (run_done(run)) {
        text_add(&state, "done");
    } else {
        text_add(&state, view->paused || view->explaining ? "paused" : "running");
    }
    if (view->speed != 1 && view->hurry != HURRY_TO_END) {
        text_printf(&state, " %s%g", view->speed > 1 ? "×" : "×1/",
                    fmax(view->speed, 1 / view->speed));
    }
    const struct run_frame frame = {
        .run = view->run,
        .scatter = view->has_scatter ? &view->scatter : NULL,
        .title = text_string(&view->title),
        .state = text_string(&state),
        .elapsed = view->elapsed,
        .stage_left = stage_left(view),
        .closing = waits_at_end(view) ? NAN : fmax(0, -view->credit / view->speed),
        .paused = view->paused,
        .explaining = view->explaining,
        .resting = resting(view),
        .pane = view->pane,
        .page = view->page,
    };
    view->pages = run_frame_draw(screen_canvas(), &frame);
    view->page = view->page < view->pages ? view->page : 0;
    screen_show();
    text_free(&state);
    view->next_frame = panel_next_frame(started, work_waits(view)) +
                       (view->paused || view->explaining || run_done(run) ? IDLE : 0);
}

/* Handles the key of `pane`. The first press opens the pane, later presses turn its pages, and a
 * press on the last page closes it. A finished run is paused, so that the view stays open. */
static void turn_to(struct run_view *view, enum run_pane pane)
{
    if (view->pane == pane && view->page + 1 < view->pages) {
        view->page++;
    } else {
        view->pane = view->pane == pane ? PANE_CHARTS : pane;
        view->page = 0;
        view->pages = 1;
    }
    view->paused |= run_done(view->run);
}

/* Whether `key` leaves the view of a finished run. Space holds a view that is about to close. */
static bool leaves_at_end(const struct run_view *view, int key)
{
    if (!run_done(view->run) || view->explaining || key < 0) {
        return false;
    }
    return key != 'b' && key != 'l' && key != 'v' && key != '?' &&
           (key != ' ' || waits_at_end(view));
}

static void handle_key(struct run_view *view, int key)
{
    if (view->explaining && key >= 0) {
        view->explaining = false;
        panel_skip_rest_of_key(key);
    } else if (key == '?') {
        view->explaining = true;
        view->paused |= run_done(view->run);
    } else if (key == 'q') {
        view->leaving = true;
    } else if (key == ' ') {
        view->paused = !view->paused;
        view->hurry = HURRY_NOT;
    } else if (key == 's') {
        view->paused = true;
        view->hurry = HURRY_ONE_STEP;
    } else if (key == 'b') {
        view->paused = true;
        view->hurry = HURRY_BACK;
    } else if (key == 'l' || key == 'v') {
        turn_to(view, key == 'l' ? PANE_LISTING : PANE_VARIABLES);
    } else if (key == 'n' && resting(view) > 0) {
        view->credit = 0;
    } else if (key == 'n') {
        view->hurry = HURRY_TO_STAGE_END;
    } else if (key == 'f') {
        view->paused = false;
        view->hurry = HURRY_TO_END;
    } else if (key == '+' || key == '=') {
        view->speed = fmin(view->speed * 2, FASTEST);
    } else if (key == '-' || key == '_') {
        view->speed = fmax(view->speed / 2, SLOWEST);
    } else if (key != SCREEN_REDRAW) {
        return;
    }
    view->next_frame = 0;
}

/* Runs on the pulse's thread during a long step: it takes a key, and keeps the clock moving. */
static void beat(struct progress *self, struct progress_state *none)
{
    (void)none;
    struct run_view *view = (struct run_view *)self;
    handle_key(view, screen_key(0));
    if (view->leaving && view->mode.at_prompt) {
        cancel_request();
    }
    panel_show_busy(text_string(&view->title), view->elapsed + clock_seconds() - view->ticked);
}

/* Advances the run by as many steps as the credit pays for, or as a key asked for, but for about
 * one SLICE at most and never past the end of the stage. Then it charges the credit for them. */
static bool work(struct run_view *view, struct error *err)
{
    struct run *run = view->run;
    const size_t stage = run->learner->stage, steps_before = run->steps;
    const size_t first = run->learner->step;
    const double paid = paced_time(view, stage, first), started = clock_seconds();
    const double cost = paced_time(view, stage, first + 1) - paid;
    size_t steps = view->hurry == HURRY_ONE_STEP;
    if (view->hurry == HURRY_NOT && cost > 0) {
        steps = 1 + (size_t)fmin(view->credit / cost, 1e9);
    }
    pulse_start(&view->pulse);
    const bool ok = run_advance(run, (struct run_stop){steps, true, SLICE}, err);
    pulse_stop();
    const size_t taken = run->steps - steps_before;
    view->stage_seconds += clock_seconds() - started;
    view->stage_steps += (double)taken;
    view->credit -= paced_time(view, stage, first + taken) - paid;
    if (view->hurry != HURRY_NOT) {
        view->credit = 0;
    }

    const bool stage_ended = run->learner->stage != stage;
    if (stage_ended) {
        view->next_frame = 0; /* the next step may be long, and this frame stays up meanwhile */
        view->stage_seconds = view->stage_steps = 0;
        view->credit = fmin(view->credit, -view->mode.pace * (run_done(run) ? 0.3 : 0.08));
    }
    if (view->hurry == HURRY_ONE_STEP || (view->hurry == HURRY_TO_STAGE_END && stage_ended)) {
        view->hurry = HURRY_NOT;
        view->next_frame = 0;
    }
    if (!work_waits(view)) {
        view->next_frame = fmin(view->next_frame, started + SLICE);
    }
    return ok;
}

/* Rewinds the run by one step. */
static bool go_back(struct run_view *view, struct error *err)
{
    struct run *run = view->run;
    view->hurry = HURRY_NOT;
    view->credit = view->stage_seconds = view->stage_steps = 0;
    pulse_start(&view->pulse);
    bool ok = true;
    if (run->steps > 0) {
        ok = run_rewind(run, run->steps - 1, NULL, err);
    }
    pulse_stop();
    view->next_frame = 0;
    return ok;
}

/* Adds the time since the last tick to the elapsed time and to the credit, unless the view is
 * paused. */
static void tick(struct run_view *view)
{
    const double now = clock_seconds();
    if (!view->paused && !view->explaining) {
        view->elapsed += run_done(view->run) ? 0 : now - view->ticked;
        view->credit += fmin(now - view->ticked, LONGEST_LAG) * view->speed;
        view->credit = fmin(view->credit, LONGEST_LAG * view->speed);
    }
    view->ticked = now;
}

/* Whether the run is done and its last frame has been up long enough, so that the view can
 * close. */
static bool has_been_seen(const struct run_view *view)
{
    return run_done(view->run) && !waits_at_end(view) && !view->explaining &&
           (view->hurry == HURRY_TO_END || view->credit >= 0);
}

/* The main loop of the view. It returns when the run has been seen or the user leaves. */
static bool watch(struct run_view *view, struct error *err)
{
    view->ticked = clock_seconds();
    while (!view->leaving && !has_been_seen(view)) {
        if (clock_seconds() >= view->next_frame) {
            draw(view);
        }
        const double idle = fmin(view->next_frame - clock_seconds(), IDLE);
        const int key = screen_key(work_waits(view) ? 0 : idle);
        tick(view);
        if (leaves_at_end(view, key)) {
            view->leaving = true;
            panel_skip_rest_of_key(key);
        } else {
            handle_key(view, key);
        }
        if (!cancel_poll(err)) {
            return false;
        }
        if (view->hurry == HURRY_BACK && !go_back(view, err)) {
            return false;
        }
        if (!view->leaving && work_waits(view) && !work(view, err)) {
            return false;
        }
    }
    return cancel_poll(err);
}

/* Returns the seconds for which a run that is not paced works before its view opens. Drawing a
 * frame measures the test rows a few times, so a large test set makes the delay longer, just as it
 * spaces out the later frames. */
static double opening_delay(const struct dataset *data)
{
    const double numbers = (double)data->parts[PART_TEST].count * (double)data->d;
    return fmax(PANEL_OPENING_DELAY, numbers * 1e-7);
}

bool run_line_advance(struct run *run, struct run_stop stop, struct error *err)
{
    const struct learner *learner = run->learner;
    const size_t first_step = run->steps, first_stage = learner->stage;
    const double started = clock_seconds();
    struct progress_line line;
    progress_line_open(&line);
    bool ok = true;
    while (ok && !run_done(run)) {
        const size_t taken = run->steps - first_step;
        if ((stop.steps > 0 && taken >= stop.steps) ||
            (stop.stage_end && learner->stage != first_stage) ||
            (stop.seconds > 0 && clock_seconds() - started >= stop.seconds)) {
            break;
        }
        char *what = text_format("%s, stage %zu of %zu (%s)", run->name, learner->stage + 1,
                                 learner->stage_count, run_stage(run));
        ok = progress_report(&line.progress, what, (double)learner->step,
                             (double)learner->stages[learner->stage].steps, err);
        free(what);
        const size_t left = stop.steps > 0 ? stop.steps - taken : 0;
        pulse_start(&line.progress);
        if (ok) {
            ok = run_advance(run, (struct run_stop){left, true, SLICE}, err);
        }
        pulse_stop();
    }
    progress_line_close(&line);
    return ok;
}

bool run_view_finish(struct run *run, struct view_mode mode, struct error *err)
{
    struct run_view view = {.pulse = {beat}, .run = run, .mode = mode, .speed = 1};
    if (mode.live && mode.pace == 0) {
        const double started = clock_seconds();
        if (!run_line_advance(run, (struct run_stop){.seconds = opening_delay(run->data)}, err)) {
            return false;
        }
        view.elapsed = clock_seconds() - started;
    }
    if (mode.live && !run_done(run) && screen_open()) {
        struct error no_picture;
        view.pane = screen_canvas()->width >= WIDE_SCREEN ? PANE_LISTING : PANE_CHARTS;
        view.has_scatter = scatter_init(&view.scatter, run->data, &no_picture);
        const bool ok = watch(&view, err);
        scatter_free(&view.scatter);
        text_free(&view.title);
        screen_close();
        if (!ok || mode.at_prompt) {
            return ok;
        }
    }
    return run_line_advance(run, (struct run_stop){0}, err);
}
