/* The two threads of the full screen.
 *
 * The main thread does the work: first the picture for the knobs as they stand, and then, in turn,
 * a rerun and a point of the curve. A second thread reads the keys and draws. When a key turns a
 * knob, that thread raises the cancel flag, and the main thread starts again from the newest
 * position. So keys never wait for work, and work is never done for a position that has gone. */
#include "explore/explorer.h"

#include "base/memory.h"
#include "explore/rehearsal.h"
#include "view/live/screen.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

enum { MOST_RERUNS = 6 };

/* In seconds. */
static const double REST = 0.25;        /* from the last turn to the first rerun */
static const double QUICK_LOOK = 0.004; /* between looks for a picture that is awaited */
static const double SLOW_LOOK = 0.05;   /* between looks otherwise */
static const double FRAME = 0.1;        /* between frames that only fill in, or show progress */
static const double ESCAPE_WAIT = 0.05; /* for the rest of an arrow key's bytes */

/* What the two threads share. The lock guards the board and the members after it. */
struct explorer {
    struct progress progress; /* first, so that note_progress can find the explorer from it */
    struct rehearsal rehearsal;
    pthread_mutex_t lock;
    struct board *board;
    bool cancelled; /* the cancel flag is up because of a key */
    bool filling;   /* the work in hand is a rerun or a point of the curve */
    bool changed;   /* there is something new to draw */
    bool urgent;    /* it is a new picture, which is drawn at once */
    bool finished;
};

/* Ctrl-C and a turn both raise the cancel flag. This tells them apart. */
static atomic_bool interrupted;

static void on_interrupt(int number)
{
    (void)number;
    interrupted = true;
    cancel_request();
}

/* Returns the key whose first byte was Escape: an arrow, Escape itself, or KEY_OTHER. */
static int read_escaped(void)
{
    int byte = screen_key(ESCAPE_WAIT);
    if (byte != '[' && byte != 'O') {
        return byte < 0 ? KEY_ESCAPE : KEY_OTHER;
    }
    do {
        byte = screen_key(ESCAPE_WAIT);
    } while (byte >= ' ' && byte < '@');
    return byte >= 'A' && byte <= 'D' ? KEY_ARROW_UP + byte - 'A' : KEY_OTHER;
}

/* Gives `key` to the board, and cancels the work that it has made stale. */
static void press(struct explorer *explorer, int key)
{
    struct board *board = explorer->board;
    pthread_mutex_lock(&explorer->lock);
    const size_t turns = board->turns, chosen = board->chosen;
    board_press(board, key);
    const bool filling_is_stale = board->chosen != chosen || board->parting == PARTING_KEEP;
    if (board->turns != turns || board->parting == PARTING_LEAVE ||
        (explorer->filling && filling_is_stale)) {
        explorer->cancelled = true;
        cancel_request();
    }
    pthread_mutex_unlock(&explorer->lock);
}

/* Takes every key that is waiting, after waiting at most `seconds` for the first. Keys that follow
 * a q or an Enter are left for the prompt. Returns whether the screen must be drawn again. */
static bool take_keys(struct explorer *explorer, double seconds)
{
    bool any = false;
    for (int key = screen_key(seconds); key != SCREEN_NO_KEY; key = screen_key(0)) {
        any = true;
        if (key != SCREEN_REDRAW) {
            press(explorer, key == KEY_ESCAPE ? read_escaped() : key);
        }
        pthread_mutex_lock(&explorer->lock);
        const bool parting = explorer->board->parting != PARTING_NOT_YET;
        pthread_mutex_unlock(&explorer->lock);
        if (parting) {
            break;
        }
    }
    return any;
}

static void nap(double seconds)
{
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

/* The life of the thread that reads the keys and draws. */
static void *attend(void *argument)
{
    struct explorer *explorer = argument;
    struct board *board = explorer->board;
    double drawn_at = 0;
    for (bool pressed = true;;) {
        pthread_mutex_lock(&explorer->lock);
        const bool waiting = board->answered != board->turns, finished = explorer->finished;
        const bool leaving =
            board->parting == PARTING_LEAVE || (board->parting == PARTING_KEEP && !waiting);
        const bool due = (explorer->changed || waiting) && clock_seconds() - drawn_at >= FRAME;
        const bool draws = !finished && !leaving && (pressed || due || explorer->urgent);
        if (draws) {
            board_draw(board, screen_canvas());
            explorer->changed = explorer->urgent = false;
            drawn_at = clock_seconds();
        }
        pthread_mutex_unlock(&explorer->lock);
        if (finished) {
            return NULL;
        }
        if (draws) {
            screen_show();
        }
        if (leaving) {
            nap(QUICK_LOOK);
        } else {
            pressed = take_keys(explorer, waiting ? QUICK_LOOK : SLOW_LOOK);
        }
    }
}

static void note_progress(struct progress *self, struct progress_state *state)
{
    struct explorer *explorer = (struct explorer *)self;
    if (!state) {
        return;
    }
    pthread_mutex_lock(&explorer->lock);
    if (!explorer->filling && !explorer->cancelled) {
        snprintf(explorer->board->work, sizeof explorer->board->work, "%s", state->what);
        explorer->board->work_share = state->total > 0 ? state->done / state->total : 0;
    }
    pthread_mutex_unlock(&explorer->lock);
}

/* One run of the scene's commands. */
struct job {
    enum { JOB_NONE, JOB_PICTURE, JOB_RERUN, JOB_STOP } kind;
    struct position position;
    struct picture picture;
    struct error err;
    bool succeeded;
    double seconds;
};

/* Turns `job` into the next job. Reruns and stops of the curve take turns. */
static void choose_job(struct explorer *explorer, struct job *job)
{
    struct board *board = explorer->board;
    const bool after_rerun = job->kind == JOB_RERUN;
    job->position = board->position;
    job->kind = board->answered != board->turns ? JOB_PICTURE : JOB_NONE;
    if (job->kind == JOB_PICTURE || board->resting || clock_seconds() - board->turned_at < REST) {
        return;
    }
    const struct picture *picture = &board->picture;
    const size_t knob = board->curve.knob;
    const struct stop *stop = NULL;
    if (picture->reading_count > 0) {
        stop = curve_next(&board->curve, board->position.values[knob].number, board->scene->draws);
    }
    const bool reruns = board->failure.kind == ERROR_NONE && board->reruns < MOST_RERUNS &&
                        picture->panel_count > 0 && !picture->panels_spare;
    if (reruns && !(stop && after_rerun)) {
        job->kind = JOB_RERUN;
        job->position.seed += 1 + board->reruns;
    } else if (stop) {
        job->kind = JOB_STOP;
        job->position.values[knob] = (struct knob_value){stop->x, .given = true};
        job->position.seed = board->curve.around.seed + stop->draws;
    } else {
        board->resting = explorer->changed = true;
    }
    job->position.seed %= (uint64_t)LARGEST_SEED;
}

/* Puts the outcome of `job` on the board, which has not changed since the job was chosen. */
static void post_job(struct explorer *explorer, struct job *job)
{
    struct board *board = explorer->board;
    const size_t knob = board->curve.knob;
    explorer->changed = true;
    if (job->kind == JOB_STOP) {
        curve_add(&board->curve, job->position.values[knob].number,
                  job->succeeded ? &job->picture : NULL, job->seconds,
                  board->position.values[knob].number);
        curve_refine(&board->curve, &board->scene->knobs[knob]);
    } else if (job->kind == JOB_RERUN) {
        board->reruns++;
        if (job->succeeded) {
            picture_add_rerun(&board->picture, &job->picture);
        }
    } else if (job->succeeded) {
        picture_free(&board->picture);
        board->picture = job->picture;
        job->picture = (struct picture){0};
        board->pictured = job->position;
        board->has_picture = true;
        board->reruns = 0;
        board->failure.kind = ERROR_NONE;
    } else {
        board->failure = job->err;
    }
    if (job->kind == JOB_PICTURE) {
        board->answered = board->turns;
        explorer->urgent = true;
    }
}

/* Whether the work is over. Enter waits for the picture, and is refused if there is none. */
static bool is_over(struct explorer *explorer)
{
    struct board *board = explorer->board;
    const bool answered = board->answered == board->turns;
    const bool failed = answered && board->failure.kind != ERROR_NONE;
    if (board->parting == PARTING_KEEP && failed) {
        board->parting = PARTING_NOT_YET;
        explorer->urgent = true;
    }
    return board->parting == PARTING_LEAVE || (board->parting == PARTING_KEEP && answered) ||
           (failed && board->turns == 1);
}

/* Does jobs until the user leaves, or until the cancel flag is up for some other cause than a key.
 * It holds the lock except while it computes or waits. */
static void work(struct explorer *explorer, struct job *job)
{
    pthread_mutex_lock(&explorer->lock);
    for (;;) {
        if (explorer->cancelled) {
            explorer->cancelled = false;
            cancel_clear();
        }
        if (interrupted || cancel_requested() || is_over(explorer)) {
            break;
        }
        choose_job(explorer, job);
        explorer->filling = job->kind != JOB_PICTURE;
        const bool resting = explorer->board->resting;
        pthread_mutex_unlock(&explorer->lock);
        const double began = clock_seconds();
        if (job->kind == JOB_NONE) {
            nap(resting ? 2 * QUICK_LOOK : QUICK_LOOK);
        } else {
            job->err = (struct error){0};
            job->succeeded =
                rehearsal_run(&explorer->rehearsal, &job->position, &job->picture, &job->err);
        }
        job->seconds = clock_seconds() - began;
        pthread_mutex_lock(&explorer->lock);
        if (job->kind != JOB_NONE && !cancel_requested()) {
            post_job(explorer, job);
        }
        picture_free(&job->picture);
    }
    explorer->finished = true;
    pthread_mutex_unlock(&explorer->lock);
}

bool explorer_run(struct board *board, struct session *session, struct error *err)
{
    struct explorer explorer = {
        .progress = {note_progress}, .board = board, .lock = PTHREAD_MUTEX_INITIALIZER};
    explorer.rehearsal = (struct rehearsal){board->scene, session, .progress = &explorer.progress};
    board->turns = 1;
    board->turned_at = clock_seconds();
    board_aim_curve(board);

    pthread_t attendant;
    const int refusal = pthread_create(&attendant, NULL, attend, &explorer);
    if (refusal != 0) {
        return error_set(err, "cannot start a thread to read the keys: %s", strerror(refusal));
    }
    struct sigaction earlier;
    interrupted = false;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, &earlier);
    struct job *job = xcalloc(1, sizeof *job);
    work(&explorer, job);
    pthread_join(attendant, NULL);
    if (explorer.cancelled) { /* a key came after the work had ended */
        cancel_clear();
    }
    sigaction(SIGINT, &earlier, NULL);
    free(job);
    rehearsal_free(&explorer.rehearsal);
    if (interrupted) {
        cancel_request();
    }
    if (!cancel_poll(err)) {
        return false;
    }
    if (board->parting == PARTING_NOT_YET && board->failure.kind != ERROR_NONE) {
        *err = board->failure;
        return false;
    }
    return true;
}
