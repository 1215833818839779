/* Other programs that nldp runs as child processes: gnuplot, and outside solvers. No shell is
 * involved. Each child has a process group of its own, so that it can be ended with all that it
 * started, and so that a Ctrl-C at the prompt does not reach it. */
#ifndef NLDP_BASE_PROCESS_H
#define NLDP_BASE_PROCESS_H

#include "base/text.h"

#include <stdio.h>
#include <sys/types.h>

/* A child process. */
struct process {
    pid_t pid;
    int input, output; /* our ends of its pipes, or -1 */

    /* A copy of the child's end of its input. While we hold it, a write never raises SIGPIPE, and
     * we can see what the child has left unread. */
    int unread;

    FILE *log; /* its standard error, or NULL: a file, as a plot window outlives any pipe to us */
    bool ended;
    int status; /* from waitpid, once it has ended */
};

/* What to start. Output that is not kept goes to /dev/null. */
struct process_request {
    char *const *arguments; /* the first is the program; one without a slash is sought in PATH */
    bool keeps_output, keeps_log;
};

/* Starts a program, and fills in `process`, which the caller closes with process_close. Returns 0,
 * or else an errno code, and then `process` is closed already. The caller asks confine_check first.
 * Safe on any thread. */
MUST_CHECK int process_start(struct process *process, const struct process_request *request);

/* Sends as much of `input`, from byte `*sent` on, as the child takes without waiting, and advances
 * `*sent`. */
void process_feed(const struct process *process, const struct text *input, size_t *sent);

/* Whether `process` has ended. It does not wait. */
bool process_ended(struct process *process);

/* When process_exchange gives up on a child. A limit of 0 is none. */
struct process_limits {
    double seconds;
    size_t output_bytes, log_bytes;
};

/* How an exchange ended. */
enum process_outcome {
    PROCESS_DONE,        /* the child read all its input, and exited with status 0 */
    PROCESS_LEFT_INPUT,  /* it exited with status 0, but left some of its input unread */
    PROCESS_FAILED,      /* it exited with another status, or was ended by a signal */
    PROCESS_TOO_SLOW,    /* it passed the limit on time */
    PROCESS_FLOODED,     /* it passed the limit on its output */
    PROCESS_FLOODED_LOG, /* it passed the limit on its standard error */
    PROCESS_INTERRUPTED, /* the cancel flag was raised */
};

/* Sends all of `input` to `process`, and adds what it writes to `output`, until it ends or passes
 * one of `limits`. Afterwards neither the child nor anything in its process group is running. */
enum process_outcome process_exchange(struct process *process, const struct text *input,
                                      struct text *output, struct process_limits limits);

/* Adds the last line of the child's standard error that is not blank to `out`, if there is one. A
 * long line is cut, and control characters become spaces. */
void process_last_words(const struct process *process, struct text *out);

/* Ends `process` and the programs that it started, unless it has ended already. */
void process_kill(struct process *process);

/* Ends every child that is in the middle of a process_exchange. Safe in a signal handler. */
void process_kill_busy(void);

/* Closes the pipes and the log of `process`. A child that is still running then reaches the end of
 * its input. Closing twice does no harm. */
void process_close(struct process *process);

#endif
