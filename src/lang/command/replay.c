/* Recording a command so that it replays as it ran. */
#include "lang/command/replay.h"

#include "base/memory.h"
#include "lang/command/command.h"
#include "lang/session/state.h"

#include <stdlib.h>
#include <string.h>

void replay_note_input(struct call *call, struct span word, const char *name)
{
    const struct statement *statement = call->statement;
    char *here = path_expand(name);
    char *found = session_find_file(call->session, name);
    for (size_t i = 0; i < statement->word_count && strcmp(here, found) != 0; i++) {
        if (statement->words[i].value.start == word.start) {
            if (!call->found) {
                call->found = xcalloc(statement->word_count, sizeof found);
            }
            call->found[i] = xstrdup(found);
        }
    }
    free(found);
    free(here);
}

/* Has the statement replayed with each file that was found beside the script named by its path. */
static void replay_with_paths(struct call *call)
{
    const struct statement *statement = call->statement;
    struct text line = {0};
    const char *rest = statement->span.start;
    for (size_t i = 0; i < statement->word_count; i++) {
        const struct span word = statement->words[i].value;
        if (call->found[i]) {
            text_add_bytes(&line, rest, (size_t)(word.start - rest));
            value_write_quoted(call->found[i], &line);
            rest = span_end(word);
        }
    }
    text_add_bytes(&line, rest, (size_t)(span_end(statement->span) - rest));
    call_replay(call, "%s", text_string(&line));
    text_free(&line);
}

/* Records an interrupted command by writing out its table, since no replay could stop the command
 * at the same place. */
static void record_partial_table(const struct call *call)
{
    struct journal *journal = &call->session->journal;
    char *comment = text_format("# %s was interrupted here\n", call->command->name);
    journal_add_departure(journal, comment);
    journal_add_table(journal, call_result_name(call, VALUE_TABLE), call->result->table);
    free(comment);
}

const char *replay_output(const struct call *call)
{
    for (size_t i = 0; i < call->argument_count; i++) {
        if (call->command->words[call->arguments[i].word].type == WORD_OUTPUT) {
            return call->arguments[i].text;
        }
    }
    const struct setting *to = settings_find(&call->settings, "to");
    return to && to->spec->type == OPTION_FILE ? to->words[0] : NULL;
}

/* Whether all that `command` does is to print, or to change a table in a variable. The journal can
 * stand in for such commands by writing the variables out. */
static bool has_no_effect(const struct command *command)
{
    static const char *const names[] = {"append", "assert", "print", "say", NULL};
    for (const char *const *name = names; *name; name++) {
        if (strcmp(*name, command->name) == 0) {
            return true;
        }
    }
    return command->unrecorded;
}

void replay_record(struct call *call, struct journal_mark mark, enum ending ending)
{
    struct session *session = call->session;
    if ((ending != ENDING_FAILED || call->replay) && !has_no_effect(call->command)) {
        session->journal.effects++;
    }
    if (ending == ENDING_CUT_SHORT && call->result->kind == VALUE_TABLE) {
        record_partial_table(call);
        return;
    }
    const bool took_effect = ending != ENDING_FAILED;
    if (took_effect && call->command->random && !call->seed_given) {
        session->seed.draws++;
    }
    if (took_effect && call->found && !call->replay) {
        replay_with_paths(call);
    }
    if (took_effect && !call->command->unrecorded && (!call->replay || *call->replay) &&
        replay_output(call)) {
        journal_add_output(&session->journal, replay_output(call));
    }
    if (call->replay || call->found) {
        journal_add_departure(&session->journal, call->replay ? call->replay : "");
    } else if (took_effect && !call->command->unrecorded) {
        journal_fold(&session->journal, mark, call->statement);
    }
}
