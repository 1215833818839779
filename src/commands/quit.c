/* quit: end the session, or a sourced file. */
#include "lang/command/command.h"
#include "lang/session/state.h"

#include <math.h>

static bool quit(struct call *call, struct error *err)
{
    const double status = call->argument_count > 0 ? call->arguments[0].number : 0;
    if (!(status >= 0 && status <= 255 && status == floor(status))) {
        return error_set(err, "an exit status is a whole number from 0 to 255, not %s",
                         format_number(status, 10).text);
    }
    call->session->quitting = true;
    call->session->quit_status = (int)status;
    return true;
}

const struct command command_quit = {
    .name = "quit",
    .group = GROUP_BASICS,
    .usage = "quit [STATUS]",
    .summary = "leave the program",
    .manual =
        "Ends the program with the exit status STATUS, by default 0. At the prompt, 'exit' and "
        "Ctrl-D do the same. In a file that 'source' or 'demo' runs, quit ends only that file.",
    .example = "print \"this is printed\"\n"
               "quit\n"
               "print \"this is not\"",
    .words = {{"STATUS", WORD_NUMBER, .need = NEED_OPTIONAL}},
    .unrecorded = true,
    .unshown = true,
    .run = quit,
};
