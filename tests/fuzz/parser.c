/* The command language. Any text is checked and completed with every command known, and then run
 * with the few that touch no file and draw no data. Whatever ran, its record must replay to the
 * same variables. */
#include "fuzz.h"

#include "commands/commands.h"
#include "help/completion.h"
#include "lang/interp/script.h"
#include "lang/session/diagnostics.h"
#include "view/print/print.h"

#include <signal.h>
#include <sys/time.h>

static const struct command *const harmless[] = {
    &command_append, &command_assert,
    &command_delete, &command_filter,
    &command_list,   &command_print,
    &command_quit,   &command_say,
    &command_seed,   &command_sort,
    &command_stack,  &command_given,
    &command_claim,  NULL,
};

static void on_timer(int number)
{
    (void)number;
    cancel_request();
}

/* A script may rightly loop for hours. */
static void cancel_after(suseconds_t microseconds)
{
    cancel_clear();
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_timer}, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = microseconds}, NULL);
}

static void check_and_complete(const char *text)
{
    struct session *session = session_new(all_commands, command_classify);
    struct text_input input = text_input_for(text, "fuzz");
    script_check(session, &input.input);
    struct error ignored;
    if (!script_define(session, text, &ignored)) {
        struct completions completions = complete(session, text);
        completions_free(&completions);
    }
    session_free(session);
}

static bool run_text(struct session *session, const char *text)
{
    struct text_input input = text_input_for(text, "fuzz");
    input.input.typed = true;
    struct error err = {0};
    const bool succeeded = script_run(session, &input.input, &err);
    if (!succeeded) {
        report_error(session, &err);
    }
    return succeeded;
}

static char *describe_variables(const struct session *session)
{
    struct text text = {0};
    for (size_t i = 0; i < session->variables.count; i++) {
        const struct variable *variable = &session->variables.items[i];
        text_printf(&text, "\n%s = ", variable->name);
        if (variable->value->table) {
            text_printf(&text, "%zu", variable->value->table->rows);
        } else {
            text_printf(&text, "%s %d ", value_noun(variable->value).text,
                        (int)variable->value->role);
            value_write_source(variable->value, 10, &text);
        }
    }
    return text_take(&text);
}

static bool replays(const char *text)
{
    struct session *first = session_new(harmless, command_classify);
    struct session *second = session_new(harmless, command_classify);
    struct text record = {0};
    run_text(first, text);
    session_write_replay(first, &record);
    const bool replayed = run_text(second, text_string(&record));
    char *expected = describe_variables(first);
    char *found = describe_variables(second);
    const bool excused = cancel_requested() || first->journal.full || strstr(expected, "memory");
    const bool same = replayed && strcmp(expected, found) == 0;
    free(found);
    free(expected);
    text_free(&record);
    session_free(second);
    session_free(first);
    return same || excused;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = xstrndup((const char *)bytes, size);
    random_init();
    memory_set_limit(4 << 20);
    print_mute(true);
    cancel_after(100000);
    check_and_complete(text);
    const bool replayed = replays(text);
    cancel_after(0);
    print_mute(false);
    free(text);
    promise(replayed);
    promise(memory_held() == 0);
    return 0;
}
