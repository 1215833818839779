/* Evaluating expressions in a session, or only checking them. */
#include "lang/session/evaluate.h"

#include "lang/machine/backtrace.h"
#include "lang/machine/dispatch.h"
#include "lang/session/state.h"

static bool refuse_unknown(const struct globals *self, const char *name, struct error *err)
{
    return session_refuse_unknown(((const struct session_globals *)self)->session, name, err);
}

struct surroundings evaluate_surroundings(struct session *session, struct trail *trail,
                                          struct session_globals *globals)
{
    *globals = (struct session_globals){{&session->variables, trail, refuse_unknown}, session};
    return (struct surroundings){session->library, &session->seed.expressions,
                                 .globals = &globals->globals};
}

void evaluate_blame(struct session *session, const struct machine *machine, struct error *err)
{
    const bool precise = machine->frame_count == 1 && machine->fault.start;
    session_blame(session, precise ? machine->fault : machine_instruction(machine, 0)->span);
    backtrace_write(machine, err);
}

struct value *evaluate_among(struct session *session, const struct expression *expression,
                             struct surroundings around, struct error *err)
{
    struct code code = compile_expression(expression);
    struct machine machine = {.around = around};
    machine_start(&machine, &code);
    struct value *value = NULL;
    if (machine_run(&machine, err) == MACHINE_DONE && cancel_poll(err)) {
        value = operand_value(machine.result);
    }
    if (!value) {
        evaluate_blame(session, &machine, err);
    }
    machine_free(&machine);
    code_free(&code);
    return value;
}

struct value *evaluate_in(struct session *session, const struct expression *expression,
                          const struct scope *scope, struct error *err)
{
    struct session_globals globals;
    struct surroundings around = evaluate_surroundings(session, NULL, &globals);
    around.scope = scope;
    around.lenient = scope != NULL;
    return evaluate_among(session, expression, around, err);
}

struct value *evaluate(struct session *session, const struct expression *expression,
                       struct error *err)
{
    return evaluate_in(session, expression, NULL, err);
}

struct expression *parse_text(struct session *session, struct span text, struct error *err)
{
    struct scanner scanner = scanner_over(text);
    struct expression *expression = expression_parse_all(&scanner, err);
    if (!expression) {
        session_blame(session, scanner.fault);
    }
    return expression;
}

struct value *evaluate_text(struct session *session, struct span text, struct error *err)
{
    struct expression *expression = parse_text(session, text, err);
    if (!expression) {
        return NULL;
    }
    struct value *value = evaluate(session, expression, err);
    expression_free(expression);
    return value;
}

/* Whether a call of `name` may go through a variable that holds a function: one of the session's,
 * or one of a user's function. What such a call takes is known only when it runs. */
static bool may_call_variable(const struct session *session, const char *name)
{
    const struct library *library = session->library;
    for (size_t i = 0; library && i < library->count; i++) {
        const struct code *code = &library->routines[i]->code;
        for (size_t slot = 0; slot < code->local_count; slot++) {
            if (strcmp(code->locals[slot], name) == 0) {
                return true;
            }
        }
    }
    return session_get(session, name) != NULL;
}

bool check_calls(struct session *session, const struct expression *expression, struct error *err)
{
    if (expression && expression->kind == EXPRESSION_CALL && !session->partly_checked &&
        !may_call_variable(session, expression->text) &&
        !library_check_call(session->library, expression->text, expression->count, err)) {
        return session_blame(session, expression->span);
    }
    for (size_t i = 0; expression && i < expression->count; i++) {
        if (!check_calls(session, expression->children[i], err)) {
            return false;
        }
    }
    return true;
}

bool check_text(struct session *session, struct span text, struct error *err)
{
    struct expression *expression = parse_text(session, text, err);
    const bool valid = expression && check_calls(session, expression, err);
    expression_free(expression);
    return valid;
}
