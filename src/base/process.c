/* Starting a child process, talking to it through pipes, and ending it. */
#include "base/process.h"

#include "base/memory.h"
#include "base/work.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 20, CHUNK = 16384, LAST_WORDS = 300, MOST_BUSY = 1024 };

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX has no header for it */

/* The children that process_exchange is waiting for. A free place holds 0. */
static _Atomic(pid_t) busy[MOST_BUSY];

static void close_end(int *end)
{
    if (*end >= 0) {
        close(*end);
        *end = -1;
    }
}

/* Makes the child's descriptor `to` a copy of our `from`, or /dev/null if `from` is -1. */
static void route(posix_spawn_file_actions_t *actions, int from, int to)
{
    if (from >= 0) {
        posix_spawn_file_actions_adddup2(actions, from, to);
    } else {
        posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_WRONLY, 0);
    }
}

/* Starts the program with `output` as its standard output, and returns 0 or an errno code. The
 * child blocks no signal, even if this thread does. */
static int spawn(struct process *process, const struct process_request *request, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    route(&actions, process->unread, STDIN_FILENO);
    route(&actions, request->keeps_output ? output : -1, STDOUT_FILENO);
    route(&actions, process->log ? fileno(process->log) : -1, STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int code = posix_spawnp(&process->pid, request->arguments[0], &actions, &attributes,
                                  request->arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

static bool open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

/* One child is started at a time. Otherwise a child could inherit another's pipe before the pipe is
 * marked close-on-exec, and the other would never see the end of its input. */
int process_start(struct process *process, const struct process_request *request)
{
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&starting);
    FILE *log = request->keeps_log ? tmpfile() : NULL;
    if (log) {
        fcntl(fileno(log), F_SETFD, FD_CLOEXEC);
    }
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    int code = open_pipe(input) && open_pipe(output) ? 0 : errno;
    *process =
        (struct process){.input = input[1], .output = output[0], .unread = input[0], .log = log};
    if (code == 0) {
        code = spawn(process, request, output[1]);
    }
    close_end(&output[1]);
    pthread_mutex_unlock(&starting);
    if (code != 0) {
        process_close(process);
        return code;
    }
    fcntl(process->input, F_SETFL, O_NONBLOCK);
    fcntl(process->output, F_SETFL, O_NONBLOCK);
    return 0;
}

void process_feed(const struct process *process, const struct text *input, size_t *sent)
{
    if (process->input >= 0 && *sent < input->length) {
        const ssize_t count = write(process->input, input->bytes + *sent, input->length - *sent);
        *sent += count > 0 ? (size_t)count : 0;
    }
}

bool process_ended(struct process *process)
{
    if (!process->ended) {
        process->ended = waitpid(process->pid, &process->status, WNOHANG) != 0;
    }
    return process->ended;
}

void process_kill(struct process *process)
{
    if (!process->ended) {
        kill(-process->pid, SIGKILL);
        while (waitpid(process->pid, &process->status, 0) < 0 && errno == EINTR) {
        }
        process->ended = true;
    }
}

void process_kill_busy(void)
{
    for (size_t i = 0; i < COUNT_OF(busy); i++) {
        const pid_t pid = atomic_load(&busy[i]);
        if (pid > 0) {
            kill(-pid, SIGKILL);
        }
    }
}

/* Replaces one `before` among the busy children by `after`. */
static void swap_busy(pid_t before, pid_t after)
{
    for (size_t i = 0; i < COUNT_OF(busy); i++) {
        pid_t expected = before;
        if (atomic_compare_exchange_strong(&busy[i], &expected, after)) {
            return;
        }
    }
}

void process_close(struct process *process)
{
    close_end(&process->input);
    close_end(&process->output);
    close_end(&process->unread);
    if (process->log) {
        fclose(process->log);
    }
    *process = (struct process){.input = -1, .output = -1, .unread = -1};
}

/* Adds to `output` a chunk of what the child has written, without waiting. Returns whether there
 * was any. */
static bool drain(struct process *process, struct text *output)
{
    char bytes[CHUNK];
    if (process->output < 0) {
        return false;
    }
    const ssize_t count = read(process->output, bytes, sizeof bytes);
    if (count > 0) {
        text_add_bytes(output, bytes, (size_t)count);
    } else if (count == 0) {
        close_end(&process->output);
    }
    return count > 0;
}

static size_t log_size(const struct process *process)
{
    struct stat facts;
    return process->log && fstat(fileno(process->log), &facts) == 0 ? (size_t)facts.st_size : 0;
}

static bool passes(size_t bytes, size_t limit)
{
    return limit > 0 && bytes > limit;
}

/* Sends `input` and collects `output` until the child ends, which gives PROCESS_DONE, or until it
 * must be stopped. The two are done by turns, since either pipe may fill up and block the other. */
static enum process_outcome feed_and_drain(struct process *process, const struct text *input,
                                           size_t *sent, struct text *output,
                                           struct process_limits limits)
{
    const double began = clock_seconds();
    for (bool more = true; more;) {
        if (cancel_requested()) {
            return PROCESS_INTERRUPTED;
        }
        if (limits.seconds > 0 && clock_seconds() - began > limits.seconds) {
            return PROCESS_TOO_SLOW;
        }
        const bool ended = process_ended(process);
        if (!ended) {
            struct pollfd ends[] = {{process->input, POLLOUT, 0}, {process->output, POLLIN, 0}};
            poll(ends, 2, process->output < 0 ? 1 : POLL_MILLISECONDS);
            process_feed(process, input, sent);
        }
        if (*sent == input->length) {
            close_end(&process->input);
        }
        more = drain(process, output) || !ended;
        if (passes(output->length, limits.output_bytes)) {
            return PROCESS_FLOODED;
        }
        if (passes(log_size(process), limits.log_bytes)) {
            return PROCESS_FLOODED_LOG;
        }
    }
    return PROCESS_DONE;
}

enum process_outcome process_exchange(struct process *process, const struct text *input,
                                      struct text *output, struct process_limits limits)
{
    size_t sent = 0;
    swap_busy(0, process->pid);
    const enum process_outcome outcome = feed_and_drain(process, input, &sent, output, limits);
    if (process->ended) {
        kill(-process->pid, SIGKILL); /* the child may have left programs running */
    }
    process_kill(process);
    swap_busy(process->pid, 0);
    if (outcome != PROCESS_DONE) {
        return outcome;
    }
    if (process->status != 0) {
        return PROCESS_FAILED;
    }
    /* With our end closed, this read does not wait. */
    char byte;
    close_end(&process->input);
    if (sent < input->length || read(process->unread, &byte, 1) > 0) {
        return PROCESS_LEFT_INPUT;
    }
    return PROCESS_DONE;
}

static bool is_blank(char byte)
{
    return (unsigned char)byte <= ' ' || byte == '\x7f';
}

void process_last_words(const struct process *process, struct text *out)
{
    char tail[4 * LAST_WORDS];
    const size_t size = log_size(process), wanted = size_min(size, sizeof tail);
    const ssize_t count =
        size > 0 ? pread(fileno(process->log), tail, wanted, (off_t)(size - wanted)) : 0;
    size_t end = count > 0 ? (size_t)count : 0;
    while (end > 0 && is_blank(tail[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start > 0 && tail[start - 1] != '\n') {
        start--;
    }
    while (start < end && is_blank(tail[start])) {
        start++;
    }
    for (size_t i = start; i < size_min(end, start + LAST_WORDS); i++) {
        text_add_bytes(out, is_blank(tail[i]) ? " " : &tail[i], 1);
    }
}
