/* Runs a batch of trials on several threads.
 *
 * Trials that can share a draw of the data form a group. A worker takes a whole group, draws its
 * data and runs its trials. Once no group is left, workers help with each other's groups. So memory
 * holds at most one draw for each worker. Trials that differ only in keys that their method ignores
 * are twins, and one run serves them all.
 *
 * With several workers, the main thread is not one of them. It only shows the progress, so the
 * screen stays responsive however long a draw takes. */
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
    size_t index;                 /* in the batch */
    struct trial_address address; /* with the cell that stands for all its twins */
    size_t draw;                  /* from experiment_draw_number */
    double law;                   /* the amount, if that changes the data's distribution; else 0 */
};

/* A worker, and the group that it holds. The group's jobs from `next` up to `end` are not taken
 * yet. */
struct worker {
    size_t next, end;
    struct dataset *data; /* NULL while it is being drawn */
    struct tape tape;     /* the worker's own, for whatever it runs */
};

/* One batch while it runs. */
struct scheduler {
    struct team_job team;
    pthread_mutex_t lock; /* over the queue, the workers, the trials and the state */
    struct trials *trials;
    const struct experiment *experiment;
    struct progress *progress;
    struct progress_state *state;
    bool rehearsal; /* runs are only created, to check their options */

    struct job *jobs;   /* the queue, sorted by group */
    size_t count, next; /* `next` starts the first group that no worker has taken */
    struct worker workers[MAX_THREADS];
    size_t worker_count;
    bool lockstep;          /* a worker may hold several runs */
    atomic_size_t finished; /* how many workers have run out of work */
};

/* What a worker does next: draw a group's data, run some jobs, wait for another worker's draw so as
 * to help with that group, or stop. */
enum work_kind { WORK_DRAW, WORK_RUN, WORK_WAIT, WORK_NONE };

/* The jobs from `first` up to `end`, to draw data for or to run together. */
struct worker_task {
    enum work_kind kind;
    size_t first, end;
    struct dataset *data; /* retained */
};

static int order(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_groups(const struct job *a, const struct job *b)
{
    int result = order((double)a->address.number, (double)b->address.number);
    if (result == 0) {
        result = order((double)a->draw, (double)b->draw);
    }
    if (result == 0) {
        result = order(a->law, b->law);
    }
    return result;
}

static int compare_twins(const struct job *a, const struct job *b)
{
    int result = compare_groups(a, b);
    if (result == 0) {
        result = order((double)a->address.cell, (double)b->address.cell);
    }
    if (result == 0) {
        result = order(a->address.amount, b->address.amount);
    }
    return result;
}

static int compare_jobs(const void *left, const void *right)
{
    return compare_twins(left, right);
}

/* The first job after job `first` that `compare` tells apart from it, or the end of the queue. */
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

/* Refills the queue with the trials that are waiting, so that groups and twins stand together. */
static void queue_waiting(struct scheduler *scheduler)
{
    const bool redraws = experiment_redraws(scheduler->experiment);
    scheduler->count = scheduler->next = 0;
    for (size_t i = 0; i < scheduler->trials->count; i++) {
        const struct trial *trial = &scheduler->trials->items[i];
        if (trial->state == TRIAL_WAITING) {
            struct job *job = &scheduler->jobs[scheduler->count++];
            *job = (struct job){i, trial->address,
                                experiment_draw_number(scheduler->experiment, trial->address.cell),
                                redraws ? trial->address.amount : 0};
            job->address.cell = experiment_twin(scheduler->experiment, trial->address.cell);
        }
    }
    qsort(scheduler->jobs, scheduler->count, sizeof *scheduler->jobs, compare_jobs);
}

/* Sets in `changes` the generator's options for a draw that serves the jobs from `first` up to
 * `end`. */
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

/* Whether the trials measure their own seconds. Such trials cannot run in lockstep, where the first
 * run would be charged for drawing the noise of all. */
static bool is_timed(const struct trials *trials)
{
    bool timed = false;
    for (size_t i = 0; i < trials->extra_count; i++) {
        timed = timed || trials->extra[i] == run_measure_find("seconds");
    }
    return timed;
}

/* Decides how many workers there are: one for each thread, as far as memory lets each hold the
 * largest draw with room to spare. Also decides whether there is room for lockstep. Fails if even
 * one draw does not fit. */
static bool count_workers(struct scheduler *scheduler, struct error *err)
{
    double bytes = 1;
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < scheduler->count; first = end) {
        struct settings changes = {0};
        end = group_end(scheduler, first);
        ok = cancel_poll(err);
        if (ok) {
            ok = group_changes(scheduler, first, end, &changes, err);
        }
        const size_t cell = scheduler->jobs[first].address.cell;
        bytes = fmax(bytes,
                     experiment_draw_bytes(experiment_data(scheduler->experiment, cell), &changes));
        settings_free(&changes);
    }
    const double room = ((double)memory_limit() - (double)memory_held()) / (1.25 * bytes);
    scheduler->worker_count = (size_t)fmax(1, fmin((double)threads_available(), room));
    scheduler->worker_count = size_min(scheduler->worker_count, size_max(1, scheduler->count));
    scheduler->lockstep = !scheduler->rehearsal && !is_timed(scheduler->trials) &&
                          room >= 2 * (double)scheduler->worker_count;
    if (!ok) {
        return false;
    }
    return memory_admits(bytes, "the data of one trial", err);
}

/* Whether the jobs `a` and `b` of one group gain from lockstep. A learner has the same random key
 * in every cell of a trial, but only a local learner draws much noise with that key. */
static bool share_noise(const struct scheduler *scheduler, size_t a, size_t b)
{
    const size_t cells = scheduler->experiment->grid.axes[0].stride;
    const size_t learner = scheduler->jobs[a].address.cell / cells;
    return learner == scheduler->jobs[b].address.cell / cells &&
           scheduler->experiment->learners[learner]->access(&(struct settings){0}) == ACCESS_LOCAL;
}

/* Takes the next runs of the group that `worker` holds. Towards the end of the queue it takes fewer
 * at once, so that no worker is left idle. */
static struct worker_task take_runs(const struct scheduler *scheduler, struct worker *worker)
{
    const size_t first = worker->next;
    const size_t left = scheduler->count - scheduler->next + worker->end - first;
    const size_t most =
        scheduler->lockstep ? size_min(LOCKSTEP_MOST_RUNS, left / scheduler->worker_count) : 1;
    size_t taken = 0;
    do {
        worker->next = twins_end(scheduler, worker->next);
    } while (++taken < most && worker->next < worker->end &&
             share_noise(scheduler, first, worker->next));
    return (struct worker_task){WORK_RUN, first, worker->next, dataset_retain(worker->data)};
}

/* Chooses the next task of the worker `own`: more of its group, else a new group, else part of
 * another worker's group. The caller holds the lock. */
static struct worker_task next_task(struct scheduler *scheduler, struct worker *own)
{
    if (own->next < own->end) {
        return take_runs(scheduler, own);
    }
    dataset_release(own->data);
    own->data = NULL;
    if (scheduler->next < scheduler->count) {
        own->next = scheduler->next;
        own->end = scheduler->next = group_end(scheduler, scheduler->next);
        return (struct worker_task){WORK_DRAW, own->next, own->end, NULL};
    }
    struct worker_task task = {.kind = WORK_NONE};
    for (struct worker *other = scheduler->workers;
         other < scheduler->workers + scheduler->worker_count; other++) {
        if (other->next < other->end && other->data) {
            return take_runs(scheduler, other);
        }
        if (other->next < other->end) {
            task.kind = WORK_WAIT;
        }
    }
    return task;
}

/* Records `outcome` for the jobs from `first` up to `end`. The caller holds the lock. */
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

/* Whether other runs may be in memory beside any one run. */
static bool shares_memory(const struct scheduler *scheduler)
{
    return scheduler->worker_count > 1 || scheduler->lockstep;
}

/* The state of a trial that ended with `failure`. A trial that was short of memory waits to be run
 * alone, and after that on one thread, since each thread has scratch space of its own. So the
 * number of threads cannot decide whether a trial fails. */
static enum trial_state state_after(const struct scheduler *scheduler, const struct error *failure)
{
    const bool could_fit = shares_memory(scheduler) || threads_available() > 1;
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

/* Whether a rehearsal can use the user's own `data` in place of a draw. It can if `changes` asks
 * only for numbers of rows that the data has. */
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

/* Draws the data of the worker's group. If that fails, so does every trial of the group. */
static void draw(struct scheduler *scheduler, struct worker *worker, const struct worker_task *task)
{
    const struct experiment *experiment = scheduler->experiment;
    const struct trial_address *address = &scheduler->jobs[task->first].address;
    struct dataset *own = experiment_data(experiment, address->cell);
    struct settings changes = {0};
    struct outcome failure = {0};
    struct dataset *data = NULL;
    if (group_changes(scheduler, task->first, task->end, &changes, &failure.remark)) {
        if (scheduler->rehearsal && serves_rehearsal(own, &changes)) {
            data = dataset_retain(own);
        } else {
            data = experiment_draw(experiment, address, &changes, &failure.remark);
        }
    }
    settings_free(&changes);
    pthread_mutex_lock(&scheduler->lock);
    worker->data = data;
    if (!data) {
        worker->next = worker->end;
        failure.state = state_after(scheduler, &failure.remark);
        record(scheduler, task->first, task->end, &failure);
    }
    pthread_mutex_unlock(&scheduler->lock);
}

/* Whether this thread was refused memory beside other runs, since its count of refusals stood at
 * `refusals`. A run may do without the memory that it is refused, and then give other numbers. So
 * the thread's runs then wait to be run alone. */
static bool was_short_of_memory(const struct scheduler *scheduler, size_t refusals)
{
    return shares_memory(scheduler) && memory_refusals() != refusals;
}

/* Measures the run `ran` and frees it, and records the outcome for `job` and its twins. */
static void finish_run(struct scheduler *scheduler, size_t job, struct lockstep_run *ran,
                       uint64_t ignored, size_t refusals)
{
    struct outcome outcome = {.state = TRIAL_DONE};
    if (!ran->failed && !scheduler->rehearsal && !was_short_of_memory(scheduler, refusals)) {
        outcome = trials_measure(scheduler->trials, ran->run);
    }
    /* A measurement that was cut short may be wrong. */
    if (ran->failed || !cancel_poll(&ran->failure)) {
        outcome = (struct outcome){.state = state_after(scheduler, &ran->failure),
                                   .remark = ran->failure};
    }
    if (was_short_of_memory(scheduler, refusals)) {
        outcome.state = TRIAL_WAITING;
    }
    outcome.ignored = ignored;
    run_free(ran->run);
    pthread_mutex_lock(&scheduler->lock);
    record(scheduler, job, twins_end(scheduler, job), &outcome);
    pthread_mutex_unlock(&scheduler->lock);
}

/* Runs the task's jobs in lockstep. `shows` is set if this thread also shows the progress. */
static void run_together(struct scheduler *scheduler, struct worker *worker,
                         const struct worker_task *task, bool shows)
{
    if (twins_end(scheduler, task->first) < task->end && worker->tape.capacity == 0) {
        tape_init(&worker->tape, TAPE_BYTES);
    }
    const size_t refusals = memory_refusals();
    struct lockstep lockstep = {0};
    uint64_t ignored[LOCKSTEP_MOST_RUNS] = {0};
    for (size_t job = task->first; job < task->end; job = twins_end(scheduler, job)) {
        struct lockstep_run *one = &lockstep.runs[lockstep.count];
        one->run = experiment_start(scheduler->experiment, &scheduler->jobs[job].address,
                                    task->data, &ignored[lockstep.count++], &one->failure);
        one->failed = !one->run;
    }
    while (!scheduler->rehearsal && !was_short_of_memory(scheduler, refusals) &&
           lockstep_turn(&lockstep, &worker->tape)) {
        if (shows) {
            show(scheduler);
        }
    }
    for (size_t job = task->first, i = 0; i < lockstep.count;
         job = twins_end(scheduler, job), i++) {
        finish_run(scheduler, job, &lockstep.runs[i], ignored[i], refusals);
    }
    dataset_release(task->data);
}

static void sleep_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static void work(struct scheduler *scheduler, struct worker *worker, bool shows)
{
    struct worker_task task = {.kind = WORK_WAIT};
    while (task.kind != WORK_NONE && !cancel_requested()) {
        pthread_mutex_lock(&scheduler->lock);
        task = next_task(scheduler, worker);
        pthread_mutex_unlock(&scheduler->lock);
        if (task.kind == WORK_DRAW) {
            draw(scheduler, worker, &task);
        } else if (task.kind == WORK_RUN) {
            run_together(scheduler, worker, &task, shows);
        } else if (task.kind == WORK_WAIT) {
            sleep_briefly();
        }
        if (shows) {
            show(scheduler);
        }
    }
}

/* What each thread of the team does. With several threads, thread 0 only shows the progress. */
static void run_thread(struct team_job *team, size_t thread)
{
    struct scheduler *scheduler = (struct scheduler *)team;
    if (team->threads == 1) {
        work(scheduler, &scheduler->workers[0], true);
    } else if (thread > 0) {
        work(scheduler, &scheduler->workers[thread - 1], false);
        scheduler->finished++;
    } else {
        while (scheduler->finished + 1 < team->threads) {
            show(scheduler);
            sleep_briefly();
        }
    }
}

static void run_queue(struct scheduler *scheduler)
{
    /* A lone worker is the main thread itself. Its runs then share their rows out among the other
     * threads. */
    scheduler->team = (struct team_job){
        run_thread, scheduler->worker_count > 1 ? scheduler->worker_count + 1 : 1};
    scheduler->finished = 0;
    threads_run(&scheduler->team);
    for (size_t i = 0; i < scheduler->worker_count; i++) {
        dataset_release(scheduler->workers[i].data);
        tape_free(&scheduler->workers[i].tape);
        scheduler->workers[i] = (struct worker){0};
    }
}

/* Runs the waiting trials in up to three passes: on all workers, then alone, then on one thread. A
 * later pass runs only the trials that were short of memory before. */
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
        scheduler->worker_count = 1;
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
    if (!ok || scheduler->count == 0) {
        return ok;
    }
    if (!cancel_poll(err)) {
        return false;
    }
    return error_set(err, "no memory is left to record the trials");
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

/* Fails if an option was refused in any cell, or if a method started in none of its cells. */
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
    if (ok) {
        ok = run_batch(&scheduler, err);
    }
    if (ok) {
        ok = judge_rehearsal(&trials, &experiment->grid, err);
    }
    trials_free(&trials);
    return ok;
}
