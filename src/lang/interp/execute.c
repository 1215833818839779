/* Running statements in a session, or only checking them.
 * The machine runs the blocks and the assignments, and hands over the rest. */
#include "lang/interp/execute.h"

#include "lang/command/bind.h"
#include "lang/command/replay.h"
#include "lang/interp/bare.h"
#include "lang/interp/define.h"
#include "lang/machine/dispatch.h"
#include "lang/session/diagnostics.h"
#include "lang/session/evaluate.h"
#include "view/print/transcript.h"

#include <errno.h>
#include <string.h>

bool execute_descend(struct session *session, struct error *err)
{
    if (session->depth >= NESTING_LIMIT) {
        return error_set(err, "blocks and sourced files are nested too deeply: the limit is %d",
                         NESTING_LIMIT);
    }
    session->depth++;
    return true;
}

static bool blame_statement(struct session *session, const struct statement *statement)
{
    if (!session->fault.line) {
        session_blame(session, statement->span);
        session->fault.line = line_retain(statement->line);
    }
    return false;
}

static bool check_name(struct session *session, const struct statement *statement,
                       struct error *err)
{
    if (!statement->name || session_check_name(session, statement->name, err)) {
        return true;
    }
    const struct command *command = command_find(session->commands, statement->name_span, false);
    if (statement->kind == STATEMENT_ASSIGN && command && command_word_count(command) > 0) {
        const struct span value = statement->expression->span;
        error_append(err, "; did you mean '%s %.*s'?", command->name, span_quoted(value),
                     value.start);
    }
    return session_blame(session, statement->name_span);
}

static void keep_result(const struct call *call)
{
    struct value *result = call->result;
    const char *name = call_result_name(call, result->kind);
    if (name) {
        session_set(call->session, name, value_retain(result));
    } else if (result->kind == VALUE_TABLE) {
        variables_put_unnamed(&call->session->variables, call->command->name, value_retain(result));
    }
    if (!call->reported) {
        report_value(call->session, name, result);
    }
}

static bool run_command(struct session *session, const struct statement *statement,
                        struct error *err)
{
    const struct command *command = statement->command;
    const struct journal_mark mark = journal_mark(&session->journal);
    struct call call = {.command = command, .session = session, .statement = statement};
    progress_line_open(&session->progress);
    const bool succeeded = bind_call(&call, err) && command->run(&call, err);
    progress_line_close(&session->progress);

    const bool cut_short = !succeeded && err->kind == ERROR_INTERRUPTED && call.result;
    replay_record(&call, mark,
                  succeeded   ? ENDING_SUCCEEDED
                  : cut_short ? ENDING_CUT_SHORT
                              : ENDING_FAILED);
    if ((succeeded && call.result) || cut_short) {
        keep_result(&call);
    }
    if (!succeeded && err->kind != ERROR_INTERRUPTED) {
        bind_explain(&call, err);
    }
    call_free(&call);
    return succeeded;
}

static bool run_assignment(struct session *session, const struct statement *statement,
                           const struct expression *expression, struct error *err)
{
    const struct variable *variable = variables_find(&session->variables, statement->name);
    if (statement->kind == STATEMENT_DEFAULT && variable && variable->defined) {
        journal_add_departure(&session->journal, "");
        return true;
    }
    struct value *value = evaluate(session, expression, err);
    if (value) {
        session_set(session, statement->name, value);
        journal_add(&session->journal, statement);
    }
    return value != NULL;
}

/* It polls too, since Ctrl-C may have cut short the summary of a script's last command. */
static bool flush_output(struct error *err)
{
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    const int cause = errno;
    clearerr(stdout);
    return cancel_poll(err) &&
           (written || error_set(err, "cannot write to standard output: %s", strerror(cause)));
}

/* In `x = trace`, a variable of that name wins over the command. */
static bool means_variable(const struct session *session, const struct statement *statement)
{
    return statement->as_variable && session_get(session, statement->command->name);
}

static bool run_handed(struct session *session, const struct statement *statement,
                       struct error *err)
{
    if (!cancel_poll(err) || !check_name(session, statement, err)) {
        return false;
    }
    switch (statement->kind) {
    case STATEMENT_COMMAND:
        return means_variable(session, statement)
                   ? run_assignment(session, statement, statement->as_variable, err)
                   : run_command(session, statement, err) && flush_output(err);
    case STATEMENT_BARE:
        return bare_run(session, statement, err) && flush_output(err);
    case STATEMENT_DEFINE:
        if (!session_define(session, statement->definition, err)) {
            return false;
        }
        journal_add(&session->journal, statement);
        return true;
    default:
        return run_assignment(session, statement, statement->expression, err);
    }
}

/* What a student would type; the rest is the lesson talking. */
static bool shown_in_lesson(const struct statement *statement)
{
    if (statement->kind != STATEMENT_COMMAND) {
        return statement->kind != STATEMENT_DEFAULT && statement->kind != STATEMENT_IF &&
               statement->kind != STATEMENT_TRY;
    }
    const struct expression *list = statement->expression;
    const bool is_prose = list && (list->count == 0 || is_quote(*list->children[0]->span.start));
    const bool stages = statement->word_count == 1 && (span_is(statement->words[0].key, "quiet") ||
                                                       span_is(statement->words[0].key, "pace"));
    return !statement->command->unshown && !is_prose && !stages;
}

/* One statement on its way through a machine. */
struct execution {
    struct front front;
    struct session *session;
    struct machine machine;
    struct trail trail;
    uint64_t trail_start; /* by the clock of the variables */
};

static bool runs(const struct front *self, const struct statement *statement)
{
    const struct session *session = ((const struct execution *)self)->session;
    const enum statement_kind kind = statement->kind;
    struct error ignored;
    return kind == STATEMENT_COMMAND || kind == STATEMENT_BARE || kind == STATEMENT_DEFAULT ||
           kind == STATEMENT_DEFINE ||
           (statement->name && !session_check_name(session, statement->name, &ignored));
}

/* A lesson shows a loop whole, and once. So does the transcript, of any input. */
static bool is_headline(const struct session *session, const struct statement *statement,
                        size_t loops)
{
    return session->loops + loops == 0 && shown_in_lesson(statement);
}

static bool is_echoed(const struct session *session, const struct statement *statement,
                      size_t loops)
{
    if (session->flags.echo) {
        return !statement_is_block(statement) && !session_at_prompt(session);
    }
    return session->in_lesson && !session->flags.quiet && is_headline(session, statement, loops);
}

static bool announces(const struct front *self, const struct statement *statement, size_t loops)
{
    const struct session *session = ((const struct execution *)self)->session;
    return statement->kind != STATEMENT_SKIP && statement->kind != STATEMENT_BREAK &&
           (is_echoed(session, statement, loops) || is_headline(session, statement, loops));
}

static void announce(struct session *session, const struct statement *statement, size_t loops)
{
    if (is_headline(session, statement, loops) && transcript_has_room()) {
        struct text text = {0};
        statement_write(statement, 0, shown_in_lesson, &text);
        transcript_add(ENTRY_COMMAND, text_string(&text), NULL);
        text_free(&text);
    }
    if (!is_echoed(session, statement, loops)) {
        return;
    }
    if (!session->flags.echo) {
        fputs(session->after_prose ? "\n" : "", stdout);
        session->after_prose = false;
    }
    report_statement(session, statement, session->flags.echo ? NULL : shown_in_lesson);
}

static void write_trail(struct execution *execution)
{
    struct session *session = execution->session;
    trail_add_drawn(&execution->trail, session->seed.expressions.drawn);
    journal_add_trail(&session->journal, &execution->trail, &session->variables,
                      execution->trail_start);
    trail_clear(&execution->trail);
}

static bool hand_over(struct execution *execution, const struct instruction *instruction,
                      struct error *err)
{
    struct session *session = execution->session;
    const struct statement *statement = instruction->statement;
    write_trail(execution);
    const size_t departures = session->journal.departures;
    session->loops += instruction->loops;
    session->depth += instruction->blocks;
    const bool succeeded =
        run_handed(session, statement, err) || blame_statement(session, statement);
    session->loops -= instruction->loops;
    session->depth -= instruction->blocks;

    /* Its replay draws what it drew, if it is recorded as it ran. */
    if (succeeded && statement->kind != STATEMENT_BARE &&
        departures == session->journal.departures &&
        !(statement->command && statement->command->unrecorded)) {
        execution->trail.drawn = session->seed.expressions.drawn;
    }
    trail_add_drawn(&execution->trail, session->seed.expressions.drawn);

    /* A command may succeed where it failed, or fail where it succeeded, so under a `try` the
     * record keeps the branch that was taken. */
    if (instruction->rescue > 0) {
        journal_add_departure(&session->journal, "");
    }
    execution->trail_start = session->variables.clock;
    execution->machine.around.library = session->library;
    return succeeded;
}

static bool run_machine(struct execution *execution, struct error *err)
{
    struct session *session = execution->session;
    struct machine *machine = &execution->machine;
    enum machine_state state = MACHINE_WAITING;
    while (!session->quitting && (state = machine_run(machine, err)) == MACHINE_WAITING) {
        const struct instruction *instruction = machine_instruction(machine, 0);
        if (instruction->opcode == OP_ANNOUNCE) {
            announce(session, instruction->statement, instruction->loops);
        } else if (!hand_over(execution, instruction, err)) {
            if (!machine_rescue(machine, err)) {
                return false;
            }
            session_clear_fault(session);
        }
    }
    if (state != MACHINE_FAILED) {
        return true;
    }
    evaluate_blame(session, machine, err);
    return blame_statement(session, machine_instruction(machine, 0)->statement);
}

bool execute(struct session *session, const struct statement *statement, struct error *err)
{
    struct session_globals globals;
    struct execution execution = {{runs, announces},
                                  session,
                                  .trail.drawn = session->seed.expressions.drawn,
                                  .trail_start = session->variables.clock};
    execution.machine.around = evaluate_surroundings(session, &execution.trail, &globals);
    const struct journal_mark mark = journal_mark(&session->journal);
    const size_t shown = transcript_mark();
    struct code code = compile_statement(statement, &execution.front);
    machine_start(&execution.machine, &code);
    const bool succeeded =
        cancel_poll(err) ? run_machine(&execution, err) : blame_statement(session, statement);
    if (succeeded && !session->quitting && statement_is_block(statement) &&
        session->journal.departures == mark.departures) {
        journal_fold(&session->journal, mark, statement);
    } else {
        write_trail(&execution);
    }
    if (!succeeded && err->kind != ERROR_INTERRUPTED) {
        transcript_shorten(shown);
    }
    trail_clear(&execution.trail);
    machine_free(&execution.machine);
    code_free(&code);
    return succeeded;
}

static bool check_statement(struct session *session, const struct statement *statement,
                            struct error *err)
{
    if (statement->kind == STATEMENT_BARE) {
        return bare_refuse(session, statement, err);
    }
    if (statement->kind == STATEMENT_DEFINE) {
        return session_define(session, statement->definition, err);
    }
    if (statement->as_variable) {
        return check_name(session, statement, err);
    }
    if (statement->kind == STATEMENT_COMMAND && strcmp(statement->command->name, "source") == 0) {
        session->partly_checked = true;
    }
    struct call call = {.command = statement->command,
                        .session = session,
                        .statement = statement,
                        .checking = true};
    const bool valid = check_name(session, statement, err) &&
                       check_calls(session, statement->expression, err) &&
                       (statement->kind != STATEMENT_COMMAND || bind_call(&call, err));
    call_free(&call);
    return valid;
}

bool check_statements(struct session *session, const struct statement *first)
{
    bool clean = true;
    for (; first; first = first->next) {
        struct error err = {0};
        if (!check_statement(session, first, &err)) {
            clean = blame_statement(session, first);
            report_error(session, &err);
        }
        clean = check_statements(session, first->body) && clean;
        clean = check_statements(session, first->otherwise) && clean;
    }
    return clean;
}

bool check_calls_within(struct session *session, const struct statement *first)
{
    bool clean = true;
    for (; first; first = first->next) {
        struct error err = {0};
        if (!check_calls(session, first->expression, &err)) {
            clean = blame_statement(session, first);
            report_error(session, &err);
        }
        clean = check_calls_within(session, first->body) && clean;
        clean = check_calls_within(session, first->otherwise) && clean;
    }
    return clean;
}
