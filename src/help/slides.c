/* Waiting at a pause or a question. */
#include "help/slides.h"

#include "help/keyboard.h"

#include <string.h>

enum { LONGEST_ANSWER = 30 };

bool slides_are_watched(const struct session *session)
{
    return !session_quiet(session) && keyboard_is_there();
}

static void show_bar(const char *bar, const char *typed)
{
    struct printer out = printer_for(stdout);
    out.recorded = false;
    printf("\r%*s\r", (int)out.width - 1, "");
    print_text(&out, INK_FAINT, "%s", bar);
    print_text(&out, INK_PLAIN, "%s", typed);
}

bool slides_pause(struct session *session, struct error *err)
{
    const bool may_stop = !session_at_prompt(session);
    const struct keyboard keyboard = keyboard_open();
    int key = PRESS_RESUMED;
    while (key == PRESS_RESUMED) {
        show_bar(may_stop ? "[any key goes on; q stops]" : "[any key goes on]", "");
        key = keyboard_read(&keyboard);
    }
    show_bar("", "");
    keyboard_close(&keyboard);
    session->quitting = may_stop && (key == 'q' || key == PRESS_WINDOW_QUIT);
    return cancel_poll(err);
}

bool slides_ask(struct session *session, const char *prompt, struct text *typed, struct error *err)
{
    const struct keyboard keyboard = keyboard_open();
    char line[LONGEST_ANSWER + 1] = "";
    size_t length = 0;
    int key = 0;
    while (key != '\n' && key != PRESS_END) {
        show_bar(prompt, line);
        key = keyboard_read(&keyboard);
        if (key == PRESS_ERASE && length > 0) {
            line[--length] = '\0';
        } else if (key >= ' ' && key < PRESS_BACK && length < LONGEST_ANSWER) {
            line[length++] = (char)key;
        }
    }
    putchar('\n');
    keyboard_close(&keyboard);
    session->quitting = !session_at_prompt(session) && strcmp(line, "q") == 0;
    text_add(typed, session->quitting ? "" : line);
    return cancel_poll(err);
}
