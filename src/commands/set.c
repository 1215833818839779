/* set: the session's preferences and limits. */
#include "base/confine.h"
#include "base/memory.h"
#include "base/threads.h"
#include "lang/command/command.h"
#include "lang/session/state.h"
#include "view/plot/plot.h"

#include <stdlib.h>
#include <string.h>

static const struct option_spec option_live = {
    .name = "live",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .number = 1,
    .help = "whether long work is shown on the full screen, at a terminal",
};

static const struct option_spec option_quiet = {
    .name = "quiet",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .help = "write only what 'print' prints, as --quiet does; useful around a loop",
};

static const struct option_spec option_pace = {
    .name = "pace",
    .type = OPTION_NUMBER,
    .max = 3600,
    .number = DEFAULT_PACE,
    .help = "the seconds that a quick run takes in the live view; 0 for full speed",
};

static const struct option_spec option_threads = {
    .name = "threads",
    .type = OPTION_COUNT,
    .max = MOST_THREADS,
    .computed = "every core",
    .help = "the most threads to use, which changes no result; 0 for the default",
};

static const struct option_spec option_memory = {
    .name = "memory",
    .type = OPTION_COUNT,
    .computed = "half of what the process may use",
    .help = "the most bytes to hold, such as 500M or 2G; 0 for the default",
};

static const struct option_spec option_terminal = {
    .name = "terminal",
    .type = OPTION_TEXT,
    .computed = "auto",
    .help = "gnuplot's terminal for a plot without to=, such as dumb or qt",
};

static void show_setting(struct printer *out, const struct option_spec *spec, const char *value)
{
    enum { HELP_COLUMN = 20 };
    char *term = text_format("%s=%s", spec->name, value);
    print_entry(out, INK_NAME, term, HELP_COLUMN, spec->help);
    free(term);
}

static void show_settings(const struct session *session)
{
    const struct preferences *preferences = &session->preferences;
    struct printer out = printer_for(session->flags.quiet ? NULL : stdout);
    char *memory = text_format("%sM", format_number((double)memory_limit() / 1e6, 6).text);
    show_setting(&out, &option_live, option_no_yes[preferences->live]);
    show_setting(&out, &option_pace, format_number(preferences->pace, 6).text);
    show_setting(&out, &option_quiet, option_no_yes[preferences->quiet]);
    show_setting(&out, &option_threads, format_count(threads_available()).text);
    show_setting(&out, &option_memory, memory);
    show_setting(&out, &option_terminal, preferences->terminal ? preferences->terminal : "auto");
    free(memory);
}

/* Whether `settings` may raise the limit `spec`, which is now `present`. A 0 asks for the default,
 * which may be higher. */
static bool may_raise(const struct settings *settings, const struct option_spec *spec,
                      size_t present)
{
    const size_t asked = settings_count_or(settings, spec, present);
    return asked == 0 || asked > present;
}

static bool set(struct call *call, struct error *err)
{
    const struct settings *settings = &call->settings;
    struct preferences *preferences = &call->session->preferences;
    const char *terminal = settings_word(settings, &option_terminal);

    if ((may_raise(settings, &option_memory, memory_limit()) ||
         may_raise(settings, &option_threads, threads_available())) &&
        !confine_check("raise the limits on memory and threads", err)) {
        return false;
    }
    /* The terminal is checked first, so that a failure changes no preference. */
    const bool chosen = terminal && strcmp(terminal, "auto") != 0;
    if (chosen && !plot_check_terminal(terminal, err)) {
        return false;
    }
    if (settings->count == 0) {
        show_settings(call->session);
    }
    if (settings_has(settings, &option_live)) {
        preferences->live = settings_yes(settings, &option_live);
    }
    preferences->pace = settings_number_or(settings, &option_pace, preferences->pace);
    if (settings_has(settings, &option_quiet)) {
        preferences->quiet = settings_yes(settings, &option_quiet);
    }
    preferences->threads = settings_count_or(settings, &option_threads, preferences->threads);
    preferences->memory = settings_count_or(settings, &option_memory, preferences->memory);
    session_apply_limits(call->session);
    if (terminal) {
        free(preferences->terminal);
        preferences->terminal = chosen ? xstrdup(terminal) : NULL;
    }
    return true;
}

const struct command command_set = {
    .name = "set",
    .group = GROUP_SESSION,
    .usage = "set [OPTION=VALUE]...",
    .summary = "change or show the session's preferences",
    .manual =
        "'set' alone shows all the preferences. To have your own each time you start the prompt, "
        "put the set command in the file ~/.config/nldp/init.nldp.",
    .example = "set pace=10 memory=500M\n"
               "set",
    .options = OPTION_TABLE(&option_live, &option_pace, &option_quiet, &option_threads,
                            &option_memory, &option_terminal),
    .run = set,
};
