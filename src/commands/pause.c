/* pause: wait for a key, at a terminal only. */
#include "help/slides.h"
#include "lang/command/command.h"
#include "view/print/transcript.h"

static bool wait_for_key(struct call *call, struct error *err)
{
    transcript_add(ENTRY_PAUSE, "", NULL);
    if (!slides_are_watched(call->session)) {
        return true;
    }
    const bool succeeded = slides_pause(call->session, call->statement, err);
    if (call->session->quitting) {
        call_replay(call, "%s", "");
    }
    return succeeded;
}

const struct command command_pause = {
    .name = "pause",
    .group = GROUP_TEACHING,
    .usage = "pause",
    .summary = "wait for a key",
    .manual =
        "Waits for any key, and q ends the script or the lesson. Without a terminal, and under "
        "--quiet, it does not wait, so a lesson can also run unattended. In a handout, what "
        "follows a pause is folded away.\n\n"
        "In a lesson, a pause ends a slide and shows the slide's number, as in 4/9. 'help demo' "
        "lists the keys that go back and that open the prompt.",
    .example = "say \"Will the error fall if eps doubles? Guess first.\"\n"
               "pause",
    .unrecorded = true,
    .unshown = true,
    .run = wait_for_key,
};
