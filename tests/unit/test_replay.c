/* A saved session replays to the state of the live one. The sessions here are made at random, from
 * lines that succeed, lines that fail half-way, and Ctrl-C at any command. */
#include "samples.h"

#include "base/memory.h"
#include "commands/commands.h"
#include "lang/interp/script.h"
#include "lang/session/state.h"
#include "lang/value/table_literal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In these lines, @ stands for a or b, and $ for a digit from 1 to 4. */
static const char *const lines[] = {
    "generate sphere d=2 n=$0 public=10 test=10",
    "@ = learn moment eps=$",
    "learn moment eps=$",
    "learn moment n=1M",
    "@ = start hinge protocol=paper degree=1",
    "@ = start hinge protocol=paper degree=1; step $",
    "step @ $",
    "step",
    "back @ $",
    "next @",
    "continue @",
    "continue @ until=\"error = 0.1\"",
    "continue @ until=\"normal(1) > 1\"",
    "continue @ until=\"[1, 2][steps] > 5\"",
    "a = b",
    "delete @",
    "budget limit=$0",
    "query \"y\"",
    "s@ = sweep moment,baseline eps=1,$.5 trials=2",
    "sweep moment eps=1,2 trials=2 raw=yes",
    "theory privunit eps=$",
    "s@.error = s@.error * $",
    "append t x=normal(1) name=\"q{$}\"",
    "append t y=$",
    "x = normal(1, $)",
    "x[$] = uniform(0, 1)",
    "keep = x > 0",
    "seed $",
    "print normal(1), unknown",
    "function f(v); return v * $ + normal(1); end",
    "y = f($)",
    "for e in 1, 2, -1, 3; @ = learn moment eps=e; append t x=@.error; end",
    "for e in normal(1, $); learn moment; y = e; end",
    "for i in seq(1, 9); x[i] = normal(1); if i == $; break; end; end",
    "try; learn moment eps=(normal(1)); y = 1; else; y = 2; end",
    "try; y = x[$]; else; y = 0; end",
    "while normal(1) < 1; y = normal(1); step @; end",
    "demo ./lesson.nldp",
    "source lesson.nldp",
};

/* Loops too long for a trail. They are slow, so a session gets one at most. */
static const char *const long_loops[] = {
    "x = zeros(33k); for i in seq(1, 33001); x[i] = x[i] + 1; end",
    "for i in seq(1, 34k); y = normal(1); if i == 33k; c = @; u = s@; u.k = u.eps > 1; "
    "y = oops; end; end",
};

static const char LESSON[] = "x = 5\n"
                             "generate sphere d=3 n=20 public=10 test=10\n"
                             "a = learn moment\n"
                             "append t x=7\n"
                             "set pace=1\n"
                             "try; b = learn moment; end\n"
                             "only_here = 3\n"
                             "learn moment\n";

/* A number below `count`, from the generator whose state is `*state`. */
static size_t pick(uint64_t *state, size_t count)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % count;
}

static void fill_in(const char *line, uint64_t *state, struct text *out)
{
    const char letter = "ab"[pick(state, 2)];
    for (; *line; line++) {
        if (*line == '@') {
            text_add_char(out, letter);
        } else if (*line == '$') {
            text_add_char(out, "1234"[pick(state, 4)]);
        } else {
            text_add_char(out, *line);
        }
    }
}

/* Ctrl-C comes during the command that counts this down to 0. */
static size_t commands_to_interrupt;

static bool run_with_interrupts(struct call *call, struct error *err)
{
    const struct command *real = command_find(all_commands, span_of(call->command->name), false);
    if (commands_to_interrupt == 0 || --commands_to_interrupt > 0) {
        return real->run(call, err);
    }
    if (real == &command_sweep) { /* it is stopped with a table to keep */
        const bool finished = real->run(call, err);
        cancel_request();
        return finished && cancel_poll(err);
    }
    cancel_request();
    return real->run(call, err);
}

static bool run_text(struct session *session, const char *text, bool typed, struct error *err)
{
    struct text_input input = text_input_for(text, NULL);
    input.input.typed = typed;
    const bool succeeded = script_run(session, &input.input, err);
    session_clear_fault(session);
    cancel_clear();
    return succeeded;
}

static void describe_value(const struct value *value, struct text *out)
{
    struct error err;
    if (value->kind == VALUE_TABLE) {
        assert_true(table_write_literal(value->table, out, &err));
    } else if (value->kind == VALUE_RUN) {
        text_printf(out, "%s after %zu steps", value->run->name, value->run->steps);
    } else if (value->kind == VALUE_DATA) {
        text_printf(out, "%zu releases, limit %g", value->ledger->count, value->ledger->limit);
    } else {
        value_write_literal(value, out);
    }
    text_add_char(out, '\n');
}

/* Describes the variables, which of them are the newest, and what the session would draw next. */
static char *describe(struct session *session)
{
    struct text out = {0};
    const struct variables *variables = &session->variables;
    for (size_t i = 0; i < variables->count; i++) {
        text_printf(&out, "%s: ", variables->items[i].name);
        describe_value(variables->items[i].value, &out);
    }
    for (const struct variable *variable = variables_set_after(variables, 0); variable;
         variable = variables_set_after(variables, variable->stamp)) {
        if (variable->value->kind & VALUE_OBJECT) {
            text_printf(&out, "%s, then ", variable->name);
        }
    }
    text_printf(&out, "\nseed %llu, keys %llu, draws %llu, pace %g\n",
                (unsigned long long)session->seed.number, (unsigned long long)session->seed.draws,
                (unsigned long long)session->seed.expressions.drawn, session->preferences.pace);
    return text_take(&out);
}

static struct session *quiet_session(const struct command *const *commands, uint64_t seed)
{
    struct session *session = session_new(commands, command_classify);
    session->flags = (struct flags){.quiet = true, .plain = true};
    session->first_seed = seed;
    seed_choose(&session->seed, seed);
    return session;
}

/* These lines turn the runs' weights into lists, which `describe` can compare. */
static const char PROBE[] = "try; wa = a.w; end; try; wb = b.w; end; try; w = run.w; end";

static void check_session(const struct command *const *commands, uint64_t seed)
{
    enum { LINES = 30 };
    uint64_t state = seed;
    struct error err;
    struct text typed = {0};
    struct session *live = quiet_session(commands, seed);
    for (size_t i = 0; i < LINES; i++) {
        const char *line = i == 0 ? lines[0] : lines[pick(&state, COUNT_OF(lines))];
        if (i == LINES / 2 && seed % 8 == 0) {
            line = long_loops[pick(&state, COUNT_OF(long_loops))];
        }
        const size_t start = typed.length;
        fill_in(line, &state, &typed);
        commands_to_interrupt = pick(&state, 3) == 0 ? 1 + pick(&state, 1 + pick(&state, 8)) : 0;
        text_printf(&typed, " # Ctrl-C at %zu\n", commands_to_interrupt);
        run_text(live, typed.bytes + start, true, &err);
    }
    commands_to_interrupt = 0;
    struct text saved = {0};
    session_write_replay(live, &saved);
    assert_true(run_text(live, PROBE, true, &err));
    char *expected = describe(live);
    session_free(live);

    struct session *replay = quiet_session(all_commands, 0);
    const bool replayed = run_text(replay, saved.bytes, false, &err);
    const struct error failure = err;
    assert_true(run_text(replay, PROBE, true, &err));
    char *got = describe(replay);
    if (!replayed || strcmp(expected, got) != 0) {
        fprintf(stderr, "typed:\n%s\nsaved:\n%.9000s\nlive:\n%.9000s\nreplay:\n%.9000s\n",
                typed.bytes, saved.bytes, expected, got);
        fail_msg("session %llu: %s", (unsigned long long)seed,
                 replayed ? "the states differ" : failure.message);
    }
    session_free(replay);
    free(expected);
    free(got);
    text_free(&saved);
    text_free(&typed);
}

/* NLDP_REPLAY_SESSIONS sets the number of sessions, for a longer search. */
TEST(a_saved_session_replays_to_the_state_of_the_live_one)
{
    enum { MOST_COMMANDS = 128 };
    struct command *copies = xcalloc(MOST_COMMANDS, sizeof *copies);
    const struct command *commands[MOST_COMMANDS + 1] = {0};
    for (size_t i = 0; all_commands[i]; i++) {
        assert_true(i < MOST_COMMANDS);
        copies[i] = *all_commands[i];
        copies[i].run = run_with_interrupts;
        commands[i] = &copies[i];
    }
    char folder[] = "/tmp/nldp-replay-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    FILE *lesson = fopen("lesson.nldp", "w");
    assert_non_null(lesson);
    fputs(LESSON, lesson);
    fclose(lesson);

    const char *asked = getenv("NLDP_REPLAY_SESSIONS");
    const uint64_t sessions = asked ? strtoull(asked, NULL, 10) : 60;
    for (uint64_t seed = 1; seed <= sessions; seed++) {
        check_session(commands, seed);
    }
    free(copies);
    assert_int_equal(unlink("lesson.nldp"), 0);
    assert_int_equal(rmdir(folder), 0);
}

RUN_TESTS(CASE(a_saved_session_replays_to_the_state_of_the_live_one))
