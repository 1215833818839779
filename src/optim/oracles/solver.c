/* One call of an outside solver: writing the problem, running the program, and checking its answer.
 */
#include "optim/oracles/solver.h"

#include "base/confine.h"
#include "base/memory.h"
#include "base/numeral.h"
#include "base/process.h"
#include "base/work.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    NUMBER_BYTES = 25,       /* the longest number in a problem, with its space */
    LABEL_BYTES = 32,        /* the output that is allowed for each label */
    SPARE_BYTES = 4096,      /* and besides, so that a stray message can be quoted */
    MOST_LOG_MEGABYTES = 16, /* of standard error */
    LONGEST_QUOTE = 40,
};

static const char blanks[] = " \t\r\n";

/* An answer that was given, under the digest of its run and its problem. */
struct memo {
    struct memo *earlier;
    unsigned char digest[crypto_generichash_BYTES];
    bool positive[];
};

static struct memo *memos;
static pthread_mutex_t memos_lock = PTHREAD_MUTEX_INITIALIZER;

/* A call in progress. */
struct solver_call {
    const struct solver_use *use;
    size_t wanted; /* labels */
    bool secret;   /* it holds private rows, so nothing that the program says may be shown */
    struct text input, output;
    struct process process;
};

static size_t count_of(const struct solver_rows *rows)
{
    return rows->private.count + rows->public.count;
}

bool solver_admits(size_t rows, size_t d, struct error *err)
{
    /* A text that grows may hold twice its length. */
    return memory_admits(2.0 * NUMBER_BYTES * (double)rows * (double)(d + 1),
                         "the text for the outside solver", err);
}

/* Adds a line for each of `rows`, which starts with its cost unless `costs` is NULL. Seventeen
 * digits give the program the very numbers that nldp has. */
static bool write_rows(const struct solver_rows *rows, size_t d, const double *costs,
                       struct text *out, struct error *err)
{
    const size_t first = rows->private.count;
    for (size_t i = 0; i < count_of(rows); i++) {
        const double *x =
            i < first ? points_at(&rows->private, i) : points_at(&rows->public, i - first);
        if (costs) {
            text_printf(out, "%.17g ", costs[i]);
        }
        for (size_t j = 0; j < d; j++) {
            text_printf(out, "%.17g%c", x[j], j + 1 < d ? ' ' : '\n');
        }
        if (!cancel_poll(err)) {
            return false;
        }
    }
    return true;
}

static bool write_problem(const struct solver_problem *problem, struct text *out, struct error *err)
{
    text_printf(out, "%zu %zu %zu\n", count_of(&problem->rows), count_of(&problem->asked),
                problem->d);
    return write_rows(&problem->rows, problem->d, problem->costs, out, err) &&
           write_rows(&problem->asked, problem->d, NULL, out, err);
}

/* Fails for the `word` of `length` bytes, which is no label. */
static bool refuse_word(const struct solver_call *call, const char *word, size_t length,
                        struct error *err)
{
    error_set(err, "printed '");
    for (size_t i = 0; i < size_min(length, LONGEST_QUOTE); i++) {
        error_append(err, "%c", word[i] > ' ' && word[i] <= '~' ? word[i] : '?');
    }
    return error_append(err, "%s' where -1 or +1 belongs; its output must be %s label%s alone",
                        length > LONGEST_QUOTE ? "..." : "", format_count(call->wanted).text,
                        plural(call->wanted));
}

/* Reads the program's output into `labels`. An error may quote that output. */
static bool read_labels(const struct solver_call *call, double *labels, struct error *err)
{
    const char *at = text_string(&call->output), *end = at + call->output.length;
    size_t count = 0;
    for (at += strspn(at, blanks); at < end; at += strspn(at, blanks), count++) {
        const size_t length = size_max(1, strcspn(at, blanks)); /* a NUL byte is a word too */
        char *after;
        const double label = strtod(at, &after);
        if (after != at + length || fabs(label) != 1) {
            return refuse_word(call, at, length, err);
        }
        if (count < call->wanted) {
            labels[count] = label;
        }
        at = after;
    }
    if (count != call->wanted) {
        return error_set(err, "printed %s label%s, and was asked about %s row%s",
                         format_count(count).text, plural(count), format_count(call->wanted).text,
                         plural(call->wanted));
    }
    return true;
}

/* Says how a program failed. Even its exit status could spell out part of a private row. */
static bool blame_status(const struct solver_call *call, struct error *err)
{
    const int status = call->process.status;
    if (call->secret) {
        return error_set(err, "crashed or reported a failure");
    }
    if (WIFSIGNALED(status)) {
        return error_set(err, "was ended by signal %d (%s)", WTERMSIG(status),
                         strsignal(WTERMSIG(status)));
    }
    return error_set(err, "failed with exit status %d", WEXITSTATUS(status));
}

/* Reads the labels of a program that has ended with `outcome`. An error lacks its subject, which is
 * the solver. */
static bool take_answer(const struct solver_call *call, enum process_outcome outcome,
                        double *labels, struct error *err)
{
    switch (outcome) {
    case PROCESS_FAILED:
        return blame_status(call, err);
    case PROCESS_TOO_SLOW:
        return error_set(err, "gave no answer in %g s, and was stopped", call->use->timeout);
    case PROCESS_LEFT_INPUT:
        return error_set(err, "ended without reading all of its input");
    case PROCESS_FLOODED_LOG:
        return error_set(err, "wrote over %d MB to standard error, and was stopped",
                         MOST_LOG_MEGABYTES);
    case PROCESS_FLOODED:
        return error_set(err, "printed far more than the %s label%s asked for, and was stopped",
                         format_count(call->wanted).text, plural(call->wanted));
    default:
        break;
    }
    if (read_labels(call, labels, err)) {
        return true;
    }
    if (call->secret) {
        error_set(err, "did not print just -1 or +1 for each of the %s rows",
                  format_count(call->wanted).text);
    }
    return false;
}

/* Completes an error of take_answer, with the solver's name and its own last words. */
static void explain(const struct solver_call *call, struct error *err)
{
    error_prefix(err, "the solver %s ", call->use->solver->name);
    if (call->secret) {
        error_append(err, ". This call held private rows, so what the solver wrote stays hidden; "
                          "reveal=yes shows it, and gives up the guarantee");
        return;
    }
    struct text words = {0};
    process_last_words(&call->process, &words);
    if (words.length > 0) {
        error_append(err, ". Its last message was \"%s\"", text_string(&words));
    }
    text_free(&words);
}

static bool fail_to_start(const struct solver *solver, int code, struct error *err)
{
    error_set(err, "cannot start '%.300s', the solver %s: %s", solver->program, solver->name,
              strerror(code));
    if (code == ENOENT && !strchr(solver->program, '/')) {
        error_append(err, "; a solver is one program with no arguments, and one in this folder is "
                          "written ./NAME");
    } else if (code == ENOENT || code == ENOEXEC) {
        error_append(err, "; a script's first line must name its interpreter, as in #!/bin/sh");
    }
    return false;
}

static bool run_program(struct solver_call *call, double *labels, struct error *err)
{
    const struct solver *solver = call->use->solver;
    char *const arguments[] = {solver->program, NULL};
    const struct process_request request = {arguments, .keeps_output = true,
                                            .keeps_log = !call->secret};
    const int code = process_start(&call->process, &request);
    if (code != 0) {
        return fail_to_start(solver, code, err);
    }
    const struct process_limits limits = {
        .seconds = call->use->timeout,
        .output_bytes = LABEL_BYTES * call->wanted + SPARE_BYTES,
        .log_bytes = (size_t)MOST_LOG_MEGABYTES << 20,
    };
    const enum process_outcome outcome =
        process_exchange(&call->process, &call->input, &call->output, limits);
    bool ok = false;
    if (outcome == PROCESS_INTERRUPTED) {
        error_set(err, "interrupted"); /* not by cancel_poll, as the flag may be down again */
        err->kind = ERROR_INTERRUPTED;
    } else if (take_answer(call, outcome, labels, err)) {
        ok = true;
    } else {
        explain(call, err);
    }
    process_close(&call->process);
    return ok;
}

/* Sets the `digest` that names this call of this run. */
static void name_call(const struct solver_call *call, unsigned char *digest)
{
    const struct random_key key = random_key_derive(&call->use->key, call->use->solver->name, 0);
    crypto_generichash(digest, crypto_generichash_BYTES, (const unsigned char *)call->input.bytes,
                       call->input.length, key.bytes, sizeof key.bytes);
}

/* Returns the remembered answer with this `digest`, or NULL. An answer is never changed or freed.
 */
static const struct memo *recall(const unsigned char *digest)
{
    pthread_mutex_lock(&memos_lock);
    const struct memo *memo = memos;
    pthread_mutex_unlock(&memos_lock);
    while (memo && memcmp(memo->digest, digest, sizeof memo->digest) != 0) {
        memo = memo->earlier;
    }
    return memo;
}

static void remember(const unsigned char *digest, const double *labels, size_t count)
{
    struct memo *memo = xmalloc(sizeof *memo + count * sizeof *memo->positive);
    memcpy(memo->digest, digest, sizeof memo->digest);
    for (size_t i = 0; i < count; i++) {
        memo->positive[i] = labels[i] > 0;
    }
    pthread_mutex_lock(&memos_lock);
    memo->earlier = memos;
    memos = memo;
    pthread_mutex_unlock(&memos_lock);
}

static bool recall_or_run(struct solver_call *call, double *labels, struct error *err)
{
    if (!call->use->remembers) {
        return run_program(call, labels, err);
    }
    unsigned char digest[crypto_generichash_BYTES];
    name_call(call, digest);
    const struct memo *memo = recall(digest);
    if (memo) {
        for (size_t i = 0; i < call->wanted; i++) {
            labels[i] = memo->positive[i] ? 1 : -1;
        }
        return true;
    }
    if (!run_program(call, labels, err)) {
        return false;
    }
    remember(digest, labels, call->wanted);
    return true;
}

bool solver_call(const struct solver_use *use, const struct solver_problem *problem, double *labels,
                 struct error *err)
{
    struct solver_call call = {
        .use = use,
        .wanted = count_of(&problem->asked),
        .secret = problem->rows.private.count > 0 && !use->reveal,
    };
    const bool ok = confine_check("start an outside solver", err) &&
                    write_problem(problem, &call.input, err) && recall_or_run(&call, labels, err);
    text_free(&call.input);
    text_free(&call.output);
    return ok;
}
