/* Runs a batch of trials on several threads.
 *
 * Trials that can share a draw of the data form a group. A worker takes a whole group, draws its
 * data and runs it; once no group is left, workers help with each other's. So at most one draw a
 * worker is in memory. With several workers the main thread is none of them: it shows the
 * progress, which then stays responsive however long a draw takes. */
#include "study/sweep/scheduler.h"

#include "base/memory.h"
#include "base/threads.h"
#include "data/generate.h"
#include "study/sweep/lockstep.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { TAPE_BYTES = 4 << 20 };

/* A waiting trial, with what decides its place in the queue. */
struct job {
    size_t index;
    struct trial_address address; /* of its twin */
    size_t draw;
};

/* A worker's group: the jobs from `next` up to `end` are not taken yet. */
struct post {
    size_t next, end;
    struct dataset *data; /* NULL while it is being drawn */
    struct tape tape;     /* the worker's own, for whatever it runs */
};

struct scheduler {
    struct team_job team;
    pthread_mutex_t lock; /* over the queue, the posts, the trials and the state */
    struct trials *trials;
    const struct experiment *experiment;
    struct progress *progress;
    struct progress_state *state;
    bool rehearsal;

    struct job *jobs;
    size_t count, next;
    struct post posts[MAX_THREADS];
    size_t workers;
    bool lockstep;          /* a worker may hold several runs */
    atomic_size_t finished; /* workers */
};

enum errand_kind { ERRAND_DRAW, ERRAND_RUN, ERRAND_WAIT, ERRAND_NONE };

/* The jobs of a group to draw for, or to run together. Twins among those run once. */
struct errand {
    enum errand_kind kind;
    size_t first, end;
    struct dataset *data; /* retained */
};

static int order(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_groups(const struct job *a, const struct job *b)
{
    const int by_number = order((double)a->address.number, (double)b->address.number);
    return by_number != 0 ? by_number : order((double)a->draw, (double)b->draw);
}

static int compare_twins(const struct job *a, const struct job *b)
{
    int result = compare_groups(a, b);
    result = result != 0 ? result : order((double)a->address.cell, (double)b->address.cell);
    return result != 0 ? result : order(a->address.amount, b->address.amount);
}

static int compare_jobs(const void *left, const void *right)
{
    return compare_twins(left, right);
}

/* The first job after `first` that differs from it. */
static size_t end_of_alike(const struct scheduler *scheduler, size_t first,
                           int (*compare)(const struct job *a, const struct job *b))
{
    size_t end = first + 1;
    while (end < scheduler->count && compare(&scheduler->jobs[first], &scheduler->jobs[end]) == 0) {
        end++;
    }
    return end;
}

static size_t group_end(const struct scheduler *scheduler, size_t first)
{
    return end_of_alike(scheduler, first, compare_groups);
}

static size_t twins_end(const struct scheduler *scheduler, size_t first)
{
    return end_of_alike(scheduler, first, compare_twins);
}

static void queue_waiting(struct scheduler *scheduler)
{
    scheduler->count = scheduler->next = 0;
    for (size_t i = 0; i < scheduler->trials->count; i++) {
        const struct trial *trial = &scheduler->trials->items[i];
        if (trial->state == TRIAL_WAITING) {
            struct job *job = &scheduler->jobs[scheduler->count++];
            *job = (struct job){i, trial->address,
                                experiment_draw_number(scheduler->experiment, trial->address.cell)};
            job->address.cell = experiment_twin(scheduler->experiment, trial->address.cell);
        }
    }
    qsort(scheduler->jobs, scheduler->count, sizeof *scheduler->jobs, compare_jobs);
}

static bool group_changes(const struct scheduler *scheduler, size_t first, size_t end,
                          struct settings *changes, struct error *err)
{
    bool ok = true;
    for (size_t i = first; ok && i < end; i++) {
        ok =
            experiment_widen_draw(scheduler->experiment, &scheduler->jobs[i].address, changes, err);
    }
    return ok;
}

/* In lockstep the first run would be charged for the noise of all. */
static bool is_timed(const struct trials *trials)
{
    bool timed = false;
    for (size_t i = 0; i < trials->extra_count; i++) {
        timed = timed || trials->extra[i] == run_measure_find("seconds");
    }
    return timed;
}

/* As many as there are threads, if each can hold the largest draw with room to spare. */
static bool count_workers(struct scheduler *scheduler, struct error *err)
{
    double bytes = 1;
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < scheduler->count; first = end) {
        struct settings changes = {0};
        end = group_end(scheduler, first);
        ok = cancel_poll(err) && group_changes(scheduler, first, end, &changes, err);
        const size_t cell = scheduler->jobs[first].address.cell;
        bytes = fmax(bytes,
                     experiment_draw_bytes(experiment_data(scheduler->experiment, cell), &changes));
        settings_free(&changes);
    }
    const double room = ((double)memory_limit() - (double)memory_held()) / (1.25 * bytes);
    scheduler->workers = (size_t)fmax(1, fmin((double)threads_available(), room));
    scheduler->workers = size_min(scheduler->workers, size_max(1, scheduler->count));
    scheduler->lockstep = !scheduler->rehearsal && !is_timed(scheduler->trials) &&
                          room >= 2 * (double)scheduler->workers;
    return ok && memory_admits(bytes, "the data of one trial", err);
}

/* A learner has the same key in every cell of a trial. Only local ones draw much with it. */
static bool share_noise(const struct scheduler *scheduler, size_t a, size_t b)
{
    const size_t cells = scheduler->experiment->grid.axes[0].stride;
    const size_t learner = scheduler->jobs[a].address.cell / cells;
    return learner == scheduler->jobs[b].address.cell / cells &&
           scheduler->experiment->learners[learner]->access(&(struct settings){0}) == ACCESS_LOCAL;
}

/* Towards the end of the queue a worker takes fewer runs, so that none is left idle. */
static struct errand take_runs(const struct scheduler *scheduler, struct post *post)
{
    const size_t first = post->next;
    const size_t left = scheduler->count - scheduler->next + post->end - first;
    const size_t most =
        scheduler->lockstep ? size_min(LOCKSTEP_MOST_RUNS, left / scheduler->workers) : 1;
    size_t taken = 0;
    do {
        post->next = twins_end(scheduler, post->next);
    } while (++taken < most && post->next < post->end && share_noise(scheduler, first, post->next));
    return (struct errand){ERRAND_RUN, first, post->next, dataset_retain(post->data)};
}

static struct errand next_errand(struct scheduler *scheduler, struct post *own)
{
    if (own->next < own->end) {
        return take_runs(scheduler, own);
    }
    dataset_release(own->data);
    own->data = NULL;
    if (scheduler->next < scheduler->count) {
        own->next = scheduler->next;
        own->end = scheduler->next = group_end(scheduler, scheduler->next);
        return (struct errand){ERRAND_DRAW, own->next, own->end, NULL};
    }
    struct errand errand = {.kind = ERRAND_NONE};
    for (struct post *other = scheduler->posts; other < scheduler->posts + scheduler->workers;
         other++) {
        if (other->next < other->end && other->data) {
            return take_runs(scheduler, other);
        }
        errand.kind = other->next < other->end ? ERRAND_WAIT : errand.kind;
    }
    return errand;
}

static void record(struct scheduler *scheduler, size_t first, size_t end,
                   const struct outcome *outcome)
{
    for (size_t i = first; outcome->state != TRIAL_WAITING && i < end; i++) {
        if (trials_record(scheduler->trials, scheduler->jobs[i].index, outcome) &&
            !scheduler->rehearsal) {
            scheduler->state->done++;
            scheduler->state->failed += outcome->state != TRIAL_DONE;
        }
    }
}

static bool is_crowded(const struct scheduler *scheduler)
{
    return scheduler->workers > 1 || scheduler->lockstep;
}

/* A trial that was short of memory waits to be run alone, and then on one thread, since each has
 * scratch space of its own. So the number of threads cannot decide whether it fails. */
static enum trial_state state_after(const struct scheduler *scheduler, const struct error *failure)
{
    const bool could_fit = is_crowded(scheduler) || threads_available() > 1;
    if (failure->kind == ERROR_INTERRUPTED || (could_fit && failure->kind == ERROR_NO_MEMORY)) {
        return TRIAL_WAITING;
    }
    const bool blames_rows = !failure->option[0] || strcmp(failure->option, option_n.name) == 0 ||
                             strcmp(failure->option, option_m.name) == 0;
    return blames_rows ? TRIAL_FAILED : TRIAL_REFUSED;
}

static void show(struct scheduler *scheduler)
{
    if (scheduler->progress) {
        pthread_mutex_lock(&scheduler->lock);
        scheduler->progress->show(scheduler->progress, scheduler->state);
        pthread_mutex_unlock(&scheduler->lock);
    }
}

/* A rehearsal can use the user's own data, unless the options ask for other data. */
static bool serves_rehearsal(const struct dataset *data, const struct settings *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        const struct setting *change = &changes->entries[i];
        const bool private = change->spec == &generator_option_n;
        const double rows = (double)data->parts[private ? PART_PRIVATE : PART_PUBLIC].count;
        if ((!private && change->spec != &generator_option_public) || change->numbers[0] > rows) {
            return false;
        }
    }
    return true;
}

static void draw(struct scheduler *scheduler, struct post *post, const struct errand *errand)
{
    const struct experiment *experiment = scheduler->experiment;
    const struct trial_address *address = &scheduler->jobs[errand->first].address;
    struct dataset *own = experiment_data(experiment, address->cell);
    struct settings changes = {0};
    struct outcome failure = {0};
    struct dataset *data = NULL;
    if (group_changes(scheduler, errand->first, errand->end, &changes, &failure.remark)) {
        data = scheduler->rehearsal && serves_rehearsal(own, &changes)
                   ? dataset_retain(own)
                   : experiment_draw(experiment, address, &changes, &failure.remark);
    }
    settings_free(&changes);
    pthread_mutex_lock(&scheduler->lock);
    post->data = data;
    if (!data) {
        post->next = post->end;
        failure.state = state_after(scheduler, &failure.remark);
        record(scheduler, errand->first, errand->end, &failure);
    }
    pthread_mutex_unlock(&scheduler->lock);
}

/* A run may do without memory that it is refused, and then give other numbers. So if any was
 * refused in a crowd, since this thread's count stood at `refusals`, its runs wait to be alone. */
static bool was_squeezed(const struct scheduler *scheduler, size_t refusals)
{
    return is_crowded(scheduler) && memory_refusals() != refusals;
}

static void finish_run(struct scheduler *scheduler, size_t job, struct lockstep_run *ran,
                       uint64_t ignored, size_t refusals)
{
    struct outcome outcome = {.state = TRIAL_DONE};
    if (!ran->failed && !scheduler->rehearsal && !was_squeezed(scheduler, refusals)) {
        outcome = trials_measure(scheduler->trials, ran->run);
    }
    /* A measurement that was cut short may be wrong. */
    if (ran->failed || !cancel_poll(&ran->failure)) {
        outcome = (struct outcome){.state = state_after(scheduler, &ran->failure),
                                   .remark = ran->failure};
    }
    outcome.state = was_squeezed(scheduler, refusals) ? TRIAL_WAITING : outcome.state;
    outcome.ignored = ignored;
    run_free(ran->run);
    pthread_mutex_lock(&scheduler->lock);
    record(scheduler, job, twins_end(scheduler, job), &outcome);
    pthread_mutex_unlock(&scheduler->lock);
}

static void run_together(struct scheduler *scheduler, struct post *post,
                         const struct errand *errand, bool shows)
{
    if (twins_end(scheduler, errand->first) < errand->end && post->tape.capacity == 0) {
        tape_init(&post->tape, TAPE_BYTES);
    }
    const size_t refusals = memory_refusals();
    struct lockstep lockstep = {0};
    uint64_t ignored[LOCKSTEP_MOST_RUNS] = {0};
    for (size_t job = errand->first; job < errand->end; job = twins_end(scheduler, job)) {
        struct lockstep_run *one = &lockstep.runs[lockstep.count];
        one->run = experiment_start(scheduler->experiment, &scheduler->jobs[job].address,
                                    errand->data, &ignored[lockstep.count++], &one->failure);
        one->failed = !one->run;
    }
    while (!scheduler->rehearsal && !was_squeezed(scheduler, refusals) &&
           lockstep_turn(&lockstep, &post->tape)) {
        if (shows) {
            show(scheduler);
        }
    }
    for (size_t job = errand->first, i = 0; i < lockstep.count;
         job = twins_end(scheduler, job), i++) {
        finish_run(scheduler, job, &lockstep.runs[i], ignored[i], refusals);
    }
    dataset_release(errand->data);
}

static void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static void work(struct scheduler *scheduler, struct post *post, bool shows)
{
    struct errand errand = {.kind = ERRAND_WAIT};
    while (errand.kind != ERRAND_NONE && !cancel_requested()) {
        pthread_mutex_lock(&scheduler->lock);
        errand = next_errand(scheduler, post);
        pthread_mutex_unlock(&scheduler->lock);
        if (errand.kind == ERRAND_DRAW) {
            draw(scheduler, post, &errand);
        } else if (errand.kind == ERRAND_RUN) {
            run_together(scheduler, post, &errand, shows);
        } else if (errand.kind == ERRAND_WAIT) {
            nap();
        }
        if (shows) {
            show(scheduler);
        }
    }
}

static void take_part(struct team_job *team, size_t thread)
{
    struct scheduler *scheduler = (struct scheduler *)team;
    if (team->threads == 1) {
        work(scheduler, &scheduler->posts[0], true);
    } else if (thread > 0) {
        work(scheduler, &scheduler->posts[thread - 1], false);
        scheduler->finished++;
    } else {
        while (scheduler->finished + 1 < team->threads) {
            show(scheduler);
            nap();
        }
    }
}

static void run_queue(struct scheduler *scheduler)
{
    /* One worker is the main thread itself, and its runs share out their rows instead. */
    scheduler->team =
        (struct team_job){take_part, scheduler->workers > 1 ? scheduler->workers + 1 : 1};
    scheduler->finished = 0;
    threads_run(&scheduler->team);
    for (size_t i = 0; i < scheduler->workers; i++) {
        dataset_release(scheduler->posts[i].data);
        tape_free(&scheduler->posts[i].tape);
        scheduler->posts[i] = (struct post){0};
    }
}

static bool run_batch(struct scheduler *scheduler, struct error *err)
{
    scheduler->jobs =
        memory_alloc(scheduler->trials->count, sizeof *scheduler->jobs, "the trials", err);
    if (!scheduler->jobs) {
        return false;
    }
    pthread_mutex_init(&scheduler->lock, NULL);
    queue_waiting(scheduler);
    const bool ok = count_workers(scheduler, err);
    /* The second pass runs the trials that wait to be alone, and shows the last state. */
    for (int pass = 0; ok && pass < 2 && !cancel_requested(); pass++) {
        run_queue(scheduler);
        queue_waiting(scheduler);
        scheduler->workers = 1;
        scheduler->lockstep = false;
    }
    const size_t threads = threads_available();
    if (ok && scheduler->count > 0 && threads > 1 && !cancel_requested()) {
        threads_set_limit(1);
        run_queue(scheduler);
        queue_waiting(scheduler);
        threads_set_limit(threads);
    }
    pthread_mutex_destroy(&scheduler->lock);
    memory_free(scheduler->jobs);
    return ok && (scheduler->count == 0 ||
                  (cancel_poll(err) && error_set(err, "no memory is left to record the trials")));
}

bool scheduler_run(struct trials *trials, const struct experiment *experiment,
                   struct progress *progress, struct progress_state *state, struct error *err)
{
    struct scheduler scheduler = {.trials = trials, experiment, progress, state};
    return run_batch(&scheduler, err);
}

static struct table *describe_rehearsal(struct progress_state *self, struct text *remark)
{
    (void)self;
    text_add(remark, "Checking the options.");
    return NULL;
}

static bool judge_rehearsal(const struct trials *trials, const struct grid *grid, struct error *err)
{
    const size_t cells_per_learner = grid->axes[0].stride;
    for (size_t first = 0; first < trials->count; first += cells_per_learner) {
        bool started = false;
        for (size_t cell = first; cell < first + cells_per_learner; cell++) {
            if (trials->items[cell].state == TRIAL_REFUSED) {
                return trials_blame(trials, cell, grid, err);
            }
            started = started || trials->items[cell].state == TRIAL_DONE;
        }
        if (!started) {
            return trials_blame(trials, first, grid, err);
        }
    }
    return true;
}

bool scheduler_rehearse(const struct experiment *experiment, double amount,
                        struct progress *progress, struct error *err)
{
    for (size_t i = 0; i < experiment->source_count; i++) {
        const struct dataset *data = experiment->sources[i].data;
        if (data->parts[PART_TEST].count == 0 && !grid_find(&experiment->grid, "test")) {
            return error_set(err,
                             "%s has no test rows to measure the error on; give it some with test=",
                             data->title);
        }
    }
    struct trials trials = {0};
    bool ok = trials_reserve(&trials, grid_cells(&experiment->grid), err);
    for (size_t cell = 0; cell < trials.count; cell++) {
        trials.items[cell].address = (struct trial_address){.cell = cell, .amount = amount};
        trials.items[cell].state = TRIAL_WAITING;
    }
    struct progress_state state = {.total = (double)trials.count, .describe = describe_rehearsal};
    struct scheduler scheduler = {.trials = &trials, experiment, progress, &state, true};
    ok = ok && run_batch(&scheduler, err) && judge_rehearsal(&trials, &experiment->grid, err);
    trials_free(&trials);
    return ok;
}
