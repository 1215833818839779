/* step, trace, next, continue and back: move a paused run. */
#include "base/memory.h"
#include "commands/condition.h"
#include "lang/command/command.h"
#include "lang/session/state.h"
#include "run/variables.h"
#include "view/print/summary.h"
#include "view/print/workings.h"

#include <math.h>

enum { WORD_RUN, WORD_COUNT };

static const struct option_spec option_until = {
    "until",
    .type = OPTION_TEXT,
    .computed = "the end of the run",
    .help = "stop after the first step at which this expression, in quotes, holds",
};

static const struct option_spec option_part = {
    "part",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 1000,
    .computed = "all of them",
    .help = "print only the lines under this heading of the listing, counted from 1",
};

/* One use of a command that moves a run forward or back. */
struct move {
    struct call *call;
    struct run *run;
    const char *name; /* the run's variable */
    size_t before;    /* the steps that the run had taken before this command */
    uint64_t stamp;   /* that of the variable before this command, which says how new the run was */
};

/* Fills in `move` for the run that `call` names. Fails if the run cannot move `forward`, or back.
 * If another variable shares the run, this one gets a clone to move. */
static bool move_begin(struct move *move, struct call *call, bool forward, struct error *err)
{
    const struct argument *argument = call_argument(call, WORD_RUN);
    const struct run *run = argument->value->run;
    *move = (struct move){call, .name = argument->text, .before = run->steps};
    if (!run->learner) {
        error_set(err, "'%s' was restored from a file, and has no steps to take", move->name);
    } else if (forward && run_done(run)) {
        error_set(err, "'%s' has finished; 'back' undoes a step, and 'start %s' makes a new run",
                  move->name, run->name);
    } else if (!forward && run->steps == 0) {
        error_set(err, "'%s' is before its first step", move->name);
    } else {
        const struct variable *variable = variables_find(&call->session->variables, move->name);
        move->stamp = variable ? variable->stamp : 0;
        move->run = call_own_run(call, argument, err);
    }
    return move->run != NULL;
}

/* Records `move` for a saved session. If it is `repeatable`, the command itself is saved.
 * Otherwise, as after Ctrl-C, a `step` or a `back` by the steps really taken is saved in its
 * place. If it took none, nothing is saved, and so the run does not become the newest. */
static void move_record(const struct move *move, bool repeatable)
{
    const size_t steps = move->run->steps;
    if (repeatable) {
        return;
    }
    if (steps > move->before) {
        call_replay(move->call, "step %s %zu", move->name, steps - move->before);
    } else if (steps < move->before) {
        call_replay(move->call, "back %s %zu", move->name, move->before - steps);
    } else {
        call_replay(move->call, "%s", "");
        variables_find(&move->call->session->variables, move->name)->stamp = move->stamp;
    }
}

/* The run's name if the session has several runs, so that a report can say which one moved. Else
 * NULL. */
static const char *name_if_several(const struct move *move)
{
    const struct variables *variables = &move->call->session->variables;
    size_t runs = 0;
    for (size_t i = 0; i < variables->count; i++) {
        runs += variables->items[i].value->kind == VALUE_RUN;
    }
    return runs > 1 ? move->name : NULL;
}

/* Prints what the last step did and what comes next, and the summary if the run has finished. */
static void move_report(const struct move *move)
{
    struct printer out = session_printer(move->call->session);
    summary_print_step(&out, name_if_several(move), move->run);
    summary_print_next(&out, move->run);
    if (run_done(move->run)) {
        summary_print_run(&out, move->name, move->run);
    }
}

/* Sets `*steps` to the word N of `call`, or to 1 if that was left out. */
static bool count_steps(const struct call *call, size_t *steps, struct error *err)
{
    const struct argument *count = call_argument(call, WORD_COUNT);
    const double asked = count ? count->number : 1;
    if (!(round(asked) >= 1)) {
        return error_set(err, "the number of steps must be at least 1, not %s",
                         format_number(asked, 10).text);
    }
    *steps = (size_t)fmin(round(asked), 1e15);
    return true;
}

/* Moves the run forward as far as `stop` says, and reports where it stands. */
static bool move_on(struct call *call, struct run_stop stop, struct error *err)
{
    struct move move;
    if (!move_begin(&move, call, true, err)) {
        return false;
    }
    const bool ok = run_line_advance(move.run, stop, err);
    move_record(&move, ok);
    if (ok) {
        move_report(&move);
    }
    return ok;
}

static bool step(struct call *call, struct error *err)
{
    struct run_stop stop = {0};
    if (!count_steps(call, &stop.steps, err)) {
        return false;
    }
    return move_on(call, stop, err);
}

static bool next(struct call *call, struct error *err)
{
    return move_on(call, (struct run_stop){.stage_end = true}, err);
}

/* Sets `*part` to the part= of `call`, or to 0 if that was left out. Fails if the listing of `run`
 * has fewer headings. */
static bool choose_part(const struct call *call, const struct run *run, size_t *part,
                        struct error *err)
{
    *part = 0;
    if (!settings_has(&call->settings, &option_part)) {
        return true;
    }
    *part = settings_count(&call->settings, &option_part);
    struct listing listing = run_listing(run);
    size_t headings = 0;
    for (size_t i = 0; i < listing.count; i++) {
        headings += listing.lines[i].number == NULL;
    }
    listing_free(&listing);
    if (*part > headings) {
        return error_blame(err, "part", "this run's listing has only %zu heading%s", headings,
                           plural(headings));
    }
    return true;
}

static bool trace(struct call *call, struct error *err)
{
    struct move move;
    size_t steps = 0, part = 0;
    if (!count_steps(call, &steps, err) || !move_begin(&move, call, true, err)) {
        return false;
    }
    if (!choose_part(call, move.run, &part, err)) {
        move_record(&move, false);
        return false;
    }
    struct printer out = session_printer(call->session);
    bool ok = true;
    for (; ok && steps > 0 && !run_done(move.run); steps--) {
        ok = run_line_advance(move.run, (struct run_stop){.steps = 1}, err);
        if (ok && out.stream) {
            summary_print_step(&out, name_if_several(&move), move.run);
            workings_print_step(&out, move.run, part);
        }
    }
    move_record(&move, ok);
    if (ok && run_done(move.run)) {
        summary_print_run(&out, move.name, move.run);
    } else if (ok) {
        summary_print_next(&out, move.run);
    }
    return ok;
}

static bool back(struct call *call, struct error *err)
{
    struct move move;
    size_t steps = 0;
    if (!count_steps(call, &steps, err) || !move_begin(&move, call, false, err)) {
        return false;
    }
    const size_t target = move.before - size_min(steps, move.before);
    if (!run_rewind(move.run, target, session_progress(call->session), err)) {
        move_record(&move, false);
        return false;
    }
    progress_line_close(&call->session->progress);
    move_report(&move);
    return true;
}

/* Steps the run until the expression `text` holds, or until the run ends. */
static bool go_until(const struct move *move, const char *text, struct error *err)
{
    struct session *session = move->call->session;
    struct run *run = move->run;
    struct condition condition;
    bool holds = false;
    bool ok =
        condition_open(&condition, session, text, call_argument(move->call, WORD_RUN)->value, err);
    while (ok && !holds && !run_done(run)) {
        ok = progress_report(session_progress(session), "looking at each step", (double)run->steps,
                             (double)run_planned_steps(run), err);
        if (!ok || !run_advance(run, (struct run_stop){.steps = 1}, err)) {
            ok = false;
            break;
        }
        ok = condition_test(&condition, &holds, err);
    }
    condition_close(&condition);
    progress_line_close(&session->progress);
    move_record(move, false);
    if (!ok) {
        return false;
    }
    move_report(move);
    if (!holds) {
        struct printer out = session_printer(session);
        print_text(&out, INK_WARNING, "The run ended, and %s never held.\n", text);
    }
    return true;
}

/* The handler of `continue`. The live view shows a run that goes to its end, but not one under
 * until=. */
static bool finish(struct call *call, struct error *err)
{
    struct move move;
    if (!move_begin(&move, call, true, err)) {
        return false;
    }
    if (settings_has(&call->settings, &option_until)) {
        return go_until(&move, settings_word(&call->settings, &option_until), err);
    }
    const bool ok = run_view_finish(move.run, session_view_mode(call->session), err);
    move_record(&move, ok && run_done(move.run));
    if (ok) {
        struct printer out = session_printer(call->session);
        summary_print_run(&out, move.name, move.run);
    }
    return ok;
}

const struct command command_step = {
    .name = "step",
    .group = GROUP_STEPPING,
    .usage = "step [RUN] [N]",
    .summary = "take one step of a run, or N, and say what was computed",
    .manual =
        "Moves a paused run forward, by default the newest run. 'start' makes such a run, and so "
        "does q in the live view. step says what the last step computed, with its numbers, and "
        "what comes next. It stops early at the end of the run. Stepping a finished run is an "
        "error.",
    .example = "generate mixture d=50 n=2000\n"
               "start selftrain eps=1\n"
               "step\n"
               "step 100",
    .words = {{"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN},
              {"N", WORD_NUMBER, .need = NEED_OPTIONAL}},
    .run = step,
};

const struct command command_trace = {
    .name = "trace",
    .group = GROUP_STEPPING,
    .usage = "trace [RUN] [N] [part=K]",
    .summary = "step, and print each line that ran with its values",
    .manual =
        "Takes steps as 'step' does. For each step it prints the lines of the algorithm that ran. "
        "Under each line are the variables that the line computed or read, with their values at "
        "the end of the step. A long vector is cut short, and 'inspect NAME' prints it at length.",
    .example = "generate sphere d=2 n=1000\n"
               "start hinge protocol=paper degree=1\n"
               "trace 3",
    .words = {{"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN},
              {"N", WORD_NUMBER, .need = NEED_OPTIONAL}},
    .options = OPTION_TABLE(&option_part),
    .run = trace,
};

const struct command command_back = {
    .name = "back",
    .group = GROUP_STEPPING,
    .usage = "back [RUN] [N]",
    .summary = "undo one step of a run, or N",
    .manual =
        "Takes a run back, at most to its start, even after it has finished. The earlier "
        "steps are replayed from the same noise, so every number is as it was, and no privacy "
        "is spent.",
    .example = "generate sphere d=2 n=1000\n"
               "learn hinge\n"
               "back 10\n"
               "inspect G",
    .words = {{"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN},
              {"N", WORD_NUMBER, .need = NEED_OPTIONAL}},
    .run = back,
};

const struct command command_next = {
    .name = "next",
    .group = GROUP_STEPPING,
    .usage = "next [RUN]",
    .summary = "run to the end of the stage",
    .manual =
        "A run's steps are grouped in stages, which 'show' lists. next takes the steps that are "
        "left in the present stage, and says what the last one computed. On a finished run it is "
        "an error.",
    .example = "generate mixture d=50 n=2000\n"
               "start selftrain eps=1\n"
               "next\n"
               "print run.stage",
    .words = {{"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN}},
    .run = next,
};

const struct command command_continue = {
    .name = "continue",
    .group = GROUP_STEPPING,
    .usage = "continue [RUN] [until=\"EXPRESSION\"]",
    .summary = "run a paused learner to the end, or until a condition holds",
    .manual =
        "Finishes a run that 'start' made, or that q or Ctrl-C left paused. At a terminal it is "
        "shown live, with the keys of 'learn'. On a finished run it is an error.\n\n"
        "With until=, the run is not shown, and it stops after the first step at which the "
        "expression is true. A name in the expression is looked up first among the run's fields, "
        "then among its learner's variables, and then among yours. While any of its names has no "
        "value yet, the whole expression counts as false, even if it has an 'or'.",
    .example = "generate mixture d=50 n=2000\n"
               "start selftrain eps=1\n"
               "continue until=\"error < 0.3 and norm(G) > 0.1\"\n"
               "back\n"
               "continue",
    .words = {{"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN}},
    .options = OPTION_TABLE(&option_until),
    .run = finish,
};
