/* source: run a script. */
#include "lang/command/command.h"
#include "lang/interp/script.h"

static bool source(struct call *call, struct error *err)
{
    /* A saved session gets the file's commands in place of this line, because the file may later be
     * edited or saved over. */
    call_replay(call, "%s", "");
    return script_source(call->session, call->arguments[0].path, err);
}

const struct command command_source = {
    .name = "source",
    .group = GROUP_SESSION,
    .usage = "source FILE",
    .summary = "run a script",
    .manual = "The script shares the session's variables, and stops at its first error; what it "
              "has done by then stays done. A 'quit' in it ends that file only. A relative name is "
              "looked for in the working directory, then beside the script that is running. "
              "A saved session holds the commands that it ran, and so does not need the file.",
    .example = "answer = 6 * 7\n"
               "save session answer.nldp\n"
               "delete answer\n"
               "source answer.nldp\n"
               "print answer",
    .words = {{"FILE", WORD_INPUT, .need = NEED_GIVEN}},
    .run = source,
};
