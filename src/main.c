/* The command line: reading the options, and running the scripts or the prompt that they ask
 * for. */
#include "config.h"

#include "base/bundle.h"
#include "base/memory.h"
#include "commands/commands.h"
#include "formats/text/script_file.h"
#include "lang/interp/script.h"
#include "lang/interp/unused.h"
#include "lang/session/diagnostics.h"
#include "numeric/blas.h"
#include "optim/oracles/solver.h"
#include "shell/prompt.h"
#include "shell/report.h"
#include "shell/signals.h"
#include "view/gnuplot/gnuplot.h"
#include "view/gnuplot/window.h"
#include "view/print/transcript.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The program's exit statuses. Where several apply, the largest is returned. */
enum status { STATUS_OK, STATUS_FAILED, STATUS_USAGE, STATUS_INTERRUPTED = 130 };

static const char usage[] =
    "Usage: nldp [OPTION]... [FILE.nldp]...\n"
    "Run and watch algorithms for private learning with public unlabeled data.\n"
    "With no FILE and no -e, give a prompt, or read standard input if it is no\n"
    "terminal. A FILE of - is standard input too.\n"
    "\n"
    "  -e, --eval TEXT    run these commands; repeatable, in order with the files\n"
    "  -i, --interactive  give a prompt afterwards\n"
    "  -D NAME=VALUE      define a variable: a number, a list, or else text\n"
    "  -s, --seed N       set the seed, and ignore 'seed N' in scripts\n"
    "  -q, --quiet        write only what 'print' prints to standard output\n"
    "      --echo         show each command before it runs\n"
    "      --plain        never use the full-screen view\n"
    "      --threads N    use at most N threads\n"
    "      --report FILE  write the run as a handout, FILE.html or FILE.md\n"
    "      --oracle NAME=PROGRAM\n"
    "                     let oracle=NAME use PROGRAM as its solver; repeatable\n"
    "      --check        report mistakes in the scripts without running them\n"
    "      --norc         do not read init.nldp before the prompt\n"
    "  -h, --help         show this help\n"
    "      --version      show the version\n"
    "\n"
    "To start:  nldp -e 'demo coin'\n"
    "           nldp -e 'generate mixture; learn selftrain eps=1; plot run'\n"
    "           nldp -e help\n";

/* What getopt_long returns for the options without a letter. It returns OPERAND for an argument
 * that is no option, in its place among the options, so that files and -e keep their order. */
enum flag { OPERAND = 1, ECHO = 256, PLAIN, THREADS, CHECK, REPORT, NORC, ORACLE, SHOW_VERSION };

static const struct option long_options[] = {
    {"eval", required_argument, NULL, 'e'},
    {"interactive", no_argument, NULL, 'i'},
    {"seed", required_argument, NULL, 's'},
    {"quiet", no_argument, NULL, 'q'},
    {"echo", no_argument, NULL, ECHO},
    {"threads", required_argument, NULL, THREADS},
    {"plain", no_argument, NULL, PLAIN},
    {"check", no_argument, NULL, CHECK},
    {"norc", no_argument, NULL, NORC},
    {"version", no_argument, NULL, SHOW_VERSION},
    {"help", no_argument, NULL, 'h'},
    {"report", required_argument, NULL, REPORT},
    {"oracle", required_argument, NULL, ORACLE},
    {0},
};

/* One script to run: the name of a file, or the text of a -e. */
struct job {
    const char *argument;
    bool is_file;
};

/* What the command line asks for, apart from what goes straight into the session. */
struct invocation {
    struct job *jobs;
    size_t job_count;
    const char *report; /* the page to write, or NULL */
    bool interactive, check, norc;
    bool answered; /* --help or --version has been answered, so nothing is to run */
};

/* Reads `text`, the argument of `flag`, as a whole number from `least` to `most`. */
static bool read_whole(const char *flag, const char *text, double least, double most,
                       double *number, struct error *err)
{
    *number = strtod(text, NULL);
    if (!*text || text[strspn(text, "0123456789")] || *number < least || *number > most) {
        return error_set(err, "%s takes a whole number from %.0f to %.0f, not '%.60s'", flag, least,
                         most, text);
    }
    return true;
}

/* Starts the session from the seed in `text`, which is the value of `source`. */
static bool take_seed(struct session *session, const char *source, const char *text,
                      struct error *err)
{
    double number = 0;
    if (!read_whole(source, text, 0, LARGEST_SEED, &number, err)) {
        return false;
    }
    session->first_seed = (uint64_t)number;
    seed_choose(&session->seed, session->first_seed);
    return true;
}

static bool limit_threads(struct session *session, const char *text, struct error *err)
{
    double number = 0;
    if (!read_whole("--threads", text, 1, MOST_THREADS, &number, err)) {
        return false;
    }
    session->preferences.threads = (size_t)number;
    session_apply_limits(session);
    return true;
}

/* Applies one option that getopt_long has returned. For an unknown option it fails without setting
 * `err`, since getopt_long has written the message. */
static bool apply_flag(int flag, struct invocation *invocation, struct session *session,
                       struct error *err)
{
    switch (flag) {
    case OPERAND:
    case 'e':
        invocation->jobs[invocation->job_count++] = (struct job){optarg, flag == OPERAND};
        return true;
    case 'D':
        return script_define(session, optarg, err);
    case 's':
        session->seed.locked = true;
        return take_seed(session, "--seed", optarg, err);
    case THREADS:
        return limit_threads(session, optarg, err);
    case ORACLE:
        return solver_define(optarg, err);
    case REPORT:
        invocation->report = optarg;
        return true;
    case 'h':
    case SHOW_VERSION:
        fputs(flag == 'h' ? usage : PACKAGE_STRING "\n", stdout);
        invocation->answered = true;
        return true;
    default:
        invocation->interactive |= flag == 'i';
        invocation->check |= flag == CHECK;
        invocation->norc |= flag == NORC;
        session->flags.quiet |= flag == 'q';
        session->flags.echo |= flag == ECHO;
        session->flags.plain |= flag == PLAIN;
        return flag != '?';
    }
}

static bool read_arguments(int argc, char **argv, struct invocation *invocation,
                           struct session *session)
{
    struct error err = {0};
    /* The tests set NLDP_TEST_SEED, which then stands in for the seed that the system drew. Unlike
     * --seed, it leaves `seed N` its effect, and does not count as the user's choice. */
    const char *test_seed = getenv("NLDP_TEST_SEED");
    if (test_seed && !take_seed(session, "NLDP_TEST_SEED", test_seed, &err)) {
        report_error(session, &err);
        return false;
    }
    session->seed.chosen = false;
    while (!invocation->answered) {
        const int flag = getopt_long(argc, argv, "-e:iD:s:qh", long_options, NULL);
        if (flag == -1) {
            break;
        }
        if (!apply_flag(flag, invocation, session, &err)) {
            if (err.kind != ERROR_NONE) {
                report_error(session, &err);
            }
            fputs("Try 'nldp --help'.\n", stderr);
            return false;
        }
    }
    for (; optind < argc; optind++) {
        invocation->jobs[invocation->job_count++] = (struct job){argv[optind], true};
    }
    return true;
}

static enum status run_input(struct session *session, struct input *input, bool check)
{
    struct error err = {0};
    if (check) {
        if (script_check(session, input)) {
            return STATUS_OK;
        }
    } else {
        if (script_run(session, input, &err)) {
            return STATUS_OK;
        }
        report_error(session, &err);
    }
    return cancel_requested() || err.kind == ERROR_INTERRUPTED ? STATUS_INTERRUPTED : STATUS_FAILED;
}

static enum status run_job(struct session *session, struct job job, bool check)
{
    if (!job.is_file) {
        struct text_input text = text_input_for(job.argument, "-e");
        return run_input(session, &text.input, check);
    }
    if (strcmp(job.argument, "-") == 0) {
        struct stream_input input = stream_input_for(stdin, "<stdin>", NULL);
        return run_input(session, &input.input, check);
    }
    struct error err = {0};
    FILE *stream = script_open(job.argument, &err);
    if (!stream) {
        report_error(session, &err);
        return err.kind == ERROR_INTERRUPTED ? STATUS_INTERRUPTED : STATUS_USAGE;
    }
    struct stream_input file = stream_input_for(stream, job.argument, job.argument);
    const enum status status = run_input(session, &file.input, check);
    fclose(stream);
    return status;
}

/* Reads the jobs in advance, and reports a variable of -D that none of them uses. */
static bool check_definitions(struct session *session, const struct invocation *invocation)
{
    struct unused unused = {0};
    unused_await(&unused, &session->variables);
    for (size_t i = 0; i < invocation->job_count && unused.count > 0; i++) {
        const struct job job = invocation->jobs[i];
        if (!job.is_file) {
            struct text_input text = text_input_for(job.argument, "-e");
            unused_read(&unused, session, &text.input);
        } else if (strcmp(job.argument, "-") == 0) {
            unused.unsure = true;
        } else {
            unused_read_file(&unused, session, job.argument);
        }
    }
    struct error err = {0};
    const bool used = unused_check(&unused, &err);
    if (!used) {
        report_error(session, &err);
    }
    unused_free(&unused);
    return used;
}

/* Runs the jobs in order and then the prompt, if one is wanted. Returns the exit status. */
static int run(struct session *session, struct invocation *invocation)
{
    const bool idle = invocation->job_count == 0;
    const bool prompts =
        !invocation->check && (invocation->interactive || (idle && isatty(STDIN_FILENO)));
    if (idle && prompts) {
        prompt_greet(session, PACKAGE_VERSION);
        transcript_shorten(0);
    } else if (idle) {
        invocation->jobs[invocation->job_count++] = (struct job){"-", true};
    }
    if (!prompts && !check_definitions(session, invocation)) {
        return STATUS_USAGE;
    }
    if (prompts && !invocation->norc) {
        prompt_read_init(session);
    }
    enum status status = STATUS_OK;
    for (size_t i = 0; i < invocation->job_count && !session->quitting; i++) {
        const enum status result = run_job(session, invocation->jobs[i], invocation->check);
        status = result > status ? result : status;
        if (status != STATUS_OK && (!invocation->check || status == STATUS_INTERRUPTED)) {
            break;
        }
    }
    if (prompts && !session->quitting && status != STATUS_USAGE) {
        prompt_run(session);
        status = STATUS_OK;
    }
    return session->quitting ? session->quit_status : (int)status;
}

/* Runs the jobs for --report, and returns the exit status. The page is written only if they
 * succeed. */
static int run_for_report(struct session *session, struct invocation *invocation)
{
    struct error err = {0};
    const bool quiet = session->flags.quiet;
    if (invocation->interactive || invocation->check ||
        (invocation->job_count == 0 && isatty(STDIN_FILENO))) {
        error_set(&err, "--report runs a script, as in 'nldp --report lesson.html lesson.nldp'; at "
                        "the prompt, type 'save session FILE.html'");
    }
    if (err.kind != ERROR_NONE || !report_begin(session, invocation->report, &err)) {
        report_error(session, &err);
        return STATUS_USAGE;
    }
    const int status = run(session, invocation);
    const char *script = NULL;
    for (size_t i = 0; !script && i < invocation->job_count; i++) {
        if (invocation->jobs[i].is_file) {
            script = invocation->jobs[i].argument;
        }
    }
    if (status == STATUS_OK && !report_end(session, invocation->report, script, &err)) {
        report_error(session, &err);
        return err.kind == ERROR_INTERRUPTED ? STATUS_INTERRUPTED : STATUS_FAILED;
    }
    if (status == STATUS_OK && !quiet) {
        struct printer out = printer_for(stderr);
        print_text(&out, INK_PLAIN, "wrote %s\n", invocation->report);
    }
    return status;
}

/* Opens /dev/null in place of each standard stream that is closed. Otherwise the next file opened
 * would take that stream's descriptor, and receive its output. /dev/null is opened in the wrong
 * direction, so that using the stream still fails. */
static void hold_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

int main(int argc, char **argv)
{
    /* Only the character set follows the locale: numbers are the same everywhere. */
    setlocale(LC_CTYPE, "");
    hold_closed_streams();
    bundle_set_program(argv[0]);
    blas_prepare();
    gnuplot_prepare();
    random_init();
    signals_install();
    transcript_start(TRANSCRIPT_KEPT);

    struct session *session = session_new(all_commands, command_classify);
    session->open_prompt = prompt_run;
    struct invocation invocation = {.jobs = xcalloc((size_t)argc + 1, sizeof(struct job))};
    int status = STATUS_OK;
    if (!read_arguments(argc, argv, &invocation, session)) {
        status = STATUS_USAGE;
    } else if (invocation.report && !invocation.answered) {
        status = run_for_report(session, &invocation);
    } else if (!invocation.answered) {
        status = run(session, &invocation);
    }
    prompt_close(session);
    free(invocation.jobs);
    session_free(session);
    window_leave();

    if (fflush(stdout) != 0 && status == STATUS_OK) {
        fprintf(stderr, "nldp: error: cannot write to standard output: %s\n", strerror(errno));
        status = STATUS_FAILED;
    }
    return status;
}
