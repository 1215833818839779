/* Running gnuplot as a child process. */
#include "view/gnuplot/gnuplot.h"

#include "base/confine.h"
#include "base/memory.h"
#include "base/work.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 20, CHUNK = 16384 };

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX has no header for it */

static void close_end(int *end)
{
    if (*end >= 0) {
        close(*end);
        *end = -1;
    }
}

static bool fail_to_start(int code, struct error *err)
{
    if (code == ENOENT) {
        return error_set(err, "pictures need gnuplot, which is not installed; on Debian or Ubuntu, "
                              "'sudo apt install gnuplot-nox', or gnuplot-qt to have windows too");
    }
    return error_set(err, "cannot start gnuplot: %s", strerror(code));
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

/* Returns our environment without GNUTERM. Every script sets its own terminal, and gnuplot fails if
 * GNUTERM names one that it lacks. The caller frees the list, but not its strings. */
static char **child_environment(void)
{
    size_t count = 0, kept = 0;
    while (environ[count]) {
        count++;
    }
    char **variables = xcalloc(count + 1, sizeof *variables);
    for (size_t i = 0; i < count; i++) {
        if (strncmp(environ[i], "GNUTERM=", strlen("GNUTERM=")) != 0) {
            variables[kept++] = environ[i];
        }
    }
    return variables;
}

/* Starts gnuplot, and returns 0 or an errno code. Gnuplot gets a process group of its own, so that
 * a later Ctrl-C at the prompt does not close its window. */
static int spawn(struct gnuplot *process, int input, int output, enum gnuplot_use use)
{
    static char name[] = "gnuplot", no_startup_file[] = "-d", persist[] = "-p";
    char *const arguments[] = {name, no_startup_file, use == GNUPLOT_WINDOW ? persist : NULL, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    route(&actions, input, STDIN_FILENO);
    route(&actions, use == GNUPLOT_CAPTURE ? output : -1, STDOUT_FILENO);
    route(&actions, process->log ? fileno(process->log) : -1, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char **variables = child_environment();
    const int code = posix_spawnp(&process->pid, name, &actions, &attributes, arguments, variables);
    free(variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

static bool open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool gnuplot_start(struct gnuplot *process, enum gnuplot_use use, struct error *err)
{
    if (!confine_check("start gnuplot", err)) {
        return false;
    }
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    *process = (struct gnuplot){.log = tmpfile()};
    const bool has_needed_log = process->log || use == GNUPLOT_CAPTURE;
    const bool ready = has_needed_log && open_pipe(input) && open_pipe(output);
    int code = errno;
    if (ready) {
        code = spawn(process, input[0], output[1], use);
    }
    close_end(&input[0]);
    close_end(&output[1]);
    process->input = input[1];
    process->output = output[0];
    if (!ready || code != 0) {
        gnuplot_close(process);
        return fail_to_start(code, err);
    }
    fcntl(process->input, F_SETFL, O_NONBLOCK);
    fcntl(process->output, F_SETFL, O_NONBLOCK);
    return true;
}

void gnuplot_feed(struct gnuplot *process, const struct text *script, size_t *sent)
{
    if (process->input < 0 || *sent == script->length) {
        return;
    }
    struct sigaction before;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    const ssize_t count = write(process->input, script->bytes + *sent, script->length - *sent);
    *sent += count > 0 ? (size_t)count : 0;
    if (count < 0 && errno != EAGAIN && errno != EINTR) {
        close_end(&process->input);
    }
    sigaction(SIGPIPE, &before, NULL);
}

bool gnuplot_ended(struct gnuplot *process)
{
    if (!process->ended) {
        process->ended = waitpid(process->pid, &process->status, WNOHANG) != 0;
    }
    return process->ended;
}

void gnuplot_kill(struct gnuplot *process)
{
    if (!process->ended) {
        kill(-process->pid, SIGKILL);
        waitpid(process->pid, &process->status, 0);
        process->ended = true;
    }
}

void gnuplot_close(struct gnuplot *process)
{
    close_end(&process->input);
    close_end(&process->output);
    if (process->log) {
        fclose(process->log);
    }
    *process = (struct gnuplot){.input = -1, .output = -1};
}

/* Adds to `output` a chunk of what gnuplot has written, without waiting. Returns whether there was
 * any. */
static bool drain(struct gnuplot *process, struct text *output)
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

/* Sends `script` and collects `output` until gnuplot ends. The two are done by turns, since either
 * pipe may fill up and block the other. Fails on Ctrl-C, after killing gnuplot. */
static bool feed_and_drain(struct gnuplot *process, const struct text *script, struct text *output,
                           struct error *err)
{
    for (size_t sent = 0; !gnuplot_ended(process);) {
        if (!cancel_poll(err)) {
            gnuplot_kill(process);
            return false;
        }
        struct pollfd ends[] = {{process->input, POLLOUT, 0}, {process->output, POLLIN, 0}};
        poll(ends, 2, process->input < 0 && process->output < 0 ? 2 : POLL_MILLISECONDS);
        gnuplot_feed(process, script, &sent);
        if (sent == script->length) {
            close_end(&process->input);
        }
        drain(process, output);
    }
    while (drain(process, output)) {
    }
    return true;
}

/* The complaint is the last line of the log that is not blank. The lines before it only echo the
 * command at fault. */
bool gnuplot_blame(const struct gnuplot *process, struct error *err)
{
    error_set(err, WIFEXITED(process->status) ? "gnuplot failed" : "gnuplot was ended by a signal");
    char line[300], last[sizeof line] = "";
    if (process->log) {
        rewind(process->log);
    }
    while (process->log && fgets(line, sizeof line, process->log)) {
        line[strcspn(line, "\n")] = '\0';
        const char *words = line + strspn(line, " \t");
        if (*words) {
            snprintf(last, sizeof last, "%s", words);
        }
    }
    if (*last) {
        error_append(err, ": %s", last);
    }
    return false;
}

bool gnuplot_run(const struct text *script, struct text *output, struct error *err)
{
    struct gnuplot process;
    if (!gnuplot_start(&process, GNUPLOT_CAPTURE, err)) {
        return false;
    }
    bool ok = feed_and_drain(&process, script, output, err);
    if (ok && process.status != 0) {
        ok = gnuplot_blame(&process, err);
    }
    gnuplot_close(&process);
    return ok;
}
