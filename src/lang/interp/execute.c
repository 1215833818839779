/* Running statements in a session, or only checking them.
 *
 * A statement is compiled, and the stack machine runs its blocks and assignments. The machine knows
 * no session, so it stops at each command or definition, and hands that statement over to this
 * file. The machine notes what it assigns in a trail, which is written to the journal only if the
 * journal cannot simply keep the statement's text. */
#include "lang/interp/execute.h"

#include "lang/command/bind.h"
#include "lang/command/replay.h"
#include "lang/interp/bare.h"
#include "lang/interp/define.h"
#include "lang/interp/migrate.h"
#include "lang/interp/own_name.h"
#include "lang/interp/reopen.h"
#include "lang/machine/dispatch.h"
#include "lang/session/diagnostics.h"
#include "lang/session/evaluate.h"
#include "lang/session/secrets.h"
#include "lang/value/rules.h"
#include "view/print/transcript.h"

#include <errno.h>
#include <stdlib.h>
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

/* Records the line of `statement` as where a failure was, unless a line is known. Returns false. */
static bool blame_statement(struct session *session, const struct statement *statement)
{
    if (!session->fault.line) {
        session_blame(session, statement->span);
        session->fault.line = line_retain(statement->line);
    }
    return false;
}

/* Fails if `statement` sets a variable whose name is not allowed. */
static bool check_name(struct session *session, const struct statement *statement,
                       struct error *err)
{
    if (statement->name && !session_check_name(session, statement->name, err)) {
        return session_blame(session, statement->name_span);
    }
    return true;
}

/* Stores the result of a call, and shows it unless the handler has. A table that gets no name is
 * still remembered, so that a bare `plot` can draw it. */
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
    bool succeeded = bind_call(&call, err);
    if (succeeded && reopen_applies(session) && replay_output(&call)) {
        succeeded = reopen_keep_file(session, statement, replay_output(&call), err);
    }
    struct text migrated = {0};
    if (succeeded && rules_waive()) {
        succeeded = migrate_call(&call, &migrated, err);
    }
    if (succeeded) {
        succeeded = command->run(&call, err);
    }
    if (succeeded) {
        migrate_record(&call, &migrated);
    }
    text_free(&migrated);
    progress_line_close(&session->progress);

    enum ending ending = ENDING_FAILED;
    if (succeeded) {
        ending = ENDING_SUCCEEDED;
    } else if (err->kind == ERROR_INTERRUPTED && call.result) {
        ending = ENDING_CUT_SHORT;
    }
    replay_record(&call, mark, ending);
    if (ending != ENDING_FAILED && call.result) {
        keep_result(&call);
    }
    if (!succeeded && err->kind != ERROR_INTERRUPTED) {
        bind_explain(&call, err);
    }
    call_free(&call);
    return succeeded;
}

/* Runs `name = expression`, or `default name = expression`, which yields to -D. */
static bool run_assignment(struct session *session, const struct statement *statement,
                           struct error *err)
{
    const struct variable *variable = variables_find(&session->variables, statement->name);
    if (statement->kind == STATEMENT_DEFAULT && variable && variable->defined) {
        journal_add_departure(&session->journal, "");
        return true;
    }
    struct value *value = evaluate(session, statement->expression, err);
    if (!value) {
        return false;
    }
    session_set(session, statement->name, value);
    journal_add(&session->journal, statement);
    return true;
}

/* Flushes standard output, and fails if it could not be written. It fails after Ctrl-C too, which
 * may have cut short the summary of a script's last command. */
static bool flush_output(struct error *err)
{
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    const int cause = errno;
    clearerr(stdout);
    if (!cancel_poll(err)) {
        return false;
    }
    if (!written) {
        return error_set(err, "cannot write to standard output: %s", strerror(cause));
    }
    return true;
}

/* Runs a simple statement or a definition that the machine has handed over. */
static bool run_handed(struct session *session, const struct statement *statement,
                       struct error *err)
{
    if (!cancel_poll(err) || !check_name(session, statement, err)) {
        return false;
    }
    switch (statement->kind) {
    case STATEMENT_COMMAND:
        return run_command(session, statement, err) && flush_output(err);
    case STATEMENT_BARE:
        return bare_run(session, statement, err) && flush_output(err);
    case STATEMENT_DEFINE:
        if (!session_define(session, statement->definition, err)) {
            return false;
        }
        journal_add(&session->journal, statement);
        session->journal.effects++;
        return true;
    default:
        return run_assignment(session, statement, err);
    }
}

/* Whether a lesson shows `statement`. It shows what a student would type, and hides its own prose
 * and the statements that only arrange the lesson. */
static bool shown_in_lesson(const struct statement *statement)
{
    if (statement->kind != STATEMENT_COMMAND) {
        return statement->kind != STATEMENT_DEFAULT && statement->kind != STATEMENT_IF &&
               statement->kind != STATEMENT_TRY;
    }
    const struct expression *list = statement->expression;
    const bool is_prose = list && (list->count == 0 || is_quote(*list->children[0]->span.start));
    const bool sets_display =
        statement->word_count == 1 &&
        (span_is(statement->words[0].key, "quiet") || span_is(statement->words[0].key, "pace"));
    return !statement->command->unshown && !is_prose && !sets_display;
}

/* One statement on its way through a machine. */
struct execution {
    struct owner_hooks hooks;
    struct session *session;
    struct machine machine;
    struct trail trail;
    uint64_t trail_start;          /* the variables' clock when the trail was last empty */
    const struct statement *whole; /* the statement, which may be a block */
    uint64_t start;                /* the variables' clock when it began */
};

/* Whether the machine should hand `statement` over. An assignment to a name that is not allowed is
 * handed over too, so that it fails when its turn comes. */
static bool runs(const struct owner_hooks *self, const struct statement *statement)
{
    const struct session *session = ((const struct execution *)self)->session;
    const enum statement_kind kind = statement->kind;
    struct error ignored;
    return kind == STATEMENT_COMMAND || kind == STATEMENT_BARE || kind == STATEMENT_DEFAULT ||
           kind == STATEMENT_DEFINE ||
           (statement->name && !session_check_name(session, statement->name, &ignored));
}

/* Whether `statement` is listed in a lesson and in the transcript. A loop is listed once, whole, so
 * the statements inside a loop are not. `loops` counts the loops around it in its own block. */
static bool is_headline(const struct session *session, const struct statement *statement,
                        size_t loops)
{
    return session->loops + loops == 0 && shown_in_lesson(statement);
}

/* Whether `statement` is printed before it runs, for --echo or for a lesson. */
static bool is_echoed(const struct session *session, const struct statement *statement,
                      size_t loops)
{
    if (session->flags.echo) {
        return !statement_is_block(statement) && !session_at_prompt(session);
    }
    return session->in_lesson && !session->flags.quiet && is_headline(session, statement, loops);
}

/* Whether the machine should stop before `statement`, so that it can be announced. */
static bool announces(const struct owner_hooks *self, const struct statement *statement,
                      size_t loops)
{
    const struct session *session = ((const struct execution *)self)->session;
    return statement->kind != STATEMENT_SKIP && statement->kind != STATEMENT_BREAK &&
           (is_echoed(session, statement, loops) || is_headline(session, statement, loops));
}

/* Adds `statement` to the transcript and prints it, as far as each is wanted. */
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
        print_bytes(stdout, "\n", session->after_prose ? 1 : 0);
        session->after_prose = false;
    }
    report_statement(session, statement, session->flags.echo ? NULL : shown_in_lesson);
}

/* Moves what the machine has assigned so far from the trail into the journal. */
static void write_trail(struct execution *execution)
{
    struct session *session = execution->session;
    trail_add_drawn(&execution->trail, session->seed.expressions.drawn);
    journal_add_trail(&session->journal, &execution->trail, &session->variables,
                      execution->trail_start);
    trail_clear(&execution->trail);
}

/* Whether a replay of the journal will run `statement`, which has succeeded, as it has just run.
 * `departures` is the journal's count from before the statement. */
static bool replays_as_it_ran(const struct session *session, const struct statement *statement,
                              size_t departures)
{
    return statement->kind != STATEMENT_BARE && departures == session->journal.departures &&
           !(statement->command && statement->command->unrecorded);
}

/* Whether a replay might get past `statement`, which has failed with `err`. That is so if the cause
 * may lie outside the session, as in a file, the memory or gnuplot. */
static bool may_not_recur(const struct statement *statement, const struct error *err)
{
    if (err->kind != ERROR_FAILED) {
        return true;
    }
    for (size_t i = 0; statement->command && i < COMMAND_MAX_WORDS; i++) {
        const enum word_type type = statement->command->words[i].type;
        if (type == WORD_INPUT || type == WORD_OUTPUT || type == WORD_OBJECT_OR_INPUT) {
            return true;
        }
    }
    for (size_t i = 0; i < statement->word_count; i++) {
        if (span_is(statement->words[i].key, "to")) {
            return true;
        }
    }
    return statement->command && strcmp(statement->command->name, "plot") == 0;
}

/* Runs `statement` for the machine, which waits at `instruction`. */
static bool run_for_machine(struct execution *execution, const struct instruction *instruction,
                            const struct statement *statement, struct error *err)
{
    struct session *session = execution->session;
    write_trail(execution);
    if (statement->word_count > 0) { /* an option may ask whether a variable is secret */
        secrets_follow(session, execution->whole, execution->start);
    }
    const size_t departures = session->journal.departures;
    session->loops += instruction->loops;
    session->depth += instruction->blocks;
    bool succeeded = run_handed(session, statement, err);
    if (!succeeded) {
        blame_statement(session, statement);
    }
    if (!succeeded && instruction->rescue == 0 && statement->kind == STATEMENT_COMMAND) {
        succeeded = reopen_pass_over(session, statement, err);
    }
    session->loops -= instruction->loops;
    session->depth -= instruction->blocks;

    /* If a replay runs the statement too, the replay makes the same random draws by itself.
     * Otherwise the trail notes the count of draws, which the journal writes as `seed drawn=`. */
    if (succeeded && replays_as_it_ran(session, statement, departures)) {
        execution->trail.drawn = session->seed.expressions.drawn;
    }
    trail_add_drawn(&execution->trail, session->seed.expressions.drawn);

    /* In a replay a command may succeed where it failed, or fail where it succeeded. So under a
     * `try` the journal keeps the branch that was taken, and not the text of the block. */
    if (instruction->rescue > 0) {
        journal_add_branch(&session->journal);
    }
    if (!succeeded && may_not_recur(statement, err)) {
        journal_add_departure(&session->journal, "");
    }
    execution->trail_start = session->variables.clock;
    execution->machine.around.library = session->library;
    return succeeded;
}

/* Runs the statement at which the machine waits. A command whose name stands for the user's own
 * variable or function is run as the assignment or the bare expression that it then is. */
static bool hand_over(struct execution *execution, const struct instruction *instruction,
                      struct error *err)
{
    const struct statement *parsed = instruction->statement;
    struct expression *reading = NULL;
    if (own_name_exists(execution->session, parsed)) {
        reading = own_name_reading(parsed);
    }
    if (!reading) {
        return run_for_machine(execution, instruction, parsed, err);
    }
    const struct statement meant = {.kind = parsed->name ? STATEMENT_ASSIGN : STATEMENT_BARE,
                                    .line = parsed->line,
                                    .span = parsed->span,
                                    .name = parsed->name,
                                    .name_span = parsed->name_span,
                                    .expression = reading};
    if (parsed->name && span_is(reading->span, parsed->name)) {
        char *warning = text_format("this copies your variable %s to itself, and runs no command; "
                                    "to run the command, first 'delete %s'",
                                    parsed->name, parsed->name);
        report_warning(execution->session, parsed, warning);
        free(warning);
    }
    const bool succeeded = run_for_machine(execution, instruction, &meant, err);
    expression_free(reading);
    return succeeded;
}

/* Runs the machine to its end, and serves it each time that it stops to wait. */
static bool run_machine(struct execution *execution, struct error *err)
{
    struct session *session = execution->session;
    struct machine *machine = &execution->machine;
    enum machine_state state = MACHINE_WAITING;
    while (!session->quitting) {
        state = machine_run(machine, err);
        if (state != MACHINE_WAITING) {
            break;
        }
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
                                  .trail_start = session->variables.clock,
                                  .whole = statement,
                                  .start = session->variables.clock};
    execution.machine.around = evaluate_surroundings(session, &execution.trail, &globals);
    const struct journal_mark mark = journal_begin(&session->journal, session->loops == 0);
    const size_t shown = transcript_mark();
    struct code code = compile_statement(statement, &execution.hooks);
    machine_start(&execution.machine, &code);
    bool succeeded = false;
    if (cancel_poll(err)) {
        succeeded = run_machine(&execution, err);
    } else {
        blame_statement(session, statement);
    }
    if (succeeded && !session->quitting && statement_is_block(statement) &&
        session->journal.departures == mark.departures) {
        journal_fold(&session->journal, mark, statement);
    } else {
        write_trail(&execution);
    }
    secrets_follow(session, statement, execution.start);
    journal_end(&session->journal, mark, &session->variables, execution.start,
                session->seed.expressions.drawn);
    if (statement_is_block(statement) && !session->quitting &&
        (succeeded || err->kind == ERROR_FAILED)) {
        journal_bridge(&session->journal, mark, statement, !succeeded);
    }
    if (session->journal.gaps > mark.gaps && session_at_prompt(session)) {
        report_warning(session, statement,
                       "a long loop here could not be recorded, so a replay of this session will "
                       "stop at it; use 'save' for the results that you need");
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
    if (own_name_is_possible(session, statement)) {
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

bool check_statements(struct session *session, const struct statement *first, bool in_definition)
{
    bool clean = true;
    for (; first; first = first->next) {
        struct error err = {0};
        const bool valid = in_definition ? check_calls(session, first->expression, &err)
                                         : check_statement(session, first, &err);
        if (!valid) {
            clean = blame_statement(session, first);
            report_error(session, &err);
        }
        clean &= check_statements(session, first->body, in_definition);
        clean &= check_statements(session, first->otherwise, in_definition);
    }
    return clean;
}
