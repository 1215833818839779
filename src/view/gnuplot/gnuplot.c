/* Running gnuplot as a child process. */
#include "view/gnuplot/gnuplot.h"

#include "base/confine.h"
#include "base/work.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static bool fail_to_start(int code, struct error *err)
{
    if (code == ENOENT) {
        return error_set(err, "pictures need gnuplot, which is not installed; run "
                              "'sudo apt install gnuplot-qt' on Debian or Ubuntu, 'brew install "
                              "gnuplot' on macOS, or "
                              "'micromamba install -c conda-forge gnuplot' in a conda environment");
    }
    return error_set(err, "cannot start gnuplot: %s", strerror(code));
}

void gnuplot_prepare(void)
{
    unsetenv("GNUTERM");
}

bool gnuplot_start(struct process *process, enum gnuplot_use use, struct error *err)
{
    if (!confine_check("start gnuplot", err)) {
        return false;
    }
    static char name[] = "gnuplot", no_startup_file[] = "-d", persist[] = "-p";
    char *const arguments[] = {name, no_startup_file, use == GNUPLOT_WINDOW ? persist : NULL, NULL};

    const struct process_request request = {arguments, .keeps_output = use == GNUPLOT_CAPTURE,
                                            .keeps_log = true};
    const int code = process_start(process, &request);

    if (code != 0) {
        return fail_to_start(code, err);
    }
    if (use == GNUPLOT_WINDOW && !process->log) {
        process_kill(process);
        process_close(process);
        return error_set(err, "cannot start gnuplot: there is no temporary file for its messages");
    }
    return true;
}

/* The complaint is the last line of the log. The lines before it only echo the command at fault. */
bool gnuplot_blame(const struct process *process, struct error *err)
{
    error_set(err, WIFEXITED(process->status) ? "gnuplot failed" : "gnuplot was ended by a signal");
    struct text words = {0};
    process_last_words(process, &words);
    if (words.length > 0) {
        error_append(err, ": %s", text_string(&words));
    }
    text_free(&words);
    return false;
}

bool gnuplot_run(const struct text *script, struct text *output, struct error *err)
{
    struct process process;
    if (!gnuplot_start(&process, GNUPLOT_CAPTURE, err)) {
        return false;
    }
    const enum process_outcome outcome =
        process_exchange(&process, script, output, (struct process_limits){0});
    bool ok = true;
    if (outcome == PROCESS_INTERRUPTED) {
        ok = cancel_poll(err);
    } else if (outcome == PROCESS_FAILED) {
        ok = gnuplot_blame(&process, err);
    }
    process_close(&process);
    return ok;
}
